import { textOf } from '../../../../../test/fixtures/reading.ts';

it.each([
  [
    'headings and emphasis',
    '<h2>Menu</h2><p>Fresh <b>tea </b>&amp;\n  <i>cake</i>',
    '## Menu\n\nFresh **tea** & *cake*',
  ],
  [
    'links that still lead somewhere',
    '<a href="https://example.com/">out</a> <a href="/in">in</a>',
    '[out](https://example.com/) in',
  ],
  ['nested lists', '<ol start="3"><li>a<ul><li>b</ul><li>c</ol>', '3. a\n   - b\n4. c'],
  ['code as it is laid out', '<pre>\nif (a &lt; b)\n  <b>go</b></pre>', '```\nif (a < b)\n  go\n```'],
  ['quotations', '<blockquote>one<br>two</blockquote>', '> one\n> two'],
  ['raised numbers', '10<sup>3</sup> m', '10³ m'],
  [
    'tables with merged cells',
    '<table><tr><th colspan=2>Drink<th>Price<tr><td rowspan=2>Tea<td>a|b<td>3<tr><td>x<br>y<td>4</table>',
    '| Drink |  | Price |\n| --- | --- | --- |\n| Tea | a\\|b | 3 |\n| Tea | x<br>y | 4 |',
  ],
  ['cells that are never closed', '<table><tr><td><font>a<td><font>b</table>', '| a | b |\n| --- | --- |'],
  ['a table that only lays out the page', '<table><tr><td><p>one<p>two</table>', 'one\n\ntwo'],
  [
    'filled forms',
    '<input type=checkbox checked>Yes <input value=Tea><input type=password value=x>',
    '☒ Yes Tea',
  ],
  ['what follows an XHTML script', '<script src="a.js"/><p>Text</p>', 'Text'],
  [
    'nothing that a browser hides',
    '<style>p{}</style><script>a<b</script><!-- c --><p hidden="true">d<p style="display: none">e<p>Shown',
    '[Hidden text left out]\n\nShown',
  ],
])('gives %s', async (_what, html, markdown) => {
  expect(await textOf(html, 'page.html')).toBe(`${markdown}\n`);
});
