// The hall screen turns its pages by itself, and keeps asking the workstation for changes.

import { tick } from "./clock.js";
import { timeout } from "./timeout.js";

const PAGE_MS = 10_000;
const ASK_MS = 1_000;

let content = null;
let since = Date.now();

function show() {
  const pages = [...document.querySelectorAll(".page")];
  const current = Math.floor((Date.now() - since) / PAGE_MS) % pages.length;
  pages.forEach((page, at) => (page.hidden = at !== current));
}

async function follow() {
  try {
    const response = await fetch(location.href, { signal: timeout(PAGE_MS) });
    if (response.status === 403) return location.assign("/");
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body;
    if (response.ok && fresh.innerHTML !== content) {
      [content, since] = [fresh.innerHTML, Date.now()];
      document.body.replaceChildren(...fresh.childNodes);
      tick();
    }
  } catch {
    // Without a connection, keep showing what is on screen.
  }
  show();
  setTimeout(follow, ASK_MS);
}

document.addEventListener("click", () => document.documentElement.requestFullscreen?.());
follow();
