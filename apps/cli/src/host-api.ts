import { AttacheHost } from '#client';
import { loadSettings, requireSetting, type Settings } from '#settings';

/** Where the API listens, which PUBLIC_URL may hide behind a proxy. */
export const listeningUrl = ({ HOST, PORT }: Settings): string =>
  loadSettings({ HOST, PORT: String(PORT) }).PUBLIC_URL;

export async function signIn(settings: Settings, userId: string): Promise<{ token: string; link: string }> {
  const serviceKey = requireSetting(settings, 'SERVICE_KEY');
  const host = new AttacheHost({ baseUrl: listeningUrl(settings), serviceKey });
  const { token } = await host.createSession({ userId });
  return { token, link: `${settings.PUBLIC_URL}/#token=${token}` };
}
