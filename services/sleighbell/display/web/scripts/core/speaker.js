/* exported Speaker */

/** Plays the host's speech while this page is the speaker. */
const Speaker = (() => {
  let playing = null;
  let latest = 0;

  function stop() {
    latest += 1;
    if (playing) playing.stop();
    playing = null;
  }

  function play(base64) {
    stop();
    if (!base64 || Sound.locked()) return;
    const clip = latest;
    const context = Sound.context();
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const start = (buffer) => {
      if (clip !== latest) return;
      playing = context.createBufferSource();
      playing.buffer = buffer;
      playing.connect(context.destination);
      playing.start();
    };
    context.decodeAudioData(bytes.buffer).then(start, () => null);
  }

  function listen() {
    Table.on("speech", play);
    Table.on("view", (view) =>
      view.preferences.speaker === Table.device ? Sound.context() : stop()
    );
  }

  return { listen };
})();
