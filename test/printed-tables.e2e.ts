import { ledgerHtml } from './fixtures/ledger-markup.ts';
import { ledger } from './fixtures/ledgers.ts';
import { useBrowser } from './support/browser.ts';
import { useInstallation } from './support/installation.ts';
import { checkLedger } from './support/ledger-check.ts';

// .ci/check-printed-tables.ts does the same with LibreOffice as the producer.

const attache = useInstallation();
const newPage = useBrowser();

const ledgers = Array.from({ length: 10 }, (_, seed) => ledger(seed));

test.each(ledgers)(
  '$title with the borders $style.borders adds up to the cent from its PDF',
  async (source) => {
    const page = await newPage();
    await page.setContent(ledgerHtml(source));
    const pdf = await page.pdf({ preferCSSPageSize: true, printBackground: true });
    await checkLedger(await attache.signIn(), source, pdf, true);
  },
);
