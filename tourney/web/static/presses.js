// A browser drops a click if its button is replaced or moved between the press and the release.
// So whatever changes the page by itself waits for the mouse button or the space bar to come up.

const LONGEST_PRESS_MS = 2_000; // A menu or another window can take the release away.

let release = Promise.resolve();

function waitFor(type) {
  release = new Promise((resolve) => {
    window.addEventListener(type, () => setTimeout(resolve), { capture: true, once: true }); // The click goes first.
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
}

window.addEventListener("mousedown", () => waitFor("mouseup"), { capture: true });
window.addEventListener("keydown", ({ key }) => key === " " && waitFor("keyup"), { capture: true });

/** Returns a promise that resolves once the latest press has had its effect. */
export const released = () => release;
