// data-help: a click on Help leaves the focus in its field. So half a figure is not saved, and
// whoever comes back from the manual types on where they were.

document.addEventListener("mousedown", (event) => event.target.closest("[data-help]") && event.preventDefault());
