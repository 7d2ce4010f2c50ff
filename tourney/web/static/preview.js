// Shows at once what a choice does to an import, so that one click on Import is enough.

import { inTurn, renew } from "./renewal.js";

const form = document.forms.preview;
let choices = 0; // They are counted, so that only the outcome of the last one is shown.

async function showOutcome(choice) {
  if (choice !== choices) return;
  const body = new URLSearchParams(new FormData(form));
  body.set("action", "look");
  const response = await fetch(location.href, { method: "POST", body });
  // If the choice raises a new question, the page stays as it is until a button is pressed.
  if (response.status !== 200 || choice !== choices) return;
  const page = await renew(response, "[data-outcome], #notes");
  if (page) form.elements.revision.value = page.forms.preview.elements.revision.value;
}

form.addEventListener("change", ({ target }) => {
  if (!target.matches("select, [type=radio], [type=checkbox]")) return;
  const choice = ++choices;
  inTurn(() => showOutcome(choice));
});
