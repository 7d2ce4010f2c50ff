// Only this browser knows what was typed but not saved, so it must keep a match from closing on it.

import { keepShowing, showDrafts } from "./draft_list.js";
import { listDrafts } from "./drafts.js";

const SCREENS = ["sheet", "strip", "stub"];

/** Returns the drafts of a match's two grids and of its stubs. */
export const unsavedTyping = (match) => SCREENS.flatMap((screen) => listDrafts(`${match}:${screen}`));

/** Fills the note that lists the unsaved typing, if the page has one. Returns whether it shows. */
export function showUnsavedTyping() {
  const box = document.getElementById("unsaved");
  if (!box) return false;
  const heading = ({ key, title }) => ({ textContent: title, href: box.dataset[key.split(":")[1]] });
  showDrafts(box, unsavedTyping(box.dataset.drafts), heading);
  return !box.hidden;
}

document.addEventListener("submit", (event) => {
  if (!event.target.querySelector("[name^=close-]") || !showUnsavedTyping()) return;
  event.preventDefault();
  document.querySelector("#unsaved a").focus();
});

keepShowing(showUnsavedTyping);
