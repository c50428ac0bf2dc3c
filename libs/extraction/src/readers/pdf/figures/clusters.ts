import { grown, meet, union } from '../artwork/rects.ts';
import type { Rect } from '../layout/geometry.ts';

/** Past this many separate clusters, the gap is widened, so that the work stays in step with the item count. */
const MAX_CLUSTERS = 300;

export interface Cluster<Item> {
  rect: Rect;
  items: Item[];
}

/** Groups things whose bounds come within `gap` points of each other. */
export function clustersOf<Item extends { rect: Rect }>(items: Item[], gap: number): Cluster<Item>[] {
  let clusters: Cluster<Item>[] = [];
  let reach = gap;
  for (const item of items) {
    let cluster: Cluster<Item> = { rect: item.rect, items: [item] };
    for (;;) {
      const around = grown(cluster.rect, reach);
      const near = clusters.find(({ rect }) => meet(rect, around));
      if (!near) break;
      clusters = clusters.filter((other) => other !== near);
      const [larger, smaller] = near.items.length > cluster.items.length ? [near, cluster] : [cluster, near];
      for (const member of smaller.items) larger.items.push(member);
      cluster = { rect: union(near.rect, cluster.rect), items: larger.items };
    }
    if (clusters.push(cluster) > MAX_CLUSTERS) reach++;
  }
  return clusters;
}
