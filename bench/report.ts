import { percentile, type Figures } from './measure.ts';

export interface Comparison {
  ours: Figures;
  /** Ours is held against the fastest. */
  others: Figures[];
  /** How many times as fast ours should be. */
  target: number;
}

/** One comparison for each of several files. */
export interface Spread {
  pairs: { ours: Figures; theirs: Figures }[];
  figure: 'medianMs' | 'cpuMs';
  target: number;
}

const round = (value: number) => value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });
const ratio = (value: number) =>
  `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : 0 })}x`;

const verdict = (reached: number, target: number) => `${ratio(target)}${reached < target ? ', missed' : ''}`;

export function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeader(...titles: string[]): void {
  console.log();
  printRow(titles);
  printRow(titles.map(() => '---'));
}

export function printSpread(title: string, { pairs, figure, target }: Spread): void {
  const median = (values: number[]) => percentile(values, 0.5);
  const ratios = pairs.map(({ ours, theirs }) => theirs[figure] / ours[figure]);
  printRow([
    title,
    `${round(median(pairs.map(({ ours }) => ours[figure])))} ms`,
    `${pairs[0].theirs.name} ${round(median(pairs.map(({ theirs }) => theirs[figure])))} ms`,
    `**${ratio(median(ratios))}**`,
    `${ratio(Math.min(...ratios))} to ${ratio(Math.max(...ratios))}`,
    verdict(median(ratios), target),
  ]);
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
    verdict(of('medianMs'), target),
    ...(['cpuMs', 'peakMb'] as const).map((figure) => (of(figure) > 0 ? ratio(of(figure)) : '')),
  ]);
}

export function printTiming(title: string, { medianMs, slowestMs }: Figures): void {
  printRow([title, `${round(medianMs)} ms`, `${round(slowestMs)} ms`]);
}
