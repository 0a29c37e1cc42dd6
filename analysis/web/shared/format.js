// Numbers and names as a reader sees them.

/** @param {number} value */
export const count = (value) => value.toLocaleString("en-GB");

/**
 * Such as "1:07.5".
 * @param {number} milliseconds
 */
export function clock(milliseconds) {
  const tenths = Math.floor(milliseconds / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** @param {string} name A snake_case word. */
export const words = (name) => name.replaceAll("_", " ");
