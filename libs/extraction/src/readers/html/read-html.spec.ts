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
  ['letters and set values', '<ol type=a start=2><li>b<li value=9>i<li type=I>X</ol>', 'b. b\ni. i\nX. X'],
  ['a list that counts down', '<ol reversed><li>a<ul><li>b</ul><li>c</ol>', '2. a\n   - b\n1. c'],
  [
    'numbers from a style sheet',
    '<style>ol { list-style: upper-roman inside }</style><ol><li>a</ol>',
    'I. a',
  ],
  [
    'numbers from counters',
    '<style>ol{counter-reset:n}li{counter-increment:n}li::before{content:counters(n,".") " "}</style>' +
      '<ol><li>a<li>b<ol><li>c</ol><li>d</ol>',
    '1 a\n2 b\n  2.1 c\n3 d',
  ],
  [
    'what a later or more specific rule shows again',
    '<style>.tab.on{display:block}.tab{display:none}@media print{p{display:none}}</style><p class="tab on">a<p class=tab>b',
    'a\n\n[Hidden text left out]',
  ],
  [
    'a table in one piece around a hidden row',
    '<table><tr><td>a<td>b<tr hidden><td>c<td>d</tr><tr><td>e<td>f</table>',
    '| a | b |\n| --- | --- |\n| e | f |\n\n[Hidden text left out]',
  ],
  [
    'marks for pictures, drawings and frames',
    '<img alt="Map" src=a.png><svg><text>Q1</text></svg><svg><path/></svg><iframe src=b></iframe>',
    '[Picture 1] (Map) [Picture 2] (Q1) [Embedded object not read: frame]',
  ],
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
