type Spell = (number: number) => string;

/** Past this, letters that repeat and signs that add up would make very long labels. */
const LARGEST_SPELLED = 3999;

const LATIN = 'abcdefghijklmnopqrstuvwxyz';
const GREEK = 'αβγδεζηθικλμνξοπρστυφχψω';
const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя';
const SMALL_WORDS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen ' +
  'seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const IRREGULAR_ORDINALS = new Map(
  Object.entries({
    one: 'first',
    two: 'second',
    three: 'third',
    five: 'fifth',
    eight: 'eighth',
    nine: 'ninth',
    twelve: 'twelfth',
  }),
);

/** a to z, then aa, bb, cc, as office programs count. */
const repeating =
  (letters: string): Spell =>
  (number) =>
    letters.charAt((number - 1) % letters.length).repeat(Math.ceil(number / letters.length));

/** a to z, then aa, ab, ac, as browsers count. */
const alphabetic = (letters: string): Spell =>
  function spell(number): string {
    if (number === 0) return '';
    return spell(Math.floor((number - 1) / letters.length)) + letters.charAt((number - 1) % letters.length);
  };

/** One sign for each number, for as long as they last. */
const signs =
  (all: string): Spell =>
  (number) =>
    all.charAt(number - 1) || String(number);

const digits =
  (all: string): Spell =>
  (number) =>
    String(number).replace(/\d/g, (digit) => all.charAt(Number(digit)));

const padded =
  (length: number): Spell =>
  (number) =>
    String(number).padStart(length, '0');

const upper =
  (spell: Spell): Spell =>
  (number) =>
    spell(number).toUpperCase();

const capitalised =
  (spell: Spell): Spell =>
  (number) =>
    spell(number).replace(/^./, (first) => first.toUpperCase());

/** Units, tens, hundreds and thousands each have their own list of nine signs. */
const byPlace =
  (...places: string[]): Spell =>
  (number) =>
    Array.from(String(number), Number)
      .reverse()
      .map((digit, place) => (digit === 0 ? '' : (places[place]?.split(' ')[digit - 1] ?? `${digit}'`)))
      .reverse()
      .join('');

const roman = byPlace(
  'i ii iii iv v vi vii viii ix',
  'x xx xxx xl l lx lxx lxxx xc',
  'c cc ccc cd d dc dcc dccc cm',
  'm mm mmm',
);
const hebrewSum = byPlace('א ב ג ד ה ו ז ח ט', 'י כ ל מ נ ס ע פ צ', 'ק ר ש ת תק תר תש תת תתק');
const hebrew: Spell = (number) => hebrewSum(number).replace(/יה$/, 'טו').replace(/יו$/, 'טז');

/** Counting as in Chinese, where 21 is two, ten, one. Chinese itself also writes the zero of 101. */
const counting =
  (numerals: string, units: string, writesZero: boolean): Spell =>
  (number) => {
    const spelled = Array.from(String(number), Number).map((digit, index, all) => {
      const unit = units.charAt(all.length - index - 2);
      if (digit === 0) return writesZero && all[index + 1] ? numerals.charAt(0) : '';
      return (digit === 1 && unit && (!writesZero || number < 20) ? '' : numerals.charAt(digit)) + unit;
    });
    return spelled.join('');
  };

function inWords(number: number): string {
  const rest = (size: number, joint: string) => (number % size ? joint + inWords(number % size) : '');
  if (number >= 1000) return `${inWords(Math.floor(number / 1000))} thousand${rest(1000, ' ')}`;
  if (number >= 100) return `${inWords(Math.floor(number / 100))} hundred${rest(100, ' ')}`;
  return SMALL_WORDS[number] ?? `${TENS[Math.floor(number / 10) - 2] ?? ''}${rest(10, '-')}`;
}

const ordinalInWords: Spell = (number) =>
  inWords(number).replace(/\w+$/, (word) => IRREGULAR_ORDINALS.get(word) ?? `${word.replace(/y$/, 'ie')}th`);

const ordinal: Spell = (number) => String(number) + ordinalInWords(number).slice(-2);

const range = (first: string, count: number) =>
  String.fromCharCode(...Array.from({ length: count }, (_, index) => first.charCodeAt(0) + index));

