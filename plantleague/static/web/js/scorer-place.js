// The scorekeeper is drawn afresh at every change. Each of these notes where its player is before a drawing, and gives
// the function that puts them in the right place after it.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const focus = (root, element) => (element ?? root.querySelector("[data-prompt]"))?.focus({ preventScroll: true });

/** A new step starts at its top, unless the tap was on a button with `data-keep`, such as a stepper. */
export function placeAfterTap(root) {
  const focused = document.activeElement?.dataset.keep;
  return () => {
    const kept = all(root, "[data-keep]").find((each) => each.dataset.keep === focused);
    if (!kept) scrollTo(0, 0);
    focus(root, kept);
  };
}

/** News, of this match or another, leaves the folds, the scroll and the focus as they were. */
export function placeOnStep(root) {
  const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const folds = new Map(all(root, "summary").map((each) => [labelOf(each), each.parentElement.open]));
  const controls = () => all(root, "button, a, summary");
  const focused = controls().includes(document.activeElement) && labelOf(document.activeElement);
  const top = scrollY;
  return () => {
    for (const each of all(root, "summary")) {
      if (folds.has(labelOf(each))) each.parentElement.open = folds.get(labelOf(each));
    }
    scrollTo(0, top);
    const kept = controls().find((each) => labelOf(each) === focused);
    focus(root, kept);
  };
}
