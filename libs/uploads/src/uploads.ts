import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { AttachmentQueries, AttachmentsRepository, MembersRepository, type Attachment } from '#attachments';
import { invalidArgs, Metrics, Problem, type Sql } from '#common';
import { isContainer } from '#extraction';
import { Files, FilesRepository, PendingFilesRepository, type FileDescription } from '#files';
import type { User } from '#sessions';
import { Admission, type AdmissionRequest } from './admission.ts';
import { Inspection, type Arrival, type Candidate } from './inspection.ts';
import { UploadLimits } from './upload-limits.ts';

/** Something to attach: a new file or link, or the file of one of the user's other attachments. */
export type Addition = Candidate | { reuse: Attachment };

interface Destination {
  userId: string;
  conversationId: string;
  idempotencyKey?: string | undefined;
}

const NO_DEMAND = { inMessage: 0, unsent: 0, files: [] };

function descriptionOf({ description, file }: Candidate, objectIds: Map<string, string>): FileDescription {
  return { ...description, objectId: (file && objectIds.get(file.sha256)) ?? null };
}

/** The ways in which an attachment is added, or becomes pending again. */
@Injectable()
export class Uploads {
  constructor(
    private readonly inspection: Inspection,
    private readonly admission: Admission,
    private readonly limits: UploadLimits,
    private readonly attachments: AttachmentsRepository,
    private readonly members: MembersRepository,
    private readonly queries: AttachmentQueries,
    private readonly files: Files,
    private readonly fileRecords: FilesRepository,
    private readonly pendingFiles: PendingFilesRepository,
    private readonly metrics: Metrics,
  ) {}

  async upload(
    user: User,
    conversationId: string,
    arrival: Arrival,
    idempotencyKey?: string,
  ): Promise<Attachment> {
    const candidate = await this.inspection.inspect(user, arrival);
    using _timing = this.metrics.stage('admit', String(candidate.description.format));
    const destination = { userId: user.userId, conversationId, idempotencyKey };
    return await this.admitOne({
      user,
      conversationId,
      demand: { inMessage: 1, unsent: 1, files: [arrival.file] },
      findRepeat: idempotencyKey
        ? (sql) => this.findRepeat(sql, conversationId, idempotencyKey, arrival)
        : undefined,
      write: async (tx, objectIds) => [
        await this.attachNew(tx, destination, descriptionOf(candidate, objectIds)),
      ],
    });
  }

  addAll(user: User, conversationId: string, additions: Addition[]): Promise<Attachment[]> {
    const files = new Map(
      additions.flatMap((each) => ('file' in each && each.file ? [[each.file.sha256, each.file]] : [])),
    );
    const destination = { userId: user.userId, conversationId };
    return this.admission.admit({
      user,
      conversationId,
      demand: { inMessage: additions.length, unsent: additions.length, files: [...files.values()] },
      write: async (tx, objectIds) => {
        const added: Attachment[] = [];
        for (const addition of additions) {
          added.push(
            await ('reuse' in addition
              ? this.attachAgain(tx, destination, addition.reuse)
              : this.attachNew(tx, destination, descriptionOf(addition, objectIds))),
          );
        }
        return added;
      },
    });
  }

  /** Gives a link the bytes that it stands for. It keeps its message, its name, its address and its `resourceId`. */
  async fillLink(user: User, link: Attachment, arrival: Arrival): Promise<Attachment> {
    requireLink(link);
    const candidate = await this.inspection.inspect(user, arrival);
    return this.admitOne({
      user,
      conversationId: link.conversationId,
      demand: { ...NO_DEMAND, files: [arrival.file] },
      write: async (tx, objectIds) => {
        const locked = requireLink(await this.attachments.lock(tx, link.id));
        const description = {
          ...descriptionOf(candidate, objectIds),
          filename: link.filename,
          uri: link.uri,
        };
        return [await this.replaceFile(tx, locked, description)];
      },
    });
  }

  /** The attachment gets a new file with the same bytes, so other chats that share the old one do not change. */
  async reprocess(user: User, attachment: Attachment): Promise<Attachment> {
    if (attachment.kind === 'link') throw invalidArgs('id names a link, which has no bytes to process');
    return this.restart(user, attachment, (tx, locked) => this.replaceFile(tx, locked, locked));
  }

  /** For an admin's retry: a failed file itself becomes pending again, and so keeps its job on the dashboard. */
  retry(user: User, attachment: Attachment): Promise<Attachment> {
    return this.restart(user, attachment, async (tx, { id, fileId }) => {
      await this.pendingFiles.retry(tx, fileId);
      return this.attachments.lock(tx, id);
    });
  }

  private restart(
    user: User,
    { id, conversationId }: Attachment,
    makePending: (tx: Sql, locked: Attachment) => Promise<Attachment>,
  ): Promise<Attachment> {
    return this.admitOne({
      user,
      conversationId,
      demand: NO_DEMAND,
      write: async (tx) => {
        const locked = await this.attachments.lockUnsent(tx, id);
        // A failed file does not count against the cap for a message, and a pending one does.
        if (locked.status === 'failed') {
          const usage = await this.queries.usage(tx, user.userId, conversationId);
          await this.limits.requireWithin(tx, user, usage, { ...NO_DEMAND, inMessage: 1 });
        }
        return [await makePending(tx, locked)];
      },
    });
  }

  private async attachNew(
    tx: Sql,
    destination: Destination,
    description: FileDescription,
  ): Promise<Attachment> {
    const fileId = randomUUID();
    const [, attachment] = await Promise.all([
      this.fileRecords.insert(tx, fileId, destination.userId, description),
      this.attachments.insert(tx, { ...destination, fileId }),
    ]);
    return attachment;
  }

  private async attachAgain(tx: Sql, destination: Destination, original: Attachment): Promise<Attachment> {
    const locked = await this.attachments.lock(tx, original.id);
    const { fileId, status, removed } = locked;
    if (removed) throw new Problem('resource_missing', { detail: 'This file was removed. Upload it again.' });
    if (status !== 'ready') throw new Problem('not_ready');
    const attachment = await this.attachments.insert(tx, { ...destination, fileId });
    if (isContainer(locked.format)) await this.members.copy(tx, locked, attachment.id);
    return attachment;
  }

  private async replaceFile(tx: Sql, locked: Attachment, description: FileDescription): Promise<Attachment> {
    const fileId = randomUUID();
    await this.fileRecords.insert(tx, fileId, locked.userId, description);
    const attachment = await this.attachments.replaceFile(tx, locked, fileId);
    const members = await this.members.delete(tx, [locked.id]);
    await this.files.deleteUnused(
      tx,
      [locked, ...members].map((each) => each.fileId),
    );
    return attachment;
  }

  private async admitOne(request: AdmissionRequest): Promise<Attachment> {
    const [attachment] = await this.admission.admit(request);
    if (!attachment) throw new Error('Admission gave no attachment');
    return attachment;
  }

  private async findRepeat(sql: Sql, conversationId: string, key: string, { file }: Arrival) {
    const earlier = await this.queries.withIdempotencyKey(sql, conversationId, key);
    if (earlier && earlier.contentSha256 !== file.sha256) {
      throw invalidArgs('Idempotency-Key was used for another file in this chat: give each file its own');
    }
    return earlier && [earlier];
  }
}

function requireLink(attachment: Attachment): Attachment {
  if (attachment.removed)
    throw invalidArgs('id names a file that was removed: upload it as a new attachment');
  if (attachment.kind !== 'link')
    throw invalidArgs('id must name a link: this attachment has its bytes already');
  return attachment;
}
