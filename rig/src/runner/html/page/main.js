// Joins the parts. The address names the trial that is shown, so that it can be linked to.

const anchors = results.trials.map(({ name }, index, trials) => {
  const isFirst = trials.findIndex((trial) => trial.name === name) === index;
  return `#${encodeURIComponent(isFirst ? name : `${name}:${index}`).replaceAll("%3A", ":")}`;
});
const matrix = new Matrix(anchors);
const player = new Player((time) => showDetails(timeline.follow(time)));
const timeline = new Timeline((moment) => {
  player.seek(moment.shownAt);
  showDetails(moment);
});
let current = 0;

/** The first that failed, or else the first that has something to watch. */
function mostTelling() {
  const places = [
    results.trials.findIndex(isFailure),
    results.trials.findIndex((trial) => trial.at),
    results.trials.findIndex((trial) => trial.status !== "skipped"),
  ];
  return places.find((place) => place >= 0) ?? 0;
}

function openAddressed() {
  const addressed = anchors.findIndex((anchor) => new URL(anchor, location.href).hash === location.hash);
  current = addressed >= 0 ? addressed : mostTelling();
  const trial = results.trials[current];
  /** @type {Replay | null} */
  const replay = embedded(`replay-${current}`);
  document.title = `${trial.name}: ${STATUSES[trial.status].words} · mcp-rig`;
  player.pause();
  showVerdict(trial, replay?.notices ?? []);
  byId("player").hidden = byId("timeline").hidden = !replay;
  byId("details").hidden = !replay && !trial.report;
  byId("details").replaceChildren(make("pre", "", trial.report ?? ""));
  matrix.select(current);
  if (!replay) return;
  const moments = momentsOf(trial, replay);
  player.load(replay);
  player.seek(replay.end);
  timeline.load(moments, replay.end);
  const failing = moments.findIndex((moment) => moment.isVerdict);
  timeline.choose(failing >= 0 ? failing : moments.findLastIndex(({ lane }) => lane === "step"));
}

/** @param {Trial} trial @param {string[]} notices */
function showVerdict(trial, notices) {
  const facts = [
    trial.profile_version && `profile for ${trial.client} ${trial.profile_version}`,
    trial.mode === "headless" && trial.mode,
    trial.kind,
    trial.level && `level ${trial.level}`,
    trial.spec && `specification ${trial.spec}`,
    trial.status !== "skipped" && `${trial.seconds.toFixed(2)} s`,
  ];
  const status = STATUSES[trial.status].words + (trial.at ? ` at ${trial.at}` : "");
  const title = make("h2", "", badge(trial.status), trial.name);
  byId("verdict").className = trial.status;
  byId("verdict").replaceChildren(
    make("div", "title", title, make("span", "quiet", facts.filter(Boolean).join(" · "))),
    make("p", "quiet", trial.description ?? ""),
    make("p", "", make("strong", "", status), trial.reason ? `: ${trial.reason}` : ""),
    ...notices.map((notice) => make("p", "warning", `In this replay, ${notice}.`)),
    ...trial.warnings.map((warning) => make("p", "warning", `warning: ${warning.split("\n")[0]}`)),
  );
}

/** @param {Moment | undefined} moment */
function showDetails(moment) {
  if (!moment) return;
  const { at, shownAt, source } = moment;
  const when = shownAt > at ? `${at.toFixed(3)} to ${shownAt.toFixed(3)} s; choosing it shows the screen at its end` : `${at.toFixed(3)} s`;
  const title = make("h3", "", source, make("span", "quiet", ` ${when}`));
  byId("details").replaceChildren(title, ...explain(moment));
  byId("details").scrollTop = 0;
}

/** @param {Moment} moment @returns {HTMLElement[]} */
function explain({ lane, text, details, isVerdict }) {
  if (isVerdict) return [make("pre", "", withoutEvidence(results.trials[current].report ?? ""))];
  const line = make("pre", "line-in-full", text);
  if (details === null) return [line, make("p", "quiet", "The page has no room for more. A kept run has it in journal.jsonl.")];
  // Only a step that was cut short has more to show.
  return lane === "step" && !text.endsWith("…") ? [line] : [line, drawTree(details)];
}

/** The page shows the screen and the last events better than a printed report does. @param {string} report */
function withoutEvidence(report) {
  return report.replace(/^(screen|last events .*):\n( {2}.*\n)*/gm, "");
}

function openNextFailure() {
  const failures = results.trials.flatMap((trial, index) => (isFailure(trial) ? [index] : []));
  location.hash = anchors[failures.find((index) => index > current) ?? failures[0]];
}

for (const status of /** @type {Status[]} */ (Object.keys(STATUSES))) {
  const count = results.counts[status];
  if (count > 0) byId("counts").append(make("li", "", badge(status), `${count} ${STATUSES[status].words}`));
}
byId("about").textContent = `version ${results.rig_version} · ${results.seconds.toFixed(1)} s`;
byId("next-failure").hidden = !results.trials.some(isFailure);
byId("next-failure").addEventListener("click", openNextFailure);
byId("show-matrix").addEventListener("click", () => {
  byId("overview").hidden = !byId("overview").hidden;
  byId("show-matrix").ariaExpanded = `${!byId("overview").hidden}`;
});
addEventListener("hashchange", openAddressed);
openAddressed();
