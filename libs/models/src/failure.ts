import { RetryError } from 'ai';
import { CONTEXT_SIZES, WORDINGS } from './wordings.ts';

export type FailureCause =
  | (typeof WORDINGS)[number][0]
  /** The request has too many bytes. */
  | 'too_large'
  /** The provider refused this request for a reason that we do not know, and would do so again. */
  | 'refused'
  | 'busy'
  | 'provider_fault'
  | 'unreachable'
  /** The connection broke, or what came over it made no sense. */
  | 'broken';

/** What a failed model call comes down to. It holds nothing of the request, so it is safe to log. */
export interface Failure {
  cause: FailureCause;
  /** The HTTP status, or the one that an error inside a stream stands for. Never one of success. */
  status?: number;
  /** The provider's error code, or the network's. */
  code?: string;
  /** The model's context, where an overflow names it. */
  contextTokens?: number;
}

const CAUSES_BY_STATUS: Record<number, FailureCause> = {
  401: 'name_or_key',
  402: 'account',
  403: 'name_or_key',
  404: 'name_or_key',
  408: 'provider_fault',
  409: 'busy',
  413: 'too_large',
  429: 'busy',
  529: 'busy',
};
const NO_CONNECTION =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT/;
/** A code is one identifier. Anything else in its place could be a quotation of the request. */
const IDENTIFIER = /^[a-z][\w.]{2,63}$/i;

/** Takes whatever the AI SDK threw, or put in a stream's `error` part. */
export function classifyFailure(error: unknown): Failure {
  const last = RetryError.isInstance(error) ? error.lastError : error;
  const fields = fieldsOf(last);
  const said = fields.filter(({ name }) => name !== 'type' && name !== 'status').map(({ words }) => words);
  const status = statusOf(last);
  const code = ['code', 'status', 'type']
    .flatMap((wanted) => fields.filter(({ name }) => name === wanted))
    .find(({ words }) => IDENTIFIER.test(words) && words !== 'error')?.words;

  const worded = WORDINGS.find(([, wording]) => said.some((words) => wording.test(words)))?.[0];
  const cause = worded ?? causeOf(status, code);
  return { cause, status, code, contextTokens: cause === 'overflow' ? contextSizeIn(said) : undefined };
}

function causeOf(status: number | undefined, code = ''): FailureCause {
  if (status === undefined) return NO_CONNECTION.test(code) ? 'unreachable' : 'broken';
  return CAUSES_BY_STATUS[status] ?? (status < 500 ? 'refused' : 'provider_fault');
}

function contextSizeIn(said: string[]): number | undefined {
  const sizes = CONTEXT_SIZES.flatMap((wording) => said.map((words) => Number(wording.exec(words)?.[1])));
  return sizes.find((size) => size > 0);
}

/** A stream that breaks has the status 200, which says nothing of the failure. */
function statusOf(error: unknown): number | undefined {
  if (!isRecord(error)) return undefined;
  return [error.statusCode, error.status, error.code]
    .filter((status) => typeof status === 'number')
    .find((status) => status >= 400 && status < 600);
}

/** Where errors, their bodies and a gateway's wrapping keep words. Other fields may echo the user's own text. */
const WORDED_FIELDS = [
  'message',
  'code',
  'type',
  'status',
  'responseBody',
  'data',
  'error',
  'detail',
  'metadata',
  'raw',
  'cause',
];
const MOST_DEPTH = 8;
const MOST_CHARS = 2000;

function fieldsOf(value: unknown, name = '', depth = 0): { name: string; words: string }[] {
  const content = typeof value === 'string' ? parseIfJson(value) : value;
  if (typeof content === 'string') return [{ name, words: content.slice(0, MOST_CHARS) }];
  if (!isRecord(content) || depth === MOST_DEPTH) return [];
  if (Array.isArray(content)) return content.flatMap((item) => fieldsOf(item, name, depth + 1));
  return WORDED_FIELDS.flatMap((field) => fieldsOf(content[field], field, depth + 1));
}

function parseIfJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
