/* exported Notices */

/** One line at the top for the most pressing trouble. Settings lists them all. */
const Notices = (() => {
  const STALE = "This screen is out of date. Reconnecting to Sleighbell…";
  const element = h(".notices", { role: "status" });

  const dismissed = () => JSON.parse(Memory.tab.get("dismissed") || "[]");

  function dismiss() {
    Memory.tab.set("dismissed", JSON.stringify(Table.problems.map((problem) => problem.what)));
    Table.emit("status");
  }

  function pressing() {
    if (Table.stale) return { text: STALE, grave: true };
    const grave = Table.playable === false;
    if (!grave && Sound.locked())
      return { text: "This page is the speaker or microphone.", tap: true };
    const problems = Table.problems.filter((it) => grave || !dismissed().includes(it.what));
    if (!problems.length) return null;
    const { part, what, fix } = problems[0];
    return { text: `${what} ${fix}`, grave, more: problems.length - 1, loud: part === "room" };
  }

  function line(notice) {
    const button = (label, onclick) => h("button.button", { onclick }, label);
    return h(
      ".notice",
      { is: { grave: notice.grave } },
      Art.icon("warning"),
      Fit.box("p.words", null, notice.text),
      // Any tap unlocks the sound, so this button needs no handler.
      notice.tap && h("button.button.primary", null, "Tap for sound"),
      notice.loud && button("Help", LoudRoom.open),
      notice.more > 0 && button(`${notice.more} more`, Settings.open),
      !notice.grave && !notice.tap && button("Hide", dismiss)
    );
  }

  function show() {
    const notice = pressing();
    Dom.mark(document.body, "stale", Table.stale);
    Dom.draw(element, notice, () => notice && line(notice));
  }

  return { element, show };
})();
