import { Injectable } from '@nestjs/common';
import { attachmentEvent, AttachmentQueries, FileOutcomes, type Attachment } from '#attachments';
import { Database, inBackground, isProblem, Jobs, Publisher, type Sql } from '#common';
import { ConversationsRepository } from '#conversations';
import { UsersRepository, type User } from '#sessions';
import { Blobs, ObjectsRepository, Spool, type Blob, type SpooledFile } from '#storage';
import { UploadLimits, type Demand } from './upload-limits.ts';

export interface AdmissionRequest {
  user: User;
  conversationId: string;
  demand: Demand;
  /** Gives the attachments of an earlier request that this one repeats, if there was one. */
  findRepeat?: ((sql: Sql) => Promise<Attachment[] | undefined>) | undefined;
  /** Writes the files and their attachments, given the id of each file's object by its hash. */
  write: (tx: Sql, objectIds: Map<string, string>) => Promise<Attachment[]>;
}

type Outcome =
  { repeated: Attachment[] } | { written: Attachment[]; pendingBefore: number; keptKeys: string[] };

/** Takes in files within the user's limits, all of them or none. Bytes are stored first, outside the user's lock. */
@Injectable()
export class Admission {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly conversations: ConversationsRepository,
    private readonly attachments: AttachmentQueries,
    private readonly limits: UploadLimits,
    private readonly outcomes: FileOutcomes,
    private readonly blobs: Blobs,
    private readonly objects: ObjectsRepository,
    private readonly spool: Spool,
    private readonly jobs: Jobs,
    private readonly publisher: Publisher,
  ) {}

  async admit(request: AdmissionRequest): Promise<Attachment[]> {
    const stored = new Map<string, Blob>();
    let outcome: Outcome | undefined;
    try {
      // This runs again only when a purge deleted an object between the first check and the lock.
      while (!outcome) {
        outcome = await this.checkAndStore(request, stored);
        outcome ??= await this.database.transaction((tx) => this.commit(tx, request, stored));
      }
    } catch (error) {
      // If the connection was lost, the commit may have gone through. The sweep will know.
      if (!isProblem(error, 'unavailable')) await this.abandon(stored, []);
      throw error;
    }
    await this.abandon(stored, 'written' in outcome ? outcome.keptKeys : []);
    if ('repeated' in outcome) return outcome.repeated;
    for (const { objectId, contentSha256 } of outcome.written) {
      const file = request.demand.files.find(({ sha256 }) => sha256 === contentSha256 && stored.has(sha256));
      if (file && objectId) this.spool.offer(objectId, file);
    }
    this.announce(outcome.written, outcome.pendingBefore);
    return outcome.written;
  }

  /** A first check without the lock, so that bytes are not stored if they would be refused or are there already. */
  private async checkAndStore(
    request: AdmissionRequest,
    stored: Map<string, Blob>,
  ): Promise<Outcome | undefined> {
    const { user, conversationId, demand } = request;
    const countUsage = () => this.attachments.usage(this.database, user.userId, conversationId);
    const [firstCount, known] = await Promise.all([
      countUsage(),
      this.objects.find(this.database, user.userId, hashesOf(demand.files)),
    ]);
    const someFailed = firstCount.pending > 0 && (await this.outcomes.failOverdue(user.userId));
    const usage = someFailed ? await countUsage() : firstCount;
    // This comes after the count, so that a twin of this request is never counted without being found.
    const repeated = await request.findRepeat?.(this.database);
    if (repeated) return { repeated };
    await this.limits.requireWithin(this.database, user, usage, demand);
    for (const file of demand.files) {
      const objectId = known.get(file.sha256);
      if (stored.has(file.sha256) || (objectId && (await this.blobs.isIntact(objectId)))) continue;
      stored.set(file.sha256, await this.blobs.putFile(file.path, file));
    }
    return undefined;
  }

  private async commit(
    tx: Sql,
    request: AdmissionRequest,
    stored: Map<string, Blob>,
  ): Promise<Outcome | undefined> {
    const { user, conversationId, demand } = request;
    const reused = hashesOf(demand.files).filter((sha256) => !stored.has(sha256));
    // These go in one round trip, and the server still takes both locks before it reads.
    const [, , repeated, usage, objectIds] = await Promise.all([
      this.users.lock(tx, user.userId),
      this.conversations.lock(tx, conversationId),
      request.findRepeat?.(tx),
      this.attachments.usage(tx, user.userId, conversationId),
      this.objects.find(tx, user.userId, reused),
    ]);
    if (repeated) return { repeated };
    await this.limits.requireWithin(tx, user, usage, demand);
    if (reused.some((sha256) => !objectIds.has(sha256))) return undefined;
    const keptKeys: string[] = [];
    for (const blob of stored.values()) {
      const object = await this.objects.record(tx, user.userId, blob);
      objectIds.set(blob.sha256, object.id);
      if (object.key) keptKeys.push(object.key);
    }
    return { written: await request.write(tx, objectIds), pendingBefore: usage.pending, keptKeys };
  }

  private async abandon(stored: Map<string, Blob>, keptKeys: string[]): Promise<void> {
    const unused = [...stored.values()].filter((blob) => !keptKeys.includes(blob.key));
    await Promise.all(unused.map((blob) => this.blobs.abandon(blob)));
  }

  /** This does not wait for Redis, because the reconciler adds any job that gets lost. */
  private announce(attachments: Attachment[], pendingBefore: number): void {
    for (const attachment of attachments)
      this.publisher.publish(attachmentEvent('attachment.added', attachment));
    const queued = attachments
      .filter(({ status }) => status === 'pending')
      .map(({ id, fileId }, index) => ({
        fileId,
        attachmentId: id,
        stage: 'extract' as const,
        priority: pendingBefore + index + 1,
      }));
    inBackground('add a job', this.jobs.addFiles(queued));
  }
}

function hashesOf(files: SpooledFile[]): string[] {
  return files.map((file) => file.sha256);
}
