import { columnLetters, columnOf } from '../addresses.ts';

/** Quoted text and sheet names are matched too, so that what looks like an address inside them is passed over. */
const REFERENCE =
  /"[^"]*"|'[^']*'|\[[^\]]*\]|(?<![\w.$])(?:\$?[A-Z]{1,3}\$?\d+|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)(?![\w(!.])/g;

/** A formula as it reads once it is filled `down` some rows and `across` some columns. */
export function movedFormula(formula: string, down: number, across: number): string {
  return formula.replace(REFERENCE, (reference) => {
    if (/^["'[]/.test(reference)) return reference;
    return reference.replace(/\$?(?:[A-Z]+|\d+)/g, (part) => {
      if (part.startsWith('$')) return part;
      const column = columnOf(part);
      return column === undefined ? String(Number(part) + down) : columnLetters(Math.max(column + across, 0));
    });
  });
}
