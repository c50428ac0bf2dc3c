import { chunksOf, type Chat } from './chat.ts';
import type { FakeProvider } from './fake-provider/index.ts';

/** Reads a turn's stream up to its first word. `rest` reads on to the end, and gives all its chunks. */
async function readToFirstWord(chat: Chat, route: string, init: RequestInit = {}) {
  const headers = { authorization: chat.user.authorization };
  const response = await fetch(`${chat.user.url}${chat.path}/${route}`, { headers, ...init });
  expect(response.status).toBe(200);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let stream = '';
  const readUntil = async (isEnough: () => boolean) => {
    while (!isEnough()) {
      const { done, value } = await reader.read();
      if (done) break;
      stream += value;
    }
    return stream;
  };
  expect(await readUntil(() => stream.includes('Half'))).toContain('Half');
  return { rest: async () => chunksOf(await readUntil(() => false)) };
}

/** Starts a turn whose model has said the first word of "Half an answer", and then waits. */
export async function startHeldTurn(provider: FakeProvider, chat: Chat, draft = {}, init: RequestInit = {}) {
  const hold = provider.hold();
  provider.script({ text: 'Half an answer', hold });
  const body = JSON.stringify({ text: 'Go', ...draft });
  return { hold, ...(await readToFirstWord(chat, 'turns', { method: 'POST', body, ...init })) };
}

export const followTurn = (chat: Chat) => readToFirstWord(chat, 'turn');
