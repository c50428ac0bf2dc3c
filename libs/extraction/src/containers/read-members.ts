import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { ExtractionError } from '../extraction-error.ts';
import { isContainer } from '../formats.ts';
import type { ParserPool } from '../pool/parser-pool.ts';
import type { RunOptions } from '../pool/parser-process.ts';
import type { Extraction, ExtractionWithoutPixels } from '../results.ts';
import type { Source } from '../source.ts';
import { encodingWarning, type Warning } from '../warnings.ts';
import type { ContainerLimits } from './container.ts';
import { notReadWarnings } from './not-read.ts';
import type { UnpackedMember } from './unpack.ts';

export interface Member extends UnpackedMember {
  /** Counts from 0 through the outermost container. A container comes before its own members. */
  position: number;
  /** Null for a member of the outermost container. */
  parentPosition: number | null;
  /** Without pixels, so that a thousand photos need not be held. `renderPage` draws a picture again. */
  extraction: ExtractionWithoutPixels;
  /** What its extraction cannot know: a guessed encoding, and members of its own that were not read. */
  warnings: Warning[];
}

export interface MemberOptions extends Pick<RunOptions, 'timeoutMs' | 'signal' | 'onProgress'> {
  parsers: ParserPool;
  /** Takes the members' bytes. The caller deletes it. */
  folder: string;
  budget: number;
  limits: ContainerLimits;
  /** Gets each member that could be read. A container comes after its own members. */
  onMember(member: Member): void;
  /** Called before each member is read. It may throw to end the work. */
  onStep?(): Promise<void>;
  /** Gets the error of a member whose parser crashed. */
  onCrash?(error: ExtractionError): void;
}

/**
 * Unpacks a mail or a zip with all the containers inside it, and reads each member up to the budget. Each is a task
 * of its own, so a bad member costs only itself. Gives the warnings that name the members that were not read.
 */
export function readMembers(container: Source, options: MemberOptions): Promise<Warning[]> {
  const { parsers, budget, limits, timeoutMs, signal } = options;
  const allowance = { members: limits.members, unpackedBytes: limits.unpackedBytes };
  const refusals = refusalsOf(limits);
  let nextPosition = 0;

  async function unpack(source: Source, depth: number) {
    const folder = await mkdtemp(join(options.folder, 'members-'));
    if (depth > limits.depth) throw new ExtractionError('too_large', refusals.depth);
    const unpacked = await parsers.run(
      'unpack',
      { source, folder, budget, allowance, refusals },
      { timeoutMs, signal },
    );
    allowance.members -= unpacked.members.length + unpacked.unread.length;
    allowance.unpackedBytes -= unpacked.unpackedBytes;
    return unpacked;
  }

  async function visit(
    contents: Awaited<ReturnType<typeof unpack>>,
    parentPosition: number | null,
    depth: number,
  ) {
    const unread = [...contents.unread];
    for (const [index, member] of contents.members.entries()) {
      await options.onStep?.();
      if (depth === 1) options.onProgress?.(index, contents.members.length);
      const { path, format, encoding, label } = member;
      const source = { path, format, encoding };
      const inner = isContainer(format) ? await orObstacle(() => unpack(source, depth + 1)) : null;
      const extract = () => parsers.run('extract', { source, budget }, { timeoutMs, signal });
      const extraction =
        typeof inner === 'string' ? inner : (member.extraction ?? (await orObstacle(extract)));
      if (typeof extraction === 'string') {
        unread.push({ label, obstacle: extraction });
        continue;
      }
      const position = nextPosition++;
      const warnings: Warning[] =
        inner && typeof inner !== 'string' ? await visit(inner, position, depth + 1) : [];
      if (encoding && member.encodingGuessed) warnings.push(encodingWarning(encoding));
      options.onMember({
        ...member,
        position,
        parentPosition,
        extraction: withoutPixels(extraction),
        warnings,
      });
    }
    return notReadWarnings(unread);
  }

  /** Gives the code of a failure that is the member's alone. A parser may be killed by chance, so it gets two tries. */
  async function orObstacle<T>(
    task: () => Promise<T>,
    isLastTry = false,
  ): Promise<T | ExtractionError['code']> {
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof ExtractionError) || error.isMachineFailure || parsers.isClosed) throw error;
      // The limits are the outermost container's, so it is that one which fails.
      if (error.advice && Object.values(refusals).includes(error.advice)) throw error;
      if (error.code !== 'crashed') return error.code;
      if (!isLastTry) return orObstacle(task, true);
      options.onCrash?.(error);
      return error.code;
    }
  }

  return unpack(container, 1).then((contents) => visit(contents, null, 1));
}

function refusalsOf({
  members,
  depth,
  unpackedBytes,
}: ContainerLimits): Record<keyof ContainerLimits, string> {
  const megabytes = Math.round(unpackedBytes / 2 ** 20);
  return {
    members: `This holds more than ${members} files, which is the limit for a mail or zip. Attach only those that you need.`,
    depth: `This has mails or zips inside one another more than ${depth} deep, which is the limit. Attach the inner ones.`,
    unpackedBytes: `Unpacked, this is over ${megabytes} MB, which is the limit for a mail or zip. Attach only the files that you need.`,
  };
}

function withoutPixels({ image, ...extraction }: Extraction): ExtractionWithoutPixels {
  return {
    ...extraction,
    image: image && { width: image.width, height: image.height, frames: image.frames },
  };
}
