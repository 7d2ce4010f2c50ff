// Only this browser knows what was typed but not saved, so it must keep a match from closing on it.

import { Drafts } from "./drafts.js";
import { GridDrafts } from "./grid_drafts.js";

/** Returns what is unsaved in a match's grids and stubs, each with the name of its screen. */
export function unsavedTyping(match) {
  const stubs = new Drafts(match);
  return [
    ...GridDrafts.of(match).map(([paper, name, { label, text }]) => ({
      words: [label, text || "–"].filter(Boolean).join(": "),
      screen: paper,
      discard: () => new GridDrafts(`${match}:${paper}`).drop(name),
    })),
    ...stubs.list().map(([code, { title }]) => ({ words: title, screen: "stubs", discard: () => stubs.drop(code) })),
  ];
}

/** Fills the note that lists the unsaved typing, if the page has one. Returns whether it shows. */
export function showUnsavedTyping() {
  const note = document.getElementById("unsaved");
  if (!note) return false;
  const typing = unsavedTyping(note.dataset.match);
  const shown = typing.map(({ screen, words }) => screen + words).join();
  // An unchanged list is left alone, so that its buttons keep the focus.
  if (note.dataset.shown !== shown) note.querySelector("ul").replaceChildren(...typing.map((each) => lineFor(each, note)));
  note.dataset.shown = shown;
  note.hidden = !typing.length;
  return !note.hidden;
}

function lineFor({ words, screen, discard }, note) {
  const line = note.querySelector("template").content.cloneNode(true);
  Object.assign(line.querySelector("a"), { href: note.dataset[screen], textContent: words });
  line.querySelector("button").addEventListener("click", () => {
    discard();
    showUnsavedTyping();
  });
  return line;
}

document.addEventListener("submit", (event) => {
  if (!event.target.querySelector("[name^=close-]") || !showUnsavedTyping()) return;
  event.preventDefault();
  document.querySelector("#unsaved a").focus();
});

for (const moment of ["pageshow", "storage"]) window.addEventListener(moment, showUnsavedTyping);
