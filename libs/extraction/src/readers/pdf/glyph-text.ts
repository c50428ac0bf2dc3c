/** What PDFium puts in place of a hyphen that ends a line. */
const LINE_END_HYPHEN = 0x02;
const UNKNOWN = '\ufffd';
/** The bullets of the Symbol and Wingdings fonts. */
const PRIVATE_BULLETS = [0xf0a7, 0xf0b7];

export function glyphText(code: number): string {
  if (code > 0x20 && code < 0x7f) return String.fromCharCode(code);
  if (code === LINE_END_HYPHEN) return '-';
  if (code < 0xa0 || code > 0x10ffff) return UNKNOWN;
  if (PRIVATE_BULLETS.includes(code)) return '•';
  const glyph = String.fromCodePoint(code);
  // Ligatures, the joined shapes of Arabic letters, and radicals that fonts share with whole ideographs.
  const isShape =
    (code >= 0xfb00 && code <= 0xfe19) ||
    (code >= 0xfe30 && code <= 0xfefc) ||
    (code >= 0x2f00 && code <= 0x2fd5);
  return isShape ? glyph.normalize('NFKC') : glyph;
}

/** TeX's fonts often give no meaning for a glyph, but each has a fixed code. These list them by code, 16 a line. */
const TEX_FONTS: [name: RegExp, glyphs: string][] = [
  [
    /CMB?SY|LMMathSymbols|[tp]xsy$/,
    // The first codes have standard names. They lack a meaning only where a subset has renumbered them.
    `${UNKNOWN.repeat(9)}⊖⊗⊘⊙◯∘•` +
      '≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻' +
      '←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝' +
      '′∞∈∋△▽\u0338|∀∃¬∅ℜℑ⊤⊥' +
      'ℵABCDEFGHIJKLMNO' +
      'PQRSTUVWXYZ∪∩⊎∧∨' +
      '⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀' +
      '√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠',
  ],
  [
    /CMEX|LMMathExtension|[tp]xex$/,
    '()[]⌊⌋⌈⌉{}⟨⟩|‖/\\' +
      '()()[]⌊⌋⌈⌉{}⟨⟩/\\' +
      '()[]⌊⌋⌈⌉{}⟨⟩/\\/\\' +
      '⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪|' +
      '⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂' +
      '∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁' +
      '∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}' +
      '√√√√√',
  ],
  [/CMMI|LMMathItalic/, 'ΓΔΘΛΞΠΣΥΦΨΩαβγδϵ' + 'ζηθικλμνξπρστυϕχ' + 'ψωεϑϖϱςφ'],
  // TeX's bitmap fonts have no name. The two usual text encodings keep their ligatures at different codes.
  [/^$/, `${UNKNOWN.repeat(11)}ﬀﬁﬂﬃﬄ` + `“”„«»–—${UNKNOWN.repeat(4)}ﬀﬁﬂﬃﬄ`],
  [/./, `${UNKNOWN.repeat(27)}ﬀﬁﬂﬃﬄ`],
];

/** The character for a code that its font gives no meaning for. Most fonts give letters their ASCII codes. */
export function unmappedCode(fontName: string, code: number): number {
  const glyph = TEX_FONTS.find(([name]) => name.test(fontName))?.[1][code] ?? UNKNOWN;
  return glyph === UNKNOWN ? code : glyph.charCodeAt(0);
}
