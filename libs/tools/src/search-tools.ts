import { z } from 'zod';
import { LONGEST_PHRASE } from '#content';
import { renderFindings, renderOutline } from '#prompt';
import { toChatFile } from './chat-file.ts';
import { cursor, defineChatTool, defineTool } from './define-tool.ts';

const HITS_PER_CALL = 20;

export const search = defineChatTool({
  name: 'resource_search',
  description:
    'Search the whole text of the attached files, and get the best places first, with the text around each. It ' +
    'matches words in any form, order and case, but not meaning: if nothing fits, try the words that the file ' +
    'itself would use. Words in double quotes must match exactly.',
  fields: {
    query: z.string().trim().min(1).max(LONGEST_PHRASE).describe('A few words'),
    resource_id: z.string().optional().describe('Search only this file. All files if left out'),
    cursor,
  },
  async run({ query, resource_id: resourceId, cursor }, context) {
    const { rankedSearch, mostChars, signal } = context;
    const range = { from: Number(cursor ?? 0), limit: HITS_PER_CALL };
    const file = resourceId ? await context.sentFile(resourceId) : undefined;
    const found = file
      ? await rankedSearch.inOne(file.attachment, query, range, signal)
      : await rankedSearch.inMany(await context.sentFiles(), query, range, signal);
    const withChatFile = <Item extends { file: Parameters<typeof toChatFile>[0] }>(item: Item) => ({
      ...item,
      file: toChatFile(item.file),
    });
    const findings = {
      hits: found.hits.map(withChatFile),
      next: found.next,
      counts: found.counts.map(withChatFile),
      unsearched: found.unsearched.map(withChatFile),
    };
    return renderFindings({ query, from: range.from, file }, findings, mostChars);
  },
});

export const outline = defineTool({
  name: 'resource_outline',
  description:
    "List an attached file's headings, slides or sheets, each with its page or offset, and with the page number " +
    'that is printed on the page where that differs.',
  fields: { cursor },
  async run(file, { cursor }, { guides, mostChars, signal }) {
    return renderOutline(file, await guides.get(file.attachment, signal), Number(cursor ?? 0), mostChars);
  },
});
