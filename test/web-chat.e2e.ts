import { ChatPage, useChatPage } from './support/chat-page.ts';
import { resourceIdsIn, useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';
import { withoutApi } from './support/outages.ts';

const { attache, provider } = useModels({ seeing: { vision: true } });
const { open, newPage } = useChatPage(attache);

describe('a turn', () => {
  test('streams Markdown, after a line for each use of a tool', async () => {
    const { chat, page } = await open();
    const hold = provider.hold();
    provider.script(
      (request) => ({
        tool: 'resource_search',
        input: { resource_id: resourceIdsIn(request)[0], query: 'bolt' },
      }),
      {
        text: '**Twelve** bolts\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n- [x] counted\n\n```\ncode\n```',
        hold,
      },
    );
    await chat.attach({ 'stock.txt': 'bolts: 12' });
    await chat.send('How many?');
    await chat.log.locator('strong', { hasText: 'Twelve' }).waitFor();
    await chat.log.getByText('Searched stock.txt for “bolt”').waitFor();
    expect(await chat.log.getByRole('table').count()).toBe(0);

    hold.release();
    await chat.answered('Twelve bolts');
    expect(await chat.log.getByRole('cell').allTextContents()).toEqual(['1', '2']);
    expect(await chat.log.getByText('Searched stock.txt').count()).toBe(1);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await chat.expectAccessible();
    }
  });

  test('shows tildes, dollars, line breaks and formulas as they were meant', async () => {
    const { chat } = await open();
    const text = [
      '5~10 days, or 20~30, for $5 or $10, not ~~60~~',
      'One\nTwo',
      '| Cell |\n|---|\n| a<br>b |',
      String.raw`So \(x_1^2\) and $y_2$ give` + '\n' + String.raw`\[\frac{a}{b}\]`,
    ].join('\n\n');
    provider.script({ text });
    await chat.ask('When?', '5~10 days, or 20~30, for $5 or $10, not 60');
    expect(await chat.log.locator('del').allTextContents()).toEqual(['60']);
    expect(await chat.log.getByText('One').innerText()).toBe('One\nTwo');
    expect(await chat.log.getByRole('cell').innerText()).toBe('a\nb');
    await chat.log.locator('mfrac').waitFor();
    expect(await chat.log.locator('math').allTextContents()).toEqual(['x12', 'y2', 'ab']);
    await chat.expectAccessible();
  });

  test('shows text and tool lines in the order in which they came, live and after a reload', async () => {
    const { chat, page } = await open();
    const hold = provider.hold();
    provider.script(
      { text: 'Let me look.', tool: 'resource_search', input: { query: 'bolt' } },
      { text: 'Twelve bolts', hold },
    );
    await chat.attach({ 'stock.txt': 'bolts: 12' });
    await chat.send('How many?');
    const inOrder = /Let me look\..*Searched all files for “bolt”.*Twelve/s;
    await chat.log.filter({ hasText: inOrder }).waitFor();
    hold.release();
    await chat.answered('Twelve bolts');
    await page.reload();
    await chat.log.filter({ hasText: inOrder }).waitFor();
  });

  test('can be stopped, and keeps what was said', async () => {
    const { chat } = await open();
    provider.script({ text: 'Once upon a time', hold: provider.hold() });
    await chat.send('Tell a story');
    await chat.log.getByText('Once').waitFor();
    await chat.button('Stop').click();
    await chat.answered('You stopped this answer');
    await chat.log.getByText('Once').waitFor();
    await eventually(() => expect(provider.requests[0].aborted).toBe(true));
  });

  test('can be tried again, regenerated and edited, with its file each time', async () => {
    const { chat, page } = await open();
    provider.script({ status: 401 }, { text: 'First' }, { text: 'Second' }, { text: 'Third' });
    await chat.attach({ 'note.txt': 'the content' });
    await chat.send('Question');
    await chat.button('Try again').click();
    await chat.answered('First');
    await chat.button('Regenerate').click();
    await chat.answered('Second');
    await chat.button('Edit').click();
    await page.getByLabel('New wording').fill('Better question');
    await chat.button('Ask again').click();

    await chat.expectSaid('Better question', 'Third');
    await chat.expectChips();
    expect(provider.requests.map(({ text }) => text.split('the content').length)).toEqual([2, 2, 2, 2]);
  });

  test('that is cut off says so, and can be regenerated', async () => {
    const { chat } = await open();
    provider.script({ text: 'The total is 1,2', endedBy: 'length' }, { text: 'The total is 1,250' });
    await chat.send('Total?');
    await chat.log.getByText('The answer is cut off').waitFor();
    await chat.button('Regenerate').click();
    await chat.expectSaid('Total?', 'The total is 1,250');
  });

  test('whose Markdown cannot be parsed shows as it is', async () => {
    const { chat } = await open();
    provider.script({ text: `${'>'.repeat(8000)}bottom` });
    await chat.ask('Go deep', '>>>bottom');
  });

  test('that is refused keeps its text', async () => {
    const { chat, page } = await open();
    const text = 'word '.repeat(50_000);
    await chat.send(text);
    await page.getByRole('alert').getByText('too long').waitFor();
    expect(await chat.box.inputValue()).toBe(text);
  });
});

