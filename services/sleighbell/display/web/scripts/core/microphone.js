/* exported Microphone */

/** Sends this device's sound to the host while this page is the microphone and is not muted. */
const Microphone = (() => {
  // Sound that a slow network has held for longer than this is too late to act on.
  const MOST_WAITING = Capture.RATE;

  let wanted = false;
  let release = null;
  let waiting = [];
  let sending = false;

  function send() {
    if (sending || !waiting.length) return;
    const samples = Int16Array.from(waiting);
    waiting = [];
    sending = true;
    Api.upload(`/ui/microphone?page=${Table.page}`, samples.buffer)
      .catch(() => null)
      .then(() => (sending = false));
  }

  function take(samples) {
    waiting = waiting.concat(samples).slice(-MOST_WAITING);
    send();
  }

  function record(stream) {
    if (!wanted || release) return Capture.hangUp(stream);
    release = Capture.tap(stream, take, () => {
      stop();
      start();
    });
  }

  function start() {
    Capture.open().then(record, (error) => {
      Moves.refuse(error);
      Moves.prefer({ microphone: "" }).catch(Moves.refuse);
    });
  }

  function stop() {
    if (release) release();
    release = null;
    waiting = [];
  }

  function follow(view) {
    const now = view.preferences.microphone === Table.device && !view.preferences.muted;
    if (now === wanted || !Capture.possible()) return;
    wanted = now;
    if (wanted) start();
    else stop();
  }

  return { listen: () => Table.on("view", follow) };
})();
