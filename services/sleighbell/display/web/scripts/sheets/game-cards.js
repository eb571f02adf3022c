/* exported GameCards */

/** A card for each game, which says how it goes and how long it takes. */
const GameCards = (() => {
  function card(it, choose) {
    const chosen = it.game === Draft.game;
    const size = `${it.least_players} to ${it.most_players} players`;
    const about = [
      h("b", null, it.title, chosen && Art.icon("tick")),
      h("span", null, it.summary),
      h("small", null, `About ${Words.count(it.minutes, "minute")} · ${size}`),
    ];
    const attributes = {
      "aria-pressed": String(chosen),
      "data-key": `game:${it.game}`,
      onclick: () => choose(it.game),
    };
    return h("button.game-card", attributes, Art.picture(it.picture), h("span.about", null, about));
  }

  function create(choose) {
    const element = h(".game-cards");
    const show = (games) =>
      Dom.draw(element, [games, Draft.game], () => games.map((it) => card(it, choose)));
    return { element, show };
  }

  return { create };
})();
