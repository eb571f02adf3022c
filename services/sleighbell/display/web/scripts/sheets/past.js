/* exported Past */

/** Past games: reopen, read, export and import. */
const Past = (() => {
  const WHEN = {
    day: "numeric",
    month: "long",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
  };

  function game(summary, sheet) {
    const id = summary.game_id;
    const onTable = id === Table.view.game_id;
    const state = [summary.over ? "finished" : "not finished", onTable && "on the table now"];
    const reopen = () =>
      Api.post(`/api/games/${id}/open`).then(Table.accept).then(sheet.close, sheet.fail);
    return Dom.dress(
      Sheet.section(
        summary.title,
        h("p", null, Words.list(summary.players, 8)),
        h(
          "p.quiet",
          null,
          [new Date(summary.started).toLocaleString([], WHEN), ...state].filter(Boolean).join(" · ")
        ),
        Sheet.row(
          !onTable && Fields.button("Reopen", reopen, { is: { primary: true } }),
          Fields.button("Scores and log", () => Record.open(id)),
          Record.exports(id, sheet)
        )
      ),
      { "data-game": id },
      []
    );
  }

  function open() {
    Sheet.open("Past games", (sheet) => [
      Sheet.row(
        Fields.file("Import a save file", (file) =>
          Api.upload("/api/games/import", file).then(open, sheet.fail)
        )
      ),
      sheet.later(Api.get("/api/games"), ({ games }) =>
        games.length
          ? games.map((it) => game(it, sheet))
          : h("p.part", null, "No game has been played yet.")
      ),
    ]);
  }

  return { open };
})();
