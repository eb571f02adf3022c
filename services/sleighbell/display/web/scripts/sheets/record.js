/* exported Record */

/** One game: its whole scoresheet, its log, and its exports. */
const Record = (() => {
  const PAGE = 100;
  const MARKED = { correction: "Correction", undo: "Undo", redo: "Redo" };

  function scoresheet(scores) {
    const head = (text) => h("th", { scope: "col" }, text);
    const row = (it) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, it.name),
        it.cells.map((cell) => h("td", null, cell)),
        h("td.sum", null, it.total)
      );
    const table = h(
      "table",
      null,
      h("tr", null, ["Player", ...scores.columns, "Total"].map(head)),
      scores.rows.map(row)
    );
    return h(".wide-table", { tabindex: "0", role: "group", "aria-label": "Scoresheet" }, table);
  }

  function holdings(player) {
    return h(
      "li.holder",
      null,
      h("b", null, player.name),
      h("span.held", null, Gifts.holdings(player, true))
    );
  }

  function entry(it) {
    const mark = MARKED[it.kind];
    return h(
      "li",
      null,
      mark && h("span.pill", null, mark),
      h("b", null, it.action),
      " ",
      h("span.quiet", null, it.lines.join(" "))
    );
  }

  function log(entries) {
    const rest = entries.slice().reverse();
    const list = h("ol.log");
    const turnPage = () => {
      Dom.dress(list, null, rest.splice(0, PAGE).map(entry));
      earlier.hidden = !rest.length;
    };
    const earlier = Fields.button("Earlier moves", turnPage);
    turnPage();
    return [list, earlier];
  }

  function exports(id, sheet) {
    const save = (label, file) =>
      Fields.button([Art.icon("download"), label], () =>
        Api.download(`/api/games/${id}/${file}?paper=${Printing.paper()}`).catch(sheet.fail)
      );
    return [save("CSV", "results.csv"), save("PDF", "results.pdf"), save("Save file", "save")];
  }

  function open(id) {
    Sheet.open("Scores and log", (sheet) =>
      sheet.later(Api.get(`/api/games/${id}`), ({ summary, view, log: entries }) => [
        Sheet.section(
          summary.title,
          view.board.scores
            ? scoresheet(view.board.scores)
            : h("ul.holders-list", null, view.players.map(holdings)),
          Sheet.row(exports(id, sheet), Printing.paperField())
        ),
        Sheet.section("The log, newest first", log(entries)),
      ])
    );
  }

  return { exports, open };
})();
