import { Injectable } from '@nestjs/common';
import { Attachments, transitions, type Attachment, type Content } from '#attachments';
import { invalidArgs, type Sql } from '#common';
import { Metrics } from '#metrics';
import type { User } from '#sessions';
import { Admission, type AdmissionRequest } from './admission.ts';
import { Inspection, type Arrival, type Candidate } from './inspection.ts';
import { Room } from './room.ts';

function contentOf({ content, file }: Candidate, objectIds: Map<string, string>): Content {
  return { ...content, objectId: (file && objectIds.get(file.sha256)) ?? null };
}

/** The ways in which a row is added, or becomes pending again. */
@Injectable()
export class Uploads {
  constructor(
    private readonly inspection: Inspection,
    private readonly admission: Admission,
    private readonly room: Room,
    private readonly attachments: Attachments,
    private readonly metrics: Metrics,
  ) {}

  async upload(
    user: User,
    conversationId: string,
    arrival: Arrival,
    idempotencyKey?: string,
  ): Promise<Attachment> {
    const candidate = await this.inspection.inspect(user, arrival);
    using _timing = this.metrics.stage('admit', String(candidate.content.format));
    const place = { userId: user.userId, conversationId, idempotencyKey };
    return await this.admitOne({
      user,
      conversationId,
      demand: { inMessage: 1, unsent: 1, files: [arrival.file] },
      findRepeat: idempotencyKey
        ? (sql) => this.findRepeat(sql, conversationId, idempotencyKey, arrival)
        : undefined,
      writeRows: async (tx, objectIds) => [
        await transitions.insert(tx, place, contentOf(candidate, objectIds)),
      ],
    });
  }

  addAll(user: User, conversationId: string, candidates: Candidate[]): Promise<Attachment[]> {
    const files = new Map(candidates.flatMap(({ file }) => (file ? [[file.sha256, file]] : [])));
    return this.admission.admit({
      user,
      conversationId,
      demand: { inMessage: candidates.length, unsent: candidates.length, files: [...files.values()] },
      writeRows: async (tx, objectIds) => {
        const rows: Attachment[] = [];
        for (const candidate of candidates) {
          const place = { userId: user.userId, conversationId };
          rows.push(await transitions.insert(tx, place, contentOf(candidate, objectIds)));
        }
        return rows;
      },
    });
  }

  /** The link keeps its place in the chat, its address and its `resourceId`. */
  async giveBytes(user: User, link: Attachment, arrival: Arrival): Promise<Attachment> {
    const notALink = () => invalidArgs('id must name a link: this attachment has its bytes already');
    if (link.kind !== 'link') throw notALink();
    const candidate = await this.inspection.inspect(user, arrival);
    return this.admitOne({
      user,
      conversationId: link.conversationId,
      demand: { inMessage: 0, unsent: 0, files: [arrival.file] },
      writeRows: async (tx, objectIds) => {
        const content = { ...contentOf(candidate, objectIds), filename: link.filename, uri: link.uri };
        const row = await transitions.giveBytes(tx, link.id, content);
        if (!row) throw notALink();
        return [row];
      },
    });
  }

  async reprocess(user: User, attachment: Attachment): Promise<Attachment> {
    if (attachment.kind === 'link') throw invalidArgs('id names a link, which has no bytes to process');
    const { id, conversationId } = attachment;
    const nothing = { inMessage: 0, unsent: 0, files: [] };
    return this.admitOne({
      user,
      conversationId,
      demand: nothing,
      writeRows: async (tx) => {
        const { status } = await transitions.lockUnsent(tx, id);
        // A failed file takes no place in its message, and now wants one again.
        if (status === 'failed') {
          const usage = await this.room.usage(tx, user.userId, conversationId);
          await this.room.require(tx, user, usage, { ...nothing, inMessage: 1 });
        }
        return [await transitions.restart(tx, id)];
      },
    });
  }

  private async admitOne(request: AdmissionRequest): Promise<Attachment> {
    const [row] = await this.admission.admit(request);
    if (!row) throw new Error('Admission gave no row');
    return row;
  }

  private async findRepeat(sql: Sql, conversationId: string, key: string, { file }: Arrival) {
    const earlier = await this.attachments.withIdempotencyKey(sql, conversationId, key);
    if (earlier && earlier.contentSha256 !== file.sha256) {
      throw invalidArgs('Idempotency-Key was used for another file in this chat: give each file its own');
    }
    return earlier && [earlier];
  }
}
