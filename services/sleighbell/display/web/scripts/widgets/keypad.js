/* exported Keypad */

/** For real dice: tap each face that came up. The last one sends them. */
const Keypad = (() => {
  const PIPS = ["one", "two", "three", "four", "five", "six"];

  const pips = (face) => PIPS.indexOf(face.value) + 1;

  function keys(keypad) {
    const tally = h("span.fitted");
    let entered = [];

    function count() {
      const left = keypad.count - entered.length;
      Dom.fill(
        tally,
        entered.length
          ? `${entered.map((it) => pips(it) || it.label).join(" ")} (${left} more)`
          : `Tap ${Words.count(left, "face")}`
      );
    }

    function press(face) {
      entered.push(face);
      if (entered.length === keypad.count) {
        Moves.call(entered.map((it) => it.value).join(" "));
        entered = [];
      }
      count();
      Fit.all();
    }

    function rubOut() {
      entered.pop();
      count();
      Fit.all();
    }

    const key = (face) =>
      h(
        "button.button.choice.key",
        {
          "data-key": `face:${face.value}`,
          "aria-label": face.label,
          "data-repeats": true,
          onclick: () => press(face),
        },
        Fit.box(
          "span.words.pack",
          null,
          pips(face) ? Art.picture(`pips-${pips(face)}`) : face.label
        )
      );
    count();
    return [
      keypad.faces.map(key),

      h(".tally.fit", { role: "status" }, tally),
      h(
        "button.button.tool",
        { "aria-label": "Rub out the last die", "data-repeats": true, onclick: rubOut },
        Art.icon("undo")
      ),
    ];
  }

  /** The faces of a single die are among the choices already. */
  const wanted = (view) => Boolean(view.keypad) && view.keypad.count > 1;

  return { keys, wanted };
})();
