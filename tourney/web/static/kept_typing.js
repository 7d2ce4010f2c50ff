// data-keeps: what is typed in this form is still there after another button or link has loaded
// the page anew. The attribute's value is the key of its draft.

import { dropDraft, readDraft, updateDraft } from "./drafts.js";

const form = document.querySelector("[data-keeps]");

if (form) {
  const key = form.dataset.keeps;
  const fields = [...form.querySelectorAll("input:not([type=hidden]), select")];
  const hasTyping = () => fields.some((field) => field.matches("input") && field.value);
  let isSent = false;

  const kept = readDraft(key)?.values;
  if (kept && !hasTyping()) for (const field of fields) field.value = kept[field.name] ?? field.value;

  form.addEventListener("submit", () => (isSent = true));
  form.addEventListener("input", () => (isSent = false));
  window.addEventListener("pagehide", () => {
    if (isSent || !hasTyping()) return dropDraft(key);
    updateDraft(key, { values: Object.fromEntries(fields.map(({ name, value }) => [name, value])) });
  });
}
