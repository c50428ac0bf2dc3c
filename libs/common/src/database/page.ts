export interface PageRequest {
  cursor?: number | undefined;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Takes rows that were selected with `LIMIT limit + 1`: the extra one shows that there is a next page. */
export function toPage<Item extends { seq: number }>(rows: Item[], { limit }: PageRequest): Page<Item> {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.seq) : null };
}
