// Keeps unsaved typing in the browser, where it survives a reload or a server restart.

export class Drafts {
  constructor(match) {
    this.prefix = `tourney:${match}:`;
  }

  /** Keeps every line that was changed, with the revision that it was loaded with. */
  keep(form) {
    const inputs = [...form.querySelectorAll("[data-line]")];
    const changed = inputs.filter((input) => input.value !== input.defaultValue);
    const { body, earlier } = this.read(form.dataset.code) ?? {};
    if (!changed.length && !body) return this.drop(form.dataset.code);
    const lines = new Set(changed.map((input) => input.dataset.line));
    const kept = inputs.filter((input) => lines.has(input.dataset.line));
    const draft = {
      title: form.dataset.title,
      values: Object.fromEntries(kept.map((input) => [input.name, input.value])),
      focus: document.activeElement.name,
      body,
      earlier,
    };
    this.#write(form.dataset.code, draft);
  }

  /**
   * Queues a request body, which is sent again and again until it gets an answer. An earlier body
   * may have reached the server although no answer came, so it stays in the queue before this one.
   */
  queue(form, body) {
    const { code, title } = form.dataset;
    const draft = this.read(code) ?? { title, values: {} };
    const earlier = this.queued(code).filter((other) => other !== body);
    this.#write(code, { ...draft, body, earlier });
  }

  /** Returns the bodies that wait to be sent for a stub, oldest first. */
  queued(code) {
    const { body, earlier = [] } = this.read(code) ?? {};
    return body ? [...earlier, body] : [];
  }

  /** Takes the oldest body off the queue. The later ones get the revisions that it made. */
  answered(code, revisions) {
    const draft = this.read(code);
    if (!draft) return;
    const bodies = this.queued(code).slice(1).map((body) => {
      const fields = Object.fromEntries(new URLSearchParams(body));
      return String(new URLSearchParams({ ...fields, ...revisions }));
    });
    const values = { ...draft.values, ...revisions };
    this.#write(code, { ...draft, values, body: bodies.pop(), earlier: bodies });
  }

  read(code) {
    return JSON.parse(localStorage.getItem(this.prefix + code));
  }

  #write(code, draft) {
    localStorage.setItem(this.prefix + code, JSON.stringify(draft));
  }

  /** Puts a draft back into its form, and returns it. A figure from another chair stays out. */
  restore(form) {
    const draft = this.read(form.dataset.code);
    for (const [name, value] of Object.entries(draft?.values ?? {})) {
      const input = form.elements[name];
      const chair = form.elements[`chair-${input?.dataset.line}`];
      if (input && (draft.values[chair?.name] ?? chair?.value) === chair?.value) input.value = value;
    }
    return draft;
  }

  drop(code) {
    localStorage.removeItem(this.prefix + code);
  }

  /** Returns this match's drafts as [code, draft] pairs. */
  list() {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([key, draft]) => [key.slice(this.prefix.length), JSON.parse(draft)])
      .sort();
  }
}
