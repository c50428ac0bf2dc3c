import type { Readable, Writable } from 'node:stream';

const MOST_HEAD_CHARS = 16 * 1024;
const FILE_HEADER = /\r\ncontent-disposition:(?=[^\r\n]*filename)[^\r\n]*(?=\r\n)/i;
// eslint-disable-next-line no-control-regex -- these are what has to go
const CONTROLS = /[\0-\t\v\f\x0e-\x1f\x7f]/g;

/**
 * Pipes a body to its parser, less the control characters in its file's name. Browsers and curl send those as
 * they are, and busboy would refuse the whole body for them.
 */
export function feedMultipart(body: Readable, parser: Writable): void {
  let head = '';
  const endEarly = () => parser.end(head, 'latin1');
  const gather = (chunk: Buffer) => {
    head += chunk.toString('latin1');
    if (head.length < MOST_HEAD_CHARS && !FILE_HEADER.test(head)) return;
    body.off('data', gather).off('end', endEarly).pipe(parser);
    parser.write(
      head.replace(FILE_HEADER, (header) => header.replace(CONTROLS, '')),
      'latin1',
    );
  };
  body.on('data', gather).once('end', endEarly);
}
