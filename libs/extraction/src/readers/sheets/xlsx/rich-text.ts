import { plainText, type Run } from '../struck-text.ts';
import { attribute, isTrue } from '../xml-scanner.ts';

const valueOf = attribute('val');

/** Collects the text of one string, which may come in runs, without the phonetic guides of Japanese. */
export class RichText {
  private runs: Run[] = [];
  private isStruck: boolean | undefined;
  private inText = false;
  private inPhoneticRun = false;

  open(name: string, attributes: string): void {
    if (name === 't') this.inText = !this.inPhoneticRun;
    else if (name === 'rPh') this.inPhoneticRun = true;
    else if (name === 'rPr') this.isStruck = false;
    else if (name === 'strike') this.isStruck = isSwitchedOn(attributes);
  }

  close(name: string): void {
    if (name === 't') this.inText = false;
    else if (name === 'rPh') this.inPhoneticRun = false;
    else if (name === 'r') this.isStruck = undefined;
  }

  text(text: string): void {
    if (this.inText) this.runs.push({ text: unescapeText(text), isStruck: this.isStruck });
  }

  /** Gives a plain string unless some run has a font of its own. */
  take(): string | Run[] {
    const { runs } = this;
    if (runs.length === 0) return '';
    this.runs = [];
    return runs.some(({ isStruck }) => isStruck !== undefined) ? runs : plainText(runs);
  }
}

/** A tag such as `<strike/>` is on unless its value says otherwise. */
export function isSwitchedOn(attributes: string): boolean {
  return isTrue(valueOf(attributes) ?? '1');
}

/** Characters that XML cannot hold are saved as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
