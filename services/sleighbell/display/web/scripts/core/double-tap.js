/* exported DoubleTap */

/**
 * Makes a double tap act once. The revision alone cannot: the next view comes sooner than the
 * second tap, and puts a new button under the finger.
 */
const DoubleTap = (() => {
  const WITHIN_MS = 350;
  const WITHIN_PIXELS = 24;
  let first = null;
  let timer = 0;

  /** Tells assistive technology that moves are not being taken. Call after drawing any. */
  function mark() {
    Dom.all("[data-move]").forEach((it) =>
      it.setAttribute("aria-disabled", String(Boolean(first)))
    );
  }

  function remember(tap) {
    first = tap;
    mark();
    clearTimeout(timer);
    if (tap) timer = setTimeout(() => remember(null), WITHIN_MS);
  }

  function filter(event) {
    const byKey = event.detail === 0;
    const button = event.target.closest("button:not([data-repeats]), .holders");
    if (byKey || !button) return;
    const near =
      first && Math.hypot(event.clientX - first.x, event.clientY - first.y) < WITHIN_PIXELS;
    if (near || (first && button.hasAttribute("data-move"))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      remember({ x: event.clientX, y: event.clientY });
    }
  }

  return { mark, listen: () => document.addEventListener("click", filter, true) };
})();
