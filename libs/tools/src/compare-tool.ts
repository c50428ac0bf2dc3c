import { z } from 'zod';
import { renderComparison } from '#prompt';
import { cursor, defineTool } from './define-tool.ts';

/** More than the largest result has room for. */
const DIFFERENCES_PER_CALL = 300;

export const compare = defineTool({
  name: 'resource_compare',
  description:
    'List what differs between the whole texts of two attached files, word by word and with where. ' +
    'Their formats may differ.',
  fields: { other_id: z.string().describe('The resource_id of the second, or newer, file'), cursor },
  async run(file, { other_id: otherId, cursor }, context) {
    const { comparisons, mostChars, signal } = context;
    const other = await context.sentFile(otherId);
    const range = { skip: Number(cursor ?? 0), most: DIFFERENCES_PER_CALL };
    const comparison = await comparisons.compare([file.attachment, other.attachment], range, signal);
    return renderComparison([file, other], comparison, range.skip, mostChars);
  },
});
