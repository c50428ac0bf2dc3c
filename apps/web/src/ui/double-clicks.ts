/**
 * A button's first click often puts another control in its place: the next file's X, or Stop for Send. So the second
 * click of a double click presses nothing, except a button with `data-repeats`, such as one that turns pages.
 */
export function ignoreDoubleClicks(): void {
  const ignoreSecond = (event: MouseEvent) => {
    const control = (event.target as Element).closest('button, summary, a');
    if (event.detail < 2 || !control || control.hasAttribute('data-repeats')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', ignoreSecond, { capture: true });
}
