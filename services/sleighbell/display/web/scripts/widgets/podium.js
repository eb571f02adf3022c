/* exported Podium */

/** The end of a game: the top three, the race, and the best moments. */
const Podium = (() => {
  const STEPS = 3;

  function step(places, rank) {
    const names = places.map((it) => it.name);
    const shared = places.every((it) => it.result === places[0].result);
    return h(
      `.step.rank-${rank}`,
      null,
      rank === 0 && h(".crown", null, Art.picture("crown")),
      Fit.box(".name", null, Words.list(names, 3)),
      h(
        ".block",
        null,
        Fit.box(".number", null, places[0].place),
        Fit.box(".result", null, shared && places[0].result)
      )
    );
  }

  function steps(podium) {
    const ranks = Array.from(new Set(podium.places.map((it) => it.place))).sort((a, b) => a - b);
    const sharing = (place) => podium.places.filter((it) => it.place === place);
    return h(
      ".steps",
      null,
      ranks.slice(0, STEPS).map((place, rank) => step(sharing(place), rank))
    );
  }

  function create() {
    const element = h("section.podium", { "aria-label": "The result" });

    function show(view) {
      const { podium, scores } = view.board;
      const moment = (text) => h("span.moment", null, Art.icon("star"), text);
      const changed = Dom.draw(element, [podium, scores], () => [
        h(".honours", null, steps(podium), scores && h(".chart", null, Race.chart(scores))),
        podium.moments.length > 0 && Fit.box(".moments", null, podium.moments.map(moment)),
      ]);
      return () =>
        changed &&
        Dom.all(".step", element).forEach((it, rank) => Motion.pop(it, 600 - 250 * rank));
    }

    return { element, show };
  }

  return { create };
})();
