// assistant-ui in front of ../ai-sdk-host. Files go straight to Attache, and messages carry only their ids.
import { useChatRuntime } from '@assistant-ui/ai-sdk';
import { AssistantRuntimeProvider } from '@assistant-ui/react';
import type { UIMessage } from 'ai';
import { AttacheClient, ChatWatch, Tray } from 'attache/client';
import { AttacheAttachmentAdapter } from 'attache/client/assistant-ui';
import { createRoot } from 'react-dom/client';
import { Thread } from './thread.tsx';

interface HostChat {
  baseUrl: string;
  token: string;
  conversationId: string;
  messages: UIMessage[];
}

const { baseUrl, token, conversationId, messages } = (await (await fetch('/api/chat')).json()) as HostChat;
const tray = new Tray(new ChatWatch(new AttacheClient({ baseUrl, token }), conversationId));
const adapters = { attachments: new AttacheAttachmentAdapter(tray) };

function App() {
  const runtime = useChatRuntime({ messages, adapters });
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <Thread />
    </AssistantRuntimeProvider>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
