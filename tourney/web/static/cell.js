// A cell's page. The figures are typed, checked once more, and then sent until they get an answer.

import { Drafts } from "./drafts.js";
import { note } from "./regions.js";
import { timeout } from "./timeout.js";

const PATIENCE_MS = 20_000;
const EVERY_MS = 8_000; // A hall full of phones asks, so each one asks seldom.
const RETRY_MS = 2_000;
const TO_READ_MS = 1_200;

const byId = (id) => document.getElementById(id);
const page = byId("cell").dataset;
const drafts = new Drafts(page.drafts);
const form = () => byId("sheet").querySelector("form");
const waiting = () => drafts.list().filter(([_block, { body }]) => body);

let { seen } = page;
let turn = Promise.resolve();
let timer;

/** Shows the form at one of its steps: typing, checking, doubted or sending. */
function showStep(step) {
  for (const part of form()?.querySelectorAll("[data-on]") ?? []) part.hidden = !part.dataset.on.includes(step);
  // The buttons take each other's place, so the second tap of a double one must not hand in.
  for (const button of form()?.querySelectorAll("[data-send]") ?? []) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), TO_READ_MS);
  }
  for (const input of form()?.querySelectorAll("input") ?? []) input.readOnly = step !== "typing";
}

function say(kind, message, details) {
  byId("notes").replaceChildren(...(kind ? [note(kind, message, details)] : []));
  if (kind) byId("notes").scrollIntoView({ block: "nearest" });
}

function takeUpTheForm() {
  const draft = form() && drafts.restore(form());
  showStep(draft?.body ? "sending" : "typing");
}

function handIn(accept) {
  const body = new URLSearchParams(new FormData(form()));
  if (accept) body.set("accept", "y");
  drafts.queue(form(), String(body));
  showStep("sending");
  say("sending", page.sending);
  beat();
}

/** Sends the figures that wait. They stay in the queue unless Tourney has taken or rejected them. */
async function send(block, body) {
  const answer = await fetch(page.url, {
    method: "POST",
    body: new URLSearchParams(body),
    headers: { Accept: "application/json" },
    signal: timeout(PATIENCE_MS),
  }).then((response) => response.json()).catch(() => ({}));
  const { outcome, message = page.unsent, details, token } = answer;
  if (!["saved", "doubted", "rejected"].includes(outcome)) return say("warning", message);

  if (outcome === "saved") drafts.drop(block);
  else drafts.answered(block, {});
  const isOnScreen = form()?.dataset.code === block;
  if (token && form()) form().elements.csrf_token.value = token;
  if (outcome !== "saved" && isOnScreen) showStep(outcome === "doubted" ? "doubted" : "typing");
  say({ saved: "done", doubted: "warning", rejected: "refusal" }[outcome], message, details);
}

/** Brings the page up to date. The form is left alone unless its block or its players changed. */
async function follow() {
  const response = await fetch(location.href, { headers: { "X-Seen": seen }, signal: timeout(PATIENCE_MS) });
  if (response.status === 204) return;
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (fresh.getElementById("cell")?.dataset.drafts !== page.drafts) return location.reload();
  seen = response.headers.get("X-Version");
  byId("places").replaceWith(fresh.getElementById("places"));
  if (fresh.getElementById("sheet").dataset.state === byId("sheet").dataset.state) return;
  byId("sheet").replaceWith(fresh.getElementById("sheet"));
  byId("notes").querySelector(".done, .warning")?.remove(); // The new sheet speaks for itself.
  takeUpTheForm();
}

function beat() {
  turn = turn.then(async () => {
    for (const [block, { body }] of waiting()) await send(block, body);
    const isLost = await follow().then(() => false, () => true);
    const isUnsent = waiting().length > 0;
    byId("connection").replaceChildren(...(isLost && !isUnsent ? [note("refusal", document.body.dataset.offline)] : []));
    clearTimeout(timer);
    timer = setTimeout(beat, isUnsent ? RETRY_MS : EVERY_MS);
  });
}

byId("cell").addEventListener("input", () => drafts.keep(form()));

// Enter goes to the next score, as on paper. The fallbacks are seldom needed.
byId("cell").addEventListener("keydown", (event) => {
  const scores = [...byId("sheet").querySelectorAll("[required]")];
  const next = event.key === "Enter" && scores.includes(event.target) && scores[scores.indexOf(event.target) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

byId("cell").addEventListener("submit", (event) => {
  event.preventDefault();
  if (form().querySelector("[readonly]")) return;
  say();
  showStep("checking");
  document.activeElement.blur(); // This puts the phone's keyboard away.
});

byId("cell").addEventListener("click", ({ target }) => {
  if ("send" in target.dataset) handIn(target.dataset.send === "anyway");
  if ("back" in target.dataset) {
    say();
    showStep("typing");
  }
});

// A phone that comes out of a pocket catches up at once.
document.addEventListener("visibilitychange", () => document.hidden || beat());
window.addEventListener("online", beat);

takeUpTheForm();
beat();
