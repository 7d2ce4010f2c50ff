// The entry screen. It is at the prompt, in a stub, or held by a warning.
//
// While it is held, only +, − and Esc work. Otherwise a clerk who is not looking would type the
// next stub into this one.

import { Drafts } from "./drafts.js";
import { Pad } from "./pad.js";
import { beat, pulse } from "./pulse.js";
import { inTurn, note, tell } from "./regions.js";
import { buzz, chime, prepareSound } from "./sounds.js";
import { timeout } from "./timeout.js";

const PATIENCE_MS = 20_000;
const SLOW_MS = 2_000;
const NOTHING = ["", "/", "0"]; // What a clerk may type for an empty chair.

const byId = (id) => document.getElementById(id);
const page = byId("entry").dataset;
const prompt = byId("code");
const drafts = new Drafts(page.match);
const pad = new Pad((key) => (held ? answerWarning : form ? typeFigure : typeCode)(key), byId("keypad"));

let form = null; // The form of the open stub.
let field = prompt; // The input that gets the next digit.
let held = null; // What + and − do while a warning stands.
let lastCode = null;
let offered = null; // The code that Enter alone opens, after a stub that came from the in-tray.
let isFromTray = Boolean(page.code);
let keysLost = false; // Whether typing for a later stub was dropped while this one was held.

const isFigure = (name) => /^(subtotal|turn)-/.test(name);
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
  if (form) drafts.keep(form);
}

function goTo(input) {
  field = input;
  field.focus();
  field.select();
  field.scrollIntoView({ block: "nearest" });
  if (form) drafts.keep(form);
}

async function open(code, { knowingly = false, resume = false } = {}) {
  const answer = await ask(code);
  if (answer.outcome !== "opened") {
    close();
    const isLeftOver = answer.outcome && lastCode && /^\d{1,3}\**$/.test(code);
    say("refusal", answer.message ?? document.body.dataset.offline, isLeftOver ? [page.leftOver] : []);
    return buzz();
  }
  byId("stub").innerHTML = answer.html;
  form = byId("stub").querySelector("form");
  byId("prompt").hidden = true;
  history.replaceState(null, "", `?code=${form.dataset.code}`);
  const draft = drafts.restore(form);
  const start = () => {
    say(draft && "warning", page.restored);
    goTo((resume && form.elements[draft?.focus]) || fields()[0]);
  };
  start();
  for (const input of pad.isOnScreen ? fields() : []) input.inputMode = "none";
  if (draft?.body) return save(new URLSearchParams(draft.body).has("accept"));
  if (form.dataset.typedBefore && !knowingly && !(resume && draft)) {
    const choice = { keys: page.keysTyped, accept: start, decline: close };
    hold("warning", form.dataset.typedBefore, [], choice);
    pad.forget("+");
  }
}

function close() {
  form = offered = null;
  keysLost = false;
  say();
  byId("stub").replaceChildren();
  byId("prompt").hidden = false;
  history.replaceState(null, "", location.pathname);
  prompt.value = "";
  goTo(prompt);
  listDrafts();
}

async function save(accept) {
  const { code } = form.dataset;
  const body = new URLSearchParams(new FormData(form));
  if (accept) body.set("accept", "y");
  if (isFromTray) body.set("from_tray", "y");
  drafts.queue(form, String(body));
  say("sending", page.sending);
  const slow = setTimeout(buzz, SLOW_MS); // The clerk is looking at the paper, and must look up.
  const answer = await send(code);
  clearTimeout(slow);
  if (answer.outcome !== "saved") return holdUnsaved(answer, accept);
  drafts.drop(code);
  lastCode = code;
  const warnings = [...answer.details, ...(keysLost ? [page.keysLost] : [])];
  close();
  say(warnings.length ? "warning" : "done", answer.message, [...warnings, ...(answer.next ? [answer.next.offer] : [])]);
  offered = answer.next?.code;
  (warnings.length ? buzz : chime)();
  beat();
}

/** Sends a stub's queue, and returns the last answer. The server stores nothing twice. */
async function send(code) {
  let answer = {};
  for (let body; (body = drafts.queued(code)[0]); ) {
    answer = await ask(code, { method: "POST", body: new URLSearchParams(body) });
    if (!answer.outcome) break;
    const revisions = answer.outcome === "saved" ? answer.revisions : {};
    drafts.answered(code, revisions);
    if (code === form?.dataset.code) takeRevisions(revisions);
  }
  return answer;
}

