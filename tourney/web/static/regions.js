// Renews parts of a page from the server's own rendering of it, without taking the keyboard away.

let turn = Promise.resolve();

/** Runs the tasks one after another, so that an old answer never overtakes a newer one. */
export function inTurn(task) {
  turn = turn.then(task).catch(() => tell("refusal", document.body.dataset.offline));
  return turn;
}

/** Replaces the regions that `wanted` selects by those of the page in the response. */
export async function renew(response, wanted = "[data-region]") {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("notes")) {
    return tell("refusal", page.querySelector(".note")?.textContent ?? response.statusText);
  }
  for (const region of document.querySelectorAll(wanted)) {
    const fresh = page.getElementById(region.id);
    if (fresh && fresh.innerHTML !== region.innerHTML) region.replaceChildren(...fresh.childNodes);
  }
}

export function note(kind, text, details = []) {
  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const made = element("div", element("p", text));
  if (details.length) made.append(element("ul", ...details.map((line) => element("li", line))));
  made.className = `note ${kind}`;
  return made;
}

export function tell(kind, text) {
  document.getElementById("notes").replaceChildren(note(kind, text));
}
