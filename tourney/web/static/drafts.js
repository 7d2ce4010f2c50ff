// The store for typing that is not saved yet. It survives a reload and a server restart.
//
// A draft's key is "match id:screen:name", and a scope is the start of a key. A draft has:
//   values                     the text of each field, with the revision that it was typed over
//   matchName, title, figures  the words in which a list shows it
//   url, bodies, position      what waits to be sent, and its turn; outbox.js sets these
//   turnedDown                 the last body and its answer, if that was not saved

const PREFIX = "tourney:draft:";

export const readDraft = (key) => JSON.parse(localStorage.getItem(PREFIX + key));
export const isInScope = (key, scope) => `${key}:`.startsWith(`${scope}:`);
export const isWaiting = (draft) => draft?.bodies.length > 0;
export const isAsSent = (draft, body) => Object.entries(draft.values).every(([name, text]) => body[name] === text);

/** Returns the answer that turned a draft down, unless something else was typed since. */
export function refusalOf(draft) {
  return draft?.turnedDown && isAsSent(draft, draft.turnedDown.body) ? draft.turnedDown.answer : null;
}

/** Returns the drafts in a scope, or all of them, in the order of their keys. */
export function listDrafts(scope) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return keys.filter((key) => !scope || isInScope(key, scope)).sort().map(readDraft).filter(Boolean);
}

export function updateDraft(key, changes) {
  localStorage.setItem(PREFIX + key, JSON.stringify({ key, values: {}, bodies: [], ...readDraft(key), ...changes }));
  window.dispatchEvent(new Event("drafts"));
}

export function dropDraft(key) {
  localStorage.removeItem(PREFIX + key);
  window.dispatchEvent(new Event("drafts"));
}

/** Calls the listener whenever this page or another may have changed a draft. */
export function onDraftsChanged(listener) {
  for (const type of ["drafts", "storage", "pageshow"]) window.addEventListener(type, listener);
}

/** Keeps each player's line that was changed in the form of a stub or a cell. */
export function keepForm(form) {
  const { draft: key, matchName, title } = form.dataset;
  const draft = readDraft(key);
  // A line that was put back is a change too, while its earlier figure waits to be sent.
  const isChanged = (input) => input.value !== input.defaultValue || (isWaiting(draft) && input.name in draft.values);
  const inputs = [...form.querySelectorAll("[data-line]")];
  const lines = new Set(inputs.filter(isChanged).map((input) => input.dataset.line));
  if (!lines.size && !isWaiting(draft)) return dropDraft(key);
  const kept = inputs.filter((input) => lines.has(input.dataset.line));
  const typed = kept.filter(({ type, value }) => type !== "hidden" && value);
  updateDraft(key, {
    values: Object.fromEntries(kept.map(({ name, value }) => [name, value])),
    matchName,
    title,
    figures: typed.map((input) => `${input.getAttribute("aria-label")}: ${input.value}`),
    focus: document.activeElement.name,
  });
}

/** Puts a draft back into its form, and returns it. A figure from another chair stays out. */
export function restoreForm(form) {
  const draft = readDraft(form.dataset.draft);
  for (const [name, value] of Object.entries(draft?.values ?? {})) {
    const input = form.elements[name];
    const chair = form.elements[`chair-${input?.dataset.line}`];
    if (input && (draft.values[chair?.name] ?? chair?.value) === chair?.value) input.value = value;
  }
  return draft;
}
