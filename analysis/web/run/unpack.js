// Reads what report/run_page.cpp writes. Times are in milliseconds.

/**
 * One team's results.
 * @typedef {object} Side
 * @property {number} enemies A bit for each team that it fights.
 * @property {number} spent
 * @property {number} lost
 * @property {number} damageDone In hit points.
 * @property {number} damageTaken
 * @property {{reason: string, meaning: string, count: number}[]} leakedBy Of the threats to it.
 */
/** @typedef {{hitPoints: number, shieldRadius: number, auras: {kind: string, radius: number}[]}} TypeFacts */
/** @typedef {import("../shared/terrain.js").Cloud} Cloud */
/**
 * @typedef {object} PageData
 * @property {string} name
 * @property {string} seed
 * @property {number} start Later than 0 if the battle was resumed from a save.
 * @property {number} duration
 * @property {"complete" | "stopped" | "repaired"} ending
 * @property {number} width
 * @property {number} depth
 * @property {number} seaLevel
 * @property {{columns: number, rows: number}} terrain
 * @property {string} player
 * @property {string[]} teams
 * @property {string[]} weapons
 * @property {string[]} types
 * @property {{name: string, domain: string}[]} units They are the first movers.
 * @property {Side[]} sides Beside `teams`.
 * @property {string} winner Or empty.
 * @property {string} stateHash
 * @property {boolean} factsKnown False if the scenario could not be read for the next three, and for `enemies`.
 * @property {TypeFacts[]} typeFacts Beside `types`.
 * @property {number[]} beams The weapons that are beams.
 * @property {Cloud[]} clouds One with no height lies on the ground.
 * @property {string[]} thinning
 * @property {number} stepsPerMetre
 * @property {number} degreesPerStep
 * @property {number} binTime The span of one entry of the tally's columns.
 * @property {string} texts
 * @property {Record<string, string>} columns
 */
/**
 * @typedef {object} Texts
 * @property {string[]} reasons Why each mover's flight ended.
 * @property {string[]} titles Of each mover's story.
 * @property {string[]} conclusions Likewise.
 * @property {string[]} stories Beside the column storyTime. The column storyLines has each mover's count of them.
 * @property {{time: number, team: number, id: number, text: string}[]} log A line of no team has -1.
 * @property {{team: number, time: number, lines: string[]}[]} statuses By team, then by time.
 */
/** @typedef {{data: PageData, texts: Texts, columns: Record<string, Int32Array>}} Unpacked */

/** @param {string} packed */
async function inflate(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  const [, , buffer] = await Promise.all([
    writer.write(bytes), writer.close(), new Response(inflater.readable).arrayBuffer(),
  ]);
  return new Uint8Array(buffer);
}

/** @param {Uint8Array} planes */
function column(planes) {
  const n = planes.length / 4;
  const values = new Int32Array(n);
  for (let i = 0, last = 0; i < n; last = values[i++]) {
    const zigzag = planes[i] | (planes[n + i] << 8) | (planes[2 * n + i] << 16) | (planes[3 * n + i] << 24);
    values[i] = last + ((zigzag >>> 1) ^ -(zigzag & 1));
  }
  return values;
}

/**
 * @param {PageData} data
 * @returns {Promise<Unpacked>}
 */
export async function unpack(data) {
  /** @type {Record<string, Int32Array>} */
  const columns = {};
  for (const [name, packed] of Object.entries(data.columns)) columns[name] = column(await inflate(packed));
  return { data, columns, texts: JSON.parse(new TextDecoder().decode(await inflate(data.texts))) };
}
