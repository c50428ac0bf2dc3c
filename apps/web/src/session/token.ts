const KEY = 'attache.token';

const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get('token');

/** The token of the sign-in link, which leaves the address bar, or else the one that was kept. */
export function takeToken(): string | null {
  const given = tokenInAddress();
  if (given) {
    localStorage.setItem(KEY, given);
    history.replaceState(null, '', location.pathname + location.search);
  }
  // Opening a link in a tab that already shows the page does not load it again.
  addEventListener('hashchange', () => {
    if (tokenInAddress()) location.reload();
  });
  // A tab keeps its own user when another tab signs in as someone else, and leaves when any signs out.
  addEventListener('storage', ({ key, newValue }) => {
    if (key === KEY && newValue === null) signOut();
  });
  const token = given ?? sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  if (token) sessionStorage.setItem(KEY, token);
  return token;
}

export function signOut(): void {
  localStorage.removeItem(KEY);
  sessionStorage.clear();
  location.replace(location.pathname);
}
