export { Branching } from './branching.ts';
export { ConversationsModule, LeasesModule } from './conversations.module.ts';
export { ConversationsRepository, type Conversation } from './conversations.repository.ts';
export { LeasesRepository, type Turn } from './leases.repository.ts';
export { Leases } from './leases.ts';
export {
  NOTICE_CODES,
  ROLES,
  type KeptChoice,
  type Message,
  type NewMessage,
  type NoticeCode,
  type Role,
  type ToolCall,
  type Usage,
} from './message.ts';
export { MessagesRepository } from './messages.repository.ts';
export { Messages, type WithFiles } from './messages.ts';
export { Replacements } from './replacements.ts';
