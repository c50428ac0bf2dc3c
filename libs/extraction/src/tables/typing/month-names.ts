const ENGLISH = 'january february march april may june july august september october november december'.split(
  ' ',
);
const OTHER_LANGUAGES = [
  'de',
  'de-AT',
  'fr',
  'es',
  'it',
  'pt',
  'nl',
  'sv',
  'da',
  'nb',
  'pl',
  'tr',
  'ru',
  'id',
];

/** Loading the names takes some milliseconds, so it waits for a name that is not English. */
let otherNames: { name: string; month: number }[] | undefined;

/** The month from 1 that a name or its first letters stand for. 0 if there is none, or more than one. */
export function monthNamed(typed = ''): number {
  const start = typed.toLowerCase();
  const english = ENGLISH.findIndex((name) => name.startsWith(start)) + 1;
  if (english > 0) return english;
  otherNames ??= [...OTHER_LANGUAGES.flatMap(namesIn), { name: 'mrz', month: 3 }];
  const [month = 0, other] = new Set(
    otherNames.filter(({ name }) => name.startsWith(start)).map((each) => each.month),
  );
  return other === undefined ? month : 0;
}

function namesIn(language: string): { name: string; month: number }[] {
  return (['long', 'short'] as const).flatMap((length) => {
    const format = new Intl.DateTimeFormat(language, { day: 'numeric', month: length, timeZone: 'UTC' });
    return ENGLISH.map((_, index) => ({
      name:
        format
          .formatToParts(Date.UTC(2001, index))
          .find(({ type }) => type === 'month')
          ?.value.toLowerCase() ?? '',
      month: index + 1,
    }));
  });
}
