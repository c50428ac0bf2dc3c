import { Injectable } from '@nestjs/common';
import { invalidArgs, Problem } from '#common';
import { detect, ExtractionError, isKnownEncoding, isOnlyPixels } from '#extraction';
import type { FileDescription } from '#files';
import { ModelRegistry } from '#models';
import type { User } from '#sessions';
import { mebibytes } from '#settings';
import type { SpooledFile } from '#storage';

/** A file that has arrived, with its name already cleaned. */
export interface Arrival {
  file: SpooledFile;
  filename: string;
  encoding?: string | undefined;
}

/** A file that has passed inspection, or a link, which has no `file`. */
export interface Candidate {
  description: Omit<FileDescription, 'objectId'>;
  file?: SpooledFile;
}

export function tooLarge({ maxAttachmentMb }: User): Problem {
  return new Problem('too_large', {
    detail: `The file is larger than ${maxAttachmentMb} MB. Attach a smaller one.`,
  });
}

/** The checks that depend on a file alone, in the order of their refusals. */
@Injectable()
export class Inspection {
  constructor(private readonly models: ModelRegistry) {}

  async inspect(user: User, { file, filename, encoding }: Arrival): Promise<Candidate> {
    if (encoding !== undefined && !isKnownEncoding(encoding)) {
      throw invalidArgs('encoding must be the name of a text encoding, such as utf-8 or windows-1252');
    }
    if (file.sizeBytes === 0) throw new Problem('empty_file');
    if (file.sizeBytes > mebibytes(user.maxAttachmentMb)) throw tooLarge(user);
    const detection = await detect(file.path, filename, encoding).catch((error: unknown) => {
      if (!(error instanceof ExtractionError)) throw error;
      const code = error.code === 'unsupported_encoding' ? error.code : 'unsupported_type';
      throw new Problem(code, { detail: error.advice });
    });
    if (isOnlyPixels(detection.format) && !this.models.canDescribe) {
      if (!(await this.models.sees(this.models.resolve(user.model)))) throw new Problem('no_vision_model');
    }
    const { sizeBytes, sha256: contentSha256 } = file;
    return { file, description: { ...detection, filename, sizeBytes, contentSha256, uri: null } };
  }
}
