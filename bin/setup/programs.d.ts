export interface Program {
  /** What to tell a person to install. */
  title: string;
  command: string;
  condaPackage: string;
  accepts?: (version: { major: number; minor: number }) => boolean;
  /** Folders to search after PATH. */
  alsoIn?: string[];
}

export function provideProgram(program: Program): Promise<string>;
