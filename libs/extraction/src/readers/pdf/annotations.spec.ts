import { PDFHexString } from 'pdf-lib';
import { annotate, type Canvas, column, drawnPdf } from '../../../../../test/fixtures/pdf-drawing.ts';
import { linesOf, readingOf } from '../../../../../test/fixtures/pdf.ts';

const besideLine = (top: number, width = 150) => ({ x: 150, y: 796 - top, width, height: 14 });

function addNote(canvas: Canvas, subtype: string, text: string, more = {}) {
  annotate(canvas, subtype, { Rect: [50, 640, 300, 655], Contents: PDFHexString.fromText(text), ...more });
}

describe('a filled form', () => {
  it('has each value on the line of its label', async () => {
    const pdf = drawnPdf(({ document, page, write }) => {
      const form = document.getForm();
      write(
        ...['Name', 'Port', 'Insured', 'Paid', 'Secret'].map(
          (label, line) => column([label], 50, 100 + 20 * line)[0],
        ),
      );
      const name = form.createTextField('name');
      name.setText('Zoë Example');
      name.addToPage(page, besideLine(100));
      const port = form.createDropdown('port');
      port.addOptions(['North', 'South']);
      port.select('South');
      port.addToPage(page, besideLine(120));
      const insured = form.createCheckBox('insured');
      insured.addToPage(page, besideLine(140, 14));
      insured.check();
      form.createCheckBox('paid').addToPage(page, besideLine(160, 14));
      const secret = form.createTextField('secret');
      secret.setText('never shown');
      secret.enablePassword();
      secret.addToPage(page, besideLine(180));
    });
    expect(await linesOf(pdf)).toEqual([
      'Name\tZoë Example',
      'Port\tSouth',
      'Insured\t[x]',
      'Paid\t[ ]',
      'Secret',
    ]);
  });

  it('marks the one radio button that is chosen', async () => {
    const pdf = drawnPdf(({ document, page, write }) => {
      write(['Sail', 50, 100], ['Motor', 50, 120]);
      const drive = document.getForm().createRadioGroup('drive');
      drive.addOptionToPage('sail', page, besideLine(100, 14));
      drive.addOptionToPage('motor', page, besideLine(120, 14));
      drive.select('motor');
    });
    expect(await linesOf(pdf)).toEqual(['Sail\t[ ]', 'Motor\t[x]']);
  });

  it('is read when its fields are not listed in a form', async () => {
    const pdf = drawnPdf((canvas) => {
      canvas.write(['Berth', 50, 100]);
      const field = { FT: 'Tx', T: PDFHexString.fromText('berth'), V: PDFHexString.fromText('Seventeen') };
      addNote(canvas, 'Widget', '', { ...field, Rect: [150, 696, 300, 710] });
    });
    expect(await linesOf(pdf)).toEqual(['Berth\tSeventeen']);
  });
});

describe('annotations', () => {
  it('that are typed stand in their place, comments come last, and hidden ones are left out', async () => {
    const pdf = drawnPdf((canvas) => {
      canvas.write(['Above', 50, 100], ['Below', 50, 200]);
      addNote(canvas, 'Text', 'Check this\rfigure');
      addNote(canvas, 'FreeText', 'Typed in 東京');
      addNote(canvas, 'FreeText', 'Hidden', { F: 2 });
      addNote(canvas, 'Link', 'A link');
    });
    expect(await linesOf(pdf)).toEqual(['Above', 'Typed in 東京', 'Below', '[Comment: Check this figure]']);
  });

  it('are the text of a page that has no other', async () => {
    const pdf = await drawnPdf((canvas) => {
      canvas.page.drawRectangle({ x: 40, y: 600, width: 300, height: 80, borderWidth: 1 });
      addNote(canvas, 'FreeText', 'Only this');
    });
    expect(await readingOf(pdf)).toMatchObject({ text: '[Page 1]\nOnly this\n', pixelPages: [] });
  });
});
