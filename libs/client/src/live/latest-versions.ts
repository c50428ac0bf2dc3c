import type { Attachment } from '../types.ts';

/** The newest known state of each attachment of a chat, in whatever order the news arrives. */
export class LatestVersions {
  // Sent attachments stay, so that an older state of theirs cannot pass for an unsent file.
  private readonly latest = new Map<string, Attachment>();
  private readonly discarded = new Set<string>();

  /** Oldest first. */
  get unsent(): Attachment[] {
    return [...this.latest.values()]
      .filter((attachment) => attachment.messageId === null)
      .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  }

  isNews(id: string, version: number): boolean {
    return !this.discarded.has(id) && version > (this.latest.get(id)?.version ?? -1);
  }

  accept(attachment: Attachment): void {
    if (this.isNews(attachment.id, attachment.version)) this.latest.set(attachment.id, attachment);
  }

  discard(id: string): void {
    this.discarded.add(id);
    this.latest.delete(id);
  }
}
