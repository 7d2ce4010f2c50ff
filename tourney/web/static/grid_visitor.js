// Keeps the typing going when a name under the grid is refused, or needs a question.

export const nameField = document.getElementById("visitor-name");
const question = document.getElementById("which-player");

// A name that was refused is selected, so that the next one replaces it.
if (nameField.autofocus) nameField.select();

question?.addEventListener("keydown", (event) => {
  const candidates = question.querySelectorAll("[name$=chosen]");
  if (event.key === "Escape") return question.querySelector("a").click();
  if (event.key !== "Enter" || !event.target.matches("input") || candidates.length === 1) return;
  event.preventDefault(); // Enter would pick the first of several.
  candidates[0].focus();
});

/** Returns who was just added, and any score that was typed for them. A reload has neither. */
export function takeArrival() {
  const address = new URL(location.href);
  const [player, typed] = ["at", "typed"].map((name) => address.searchParams.get(name));
  for (const name of ["at", "typed"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
  return { player, typed };
}
