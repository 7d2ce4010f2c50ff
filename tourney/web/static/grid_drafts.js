// Keeps the grid's unsaved typing in the browser, where it survives a reload or a server restart.

const PREFIX = "tourney-grid:";

export class GridDrafts {
  /** `grid` is the match's id, followed by the kind of paper. */
  constructor(grid) {
    this.prefix = `${PREFIX}${grid}:`;
  }

  /** Returns the drafts of both grids of a match, as [paper, field name, draft] triples. */
  static of(match) {
    return ["sheet", "strip"].flatMap((paper) => new GridDrafts(`${match}:${paper}`).list().map((pair) => [paper, ...pair]));
  }

  /**
   * Keeps a field's text, with the revision that it was typed over and whether it was entered.
   * `mark` is the state and the message of a field that the server turned down.
   */
  keep(input, isEntered, mark) {
    const { name, value: text, dataset: { revision } } = input;
    this.write(name, { text, label: input.getAttribute("aria-label"), revision, isEntered, mark });
  }

  write(name, draft) {
    localStorage.setItem(this.prefix + name, JSON.stringify(draft));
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
