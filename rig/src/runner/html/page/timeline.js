// One list of a run's steps, MCP messages and model requests.

/**
 * @typedef {object} Moment
 * @property {number} at
 * @property {number} shownAt When its screen is from: for a step that is its end, when it held or failed.
 * @property {Lane} lane
 * @property {string} source
 * @property {string} text
 * @property {boolean} isTrouble
 * @property {Tree | null} details
 * @property {boolean} [isVerdict] Whether the trial failed here.
 */

/** @type {Record<Lane, string>} */
const LANES = { step: "Steps", mcp: "MCP", model: "Model", other: "Other", routine: "Connections" };

/** @param {Trial} trial @param {Replay} replay @returns {Moment[]} */
function momentsOf(trial, replay) {
  /** @type {Moment[]} */
  const moments = replay.events.map(([at, lane, source, text, isTrouble, details]) => {
    const step = lane === "step" ? /^(\d+): (.*)$/s.exec(text) : null;
    const words = step ? { source: `step ${step[1]}`, text: step[2] } : { source, text: text.replace(/^->/, "→").replace(/^<-/, "←") };
    return { at, shownAt: at, lane, isTrouble, details, ...words };
  });
  const steps = moments.filter(({ lane }) => lane === "step");
  steps.forEach((step, index) => (step.shownAt = steps[index + 1]?.at ?? replay.end));
  if (trial.at) {
    const atEnd = { shownAt: replay.end, isVerdict: true };
    const step = steps.find(({ source }) => source === trial.at);
    if (step) Object.assign(step, atEnd);
    else {
      const words = { source: trial.at, text: trial.reason ?? "" };
      moments.push({ at: replay.end, lane: "step", isTrouble: true, details: null, ...words, ...atEnd });
    }
  }
  return moments;
}

class Timeline {
  /** @param {(moment: Moment) => void} onChoice */
  constructor(onChoice) {
    this.onChoice = onChoice;
    this.list = byId("events");
    /** @type {Moment[]} */
    this.moments = [];
    /** @type {HTMLElement[]} */
    this.items = [];
    this.chosen = -1;
    /** @type {Set<string>} */
    this.hiddenLanes = new Set(["routine"]);
    byId("lanes").append(...Object.entries(LANES).map(([lane, title]) => this.laneSwitch(lane, title)));
    onKeys(this.list, {
      ArrowUp: () => this.choose(this.items.findLastIndex((item, at) => !item.hidden && at < this.chosen)),
      ArrowDown: () => this.choose(this.items.findIndex((item, at) => !item.hidden && at > this.chosen)),
      Home: () => this.choose(this.items.findIndex((item) => !item.hidden)),
      End: () => this.choose(this.items.findLastIndex((item) => !item.hidden)),
    });
  }

  /** @param {string} lane @param {string} title */
  laneSwitch(lane, title) {
    const button = make("button", `lane ${lane}`, title);
    button.ariaPressed = `${!this.hiddenLanes.has(lane)}`;
    button.addEventListener("click", () => {
      const isShown = this.hiddenLanes.delete(lane);
      if (!isShown) this.hiddenLanes.add(lane);
      button.ariaPressed = `${isShown}`;
      this.filter();
    });
    return button;
  }

  /** @param {Moment[]} moments @param {number} end */
  load(moments, end) {
    this.moments = moments;
    this.chosen = -1;
    this.items = moments.map((moment, index) => this.drawItem(moment, index));
    this.list.replaceChildren(...this.items);
    this.filter();
    const ticks = moments.filter(({ lane }) => ["step", "mcp", "model"].includes(lane)).map((moment) => {
      const tick = make("span", classesOf(moment));
      tick.style.left = `${(100 * moment.at) / end}%`;
      return tick;
    });
    byId("ticks").replaceChildren(...ticks);
  }

  /** @param {Moment} moment @param {number} index */
  drawItem(moment, index) {
    const [, lead, rest] = /^((?:[→←] )?\S*)(.*)$/s.exec(moment.text) ?? [];
    const item = make(
      "li",
      classesOf(moment),
      make("span", "time", moment.at.toFixed(2)),
      make("span", "source", `${moment.isVerdict ? "✗ " : ""}${moment.source}`),
      make("span", "text", make("b", "", lead), rest),
    );
    item.id = `event-${index}`;
    item.role = "option";
    item.title = `${moment.source} ${moment.text}`;
    item.addEventListener("click", () => this.choose(index));
    return item;
  }

  filter() {
    this.moments.forEach(({ lane, isVerdict }, at) => (this.items[at].hidden = this.hiddenLanes.has(lane) && !isVerdict));
  }

  /** @param {number} index */
  choose(index) {
    if (index < 0) return;
    this.mark(index, this.moments[index].shownAt);
    this.onChoice(this.moments[index]);
  }

  /** Moves to the last event before `time`, and returns it if that is another. @param {number} time */
  follow(time) {
    const index = this.items.findLastIndex((item, at) => !item.hidden && this.moments[at].at <= time);
    const isOther = index !== this.chosen;
    this.mark(index, time);
    return isOther ? this.moments[index] : undefined;
  }

  /** @param {number} index @param {number} time */
  mark(index, time) {
    this.items.forEach((item, at) => item.classList.toggle("later", this.moments[at].at > time));
    if (index === this.chosen) return;
    this.items[this.chosen]?.removeAttribute("aria-selected");
    this.chosen = index;
    const item = this.items[index];
    this.list.setAttribute("aria-activedescendant", item?.id ?? "");
    if (!item) return;
    item.ariaSelected = "true";
    reveal(item);
  }
}

/** @param {Moment} moment */
function classesOf({ lane, isTrouble, isVerdict }) {
  return [lane, isTrouble && "trouble", isVerdict && "verdict"].filter(Boolean).join(" ");
}
