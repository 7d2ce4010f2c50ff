// Lists drafts in a note, each with its figures and the reason why it is not saved.
// templates/desk/drafts.html has the markup.

import { dropDraft, isWaiting, onDraftsChanged, readDraft, refusalOf } from "./drafts.js";
import { morph } from "./morph.js";
import { element } from "./notes.js";
import { send } from "./outbox.js";
import { released } from "./presses.js";

/** Fills a note with these drafts, or hides it if there are none. `heading` gives a draft's `textContent` and `href`. */
export function showDrafts(box, drafts, heading) {
  const template = box.querySelector("template").content.firstElementChild;
  morph(box.querySelector("ul"), element("ul", ...drafts.map((draft) => lineFor(draft, template, heading))));
  box.hidden = !drafts.length;
}

/** Calls `show` now, and again whenever a draft may have changed. */
export function keepShowing(show) {
  onDraftsChanged(() => released().then(show));
  show();
}

function lineFor(draft, template, heading) {
  const line = template.cloneNode(true);
  const refusal = refusalOf(draft);
  const part = (name) => line.querySelector(`[data-part=${name}]`);
  Object.assign(line.querySelector("a"), heading(draft));
  part("figures").append(...(draft.figures ?? []).map((figure) => element("div", figure)));
  if (refusal) part("cause").append([refusal.message, ...refusal.details].join(" "));
  const isShown = {
    waiting: isWaiting(draft),
    insist: refusal?.outcome === "doubted",
    retry: refusal?.outcome === "refused",
    discard: !isWaiting(draft),
  };
  for (const name of Object.keys(isShown)) if (!isShown[name]) part(name).remove();
  for (const button of line.querySelectorAll("button")) button.value = draft.key;
  return line;
}

document.addEventListener("click", ({ target }) => {
  const draft = target.matches("button[data-part]") && readDraft(target.value);
  if (!draft || isWaiting(draft)) return;
  if (target.dataset.part === "discard") return dropDraft(draft.key);
  const accept = target.dataset.part === "insist" ? { accept: "y" } : {};
  send(draft.key, draft.url, { ...draft.turnedDown.body, ...accept });
});
