import { z } from 'zod';
import { addressOf, LONGEST_SQL } from '#content';
import { cutText } from '#excerpt';
import { renderRows, renderStretch, renderView, type PromptSettings, type ToolDefinition } from '#prompt';
import { defineTool } from './define-tool.ts';
import { outline, search } from './search-tools.ts';

/** Some models quote their numbers. */
const wholeNumber = (least: number) =>
  z.coerce
    .number()
    .int()
    .min(least)
    .max(2 ** 31 - 1);

const read = defineTool({
  name: 'resource_read',
  description:
    "Read a stretch of an attached file's text, also past where it was cut. Scanned pages are read by OCR. " +
    'The result ends with the call that reads on. To find something in a long file, search first.',
  fields: {
    offset: wholeNumber(0)
      .optional()
      .describe('Where to start in the whole text, as a cut note or a search gives it'),
    page: wholeNumber(1).optional().describe('The page of a PDF or the sheet of a workbook to start at'),
    skip: wholeNumber(0)
      .optional()
      .describe('Characters of that page to pass over, as a cut note gives them'),
  },
  async run(file, { offset = 0, page, skip = 0 }, { wholeText, room, signal }) {
    // Filling the room from a scan would wait for OCR of pages that were not asked for.
    const stopAtPageEnd = file.attachment.knownPixelPages.length > 0 && offset === 0;
    const request = { offset, page, skip, limit: room, stopAtPageEnd, settleForLess: true };
    const stretch = await wholeText.read(file.attachment, request, signal);
    if (stretch.nextOffset === null) return renderStretch(file, stretch.text, null);
    const text = cutText(stretch.text, room - 1, 'lines');
    return renderStretch(file, text, { offset: stretch.offset + text.length });
  },
});

const query = defineTool({
  name: 'resource_query',
  description:
    'Run SQL over all rows of an attached spreadsheet or CSV, for exact totals, counts, filters and groups. ' +
    'Each sheet is a table of its name, a CSV is the table data, and the header row names the columns. ' +
    'Numbers are raw (0.075 for 7.5%) and dates are ISO text. A wrong name is answered with the tables and columns.',
  fields: {
    sql: z.string().min(1).max(LONGEST_SQL).describe('One SQLite SELECT. Put names in double quotes'),
  },
  async run(file, { sql }, { queries, room, signal }) {
    return renderRows(file, await queries.run(file.attachment, sql, signal), room);
  },
});

const view = defineTool({
  name: 'resource_view',
  description:
    'Look at an attached picture, at one page of a PDF or a long screenshot, or at a [Picture N] of a document. ' +
    'Use it for a picture from an earlier message, and for charts, scans and layout. You see it for the rest of ' +
    'this turn only.',
  needsSight: true,
  fields: {
    page: wholeNumber(1).optional().describe('The page or frame. The first if left out'),
    picture: wholeNumber(1).optional().describe('The N of a [Picture N] in the text, instead of a page'),
  },
  async run(file, input, { pixels, signal }) {
    const address = addressOf(input);
    return renderView(file, address, await pixels.forModel(file.attachment, address, signal));
  },
});

export const TOOLS = [view, read, search, outline, query];
export const TOOL_NAMES = TOOLS.map(({ name }) => name);

export function toolsFor(model: PromptSettings['model']): ToolDefinition[] {
  return TOOLS.filter(({ needsSight }) => model.tools && (model.sees || !needsSight));
}
