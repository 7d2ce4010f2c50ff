// Keeps the grid's unsaved typing in the browser, where it survives a reload or a server restart.

const PREFIX = "tourney-grid:";

export class GridDrafts {
  /** `grid` is the match's id, followed by the kind of paper. */
  constructor(grid) {
    this.prefix = `${PREFIX}${grid}:`;
  }

  static existFor(match) {
    return Object.keys(localStorage).some((key) => key.startsWith(PREFIX + match));
  }

  /** Keeps a field's text, with the revision that it was typed over and whether it was entered. */
  keep(input, isEntered) {
    const draft = { text: input.value, revision: input.dataset.revision, isEntered };
    localStorage.setItem(this.prefix + input.name, JSON.stringify(draft));
  }

  drop(name) {
    localStorage.removeItem(this.prefix + name);
  }

  /** Returns this grid's drafts as [field name, draft] pairs. */
  list() {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([key, draft]) => [key.slice(this.prefix.length), JSON.parse(draft)]);
  }
}
