import { z } from 'zod';
import { invalidArgs } from '#common';
import { addressOf, LONGEST_SQL, MOST_QUERIED_FILES } from '#content';
import { cutText } from '#excerpt';
import {
  renderCells,
  renderPictureText,
  renderRows,
  renderStretch,
  renderView,
  type PromptSettings,
  type ToolDefinition,
} from '#prompt';
import { compare } from './compare-tool.ts';
import { defineChatTool, defineTool } from './define-tool.ts';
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
    picture: wholeNumber(1).optional().describe('The N of a [Picture N], to read the words in it by OCR'),
    range: z
      .string()
      .max(300)
      .optional()
      .describe('Cells of that sheet, such as D6:F9, to get with formulas and comments'),
  },
  async run(
    file,
    { offset = 0, page, skip = 0, range, picture },
    { wholeText, queries, pictureTexts, mostChars, signal },
  ) {
    if (picture) {
      const text = await pictureTexts.read(file.attachment, picture, signal);
      return renderPictureText(file, picture, text, mostChars);
    }
    if (range)
      return renderCells(
        file,
        await queries.readRange(file.attachment, { range, page, budget: mostChars }, signal),
      );
    // Filling the budget from a scan would wait for OCR of pages that were not asked for.
    const stopAtPageEnd = file.attachment.knownPixelPages.length > 0 && offset === 0;
    const request = { offset, page, skip, limit: mostChars, stopAtPageEnd, settleForLess: true };
    const stretch = await wholeText.read(file.attachment, request, signal);
    if (stretch.nextOffset === null) return renderStretch(file, stretch.text, null);
    const text = cutText(stretch.text, mostChars - 1, 'lines');
    return renderStretch(file, text, { offset: stretch.offset + text.length });
  },
});

const query = defineChatTool({
  name: 'resource_query',
  description:
    "Run SQL over all rows of attached files' tables, for exact totals, filters and joins. A sheet is a table of its " +
    'name, a CSV is data, and the tables of a PDF or document are table_1, table_2… Numbers are raw (0.075 for 7.5%), ' +
    'dates are ISO text, and / keeps the fraction. A wrong name is answered with the tables and columns.',
  fields: {
    resource_id: z.string().optional(),
    resource_ids: z
      .array(z.string())
      .max(MOST_QUERIED_FILES)
      .optional()
      .describe('For several files instead. Name their tables "RESOURCE_ID"."NAME"'),
    sql: z.string().min(1).max(LONGEST_SQL).describe('One SQLite SELECT. Put names in double quotes'),
  },
  async run({ resource_id, resource_ids = [], sql }, context) {
    const ids = new Set(resource_id ? [resource_id, ...resource_ids] : resource_ids);
    if (ids.size === 0) throw invalidArgs('resource_id: name a file, or several in resource_ids');
    const files = await Promise.all([...ids].map((id) => context.sentFile(id)));
    const attachments = files.map(({ attachment }) => attachment);
    return renderRows(files, await context.queries.run(attachments, sql, context.signal), context.mostChars);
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

export const TOOLS = [view, read, search, outline, query, compare];
export const TOOL_NAMES = TOOLS.map(({ name }) => name);

export function toolsFor(model: PromptSettings['model']): ToolDefinition[] {
  return TOOLS.filter(({ needsSight }) => model.tools && (model.sees || !needsSight));
}
