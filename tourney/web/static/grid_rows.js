// The grid's rows, and getting more of them without leaving the page.

import { grid } from "./grid_saving.js";
import { timeout } from "./timeout.js";

const PATIENCE_MS = 10_000;

const described = (row) => ({ name: row.dataset.name, fields: [...row.querySelectorAll("input")] });

export const rows = () => [...grid.tBodies[0].rows].map(described);

/** Appends the rows that only this other rendering of the page has, and returns them. */
export function takeRowsFrom(page) {
  const fresh = [...page.querySelectorAll("#grid tbody tr")].filter(({ id }) => !document.getElementById(id));
  return fresh.map((row) => described(grid.tBodies[0].appendChild(row.cloneNode(true))));
}

/** Adds a row for each known player among these ids or names, and returns the new rows. */
export async function addRowsFor(players) {
  const address = new URL(location.href);
  for (const player of players) address.searchParams.append("also", player);
  try {
    const response = await fetch(address, { signal: timeout(PATIENCE_MS) });
    return takeRowsFrom(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    return []; // What needed the rows is still kept, and the page says that there is no connection.
  }
}
