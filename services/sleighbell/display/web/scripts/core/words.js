/* exported Words */

const Words = (() => {
  const MARK = /^(?:[-*•–·]\s+|#?\d{1,2}\s*[.):]\s*|\d{1,2}\s+[-–]\s+)/;

  /** Names as people type or paste them: with commas, on lines, or as a numbered list. */
  function names(text) {
    const numbered = /^\s*1[.)]/.test(text);
    return (numbered ? text.replace(/\s(?=\d{1,2}[.)]\s*\D)/g, "\n") : text)
      .replace(/(\d[.)])\t/g, "$1 ")
      .split(/[\n\r\t,;，、]| and | & /)
      .map((name) => name.trim().replace(MARK, "").replace(/^and /, "").replace(/\s+/g, " "))
      .filter(Boolean);
  }

  function list(items, most) {
    const shown =
      items.length > most
        ? [...items.slice(0, most - 1), `${items.length - most + 1} more`]
        : items;
    const last = shown.length - 1;
    return last < 1 ? shown.join("") : `${shown.slice(0, last).join(", ")} and ${shown[last]}`;
  }

  function count(number, noun) {
    return `${number} ${noun}${number === 1 ? "" : "s"}`;
  }

  return { count, list, names };
})();
