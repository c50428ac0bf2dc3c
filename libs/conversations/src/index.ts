export { ConversationsModule } from './conversations.module.ts';
export { Conversations, type Conversation } from './conversations.ts';
