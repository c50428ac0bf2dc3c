/** Collects the text of one string, which may come in runs, without the phonetic guides of Japanese. */
export class RichText {
  private collected = '';
  private inText = false;
  private inPhoneticRun = false;

  open(name: string): void {
    if (name === 't') this.inText = !this.inPhoneticRun;
    else if (name === 'rPh') this.inPhoneticRun = true;
  }

  close(name: string): void {
    if (name === 't') this.inText = false;
    else if (name === 'rPh') this.inPhoneticRun = false;
  }

  text(text: string): void {
    if (this.inText) this.collected += text;
  }

  take(): string {
    const text = unescapeText(this.collected);
    this.collected = '';
    return text;
  }
}

/** Characters that XML cannot hold are saved as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
