// The second half of a double click can land on the next page, where another button has moved under
// the pointer. So a click on the spot of a button that was just pressed does nothing.
// This is no module, because that click can come before the page's modules have run.

{
  const WITHIN_MS = 600;
  const WITHIN_PX = 6;
  const KEY = "tourney:click";

  document.addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // It came from the keyboard.
      const now = { x: event.clientX, y: event.clientY, at: Date.now() };
      const last = JSON.parse(sessionStorage.getItem(KEY));
      const isNear = last && Math.hypot(now.x - last.x, now.y - last.y) < WITHIN_PX;
      if (isNear && Math.abs(now.at - last.at) < WITHIN_MS) {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.target.closest("form button:not([type=button])")) {
        sessionStorage.setItem(KEY, JSON.stringify(now));
      }
    },
    { capture: true },
  );
}
