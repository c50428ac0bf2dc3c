import { PHONE, useChatPage, ChatPage } from './support/chat-page.ts';
import { useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';

const { attache, provider } = useModels({ seeing: { vision: true } });
const { open, newPage } = useChatPage(attache);
const SIX_FILES = Object.fromEntries([...'abcdef'].map((letter) => [`${letter}.txt`, letter]));

describe('the list of chats', () => {
  test('is grouped by last activity, searched, and one stop for Tab among 600', async () => {
    const user = await attache.signIn();
    const first = await user.newChat();
    await attache.sql(
      `INSERT INTO conversations (user_id, title, active_at)
       SELECT user_id, 'Chat ' || n, now() - n * interval '1 day' FROM conversations, generate_series(3, 600) n
       WHERE id = $1`,
      [first],
    );
    await user.patch(`/v1/conversations/${first}`, { title: 'Café lease' }).expect(200);
    const chat = await ChatPage.open(await newPage(), user);
    const { page } = chat;
    const list = page.getByRole('navigation');
    const focused = () =>
      page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    const groups = await list.locator('h2').allTextContents();
    expect(groups.slice(0, 3)).toEqual(['Today', 'Previous 7 days', 'Previous 30 days']);

    await page.getByLabel('Search chats').focus();
    const keys = { Tab: 'Café lease', ArrowDown: 'Chat 3', End: 'Chat 600', ArrowUp: 'Chat 599' };
    for (const [key, title] of Object.entries(keys)) {
      await page.keyboard.press(key);
      expect(await focused()).toBe(title);
    }
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('Sign out');

    await page.getByLabel('Search chats').fill('LEASE cafe');
    await chat.expectChats('Café lease');
    await chat.expectAccessible();
    await page.getByLabel('Search chats').fill('541');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { level: 1, name: 'Chat 541' }).waitFor();
    await page.reload();
    await eventually(async () => {
      const { y } = await list.locator('[aria-current]').boundingBox();
      return y > 0 && y < page.viewportSize().height;
    });

    await chat.box.fill('Still there?');
    await page.keyboard.press('Enter');
    await eventually(async () => expect(await list.locator('a').first().textContent()).toBe('Chat 541'));
  });

  test('names a chat after its files until it has words, and keeps a name that the user gave', async () => {
    const { chat, page } = await open();
    await chat.attach({ 'lease.txt': 'one', 'rent.csv': 'a,b\n1,2\n', 'wrong.txt': 'two' });
    await chat.expectChats('lease, rent, wrong');
    await chat.button('Send').waitFor();
    await chat.expectChips(/Ready/, /Ready/, /Ready/);
    await chat.button('Discard wrong.txt').click();
    await chat.button('Send').click();
    await chat.answered('OK');
    await chat.expectChats('lease, rent');
    await chat.ask('Notice period?');
    await chat.expectChats('Notice period?');

    await chat.button('New chat').click();
    await chat.attach({ 'plan.txt': 'three' });
    await chat.expectChats('plan', 'Notice period?');
    await chat.button('Rename chat').click();
    await page.getByLabel('Title').fill('Mine');
    await chat.button('Rename').click();
    await chat.ask('Any risks?');
    await page.reload();
    await chat.expectChats('Mine', 'Notice period?');
  });

  test('a mistyped address is not called deleted', async () => {
    const { chat, page } = await open();
    await page.goto(`${attache.url}/?chat=mistyped`);
    expect(await chat.alert.textContent()).toMatch(/^You have no chat at that address/);
  });
});

test('Back closes a sheet and stays in the chat, and a closed sheet leaves no step behind', async () => {
  const { chat, page } = await open();
  await chat.ask('First');
  await chat.button('New chat').click();
  await chat.attach({ 'note.txt': 'one' });
  await chat.button('What the model gets').click();
  await page.goBack();
  await chat.dialog.waitFor({ state: 'detached' });
  await chat.expectChips(/note.txt/);

  await chat.button('What the model gets').click();
  await Promise.all([page.waitForEvent('framenavigated'), chat.button('Close').click()]);
  await page.goBack();
  await chat.expectSaid('First', 'OK');
});

describe('a phone', () => {
  test('fits the page, with the chats in a drawer', async () => {
    const viewport = { width: 320, height: 640 };
    const { chat, page } = await open({ viewport, isMobile: true, hasTouch: true, colorScheme: 'dark' });
    const word = 'long'.repeat(40);
    provider.script({ text: `${word}\n\n| ${word} |\n|---|\n| 1 |` });
    await chat.attach({ [`${word}.txt`]: 'one' });
    await chat.ask(word, word);
    await chat.attach({ [`${word}.md`]: 'two' });
    await page.getByRole('meter').waitFor();
    const widths = await page
      .locator('html, [role=region]')
      .evaluateAll((all) => all.map((box) => box.scrollWidth));
    const shownEnding = await chat.chips.locator('.file-name').evaluate((name) => ({
      text: name.lastChild.textContent,
      fits: name.scrollWidth <= name.clientWidth,
    }));
    expect(shownEnding).toEqual({ text: '.md', fits: true });
    expect(widths).toEqual([viewport.width, viewport.width]);

    await chat.button('Show chats').click();
    await chat.button('Close').click();
    await chat.button('Show chats').click();
    await chat.expectAccessible();
    await chat.button('New chat').click();
    await page.getByText('Ask about your files').waitFor();
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  test('says that the tray holds more, has buttons for fingers, and keeps Send in sight when held sideways', async () => {
    const { chat, page } = await open(PHONE);
    await chat.attach(SIX_FILES);
    await page.getByText('6 files: scroll to see them all').waitFor();
    await page.getByRole('meter').waitFor();
    const sides = await page
      .locator('.button, .icon-button')
      .evaluateAll((buttons: HTMLElement[]) =>
        buttons.flatMap((button) => [button.offsetWidth, button.offsetHeight]),
      );
    expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
    await chat.expectAccessible();

    await page.setViewportSize({ width: 640, height: 300 });
    await chat.box.fill('A line\n'.repeat(20));
    const { y, height } = await chat.button('Send').boundingBox();
    expect(y + height).toBeLessThanOrEqual(300);
  });
});

test('the upload form and the fork example of /docs work as they open', async () => {
  const user = await attache.signIn();
  const id = await user.newChat();
  const page = await newPage();
  await page.goto(`${attache.url}/docs`);
  await page.getByRole('button', { name: 'Authorize' }).first().waitFor();
  await page.evaluate((token) => (window as any).ui.preauthorizeApiKey('user', token), user.session.token);

  for (const [operation, status] of [
    ['uploadAttachment', 202],
    ['forkConversation', 201],
  ] as const) {
    const form = page.locator(`[id^=operations-][id$=-${operation}]`);
    await form.locator('.opblock-summary-control').click();
    await form.getByText('Try it out').click();
    await form.getByPlaceholder('id', { exact: true }).fill(id);
    if (operation === 'uploadAttachment')
      await form
        .locator('[type=file]')
        .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
    const [response] = await Promise.all([
      page.waitForResponse(new RegExp(id)),
      form.getByRole('button', { name: 'Execute' }).click(),
    ]);
    expect(response.status()).toBe(status);
  }
});
