// `useChat` without a chat route of your own: Attache runs the turns and keeps the messages.
import { useChat } from '@ai-sdk/react';
import { isUnsettled, type AttacheClient, type Message, type Tray } from 'attache/client';
import { AttacheTransport, toFilePart, toUIMessages, type AttacheUIMessage } from 'attache/client/ai-sdk';
import { useState, useSyncExternalStore } from 'react';

interface Props {
  client: AttacheClient;
  conversationId: string;
  /** From `client.listMessages(conversationId)`. */
  history: Message[];
  /** From `new Tray(new ChatWatch(client, conversationId))`. */
  tray: Tray;
}

export function Chat({ client, conversationId, history, tray }: Props) {
  const [transport] = useState(() => new AttacheTransport(client));
  const { messages, sendMessage, error } = useChat<AttacheUIMessage>({
    id: conversationId,
    messages: toUIMessages(history),
    transport,
    resume: true,
  });
  const { items } = useSyncExternalStore(tray.subscribe, tray.getState);

  function send(form: FormData) {
    const files = items.flatMap(({ state, row }) => (state === 'ready' && row ? toFilePart(row) : []));
    void sendMessage({ text: form.get('text') as string, files });
  }

  return (
    <form action={send}>
      {messages.map(({ id, parts }) => (
        <p key={id}>{parts.map((part) => part.type === 'text' && part.text)}</p>
      ))}
      {items.map(({ key, filename, state, failure }) => (
        <p key={key}>
          {filename}: {failure?.sentence ?? state}
        </p>
      ))}
      <p role="alert">{error?.message}</p>
      <input
        type="file"
        multiple
        onChange={({ target }) => [...(target.files ?? [])].map((file) => tray.add(file))}
      />
      <input name="text" aria-label="Message" />
      <button disabled={items.some(isUnsettled)}>Send</button>
    </form>
  );
}
