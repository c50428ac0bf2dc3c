const NEW = 'new';

type HistoryStep = 'pushState' | 'replaceState';

/** Null stands for a new chat. */
export const addressOf = (id: string | null): string => `?chat=${id ?? NEW}`;

/**
 * The page's address and history. While a sheet is open, the history has one more entry, so that Back closes the
 * sheet. A change of address waits until that entry is gone, or it would be made to the wrong entry.
 */
class Route extends EventTarget {
  private readonly sheets: (() => void)[] = [];
  private sheetEntry: 'absent' | 'present' | 'leaving' = 'absent';
  private waiting: { search: string; step: HistoryStep } | undefined;

  constructor() {
    super();
    addEventListener('popstate', () => this.onPop());
  }

  /** Undefined when the address names no chat. */
  get chatId(): string | null | undefined {
    const id = new URLSearchParams(this.waiting?.search ?? location.search).get('chat');
    if (!id) return undefined;
    return id === NEW ? null : id;
  }

  showChat(id: string | null, step: HistoryStep): void {
    if (id !== this.chatId) this.change(addressOf(id), step);
  }

  clear(): void {
    this.change('', 'replaceState');
  }

  /** Back calls `close`, until the returned function is called. */
  closeOnBack(close: () => void): () => void {
    this.sheets.push(close);
    this.updateSheetEntry();
    return () => {
      const place = this.sheets.indexOf(close);
      if (place >= 0) this.sheets.splice(place, 1);
      this.updateSheetEntry();
    };
  }

  private change(search: string, step: HistoryStep): void {
    if (this.sheetEntry === 'absent') history[step](null, '', location.pathname + search);
    else this.waiting = { search, step: this.waiting?.step === 'pushState' ? 'pushState' : step };
  }

  private updateSheetEntry(): void {
    if (this.sheets.length > 0 && this.sheetEntry === 'absent') {
      history.pushState(null, '');
      this.sheetEntry = 'present';
    } else if (this.sheets.length === 0 && this.sheetEntry === 'present') {
      history.back();
      this.sheetEntry = 'leaving';
    }
  }

  private onPop(): void {
    const { sheetEntry, waiting } = this;
    this.sheetEntry = 'absent';
    this.waiting = undefined;
    if (waiting) this.change(waiting.search, waiting.step);
    if (sheetEntry === 'present') this.sheets.pop()?.();
    this.updateSheetEntry();
    this.dispatchEvent(new Event('change'));
  }
}

export const route = new Route();
