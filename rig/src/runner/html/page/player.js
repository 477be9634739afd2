// The replay's clock, and its controls.

class Player {
  /** @param {(time: number) => void} onRun Told of each move that is not a `seek`. */
  constructor(onRun) {
    this.onRun = onRun;
    this.screen = new ScreenView();
    this.scrub = inputById("scrub");
    this.time = 0;
    this.end = 0;
    /** The pending animation frame, while it plays. */
    this.request = 0;
    byId("play").addEventListener("click", () => this.toggle());
    this.scrub.addEventListener("input", () => this.jump(this.scrub.valueAsNumber));
    for (const element of [this.scrub, byId("events")]) {
      onKeys(element, {
        " ": () => this.toggle(),
        ArrowLeft: () => this.stepFrame(-1),
        ArrowRight: () => this.stepFrame(1),
      });
    }
  }

  /** @param {Replay} replay */
  load(replay) {
    this.end = replay.end;
    this.scrub.max = `${replay.end}`;
    this.screen.load(replay.frames);
  }

  /** @param {number} time */
  seek(time) {
    this.pause();
    this.show(time);
  }

  /** @param {number} time */
  jump(time) {
    this.seek(time);
    this.onRun(time);
  }

  /** @param {number} by */
  stepFrame(by) {
    const frame = this.screen.frames[this.screen.index + by];
    this.jump(frame?.[0] ?? (by < 0 ? 0 : this.end));
  }

  /** @param {number} time */
  show(time) {
    this.time = time;
    this.screen.show(time);
    this.scrub.valueAsNumber = time;
    byId("clock").textContent = this.scrub.ariaValueText = `${time.toFixed(2)} / ${this.end.toFixed(2)} s`;
  }

  toggle() {
    if (this.request) return this.pause();
    if (this.time >= this.end) this.show(0);
    byId("play").textContent = "Pause";
    let last = performance.now();
    const tick = () => {
      const now = performance.now();
      this.show(Math.min(this.end, this.time + ((now - last) / 1000) * Number(inputById("speed").value)));
      this.onRun(this.time);
      last = now;
      if (this.time < this.end) this.request = requestAnimationFrame(tick);
      else this.pause();
    };
    this.request = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    byId("play").textContent = "Play";
  }
}
