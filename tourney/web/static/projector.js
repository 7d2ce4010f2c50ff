// Reveals one rank for each key press, and then the first ten together.
// The address keeps the position, for a reload.

import { pulse } from "./pulse.js";

const FORWARD = [" ", "Enter", "ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace", "-"];
const RECALLED = 3;

const stage = document.querySelector("main");
const slides = [...stage.children];
let current = 0;

function show(position) {
  current = Math.max(0, Math.min(position, slides.length - 1));
  slides.forEach((slide, at) => (slide.hidden = at !== current));
  // Players' places under a team's would read as one list.
  const recalled = slides
    .slice(Math.max(1, current - RECALLED), current)
    .filter((slide) => slide.dataset.ranking === slides[current].dataset.ranking)
    .reverse();
  const copies = recalled.map((slide) => Object.assign(slide.cloneNode(true), { hidden: false }));
  document.querySelector("footer").replaceChildren(...copies);
  stage.classList.toggle("to-the-foot", slides[current].matches(".overview"));
  history.replaceState(null, "", `#${current}`);
  fit();
}

function fit() {
  for (let scale = 1; scale > 0.05; scale *= 0.92) {
    stage.style.setProperty("--scale", scale);
    if (slides[current].offsetHeight <= stage.clientHeight) return;
  }
}

function forward() {
  if (current === 0) document.documentElement.requestFullscreen?.().catch(() => {});
  show(current + 1);
}

document.addEventListener("keydown", (event) => {
  // A key that is held down must not race on to the winner.
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  if (FORWARD.includes(event.key)) forward();
  else if (BACK.includes(event.key)) show(current - 1);
  else return;
  event.preventDefault();
});

// The header is kept up to date, so that its stamp says if the list is corrected. The slides stay.
Object.assign(pulse, { address: location.href, regions: "body > header" });

document.addEventListener("click", forward);
window.addEventListener("resize", fit);
show(Number(location.hash.slice(1)) || 0);
