import { RetryError } from 'ai';

/** What a failed model call comes down to. It holds nothing of the request or the response. */
export interface Failure {
  /** The HTTP status, or the one that an error inside a stream stands for. */
  status?: number;
  /** The provider says plainly that the model takes no images at all. */
  takesNoImages: boolean;
  setupFault?: SetupFault;
}

/** What fails every call until an administrator mends it. Providers report each of these with a 400, too. */
export type SetupFault = 'name_or_key' | 'account' | 'no_tools';

/** Every code but `model_error` detaches the message's files. */
export type FailureNotice = 'pictures_refused' | 'pictures_not_seen' | 'model_error';

const REFUSALS = new Set([400, 413, 415, 422]);

/** Keeps a complaint about one picture, such as "does not support images over 5 MB", from matching. */
const UNQUALIFIED = String.raw`(?![\w/]| (?:input|content|format|type|size|url|detail|of|over|above|larger|smaller|wider|with|that))`;
const IMAGES = String.raw`(?:image[ _](?:inputs?|content|url)|images?|vision|multi-?modal(?:ity)?)`;

const TAKES_NO_IMAGES = [
  // LM Studio, Ollama, OpenAI's Responses
  String.raw`(?:not|n['’]t|cannot) (?:support|accept|take) ['"]?${IMAGES}${UNQUALIFIED}`,
  // llama.cpp, Google
  String.raw`(?<!(?:animated|this|of|webp|gif|png|jpeg) )\b${IMAGES}(?: modality)? (?:is |are )?(?:not (?:supported|enabled)|unsupported)(?! (?:in|for) (?:tool|system|assistant))`,
  // OpenAI's Chat Completions
  'image_url is only supported by certain models',
  // OpenRouter
  'no endpoints found that support image',
  // Ollama
  'missing data required for image input',
  // vLLM
  'not a (?:multi-?modal|vision) model|at most 0 image',
  // LM Studio
  'vision add-on is not loaded',
  // DeepSeek
  'unknown variant .image_url.',
  'model only supports text|text-only model',
].map((wording) => new RegExp(wording, 'i'));

const SETUP_FAULTS: [SetupFault, RegExp][] = [
  [
    'name_or_key',
    /api[ _-]?key (?:is )?(?:not valid|invalid|expired)|(?:invalid|incorrect|missing) (?:x-)?api[ _-]?key/i,
  ],
  ['name_or_key', /not a valid model|(?:invalid|unknown|no such) model|model_not_found/i],
  ['name_or_key', /\bmodel(?: \S+)? (?:is |was |does )?not (?:found|exist)/i],
  // Anthropic, Google
  [
    'account',
    /credit balance is too low|specified (?:workspace )?api usage limits|location is not supported/i,
  ],
  // Ollama, OpenRouter, vLLM
  ['no_tools', /does not support tools|no endpoints found that support tool|tool choice requires --/i],
];

/** Takes whatever the AI SDK threw, or put in a stream's `error` part. */
export function classifyFailure(error: unknown): Failure {
  const last = RetryError.isInstance(error) ? error.lastError : error;
  const said = wordsOf(last);
  const matches = (wording: RegExp) => said.some((words) => wording.test(words));
  return {
    status: statusOf(last),
    takesNoImages: TAKES_NO_IMAGES.some(matches),
    setupFault: SETUP_FAULTS.find(([, wording]) => matches(wording))?.[0],
  };
}

/** The notice of a turn whose model call failed. */
export function failureNotice(
  { status, takesNoImages, setupFault }: Failure,
  call: { firstCall: boolean; carriedPictures: boolean },
): FailureNotice {
  if (!call.firstCall || !call.carriedPictures) return 'model_error';
  if (takesNoImages) return 'pictures_not_seen';
  return status !== undefined && REFUSALS.has(status) && !setupFault ? 'pictures_refused' : 'model_error';
}

function statusOf(error: unknown): number | undefined {
  if (!isRecord(error)) return undefined;
  return [error.statusCode, error.status].find((status) => typeof status === 'number');
}

/** Where errors, their bodies and a gateway's wrapping keep words. Other fields may echo the user's own text. */
const WORDED_FIELDS = ['message', 'code', 'responseBody', 'data', 'error', 'detail', 'metadata', 'raw'];
const MOST_DEPTH = 8;
const MOST_CHARS = 2000;

function wordsOf(value: unknown, depth = 0): string[] {
  const content = typeof value === 'string' ? parseIfJson(value) : value;
  if (typeof content === 'string') return [content.slice(0, MOST_CHARS)];
  if (!isRecord(content) || depth === MOST_DEPTH) return [];
  const inner = Array.isArray(content) ? content : WORDED_FIELDS.map((field) => content[field]);
  return inner.flatMap((item) => wordsOf(item, depth + 1));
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
