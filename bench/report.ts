import type { Figures } from './measure.ts';

export interface Comparison {
  ours: Figures;
  /** Ours is held against the fastest. */
  others: Figures[];
  /** How many times as fast ours should be. */
  target: number;
}

const round = (value: number) => value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });
const ratio = (value: number) =>
  `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : 0 })}x`;

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeader(...titles: string[]): void {
  console.log();
  printRow(titles);
  printRow(titles.map(() => '---'));
}

export function printComparisonHeader(): void {
  printHeader('Measure', 'Attache', 'Against', 'Median', 'Target', 'p99', 'CPU', 'Memory');
}

/** Each ratio is theirs over ours: above 1, Attache is the better. */
export function printComparison(title: string, { ours, others, target }: Comparison): void {
  const fastestFirst = others.toSorted((a, b) => a.medianMs - b.medianMs);
  const of = (figure: Exclude<keyof Figures, 'name'>) => fastestFirst[0][figure] / ours[figure];
  printRow([
    title,
    `${round(ours.medianMs)} ms`,
    fastestFirst.map(({ name, medianMs }) => `${name} ${round(medianMs)} ms`).join(', '),
    `**${ratio(of('medianMs'))}**`,
    `${ratio(target)}${of('medianMs') < target ? ', missed' : ''}`,
    ...(['p99Ms', 'cpuMs', 'peakMb'] as const).map((figure) => (of(figure) > 0 ? ratio(of(figure)) : '')),
  ]);
}

export function printTiming(title: string, { medianMs, p99Ms }: Figures): void {
  printRow([title, `${round(medianMs)} ms`, `${round(p99Ms)} ms`]);
}
