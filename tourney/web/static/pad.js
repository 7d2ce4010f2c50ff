// The number pad, as a queue: keys that are typed while the server is answering wait their turn.

const NAMED = ["Enter", "Backspace", "Escape"];
const OPERATORS = { NumpadAdd: "+", NumpadSubtract: "-", NumpadMultiply: "*", NumpadDivide: "/" };

/**
 * Returns what a key press means, or null if it is not for us. It goes by the key's position, so
 * that digits work with Num Lock off, and on AZERTY without Shift.
 */
export function meaning(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const digit = /^(Numpad|Digit)(\d)$/.exec(event.code);
  if (digit && (digit[1] === "Numpad" || !event.shiftKey)) return digit[2];
  // French AZERTY has its minus on the key of the 6, so the key to the right of the 0 stands in.
  if (event.code === "Minus" && event.key === ")") return "-";
  if (event.code === "NumpadDecimal") return ",";
  const isText = event.key.length === 1 || NAMED.includes(event.key);
  return OPERATORS[event.code] ?? (isText ? event.key : null);
}

export class Pad {
  #waiting = [];
  #busy = false;

  /**
   * Passes each key to `handle`, from the keyboard or from the `keypad` on screen. That keypad
   * exists because a phone's own has no star, and often no Enter.
   */
  constructor(handle, keypad) {
    this.isOnScreen = keypad.offsetHeight > 0;
    keypad.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
    keypad.addEventListener("click", ({ target: { dataset } }) => {
      if (dataset.key) this.do(() => handle(dataset.key), dataset.key);
    });
    document.addEventListener("keydown", (event) => {
      const key = meaning(event);
      const pressesControl = ["Enter", " "].includes(key) && event.target.matches("a, button");
      if (key === null || pressesControl) return;
      event.preventDefault();
      if (!event.repeat || key === "Backspace") this.do(() => handle(key), key);
    });
  }

  async do(task, key) {
    this.#waiting.push({ task, key });
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#waiting.length) await this.#waiting.shift().task();
    } finally {
      this.#busy = false;
    }
  }

  /** Drops what was typed ahead, unless it starts with `unlessNext`. Says if keys were lost. */
  forget(unlessNext) {
    const keys = this.#waiting.filter(({ key }) => key);
    if (unlessNext && keys[0]?.key === unlessNext) return false;
    this.#waiting = [];
    return keys.length > 0;
  }
}