test('names, file text and answers are never markup, and load nothing', async () => {
  const { chat, page } = await open();
  const markup = '<img src=x onerror=alert(1)><b>bold';
  const elsewhere = `${provider.url}/picture.png`;
  const links = `[script](javascript:alert(1)) [in](/#token=other) [out](${elsewhere})`;
  provider.script({ text: `Here ${markup} ![chart](${elsewhere}) ![own](/health/live) ${links}` });
  await chat.attach({ [`${markup}.txt`]: `text ${markup}` });
  await chat.button('What the model gets').click();
  await page.getByRole('dialog').getByText(`text ${markup}`).waitFor();
  await page.keyboard.press('Escape');
  await chat.ask(markup, `Here ${markup}`);

  await chat.log.getByText(`${markup}.txt`).waitFor();
  expect(await page.locator('main').locator('img, b').count()).toBe(0);
  expect(await chat.log.getByRole('link').allTextContents()).toEqual(['out']);
  expect(provider.lookups).not.toContain('GET /picture.png');

  const policy = (await fetch(attache.url)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'");
  expect(policy).toContain(`img-src 'self' ${attache.url}/files/;`);
  expect(policy).not.toMatch(/unsafe|\*|data:/);
});

test('chats can be started, renamed, forked and deleted', async () => {
  const { chat, page } = await open();
  provider.script({ text: 'Red' }, { text: 'Green' });
  await chat.ask('Apples', 'Red');
  await chat.ask('Pears', 'Green');
  await chat.expectChats('Apples');

  await chat.button('Fork from here').first().click();
  await chat.expectSaid('Apples', 'Red');
  await chat.expectChats('Fork of Apples', 'Apples');
  await chat.button('Rename chat').click();
  await chat.expectAccessible();
  await page.keyboard.type('Only apples');
  await page.keyboard.press('Enter');
  await chat.expectChats('Only apples', 'Apples');

  await chat.button('New chat').click();
  await chat.expectSaid();
  await page.goBack();
  await chat.expectSaid('Apples', 'Red');
  await chat.button('Delete chat').click();
  await chat.button('Delete').click();
  await chat.expectChats('Apples');
  await chat.expectSaid('Apples', 'Red', 'Pears', 'Green');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a second tab follows files, the turn and the deletion of the chat', async () => {
  const { user, chat } = await open();
  const second = await ChatPage.open(await newPage(), user);
  await chat.attach({ 'kept.txt': 'one' });
  await second.expectChips(/kept.txt.*Ready/);
  await second.attach({ 'dropped.txt': 'two' });
  await chat.button('Discard dropped.txt').click();
  await second.expectChips(/kept.txt/);
  await chat.expectChips(/kept.txt/);

  const hold = provider.hold();
  provider.script({ text: 'Seen by both', hold });
  await chat.send('Look');
  await second.button('Stop').waitFor();
  await second.log.getByText('Seen').waitFor();
  await second.expectChips();
  hold.release();
  await second.expectSaid('Look', 'Seen by both');

  await chat.button('Delete chat').click();
  await chat.button('Delete').click();
  await second.page.getByRole('alert').getByText('has been deleted').waitFor();
  await second.expectSaid();
});

test('a reload keeps the draft, the files and a running turn', async () => {
  const { chat, page } = await open();
  const hold = provider.hold();
  provider.script({ text: 'Still here', hold });
  await chat.send('First');
  await chat.log.getByText('Still').waitFor();
  await chat.attach({ 'next.txt': 'for later' });
  await chat.expectChips(/Ready/);
  await chat.box.fill('Half a thought');

  await page.reload();
  await chat.log.getByText('Still').waitFor();
  hold.release();
  await chat.expectSaid('First', 'Still here');
  await chat.expectChips(/next.txt.*Ready/);
  expect(await chat.box.inputValue()).toBe('Half a thought');
});

test('catches up after a restart of the API', async () => {
  const { user, chat, page } = await open();
  await chat.attach({ 'gone.txt': 'one' });
  await chat.expectChips(/Ready/);
  const other = user.at((await attache.startApi()).url);
  await withoutApi(attache, async () => {
    await page.getByText('Reconnecting').waitFor();
    await other.delete(`/v1/attachments/${(await other.unsent(chat.id))[0].id}`).expect(204);
    await other.add(chat.id, 'missed.txt', 'two');
  });
  await chat.expectChips(/missed.txt.*Ready/);
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await chat.ask('Back?');
}, 120_000);

test('works by keyboard alone', async () => {
  const { chat, page } = await open();
  const chooser = page.waitForEvent('filechooser');
  await page.keyboard.type('One');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('Two');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await (await chooser).setFiles({ name: 'keys.txt', mimeType: 'text/plain', buffer: Buffer.from('typed') });
  await chat.expectChips(/Ready/);
  await page.keyboard.press('Enter');
  await chat.expectSaid('One\nTwo', 'OK');
});
