import { Injectable } from '@nestjs/common';
import { InjectSettings, log, Metrics } from '#common';
import {
  ExtractionError,
  readMembers,
  type ContainerLimits,
  type Member,
  type ParserPool,
  type Warning,
} from '#extraction';
import { FilesRepository, PendingFilesRepository, type TakenFile } from '#files';
import { containerLimits, type Settings } from '#settings';
import { Spool } from '#storage';
import { ExtractionsRepository, type StoredExtraction } from '../extractions/extractions.repository.ts';
import { Extractor } from '../extractions/extractor.ts';
import { Transcriber } from '../extractions/transcriber.ts';
import { FileFailure, lastingFailure } from '../failure.ts';
import { Parsers } from '../parsers.ts';
import type { ReportProgress } from '../progress.ts';
import { MemberStore, type StoredMember } from './member-store.ts';

export const CONTAINERS_AT_ONCE = 2;

/** A container this small, as nearly every mail is, is unpacked in the `extract` queue like any other file. */
const SMALL = { members: 20, unpackedBytes: 32 * 2 ** 20 };
/** A large container may take this many times one file's deadline. */
const MOST_DEADLINES = 10;
/** How often a worker tells that it is still at work, which keeps the container from failing as overdue. */
const NOTE_PROGRESS_MS = 1000;
/** No prompt describes more members. The pixels of the others are read when the model asks for their text. */
const MOST_TRANSCRIBED = 12;

interface Job {
  container: TakenFile;
  /** The container's own text, without the warnings about its members. */
  plain: StoredExtraction;
  /** Whether the user's model can see. It is asked only if a member has pixels. */
  sees: () => Promise<boolean>;
  onProgress: ReportProgress;
}

/** Makes the files inside a mail or a zip its members, and gives the container's extraction. */
@Injectable()
export class Unpacker {
  private readonly pool: ParserPool;

  constructor(
    private readonly parsers: Parsers,
    private readonly spool: Spool,
    private readonly store: MemberStore,
    private readonly extractor: Extractor,
    private readonly transcriber: Transcriber,
    private readonly extractions: ExtractionsRepository,
    private readonly files: FilesRepository,
    private readonly pendingFiles: PendingFilesRepository,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.pool = parsers.createPool({ size: CONTAINERS_AT_ONCE });
  }

  /** Gives null, and records nothing, where the container is slow work that belongs in the `unpack` queue. */
  async unpackIfQuick(job: Job): Promise<StoredExtraction | null> {
    await using folder = await this.spool.reserveFolder();
    const { members, depth, unpackedBytes } = containerLimits(this.settings);
    const limits = {
      members: Math.min(members, SMALL.members),
      depth,
      unpackedBytes: Math.min(unpackedBytes, SMALL.unpackedBytes),
    };
    const read = await this.extractor
      .withParser((pool) => this.read(job, pool, folder.path, limits, this.parsers.deadlineMs))
      .catch((error: unknown) => {
        if (error instanceof ExtractionError && error.code === 'too_large') return null;
        throw error;
      });
    if (!read || (read.members.some(hasPixels) && !(await job.sees()))) return null;
    await this.store.keep(job.container, read.members);
    return await this.withWarnings(job, read.warnings);
  }

  async unpack(job: Job): Promise<StoredExtraction> {
    await using folder = await this.spool.reserveFolder();
    const deadlineMs = this.parsers.deadlineMs * MOST_DEADLINES;
    const { members, warnings } = await this.read(
      job,
      this.pool,
      folder.path,
      containerLimits(this.settings),
      deadlineMs,
    );
    const withPixels = (await this.store.keep(job.container, members)).filter(hasPixels);
    if (withPixels.length > 0 && !(await job.sees())) {
      for (const member of withPixels.slice(0, MOST_TRANSCRIBED)) {
        if (await this.pendingFiles.noteProgress(job.container.id)) await this.transcribe(member);
      }
    }
    return await this.withWarnings(job, warnings);
  }

  private async read(
    { container, onProgress }: Job,
    parsers: ParserPool,
    folder: string,
    limits: ContainerLimits,
    deadlineMs: number,
  ) {
    await using original = await this.parsers.open(container);
    using _timing = this.metrics.stage('unpack', container.format);
    const members: Member[] = [];
    const signal = AbortSignal.timeout(deadlineMs);
    let notedAt = Date.now();
    const noteProgress = async () => {
      if (Date.now() - notedAt < NOTE_PROGRESS_MS) return;
      notedAt = Date.now();
      // The container was discarded, or has failed as overdue.
      if (!(await this.pendingFiles.noteProgress(container.id))) throw new FileFailure('timeout');
    };
    const warnings = await readMembers(original.source, {
      ...{ parsers, folder, limits, signal },
      budget: this.settings.HISTORY_CHARS,
      timeoutMs: this.parsers.deadlineMs,
      onStep: noteProgress,
      onProgress,
      onMember: (member) => void (members[member.position] = member),
      onCrash: (error) => log.warn({ error, format: container.format }, 'a member crashed its parser'),
    }).catch((error: unknown) => {
      throw signal.aborted ? new FileFailure('timeout') : error;
    });
    return { members, warnings };
  }

  /** A member that cannot be transcribed stays as it is, and a prompt tells the model that it cannot see it. */
  private async transcribe(member: StoredMember): Promise<void> {
    try {
      const { id } = await this.transcriber.read(member, member.extraction, () => undefined);
      await this.files.replaceExtraction(member.fileId, id);
    } catch (error) {
      if (!lastingFailure(error)) throw error;
    }
  }

  private async withWarnings({ container, plain }: Job, notRead: Warning[]): Promise<StoredExtraction> {
    if (notRead.length === 0) return plain;
    const excerpt = await this.extractions.excerpt(plain.id);
    const warnings = [...plain.warnings, ...notRead];
    return this.extractions.keep({ ...plain, objectId: container.objectId, recipe: null, excerpt, warnings });
  }
}

function hasPixels({ extraction }: { extraction: { pixelPages: number[] } }): boolean {
  return extraction.pixelPages.length > 0;
}
