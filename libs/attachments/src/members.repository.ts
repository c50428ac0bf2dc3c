import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '#common';
import type { AttachmentEntity } from './attachment.entity.ts';
import { newResourceId, selectAttachments, type Attachment } from './attachment.ts';

/** One member in a list of them, in which a container comes before its own members. */
interface NewMember {
  fileId: string;
  /** Null for a member of the outermost container. */
  parentFileId: string | null;
}

/**
 * The attachments of the files inside a mail or a zip. Each has the message and position of its outermost container,
 * and only ever changes together with it. Add and delete them under their user's lock.
 */
@Injectable()
export class MembersRepository {
  constructor(private readonly database: Database) {}

  /** The attachments, each container followed by its members. None comes twice. */
  async withMembers(attachments: Attachment[]): Promise<Attachment[]> {
    const containers = attachments.filter(
      ({ kind, rootId, status }) => (kind === 'mail' || kind === 'archive') && !rootId && status === 'ready',
    );
    if (containers.length === 0) return attachments;
    const members = await this.database.rows<Attachment>(
      `${selectAttachments()} WHERE a.root_id = ANY ($1) ORDER BY a.seq`,
      [containers.map(({ id }) => id)],
    );
    const byRoot = Map.groupBy(members, ({ rootId }) => rootId);
    return attachments.flatMap((each) =>
      byRoot.has(each.rootId) ? [] : [each, ...(byRoot.get(each.id) ?? [])],
    );
  }

  /** Locks the attachments of a file, and gives their ids. A fork can share a file that is still pending. */
  async lockOfFile(tx: Sql, fileId: string): Promise<string[]> {
    const locked = await tx.rows<{ id: string }>('SELECT id FROM attachments WHERE file_id = $1 FOR UPDATE', [
      fileId,
    ]);
    return locked.map(({ id }) => id);
  }

  async add(tx: Sql, rootId: string, members: NewMember[]): Promise<void> {
    const ids = new Map(members.map(({ fileId }) => [fileId, randomUUID()]));
    await tx.rows(
      `INSERT INTO attachments (id, file_id, parent_id, resource_id, root_id, user_id, conversation_id, message_id, position)
       SELECT member.id, member.file_id, member.parent_id, member.resource_id,
              root.id, root.user_id, root.conversation_id, root.message_id, root.position
       FROM attachments root,
            unnest($2::uuid[], $3::uuid[], $4::uuid[], $5::text[]) WITH ORDINALITY member (id, file_id, parent_id, resource_id, n)
       WHERE root.id = $1 ORDER BY n`,
      [
        rootId,
        [...ids.values()],
        [...ids.keys()],
        members.map(({ parentFileId }) => (parentFileId ? ids.get(parentFileId) : rootId)),
        members.map(() => newResourceId()),
      ],
    );
  }

  /** Gives `copyId` the members of `original`, which may itself be a member of another container. */
  async copy(tx: Sql, original: Attachment, copyId: string): Promise<void> {
    const all = await tx.rows<Pick<AttachmentEntity, 'id' | 'fileId' | 'parentId'>>(
      'SELECT id, file_id AS "fileId", parent_id AS "parentId" FROM attachments WHERE root_id = $1 ORDER BY seq',
      [original.rootId ?? original.id],
    );
    const fileIdOf = new Map<string | null, string | null>([[original.id, null]]);
    const members: NewMember[] = [];
    for (const { id, fileId, parentId } of all) {
      const parentFileId = fileIdOf.get(parentId);
      if (parentFileId === undefined) continue;
      fileIdOf.set(id, fileId);
      members.push({ fileId, parentFileId });
    }
    if (members.length > 0) await this.add(tx, copyId, members);
  }

  /** The caller deletes the files that this leaves unused. */
  delete(tx: Sql, rootIds: string[]): Promise<Pick<AttachmentEntity, 'fileId' | 'resourceId'>[]> {
    return tx.rows(
      'DELETE FROM attachments WHERE root_id = ANY ($1) RETURNING file_id AS "fileId", resource_id AS "resourceId"',
      [rootIds],
    );
  }
}