function takeRevisions(revisions) {
  for (const [name, revision] of Object.entries(revisions)) form.elements[name].value = revision;
}

/** Sends every queued stub. An open one stays open, as the clerk may be correcting it. */
async function sendWhatWaits() {
  if (held?.isUnsent) await held.accept();
  for (const [code, { body, title, values }] of drafts.list()) {
    const isOpen = code === form?.dataset.code;
    if (!body || (isOpen && held)) continue;
    const sent = new URLSearchParams(body);
    const { outcome, message, details } = await send(code);
    const isAllSent = Object.entries(values).every(([name, value]) => !isFigure(name) || sent.get(name) === value);
    if (outcome === "saved" && isOpen) for (const input of fields()) keepAsLoaded(input, sent.get(input.name));
    if (outcome === "saved" && isAllSent) drafts.drop(code);
    if (outcome === "saved") tell("done", message, details);
    else if (outcome) tell("refusal", `${title}: ${message}`);
    listDrafts();
  }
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
  const { outcome, message = page.unsent, details = [], token, line, revisions = {} } = answer;
  const doubted = outcome === "doubted";
  const keys = { doubted: page.keysDoubted, clash: page.keysClash }[outcome] ?? page.keysRefused;
  if (token) form.elements.csrf_token.value = token;
  const insist = () => {
    takeRevisions(revisions);
    return save(accept || doubted);
  };
  const correct = () => goTo(fields().find((input) => input.dataset.line === line) ?? fields()[0]);
  const choice = { keys, accept: insist, decline: correct, isUnsent: !outcome };
  keysLost = pad.forget(doubted && "+") || keysLost;
  hold(doubted ? "warning" : "refusal", message, keysLost ? [...details, page.keysLost] : details, choice);
}

function hold(kind, message, details, choice) {
  say(kind, message, details);
  const keys = Object.assign(document.createElement("p"), { textContent: choice.keys });
  byId("status").firstChild.append(keys);
  byId("status").scrollIntoView({ block: "nearest" });
  held = choice;
  buzz();
}

function say(kind, message, details) {
  held = null;
  byId("notes").replaceChildren();
  byId("status").replaceChildren(...(kind ? [note(kind, message, details)] : []));
}

/** Returns the server's answer about a stub, or an empty object if none came. */
async function ask(code, options) {
  try {
    const url = `${page.url}?${new URLSearchParams({ code })}`;
    const headers = { Accept: "application/json" };
    const response = await fetch(url, { ...options, headers, signal: timeout(PATIENCE_MS) });
    return await response.json();
  } catch {
    return {};
  }
}

async function printStandings() {
  await inTurn(() => {}); // After the very first save, the button may still be on its way.
  byId("announce").querySelector("button")?.click();
}

function listDrafts() {
  const box = byId("drafts");
  const items = drafts.list().map(([code, { title, body }]) => {
    const item = box.querySelector("template").content.cloneNode(true);
    const textContent = body ? `${title} (${page.waiting})` : title;
    Object.assign(item.querySelector("a"), { href: `?code=${code}`, textContent });
    item.querySelector("button").dataset.discard = code;
    return item;
  });
  box.querySelector("ul").replaceChildren(...items);
  box.hidden = !items.length;
}

byId("entry").addEventListener("focusin", ({ target }) => {
  if (target.matches("input")) field = target;
});
byId("entry").addEventListener("input", () => {
  if (held) say();
  if (form) drafts.keep(form);
});
byId("entry").addEventListener("click", (event) => {
  const link = event.target.closest("[data-open]");
  if (link) {
    event.preventDefault();
    pad.do(() => open(new URL(link.href).searchParams.get("code")));
  } else if (event.target.dataset.discard) {
    drafts.drop(event.target.dataset.discard);
    close();
  } else if (held && event.target.matches("input")) {
    say();
  }
});
byId("entry").addEventListener("submit", (event) => event.preventDefault());

pulse.regions = "#tray, #alerts, #next, #steps, #announce, #offer";
pulse.query = () => ({ cell: form?.dataset.cell ?? 0 });
pulse.onAnswer = () => pad.do(sendWhatWaits);
prepareSound();
if (pad.isOnScreen) prompt.inputMode = "none";
prompt.focus(); // Autofocus would invite typing before anything listens to the keys.

const asked = new URLSearchParams(location.search);
const wanted = page.code || asked.get("code");
if (wanted) pad.do(() => open(wanted, { resume: true, knowingly: asked.has("again") }));
else listDrafts();
