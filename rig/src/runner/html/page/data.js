// What mcp-rig stored in the page. The files in this folder are joined into one script.

/**
 * @typedef {keyof typeof STATUSES} Status
 *
 * @typedef {object} Trial
 * @property {string} name
 * @property {string} case
 * @property {string} client
 * @property {"interactive" | "headless"} mode
 * @property {string | null} profile_version
 * @property {string | null} description
 * @property {string | null} kind
 * @property {string | null} level
 * @property {string | null} spec
 * @property {Status} status
 * @property {string | null} at
 * @property {string | null} reason
 * @property {string | null} report
 * @property {string[]} warnings
 * @property {number} seconds
 * @property {string} rerun
 *
 * @typedef {{ rig_version: string, seconds: number, counts: Record<Status, number>, trials: Trial[] }} Results
 * @typedef {{ end: number, events: StoredEvent[], frames: Frame[], notices: string[] }} Replay
 * @typedef {"step" | "mcp" | "model" | "other" | "routine"} Lane
 * @typedef {[at: number, lane: Lane, source: string, text: string, isTrouble: boolean, details: Tree | null]} StoredEvent
 */

/**
 * `changes` alternates a row's place on the screen with the number of its `Run[]` in the store.
 * @typedef {[at: number, cols: number, rows: number, cursor: [number, number] | null, changes: number[]]} Frame
 * @typedef {[style: number, text: string, columns: number]} Run
 * @typedef {[foreground: Colour, background: Colour, effects: string[]]} Style
 * @typedef {number | string | null} Colour One of the 16 named ones, `#rrggbb`, or the default.
 */

/**
 * A JSON value. A number points into the store. An array begins with `object` (keys alternate with
 * values), `array`, `text` (the parts of a string) or `literal`.
 * @typedef {number | string | TreeNode} Tree
 * @typedef {[string, ...Tree[]]} TreeNode
 */

const STATUSES = {
  passed: { sign: "✓", words: "passed" },
  failed: { sign: "✗", words: "failed" },
  known_failure: { sign: "k", words: "failed as known" },
  recorded_yes: { sign: "y", words: "disputed, does so" },
  recorded_no: { sign: "n", words: "disputed, does not" },
  skipped: { sign: "–", words: "skipped" },
  invalid: { sign: "?", words: "invalid" },
  could_not_run: { sign: "!", words: "could not run" },
};

/** @param {string} name @returns {any} */
function embedded(name) {
  return JSON.parse(document.getElementById(`data-${name}`)?.textContent ?? "null");
}

/** @type {Results} */
const results = embedded("results");
/** @type {any[] | undefined} */
let store;

/** @param {number} number @returns {any} */
function stored(number) {
  store ??= embedded("store");
  return store?.[number];
}

/** Whether it made the command fail. @param {Trial} trial */
function isFailure(trial) {
  return ["failed", "invalid", "could_not_run"].includes(trial.status);
}

/** How many of `items`, which are in order of time, are not after `time`.
 * @template T @param {T[]} items @param {number} time @param {(item: T) => number} timeOf */
function countUpTo(items, time, timeOf) {
  return items.findLastIndex((item) => timeOf(item) <= time) + 1;
}
