import type { Attachment } from '../types.ts';

/** The newest known state of each attachment of a chat, in whatever order the news arrives. */
export class RowLedger {
  // Sent attachments stay, so that an older state of theirs cannot pass for an unsent file.
  private readonly rows = new Map<string, Attachment>();
  private readonly discarded = new Set<string>();

  /** Oldest first. */
  get unsent(): Attachment[] {
    return [...this.rows.values()]
      .filter((row) => row.messageId === null)
      .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  }

  isNews(id: string, version: number): boolean {
    return !this.discarded.has(id) && version > (this.rows.get(id)?.version ?? -1);
  }

  accept(row: Attachment): void {
    if (this.isNews(row.id, row.version)) this.rows.set(row.id, row);
  }

  discard(id: string): void {
    this.discarded.add(id);
    this.rows.delete(id);
  }
}
