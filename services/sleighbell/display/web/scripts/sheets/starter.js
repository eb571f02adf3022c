/* exported Starter */

/** The button that starts a game. It asks before it replaces one that is being played. */
const Starter = (() => {
  /** `plan` gives a promise of the game to start. */
  function create(sheet, plan) {
    const element = h(".row");
    const primary = (label, onclick) =>
      Fields.button(label, onclick, { "data-key": "start", is: { primary: true } });

    function start(event) {
      const button = event.currentTarget;
      button.disabled = true;
      plan()
        .then((game) => Api.post("/api/games", game))
        .then(Table.accept)
        .then(sheet.close, sheet.fail)
        .then(() => (button.disabled = false));
    }

    function check(event) {
      const { game, over, title } = Table.view;
      if (!game || over) return start(event);
      const question = `${title} is still being played. It will be kept in past games.`;
      const answers = [
        Fields.button("Yes, replace it", start),
        primary("No, keep playing", sheet.close),
      ];
      Dom.fill(element, h("b", null, question), answers);
    }

    return Dom.fill(element, primary("Start the game", check));
  }

  return { create };
})();
