// A click on the board fills in the square; a second click on it turns the direction.

import { inTurn, renew } from "./renewal.js";

const LOOK_AGAIN_MS = 1_000;

let field = document.querySelector("[data-square]");

// Clicks go to the square field of the word that is being typed, which may be the reserve word.
document.addEventListener("focusin", ({ target }) => {
  field = target.closest("[data-move]")?.querySelector("[data-square]") ?? field;
});

document.querySelector(".board")?.addEventListener("click", (event) => {
  const board = event.currentTarget;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
  const [column, row] = [board.dataset.columns.split(" ")[Math.floor(x)], board.dataset.rows.split(" ")[Math.floor(y)]];
  if (!field || !column || !row) return;
  const move = field.closest("[data-move]");
  const direction = move.querySelector("select");
  if (direction && field.value === column + row) direction.selectedIndex ^= 1;
  field.value = column + row;
  move.querySelector("input").focus();
});

// Enter after a word goes on to its square, and after the direction it sends the move.
document.addEventListener("keydown", (event) => {
  const move = event.key === "Enter" && event.target.closest("[data-move]");
  if (!move) return;
  const [word, square] = move.querySelectorAll("input");
  const lacksSquare = event.target === word && word.value.trim().length > 1 && !square.value;
  if (!lacksSquare && !event.target.matches("select")) return;
  event.preventDefault();
  if (lacksSquare) square.focus();
  else word.form.querySelector("button").click();
});

// Keep asking for the best moves, which appear once the time is up and the search is done.
setInterval(() => {
  const isDue = document.querySelector("#best [data-pending], body:has(.clock.over) #best [data-hidden]");
  if (isDue) inTurn(async () => renew(await fetch(location.href), "#best"));
}, LOOK_AGAIN_MS);
