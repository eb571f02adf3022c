/* exported Choices */

/** The prompt, and a button for whatever can be done about it. */
const Choices = (() => {
  const MOST_IN_A_ROW = 6;

  const plain = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, "");

  /** The table's own commands that answer the prompt, when the game has nothing to ask. */
  function answers(view) {
    let ids = [];
    if (view.confirming) ids = ["yes", "no"];
    else if (view.paused) ids = ["resume"];
    else if (view.over) ids = ["play-again", "new-game"];
    else if (view.busy && !view.choices.length) ids = ["pause"];
    return view.actions.filter((action) => ids.includes(action.id));
  }

  function button(choice, after) {
    const phrase = choice.phrases[0];
    // "Number 12" needs no note that it is said "number twelve".
    const readAloud = new RegExp(`^${plain(choice.label).replace(/\d+/g, ".+")}$`);
    const differs = phrase && !readAloud.test(plain(phrase));
    return h(
      "button.button.choice",
      Moves.tap(choice, after),
      Fit.box("span.words", null, choice.label, differs && h("small", null, ` “${phrase}”`))
    );
  }

  function opener(label, sheet) {
    return h(
      "button.button.choice.more",
      { "data-key": "more", onclick: sheet.open },
      Fit.box("span.words", null, label)
    );
  }

  /** Among forty numbers, "Deal the gifts" is the one that would not be looked for. */
  function oddOnesFirst(choices) {
    const numbered = (choice) => /\d/.test(choice.label);
    return [...choices.filter((it) => !numbered(it)), ...choices.filter(numbered)];
  }

  function buttons(view) {
    const urgent = answers(view);
    if (view.confirming || view.paused) return urgent.map((it) => button(it));
    if (!view.game) return opener("Set up a game", Setup);
    const offered = [...view.choices, ...urgent];
    if (Keypad.wanted(view)) {
      const keypad = view.keypad;
      const inRow = keypad.faces.length <= MOST_IN_A_ROW && offered.length <= 1;
      if (inRow) return [Keypad.keys(keypad), offered.map((it) => button(it))];
      return [opener("Enter the dice…", Picker), offered.slice(0, 3).map((it) => button(it))];
    }
    if (offered.length <= MOST_IN_A_ROW) return offered.map((it) => button(it));
    return [
      oddOnesFirst(offered)
        .slice(0, 3)
        .map((it) => button(it)),
      opener(`All ${offered.length} choices…`, Picker),
    ];
  }

  function create() {
    const prompt = h(".prompt");
    const row = h(".choices", { role: "group", "aria-label": "What can be done now" });
    const element = h("section.asking", null, prompt, row);

    function show(view, waitingFor) {
      const words = waitingFor ? `Waiting for ${waitingFor}.` : view.prompt;
      const facts = [
        view.choices,
        answers(view),
        view.keypad,
        view.keypad && view.rev,
        !view.game,
        waitingFor,
      ];
      Dom.draw(prompt, words, () => Fit.box(".words", { id: "prompt" }, words));
      Dom.draw(row, facts, () => !waitingFor && buttons(view));
      row.dataset.count = row.childElementCount;
      Dom.mark(element, "crowded", row.childElementCount > 3);
      return focus;
    }

    /** A remote's OK key should always have a move under it. */
    function focus() {
      const first = row.querySelector("button");
      if (first && document.activeElement === document.body) first.focus({ preventScroll: true });
    }

    return { element, show };
  }

  return { button, create };
})();
