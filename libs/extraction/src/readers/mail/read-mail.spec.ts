import iconv from 'iconv-lite';
import { excerptText } from '#excerpt';
import { eml, msg } from '../../../../../test/fixtures/mail.ts';
import { quarters } from '../../../../../test/fixtures/pictures.ts';
import { detectionOf, extractionOf } from '../../../../../test/fixtures/reading.ts';

async function read(file: string | Uint8Array, name = 'file') {
  const { excerpt, warnings } = await extractionOf(file, { name });
  return { text: excerptText(excerpt), codes: warnings.map(({ code }) => code) };
}

describe('an .eml', () => {
  it('gives who wrote to whom and when, the subject, the attachments and the body', async () => {
    const file = eml({
      subject: 'Bürostühle',
      text: '7.480,00 €',
      attachments: { '../Preise 3/24.csv': 'a,b' },
    });
    expect(await read(file)).toEqual({
      text:
        'From: Orders <orders@supplier.example>\nTo: buying@shop.example\nDate: Tue, 04 Mar 2025 00:15:00 +0100\n' +
        'Subject: Bürostühle\nAttachments:\n- Preise 3_24.csv (3 bytes)\n\n7.480,00 €\n',
      codes: [],
    });
  });

  it.each([
    ['koi8-r', 'Привет'],
    ['iso-2022-jp', '見積書です'],
    ['gb2312', '报价单'],
    ['windows-1252', 'It’s £5'],
  ])('is read in the %s that it names', async (charset, text) => {
    const file = eml({ text, charset });
    expect(await read(file)).toEqual({ text: expect.stringContaining(text), codes: [] });
  });

  it('that names no encoding has a warning', async () => {
    const file = iconv.encode(
      'From: a@shop.example\nSubject: Счёт\n\nОплатите счёт до пятницы\n',
      'windows-1251',
    );
    expect(await read(file, 'a.eml')).toEqual({
      text: 'From: a@shop.example\nSubject: Счёт\n\nОплатите счёт до пятницы\n',
      codes: ['encoding_guessed'],
    });
  });

  it('gives its HTML body once, which keeps what is struck out', async () => {
    const { text } = await read(eml({ text: 'Due in 60 30 days', html: '<p>Due in <s>60</s> 30 days</p>' }));
    expect(text.split('\n\n').slice(1)).toEqual(['Due in ~~60~~ 30 days\n']);
  });

  it('keeps a pasted picture, and drops a signature’s logo', async () => {
    const [chart, logo] = await Promise.all(
      [quarters(600, 90), quarters(360, 120)].map((it) => it.png().toBuffer()),
    );
    const html = '<p>See <img src="cid:image1.png"></p><p>Regards <img width=180 src="cid:image2.png"></p>';
    const { text } = await read(eml({ html, attachments: { 'image1.png': chart, 'image2.png': logo } }));
    expect(text).toMatch(/- image1\.png[^]*See\s+\[Picture 1\] \(attached as image1\.png\)/);
    expect(text).not.toMatch(/image2|Picture 2/);
  });

  it('says that a picture on the web is not fetched, and drops a tracking pixel', async () => {
    const html =
      '<p>Hi <img src="https://shop.example/a.png" alt="Plan"><img src="https://shop.example/t.gif" width=1 height=1>';
    expect((await read(eml({ html }))).text).toMatch(
      /Hi\s+\[Picture 1\] \(Plan\)\n\n\[Pictures .* not fetched\]\n$/,
    );
  });

  it('names an attachment that has no name by its type', async () => {
    const part = (type: string) => `--b\nContent-Type: ${type}\nContent-Disposition: attachment\n\na,b\n`;
    const file = `From: a@shop.example\nContent-Type: multipart/mixed; boundary=b\n\n${part('text/csv')}${part('text/calendar')}--b--\n`;
    expect((await read(file, 'a.eml')).text).toMatch(/attachment-1\.csv .*\n- attachment-2\.ics /);
  });

  it('that calls its UTF-8 ASCII is read as UTF-8', async () => {
    const file = 'From: a@shop.example\nContent-Type: text/plain; charset=us-ascii\n\nGrüße\n';
    expect((await read(file, 'a.eml')).text).toContain('Grüße');
  });

  it('that is cut short has a warning', async () => {
    const file = eml({ text: 'Hello', attachments: { 'a.txt': 'x'.repeat(900) } });
    expect(await read(file.subarray(0, -300))).toEqual({
      text: expect.stringContaining('Hello'),
      codes: ['damaged'],
    });
  });

  it('is not what a note that quotes a mail is', async () => {
    const note = 'From: Orders\nTo: Buying\nSubject: Offer\n\nHello';
    expect(await detectionOf(note, 'a.txt')).toMatchObject({ format: 'text' });
    expect(await detectionOf(eml({ text: 'Hello' }), 'a.txt')).toMatchObject({ format: 'eml', kind: 'mail' });
  });
});

