// The score grid: it moves as a spreadsheet does, also from the number pad alone.

import { layOut } from "./grid_paste.js";
import { addRowsFor, rows, takeRowsFrom } from "./grid_rows.js";
import {
  canInsist, enter, fieldNamed, fill, follow, grid, insist, noteTyping, playersWithoutAField, propose, restoreDrafts,
  sendAgain, settled, takeBack, tryAgain, unsaved,
} from "./grid_saving.js";
import { dropStraysFor, keepStrays, placeStrays, showStrays } from "./grid_strays.js";
import { nameField, takeArrival } from "./grid_visitor.js";
import { meaning } from "./pad.js";
import { pulse } from "./pulse.js";
import { tell } from "./regions.js";
import { buzz, prepareSound } from "./sounds.js";
import { unsavedTyping } from "./unsaved_typing.js";

const maximum = fieldNamed("maximum");
const arrival = takeArrival();
const arrived = rows().find(({ fields }) => fields[0].name === `1 ${arrival.player}`);

let firstColumn = null; // After moving to the right, Enter goes back to the column where that began.

/** Returns a field's row and column. The maximum stands under the last column. */
function positionOf(input) {
  const all = rows();
  if (input === maximum) return [all.length, (all[0]?.fields.length ?? 1) - 1];
  const row = all.findIndex(({ fields }) => fields.includes(input));
  return [row, all[row].fields.indexOf(input)];
}

/** Returns the field that a key leads to, or nothing if the key moves nowhere. */
function target(key, input) {
  const all = rows();
  const [row, column] = positionOf(input);
  const at = (y, x) => all[y]?.fields[x];
  const inReadingOrder = [...all.flatMap(({ fields }) => fields), maximum];
  const began = firstColumn;
  firstColumn = key === "Across" && at(row, column + 1) ? (began ?? column) : null;
  switch (key) {
    case "Enter":
      // A new club types a name and a score in turn.
      if ("newClub" in grid.dataset && input === arrived?.fields.at(-1)) return nameField;
      return at(row + 1, began ?? column) ?? (input === maximum ? null : (at(0, column + 1) ?? maximum));
    case "Across":
      return inReadingOrder[inReadingOrder.indexOf(input) + 1];
    case "ArrowDown":
      return at(row + 1, column) ?? maximum;
    case "ArrowUp":
      return at(row - 1, column);
    default:
      return at(row, column + (key === "ArrowRight" ? 1 : -1));
  }
}

/** Returns the move that a key asks for, or nothing if the key is for the field itself. */
function moveFor(event, key) {
  const { selectionStart: start, selectionEnd: end, value } = event.target;
  if (key === "-" || (key === "Enter" && event.shiftKey)) return "ArrowUp";
  if (key === "+" || (key === "Tab" && !event.shiftKey && event.target !== maximum)) return "Across";
  if (key === "ArrowLeft") return start === 0 && key;
  if (key === "ArrowRight") return end === value.length && key;
  return ["Enter", "ArrowUp", "ArrowDown"].includes(key) && key;
}

grid.addEventListener("keydown", (event) => {
  const input = event.target;
  if (!input.matches("input")) return;
  const key = meaning(event) ?? event.key;
  const move = moveFor(event, key);
  const isFromThePad = /^[\d*/]$/.test(key) && key !== event.key;
  if (!(move || isFromThePad || key === "Escape")) return;
  event.preventDefault();
  if (key === "Escape") return takeBack(input);
  if (key === "+" && canInsist(input)) return insist(input);
  if (isFromThePad) {
    input.setRangeText(key, input.selectionStart, input.selectionEnd, "end");
    return noteTyping(input);
  }
  if (move === "Enter") tryAgain(input);
  enter(input);
  (target(move, input) ?? input).focus();
  document.activeElement.select();
  if (document.activeElement === nameField) returnIfTurnedDown(input);
});

/** A score that is typed again must not end up in the field for the next name. */
async function returnIfTurnedDown(input) {
  await settled();
  if (unsaved().includes(input) && document.activeElement === nameField && !nameField.value) input.focus();
}

grid.addEventListener("input", ({ target: input }) => noteTyping(input));
grid.addEventListener("mousedown", () => (firstColumn = null));
grid.addEventListener("focusin", ({ target: input }) => input.select?.());
// Going to another window is not leaving the field: the figure may be only half typed.
grid.addEventListener("focusout", ({ target: input }) => input !== document.activeElement && input.dataset.state === "typing" && enter(input));

grid.addEventListener("paste", async (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!/[\t\n]./s.test(text) || !event.target.matches("input")) return;
  event.preventDefault();
  const { placed, strays, refusal, ...counts } = layOut(text, rows(), maximum, ...positionOf(event.target));
  if (refusal) return complain(grid.dataset[refusal].replace(/{(\w+)}/g, (_, name) => counts[name]));
  document.getElementById("notes").replaceChildren();
  fill(placed);
  dropStraysFor(rows().filter(({ fields }) => placed.some(([field, figure]) => figure && fields.includes(field))));
  keepStrays(strays);
  if (strays.length) placeStrays(await addRowsFor(strays.map(({ name }) => name)));
  if (showStrays() && strays.length) buzz();
});

function complain(message) {
  tell("refusal", message);
  buzz();
}

// Leaving the page waits for the last figures, and closing needs every one of them to be saved.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([data-help])");
  if (!link || !unsaved("[data-state=sending]").length) return;
  event.preventDefault();
  await settled();
  location.assign(link.href);
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const waitsFor = form.id === "end" ? "[data-state]" : "[data-state=sending]";
  if (!unsaved(waitsFor).length) {
    if (form.id !== "end" || !unsavedTyping(grid.dataset.match).length) return;
    event.preventDefault();
    return location.assign(form.action); // That page lists what is unsaved outside this grid.
  }
  event.preventDefault();
  unsaved("[data-state=typing]").forEach(enter);
  await settled();
  if (!unsaved(waitsFor).length) return setTimeout(() => submitter.click());
  complain(grid.dataset.unsaved);
  unsaved()[0].focus();
}, { capture: true }); // This goes first, so that a button asks its question only once all is saved.

prepareSound();

pulse.onAnswer = (page) => {
  if (page) takeRowsFrom(page);
  const fields = new Map([...grid.querySelectorAll("input")].map((input) => [input.name, input]));
  for (const fresh of page?.querySelectorAll("#grid input") ?? []) follow(fields.get(fresh.name), fresh);
  sendAgain("[data-state=unsent]");
};

restoreDrafts();
// The name was unclear when this score was typed, so it waits until the row has been seen.
if (arrived && arrival.typed) propose(arrived.fields[0], arrival.typed);
placeStrays(arrived ? [arrived] : []);
// In a grid that has figures, no field gets the cursor, because a stray key would replace one.
const first = rows().some(({ fields }) => fields.some(({ value }) => value)) ? null : rows()[0]?.fields[0];
const start = arrived?.fields[0] ?? unsaved()[0] ?? first;
if (!document.querySelector(".confirmation, [autofocus], .field [aria-invalid]")) start?.focus();
if (playersWithoutAField().length) addRowsFor(playersWithoutAField()).then(restoreDrafts);
