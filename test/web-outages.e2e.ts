import { swatch, useModels } from './support/chat.ts';
import { useChatPage } from './support/chat-page.ts';
import { eventually } from './support/eventually.ts';
import { withoutWorker } from './support/outages.ts';

const { attache, provider } = useModels({ seeing: { vision: true } }, { UPLOAD_STALL_S: 2 });
const { open, network } = useChatPage(attache);

/** A page whose connections a test can cut, in a chat that has one question and its answer. */
async function openWithAnswer() {
  const opened = await open({ isRelayed: true });
  await opened.chat.ask('Hello');
  await opened.chat.expectChats('Hello');
  return opened;
}

describe('an upload that reaches the server as the network drops', () => {
  async function loseAnswer() {
    const { user, chat, page } = await openWithAnswer();
    await page.clock.install();
    network.holdAnswers();
    await chat.attach({ 'secret.txt': 'not for the model' });
    await eventually(async () => (await user.unsent(chat.id)).length === 1);
    network.cut();
    /** Skips the pauses between the upload's tries. */
    const giveUp = () =>
      eventually(async () => {
        await page.clock.fastForward(8000);
        return chat.button('Retry secret.txt').isVisible();
      });
    return { user, chat, page, giveUp };
  }

  test.each(['Cancel', 'Discard'])('is gone for good after %s', async (action) => {
    const { user, chat, giveUp } = await loseAnswer();
    if (action === 'Discard') await giveUp();
    await chat.button(`${action} secret.txt`).click();
    network.restore();
    await eventually(async () => expect(await user.unsent(chat.id)).toEqual([]));
    await chat.expectChips();
    await chat.ask('Anything attached?');
    expect(provider.requests.at(-1).text).not.toContain('not for the model');
  });

  test('stays cancelled across a reload', async () => {
    const { user, chat, page } = await loseAnswer();
    const { id } = chat;
    await chat.button('Cancel secret.txt').click();
    page.on('dialog', (question) => void question.accept());
    await page.goto(`${attache.url}/health/live`);
    network.restore();
    await page.goBack();
    await eventually(async () => expect(await user.unsent(id)).toEqual([]));
  });

  test('shows once when it is left alone', async () => {
    const { chat, giveUp } = await loseAnswer();
    await giveUp();
    network.restore();
    await chat.expectChips(/secret.txt.*Ready/);
  });
});

test('an upload that stalls is sent again, and a reload keeps the order in which files were added', async () => {
  const { user, chat, page } = await openWithAnswer();
  network.stallAt('the end');
  await chat.attach({ 'large.txt': `${'a line\n'.repeat(30_000)}the end`, 'small.txt': 'one' });
  await chat.expectChips(/large.txt.*Ready/, /small.txt.*Ready/);
  expect((await user.unsent(chat.id)).map(({ filename }) => filename)).toEqual(['small.txt', 'large.txt']);
  await page.reload();
  await chat.expectChips(/large.txt.*Ready/, /small.txt.*Ready/);
});

test('files added to a new chat during an outage wait for its end', async () => {
  const { chat, page } = await open({ isRelayed: true });
  network.cut();
  await Promise.all([page.waitForEvent('requestfailed'), chat.attach({ 'one.txt': '1', 'two.txt': '2' })]);
  await chat.expectChips(/one.txt/, /two.txt/);
  network.restore();
  await chat.expectChips(/one.txt.*Ready/, /two.txt.*Ready/);
  await chat.expectChats('one, two');
});

test('an edit outlasts an outage, another chat and a reload, and its error stays in its chat and time', async () => {
  const { chat, page } = await openWithAnswer();
  await chat.button('Edit').click();
  const wording = page.getByLabel('New wording');
  await wording.fill('Better words');
  network.cut();
  await chat.button('Ask again').click();
  await chat.alert.getByText('not answering').waitFor();
  expect(await wording.inputValue()).toBe('Better words');
  network.restore();
  await page.getByText('The server is back').waitFor();
  expect(await chat.alert.count()).toBe(0);

  await chat.button('New chat').click();
  await chat.pick('Hello');
  await page.reload();
  await chat.button('Ask again').click();
  await chat.expectSaid('Better words', 'OK');
  expect(await wording.count()).toBe(0);
});

test("one chat's failure shows in that chat alone", async () => {
  const { chat, page } = await openWithAnswer();
  network.holdAnswers();
  await chat.send('word '.repeat(50_000));
  await chat.button('New chat').click();
  await Promise.all([page.waitForResponse(/turns$/), network.restore()]);
  await page.getByText('Ask about your files').waitFor();
  expect(await chat.alert.count()).toBe(0);
  await chat.pick('Hello');
  await chat.alert.getByText('too long').waitFor();
});

test('a rename that fails keeps its title', async () => {
  const { chat, page } = await openWithAnswer();
  await chat.button('Rename chat').click();
  await page.getByLabel('Title').fill('A careful title');
  network.cut();
  await chat.button('Rename').click();
  await chat.dialog.getByRole('alert').getByText('not answering').waitFor();
  await chat.expectAccessible();
  network.restore();
  await chat.button('Rename').click();
  await chat.expectChats('A careful title');
});