/** Each way to write a number, under the names that Word, PowerPoint and CSS have for it. */
const STYLES: [names: string, spell: Spell][] = [
  ['decimal', String],
  ['decimalZero decimal-leading-zero', padded(2)],
  ['decimalZero3', padded(3)],
  ['decimalZero4', padded(4)],
  ['decimalZero5', padded(5)],
  ['lowerLetter alphaLc', repeating(LATIN)],
  ['upperLetter alphaUc', upper(repeating(LATIN))],
  ['lower-alpha lower-latin', alphabetic(LATIN)],
  ['upper-alpha upper-latin', upper(alphabetic(LATIN))],
  ['lowerRoman romanLc lower-roman', roman],
  ['upperRoman romanUc upper-roman', upper(roman)],
  ['ordinal', ordinal],
  ['cardinalText', capitalised(inWords)],
  ['ordinalText', capitalised(ordinalInWords)],
  ['hex', (number) => number.toString(16).toUpperCase()],
  ['numberInDash', (number) => `- ${number} -`],
  ['chicago', repeating('*†‡§')],
  ['lower-greek', alphabetic(GREEK)],
  ['upper-greek', upper(alphabetic(GREEK))],
  ['russianLower', repeating(RUSSIAN)],
  ['russianUpper', upper(repeating(RUSSIAN))],
  ['hebrew1 hebrew', hebrew],
  ['hebrew2', repeating('אבגדהוזחטיכלמנסעפצקרשת')],
  ['arabicAlpha arabic1', repeating('أبتثجحخدذرزسشصضطظعغفقكلمنهوي')],
  ['arabicAbjad arabic2', repeating('أبجدهوزحطيكلمنسعفصقرشتثخذضظغ')],
  ['arabic-indic', digits(range('٠', 10))],
  ['persian', digits(range('۰', 10))],
  ['hindiNumbers hindiNum devanagari', digits(range('०', 10))],
  ['hindiVowels hindiAlpha', repeating(range('क', 37))],
  ['hindiConsonants hindiAlpha1', repeating(range('अ', 16))],
  ['bengali', digits(range('০', 10))],
  ['thaiNumbers thaiNum thai', digits(range('๐', 10))],
  ['thaiLetters thaiAlpha', repeating('กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ')],
  ['decimalFullWidth decimalFullWidth2 arabicDb', digits(range('０', 10))],
  ['decimalEnclosedCircle decimalEnclosedCircleChinese circleNum', signs(range('①', 20))],
  ['decimalEnclosedParen', signs(range('⑴', 20))],
  ['decimalEnclosedFullstop', signs(range('⒈', 20))],
  [
    'chineseCounting chineseCountingThousand taiwaneseCounting taiwaneseCountingThousand ea1Chs ea1Cht ' +
      'ea1JpnChsDb simp-chinese-informal trad-chinese-informal cjk-ideographic',
    counting('零一二三四五六七八九', '十百千', true),
  ],
  ['japaneseCounting ea1JpnKor japanese-informal', counting('〇一二三四五六七八九', '十百千', false)],
  ['chineseLegalSimplified simp-chinese-formal', counting('零壹贰叁肆伍陆柒捌玖', '拾佰仟', true)],
  ['ideographLegalTraditional trad-chinese-formal', counting('零壹貳參肆伍陸柒捌玖', '拾佰仟', true)],
  ['japaneseLegal japanese-formal', counting('〇壱弐参四伍六七八九', '拾百阡', true)],
  [
    'ideographDigital japaneseDigitalTenThousand taiwaneseDigital koreanDigital2 cjk-decimal',
    digits('〇一二三四五六七八九'),
  ],
  ['ideographTraditional cjk-heavenly-stem', signs('甲乙丙丁戊己庚辛壬癸')],
  ['ideographZodiac cjk-earthly-branch', signs('子丑寅卯辰巳午未申酉戌亥')],
  ['ideographEnclosedCircle', signs(range('㊀', 10))],
  [
    'aiueo aiueoFullWidth katakana',
    repeating('アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン'),
  ],
  [
    'iroha irohaFullWidth katakana-iroha',
    repeating(
      'イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス',
    ),
  ],
  [
    'hiragana',
    repeating('あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん'),
  ],
  ['ganada hangul', repeating('가나다라마바사아자차카타파하')],
  ['chosung hangul-consonant', repeating('ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ')],
  ['koreanCounting korean-hangul-formal', counting('영일이삼사오육칠팔구', '십백천', false)],
  ['koreanDigital', digits('영일이삼사오육칠팔구')],
];

const BY_NAME = new Map(STYLES.flatMap(([names, spell]) => names.split(' ').map((name) => [name, spell])));

/** A number in a named style. A style that is not known here gives the same number in digits. */
export function spellNumber(number: number, style: string): string {
  if (style === 'none' || style === 'bullet') return '';
  if (number === 0 && style === 'decimalZero') return '00';
  const spell = number >= 1 && number <= LARGEST_SPELLED ? BY_NAME.get(style) : undefined;
  return spell ? spell(number) : String(number);
}

/** The style that a sample such as `01, 02, 03, ...` or just `a` shows, as OpenDocument names styles. */
export function styleOfSample(sample: string): string {
  const shown = sample.split(/,\s*/).slice(0, 2);
  const style = STYLES.find(([, spell]) => shown.every((it, index) => spell(index + 1) === it));
  return style?.[0].split(' ')[0] ?? 'decimal';
}
