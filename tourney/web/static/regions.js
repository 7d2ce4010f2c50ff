// Renews parts of a page from the server's own rendering of it, without disturbing the typing.

import { released } from "./presses.js";

let turn = Promise.resolve();

/** Runs the tasks one after another, so that an old answer never overtakes a newer one. */
export function inTurn(task) {
  turn = turn.then(task).catch(() => tell("refusal", document.body.dataset.offline));
  return turn;
}

const typedIn = new WeakSet();
document.addEventListener("input", ({ target }) => target.form && typedIn.add(target.form));

/** Replaces the regions that `wanted` selects by those of the page in the response, and returns it. */
export async function renew(response, wanted = "[data-region]") {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await released();
  if (!page.getElementById("notes")) {
    return tell("refusal", page.querySelector(".note")?.textContent ?? response.statusText);
  }
  const stage = (shown) => shown.getElementById("connection").dataset.stage;
  if (stage(document) && stage(page) !== stage(document)) return location.reload();
  for (const region of document.querySelectorAll(wanted)) {
    const fresh = page.getElementById(region.id);
    if (fresh && fresh.innerHTML !== region.innerHTML) replace(region, fresh);
  }
  return page;
}

/**
 * Replaces a region's content, but keeps the typing, the opened boxes and the focus. If a form that
 * was typed in is missing from the new content, the region stays as it is.
 */
function replace(region, fresh) {
  const typed = [...region.querySelectorAll("form")].filter((form) => typedIn.has(form));
  const twins = typed.map((form) => twinOf(form, fresh));
  if (twins.includes(undefined)) return;
  for (const box of region.querySelectorAll("details[open]")) twinOf(box, fresh)?.setAttribute("open", "");
  for (const element of fresh.querySelectorAll("[autofocus]")) element.autofocus = false;
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const successor = focused && (typed.includes(focused.form) ? focused : twinOf(focused, fresh));
  twins.forEach((twin, at) => twin.replaceWith(typed[at]));
  region.replaceChildren(...fresh.childNodes);
  successor?.focus({ preventScroll: true });
}

function twinOf(element, fresh) {
  return [...fresh.querySelectorAll(element.tagName)].find((other) => identity(other) === identity(element));
}

/** Returns a key that finds an element again in the next rendering, even if counts change. */
function identity(element) {
  if (element.matches("form")) {
    return [element.getAttribute("action"), ...[...element.elements].map(({ name }) => name)].join();
  }
  if (element.matches("input, select, textarea")) return element.name;
  const words = (element.querySelector("summary") ?? element).textContent.replace(/\d+/g, "");
  // Forms with one action differ in the name of their first field.
  const form = [element.form?.getAttribute("action"), element.form?.elements[0].name];
  return [element.getAttribute("href"), ...form, element.name, element.value, words].join();
}

export function note(kind, text, details = []) {
  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const made = element("div", element("p", text));
  if (details.length) made.append(element("ul", ...details.map((line) => element("li", line))));
  made.className = `note ${kind}`;
  return made;
}

export function tell(kind, text, details) {
  document.getElementById("notes").replaceChildren(note(kind, text, details));
}
