import { openAsBlob } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { AttacheClient, AttacheError, explainFailure, hasCode, type Attachment } from '#client';
import { parseLocalArgument, type LocalLinkFault } from '#uploads';
import { joinedSettings } from '../run-file.ts';

const ADVICE: Record<LocalLinkFault, string> = {
  empty_path: 'Name a file.',
  remote_uri: 'Only files of this machine can be attached. Download it first.',
  uri_query_or_fragment: 'Write ? as %3F and # as %23 in a URI, or give the path.',
  invalid_path: 'This is neither a path nor a file:// URI.',
};

/** Nothing is uploaded unless every path is good. A file that the API refuses or fails does not stop the others. */
export async function attach(chat: string, given: string[], options: { workspace: string; json?: true }) {
  const paths: string[] = [];
  for (const argument of given) paths.push(await readablePath(argument, options.workspace));
  const token = process.env.ATTACHE_TOKEN;
  if (!token)
    throw new Error('Set ATTACHE_TOKEN to a token, such as the one that `attache session USER` prints.');
  const client = new AttacheClient({ baseUrl: joinedSettings().PUBLIC_URL, token });
  await client.getConversation(chat);

  const attachments: Attachment[] = [];
  for (const path of paths) {
    const attachment = await upload(client, chat, path);
    if (attachment) attachments.push(attachment);
    if (attachment && !options.json)
      console.log([attachment.id, attachment.resourceId, attachment.status, attachment.filename].join('\t'));
    if (attachment?.status !== 'ready') process.exitCode = 1;
  }
  if (options.json) console.log(JSON.stringify(attachments, null, 2));
}

async function readablePath(argument: string, workspace: string): Promise<string> {
  const link = parseLocalArgument(argument, workspace);
  const refusal = (code: string, advice: string) =>
    new Error([JSON.stringify(argument), code, advice].join(': '));
  if ('fault' in link) throw refusal(link.fault, ADVICE[link.fault]);
  const [stats] = await Promise.all([stat(link.path), access(link.path, constants.R_OK)]).catch(() => [
    undefined,
  ]);
  if (!stats?.isFile()) throw refusal('file_unreadable', 'There is no file here that you may read.');
  return link.path;
}

async function upload(client: AttacheClient, chat: string, path: string): Promise<Attachment | undefined> {
  const name = basename(path);
  try {
    const file = new File([await openAsBlob(path)], name);
    const { id } = await client.upload(chat, file, { onProgress: progressOf(name) });
    const attachment = await client.waitUntilSettled(id);
    if (attachment.error)
      console.error(`${name}: ${attachment.error}: ${explainFailure(attachment).sentence}`);
    return attachment;
  } catch (error) {
    if (!(error instanceof AttacheError) || hasCode(error, 'unreachable', 'session_gone')) throw error;
    console.error(`${name}: ${error.code}: ${error.message}`);
    return undefined;
  }
}

/** A terminal gets one line that counts up. A log gets a line for each quarter. */
function progressOf(name: string): (fraction: number) => void {
  const { isTTY } = process.stderr;
  const step = isTTY ? 1 : 25;
  let shown = 0;
  return (fraction) => {
    const percent = Math.floor((100 * fraction) / step) * step;
    if (percent === shown) return;
    shown = percent;
    process.stderr.write(`${name}: ${percent}% uploaded${isTTY && percent < 100 ? '\r' : '\n'}`);
  };
}
