const NEW = 'new';

/** Null stands for a new chat. */
export const addressOf = (id: string | null): string => `?chat=${id ?? NEW}`;

/** Undefined when the address names no chat. */
export function chatInAddress(): string | null | undefined {
  const id = new URLSearchParams(location.search).get('chat') ?? undefined;
  return id === NEW ? null : id;
}
