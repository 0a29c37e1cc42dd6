// Warning tones. A browser makes no sound until the player asks for it, so they start off.

/**
 * Each tone's pitches in hertz, one after another. 0 is a rest.
 * @type {Record<string, number[]>}
 */
const tunes = {
  track: [880],
  away: [440, 660],
  link_lost: [520, 330],
  searching: [300, 0, 300],
  locked: [1400, 1400, 1400, 1400],
  lost: [700, 350],
  altitude: [600, 600, 480, 480],
  check_gear: [500, 0, 500, 0, 500],
  terrain: [800, 600, 800, 600],
  pull_up: [500, 750, 1000, 500, 750, 1000],
};
const noteSeconds = 0.09;

export class Tones {
  /** @type {AudioContext | undefined} */
  #audio;
  /**
   * When each tone may next start, so that a salvo is one sound.
   * @type {Map<string, number>}
   */
  #quietUntil = new Map();

  /** @param {boolean} on */
  enable(on) {
    this.#audio?.close();
    this.#audio = on ? new AudioContext() : undefined;
    this.#quietUntil.clear();
  }

  /** @param {string} name One that has no tone is ignored. */
  play(name) {
    const audio = this.#audio;
    const tune = tunes[name];
    if (!audio || !tune || audio.currentTime < (this.#quietUntil.get(name) ?? 0)) return;
    const end = audio.currentTime + tune.length * noteSeconds;
    this.#quietUntil.set(name, end + 0.3);
    const oscillator = new OscillatorNode(audio, { type: "triangle", frequency: tune[0] });
    tune.forEach((pitch, i) => oscillator.frequency.setValueAtTime(pitch, audio.currentTime + i * noteSeconds));
    oscillator.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
    oscillator.start();
    oscillator.stop(end);
  }
}
