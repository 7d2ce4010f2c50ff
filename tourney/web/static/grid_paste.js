// Works out which field gets which figure when cells are pasted from a spreadsheet.

const isWord = (text) => /\p{L}{2}/u.test(text);

/** Returns a key that is equal for one name, whatever its case, accents or order of words. */
function nameKey(name) {
  const words = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return words.sort().join(" ");
}

/**
 * Returns `placed`, the [field, text] pairs, and `strays`, the lines that have no row. If nothing
 * can be pasted, `refusal` says why instead. Lines that start with a name go by that name; others
 * fill the grid from the field at `top` and `left`. `rows` has each row's name and fields.
 */
export function layOut(text, rows, top, left) {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/).map((line) => line.split("\t").map((cell) => cell.trim()));
  const isByName = lines.every(([first, ...rest]) => (isWord(first) ? rest.length : !first && !rest.join("")));
  if (!isByName && isWord(lines[0][0])) return { refusal: "pasteTitle" };
  const placed = [];
  const strays = [];
  const taken = new Set();
  for (const [index, cells] of lines.entries()) {
    const fitting = isByName ? rows.filter(({ name }) => nameKey(name) === nameKey(cells[0])) : [rows[top + index]];
    const figures = isByName ? cells.slice(1) : cells;
    const [row] = fitting;
    if (!row && !figures.join("")) continue;
    if (isByName && (fitting.length !== 1 || taken.has(row))) {
      strays.push(cells.join(" "));
      continue;
    }
    if (!row || figures.slice(row.fields.length - left).join("")) return { refusal: "pasteLarge" };
    taken.add(row);
    placed.push(...row.fields.slice(left, left + figures.length).map((field, at) => [field, figures[at]]));
  }
  return { placed, strays };
}
