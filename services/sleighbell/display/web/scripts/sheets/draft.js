/* exported Draft */

/** The game that is being set up. It outlives the sheet, so a look at the rules loses nothing. */
const Draft = (() => {
  const houses = new Map();
  const draft = { game: null, players: [], followVoice, house, plan };
  let spoken = { title: "", names: [] };

  /** The house rules of the chosen game: a file's name and text, and options on top of it. */
  function house() {
    if (!houses.has(draft.game)) houses.set(draft.game, { options: {}, rules: "", file: "" });
    return houses.get(draft.game);
  }

  function plan(players) {
    return { game: draft.game, players, options: house().options, rules: house().rules };
  }

  /** Takes in what has been set up by voice since we last looked. Gives the players if it is news. */
  function followVoice(view, games) {
    const before = spoken;
    const names = view.players.map((it) => it.name);
    const named = view.title !== before.title && games.find((it) => it.title === view.title);
    spoken = { title: view.title, names };
    if (named) draft.game = named.game;
    if (!named && names.join() === before.names.join()) return null;
    const removed = (it) => before.names.includes(it.name) && !names.includes(it.name);
    const kept = draft.players.filter((it) => !removed(it));
    const known = [...before.names, ...kept.map((it) => it.name)];
    const added = view.players.filter((it) => !known.includes(it.name));
    const seat = (it) => ({
      name: it.name,
      computer: it.computer ? "medium" : null,
      real_dice: it.real_dice,
    });
    return [...kept, ...added.map(seat)];
  }

  return draft;
})();
