// Renews parts of a page from the server's own rendering of it.

import { morph } from "./morph.js";
import { tell } from "./notes.js";
import { released } from "./presses.js";

const LONGEST_SUBMIT_MS = 20_000; // The user may stop the browser, and then this page stays.

let turn = Promise.resolve();
let leavingUntil = 0;

// A form can itself bring the next stage, and a reload would break off the way to its answer.
window.addEventListener("submit", ({ defaultPrevented }) => {
  if (!defaultPrevented) leavingUntil = performance.now() + LONGEST_SUBMIT_MS;
});

/** Runs the tasks one after another, so that an old answer never overtakes a newer one. */
export function inTurn(task) {
  turn = turn.then(task).catch(() => tell("refusal", document.body.dataset.offline));
  return turn;
}

/**
 * Renews the regions that the selector `wanted` finds from the page in the response, and returns that
 * page. A page that has come to another stage is loaded anew instead, and an error page is only told.
 */
export async function renew(response, wanted = "[data-region]") {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await released();
  if (!response.ok && !page.getElementById("notes")) {
    return tell("refusal", page.querySelector(".note.refusal")?.textContent ?? response.statusText);
  }
  const stage = (shown) => shown.getElementById("connection")?.dataset.stage;
  if (stage(document) && stage(page) !== stage(document)) {
    if (performance.now() > leavingUntil) location.reload();
    return;
  }
  for (const region of wanted ? document.querySelectorAll(wanted) : []) {
    const fresh = region.id ? page.getElementById(region.id) : page.querySelector(wanted);
    if (fresh) morph(region, fresh);
  }
  return page;
}
