// The tokens that this browser holds. All tabs share the list, and each tab remembers which token it uses, so a tab
// keeps its user when another tab signs in as someone else.
const NEWEST = 'attache.token';
const EARLIER = 'attache.earlierTokens';
const SIGNED_OUT = 'attache.signedOutTokens';
/** Sessions expire, so the tokens of links that were opened long ago need not be kept. */
const MOST_EARLIER = 20;

const readList = (key: string) => JSON.parse(localStorage.getItem(key) ?? '[]') as string[];

function writeList(key: string, tokens: string[]): void {
  if (tokens.length === 0) localStorage.removeItem(key);
  else localStorage.setItem(key, JSON.stringify([...new Set(tokens)]));
}

function signedInTokens(): string[] {
  const newest = localStorage.getItem(NEWEST);
  return newest === null ? [] : [...readList(EARLIER), newest];
}

/** If the tab's token was signed out meanwhile, all that the tab has kept goes with it. */
export function tokenOfTab(): string | null {
  const own = sessionStorage.getItem(NEWEST);
  const signedIn = signedInTokens();
  if (own !== null && signedIn.includes(own)) return own;
  if (own !== null) sessionStorage.clear();
  const newest = signedIn.at(-1) ?? null;
  if (newest !== null) sessionStorage.setItem(NEWEST, newest);
  return newest;
}

export function addToken(token: string): void {
  writeList(EARLIER, signedInTokens().slice(-MOST_EARLIER));
  localStorage.setItem(NEWEST, token);
  sessionStorage.setItem(NEWEST, token);
}

/** Lets the tab take the browser's newest token. Its drafts stay, for the same user's return. */
export function releaseTokenOfTab(): void {
  sessionStorage.removeItem(NEWEST);
}

/** The tokens stay listed as signed out until the server has ended their sessions. */
export function signOutAllTokens(): void {
  writeList(SIGNED_OUT, [...signedOutTokens(), ...signedInTokens()]);
  localStorage.removeItem(NEWEST);
  localStorage.removeItem(EARLIER);
  sessionStorage.clear();
}

export const signedOutTokens = (): string[] => readList(SIGNED_OUT);

export function forgetEndedToken(token: string): void {
  writeList(
    SIGNED_OUT,
    signedOutTokens().filter((other) => other !== token),
  );
}
