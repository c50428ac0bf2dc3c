import { extract } from 'attache/extract';

const { text, warnings } = await extract(process.argv[2] ?? 'report.pdf', { budget: Infinity });
console.log(text, warnings);
