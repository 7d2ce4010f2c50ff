// A browser puts the caret before text that a page brings back. The typing must go on after it.

const field = document.querySelector("input[autofocus]");
field?.setSelectionRange(field.value.length, field.value.length);
