/**
 * Gives small sizes all they need, and splits the rest of the budget among the large ones: evenly, or in
 * proportion to their `weights`, which are whole numbers above 0.
 */
export function shareEvenly(
  sizes: readonly number[],
  budget: number,
  weights: readonly number[] = [],
): number[] {
  const shares = sizes.map(() => 0);
  const claims = sizes.map((size, index) => ({ index, size, weight: weights[index] ?? 1 }));
  let weightLeft = claims.reduce((total, { weight }) => total + weight, 0);
  let left = budget;
  for (const { index, size, weight } of claims.sort((a, b) => a.size / a.weight - b.size / b.weight)) {
    const share = Math.min(size, Math.floor((left * weight) / weightLeft));
    shares[index] = share;
    left -= share;
    weightLeft -= weight;
  }
  return shares;
}
