/* exported Memory */

/** What this browser remembers. With storage forbidden, it lasts until the page is left. */
const Memory = (() => {
  function shelf(storage) {
    const fallback = new Map();
    return {
      get(key) {
        try {
          return window[storage].getItem(key);
        } catch (_forbidden) {
          return fallback.get(key);
        }
      },
      set(key, value) {
        try {
          window[storage].setItem(key, value);
        } catch (_forbidden) {
          fallback.set(key, value);
        }
      },
    };
  }

  return { device: shelf("localStorage"), tab: shelf("sessionStorage") };
})();
