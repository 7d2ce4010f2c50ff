// The entry screen. It is at the prompt, in a stub, or held by a warning.
//
// While it is held, only +, − and Esc work. Otherwise a clerk who is not looking would type the
// next stub into this one.

import { keepShowing, showDrafts } from "./draft_list.js";
import { isInScope, isWaiting, keepForm, listDrafts, readDraft, restoreForm } from "./drafts.js";
import { element, note, tell } from "./notes.js";
import { ask, nextAnswer, onAnswer, sendForm, sendWhatWaits } from "./outbox.js";
import { Pad } from "./pad.js";
import { beat, pulse } from "./pulse.js";
import { inTurn } from "./renewal.js";
import { buzz, chime, prepareSound } from "./sounds.js";

const SLOW_MS = 2_000;
const NOTHING = ["", "/", "0"]; // What a clerk may type for an empty chair.

const byId = (id) => document.getElementById(id);
const page = byId("entry").dataset;
const prompt = byId("code");
const pad = new Pad((key) => (held ? answerWarning : form ? typeFigure : typeCode)(key), byId("keypad"));

let form = null; // The form of the open stub.
let field = prompt; // The input that gets the next digit.
let held = null; // What + and − do while a warning stands.
let isSaving = false; // Whether the pad waits for the answer about the open stub.
let isSentFromHere = false; // Whether the open stub has figures under way. Another tab's do not count.
let lastCode = null;
let offered = null; // The code that Enter alone opens, after a stub that came from the in-tray.
let isFromTray = Boolean(page.code);
let keysLost = false; // Whether typing for a later stub was dropped while this one was held.

const addressOf = (code) => `${page.url}&${new URLSearchParams({ code })}`;
const draftOf = (code) => readDraft(`${page.drafts}:${code}`);
const fields = () => [...form.querySelectorAll("[data-line]:not([type=hidden])")];

function typeCode(key) {
  const code = prompt.value.trim();
  if (key === "Enter" && code) isFromTray = false;
  if (key === "Enter") return (code || offered) && open(code || offered);
  if (key === "Escape" || (key === "-" && code)) return (prompt.value = "");
  if (key === "-") return lastCode && open(lastCode, { knowingly: true });
  if (key === "*" && !code) return printStandings();
  if (key !== "+") edit(key);
}

function typeFigure(key) {
  const all = fields();
  const at = all.indexOf(field);
  if (key === "Enter" && field.dataset.empty && !NOTHING.includes(field.value.trim())) return holdAtEmptyChair();
  if (key === "Enter") return all[at + 1] ? goTo(all[at + 1]) : save(false);
  if (key === "Escape" || (key === "-" && at === 0)) return close();
  if (key === "-") return goTo(all[at - 1]);
  if (key !== "+") return edit(key);
  const own = all.filter((input) => input.dataset.line === field.dataset.line);
  if (own.length > 1) goTo(all[all.indexOf(own.at(-1)) + 1] ?? own.at(-1));
}

function answerWarning(key) {
  const action = { "+": held.accept, "-": held.decline, Escape: held.decline }[key];
  if (!action) {
    keysLost ||= held.isUnsent;
    return key === "Enter" && buzz();
  }
  say();
  return action();
}

function edit(key) {
  field.focus();
  const { selectionStart: start, selectionEnd: end } = field;
  if (key === "Backspace") field.setRangeText("", start === end ? Math.max(0, end - 1) : start, end);
  else field.setRangeText(key, start, end, "end");
  if (form) keepForm(form);
}

function goTo(input) {
  field = input;
  field.focus();
  field.select();
  field.scrollIntoView({ block: "nearest" });
  if (form) keepForm(form);
}

async function open(code, { knowingly = false, resume = false } = {}) {
  if (isWaiting(draftOf(code))) await sendWhatWaits(); // The stub must show what that saves.
  const answer = await ask(addressOf(code));
  if (answer.outcome !== "opened") {
    close();
    const isLeftOver = answer.outcome !== "unsent" && lastCode && /^\d{1,3}\**$/.test(code);
    say("refusal", answer.message ?? document.body.dataset.offline, isLeftOver ? [page.leftOver] : []);
    return buzz();
  }
  byId("stub").innerHTML = answer.html;
  form = byId("stub").querySelector("form");
  byId("prompt").hidden = true;
  history.replaceState(null, "", `?code=${form.dataset.code}`);
  const draft = restoreForm(form);
  isSentFromHere = isWaiting(draft);
  const start = () => {
    say(draft && "warning", page.restored);
    goTo((resume && form.elements[draft?.focus]) || fields()[0]);
  };
  start();
  for (const input of pad.isOnScreen ? fields() : []) input.inputMode = "none";
  if (form.dataset.typedBefore && !knowingly && !(resume && draft)) {
    const choice = { keys: page.keysTyped, accept: start, decline: close };
    hold("warning", form.dataset.typedBefore, [], choice);
    pad.forget("+");
  }
}

function close() {
  form = offered = null;
  keysLost = isSentFromHere = false;
  say();
  byId("stub").replaceChildren();
  byId("prompt").hidden = false;
  history.replaceState(null, "", location.pathname);
  prompt.value = "";
  goTo(prompt);
}

