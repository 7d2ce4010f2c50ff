// The clerk is looking at the paper, so a save and a problem each have a sound of their own.

const LATE_MS = 1_000;

let audio;

function context() {
  // Otherwise an iPhone on silent plays nothing.
  if (!audio && navigator.audioSession) navigator.audioSession.type = "playback";
  return (audio ??= new AudioContext());
}

/** Safari lets sound start only during a tap or a key press, and our tones come later than that. */
export function prepareSound() {
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, resume, { capture: true });
}

function resume() {
  return context().resume();
}

/** Returns whether the browser holds sound back until someone uses the page. */
export const isSilenced = () => context().state !== "running";

async function play(type, volume, notes) {
  if (isSilenced()) {
    const asked = performance.now();
    await resume();
    if (performance.now() - asked > LATE_MS) return; // A signal that was held back would now mislead.
  }
  let start = audio.currentTime;
  for (const [frequency, seconds] of notes) {
    const tone = new OscillatorNode(audio, { type, frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(volume, start);
    fade.gain.linearRampToValueAtTime(0, start + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    start += seconds;
    tone.stop(start);
  }
}

export const chime = () => play("sine", 0.25, [[880, 0.07], [1320, 0.12]]);
export const buzz = () => play("square", 0.12, [[196, 0.18], [147, 0.3]]);
