// The clerk is looking at the paper, so a save and a problem each have a sound of their own.

let audio;

function play(type, volume, notes) {
  audio ??= new AudioContext();
  audio.resume();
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
