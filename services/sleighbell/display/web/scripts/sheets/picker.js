/* exported Picker */

/** Every choice, when there are too many for one row. It closes once they have been answered. */
const Picker = (() => {
  /** The words that every label begins with, which need saying only once. */
  function sharedStart(choices) {
    const labels = choices.map((choice) => choice.label.split(" "));
    const differs = (word, index) =>
      labels.some((it) => it[index] !== word || it.length === index + 1);
    return labels[0].slice(0, labels[0].findIndex(differs)).join(" ");
  }

  function choices(view) {
    const start = view.choices.length > 1 ? sharedStart(view.choices) : "";
    const short = (choice) => choice.label.slice(start.length).trim();
    const button = (choice) =>
      h(
        "button.button.choice",
        Object.assign(Moves.tap(choice), { "aria-label": choice.label }),
        short(choice)
      );
    const tiny = view.choices.every((choice) => short(choice).length <= 3);
    return [
      start && h("h2", null, `${start}…`),
      h(".grid", { is: { tiny } }, view.choices.map(button)),
    ];
  }

  function open() {
    const view = Table.view;
    const asked = (it) => JSON.stringify([it.player, it.choices, it.keypad, it.throws]);
    Sheet.open(view.prompt, (sheet) => {
      sheet.on("view", (next) => asked(next) !== asked(view) && sheet.close());
      sheet.on("refused", (message) => sheet.fail({ message }));
      const content = h(
        ".picker",
        null,
        Keypad.wanted(view) && h(".grid", null, Keypad.keys(view.keypad)),
        choices(view)
      );
      content.querySelector("button").dataset.first = "";
      return content;
    });
  }

  return { open };
})();
