import { renderFileList } from '#prompt';
import { toChatFile } from './chat-file.ts';
import { cursor, defineChatTool } from './define-tool.ts';

/** Only agents get this tool. A prompt names its files itself. */
export const list = defineChatTool({
  name: 'resource_list',
  description:
    "List this chat's attached files, oldest first, and the files inside each mail or zip. Call it first: it gives " +
    'the resource_id that the other tools take, and says what is wrong with a file.',
  fields: { cursor },
  async run({ cursor }, context) {
    const from = Number(cursor ?? 0);
    const attachments = await context.allFiles();
    const resourceIds = new Map(attachments.map(({ id, resourceId }) => [id, resourceId]));
    const files = attachments.map((attachment) => ({
      file: toChatFile(attachment),
      error: attachment.error,
      container: resourceIds.get(attachment.parentId ?? ''),
    }));
    return renderFileList(files, from, context.mostChars);
  },
});
