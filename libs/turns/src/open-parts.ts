import type { UIMessageChunk } from 'ai';

/** The parts that a stream has begun and not ended. `useChat` shows one as streaming until its end comes. */
export class OpenParts {
  private readonly missing = new Map<string, UIMessageChunk>();

  note(chunk: UIMessageChunk): void {
    if (chunk.type === 'text-start' || chunk.type === 'reasoning-start') {
      const type = chunk.type === 'text-start' ? 'text-end' : 'reasoning-end';
      this.missing.set(`${type} ${chunk.id}`, { type, id: chunk.id });
    } else if (chunk.type === 'text-end' || chunk.type === 'reasoning-end') {
      this.missing.delete(`${chunk.type} ${chunk.id}`);
    }
  }

  ends(): UIMessageChunk[] {
    return [...this.missing.values()];
  }
}