describe('an Outlook .msg', () => {
  it('gives its headers, attachments and body', async () => {
    const file = msg({
      body: 'Grüße',
      attachments: { 'a.txt': 'Tea' },
      forwarded: { subject: 'Earlier', body: 'Old' },
    });
    const { text, codes } = await read(file);
    expect(text).toMatch(
      /^From: Orders <orders@supplier.example>\nTo: Buying <buying@shop.example>\nSubject: Offer\n/,
    );
    expect(text).toMatch(/Attachments:\n- a.txt \(3 bytes\)\n- Earlier.msg \(.*\)\n\nGrüße\n$/);
    expect(codes).toEqual([]);
  });

  it.each([
    ['its code page', 'shift_jis', { codePage: 932, internetCodePage: 50220 }, '見積書', []],
    ['its language', 'windows-1251', { locale: 1049, internetCodePage: 65001 }, 'Счёт', []],
    ['its language and region', 'gbk', { locale: 2052 }, '报价单', []],
    ['a guess', 'windows-1251', {}, 'Оплатите счёт до пятницы', ['encoding_guessed']],
  ])('in a legacy encoding is read by %s', async (_how, encoding, numbers, words, codes) => {
    const file = msg({ subject: words, body: words, encoding, numbers });
    expect(await read(file)).toEqual({
      text: expect.stringContaining(`Subject: ${words}\n\n${words}\n`),
      codes,
    });
  });

  it('gives an HTML body in its own code page', async () => {
    const html = iconv.encode('<body><p>Łódź</p></body>', 'iso-8859-2');
    expect((await read(msg({ html, numbers: { internetCodePage: 28592 } }))).text).toMatch(/\n\nŁódź\n$/);
  });

  it('whose subject claims to be a number is unreadable', async () => {
    const name = (type: string) => Buffer.from(`0037${type}`, 'utf16le').toString('latin1');
    const file = Buffer.from(
      msg({ body: 'Hi' }).toString('latin1').replace(name('001F'), name('0003')),
      'latin1',
    );
    await expect(read(file)).rejects.toThrow('unreadable');
  });

  it('gives the HTML that its RTF body wraps, with its table', async () => {
    const tag = (html: string) => String.raw`{\*\htmltag96 ${html}}`;
    const cells = String.raw`Chair${tag('<td>')}\htmlrtf \tab\htmlrtf0 4 \'80${tag('<tr><td>')}Desk${tag('<td>')}20`;
    const rtf = String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1 ${tag('<table><tr><td>')}${cells}${tag('</table>')}}`;
    expect((await read(msg({ rtf }))).text).toMatch(/\| Chair \| 4 € \|[^]*\| Desk \| 20 \|/);
  });

  it('gives an RTF body', async () => {
    const rtf = String.raw`{\rtf1\ansi\ansicpg1252 The fee is \'a32,400\par}`;
    expect((await read(msg({ rtf }))).text).toMatch(/\n\nThe fee is £2,400\n$/);
  });
});
