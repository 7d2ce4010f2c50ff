// Shows at once what an answer does to an import, so that one click on Import is enough.

import { inTurn, renew } from "./regions.js";

async function showOutcome(form) {
  const body = new URLSearchParams(new FormData(form));
  body.set("action", "look");
  const response = await fetch(location.href, { method: "POST", body });
  // If the answer raises a new question, the page stays as it is until a button is pressed.
  if (response.status !== 200) return;
  const page = await renew(response, "[data-outcome], #notes");
  if (page) form.elements.revision.value = page.forms.preview.elements.revision.value;
}

document.forms.preview.addEventListener("change", ({ target }) => {
  if (target.matches(".question [type=radio]")) inTurn(() => showOutcome(target.form));
});
