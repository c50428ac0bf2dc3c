import { APICallError, RetryError } from 'ai';
import { classifyFailure } from './index.ts';

function refusal(statusCode: number, body: unknown) {
  const responseBody = typeof body === 'string' ? body : JSON.stringify(body);
  return new APICallError({ message: 'Failed', url: '', requestBodyValues: {}, statusCode, responseBody });
}
const saying = (status: number, message: string) => refusal(status, { error: { message } });
const causeOf = (error: unknown) => classifyFailure(error).cause;

test.each([
  [400, 'Invalid content type. image_url is only supported by certain models.'],
  [400, "Model 'small' does not support image inputs. Try again with a vision model."],
  [404, 'No endpoints found that support image input'],
  [500, 'this model is missing data required for image input'],
  [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
  [400, 'org/small-8b is not a multimodal model'],
  [400, 'At most 0 image(s) may be provided in one prompt.'],
  [400, 'Model does not support images. Please use a model that does.'],
  [400, 'Vision add-on is not loaded, but images were provided for processing'],
  [400, 'Image input modality is not enabled for models/small'],
  [422, 'messages[1]: unknown variant `image_url`, expected `text` at line 1 column 90'],
  [503, "This model doesn't support vision"],
  [400, 'Images are not supported for this model'],
])('%i "%s" says that the model takes no images', (status, message) => {
  expect(causeOf(saying(status, message))).toBe('no_images');
});

test.each([
  [413, 'image too large'],
  [400, 'Invalid image.'],
  [400, 'You uploaded an unsupported image. Please make sure your image is valid.'],
  [400, 'image exceeds 5 MB maximum'],
  [400, 'This model does not support images larger than 2000 pixels'],
  [400, 'This model does not support image/webp'],
  [400, 'This model does not support image input over 20 MB'],
  [415, 'The image format is not supported'],
  [400, 'Animated images are not supported'],
  [422, 'At most 1 image(s) may be provided in one prompt.'],
])('%i "%s" refuses only these pictures', (status, message) => {
  expect(causeOf(saying(status, message))).toBe(status === 413 ? 'too_large' : 'refused');
});

test.each([
  ['name_or_key', 404, 'The model `gone` does not exist'],
  ['name_or_key', 400, 'org/gone is not a valid model ID'],
  ['name_or_key', 400, 'Model Not Exist'],
  ['name_or_key', 401, 'Unauthorized'],
  ['name_or_key', 400, 'API key not valid. Please pass a valid API key.'],
  ['busy', 429, 'Too many image requests'],
  ['busy', 429, 'Too many tokens, please wait before trying again.'],
  ['busy', 429, 'Rate limit reached for gpt-4o on tokens per min (TPM): Limit 30000, Used 29000'],
  ['provider_fault', 500, 'Failed to process the image'],
  ['provider_fault', 408, 'Timed out'],
  ['account', 402, 'This request requires more credits'],
  ['account', 429, 'insufficient_quota'],
  ['account', 400, 'Your credit balance is too low to access the Anthropic API.'],
  ['account', 400, 'You have reached your specified API usage limits.'],
  ['account', 400, 'User location is not supported for the API use.'],
  ['no_tools', 400, 'library/small:latest does not support tools'],
  ['no_tools', 400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  ['no_tools', 404, 'No endpoints found that support tool use'],
  [
    'filtered',
    400,
    "The response was filtered due to the prompt triggering Azure OpenAI's content management policy.",
  ],
])('the cause is %s for %i "%s"', (cause, status, message) => {
  expect(classifyFailure(saying(status, message))).toMatchObject({ cause, status });
});

test.each([
  [
    "This model's maximum context length is 128000 tokens. However, your messages resulted in 142000 tokens.",
    128_000,
  ],
  [
    "This endpoint's maximum context length is 8192 tokens. However, you requested about 9000 tokens (800 of image input)",
    8192,
  ],
  ['Your input exceeds the context window of this model.', undefined],
  ['Input tokens exceed the configured limit of 272000 tokens.', 272_000],
  ['prompt is too long: 213462 tokens > 200000 maximum', 200_000],
  ['input length and `max_tokens` exceed context limit: 188240 + 21333 > 200000', undefined],
  ['Input is too long for requested model.', undefined],
  ['The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).', 1_048_575],
  ["This model's maximum prompt length is 131072 but the request contains 537812 tokens.", 131_072],
  ['Please reduce the length of the messages or completion.', undefined],
  ['request (9000 tokens) exceeds the available context size (4096 tokens), try increasing it', 4096],
  ['The number of tokens to keep from the initial prompt is greater than the context length', undefined],
  ['The decoder prompt (length 9000) is longer than the maximum model length of 8192.', 8192],
  ['Prompt contains 40000 tokens, too large for model with 32768 maximum context length', 32_768],
  ['the input length exceeds the context length', undefined],
  ['Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 51000.', undefined],
])('"%s" is an overflow, of a context of %s', (message, contextTokens) => {
  expect(classifyFailure(saying(400, message))).toEqual({ cause: 'overflow', status: 400, contextTokens });
});

test.each([
  [{ error: { type: 'invalid_request_error', code: 'invalid_value' } }, 'invalid_value'],
  [{ type: 'error', error: { type: 'overloaded_error' } }, 'overloaded_error'],
  [{ error: { code: 400, status: 'INVALID_ARGUMENT' } }, 'INVALID_ARGUMENT'],
  [{ error: { code: 'the secret plan', message: 'secret' } }, undefined],
])('the code of %j is %s', (body, code) => {
  expect(classifyFailure(refusal(400, body)).code).toBe(code);
});

const blind = 'Model does not support images.';

test.each([
  blind,
  { error: blind },
  { object: 'error', message: blind },
  { detail: blind },
  [{ error: { message: blind } }],
  { error: { message: 'Provider returned error', metadata: { raw: JSON.stringify({ message: blind }) } } },
])('the words are found in the body %j', (body) => {
  expect(causeOf(refusal(500, body))).toBe('no_images');
});

test("the user's own text, echoed by a validator, is not taken for the provider's", () => {
  expect(causeOf(refusal(422, { detail: [{ msg: 'Too long', input: blind }] }))).toBe('refused');
});

test('after retries the last error counts', () => {
  const errors = [saying(503, 'Busy'), saying(413, 'Too large')];
  const error = new RetryError({ message: 'Failed', reason: 'errorNotRetryable', errors });
  expect(classifyFailure(error)).toEqual({ cause: 'too_large', status: 413 });
});

test.each([[refusal(200, 'Half of')], [new TypeError('terminated')], [undefined]])(
  '%s has no status',
  (error) => expect(classifyFailure(error)).toEqual({ cause: 'broken' }),
);