/** Sends the open stub. Keys that are typed meanwhile wait until it is clear what they are for. */
async function save(accept) {
  sendForm(form, addressOf(form.dataset.code), { ...(accept && { accept: "y" }), ...(isFromTray && { from_tray: "y" }) });
  isSentFromHere = isSaving = true;
  say("sending", page.sending);
  const slow = setTimeout(buzz, SLOW_MS); // The clerk is looking at the paper, and must look up.
  while (isSaving) await nextAnswer();
  clearTimeout(slow);
}

/** Acts on an answer. A stub that the clerk went back into stays open, as she may be correcting it. */
function takeAnswer({ key, body, answer, isLast }) {
  if (!isInScope(key, page.drafts)) return;
  const { outcome, message, details, revisions } = answer;
  const isOpen = isSentFromHere && key === form.dataset.draft;
  if (isOpen && outcome === "saved") {
    takeRevisions(revisions);
    for (const input of fields()) keepAsLoaded(input, body[input.name]);
  }
  if (outcome === "saved") beat();
  if (!isLast || (outcome === "unsent" && !(isOpen && isSaving))) return;
  if (isOpen) isSentFromHere = outcome === "unsent";
  if (isOpen && (isSaving || held?.isUnsent)) {
    isSaving = false;
    return outcome === "saved" ? closeSaved(answer) : holdUnsaved(answer, "accept" in body);
  }
  if (outcome === "saved") tell("done", message, details);
  else tell("refusal", `${readDraft(key)?.title}: ${message}`, details);
}

function closeSaved({ message, details, next }) {
  lastCode = form.dataset.code;
  const warnings = [...details, ...(keysLost ? [page.keysLost] : [])];
  close();
  say(warnings.length ? "warning" : "done", message, [...warnings, ...(next ? [next.offer] : [])]);
  offered = next?.code;
  (warnings.length ? buzz : chime)();
}

function takeRevisions(revisions) {
  for (const [name, revision] of Object.entries(revisions)) form.elements[name].value = revision;
}

/** Makes the figure that was saved the one against which later typing counts as a change. */
function keepAsLoaded(input, saved) {
  const typed = input.value;
  input.defaultValue = saved ?? "";
  if (input.value !== typed) input.value = typed;
}

function holdAtEmptyChair() {
  const back = () => {
    field.value = "";
    goTo(field);
  };
  hold("refusal", field.dataset.empty, [], { keys: page.keysEmpty, accept: back, decline: back });
  pad.forget();
}

function holdUnsaved(answer, accept) {
  const { outcome, message = page.unsent, details = [], line, revisions = {} } = answer;
  const doubted = outcome === "doubted";
  const keys = { doubted: page.keysDoubted, clash: page.keysClash }[outcome] ?? page.keysRefused;
  const insist = () => {
    takeRevisions(revisions);
    return save(accept || doubted);
  };
  const correct = () => goTo(fields().find((input) => input.dataset.line === line) ?? fields()[0]);
  const choice = { keys, accept: insist, decline: correct, isUnsent: outcome === "unsent" };
  keysLost = pad.forget(doubted && "+") || keysLost;
  hold(doubted ? "warning" : "refusal", message, keysLost ? [...details, page.keysLost] : details, choice);
}

function hold(kind, message, details, choice) {
  say(kind, message, details);
  byId("status").firstChild.append(element("p", choice.keys));
  byId("status").scrollIntoView({ block: "nearest" });
  held = choice;
  buzz();
}

function say(kind, message, details) {
  held = null;
  byId("notes").replaceChildren();
  byId("status").replaceChildren(...(kind ? [note(kind, message, details)] : []));
}

async function printStandings() {
  await inTurn(() => {}); // After the very first save, the button may still be on its way.
  byId("announce").querySelector("button")?.click();
}

function showUnsavedStubs() {
  const heading = ({ key, title }) => ({ textContent: title, href: `?code=${key.split(":")[2]}` });
  showDrafts(byId("drafts"), listDrafts(page.drafts), heading);
}

byId("entry").addEventListener("focusin", ({ target }) => {
  if (target.matches("input")) field = target;
});
byId("entry").addEventListener("input", () => {
  if (held) say();
  if (form) keepForm(form);
});
byId("entry").addEventListener("click", (event) => {
  const link = event.target.closest("[data-open], #drafts a");
  if (link) {
    event.preventDefault();
    pad.do(() => open(new URL(link.href).searchParams.get("code")));
  } else if (event.target.matches("#drafts button")) {
    goTo(prompt);
  } else if (held && event.target.matches("input")) {
    say();
  }
});
byId("entry").addEventListener("submit", (event) => event.preventDefault());

pulse.regions = "#tray, #alerts, #next, #steps, #announce, #offer";
pulse.query = () => ({ cell: form?.dataset.cell ?? 0 });
onAnswer(takeAnswer);
keepShowing(showUnsavedStubs);
prepareSound();
if (pad.isOnScreen) prompt.inputMode = "none";
prompt.focus(); // Autofocus would invite typing before anything listens to the keys.

const asked = new URLSearchParams(location.search);
const wanted = page.code || asked.get("code");
// A stub that still waits was finished, so a reload does not open it again.
if (wanted && !isWaiting(draftOf(wanted))) pad.do(() => open(wanted, { resume: true, knowingly: asked.has("again") }));
