// Typing that is not saved yet. It lives in the browser, so it outlasts a reload and the server.

export class Drafts {
  constructor(match) {
    this.prefix = `tourney:${match}:`;
  }

  /** Keeps every line that was changed, with the revision that it was loaded with. */
  keep(form) {
    const inputs = [...form.querySelectorAll("[data-line]")];
    const changed = inputs.filter((input) => input.value !== input.defaultValue);
    if (!changed.length) return this.drop(form.dataset.code);
    const lines = new Set(changed.map((input) => input.dataset.line));
    const kept = inputs.filter((input) => lines.has(input.dataset.line));
    const draft = {
      title: form.dataset.title,
      values: Object.fromEntries(kept.map((input) => [input.name, input.value])),
      focus: document.activeElement.name,
    };
    this.#write(form.dataset.code, draft);
  }

  /** A draft with a `body` was sent and has had no answer. It is sent again until it has one. */
  queue(code, body) {
    const draft = this.read(code);
    if (draft) this.#write(code, { ...draft, body });
  }

  read(code) {
    return JSON.parse(localStorage.getItem(this.prefix + code));
  }

  #write(code, draft) {
    localStorage.setItem(this.prefix + code, JSON.stringify(draft));
  }

  /** Puts a draft back into its form, and returns it. */
  restore(form) {
    const draft = this.read(form.dataset.code);
    for (const [name, value] of Object.entries(draft?.values ?? {})) {
      if (form.elements[name]) form.elements[name].value = value;
    }
    return draft;
  }

  drop(code) {
    localStorage.removeItem(this.prefix + code);
  }

  /** Pairs of code and draft. */
  list() {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([key, draft]) => [key.slice(this.prefix.length), JSON.parse(draft)])
      .sort();
  }
}
