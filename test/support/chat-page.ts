import { readFile } from 'node:fs/promises';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { accessibilityFaults, useBrowser } from './browser.ts';
import type { User } from './client.ts';
import { eventually } from './eventually.ts';
import type { Installation } from './installation.ts';
import { Relay } from './relay.ts';

type Files = Record<string, string | Uint8Array>;

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

export const signInLink = (user: User) => `${user.url}/#token=${user.session.token}`;

/** The chat page, by what a user sees of it. */
export class ChatPage {
  constructor(readonly page: Page) {}

  static async open(page: Page, user: User) {
    await page.goto(signInLink(user));
    const chat = new ChatPage(page);
    await chat.box.waitFor();
    return chat;
  }

  get box() {
    return this.page.getByLabel('Message');
  }

  get log() {
    return this.page.getByRole('log');
  }

  get chips() {
    return this.page.getByRole('list', { name: 'Attached files' }).getByRole('listitem');
  }

  get chatLinks() {
    return this.page.getByRole('navigation').getByRole('link');
  }

  get dialog() {
    return this.page.getByRole('dialog').last();
  }

  get alert() {
    return this.page.getByRole('alert');
  }

  get id() {
    return new URL(this.page.url()).searchParams.get('chat');
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async pick(title: string) {
    await this.page.getByRole('navigation').getByRole('link', { name: title, exact: true }).click();
    await this.page.getByRole('heading', { level: 1, name: title }).waitFor();
  }

  /** Waits for the download that this button starts, and gives its name and text. */
  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
  }

  async expectAccessible() {
    expect(await accessibilityFaults(this.page)).toEqual([]);
  }

  attach(files: Files) {
    return this.page.locator('input[type=file]').setInputFiles(
      Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: 'application/octet-stream',
        buffer: Buffer.from(content),
      })),
    );
  }

  async send(text: string) {
    await this.box.fill(text);
    await this.button('Send').click();
  }

  /** Sends, and waits for the turn to end with this answer. */
  async ask(text: string, answer = 'OK') {
    await this.send(text);
    await this.log.getByRole('article').filter({ hasText: text }).first().waitFor();
    await this.answered(answer);
  }

  answered(text: string) {
    return this.log
      .getByRole('article')
      .filter({ hasText: text, has: this.button('Regenerate') })
      .waitFor();
  }

  /** Waits until the tray holds just these chips, in this order. */
  expectChips(...patterns: RegExp[]) {
    return eventually(async () =>
      expect(await this.chips.allTextContents()).toEqual(patterns.map((text) => expect.stringMatching(text))),
    );
  }

  expectChats(...titles: string[]) {
    return eventually(async () => expect(await this.chatLinks.allTextContents()).toEqual(titles));
  }

  expectSaid(...texts: string[]) {
    return eventually(async () => expect(await this.log.locator('p').allTextContents()).toEqual(texts));
  }
}

/** Opens the page for a new user. With `isRelayed`, all of its connections pass `network`, which a test can cut. */
export function useChatPage(attache: Installation) {
  const newPage = useBrowser();
  const network = new Relay();
  beforeAll(() => network.start(attache.url));
  afterEach(() => network.restore());
  afterAll(() => network.stop());

  async function open(options: BrowserContextOptions & { overrides?: object; isRelayed?: boolean } = {}) {
    const { overrides, isRelayed, ...browserOptions } = options;
    const user = await attache.signIn({ overrides });
    const chat = await ChatPage.open(await newPage(browserOptions), isRelayed ? user.at(network.url) : user);
    return { user, chat, page: chat.page };
  }
  return { open, newPage, network };
}
