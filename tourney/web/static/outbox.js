// Sends the drafts that wait, oldest first, until each has an answer. Any page sends those of any
// match, because a draft has its own address. The server stores nothing twice.

import { dropDraft, isAsSent, isWaiting, keepForm, listDrafts, readDraft, updateDraft } from "./drafts.js";
import { timeout } from "./timeout.js";

const PATIENCE_MS = 20_000;
const RETRY_MS = 2_000;

const listeners = new Set();
const otherTabs = new BroadcastChannel("tourney:answers"); // Another tab may send what was typed here.
let isSending = false;
let round;
let timer;

const waiting = () => listDrafts().filter(isWaiting).sort((one, other) => one.position - other.position);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Calls the listener with the draft's `key`, the `body`, its `answer`, and whether it `isLast` in
 * that draft's queue. If the server cannot be reached, the answer's outcome is "unsent".
 */
export function onAnswer(listener) {
  listeners.add(listener);
}

/** Resolves once the listeners have had the next answer. */
export function nextAnswer() {
  return new Promise((resolve) => onAnswer(function once() {
    listeners.delete(once);
    resolve();
  }));
}

/** Queues a body. An earlier one without an answer may have arrived, so that stays before it. */
export function send(key, url, body) {
  const draft = readDraft(key);
  const bodies = draft?.bodies ?? [];
  const position = isWaiting(draft) ? draft.position : (waiting().at(-1)?.position ?? 0) + 1;
  updateDraft(key, { url, bodies: isSame(bodies.at(-1), body) ? bodies : [...bodies, body], position, turnedDown: null });
  sendWhatWaits();
}

/** Queues the form of a stub or a cell, with some `extra` fields. */
export function sendForm(form, url, extra) {
  send(form.dataset.draft, url, { ...Object.fromEntries(new FormData(form)), ...extra });
  keepForm(form);
}

/** Resolves when nothing waits any more, or when the server turns out to be unreachable. */
export function sendWhatWaits() {
  if (!isSending) round = sendInOrder();
  return round;
}

/** Takes up what other pages have left waiting, now and whenever that may have a chance. */
export function keepSending() {
  sendWhatWaits();
  window.addEventListener("online", sendWhatWaits);
  window.addEventListener("storage", retryLater); // The tab that queued it gets the first try.
  document.addEventListener("visibilitychange", retryLater);
}

function retryLater() {
  clearTimeout(timer);
  timer = setTimeout(sendWhatWaits, RETRY_MS);
}

async function sendInOrder() {
  isSending = true;
  try {
    for (let draft; (draft = waiting()[0]); ) {
      const { key, url, bodies: [body] } = draft;
      let answer = await ask(url, body);
      if (answer.outcome === "expired") answer = await ask(url, { ...body, csrf_token: answer.token });
      if (answer.outcome === "unsent") return giveUpForNow(answer);
      takeOffTheQueue(key, body, answer);
      const news = { key, body, answer, isLast: !isWaiting(readDraft(key)) };
      otherTabs.postMessage(news);
      announce(news);
    }
  } finally {
    isSending = false;
  }
}

/** The other drafts would fare no better, so all of them are called unsent at once. */
function giveUpForNow(answer) {
  retryLater();
  for (const { key, bodies } of waiting()) announce({ key, body: bodies.at(-1), answer, isLast: true });
}

/** Gets the server's answer from an address. With a `body`, it posts that. */
export async function ask(url, body) {
  const request = body && { method: "POST", body: new URLSearchParams(body) };
  try {
    const response = await fetch(url, { ...request, headers: { Accept: "application/json" }, signal: timeout(PATIENCE_MS) });
    return await response.json();
  } catch {
    return { outcome: "unsent" };
  }
}

/** A draft goes only once all of it is saved. What was typed later builds on the new revisions. */
function takeOffTheQueue(key, body, answer) {
  const draft = readDraft(key);
  if (!isSame(draft?.bodies[0], body)) return; // Another tab was quicker, or it was discarded.
  const later = draft.bodies.slice(1);
  if (answer.outcome !== "saved") return updateDraft(key, { bodies: later, turnedDown: later.length ? null : { body, answer } });
  if (!later.length && isAsSent(draft, body)) return dropDraft(key);
  const revised = (fields) => {
    const revisions = Object.entries(answer.revisions ?? {}).filter(([name]) => name in fields);
    return { ...fields, ...Object.fromEntries(revisions) };
  };
  updateDraft(key, { values: revised(draft.values), bodies: later.map(revised) });
}

function announce(news) {
  for (const listener of listeners) listener(news);
}

otherTabs.addEventListener("message", ({ data }) => announce(data));
