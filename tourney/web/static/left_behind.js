// Sends and shows the figures that were handed in on another page, or for another match, and that
// are not saved yet. A part of the page that shows drafts itself names their scope in data-drafts.

import { keepShowing, showDrafts } from "./draft_list.js";
import { isInScope, listDrafts } from "./drafts.js";
import { note } from "./notes.js";
import { keepSending, onAnswer } from "./outbox.js";
import { released } from "./presses.js";

const box = document.getElementById("left-behind");
// A save that another tab is just making must not flash by, so a draft is listed only once it is late.
const late = new Set(listDrafts().filter(({ url }) => url).map(({ key }) => key));
let listed = [];

export function showLeftBehind() {
  const scopes = [...document.querySelectorAll("[data-drafts]")].map(({ dataset }) => dataset.drafts);
  listed = listDrafts().filter(({ key, url }) => url && late.has(key) && !scopes.some((scope) => isInScope(key, scope)));
  showDrafts(box, listed, ({ matchName, title }) => ({ textContent: `${matchName} · ${title}` }));
}

onAnswer(async ({ key, answer, isLast }) => {
  const draft = listed.find((one) => one.key === key);
  const isSaved = answer.outcome === "saved";
  if (!isSaved) late.add(key);
  else if (isLast && !listDrafts(key).length) late.delete(key);
  await released();
  if (draft && isSaved && isLast) {
    const receipt = note("done", `${draft.matchName} · ${answer.message ?? draft.title}`, answer.details);
    document.getElementById("arrived").replaceChildren(receipt);
  }
  showLeftBehind();
});

keepShowing(showLeftBehind);
document.addEventListener("DOMContentLoaded", keepSending); // By then every module listens for answers.
