/* exported Standings */

/** Everyone in order of place: from the score table, the podium, or else just the players. */
const Standings = (() => {
  const MOST_IN_ONE_COLUMN = 10;
  const MOST_WITH_DETAIL = 5;
  const LATEST_ROUNDS = 5;
  const MOST_GIFTS = 3;

  function entries(view) {
    const { scores, podium } = view.board;
    const find = (list, name) => list.find((it) => it.name === name);
    return view.players
      .map((player, seat) => {
        const row = scores && find(scores.rows, player.name);
        const end = podium && find(podium.places, player.name);
        const total = row ? row.total : player.score;
        return { player, seat, row, end, total, place: (end || row || {}).place };
      })
      .sort((a, b) => (a.place || 99) - (b.place || 99) || a.seat - b.seat);
  }

  /** The whole scoresheet is too small to read from a sofa, and is in the menu. */
  function rounds(row) {
    const played = row.cells.filter((points) => points !== null);
    const cells = played.slice(-LATEST_ROUNDS).map((points) => h("span.cell", null, points));
    return (
      played.length > 0 && Fit.box(".rounds", null, played.length > LATEST_ROUNDS && "… ", cells)
    );
  }

  function detail(entry) {
    if (entry.player.gifts) return null;
    if (entry.end && entry.end.note) return Fit.box(".note", null, entry.end.note);
    return entry.row && rounds(entry.row);
  }

  function worth(entry, roomy) {
    if (entry.total !== undefined) return Fit.box(".total", null, entry.total);
    const { gifts, chips } = entry.player;
    if (entry.end && (!gifts || gifts.length > MOST_GIFTS))
      return Fit.box(".result", null, entry.end.result);
    const held = { gifts, chips: entry.end ? null : chips };
    return Fit.box(".holdings.pack", null, Gifts.holdings(held, roomy));
  }

  function line(entry, view, roomy, best) {
    const player = entry.player;
    const up = player.name === view.player;
    const share = best > 0 ? Math.max(0, entry.total) / best : 0;
    const badge =
      entry.total === undefined ? entry.place === 1 && Art.icon("star") : best > 0 && entry.place;
    return h(
      "li.standing",
      {
        "data-player": player.name,
        "data-total": entry.total,
        "data-travels": player.name,
        "aria-current": up && "true",
        is: { up, away: player.away, first: entry.place === 1 && best !== 0 },
      },
      h("span.race", { style: { width: `${100 * share}%` } }),
      Fit.box(".place", null, up ? Art.icon("up") : badge),
      h(
        ".who",
        null,
        Fit.box(".name", null, player.name, player.away && " (away)"),
        roomy && detail(entry)
      ),
      worth(entry, roomy)
    );
  }

  function lines(view) {
    const found = entries(view);
    const best = Math.max(...found.map((entry) => entry.total));
    const columns = found.length > MOST_IN_ONE_COLUMN ? 2 : 1;
    const height = `${100 / Math.ceil(found.length / columns)}%`;
    const roomy = found.length <= MOST_WITH_DETAIL;
    return h(
      "ol",
      { is: { split: columns === 2, roomy } },
      found.map((entry) => Dom.dress(line(entry, view, roomy, best), { style: { height } }, []))
    );
  }

  function create() {
    const element = h("section.standings", { "aria-label": "Standings" });
    let drawn = "";

    function show(view) {
      const facts = [view.board.scores, view.board.podium, view.players, view.player];
      const order = entries(view)
        .map((entry) => entry.seat)
        .join();
      const before = drawn && drawn !== order && Motion.places(element);
      drawn = order;
      Dom.mark(element, "wide", view.players.length > MOST_IN_ONE_COLUMN);
      Dom.draw(element, facts, () => lines(view));
      return () => before && Motion.travel(element, before, 600, 1);
    }

    return { element, show };
  }

  return { create };
})();
