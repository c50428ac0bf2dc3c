import { signIn } from '../host-api.ts';
import { joinedSettings } from '../run-file.ts';

export async function printSession(userId: string): Promise<void> {
  const settings = joinedSettings();
  if (!settings.SERVICE_KEY) {
    throw new Error(
      `Attache is not running on ${settings.DATA_DIR}. Start it, or set DATA_DIR or SERVICE_KEY.`,
    );
  }
  const { token, link } = await signIn(settings, userId);
  console.log(`${token}\n${link}`);
}
