/** Returns a signal that breaks off a request. AbortSignal.timeout is newer than our oldest browsers. */
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
