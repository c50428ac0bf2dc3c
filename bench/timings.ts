import { once } from 'node:events';
import { join } from 'node:path';
import { zip } from '../test/fixtures/containers.ts';
import { attache as runCommand, launch } from '../test/support/launcher.ts';
import { uploadToEvent } from './comparisons.ts';
import { times, type Input, type Inputs } from './inputs.ts';
import { measureLibrary } from './libraries.ts';
import { measure, timed, type Figures } from './measure.ts';
import { call, Visitor } from './service.ts';
import type { Services } from './start-services.ts';

const SOCKETS = 2000;

/** Files of 1 to 12 KB, and every 50th of 60 KB. */
function sourceTree(files: number) {
  const source = (file: number) =>
    times(
      file % 50 ? 20 + ((file * 37) % 220) : 1200,
      (line) => `export const value${line} = compute(${file}, ${line * 7919});\n`,
    );
  const parts = times(files, (file) => [`src/module-${file % 40}/file-${file}.ts`, source(file).join('')]);
  return { name: 'source.zip', bytes: zip(Object.fromEntries(parts)) } as Input;
}

/** The other things that users call, which have no peer. Each row of the table, by its title. */
export function timings(inputs: Inputs, { attache, provider }: Services, scratch: string) {
  const { book, workbook, csv, text, photo, heic, small } = inputs;
  const longPdf = book.pdf;
  const { html, mail } = inputs.documents;
  const rows = new Map<string, () => Promise<Figures>>();
  const repeated = (work: () => Promise<unknown>) => measure(attache, () => () => timed(work));

  /** Times `use` of a ready file: once on each new copy, and then again on the same. */
  function firstAndAgain(
    title: string,
    input: Input,
    use: (visitor: Visitor, file: string) => Promise<unknown>,
  ) {
    for (const isFirst of [true, false]) {
      rows.set(`${title}, ${isFirst ? 'first' : 'again'}`, async () => {
        const setUp = async () => {
          const visitor = await Visitor.arrive(attache);
          const file = `/v1/attachments/${await visitor.add(input)}`;
          visitor.leave();
          return () => timed(() => use(visitor, file));
        };
        const same = isFirst ? undefined : await setUp();
        return measure(attache, () => same ?? setUp(), { warmUps: 1 });
      });
    }
  }

  /** A chat with a file in every other turn, of the size given. */
  async function chatOf(turns: number) {
    const visitor = await Visitor.arrive(attache);
    const messages = [];
    for (let turn = 0; turn < turns; turn++) {
      const bytes = Buffer.concat([Buffer.from(`${turn}\n`), text.bytes]);
      const attachmentIds = turn % 2 ? [] : [await visitor.add({ name: text.name, bytes })];
      await visitor.postRaw(`/v1/conversations/${visitor.chat}/turns`, { text: 'Go on', attachmentIds });
      messages.push({ key: String(turn), attachmentIds });
      provider.reset();
    }
    visitor.leave();
    const post = (route: string, body = {}) =>
      visitor.postRaw(`/v1/conversations/${visitor.chat}/${route}`, body);
    return { post, messages };
  }

  const uploads = {
    '5-page PDF': small.pdf,
    '200-row workbook': small.workbook,
    '100,000-row CSV': csv,
    HEIC: heic,
    'page.html': html,
    'mail.eml': mail,
    'zip of 1,000 source files': sourceTree(1000),
  };
  for (const [title, input] of Object.entries(uploads))
    if (input) rows.set(`Upload to \`ready\`, ${title}`, () => uploadToEvent(attache, input));

  for (const { name, path } of [html, mail])
    rows.set(`\`extract\` of all of ${name}`, () => measureLibrary({ library: 'Attache', path }));

  rows.set('`/text`, 20 KB text', async () => {
    const visitor = await Visitor.arrive(attache);
    const id = await visitor.add(text).finally(() => visitor.leave());
    return repeated(() => visitor.get(`/v1/attachments/${id}/text`));
  });
  firstAndAgain(`\`/text\` of page 200 of ${longPdf.name}`, longPdf, (visitor, file) =>
    visitor.get(`${file}/text?page=200`),
  );
  for (const input of [longPdf, workbook])
    firstAndAgain(`\`/search\` in ${input.name}`, input, (visitor, file) =>
      visitor.get(`${file}/search?q=not+in+it`),
    );
  for (const [input, table] of [
    [small.workbook, 'Ledger'],
    [workbook, 'Ledger'],
    [csv, 'data'],
  ] as const)
    firstAndAgain(`\`/query\`, a total of ${input.name}`, input, (visitor, file) =>
      visitor.post(`${file}/query`, { sql: `SELECT sum(price) FROM ${table}` }),
    );
  for (const [title, input, query] of [
    ['a thumbnail', photo, 'variant=thumbnail'],
    ['the 12 MP photo', photo, ''],
    ["a PDF page's picture", longPdf, 'variant=model&page=9'],
  ] as const)
    firstAndAgain(`Download of ${title}`, input, async (visitor, file) =>
      call((await visitor.get(`${file}/url?${query}`)).url, ''),
    );

  for (const turns of [1, 100]) {
    const size = turns === 1 ? '2 messages and 1 file' : '200 messages and 50 files';
    rows.set(`A turn on an instant model, after ${size}`, async () => {
      const { post } = await chatOf(turns);
      return measure(attache, () => () => timed(() => post('turns', { text: 'Go on' })), { most: 10 });
    });
    rows.set(`\`/render\`, ${size}`, async () => {
      const { post, messages } = await chatOf(turns);
      return repeated(() => post('render', { format: 'anthropic', messages }));
    });
    rows.set(`A fork, ${size}`, async () => {
      const { post } = await chatOf(turns);
      return repeated(() => post('fork'));
    });
  }

  rows.set(`Upload to the first event on all of ${SOCKETS.toLocaleString('en')} sockets`, async () => {
    const visitor = await Visitor.arrive(attache);
    const sockets = [];
    while (sockets.length < SOCKETS)
      sockets.push(...(await Promise.all(times(50, () => visitor.subscribe()))));
    const hearAll = async () => {
      const heard = Promise.all(sockets.map((socket) => once(socket, 'message')));
      const adding = visitor.add(text);
      const ms = await timed(() => heard);
      await adding;
      // Its second event has to reach every socket before the next run listens.
      await Promise.all(sockets.map((socket) => (socket.ping(), once(socket, 'pong'))));
      return ms;
    };
    return measure(attache, () => hearAll, { most: 15 }).finally(() => {
      for (const socket of sockets) socket.close();
      visitor.leave();
    });
  });

  for (const input of [text, longPdf]) {
    rows.set(`\`attache extract ${input.name}\``, () =>
      repeated(async () => {
        if ((await runCommand(['extract', input.path], scratch)).code !== 0)
          throw new Error('extract failed');
      }),
    );
  }
  rows.set('A warm `attache start`, to its greeting', () =>
    measure(
      attache,
      () => async () => {
        let running;
        const ms = await timed(
          async () => (running = await launch(scratch, { DATA_DIR: join(scratch, 'second') })),
        );
        await running.cli.stop();
        return ms;
      },
      { warmUps: 1 },
    ),
  );
  return rows;
}
