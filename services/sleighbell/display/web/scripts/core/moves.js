/* exported Moves */

/** Sends what is tapped or typed. */
const Moves = (() => {
  // The next view comes sooner than the second tap of a double tap, and puts a new button under
  // the finger. So the revision alone cannot make it act once.
  const DOUBLE_TAP_MS = 350;
  let resting = false;
  let sending = false;
  let drawnRev = null;

  function refuse(error) {
    Table.emit("refused", error.message);
  }

  /** Call when a view is on the screen: taps answer that one, not one still to be drawn. */
  function drawn(view) {
    drawnRev = view.rev;
    markResting();
  }

  function markResting() {
    Dom.all("[data-move]").forEach((it) => it.setAttribute("aria-disabled", String(resting)));
  }

  function rest() {
    resting = true;
    markResting();
    setTimeout(() => {
      resting = false;
      markResting();
    }, DOUBLE_TAP_MS);
  }

  function send(event, path, command) {
    const byKey = event.detail === 0;
    if (sending || (resting && !byKey)) return;
    if (!byKey) rest();
    sending = true;
    // While the host plays by itself the revision keeps moving, and "pause" must still land.
    command.rev = Table.view.busy ? null : drawnRev;
    Api.post(path, command)
      .then(Table.accept, refuse)
      .then(() => (sending = false));
  }

  /** The attributes of a button that makes a choice or takes an action. */
  function tap(choice, after) {
    return {
      "data-move": choice.id,
      "data-key": `move:${choice.id}`,
      onclick(event) {
        send(event, "/api/choose", { id: choice.id });
        if (after) after();
      },
    };
  }

  const call = (event, text) => send(event, "/api/say", { text });
  const say = (text) => Api.post("/api/say", { text }).then(Table.accept);
  const prefer = (changes) => Api.post("/api/preferences", changes).then(Table.accept);
  const voice = (action) => Api.post("/api/voice", { action });

  return { call, drawn, prefer, refuse, say, tap, voice };
})();
