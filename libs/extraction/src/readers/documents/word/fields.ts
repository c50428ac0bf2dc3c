import { webAddress } from '../markdown/paragraph.ts';
import { drawnText } from '../markdown/symbol-fonts.ts';

/** The address of a `HYPERLINK` field. Fields are written in the same way in docx, doc and RTF. */
export function fieldLink(instruction: string): string | undefined {
  return webAddress(/^\s*HYPERLINK\s+"?([^"\s]+)/i.exec(instruction)?.[1]);
}

/** The character of a `SYMBOL` field, which need not have a stored result. */
export function fieldSymbol(instruction: string): string | undefined {
  const [, code, font] =
    /^\s*SYMBOL\s+(0x[\da-f]{1,4}|\d{1,5})(?:\s+\\f\s+"([^"]*)")?/i.exec(instruction) ?? [];
  return code && drawnText(String.fromCharCode(Number(code)), font);
}

/** The fields that are open at a point of the text. Each has an instruction, and then the result that is shown. */
export class OpenFields {
  readonly #fields: { instruction: string; hasResult: boolean; link?: string | undefined }[] = [];
  #instructions = 0;

  get isInInstruction(): boolean {
    return this.#instructions > 0;
  }

  /** The instruction of the innermost field. */
  get instruction(): string {
    return this.#fields.at(-1)?.instruction ?? '';
  }

  /** The address that the result of the innermost field, or of the one around it, leads to. */
  get link(): string | undefined {
    return this.#fields.at(-1)?.link;
  }

  begin(): void {
    this.#fields.push({ instruction: '', hasResult: false, link: this.link });
    this.#instructions++;
  }

  addInstruction(text: string): void {
    const field = this.#fields.at(-1);
    if (field) field.instruction += text;
  }

  beginResult(): void {
    const field = this.#fields.at(-1);
    if (!field || field.hasResult) return;
    field.hasResult = true;
    field.link = fieldLink(field.instruction) ?? field.link;
    this.#instructions--;
  }

  /** Gives the text of a field that shows something without a result. */
  end(): string {
    const field = this.#fields.pop();
    if (!field || field.hasResult) return '';
    this.#instructions--;
    return fieldSymbol(field.instruction) ?? '';
  }
}
