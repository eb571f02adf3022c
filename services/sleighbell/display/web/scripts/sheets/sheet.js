/* exported Sheet */

/** A page that opens over the screen. The screen stays connected, and stays the speaker. */
const Sheet = (() => {
  const element = h(".sheets");
  const error = h("p.error", { role: "alert" });
  let current = null;

  function clear() {
    if (current) current.endings.forEach((end) => end());
    Dom.fill(element);
    Dom.fill(error);
  }

  /** `build` is given the sheet, and gives its content. */
  function open(title, build) {
    if (!Table.view) return;
    const opener = current ? current.opener : document.activeElement;
    clear();
    const body = h(".sheet-body", { tabindex: "0", role: "group", "aria-label": title });
    const footer = h(".sheet-footer");
    const endings = [];
    const sheet = {
      title,
      opener,
      endings,
      footer,
      on: (event, listen) => endings.push(Table.on(event, listen)),
      failure: null,
      fail(failure) {
        sheet.failure = failure;
        if (current === sheet) Dom.fill(error, failure ? failure.message : "");
      },
      close: () => current === sheet && close(),
      /** A place that is filled when the answer comes. */
      later(answer, draw) {
        const place = h("div", null, h("p.quiet", null, "One moment…"));
        answer.then(
          (value) => current === sheet && Dom.fill(place, draw(value)) && Fit.all(),
          (failure) =>
            Dom.fill(
              place,
              Fields.button("Try again", () => open(title, build))
            ) && sheet.fail(failure)
        );
        return place;
      },
    };
    current = sheet;
    const leave = Fields.button([Art.icon("close"), "Close"], close);
    const heading = h(".sheet-heading", null, h("h1", null, title), leave);
    Dom.fill(body, build(sheet));
    Dom.fill(
      element,
      h(".sheet", { role: "dialog", "aria-label": title }, heading, body, error, footer)
    );
    Dom.mark(document.body, "covered", true);
    DoubleTap.mark();
    Fit.all();
    (body.querySelector("[data-first]") || leave).focus();
  }

  function close() {
    if (!current) return;
    const opener = current.opener;
    clear();
    current = null;
    Dom.mark(document.body, "covered", false);
    if (opener && opener.dataset.key !== "menu") opener.focus();
    Table.emit("status");
  }

  function section(title, ...children) {
    return h("section.part", null, h("h2", null, title), children);
  }

  const row = (...children) => h(".row", null, children);

  return { close, element, open, row, section, showing: () => current && current.title };
})();
