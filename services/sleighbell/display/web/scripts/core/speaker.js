/* exported Speaker */

/** Plays the host's speech while this page is the speaker. */
const Speaker = (() => {
  let playing = null;
  let latest = 0;
  let volume = null;
  let startedAt = 0;

  function stop() {
    latest += 1;
    if (playing) playing.stop();
    if (volume) volume.disconnect();
    playing = volume = null;
  }

  function play(base64) {
    stop();
    if (!base64 || Sound.locked()) return;
    const clip = latest;
    const context = Sound.context();
    volume = context.createGain();
    volume.connect(context.destination);
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const start = (buffer) => {
      if (clip !== latest) return;
      playing = context.createBufferSource();
      playing.buffer = buffer;
      playing.connect(volume);
      startedAt = context.currentTime;
      playing.start();
    };
    context.decodeAudioData(bytes.buffer).then(start, () => null);
  }

  /** A player is speaking. The host must know just where its voice fell, to cancel its echo. */
  function lower(fall) {
    if (!volume) return;
    const now = Sound.context().currentTime;
    const at = Math.max((playing ? startedAt : now) + fall.after, now);
    volume.gain.setValueAtTime(1, at);
    volume.gain.linearRampToValueAtTime(fall.gain, at + fall.seconds);
  }

  function listen() {
    Table.on("lower", lower);
    Table.on("speech", play);
    Table.on("view", (view) =>
      view.preferences.speaker === Table.device ? Sound.context() : stop()
    );
  }

  return { listen };
})();
