// The notes in which a page tells what happened. templates/desk/notes.html makes the same ones.

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function note(kind, text, details = []) {
  const made = element("div", element("p", text));
  if (details.length) made.append(element("ul", ...details.map((line) => element("li", line))));
  made.className = `note ${kind}`;
  return made;
}

export function tell(kind, text, details) {
  document.getElementById("notes").replaceChildren(note(kind, text, details));
}
