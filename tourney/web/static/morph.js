// Makes a part of the page equal to a fresh rendering of it, without disturbing whoever works in it.
//
// morphdom reuses elements by position, so one player's button can become another's. That must not
// happen to the focused element or to a form with typing. Only those get a key, which they share
// with their twin in the fresh rendering.

import morphdom from "./vendor/morphdom/morphdom-esm.js";

const typedIn = new WeakSet();
document.addEventListener("input", ({ target }) => target.form && typedIn.add(target.form));

/**
 * Gives `shown` the content of `fresh`. A form that was typed in stays as it is, with its old
 * revision. If `fresh` lacks such a form, nothing changes at all.
 */
export function morph(shown, fresh) {
  if (shown.innerHTML === fresh.innerHTML) return;
  const typed = [...shown.querySelectorAll("form")].filter((form) => typedIn.has(form));
  const twinOf = (element) => twinIn(fresh, shown, element);
  if (!typed.every(twinOf)) return;
  for (const box of shown.querySelectorAll("details[open]")) twinOf(box)?.setAttribute("open", "");
  for (const element of fresh.querySelectorAll("[autofocus]")) element.removeAttribute("autofocus");

  const focused = shown !== document.activeElement && shown.contains(document.activeElement) ? document.activeElement : null;
  const pinned = focused && !typed.some((form) => form.contains(focused)) ? [...typed, focused] : typed;
  const keys = new Map(pinned.flatMap((element, at) => [[element, `pin ${at}`], [twinOf(element), `pin ${at}`]]));
  morphdom(shown, fresh, {
    childrenOnly: true,
    getNodeKey: (node) => keys.get(node),
    onBeforeElUpdated: (element) => !typed.includes(element),
  });
  if (focused?.isConnected) focused.focus({ preventScroll: true }); // An element that is moved loses the focus.
}

/** Returns the element in `fresh` that does the same. Of several alike, it takes the same one in order. */
function twinIn(fresh, shown, element) {
  const wanted = identity(element);
  const alike = (root) => [...root.querySelectorAll(element.tagName)].filter((other) => identity(other) === wanted);
  const twins = alike(fresh);
  return twins[alike(shown).indexOf(element)] ?? twins[0];
}

/** Says what an element does and to whom. The counts in its words may change, so digits are left out. */
function identity(element) {
  if (element.matches("form")) return [target(element), ...[...element.elements].map(({ name }) => name)].join();
  const isField = element.matches("select, textarea, input:not([type=checkbox], [type=radio])");
  const words = (element.querySelector("summary") ?? element).textContent.replace(/\d+/g, "");
  const does = isField ? [] : [element.getAttribute("href"), element.value, words];
  return [element.form && target(element.form), element.name, ...does].join();
}

/** Says what a form acts on. Its tokens and revisions differ from one rendering to the next. */
function target(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]")];
  const fields = hidden.map(({ name, value }) => (/token$|revision/.test(name) ? name : `${name}=${value}`));
  return [form.getAttribute("action"), ...fields].join();
}
