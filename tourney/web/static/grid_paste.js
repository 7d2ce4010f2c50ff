// Works out which field gets which figure when cells are pasted from a spreadsheet.

const isWord = (text) => /\p{L}{2}/u.test(text);
const isFigure = (text) => text && !isWord(text);
const isMaximum = (name) => ["maximum", "max"].includes(nameKey(name));

/** Returns a key that is equal for one name, whatever its case, accents or order of words. */
export function nameKey(name) {
  const words = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return words.sort().join(" ");
}

/** Returns the [field, text] pairs for figures that fill a row from column `left` on. */
export const across = (row, left, figures) => row.fields.slice(left, left + figures.length).map((field, at) => [field, figures[at]]);

/**
 * Returns `placed`, the [field, text] pairs, and `strays`, the lines that have no row. If nothing
 * can be pasted, `refusal` says why instead, with the counts `copied` and `room`. Lines that start
 * with a name go by that name; others fill the grid from the field at `top` and `left`. `rows` has
 * each row's name and fields.
 */
export function layOut(text, rows, maximum, top, left) {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/).map((line) => line.split("\t").map((cell) => cell.trim()));
  const isByName = lines.every(([first, ...rest]) => (isWord(first) ? rest.length : !first && !rest.join("")));
  if (!isByName && isWord(lines[0][0])) return { refusal: "pasteTitle" };
  const length = lastFilled(lines.map((cells) => cells.join(""))) + 1;
  if (!isByName && length > rows.length - top) return { refusal: "pasteLong", copied: length, room: rows.length - top };
  const width = Math.max(...lines.map((cells) => lastFilled(cells) + (isByName ? 0 : 1)));
  const room = (rows[0]?.fields.length ?? 1) - left;
  if (width > room) return { refusal: "pasteWide", copied: width, room };
  if (isByName) return byName(lines, rows, maximum, left);
  return { placed: lines.slice(0, rows.length - top).flatMap((figures, at) => across(rows[top + at], left, figures)), strays: [] };
}

function byName(lines, rows, maximum, left) {
  const placed = [];
  const strays = [];
  const taken = new Set();
  for (const [name, ...figures] of lines) {
    const fitting = rows.filter((row) => nameKey(row.name) === nameKey(name));
    const given = figures.filter(Boolean);
    if (fitting.length === 1 && !taken.has(fitting[0])) {
      taken.add(fitting[0]);
      placed.push(...across(fitting[0], left, figures));
    } else if (isMaximum(name) && given.length === 1 && !taken.has(maximum)) {
      taken.add(maximum);
      placed.push([maximum, given[0]]);
    } else if (figures.some(isFigure)) {
      strays.push({ name, figures, left });
    }
  }
  return { placed, strays };
}

function lastFilled(texts) {
  return texts.map(Boolean).lastIndexOf(true);
}
