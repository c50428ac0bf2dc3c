import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { Base64Decoder } from './base64-decoder.ts';

async function decode(text: string, pieceChars: number, isDataUrl: boolean) {
  const decoder = new Base64Decoder({ isDataUrl });
  async function* pieces() {
    for (let at = 0; at < text.length; at += pieceChars) yield text.slice(at, at + pieceChars);
  }
  const bytes = await buffer(decoder.decode(pieces()));
  return decoder.isValid ? bytes : null;
}

it('gives the same bytes wherever the text is split or wrapped', () =>
  fc.assert(
    fc.asyncProperty(
      fc.uint8Array({ maxLength: 900, size: 'max' }),
      fc.integer({ min: 1, max: 500 }),
      fc.boolean(),
      fc.constantFrom('base64', 'base64url'),
      async (bytes, pieceChars, isDataUrl, alphabet) => {
        const digits = Buffer.from(bytes).toString(alphabet).replace(/.{76}/g, '$&\r\n');
        const text = (isDataUrl ? 'data:image/png;base64,' : '') + digits;
        expect(await decode(text, pieceChars, isDataUrl)).toEqual(Buffer.from(bytes));
      },
    ),
    { seed: 16 },
  ));

it.each([
  ['a stray sign', 'QUJD'.repeat(200) + '!' + 'QUJ', false],
  ['padding in the middle', 'QQ==' + 'QUJD'.repeat(200), false],
  ['one digit too many', 'QUJDQ', false],
  ['a data URL that is not in base64', 'data:text/plain,QUJD', true],
])('refuses %s', async (_fault, text, isDataUrl) => {
  for (const pieceChars of [1, 7, 1000]) expect(await decode(text, pieceChars, isDataUrl)).toBeNull();
});
