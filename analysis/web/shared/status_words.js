// Puts a network's three status lines, which are terse enough for a small display, into plain words.

/** @type {Record<string, string>} */
const modes = {
  SECTOR: "One radar, watching one arc", NETWORKED: "Radars share their tracks", LOCAL: "No command post",
};

/**
 * Each class of track, as one and as several.
 * @type {Record<string, string[]>}
 */
const classes = {
  TBM: ["ballistic missile", "ballistic missiles"],
  RAM: ["rocket or shell", "rockets or shells"],
  "CM/PGM": ["cruise missile or bomb", "cruise missiles or bombs"],
  AIR: ["aircraft", "aircraft"],
  NCT: ["too erratic to fire on", "too erratic to fire on"],
  UNK: ["not yet identified", "not yet identified"],
};

/** @type {Record<string, string>} */
const briefClasses = {
  TBM: "ballistic", RAM: "rocket or shell", "CM/PGM": "cruise or bomb", AIR: "aircraft", NCT: "erratic", UNK: "unknown",
};

/**
 * A track's class, short enough for a table's cell.
 * @param {string} trackClass
 */
export const classWords = (trackClass) => briefClasses[trackClass] ?? trackClass;

/** @type {Record<string, string>} */
const states = {
  STOPPED: "Stopped",
  HOLDING: "Holding fire",
  BOOTING: "Starting up",
  SATURATED: "Overloaded",
  "WAITING FOR LAUNCHER": "Waiting for a launcher",
  ENGAGING: "Firing",
  HOOKED: "Waiting for a target to come within reach",
  "WEAPONS FREE": "Free to fire, but nothing needs it",
  SCANNING: "Searching",
};

/** @param {(string | false | undefined)[]} parts */
const joined = (parts) => parts.filter(Boolean).join(" · ");

/** @param {string} line */
function stockWords(line) {
  const form =
    /^(\w+) \| stock (.*) \| ready (\d+) standby (\d+) \| reload (\S+) \| kills (\d+)\/(\d+) \| spent (\d+)$/s;
  const found = form.exec(line);
  if (!found) return line;
  const [, mode, stock, ready, empty, reload, kills, engaged, spent] = found;
  return joined([
    modes[mode] ?? mode,
    stock === "-" ? "no interceptors" : `interceptors, loaded + spare: ${stock.replace(/(\d+\+\d+) /g, "$1, ")}`,
    `launchers: ${ready} loaded, ${empty} empty`,
    reload !== "-" && `next reload in ${reload} s`,
    `${spent} fired at ${engaged} ${engaged === "1" ? "target" : "targets"}, ${kills} destroyed`,
  ]);
}

/** @param {string} line */
function trackWords(line) {
  const found = line.split(" | ").map((part) => /^(\S+) (\d+)(?: TLL (\S+))?(?: TOF (\S+))?( SDT)?$/.exec(part));
  const tracked = [];
  for (const part of found) {
    if (!part || !Object.hasOwn(classes, part[1])) return line;
    const [, label, tracks, toFire, toFall, atDefence] = part;
    if (tracks === "0") continue;
    const urgency = [
      toFire && (Number(toFire) < 0 ? "last chance to fire has passed" : `last chance to fire in ${toFire} s`),
      toFall && `too low to stop in ${toFall} s`,
      atDefence && "aimed at the defence itself",
    ].filter(Boolean).join(", ");
    const detail = urgency && ` (${tracks === "1" ? "" : "most urgent: "}${urgency})`;
    tracked.push(`${tracks} ${classes[label][tracks === "1" ? 0 : 1]}${detail}`);
  }
  return tracked.length > 0 ? `Tracking ${joined(tracked)}` : "Tracking nothing";
}

/** @param {string} line */
function fireWords(line) {
  const found = /^channels (\d+)\/(\d+) \| ([A-Z ]+) \| tracks \d+ \| away (\d+) \| TTG (\S+)$/.exec(line);
  if (!found) return line;
  const [, inUse, channels, state, away, toGo] = found;
  const next = toGo === "-" ? "" : `, the next arriving in ${toGo} s`;
  return joined([
    states[state] ?? state,
    `${away} ${away === "1" ? "interceptor" : "interceptors"} in flight${next}`,
    channels !== "0" && `radars are guiding ${inUse} of the ${channels} that they can at once`,
  ]);
}

/**
 * A line that is not in the expected form, such as one that was cut short, is left as it is.
 * @param {readonly string[]} lines
 */
export const statusWords = (lines) => [stockWords, trackWords, fireWords].map((words, i) => words(lines[i] ?? ""));
