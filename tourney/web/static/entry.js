// The entry screen. It is at the prompt, in a stub, or held by a warning.
//
// While it is held only + and − work. Otherwise a clerk who is not looking would type the next
// stub into this one.

import { Drafts } from "./drafts.js";
import { Pad } from "./pad.js";
import { beat, pulse } from "./pulse.js";
import { inTurn, note, tell } from "./regions.js";
import { buzz, chime } from "./sounds.js";

const PATIENCE_MS = 20_000;

const byId = (id) => document.getElementById(id);
const page = byId("entry").dataset;
const prompt = byId("code");
const drafts = new Drafts(page.match);
const pad = new Pad((key) => (held ? answerWarning : form ? typeFigure : typeCode)(key), byId("keypad"));

let form = null; // the open stub
let field = prompt; // where the next digit goes
let held = null; // what + and − do while a warning stands
let lastCode = null;

const fields = () => [...form.querySelectorAll("[data-line]:not([type=hidden])")];

function typeCode(key) {
  const code = prompt.value.trim();
  if (key === "Enter") return code && open(code);
  if (key === "Escape" || (key === "-" && code)) return (prompt.value = "");
  if (key === "-") return lastCode && open(lastCode, { knowingly: true });
  if (key === "*" && !code) return printStandings();
  if (key !== "+") edit(key);
}

function typeFigure(key) {
  const all = fields();
  const at = all.indexOf(field);
  if (key === "Enter") return all[at + 1] ? goTo(all[at + 1]) : save(false);
  if (key === "Escape" || (key === "-" && at === 0)) return close();
  if (key === "-") return goTo(all[at - 1]);
  if (key !== "+") return edit(key);
  const own = all.filter((input) => input.dataset.line === field.dataset.line);
  if (own.length > 1) goTo(all[all.indexOf(own.at(-1)) + 1] ?? own.at(-1));
}

function answerWarning(key) {
  const action = { "+": held.accept, "-": held.decline, Escape: held.decline }[key];
  if (!action) return key === "Enter" && buzz();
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
    say("refusal", answer.message ?? document.body.dataset.offline);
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
  form = null;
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
  const answer = await send(code, body);
  if (answer.outcome !== "saved") return holdUnsaved(answer, accept);
  lastCode = code;
  close();
  say("done", answer.message);
  chime();
  beat();
}

/** The server knows a save that it has had before, so sending again never stores twice. */
async function send(code, body) {
  drafts.queue(code, String(body));
  const answer = await ask(code, { method: "POST", body });
  if (answer.outcome === "saved") drafts.drop(code);
  else if (answer.outcome) drafts.queue(code, undefined);
  return answer;
}

async function sendWhatWaits() {
  if (held?.isUnsent) await held.accept();
  for (const [code, { body, title }] of drafts.list()) {
    if (!body || code === form?.dataset.code) continue;
    const { outcome, message } = await send(code, new URLSearchParams(body));
    if (outcome === "saved") tell("done", message);
    else if (outcome) tell("refusal", `${title}: ${message}`);
    listDrafts();
  }
}

function holdUnsaved(answer, accept) {
  const { outcome, message = page.unsent, details = [], token, line, revisions = {} } = answer;
  const doubted = outcome === "doubted";
  const keys = { doubted: page.keysDoubted, clash: page.keysClash }[outcome] ?? page.keysRefused;
  if (token) form.elements.csrf_token.value = token;
  const insist = () => {
    for (const [name, revision] of Object.entries(revisions)) form.elements[name].value = revision;
    return save(accept || doubted);
  };
  const correct = () => goTo(fields().find((input) => input.dataset.line === line) ?? fields()[0]);
  const choice = { keys, accept: insist, decline: correct, isUnsent: !outcome };
  hold(doubted ? "warning" : "refusal", message, details, choice);
  pad.forget(doubted && "+");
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

/** The server's answer, or an empty one if none came. */
async function ask(code, options) {
  try {
    const url = `${page.url}?${new URLSearchParams({ code })}`;
    const headers = { Accept: "application/json" };
    const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    return await response.json();
  } catch {
    return {};
  }
}

async function printStandings() {
  await inTurn(() => {}); // the button may still be on its way after the very first save
  byId("announce").querySelector("form")?.requestSubmit();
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
if (pad.isOnScreen) prompt.inputMode = "none";
prompt.focus(); // not by autofocus, which invites keys before anything listens to them

const wanted = page.code || new URLSearchParams(location.search).get("code");
if (wanted) pad.do(() => open(wanted, { resume: true }));
else listDrafts();
