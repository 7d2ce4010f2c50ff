// The hall screen turns its pages by itself, and keeps asking the workstation for changes.

import { tick } from "./clock.js";
import { morph } from "./morph.js";
import { beat, pulse } from "./pulse.js";

const PAGE_MS = 10_000;
const EVERY_MS = 1_000;

let content = null;
let since = Date.now();

function turnPages() {
  const pages = [...document.querySelectorAll(".page")];
  const current = Math.floor((Date.now() - since) / PAGE_MS) % pages.length;
  pages.forEach((page, at) => (page.hidden = at !== current));
}

/** Shows new content from its first page on. The same content goes on where it was. */
function onPage({ body }) {
  pulse.seen = ""; // A press on the leader's clock does not change the version.
  if (body.innerHTML === content) return;
  [content, since] = [body.innerHTML, Date.now()];
  morph(document.body, body);
  tick();
}

const onTrouble = (status) => status === 403 && location.assign("/");

Object.assign(pulse, { address: location.href, everyMs: EVERY_MS, rest: 0, regions: null, onPage, onTrouble });
beat();
setInterval(turnPages, EVERY_MS);
document.addEventListener("click", () => document.documentElement.requestFullscreen?.());
