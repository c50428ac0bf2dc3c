/** All that a parser process can do. Each entry loads a function of an input and a `TaskContext`. */
export const TASKS = {
  extract: async () => (await import('../reading/extract.ts')).extract,
  readWhole: async () => (await import('../reading/read-whole.ts')).readWhole,
  unpack: async () => (await import('../containers/unpack.ts')).unpack,
  renderPage: async () => (await import('../reading/render-page.ts')).renderPage,
  renderPicture: async () => (await import('../reading/render-picture.ts')).renderPicture,
  quoteBoxes: async () => (await import('../readers/pdf/quote-boxes.ts')).quoteBoxes,
  buildTables: async () => (await import('../tables/build-tables.ts')).buildTables,
  buildTextTables: async () => (await import('../tables/build-tables.ts')).buildTextTables,
  listTables: async () => (await import('../tables/queries/open-tables.ts')).listTables,
  query: async () => (await import('../tables/queries/run-query.ts')).runQuery,
  exportQuery: async () => (await import('../tables/queries/export-query.ts')).exportQuery,
  readRange: async () => (await import('../readers/sheets/read-range.ts')).readRange,
  compare: async () => (await import('../compare/compare-texts.ts')).compareTexts,
  ocrPicture: async () => (await import('../ocr/ocr-picture.ts')).ocrPicture,
  ocrPage: async () => (await import('../ocr/ocr-page.ts')).ocrPage,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
