// Keeps the page in step with what others save, and says so when the workstation cannot be reached.

import { inTurn, note, renew } from "./regions.js";
import { timeout } from "./timeout.js";

const EVERY_MS = 2_000;
const PATIENCE_MS = 10_000;
const REST = 8; // Wait this many times as long as an answer took, to spare a busy workstation.

const connection = document.getElementById("connection");
const address = connection.dataset.pulse && new URL(connection.dataset.pulse, location.href);
const isOwnAddress = address?.pathname === location.pathname;
let { seen } = connection.dataset;
let timer;
let isAsked = false;

/**
 * A page may set the regions to renew, extra query parameters, and what to do after an answer.
 * `onAnswer` gets the page as it is now, if anything has changed.
 */
export const pulse = {
  regions: isOwnAddress ? "[data-region]:not(#notes)" : "#tray, #alerts",
  query: () => ({}),
  onAnswer: () => {},
};

export function beat() {
  if (isAsked || !address) return;
  isAsked = true;
  inTurn(async () => {
    isAsked = false;
    const start = performance.now();
    const trouble = await ask().catch(() => ({ message: document.body.dataset.offline }));
    const shown = trouble && noteOn(trouble);
    if (connection.textContent !== (shown?.textContent ?? "")) connection.replaceChildren(...(shown ? [shown] : []));
    clearTimeout(timer);
    timer = setTimeout(beat, trouble ? EVERY_MS : Math.max(EVERY_MS, REST * (performance.now() - start)));
  });
}

function noteOn({ message, way_out: wayOut }) {
  const made = note("refusal", message);
  const link = Object.assign(document.createElement("a"), { href: "/", textContent: wayOut });
  if (wayOut) made.firstChild.append(" ", link);
  return made;
}

/** Asks for changes and shows them. Returns the server's answer if it refuses. */
async function ask() {
  if (document.activeElement.matches("select") && document.hasFocus()) return; // Its list may be open.
  for (const [name, value] of Object.entries(pulse.query())) address.searchParams.set(name, value);
  const response = await fetch(address, {
    headers: { Accept: "application/json", "X-Seen": seen },
    signal: timeout(PATIENCE_MS),
  });
  if (!response.ok) return response.json();
  if (response.status === 204) return void pulse.onAnswer();
  seen = response.headers.get("X-Version");
  pulse.onAnswer(await renew(response, pulse.regions));
}

timer = setTimeout(beat, EVERY_MS);
window.addEventListener("focus", beat); // Catch up on coming back from a PDF or from the projector.
