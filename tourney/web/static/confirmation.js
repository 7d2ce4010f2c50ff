// A question's "yes" sends the form again as it was, whatever its fields say by now.
// So the question goes as soon as one of them changes. A "no" leaves the typing where it is.

const question = () => document.querySelector("#notes [name=confirmed]")?.form;

function fieldsAskedAbout() {
  const sent = question()?.elements ?? {};
  const fields = document.querySelectorAll("#contents :is(input:not([type=hidden]), select, textarea)");
  return [...fields].filter((field) => field.name in sent);
}

const dropQuestion = () => document.querySelector("#notes").replaceChildren();

document.addEventListener("input", ({ target }) => fieldsAskedAbout().includes(target) && dropQuestion());

document.addEventListener("click", (event) => {
  const [first] = event.target.matches("a") && question()?.contains(event.target) ? fieldsAskedAbout() : [];
  if (!first) return;
  event.preventDefault();
  dropQuestion();
  first.focus();
});
