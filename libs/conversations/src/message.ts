import type { Choice, FileReport } from '#prompt';

export const ROLES = ['user', 'assistant', 'notice'] as const;
export type Role = (typeof ROLES)[number];

export const NOTICE_CODES = [
  'pictures_refused',
  'pictures_not_seen',
  'model_error',
  'interrupted',
  'answer_cut',
  'context_small',
] as const;
export type NoticeCode = (typeof NOTICE_CODES)[number];

/** One use of a tool in an answer. Its result is not kept. */
export interface ToolCall {
  name: string;
  input: unknown;
  isError: boolean;
  /** How much of the answer's text came before the call. Answers of version 1 do not have it. */
  textOffset?: number;
}

/** The tokens of all the model calls of a turn, as the provider counted them. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** What a message's words chose of its files. */
export interface KeptChoice {
  files: Choice;
  /** For a host's message: a hash of the text and the files that the host gave for it. */
  madeFor?: string;
}

export interface Message {
  id: string;
  seq: number;
  role: Role;
  text: string;
  code: NoticeCode | null;
  /** The host's own key, for a message that the host keeps itself. */
  hostKey: string | null;
  /** What the model was given in the turn of this user message. */
  report: FileReport[] | null;
  toolCalls: ToolCall[];
  stopped: boolean;
  usage: Usage | null;
  createdAt: Date;
}

export type NewMessage = Pick<Message, 'id' | 'role' | 'text'> &
  Partial<Pick<Message, 'code' | 'toolCalls' | 'stopped' | 'usage'>>;
