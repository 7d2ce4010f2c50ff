// Going back to a refused form would give the browser's own error page. Now it gives the empty form.
history.replaceState(null, "", location.href);
