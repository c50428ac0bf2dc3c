export { Branching } from './branching.ts';
export {
  NOTICE_CODES,
  ROLES,
  type Message,
  type NewMessage,
  type NoticeCode,
  type Role,
  type ToolCall,
} from './message.ts';
export { MessagesModule } from './messages.module.ts';
export { Messages, type WithFiles } from './messages.ts';
