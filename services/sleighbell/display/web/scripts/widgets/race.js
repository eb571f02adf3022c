/* exported Race */

/** A chart of the running totals. The leaders' lines end in their places, so colour is not needed. */
const Race = (() => {
  const WIDTH = 300;
  const HEIGHT = 170;
  const EDGE = 14;
  const LEADERS = 3;

  function running(row) {
    let sum = 0;
    return [0, ...row.cells.map((points) => (sum += points || 0))];
  }

  function chart(scores) {
    const rows = scores.rows.slice().sort((a, b) => a.place - b.place);
    const top = Math.max(1, ...rows.map((row) => Math.max(...running(row))));
    const x = (round) => EDGE / 2 + (round * (WIDTH - 3.5 * EDGE)) / scores.columns.length;
    const y = (total) => HEIGHT - 1.5 * EDGE - (total * (HEIGHT - 2.5 * EDGE)) / top;
    let free = 0;

    function trace(row, rank) {
      const totals = running(row);
      const points = totals.map((total, round) => `${x(round)},${y(total)}`);
      if (rank >= LEADERS) return Dom.svg("polyline", { points: points.join(" ") });
      // Badges of close finishers step down, so that none hides another.
      const cy = Math.max(y(totals[totals.length - 1]), free);
      const cx = WIDTH - EDGE;
      free = cy + 23;
      return Dom.svg(
        "g",
        { class: `leader rank-${rank}` },
        Dom.svg("polyline", { points: points.join(" ") }),
        Dom.svg("path", { class: "pointer", d: `M${points[points.length - 1]} ${cx},${cy}` }),
        Dom.svg("circle", { cx, cy, r: 11 }),
        Dom.svg("text", { x: cx, y: cy + 5.5 }, row.place)
      );
    }

    const tick = (name, index) =>
      Dom.svg("text", { x: x(index + 1), y: HEIGHT - 3, class: "tick" }, name);
    return Dom.svg(
      "svg",
      {
        class: "race-chart",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": "The totals, round by round",
      },
      Dom.svg("path", { class: "axis", d: `M${x(0)} ${EDGE}V${y(0)}H${x(scores.columns.length)}` }),
      scores.columns.map(tick),
      rows.map(trace).reverse()
    );
  }

  return { chart };
})();
