/** Gives small sizes all they need, and splits the rest of the room evenly among the large ones. */
export function shareEvenly(sizes: readonly number[], room: number): number[] {
  const shares = sizes.map(() => 0);
  const smallestFirst = [...sizes.entries()].sort(([, a], [, b]) => a - b);
  let left = room;
  for (const [served, [index, size]] of smallestFirst.entries()) {
    const share = Math.min(size, Math.floor(left / (sizes.length - served)));
    shares[index] = share;
    left -= share;
  }
  return shares;
}
