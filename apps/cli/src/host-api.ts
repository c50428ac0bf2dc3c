import { loadSettings, requireSetting, type Settings } from '#common';

/** Where the API listens, which PUBLIC_URL may hide behind a proxy. */
export const listeningUrl = ({ HOST, PORT }: Settings): string =>
  loadSettings({ HOST, PORT: String(PORT) }).PUBLIC_URL;

export async function post<Reply>(
  settings: Settings,
  bearer: string,
  path: string,
  body: object,
): Promise<Reply> {
  const url = listeningUrl(settings);
  const response = await fetch(url + path, {
    method: 'POST',
    headers: { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  }).catch(() => {
    throw new Error(`No API answers at ${url}. Start Attache, or set HOST and PORT.`);
  });
  if (response.ok) return (await response.json()) as Reply;
  const problem = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new Error(`The API at ${url} answered ${response.status}. ${problem.detail ?? ''}`);
}

export async function signIn(settings: Settings, userId: string): Promise<{ token: string; link: string }> {
  const serviceKey = requireSetting(settings, 'SERVICE_KEY');
  const { token } = await post<{ token: string }>(settings, serviceKey, '/v1/sessions', { userId });
  return { token, link: `${settings.PUBLIC_URL}/#token=${token}` };
}
