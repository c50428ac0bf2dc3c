export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** From `first` to `last`, both included. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The first of the texts that fit the budget together. */
export function firstThatFit(texts: readonly string[], budget: number): string[] {
  let left = budget;
  return texts.filter((text) => (left -= text.length) >= 0);
}
