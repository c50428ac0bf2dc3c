import sharp from 'sharp';
import type { User } from './client.ts';
import { FakeProvider } from './fake-provider/index.ts';
import { useInstallation } from './installation.ts';

/** A PNG of one colour, so that each colour has its own bytes. */
export function swatch(background = 'red') {
  return sharp({ create: { width: 40, height: 30, channels: 3, background } })
    .png()
    .toBuffer();
}

/** The chunks of a UI message stream. */
export function chunksOf(stream: string): any[] {
  return [...stream.matchAll(/^data: (\{.*)$/gm)].map(([, json]) => JSON.parse(json));
}

/** One chat of one user. */
export class Chat {
  readonly path: string;

  constructor(
    readonly user: User,
    readonly id: string,
  ) {
    this.path = `/v1/conversations/${id}`;
  }

  static async of(user: User) {
    return new Chat(user, await user.newChat());
  }

  async add(filename: string, content: string | Uint8Array) {
    const row = await this.user.add(this.id, filename, content);
    expect(row).toMatchObject({ status: 'ready' });
    return row;
  }

  /** Also waits for the file's index. A send waits only a few seconds for that, which a busy machine can pass. */
  async addIndexed(filename: string, content: string | Uint8Array) {
    const attachment = await this.add(filename, content);
    await this.user.patiently(() => this.user.get(`/v1/attachments/${attachment.id}/outline`));
    return attachment;
  }

  post(route: string, body?: object) {
    return this.user.post(`${this.path}/${route}`, body);
  }

  request(text: string, files: { id: string }[] = []) {
    return this.post('turns', { text, attachmentIds: files.map(({ id }) => id) });
  }

  /** Runs a turn to its end, and gives its chunks. */
  async send(text: string, files: { id: string }[] = []) {
    return chunksOf((await this.request(text, files).expect(200)).text);
  }

  /** Sends files as a host does, in a message of their own. */
  async render(key: string, files: { id: string }[], more: object = {}) {
    const messages = [{ key, attachmentIds: files.map(({ id }) => id) }];
    return (await this.post('render', { format: 'anthropic', messages, ...more }).expect(200)).body;
  }

  /** Runs a tool as a host does, asking again while the file is being read. */
  async tool(name: string, input: object) {
    for (;;) {
      const { body } = await this.post(`tools/${name}`, { format: 'anthropic', input }).expect(200);
      const text = body.parts.map((part) => part.text ?? '').join('');
      if (!text.includes('still being read')) return { ...body, text };
    }
  }

  async messages() {
    return (await this.user.read(`${this.path}/messages`)).items;
  }

  /** Each message as `role: text`, or `notice: code`. */
  async transcript() {
    return (await this.messages()).map(({ role, text, code }) => `${role}: ${code ?? text}`);
  }

  unsent() {
    return this.user.unsent(this.id);
  }

  async busy() {
    return (await this.user.read(this.path)).busy;
  }
}

/** An installation whose models, given without their address, all lead to one fake provider. */
export function useModels(models: Record<string, any>, settings: Record<string, any> = {}) {
  const provider = new FakeProvider();
  beforeAll(() => provider.listen());
  const attache = useInstallation(() => {
    const entries = Object.entries(models).map(([name, model]) => [
      name,
      model.provider === 'external' ? model : { ...provider.modelSettings(), ...model },
    ]);
    return { MODELS: JSON.stringify(Object.fromEntries(entries)), ...settings };
  });
  afterEach(() => provider.reset());
  afterAll(() => provider.close());
  const newChat = async (model?: string) => Chat.of(await attache.signIn(model && { overrides: { model } }));
  return { attache, provider, newChat };
}

/** The files that a model call names, in order. */
export const resourceIdsIn = ({ text }: { text: string }) => [...new Set(text.match(/res_\w{8}/g))];
