// How providers word their refusals. Most use one status for all of these, so only the words tell them apart.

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
];

const OVERFLOW = [
  // OpenAI, Azure, OpenRouter, vLLM, DeepSeek, Mistral, xAI
  'context[_ ]length[_ ]exceeded|maximum (?:context|prompt|model) length',
  // OpenAI's Responses, llama.cpp, LM Studio, Ollama, Anthropic
  String.raw`(?:exceed\w*|(?:longer|greater|larger) than) (?:the |this |your )?(?:model['’]?s? |available |max\w* )*context[_ ](?:window|size|length|limit)`,
  String.raw`context[_ ](?:window|size|length)[_ ](?:has been |is |was )?(?:exceed|too small)|context (?:the )?overflows`,
  // Anthropic, Bedrock
  '(?:prompt|input) (?:is )?too long|too many (?:input tokens|total text bytes)',
  // Google
  'input token count.{0,40}(?:exceeds|but model only supports)|input tokens exceed',
  // Groq, Moonshot, Hugging Face
  'reduce the length of the (?:messages|prompt)|exceeded model token limit|`inputs` tokens',
  // OpenAI and Groq, when one request is larger than the account may send in a minute. Waiting cannot help.
  'request too large for .{0,200}tokens per min',
];

const anyOf = (...wordings: string[]) => new RegExp(wordings.join('|'), 'i');

/** The first that matches names the cause. An overflow comes first, as its words may mention pictures. */
export const WORDINGS = [
  ['overflow', anyOf(...OVERFLOW)],
  ['no_images', anyOf(...TAKES_NO_IMAGES)],
  // Ollama, OpenRouter, vLLM, llama.cpp, Bedrock, Google
  [
    'no_tools',
    anyOf(
      "(?:does not|doesn't) support tool(?:s| use)|no endpoints found that support tool",
      'tool choice requires --|tools param requires --|function calling is not enabled',
    ),
  ],
  ['stale_thinking', anyOf('bound to a different conversation')],
  [
    'name_or_key',
    anyOf(
      'api[ _-]?key (?:is )?(?:not valid|invalid|expired)|(?:invalid|incorrect|missing) (?:x-)?api[ _-]?key',
      'not a valid model|(?:invalid|unknown|no such) model|model_not_found|model identifier is invalid',
      String.raw`\bmodel(?: \S+)? (?:is |was |does )?not (?:found|exist)`,
      // Our own error, and those of the packages for Bedrock and Vertex
      '^missing_[A-Z_]+$|setting is missing|requires .{0,10}AWS|could not load the default credentials',
    ),
  ],
  // Anthropic, Google, OpenAI
  [
    'account',
    anyOf(
      'credit balance is too low|specified (?:workspace )?api usage limits',
      'location is not supported|insufficient_quota|unsupported_country',
    ),
  ],
  // Azure, OpenAI, OpenRouter
  ['filtered', anyOf('content_filter|content_policy_violation|content management policy|was flagged')],
] as const;

/** Where an overflow's words give the size of the model's context. */
export const CONTEXT_SIZES = [
  /maximum (?:context|prompt|model) length (?:is |of |\()(\d+)/i,
  /(\d+) maximum/i,
  /context (?:size|length|window) (?:\(|of (?:only )?)(\d+)/i,
  /(?:tokens allowed \(|only supports up to |configured limit of )(\d+)/i,
];
