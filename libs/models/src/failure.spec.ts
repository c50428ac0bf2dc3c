import { APICallError, RetryError } from 'ai';
import { classifyFailure, failureNotice } from './index.ts';

const withPictures = { firstCall: true, carriedPictures: true };

function refusal(statusCode: number, body: unknown) {
  const responseBody = typeof body === 'string' ? body : JSON.stringify(body);
  return new APICallError({ message: 'Failed', url: '', requestBodyValues: {}, statusCode, responseBody });
}
const saying = (status: number, message: string) => refusal(status, { error: { message } });
const notice = (error: unknown, call = withPictures) => failureNotice(classifyFailure(error), call);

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
  expect(notice(saying(status, message))).toBe('pictures_not_seen');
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
  expect(notice(saying(status, message))).toBe('pictures_refused');
});

test.each([
  [404, 'The model `gone` does not exist'],
  [400, 'org/gone is not a valid model ID'],
  [400, 'Model Not Exist'],
  [401, 'Unauthorized'],
  [400, 'API key not valid. Please pass a valid API key.'],
  [429, 'Too many image requests'],
  [500, 'Failed to process the image'],
  [408, 'Timed out'],
])('%i "%s" never detaches', (status, message) => {
  expect(notice(saying(status, message))).toBe('model_error');
});

test.each([
  ['account', 400, 'Your credit balance is too low to access the Anthropic API.'],
  ['account', 400, 'You have reached your specified API usage limits.'],
  ['account', 400, 'User location is not supported for the API use.'],
  ['no_tools', 400, 'library/small:latest does not support tools'],
  ['no_tools', 400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  ['no_tools', 404, 'No endpoints found that support tool use'],
])('the fault %s in %i "%s" is not blamed on the pictures', (setupFault, status, message) => {
  expect(classifyFailure(saying(status, message))).toMatchObject({ setupFault });
  expect(notice(saying(status, message))).toBe('model_error');
});

test.each([
  { firstCall: false, carriedPictures: true },
  { firstCall: true, carriedPictures: false },
])('no refusal detaches after the call %j', (call) => {
  expect(notice(saying(400, 'Bad request'), call)).toBe('model_error');
  expect(notice(saying(400, 'Model does not support images.'), call)).toBe('model_error');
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
  expect(classifyFailure(refusal(500, body)).takesNoImages).toBe(true);
});

test("the user's own text, echoed by a validator, is not taken for the provider's", () => {
  expect(notice(refusal(422, { detail: [{ msg: 'Too long', input: blind }] }))).toBe('pictures_refused');
});

test('after retries the last error counts', () => {
  const errors = [saying(503, 'Busy'), saying(413, 'Too large')];
  const error = new RetryError({ message: 'Failed', reason: 'errorNotRetryable', errors });
  expect(classifyFailure(error)).toEqual({ status: 413, takesNoImages: false, setupFault: undefined });
});

test.each([[new DOMException('Timed out', 'TimeoutError')], [new TypeError('fetch failed')], [undefined]])(
  '%s is a model error',
  (error) => expect(notice(error)).toBe('model_error'),
);
