// The usual way to read a whole file in Node.
export const READERS = {
  async unpdf(bytes: Buffer) {
    const { extractText, getDocumentProxy } = await import('unpdf');
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    try {
      return (await extractText(pdf)).text.join('\n');
    } finally {
      await pdf.loadingTask.destroy();
    }
  },

  async exceljs(bytes: Buffer) {
    const { Workbook } = (await import('exceljs')).default;
    const lines: string[] = [];
    for (const sheet of (await new Workbook().xlsx.load(bytes)).worksheets)
      sheet.eachRow((row) => lines.push(JSON.stringify(row.values)));
    return lines.join('\n');
  },
};
