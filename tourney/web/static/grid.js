// The score grid: it moves as a spreadsheet does, also from the number pad alone.

import {
  canInsist, enter, fieldNamed, follow, grid, insist, noteTyping, playersWithoutAField, propose, restoreDrafts, settled,
  takeBack, tryAgain, unsaved,
} from "./grid_saving.js";
import { nameField, takeArrival } from "./grid_visitor.js";
import { tell } from "./notes.js";
import { meaning } from "./pad.js";
import { beat, pulse } from "./pulse.js";
import { buzz, prepareSound } from "./sounds.js";
import { unsavedTyping } from "./unsaved_typing.js";

const fieldsIn = (part) => [...part.querySelectorAll("input")];
const rows = () => [...grid.tBodies[0].rows].map(fieldsIn);

const maximum = fieldNamed("maximum");
const arrival = takeArrival();
const arrived = rows().find((fields) => fields[0].name === `1 ${arrival.player}`);

let firstColumn = null; // After moving to the right, Enter goes back to the column where that began.

/** Returns a field's row and column. The maximum stands under the last column. */
function positionOf(input) {
  const all = rows();
  if (input === maximum) return [all.length, (all[0]?.length ?? 1) - 1];
  const row = all.findIndex((fields) => fields.includes(input));
  return [row, all[row].indexOf(input)];
}

/** Returns the field that a key leads to, or nothing if the key moves nowhere. */
function target(key, input) {
  const all = rows();
  const [row, column] = positionOf(input);
  const at = (y, x) => all[y]?.[x];
  const inReadingOrder = [...all.flat(), maximum];
  const began = firstColumn;
  firstColumn = key === "Across" && at(row, column + 1) ? (began ?? column) : null;
  switch (key) {
    case "Enter":
      // A new club types a name and a score in turn.
      if ("newClub" in grid.dataset && input === arrived?.at(-1)) return nameField;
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

// The server reads pasted cells. It needs the rows as they stand here, for cells without names.
grid.addEventListener("paste", async (event) => {
  const cells = event.clipboardData.getData("text/plain");
  if (!/[\t\n]./s.test(cells) || !event.target.matches("input")) return;
  event.preventDefault();
  const form = document.getElementById("paste");
  const [row, column] = positionOf(event.target);
  form.elements.cells.value = cells;
  form.elements.block.value = column + 1;
  form.elements.rows.value = rows().slice(row).map(([{ name }]) => name.split(" ")[1]).join(" ");
  if (event.target.dataset.state === "typing") takeBack(event.target);
  await settled();
  form.submit();
});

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
  tell("refusal", grid.dataset.unsaved);
  buzz();
  unsaved()[0].focus();
}, { capture: true }); // This goes first, so that a button asks its question only once all is saved.

prepareSound();

// A row never moves while the page is open. So new rows go at the end, and fields follow one by one.
pulse.onPage = (page) => {
  const added = [...page.querySelectorAll("#grid tbody tr")].filter(({ id }) => !document.getElementById(id));
  for (const row of added) restoreDrafts(fieldsIn(grid.tBodies[0].appendChild(row.cloneNode(true))));
  const fields = new Map(fieldsIn(grid).map((input) => [input.name, input]));
  for (const fresh of page.querySelectorAll("#grid input")) follow(fields.get(fresh.name), fresh);
};
pulse.query = () => ({ also: playersWithoutAField() });

restoreDrafts(fieldsIn(grid));
// The name was unclear when this score was typed, so it waits until the row has been seen.
if (arrived && arrival.typed) propose(arrived[0], arrival.typed);
// In a grid that has figures, no field gets the cursor, because a stray key would replace one.
const first = rows().flat().some(({ value }) => value) ? null : rows()[0]?.[0];
const start = arrived?.[0] ?? unsaved()[0] ?? first;
if (!document.querySelector(".confirmation, [autofocus], .field [aria-invalid]")) start?.focus();
if (playersWithoutAField().length) {
  pulse.seen = ""; // Their rows are wanted, although nothing has changed.
  beat();
}
