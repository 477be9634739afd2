// The cases by the clients. It is one stop for Tab; the arrows move inside it.

class Matrix {
  /** @param {string[]} anchors The address of each trial. */
  constructor(anchors) {
    this.table = byId("matrix");
    this.links = results.trials.map((trial, index) => {
      const link = make("a", "", badge(trial.status));
      link.href = anchors[index];
      link.title = link.ariaLabel = `${trial.name}: ${STATUSES[trial.status].words}`;
      link.tabIndex = -1;
      return link;
    });
    /** @type {{ element: HTMLElement, trials: Trial[] }[]} */
    this.rows = [];
    this.draw();
    for (const id of ["filter", "only-failing"]) byId(id).addEventListener("input", () => this.filter());
    onKeys(this.table, {
      ArrowLeft: () => this.moveInRow(-1),
      ArrowRight: () => this.moveInRow(1),
      ArrowUp: () => this.moveInColumn(-1),
      ArrowDown: () => this.moveInColumn(1),
    });
  }

  draw() {
    const clients = new Map(results.trials.map((trial) => [trial.client, trial.profile_version]));
    const headings = [...clients].map(([name, version]) => {
      const heading = make("th", "", make("span", "", name));
      heading.scope = "col";
      heading.title = `${name} ${version ?? ""}`;
      return heading;
    });
    this.table.append(make("thead", "", make("tr", "", make("td", ""), ...headings)));
    const folderOf = (/** @type {Trial} */ trial) => trial.case.split("::").slice(0, -1).join("::");
    for (const [folder, inFolder] of Map.groupBy(results.trials, folderOf)) {
      const title = make("th", "folder", folder);
      title.colSpan = clients.size + 1;
      const group = make("tbody", "", folder && make("tr", "", title));
      for (const [name, trials] of Map.groupBy(inFolder, (trial) => trial.case)) {
        const heading = make("th", "", name.split("::").at(-1) ?? name);
        heading.scope = "row";
        heading.title = `${name}\n${trials[0].description ?? ""}`;
        const cells = [...clients.keys()].map((client) => {
          const own = trials.filter((trial) => trial.client === client);
          return make("td", "", ...own.map((trial) => this.links[results.trials.indexOf(trial)]));
        });
        this.rows.push({ element: group.appendChild(make("tr", "case", heading, ...cells)), trials });
      }
      this.table.append(group);
    }
  }

  filter() {
    const text = inputById("filter").value.toLowerCase();
    const onlyFailing = inputById("only-failing").checked;
    const isWanted = (/** @type {Trial} */ trial) =>
      trial.name.toLowerCase().includes(text) && (!onlyFailing || isFailure(trial) || trial.status === "known_failure");
    for (const { element, trials } of this.rows) element.hidden = !trials.some(isWanted);
    const shown = this.linksIn(this.table);
    this.makeTabStop(shown.find((link) => link.ariaCurrent) ?? shown[0]);
  }

  /** @param {number} index */
  select(index) {
    this.links.forEach((link, at) => (link.ariaCurrent = at === index ? "true" : null));
    this.filter();
    reveal(this.links[index]);
  }

  /** @param {Element | null | undefined} part */
  linksIn(part) {
    return [...(part?.querySelectorAll("a") ?? [])].filter((link) => !link.closest("[hidden]"));
  }

  /** @param {HTMLElement | undefined} wanted */
  makeTabStop(wanted) {
    for (const link of this.links) link.tabIndex = link === wanted ? 0 : -1;
  }

  /** @param {number} by */
  moveInRow(by) {
    this.moveAmong(this.linksIn(document.activeElement?.closest("tr")), by);
  }

  /** @param {number} by */
  moveInColumn(by) {
    const column = document.activeElement?.closest("td")?.cellIndex;
    this.moveAmong(this.linksIn(this.table).filter((link) => link.closest("td")?.cellIndex === column), by);
  }

  /** @param {HTMLElement[]} links @param {number} by */
  moveAmong(links, by) {
    const next = links[links.findIndex((link) => link === document.activeElement) + by];
    if (!next) return;
    this.makeTabStop(next);
    next.focus();
    reveal(next);
  }
}