test('failed reads leave a chat neither blank nor busy, though its socket never drops', async () => {
  const { chat, page } = await openWithAnswer();
  /** Fails every read of the messages for as long as the page takes to notice. */
  const withFailingReads = async (step: () => unknown) => {
    await page.route('**/messages', (route) => route.abort('connectionreset'));
    await step();
    await page.getByText('Reconnecting').waitFor();
    await page.unroute('**/messages');
  };
  await withFailingReads(() => page.reload());
  await chat.expectSaid('Hello', 'OK');

  const hold = provider.hold();
  provider.script({ text: 'Slow answer', hold });
  await chat.send('More');
  await chat.log.getByText('Slow').waitFor();
  await withFailingReads(() => hold.release());
  await chat.answered('Slow answer');
});

test('an answer goes on streaming after its connection drops', async () => {
  const { chat } = await open({ isRelayed: true });
  const [first, second] = [provider.hold(), provider.hold()];
  provider.script(
    { text: 'Before', tool: 'resource_read', hold: first },
    { text: 'After that', hold: second },
  );
  await chat.attach({ 'note.txt': 'one' });
  await chat.send('Go');
  await chat.log.getByText('Before').waitFor();
  network.cut();
  first.release();
  await second.reached;
  network.restore();
  await chat.expectSaid('Go', 'Before', 'After');
});

test('seven running answers leave the page working', async () => {
  const { chat } = await open();
  provider.otherwise = { text: 'Thinking hard', hold: provider.hold() };
  for (let count = 1; count <= 7; count++) {
    await chat.button('New chat').click();
    await chat.send(`Question ${count}`);
    await chat.expectSaid(`Question ${count}`, 'Thinking');
  }
  await chat.pick('Question 1');
  await chat.expectSaid('Question 1', 'Thinking');
});

test('a double click discards one file, sends without stopping, and forks once', async () => {
  const { user, chat, page } = await open({ viewport: { width: 400, height: 800 } });
  /** Its second click comes once the page has changed under the pointer. */
  const doubleClick = async (name: string, changed: () => Promise<unknown>) => {
    await chat.button(name).click();
    await changed();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  await chat.attach({ 'a.txt': 'a', 'b.txt': 'b' });
  await chat.expectChips(/Ready/, /Ready/);
  await doubleClick('Discard b.txt', () => chat.expectChips(/a.txt/));

  const hold = provider.hold();
  provider.script({ text: 'Whole answer', hold });
  await chat.box.fill('Go');
  await doubleClick('Send', () => chat.button('Stop').waitFor());
  await chat.log.getByText('Whole').waitFor();
  hold.release();
  await chat.answered('Whole answer');
  expect(provider.requests[0].text).toContain('a.txt');

  const fork = page.getByRole('heading', { name: 'Fork of Go' });
  await doubleClick('Fork chat', () => fork.waitFor());
  await chat.ask('In the fork');
  expect((await user.read('/v1/conversations')).items).toHaveLength(2);
});

test('removing a file that Send waits for keeps the message back', async () => {
  const { chat, page } = await openWithAnswer();
  network.holdAnswers();
  await chat.attach({ 'needed.txt': 'the point' });
  await chat.send('Read it');
  await page.getByText('Waiting for files').waitFor();
  await chat.button('Cancel needed.txt').click();
  network.restore();
  await chat.alert.getByText('Nothing was sent, because a file was removed').waitFor();
  expect(await chat.box.inputValue()).toBe('Read it');
  expect(provider.requests).toHaveLength(1);
});

test('after a refused picture, an edit goes with the files that are left', async () => {
  const { chat, page } = await open();
  provider.script({ status: 400 });
  await chat.attach({ 'dock.png': await swatch(), 'terms.txt': 'thirty days' });
  await chat.send('What is this?');
  await chat.log.getByText('refused the pictures').waitFor();
  await chat.button('Discard dock.png').click();
  await chat.button('Edit').click();
  await page.getByText('The files attached below go with it').waitFor();
  await chat.button('Ask again').click();
  await chat.answered('OK');
  expect(provider.requests.at(-1)).toMatchObject({
    text: expect.stringContaining('thirty days'),
    pictures: [],
  });
});

test('a fork has the draft and the unsent files, pending ones too, and keeps them when its parent goes', async () => {
  const { user, chat } = await openWithAnswer();
  const parent = chat.id;
  await chat.box.fill('Next question');
  await withoutWorker(attache, async () => {
    await chat.attach({ 'unsent.txt': 'for later' });
    await chat.expectChips(/Reading/);
    await chat.button('Fork chat').click();
    await chat.expectChats('Fork of Hello', 'Hello');
  });
  await chat.expectChips(/unsent.txt.*Ready/);
  await user.delete(`/v1/conversations/${parent}`).expect(204);
  await chat.button('Send').click();
  await chat.expectSaid('Hello', 'OK', 'Next question', 'OK');
  expect(provider.requests.at(-1).text).toContain('for later');
});
