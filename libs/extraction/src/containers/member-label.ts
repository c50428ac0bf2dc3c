import { cleanFilename } from '../filename.ts';

const LONGEST_PATH = 255;

/** A member's path as it is safe to show: one line, with no `..`, no leading slash and no marks that turn text. */
export function memberLabel(path: string, fallback: string): string {
  const names = path.split(/[/\\]/).map((name) => cleanFilename(name, ''));
  const label = names.filter((name) => !/^\.{0,2}$/.test(name)).join('/');
  return label.length > LONGEST_PATH ? cleanFilename(label, fallback) : label || fallback;
}

/** Gives each member its own name, with its folders only where another member has the same name. */
export function memberFilenames(labels: string[]): string[] {
  const nameOf = (label: string) => label.slice(label.lastIndexOf('/') + 1);
  const byName = Map.groupBy(labels, nameOf);
  return labels.map((label) => (byName.get(nameOf(label))?.length === 1 ? nameOf(label) : label));
}
