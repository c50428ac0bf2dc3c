import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export type LocalLinkFault = 'empty_path' | 'remote_uri' | 'uri_query_or_fragment' | 'invalid_path';
export type LocalLink = { path: string } | { fault: LocalLinkFault };

/** A URI is local when it is `file:` with an empty or `localhost` host, a real path, and no query or fragment. */
export function parseLocalUri(uri: string): LocalLink {
  const url = URL.parse(uri);
  if (!url) return { fault: 'invalid_path' };
  // The URL parser turns `localhost` into an empty host. A path that starts with two slashes names a host too.
  if (url.protocol !== 'file:' || url.host !== '' || url.pathname.startsWith('//'))
    return { fault: 'remote_uri' };
  if (/[?#]/.test(uri)) return { fault: 'uri_query_or_fragment' };
  if (url.pathname === '/') return { fault: 'empty_path' };
  // The parser would also take `file:notes.txt`, as if it lay in the root folder.
  if (!/^\s*file:\//i.test(uri)) return { fault: 'invalid_path' };
  try {
    return checked(fileURLToPath(url));
  } catch {
    return { fault: 'invalid_path' };
  }
}

/** What a person types: a path, which may be relative to their workspace, or a URI. */
export function parseLocalArgument(argument: string, workspace: string): LocalLink {
  if (argument.trim() === '') return { fault: 'empty_path' };
  const isUri = /^(file:|[a-z][a-z\d+.-]+:\/\/)/i.test(argument);
  return isUri ? parseLocalUri(argument) : checked(resolve(workspace, argument));
}

function checked(path: string): LocalLink {
  return path.includes('\0') ? { fault: 'invalid_path' } : { path };
}
