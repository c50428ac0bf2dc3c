import { parseCitation } from './citation-address.ts';
import { toParsableMarkdown, withoutCitationAddresses } from './markdown-source.ts';

test.each([
  [String.raw`\(a_1\) and $b$`, '$$a_1$$ and $$b$$'],
  ['\\[\nx = 1\n\\]', '$$\nx = 1\n$$'],
  ['$2^n$ ways', '$$2^n$$ ways'],
  ['[p. 2](attache:res_1?quote=a (b) | $c$)', '[p. 2](attache:res_1?quote=a%20(b)%20%7C%20$c$)'],
])('rewrites %j', (text, parsable) => expect(toParsableMarkdown(text)).toBe(parsable));

test.each([
  '$5 or $10, US$3 and 4$, $5-$6, 5$/10$',
  'cells $A$1 and $B$2:$C$9',
  String.raw`a note \[1\], a sign \$x\$`,
  '`$x$` and\n```sh\necho $a$ \\(b\\)\n```',
  '$$x$$ at https://example.com/$a$',
])('leaves %j as it is', (text) => expect(toParsableMarkdown(text)).toBe(text));

test.each([
  ['attache:res_1?page=12&quote=three+months', { resourceId: 'res_1', page: 12, quote: 'three months' }],
  ['attache://res_1?quote=R&D+at+5%&page=x', { resourceId: 'res_1', quote: 'R&D at 5%' }],
  ['attache:res_1', { resourceId: 'res_1' }],
  ['https://example.com/attache:res_1', undefined],
])('reads the link %s', (href, cited) => expect(parseCitation(href)).toEqual(cited));

test('copies a citation as its label, and other links whole', () => {
  const text = '[a.pdf, p. 2](attache:res_1?page=2&quote=(b)+c) and [d](https://example.com)';
  expect(withoutCitationAddresses(text)).toBe('[a.pdf, p. 2] and [d](https://example.com)');
});
