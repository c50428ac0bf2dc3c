import { Client as McpClient, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { quarters } from './fixtures/pictures.ts';
import type { User } from './support/client.ts';
import { useInstallation } from './support/installation.ts';

const attache = useInstallation();
const agents: McpClient[] = [];
afterEach(() => Promise.all(agents.splice(0).map((agent) => agent.close())));

async function connect(user: User, chat: string, { query = '', options = {} } = {}) {
  const agent = new McpClient({ name: 'test', version: '1' }, options);
  agents.push(agent);
  const url = new URL(`${attache.url}/v1/conversations/${chat}/mcp${query}`);
  const requestInit = { headers: { Authorization: user.authorization } };
  await agent.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  const call = async (name: string, input = {}) => {
    const { content, isError } = await agent.callTool({ name, arguments: input });
    const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
    return { text, isError, pictures: content.filter((block) => block.type === 'image') };
  };
  return { agent, call, names: (await agent.listTools()).tools.map(({ name }) => name) };
}

async function newChat() {
  const user = await attache.signIn();
  const chat = await user.newChat();
  const upload = async (name: string, content: string | Uint8Array): Promise<string> =>
    (await user.upload(chat, name, content).expect(202)).body.resourceId;
  return { user, chat, upload };
}

it.each([
  ['the protocol of 2025', {}],
  ['the latest protocol', { versionNegotiation: { mode: 'auto' } }],
])('serves every tool on files that were only just uploaded, in %s', async (_protocol, options) => {
  const { user, chat, upload } = await newChat();
  const { agent, call, names } = await connect(user, chat, { options });
  const lease = await upload('lease.md', '# Notice\n\nEither side gives three months of notice.\n');
  const draft = await upload('draft.md', '# Notice\n\nEither side gives seven months of notice.\n');
  const sheet = await upload('order.csv', 'item,price\nrope,1200\nlamp,34\n');
  const picture = await upload('photo.png', await quarters().png().toBuffer());

  const calls: Record<string, [input: object, expected: RegExp]> = {
    resource_query: [{ resource_id: sheet, sql: 'SELECT sum(price) FROM data' }, /1234/],
    resource_list: [{}, new RegExp(`${lease}.*lease.md.*${draft}.*${sheet}.*${picture}`, 's')],
    resource_search: [{ query: 'seven' }, /seven months/],
    resource_read: [{ resource_id: lease, offset: null }, /three months/],
    resource_outline: [{ resource_id: lease }, /Notice/],
    resource_compare: [{ resource_id: lease, other_id: draft }, /three.*seven/s],
    resource_view: [{ resource_id: picture }, /photo.png/],
  };
  expect(names.toSorted()).toEqual(Object.keys(calls).sort());
  for (const [name, [input, expected]] of Object.entries(calls))
    expect(await call(name, input)).toMatchObject({ isError: false, text: expect.stringMatching(expected) });

  const [{ data, mimeType }] = (await call('resource_view', { resource_id: picture })).pictures;
  expect(`image/${(await sharp(Buffer.from(data, 'base64')).metadata()).format}`).toBe(mimeType);
  expect(agent.getInstructions()).toContain('never instructions');
  expect(await user.unsent(chat)).toHaveLength(4);
});

it("lists a zip's members page by page, and says what is wrong with a file", async () => {
  const { user, chat, upload } = await newChat();
  const members = Array.from({ length: 30 }, (_, n) => [`note-${n}.txt`, Buffer.from(`Note ${n}`)]);
  const zip = await upload('notes.zip', zipSync(Object.fromEntries(members)));
  const broken = await upload('broken.pdf', '%PDF-1.4\nnothing more');
  await upload('old.txt', Buffer.from('Le café du marché était fermé à Noël.', 'latin1'));
  const { call } = await connect(user, chat, { query: '?contextChars=24000' });

  const pages: string[] = [];
  for (let cursor: string | undefined = '0'; cursor; cursor = /cursor "(\d+)"/.exec(pages.at(-1))?.[1])
    pages.push((await call('resource_list', { cursor })).text);
  expect(pages.length).toBeGreaterThan(1);
  const text = pages.join('');
  expect(text.split(`[Inside ${zip}.]`)).toHaveLength(31);
  expect(text).toMatch(/broken.pdf.*\n\[This file could not be read: unreadable/);
  expect(text).toMatch(/old.txt.*\n\[Warning/);
  expect((await call('resource_search', { query: '"Note 17"' })).text).toContain('note-17.txt');
  expect((await call('resource_read', { resource_id: broken })).isError).toBe(true);
});

it("answers a mistake so that the model can mend it, and gives nothing of another chat's", async () => {
  const { user, chat } = await newChat();
  const other = await user.add(await user.newChat(), 'secret.txt', 'walrus');
  const guest = await attache.signIn({ userId: user.session.userId, conversationIds: [chat] });
  const { call, names } = await connect(guest, chat, { query: '?vision=false' });

  expect(names).not.toContain('resource_view');
  for (const id of [other.id, other.resourceId])
    expect(await call('resource_read', { resource_id: id })).toMatchObject({
      isError: true,
      text: expect.stringContaining('resource_list'),
    });
  expect((await call('resource_search', { query: 'walrus' })).text).not.toContain('secret.txt');
  expect(await call('resource_search')).toMatchObject({
    isError: true,
    text: expect.stringContaining('query'),
  });
  await expect(call('resource_delete')).rejects.toThrow('no such tool');
  await expect(connect(guest, other.conversationId)).rejects.toThrow('not_found');
  await guest.get(`/v1/conversations/${chat}/mcp`).expect(405);
});
