import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AttacheClient } from '#client';
import type { Settings } from '#settings';
import { listeningUrl, signIn } from '../host-api.ts';
import { runFileIn } from '../run-file.ts';

/** Signs in a demo user, and says how to try the running product as them. */
export async function greeting(settings: Settings): Promise<string> {
  const { PUBLIC_URL, DATA_DIR, STORAGE_DIR } = settings;
  const { token, link } = await signIn(settings, 'demo');
  const chat = await new AttacheClient({ baseUrl: listeningUrl(settings), token }).createConversation({
    title: 'First chat',
    externalId: 'first-chat',
  });
  const sample = join(DATA_DIR, 'hello.txt');
  await writeFile(sample, 'Hello from Attache. Now try a PDF, a spreadsheet or a photo.\n');

  const curl = `curl -H 'Authorization: Bearer ${token}'`;
  const attachments = forShell(`${PUBLIC_URL}/v1/conversations/${chat.id}/attachments`);
  return `
Attache is running. Ctrl-C stops it.

  Sign in    ${link}
  API        ${PUBLIC_URL}/docs
  Dashboard  ${PUBLIC_URL}/admin/queues
             as admin, with the ADMIN_PASSWORD in ${runFileIn(DATA_DIR)}
  Data       ${DATA_DIR}${STORAGE_DIR ? `\n  Files      in the folder ${STORAGE_DIR}` : ''}

Upload a file, then see what became of it:

  ${curl} -F ${forShell(`file=@${forCurlForm(sample)}`)} ${attachments}
  ${curl} ${attachments}
`;
}

const forShell = (word: string) => (/^[\w@=:/.-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

const forCurlForm = (path: string) => (/[,;"]/.test(path) ? `"${path.replace(/["\\]/g, '\\$&')}"` : path);
