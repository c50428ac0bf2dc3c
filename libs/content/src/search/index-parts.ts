import type { Passage } from '#excerpt';
import { INDEX_PART_CHARS } from '#ranking';
import type { PlacedChunk, TextView } from '../text/text-view.ts';

/** The text of these chunks in batches that each make one part of an index. A page's chunks in a batch are joined. */
export async function* inIndexBatches(
  view: TextView,
  chunks: readonly PlacedChunk[],
): AsyncGenerator<Passage[]> {
  let batch: PlacedChunk[] = [];
  let chars = 0;
  for (const chunk of chunks) {
    batch.push(chunk);
    chars += chunk.chars;
    if (chars < INDEX_PART_CHARS && chunk !== chunks.at(-1)) continue;
    const passages: Passage[] = [];
    for (const passage of await view.textOf(batch)) {
      const last = passages.at(-1);
      if (last?.page === passage.page) last.text += passage.text;
      else passages.push(passage);
    }
    yield passages;
    [batch, chars] = [[], 0];
  }
}
