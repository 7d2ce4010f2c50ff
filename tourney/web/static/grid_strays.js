// Pasted lines that have no row. They are kept as drafts, until they get one or are discarded.

import { across, nameKey } from "./grid_paste.js";
import { drafts, fill } from "./grid_saving.js";

const note = document.getElementById("strays");
const kept = () => drafts.list().filter(([, draft]) => draft.stray).sort();

export function keepStrays(strays) {
  for (const stray of strays) {
    const text = stray.figures.join(" ").trim();
    drafts.write(`pasted ${stray.name} ${text}`, { label: stray.name, text, stray });
  }
}

/** Forgets the kept lines for these rows, because a later paste has filled them. */
export function dropStraysFor(rows) {
  const names = rows.map(({ name }) => nameKey(name));
  for (const [key, { stray }] of kept()) if (names.includes(nameKey(stray.name))) drafts.drop(key);
}

/** Gives each of these rows that is still empty its kept line, and lists the lines that are left. */
export function placeStrays(rows) {
  for (const row of rows.filter(({ fields }) => fields.every(({ value }) => !value))) {
    const fitting = kept().filter(([, { stray }]) => nameKey(stray.name) === nameKey(row.name));
    if (fitting.length !== 1) continue;
    const [[key, { stray }]] = fitting;
    const placed = across(row, stray.left, stray.figures);
    if (stray.figures.slice(placed.length).join("")) continue;
    fill(placed);
    drafts.drop(key);
  }
  showStrays();
}

/** Lists the kept lines above the grid. Returns whether there are any. */
export function showStrays() {
  const lines = kept().map(([, { label, text }]) => Object.assign(document.createElement("li"), { textContent: `${label} ${text}` }));
  note.querySelector("ul").replaceChildren(...lines);
  note.hidden = !lines.length;
  return !note.hidden;
}

note.querySelector("button").addEventListener("click", () => {
  for (const [key] of kept()) drafts.drop(key);
  showStrays();
});

window.addEventListener("storage", showStrays);
