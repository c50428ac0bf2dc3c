import type { Range } from '../addresses.ts';
import { SheetLayout } from '../sheet-layout.ts';
import { countPictures, type Overlay, type Row, type Sheet } from '../workbook.ts';

const ROWS_PER_BATCH = 500;

/** A sheet that is parsed whole, and held in memory. */
export class SheetDraft {
  readonly rows: Row[] = [];
  readonly merges: Range[] = [];
  readonly hiddenColumns: { first: number; last: number }[] = [];
  readonly overlays: Overlay[] = [];
  name = '';
  hidden = false;

  toSheet(): Sheet {
    const layout = new SheetLayout();
    for (const range of this.merges) layout.merge(range);
    for (const { first, last } of this.hiddenColumns) layout.hideColumns(first, last);
    layout.addOverlays(this.overlays);
    const rows = [...layout.apply(this.rows.filter(({ cells }) => cells.length > 0)), ...layout.finish()];
    return {
      name: this.name,
      hidden: this.hidden,
      countPictures: () => countPictures(this.overlays),
      *rows() {
        for (let start = 0; start < rows.length; start += ROWS_PER_BATCH)
          yield rows.slice(start, start + ROWS_PER_BATCH);
      },
    };
  }
}
