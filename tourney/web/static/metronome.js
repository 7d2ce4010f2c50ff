// A worker that keeps time for clock.js. A hidden tab's own timers may run only once a minute.

setInterval(() => postMessage(null), 200);
