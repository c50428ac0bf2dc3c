import type { Nodes } from 'mdast';

/** Turns `<br>` into a line break, as a table's cell has no other way to hold one. All other HTML stays text. */
export function remarkHtmlBreaks() {
  return function replaceIn(node: Nodes): void {
    if (!('children' in node)) return;
    node.children.forEach((child, index) => {
      if (child.type === 'html' && /^<br\s*\/?>$/i.test(child.value))
        node.children[index] = { type: 'break' };
      else replaceIn(child);
    });
  };
}
