// Says so if the browser is too old for the other scripts, which would fail without a word.
// A laptop that is never online keeps its first browser, so those scripts and the layout may need no
// more than Chrome and Edge 92, Firefox 91 and Safari 15.4. `:has()` is newer, and is only for looks.
// Even Internet Explorer must understand this one, so it is no module and has no newer syntax.

// Array's `at` came with Chrome and Edge 92 and Safari 15.4, our oldest, and just before Firefox 91.
if (![].at) {
  var warning = document.createElement("p");
  warning.setAttribute("role", "alert");
  warning.textContent = document.body.getAttribute("data-too-old");
  // Such a browser may not understand the style sheets either.
  warning.style.cssText = "position: relative; z-index: 9; margin: 0; padding: 1em; background: #9c2a1c; color: #fff; font-weight: bold";
  document.body.insertBefore(warning, document.body.firstChild);
}
