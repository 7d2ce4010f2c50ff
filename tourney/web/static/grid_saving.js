// Saves the grid's fields one by one, and marks in its place each one that was not saved.
//
// A field's `defaultValue` is what is stored. While it shows anything else, it has a `data-state`:
// typing, sending, or the outcome that the server gave.

import { GridDrafts } from "./grid_drafts.js";
import { beat } from "./pulse.js";
import { inTurn, tell } from "./regions.js";
import { buzz } from "./sounds.js";
import { timeout } from "./timeout.js";

const PATIENCE_MS = 20_000;
const TURNED_DOWN = ["doubted", "refused"];

export const grid = document.getElementById("grid");
const page = grid.dataset;
export const drafts = new GridDrafts(page.drafts);
const faults = new Map(); // The message beside each marked field.
const theirRevision = new Map(); // For a field in a clash, the revision that someone else saved.
const stored = new Map(); // For a field that was typed in, the server's latest rendering of it.

export const unsaved = (states = "[data-state]") => [...grid.querySelectorAll(`input${states}`)];
export const fieldNamed = (name) => [...grid.querySelectorAll("input")].find((input) => input.name === name);
export const canInsist = (input) => ["doubted", "clash"].includes(input.dataset.state);

export function noteTyping(input) {
  setState(input, "typing");
  drafts.keep(input, false);
}

/** Shows what is stored again. */
export function takeBack(input) {
  if (input.dataset.state === "sending") return;
  input.value = input.defaultValue;
  setState(input);
  drafts.drop(input.name);
  if (stored.has(input)) follow(input, stored.get(input));
  if (input === document.activeElement) input.select();
}

/** Saves what was typed in a field, if anything was. */
export function enter(input) {
  if (["typing", "restored"].includes(input.dataset.state)) send(input);
}

/** Types and enters each text in its field, given as [field, text] pairs. */
export function fill(placed) {
  for (const [input, text] of placed.filter(([field, pasted]) => field.value !== pasted)) {
    input.value = text;
    noteTyping(input);
    enter(input);
  }
}

/** Puts a text in a field without saving it, for the user to look at first. */
export function propose(input, text) {
  input.value = text;
  setState(input, "restored", page.restored);
  drafts.keep(input, false);
}

/** Has a field judged anew, because the cause of its mark may have been mended elsewhere. */
export function tryAgain(input) {
  if (TURNED_DOWN.includes(input.dataset.state)) send(input);
}

/** Saves a field in spite of its warning, or over what someone else saved. */
export function insist(input) {
  const isDoubted = input.dataset.state === "doubted";
  if (!isDoubted) input.dataset.revision = theirRevision.get(input);
  send(input, { accept: isDoubted });
}

export function sendAgain(states, options) {
  for (const input of unsaved(states)) send(input, options);
}

/** Resolves when every figure that was entered has had its answer. */
export async function settled() {
  while (unsaved("[data-state=sending]").length) await inTurn(() => {});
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
  return drafts.list().filter(([name]) => /^\d+ /.test(name) && !fieldNamed(name)).map(([name]) => name.split(" ")[1]);
}

/**
 * Puts the unsaved typing back. Only what got no answer is sent: opening a page never saves a figure
 * that was turned down. A draft without a field stays, and keeps the match from closing.
 */
export function restoreDrafts() {
  for (const [name, { text, revision, isEntered, mark }] of drafts.list()) {
    const input = fieldNamed(name);
    if (!input || input.dataset.state) continue;
    if (text === input.defaultValue) {
      drafts.drop(name);
      continue;
    }
    stored.set(input, input.cloneNode());
    input.value = text;
    input.dataset.revision = revision;
    if (mark) setState(input, ...mark);
    else if (isEntered) send(input);
    else setState(input, "restored", page.restored);
  }
}

function send(input, { accept = false, isQuiet = false } = {}) {
  const text = input.value;
  setState(input, "sending");
  drafts.keep(input, true);
  inTurn(async () => {
    let answer = await ask(input, text, accept);
    if (answer.outcome === "expired") answer = await ask(input, text, accept);
    if (answer.outcome === "saved") {
      const isRetyped = input.value !== text;
      input.defaultValue = answer.text;
      input.dataset.revision = answer.revision;
      stored.delete(input);
      if (isRetyped) return drafts.keep(input, input.dataset.state === "sending");
      showSaved(input, answer);
    } else if (input.value === text) {
      showUnsaved(input, answer);
      if (!isQuiet) buzz();
    }
  });
}

function showSaved(input, { text, details }) {
  if (input.value !== text) input.value = text;
  if (input === document.activeElement) input.select();
  setState(input);
  drafts.drop(input.name);
  if (details.length) tell("warning", details[0], details.slice(1));
  // The scores and the maximum are held against each other, so mending one can clear the other.
  const others = input.name === "maximum" ? "" : "[name=maximum]";
  sendAgain(`${others}[data-state=doubted]`, { isQuiet: true });
  if (!unsaved("[data-state=sending]").length) beat();
}

function showUnsaved(input, { outcome = "unsent", message = page.unsent, details = [], revision }) {
  if (outcome === "clash") theirRevision.set(input, revision);
  const mark = [outcome, details.join(" ") || message];
  setState(input, ...mark);
  if (TURNED_DOWN.includes(outcome)) drafts.keep(input, true, mark);
}

function setState(input, state, message) {
  faults.get(input)?.remove();
  if (state) input.dataset.state = state;
  else delete input.dataset.state;
  for (const name of ["aria-invalid", "aria-describedby"]) input.removeAttribute(name);
  if (!message) return;
  const id = `fault-${input.name.replace(" ", "-")}`;
  const fault = Object.assign(document.createElement("p"), { id, className: "fault", textContent: message });
  if (canInsist(input)) {
    const button = Object.assign(document.createElement("button"), { className: "small", textContent: page.insist });
    button.addEventListener("click", () => insist(input));
    fault.append(button);
  }
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", id);
  input.closest("tr").querySelector(".faults").append(fault);
  faults.set(input, fault);
}

/** Returns the server's answer, or an empty object if none came. */
async function ask(input, text, accept) {
  const { name, dataset: { revision } } = input;
  const body = new URLSearchParams({ csrf_token: page.token, name, text, revision, accept: accept ? "y" : "" });
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(page.url, { method: "POST", body, headers, signal: timeout(PATIENCE_MS) });
    const answer = await response.json();
    page.token = answer.token ?? page.token;
    return answer;
  } catch {
    return {};
  }
}
