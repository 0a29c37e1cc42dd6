// Short labels for long values, which still tell every value from the others.

/**
 * @typedef {object} Labels
 * @property {string[]} texts
 * @property {{short: string, full: string}[]} key What each text stands for. Empty if none was shortened.
 */

/** @type {(place: number, first: string) => string} As a spreadsheet names its columns. */
function letters(place, first) {
  const last = String.fromCharCode(first.charCodeAt(0) + (place % 26));
  return place < 26 ? last : letters(Math.floor(place / 26) - 1, first) + last;
}

/** @param {string[][]} words Each a list of characters. */
function sharedStart(words) {
  const shortest = Math.min(...words.map((word) => word.length));
  let length = 0;
  while (length + 1 < shortest && words.every((word) => word[length] === words[0][length])) length += 1;
  // Half a word or number would mislead.
  while (length > 0 && /[\p{L}\p{N}.]/u.test(words[0][length - 1])) length -= 1;
  return length;
}

/** @param {string[]} values */
function withoutSharedEnds(values) {
  const words = values.map((value) => [...value]);
  const start = sharedStart(words);
  const end = sharedStart(words.map((word) => word.slice(start).reverse()));
  return words.map((word) => (start ? "…" : "") + word.slice(start, word.length - end).join("") + (end ? "…" : ""));
}

/**
 * The values themselves if they fit, or else the parts in which they differ, or else letters.
 * @param {string[]} values
 * @param {number} room In characters.
 * @param {"A" | "a"} first The first letter.
 * @returns {Labels}
 */
export function shortLabels(values, room, first) {
  const fit = (/** @type {string[]} */ texts) => texts.every((text) => [...text].length <= room);
  if (fit(values)) return { texts: values, key: [] };
  const parts = withoutSharedEnds(values);
  const texts = fit(parts) ? parts : values.map((_, place) => letters(place, first));
  return { texts, key: values.map((full, place) => ({ short: texts[place], full })) };
}
