import { isStepCount, streamText, type LanguageModel } from 'ai';
import { AttacheHost } from 'attache/client';
import { withAttachments, type HostChat } from 'attache/client/ai-sdk';

const { ATTACHE_URL: baseUrl = '', SERVICE_KEY: serviceKey = '' } = process.env;
const attache = new AttacheHost({ baseUrl, serviceKey });

/** `chat` is what `useChat` posts: its id, and its messages with their files. */
export async function answer(model: LanguageModel, userId: string, chat: HostChat) {
  const prompt = await withAttachments(attache.asUser(userId), chat);
  return streamText({ model, ...prompt, stopWhen: isStepCount(8) });
}
