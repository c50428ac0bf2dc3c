import type { Page } from 'playwright-core';
import { ChatPage, signInLink, useChatPage } from './support/chat-page.ts';
import { useModels } from './support/chat.ts';
import { problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';

const { attache } = useModels({ plain: {} });
const { open, network } = useChatPage(attache);

const signedOut = (page: Page) => page.getByText('Sign in to Attache').waitFor();
const keptItems = (page: Page) => page.evaluate(() => localStorage.length + sessionStorage.length);

test('signing in takes the token out of the address, and the page ends with the session', async () => {
  const { user, chat, page } = await open();
  expect(page.url()).toBe(`${attache.url}/`);
  await chat.ask('Hello');
  await attache.host.delete(`/v1/sessions/${user.session.id}`).expect(204);
  await chat.alert.getByText('Your session has ended').waitFor();
  expect(await page.getByText('Hello').count()).toBe(0);
  expect(await page.title()).toBe('Attache');
  await chat.expectAccessible();
});

test('signing out ends every session of the browser, in every tab and on the server', async () => {
  const { user, chat, page } = await open();
  const again = await attache.signIn({ userId: user.session.userId });
  const second = await ChatPage.open(await page.context().newPage(), again);
  await chat.box.fill('A draft');
  await second.button('Sign out').click();
  for (const tab of [page, second.page]) await signedOut(tab);
  expect([await keptItems(page), await keptItems(second.page)]).toEqual([0, 0]);
  for (const ended of [user, again]) await ended.get('/v1/me').expect(problem(401, 'session_gone'));

  await page.goto(signInLink(user));
  await chat.alert.getByText('its session has ended').waitFor();
});

test('Back in a tab that was away during the sign-out shows nothing of the first user', async () => {
  const { user: alice, chat, page } = await open();
  await chat.ask('Private matter');
  await chat.box.fill('Private draft');
  const second = await ChatPage.open(await page.context().newPage(), alice);
  await page.goto(`${attache.url}/health/live`);
  await second.button('Sign out').click();
  await signedOut(second.page);
  const bob = await attache.signIn();
  await ChatPage.open(second.page, bob);

  await page.goBack();
  await page.getByText(bob.session.userId).waitFor();
  await chat.alert.getByText('no chat at that address').waitFor();
  expect(await page.content()).not.toContain('Private');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('Private');
});

test('signing out during an outage ends the session once the server is back', async () => {
  const { user, chat, page } = await open({ isRelayed: true });
  network.cut();
  await chat.button('Sign out').click();
  await chat.alert.getByText('signed out in this browser').waitFor();
  await chat.expectAccessible();
  network.restore();
  await eventually(() => user.get('/v1/me').expect(401));
  await eventually(async () => (await keptItems(page)) === 0);
});

test('after a session has ended, its draft is there for the same user and for nobody else', async () => {
  const { user: alice, chat, page } = await open();
  await chat.ask('Private matter');
  await chat.box.fill('Private draft');
  await attache.host.delete(`/v1/sessions/${alice.session.id}`).expect(204);
  await signedOut(page);
  const renewed = await attache.signIn({ userId: alice.session.userId });
  await ChatPage.open(page, renewed);
  expect(await chat.box.inputValue()).toBe('Private draft');

  await attache.host.delete(`/v1/sessions/${renewed.session.id}`).expect(204);
  await signedOut(page);
  await ChatPage.open(page, await attache.signIn());
  await page.goBack();
  await chat.alert.getByText('no chat at that address').waitFor();
  expect(await chat.box.inputValue()).toBe('');
  expect(await page.evaluate(() => document.title + JSON.stringify(sessionStorage))).not.toContain('Private');
});

test('a damaged sign-in link leaves the session as it is', async () => {
  const { user, chat, page } = await open();
  for (const damaged of [signInLink(user).slice(0, -3), `${signInLink(user)}…`]) {
    await page.goto(damaged);
    await chat.alert.getByText(`still signed in as ${user.session.userId}`).waitFor();
    await chat.button('Dismiss').click();
  }
  await page.reload();
  await chat.ask('Still me');
});
