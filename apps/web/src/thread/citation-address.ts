export interface Cited {
  resourceId: string;
  page: number | undefined;
  quote: string | undefined;
}

/** Reads a link such as `attache:res_a1b2c3d4?page=12&quote=three+months`. Any other link gives nothing. */
export function parseCitation(href: string): Cited | undefined {
  const [, resourceId, query = ''] = /^attache:\/*(\w+)\/?(?:\?(.*))?$/is.exec(href) ?? [];
  if (!resourceId) return undefined;
  // Models often leave an ampersand in the quoted words as it is.
  const fields = new URLSearchParams(query.replace(/&(?!(?:page|quote)=)/g, '%26'));
  const page = Number.parseInt(fields.get('page') ?? '', 10);
  return { resourceId, page: page >= 1 ? page : undefined, quote: fields.get('quote')?.trim() || undefined };
}
