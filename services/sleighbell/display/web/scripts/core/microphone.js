/* exported Microphone */

/** Sends this device's sound to the host while this page is the microphone and is not muted. */
const Microphone = (() => {
  const RATE = 16000;
  const BLOCK = 4096;
  // Sound that a slow network has held for longer than this is too late to act on.
  const MOST_WAITING = RATE;
  const DENIED = "This page was not given the microphone. Allow it in the browser, then try again.";

  let wanted = false;
  let release = null;
  let waiting = [];
  let sending = false;

  function possible() {
    return Boolean(navigator.mediaDevices && navigator.mediaDevices.getUserMedia);
  }

  function capture() {
    const audio = { echoCancellation: true, noiseSuppression: false };
    return navigator.mediaDevices
      .getUserMedia({ audio })
      .catch(() => Promise.reject(new Error(DENIED)));
  }

  function hangUp(stream) {
    stream.getTracks().forEach((track) => track.stop());
  }

  function send() {
    if (sending || !waiting.length) return;
    const samples = Int16Array.from(waiting.slice(-MOST_WAITING));
    waiting = [];
    sending = true;
    Api.upload(`/ui/microphone?page=${Table.page}`, samples.buffer)
      .catch(() => null)
      .then(() => (sending = false));
  }

  /** Each sample that it gives is the mean of those it replaces, which also filters them. */
  function resampler(rate) {
    let sum = 0;
    let count = 0;
    let due = 0;
    return (sample) => {
      sum += sample;
      count += 1;
      due += RATE;
      if (due < rate) return;
      for (; due >= rate; due -= rate) waiting.push(Math.max(-1, Math.min(1, sum / count)) * 32767);
      sum = count = 0;
    };
  }

  function record(stream) {
    if (!wanted || release) return hangUp(stream);
    const context = Sound.context();
    const source = context.createMediaStreamSource(stream);
    const tap = context.createScriptProcessor(BLOCK, 1, 1);
    const take = resampler(context.sampleRate);
    tap.onaudioprocess = (event) => {
      event.inputBuffer.getChannelData(0).forEach(take);
      if (waiting.length > MOST_WAITING) waiting = waiting.slice(-MOST_WAITING);
      send();
    };
    source.connect(tap);
    tap.connect(context.destination);
    // A phone takes the microphone away when it sleeps or rings.
    stream.getTracks()[0].onended = () => {
      stop();
      start();
    };
    release = () => {
      tap.disconnect();
      source.disconnect();
      hangUp(stream);
    };
  }

  function start() {
    capture().then(record, (error) => {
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
    if (now === wanted || !possible()) return;
    wanted = now;
    if (wanted) start();
    else stop();
  }

  return { possible, ask: () => capture().then(hangUp), listen: () => Table.on("view", follow) };
})();
