// Draws the frames that the rig's emulator rendered. No escape sequence reaches the page.

/** The quarters that a block character fills, from 1 for the upper left to 8 for the lower right. */
const BLOCKS = new Map([..."▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"].map((block, index) => [block, index + 1]));

class ScreenView {
  constructor() {
    this.element = byId("screen");
    this.cursor = make("span", "cursor");
    /** @type {Frame[]} */
    this.frames = [];
    /** What each row on the page holds, as its number in the store. @type {number[]} */
    this.drawn = [];
    this.index = -1;
  }

  /** @param {Frame[]} frames */
  load(frames) {
    this.frames = frames;
    this.drawn = [];
    this.index = -1;
    this.element.replaceChildren(this.cursor);
    // Scaled for the largest size, so that a resize shows as one.
    const stage = byId("stage").style;
    stage.setProperty("--most-cols", `${Math.max(...frames.map(([, cols]) => cols))}`);
    stage.setProperty("--most-rows", `${Math.max(...frames.map(([, , rows]) => rows))}`);
  }

  /** @param {number} time */
  show(time) {
    const index = countUpTo(this.frames, time, ([at]) => at) - 1;
    if (index === this.index || index < 0) return;
    this.index = index;
    const [, cols, rows, cursor] = this.frames[index];
    /** @type {number[]} */
    const wanted = [];
    for (const [, , , , changes] of this.frames.slice(0, index + 1)) {
      for (let at = 0; at < changes.length; at += 2) wanted[changes[at]] = changes[at + 1];
    }
    wanted.length = rows;
    const lines = [...this.element.querySelectorAll(".line")];
    for (const line of lines.slice(rows)) line.remove();
    wanted.forEach((number, row) => {
      const line = lines[row] ?? this.element.appendChild(make("div", "line"));
      if (this.drawn[row] !== number) line.replaceChildren(...stored(number).map(drawRun));
    });
    this.drawn = wanted;
    this.element.style.setProperty("--cols", `${cols}`);
    this.cursor.hidden = !cursor;
    this.cursor.style.setProperty("--row", `${cursor?.[0]}`);
    this.cursor.style.setProperty("--column", `${cursor?.[1]}`);
  }
}

/** @param {Run} run */
function drawRun([style, text, columns]) {
  const [foreground, background, effects] = /** @type {Style} */ (stored(style));
  // Only ASCII is sure to be one column wide in the reader's font, so all else gets a box of its own.
  const parts = [...text].length === columns ? (text.match(/[ -~]+|▀+|▄+|█+|./gsu) ?? []) : null;
  const boxes = parts?.map((part) => (/^[ -~]/.test(part) ? part : drawCell(part))) ?? [text];
  const span = make("span", ["run", ...effects].join(" "), ...boxes);
  span.style.width = `${columns}ch`;
  for (const [name, colour] of Object.entries({ "--fore": foreground, "--back": background })) {
    if (colour !== null) span.style.setProperty(name, typeof colour === "number" ? `var(--colour-${colour})` : colour);
  }
  return span;
}

/** Blocks are painted, because a font's own leave seams. @param {string} text One character, or a row of one block. */
function drawCell(text) {
  const quarters = BLOCKS.get(text[0]);
  const cell = make("span", quarters ? "cell block" : "cell", text);
  if (quarters) {
    const paint = (/** @type {number} */ halves, /** @type {string} */ edge) =>
      `linear-gradient(currentcolor 0 0) ${halves === 2 ? "right" : "left"} ${edge} / ${[0, 54, 54, 100][halves]}% 53% no-repeat`;
    cell.style.background = `${paint(quarters & 3, "top")}, ${paint(quarters >> 2, "bottom")}`;
    cell.style.width = `${text.length}ch`;
  }
  return cell;
}
