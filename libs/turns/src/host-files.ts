import { Injectable } from '@nestjs/common';
import { AttachmentQueries, type Attachment } from '#attachments';
import { isUuid } from '#common';
import type { Part } from '#prompt';

/** A message's files, and the names that it gave for files that cannot be had. */
export interface NamedFiles {
  files: Attachment[];
  missing: string[];
}

export function missingFilesNote(missing: string[]): Part[] {
  if (missing.length === 0) return [];
  const subject =
    missing.length === 1 ? 'A file of this message is' : `${missing.length} files of this message are`;
  const text = `[${subject} no longer available: deleted, expired or unreadable. If the answer depends on that, ask the user to attach it again.]`;
  return [{ type: 'text', text }];
}

/** Finds the files that a host names in its own messages. */
@Injectable()
export class HostFiles {
  constructor(private readonly attachments: AttachmentQueries) {}

  /** Gives a function that looks up any of these names: ids, or resource ids. */
  async lookUp(
    userId: string,
    conversationId: string,
    names: string[],
  ): Promise<(names: string[]) => NamedFiles> {
    const found = await this.byName(conversationId, names);

    // A host's copy of a chat names each file by its id in the original. The fork has it under the same resource id.
    const strangers = names
      .map((name) => name.toLowerCase())
      .filter((name) => isUuid(name) && !found.has(name));
    if (strangers.length > 0) {
      const resourceIds = await this.attachments.resourceIdsOf(userId, strangers);
      const copies = await this.byName(conversationId, [...resourceIds.values()]);
      for (const [id, resourceId] of resourceIds) {
        const copy = copies.get(resourceId);
        if (copy) found.set(id, copy);
      }
    }

    const usable = (name: string) => {
      const attachment = found.get(name.toLowerCase());
      return attachment && (attachment.messageId !== null || attachment.status === 'ready')
        ? [attachment]
        : [];
    };
    return (wanted) => ({
      files: [...new Map(wanted.flatMap(usable).map((file) => [file.id, file])).values()],
      missing: wanted.filter((name) => usable(name).length === 0),
    });
  }

  private async byName(conversationId: string, names: string[]): Promise<Map<string, Attachment>> {
    const attachments = await this.attachments.named(conversationId, names);
    return new Map(
      attachments.flatMap((attachment) =>
        [attachment.id, attachment.resourceId].map((name) => [name, attachment]),
      ),
    );
  }
}
