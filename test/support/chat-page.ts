import type { Page } from 'playwright-core';
import type { User } from './client.ts';
import { eventually } from './eventually.ts';

type Files = Record<string, string | Uint8Array>;

/** The chat page, by what a user sees of it. */
export class ChatPage {
  constructor(readonly page: Page) {}

  static async open(page: Page, user: User) {
    await page.goto(`${user.url}/#token=${user.session.token}`);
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

  get id() {
    return new URL(this.page.url()).searchParams.get('chat');
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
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
