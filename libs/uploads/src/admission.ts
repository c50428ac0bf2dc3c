import { Injectable } from '@nestjs/common';
import { PendingRows, rowEvent, type Attachment } from '#attachments';
import { Database, inBackground, isProblem, type Sql } from '#common';
import { Conversations } from '#conversations';
import { Publisher } from '#events';
import { Jobs } from '#jobs';
import { lockUser, type User } from '#sessions';
import { Blobs, Objects, Spool, type Blob, type SpooledFile } from '#storage';
import { Room, type Demand } from './room.ts';

export interface AdmissionRequest {
  user: User;
  conversationId: string;
  demand: Demand;
  /** Gives the rows of an earlier request that this one repeats, if any. */
  findRepeat?: ((sql: Sql) => Promise<Attachment[] | undefined>) | undefined;
  /** Makes the rows, given the id of each file's object by its hash. */
  writeRows: (tx: Sql, objectIds: Map<string, string>) => Promise<Attachment[]>;
}

type Outcome = { repeated: Attachment[] } | { rows: Attachment[]; pendingBefore: number; keptKeys: string[] };

/** Takes in files and makes their rows, all or nothing. Bytes are stored first, outside the user's lock. */
@Injectable()
export class Admission {
  constructor(
    private readonly database: Database,
    private readonly conversations: Conversations,
    private readonly room: Room,
    private readonly pendingRows: PendingRows,
    private readonly blobs: Blobs,
    private readonly objects: Objects,
    private readonly spool: Spool,
    private readonly jobs: Jobs,
    private readonly publisher: Publisher,
  ) {}

  async admit(request: AdmissionRequest): Promise<Attachment[]> {
    const stored = new Map<string, Blob>();
    let outcome: Outcome | undefined;
    try {
      // Runs again only when a purge took an object between the look and the lock.
      while (!outcome) {
        outcome = await this.storeIfThereIsRoom(request, stored);
        outcome ??= await this.database.transaction((tx) => this.commit(tx, request, stored));
      }
    } catch (error) {
      // If the connection was lost, the commit may have gone through. The sweep will know.
      if (!isProblem(error, 'unavailable')) await this.abandon(stored, []);
      throw error;
    }
    await this.abandon(stored, 'rows' in outcome ? outcome.keptKeys : []);
    if ('repeated' in outcome) return outcome.repeated;
    for (const { objectId, contentSha256 } of outcome.rows) {
      const file = request.demand.files.find(({ sha256 }) => sha256 === contentSha256 && stored.has(sha256));
      if (file && objectId) this.spool.offer(objectId, file);
    }
    this.announce(outcome.rows, outcome.pendingBefore);
    return outcome.rows;
  }

  /** A look without the lock, which spares storing what would be refused or is there already. */
  private async storeIfThereIsRoom(
    request: AdmissionRequest,
    stored: Map<string, Blob>,
  ): Promise<Outcome | undefined> {
    const { user, conversationId, demand } = request;
    const lookAtUsage = () => this.room.usage(this.database, user.userId, conversationId);
    const [firstLook, known] = await Promise.all([
      lookAtUsage(),
      this.objects.find(this.database, user.userId, hashesOf(demand.files)),
    ]);
    const someFailed = firstLook.pending > 0 && (await this.pendingRows.failStale(user.userId));
    const usage = someFailed ? await lookAtUsage() : firstLook;
    // After the count, so that a twin of this request is never counted without being found.
    const repeated = await request.findRepeat?.(this.database);
    if (repeated) return { repeated };
    await this.room.require(this.database, user, usage, demand);
    for (const file of demand.files) {
      if (known.has(file.sha256) || stored.has(file.sha256)) continue;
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
    // One round trip: the server still takes both locks before it reads.
    const [, , repeated, usage, objectIds] = await Promise.all([
      lockUser(tx, user.userId),
      this.conversations.lock(tx, conversationId),
      request.findRepeat?.(tx),
      this.room.usage(tx, user.userId, conversationId),
      this.objects.find(tx, user.userId, reused),
    ]);
    if (repeated) return { repeated };
    await this.room.require(tx, user, usage, demand);
    if (reused.some((sha256) => !objectIds.has(sha256))) return undefined;
    const keptKeys: string[] = [];
    for (const blob of stored.values()) {
      const object = await this.objects.record(tx, user.userId, blob);
      objectIds.set(blob.sha256, object.id);
      keptKeys.push(object.key);
    }
    return { rows: await request.writeRows(tx, objectIds), pendingBefore: usage.pending, keptKeys };
  }

  private async abandon(stored: Map<string, Blob>, keptKeys: string[]): Promise<void> {
    const unused = [...stored.values()].filter((blob) => !keptKeys.includes(blob.key));
    await Promise.all(unused.map((blob) => this.blobs.abandon(blob)));
  }

  /** Does not wait for Redis: the reconciler adds any job that gets lost. */
  private announce(rows: Attachment[], pendingBefore: number): void {
    for (const row of rows) this.publisher.publish(rowEvent('attachment.added', row));
    const queued = rows
      .filter((row) => row.status === 'pending')
      .map(({ id, generation }, index) => ({
        id,
        generation,
        stage: 'extract' as const,
        place: pendingBefore + index + 1,
      }));
    inBackground('add a job', this.jobs.addRows(queued));
  }
}

function hashesOf(files: SpooledFile[]): string[] {
  return files.map((file) => file.sha256);
}
