import { resolve } from 'node:path';
import { createAnthropic } from '@ai-sdk/anthropic';
import Anthropic from '@anthropic-ai/sdk';
import { generateText, jsonSchema } from 'ai';
import OpenAI from 'openai';
import ts from 'typescript';
import { buildPrompt, pictureFile, textFile, textOf } from '../../../test/fixtures/prompt.ts';
import { FakeProvider } from '../../../test/support/fake-provider/index.ts';
import { formatParts, formatTools, PART_FORMATS, renderView } from './index.ts';

const picture = { bytes: Buffer.from([1, 1, 1]), mimeType: 'image/png' as const };
const { parts } = buildPrompt([{ files: [textFile('r1', 'words'), pictureFile('r2')] }]).messages[0];
const viewed = renderView(pictureFile('r2'), 1, picture);
const inputSchema = {
  type: 'object',
  properties: { resource_id: { type: 'string' } },
  required: ['resource_id'],
};
const name = 'resource_view';

/** A request that holds a message, a tool call and its result, from JSON as a host receives it. */
function requestIn(format: string): any {
  const [content, result, tools] = JSON.parse(
    JSON.stringify([
      formatParts(format, parts),
      formatParts(format, viewed),
      formatTools(format, [{ name, description: 'Shows a picture', inputSchema }]),
    ]),
  );
  const user = { role: 'user', content };
  const only = (type: string) => result.filter((part) => part.type === type);
  const call = { toolCallId: 'c', toolName: name };
  return {
    'openai-chat': {
      model: 'm',
      tools,
      messages: [
        user,
        {
          role: 'assistant',
          tool_calls: [{ id: 'c', type: 'function', function: { name, arguments: '{}' } }],
        },
        { role: 'tool', tool_call_id: 'c', content: only('text') },
        { role: 'user', content: only('image_url') },
      ],
    },
    'openai-responses': {
      model: 'm',
      tools,
      input: [
        user,
        { type: 'function_call', call_id: 'c', name, arguments: '{}' },
        { type: 'function_call_output', call_id: 'c', output: result },
      ],
    },
    anthropic: {
      model: 'm',
      max_tokens: 10,
      tools,
      messages: [
        user,
        { role: 'assistant', content: [{ type: 'tool_use', id: 'c', name, input: {} }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c', content: result }] },
      ],
    },
    'ai-sdk': {
      tools,
      messages: [
        user,
        { role: 'assistant', content: [{ type: 'tool-call', ...call, input: {} }] },
        {
          role: 'tool',
          content: [{ type: 'tool-result', ...call, output: { type: 'content', value: result } }],
        },
      ],
    },
  }[format];
}

test("each format's request type-checks against its own package, and against no other", () => {
  const types = {
    'openai-chat': 'OpenAI.ChatCompletionCreateParams',
    'openai-responses': 'OpenAI.Responses.ResponseCreateParams',
    anthropic: 'Anthropic.MessageCreateParams',
    'ai-sdk': `{ messages: ModelMessage[]; tools: Parameters<ReturnType<typeof wrapLanguageModel>['doGenerate']>[0]['tools'] }`,
  };
  const pairs = PART_FORMATS.flatMap((given) => PART_FORMATS.map((wanted) => ({ given, wanted })));
  const source = [
    `import type OpenAI from 'openai'; import type Anthropic from '@anthropic-ai/sdk'; import type { ModelMessage, wrapLanguageModel } from 'ai';`,
    ...pairs.map(
      ({ given, wanted }, at) => `const _${at}: ${types[wanted]} = ${JSON.stringify(requestIn(given))};`,
    ),
  ].join('\n');

  const path = resolve('requests.ts');
  const options = { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (file === path ? source : ts.sys.readFile(file));
  const program = ts.createProgram([path], options, host);
  const file = program.getSourceFile(path);
  const faultyLines = program
    .getSemanticDiagnostics(file)
    .map(({ start }) => file.getLineAndCharacterOfPosition(start).line);

  expect(faultyLines).not.toContain(0);
  expect(pairs.filter((_, at) => !faultyLines.includes(at + 1))).toEqual(
    PART_FORMATS.map((format) => ({ given: format, wanted: format })),
  );
});

describe('through the real package', () => {
  let fake: FakeProvider;
  beforeAll(async () => (fake = await FakeProvider.start()));
  afterAll(() => fake.close());

  const client = (path = '/v1') => ({ baseURL: fake.url + path, apiKey: 'key' });
  const calls = {
    'openai-chat': async (body) =>
      (await new OpenAI(client()).chat.completions.create(body)).choices[0].message.content,
    'openai-responses': async (body) => (await new OpenAI(client()).responses.create(body)).output_text,
    anthropic: async (body) => (await new Anthropic(client('')).messages.create(body)).content[0].text,
    'ai-sdk': async ({ messages, tools }) => {
      const wrapped = tools.map((tool) => [
        tool.name,
        { ...tool, inputSchema: jsonSchema(tool.inputSchema) },
      ]);
      const model = createAnthropic(client())('m');
      return (
        await generateText({ model, messages, tools: Object.fromEntries(wrapped), maxOutputTokens: 10 })
      ).text;
    },
  };

  test.each(PART_FORMATS)('%s reaches the provider whole', async (format) => {
    expect(await calls[format](requestIn(format))).toBe('OK');
    const request = fake.requests.at(-1);
    expect(request).toMatchObject({ tools: [name], pictures: [picture, picture] });
    expect(request.messages[0].text.replaceAll('\n\n', '\n')).toBe(textOf(parts));
    expect(request.toolResults).toEqual([expect.stringContaining('photo.png')]);
  });

  test('a streamed Responses call ends with its text and tool call', async () => {
    fake.script({ text: 'One moment', tool: name, input: { resource_id: 'r2' } });
    const { output } = await new OpenAI(client()).responses
      .stream(requestIn('openai-responses'))
      .finalResponse();
    expect(output).toMatchObject([
      { content: [{ text: 'One moment' }] },
      { name, arguments: '{"resource_id":"r2"}' },
    ]);
  });
});

test.each(PART_FORMATS)('%s never holds a blank text part', (format) => {
  expect(formatParts(format, [{ type: 'text', text: ' \n' }])).toEqual([]);
});
