// Saves the grid's fields one by one, and marks in its place each one that was not saved.
//
// A field's `defaultValue` is what is stored. While it shows anything else, it has a `data-state`:
// typing, sending, or the outcome that the server gave.

import { dropDraft, isWaiting, listDrafts, readDraft, refusalOf, updateDraft } from "./drafts.js";
import { element, tell } from "./notes.js";
import { nextAnswer, onAnswer, send } from "./outbox.js";
import { beat } from "./pulse.js";
import { buzz } from "./sounds.js";

export const grid = document.getElementById("grid");
const page = grid.dataset;
const sent = new Map(); // For each field that awaits an answer, whether a "no" should be silent.
const faults = new Map(); // The message beside each marked field.
const theirRevision = new Map(); // For a field in a clash, the revision that someone else saved.
const stored = new Map(); // For a field that was typed in, the server's latest rendering of it.

const keyOf = (input) => `${page.drafts}:${input.name}`;
export const unsaved = (states = "[data-state]") => [...grid.querySelectorAll(`input${states}`)];
export const fieldNamed = (name) => [...grid.querySelectorAll("input")].find((input) => input.name === name);
export const canInsist = (input) => ["doubted", "clash"].includes(input.dataset.state);

export function noteTyping(input) {
  setState(input, "typing");
  keep(input);
}

/** Shows what is stored again. */
export function takeBack(input) {
  if (input.dataset.state === "sending") return;
  input.value = input.defaultValue;
  setState(input);
  sent.delete(input);
  dropDraft(keyOf(input));
  if (stored.has(input)) follow(input, stored.get(input));
  if (input === document.activeElement) input.select();
}

/** Saves what was typed in a field, if anything was. */
export function enter(input) {
  if (["typing", "restored"].includes(input.dataset.state)) save(input);
}

/** Puts a text in a field without saving it, for the user to look at first. */
export function propose(input, text) {
  input.value = text;
  setState(input, "restored", page.restored);
  keep(input);
}

/** Has a field judged anew, because the cause of its mark may have been mended elsewhere. */
export function tryAgain(input) {
  if (["doubted", "refused", "unsent"].includes(input.dataset.state)) save(input);
}

/** Saves a field in spite of its warning, or over what someone else saved. */
export function insist(input) {
  const isDoubted = input.dataset.state === "doubted";
  if (!isDoubted) input.dataset.revision = theirRevision.get(input);
  save(input, { accept: isDoubted });
}

/** Resolves when every figure that was entered has had its answer. */
export async function settled() {
  while (unsaved("[data-state=sending]").length) await nextAnswer();
}

/** Takes over what another window saved, unless something was typed in the field here. */
export function follow(input, fresh) {
  input.placeholder = fresh.placeholder;
  if (input.dataset.state) {
    stored.set(input, fresh.cloneNode());
    // The very figure that is marked here may have been saved in the other window.
    if (input.hasAttribute("aria-invalid") && input.value === fresh.defaultValue) takeBack(input);
    return;
  }
  if (input.dataset.revision === fresh.dataset.revision) return;
  input.value = input.defaultValue = fresh.defaultValue;
  input.dataset.revision = fresh.dataset.revision;
  if (input === document.activeElement) input.select();
}

/** Returns the ids of the players who have unsaved typing, but no field to show it in. */
export function playersWithoutAField() {
  const names = listDrafts(page.drafts).map(({ key }) => key.slice(page.drafts.length + 1));
  return names.filter((name) => /^\d+ /.test(name) && !fieldNamed(name)).map((name) => name.split(" ")[1]);
}

/**
 * Puts the unsaved typing back into these fields. It queues nothing, so opening a page never saves a
 * figure that was turned down. A draft without a field stays, and keeps the match from closing.
 */
export function restoreDrafts(inputs) {
  for (const input of inputs) {
    const draft = readDraft(keyOf(input));
    if (!draft || input.dataset.state) continue;
    const { text, revision } = draft.values;
    if (text === input.defaultValue && !isWaiting(draft)) {
      dropDraft(draft.key);
      continue;
    }
    stored.set(input, input.cloneNode());
    input.value = text;
    input.dataset.revision = revision;
    if (isWaiting(draft)) sent.set(input, false);
    if (refusalOf(draft)) showUnsaved(input, refusalOf(draft));
    else if (draft.bodies.at(-1)?.text === text) setState(input, "sending");
    else setState(input, "restored", page.restored);
  }
}

function keep(input) {
  const { value: text, dataset: { revision } } = input;
  const title = `${input.getAttribute("aria-label")}: ${text || "–"}`;
  updateDraft(keyOf(input), { values: { text, revision }, matchName: page.matchName, title });
}

function save(input, { accept = false, isQuiet = false } = {}) {
  const { name, value: text, dataset: { revision } } = input;
  setState(input, "sending");
  keep(input);
  sent.set(input, isQuiet);
  send(keyOf(input), page.url, { csrf_token: page.token, name, text, revision, accept: accept ? "y" : "" });
}

onAnswer(({ key, body, answer, isLast }) => {
  const input = [...sent.keys()].find((one) => keyOf(one) === key);
  if (!input) return;
  const isQuiet = sent.get(input);
  const isShown = isLast && input.value === body.text; // Otherwise the field was typed in again.
  if (isLast && answer.outcome !== "unsent") sent.delete(input);
  if (answer.outcome === "saved") {
    input.defaultValue = answer.text;
    input.dataset.revision = answer.revisions.revision;
    stored.delete(input);
    if (isShown) showSaved(input, answer);
    beat();
  } else if (isShown && input.dataset.state !== answer.outcome) {
    showUnsaved(input, answer);
    if (!isQuiet) buzz();
  }
});

function showSaved(input, { text, details }) {
  if (input.value !== text) input.value = text;
  if (input === document.activeElement) input.select();
  setState(input);
  if (details.length) tell("warning", details[0], details.slice(1));
  // The scores and the maximum are held against each other, so mending one can clear the other.
  const others = input.name === "maximum" ? "" : "[name=maximum]";
  for (const other of unsaved(`${others}[data-state=doubted]`)) save(other, { isQuiet: true });
}

function showUnsaved(input, { outcome, message = page.unsent, details = [], revisions }) {
  if (outcome === "clash") theirRevision.set(input, revisions.revision);
  setState(input, outcome, details.join(" ") || message);
}

function setState(input, state, message) {
  faults.get(input)?.remove();
  if (state) input.dataset.state = state;
  else delete input.dataset.state;
  for (const name of ["aria-invalid", "aria-describedby"]) input.removeAttribute(name);
  if (!message) return;
  const id = `fault-${input.name.replace(" ", "-")}`;
  const fault = Object.assign(element("p", message), { id, className: "fault" });
  if (canInsist(input)) {
    const button = Object.assign(element("button", page.insist), { className: "small" });
    button.addEventListener("click", () => insist(input));
    fault.append(button);
  }
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", id);
  input.closest("tr").querySelector(".faults").append(fault);
  faults.set(input, fault);
}
