//! The matrix as Markdown.

use std::fmt::Write;

use super::score::Score;
use super::{GENERATOR, Matrix, Row, Table};
use crate::case::{Kind, Level};
use crate::error::one_line;
use crate::runner::Verdict;
use crate::runner::escape::markdown as escape;
use crate::runner::record::{Cell, Lack};

const WORST_FAULTS: usize = 3;

const METHOD: &str = "\
Each cell is one run of one case on one client, with fixture servers and a scripted model, and no retry.

- A case has the *level* that the MCP specification gives its point: MUST, SHOULD or MAY. *Tolerance* is no rule, but a
  failure there costs the user a tool or the chat. A *disputed* behaviour is only recorded: \"yes\" means that the client does it.
- A client is judged by the revision that it negotiated, and a fallback by the one that it tried first. A cell names that
  if it is not the client's usual one, and the level if it is another there. \"Not met\" is no fault: the client's revision does not have that rule. It counts as recorded.
- A fixture also checks each message. A cell that names a rule, such as `missing-header`, fails although the case's own
  point was met. Each such rule counts as one unmet MUST, unless a failed MUST case already shows it.
- \"Flaky\" means that the client is known to fail there only now and then. The cell says what this run did, and counts so.
- \"Not supported\" means that the client lacks what the case needs. \"Not in profile\" means that it may have that, but
  the rig has not been told how to use it. Neither was run, and neither counts.
";

const GATEWAY_METHOD: &str = "\
Here the rig is the client at the gateway's front, and plays the servers behind it.
";

impl Matrix {
    pub(crate) fn markdown(&self) -> String {
        let mut page = format!("<!-- {GENERATOR} -->\n# Compatibility matrix\n\n");
        if !self.clients.is_empty() {
            self.clients.write_scores(&mut page, "Client");
        }
        page += METHOD;
        if !self.mode.is_interactive() {
            page += "\nThe clients ran in their headless modes.\n";
        }
        if !self.clients.is_empty() {
            page.push('\n');
            self.clients.write_cells(&mut page, "Client");
        }
        if !self.gateways.is_empty() {
            let _ = writeln!(page, "\n# Gateways\n\n{GATEWAY_METHOD}");
            self.gateways.write_scores(&mut page, "Gateway");
            self.gateways.write_cells(&mut page, "Gateway");
        }
        page
    }
}

impl Table {
    fn write_scores(&self, page: &mut String, target: &str) {
        write_header(
            page,
            [
                target,
                "Usual revision",
                "MUSTs met",
                "SHOULDs met",
                "Worst faults",
            ],
        );
        for client in self.clients.keys() {
            let score = Score::of(client, self);
            let met = |level| {
                let (met, of) = score.met(level);
                format!("{met} of {of}")
            };
            write_row(
                page,
                [
                    escape(&self.with_version(client)),
                    escape(score.revision.unwrap_or_default()),
                    met(Level::Must),
                    met(Level::Should),
                    worst_faults(client, &score),
                ],
            );
        }
        page.push('\n');
    }

    fn write_cells(&self, page: &mut String, target: &str) {
        self.write_totals(page, target);
        self.write_grid(page);
        self.clients
            .keys()
            .for_each(|client| self.write_failures(page, client));
    }

    fn write_totals(&self, page: &mut String, target: &str) {
        let kinds = [
            "Passes",
            "Fails",
            "Not supported",
            "Recorded",
            "Not run",
            "Not in profile",
        ];
        write_header(page, [target, "Version"].into_iter().chain(kinds));
        for (client, version) in &self.clients {
            let mut counts = [0; 6];
            for row in self.cases.values() {
                let cell = &row.results[client];
                counts[match cell.result {
                    Verdict::Passed => 0,
                    Verdict::Failed if row.exempts(cell) => 3,
                    Verdict::Failed => 1,
                    Verdict::NotSupported if cell.lacking == Some(Lack::Profile) => 5,
                    Verdict::NotSupported => 2,
                    Verdict::RecordedYes | Verdict::RecordedNo => 3,
                    _ => 4,
                }] += 1;
            }
            let names = [client, version.as_deref().unwrap_or("unknown")].map(escape);
            write_row(
                page,
                names.into_iter().chain(counts.map(|it| it.to_string())),
            );
        }
    }

    fn write_grid(&self, page: &mut String) {
        let usual: Vec<_> = (self.clients.keys())
            .map(|client| Score::of(client, self).revision)
            .collect();
        let mut current = None;
        for (name, row) in &self.cases {
            let (folder, case) = name.rsplit_once("::").unwrap_or(("cases", name));
            if current.replace(folder) != Some(folder) {
                let _ = writeln!(page, "\n## {}\n", escape(folder));
                let clients = self.clients.keys().map(String::as_str);
                write_header(page, ["Case", "Level"].into_iter().chain(clients));
            }
            let marks = row
                .results
                .iter()
                .zip(&usual)
                .map(|((client, cell), usual)| {
                    mark(cell, row, &heading(name, client)) + &differences(cell, row, *usual)
                });
            write_row(
                page,
                [escape(case), row.linked_level()].into_iter().chain(marks),
            );
        }
    }

    fn write_failures(&self, page: &mut String, client: &str) {
        let cells = (self.cases.iter()).map(|(name, row)| (name, row, &row.results[client]));
        let mut failing = cells
            .filter(|(.., cell)| cell.result == Verdict::Failed || cell.flaky)
            .peekable();
        if failing.peek().is_some() {
            let _ = writeln!(page, "\n## Why {} fails", escape(client));
        }
        for (name, row, cell) in failing {
            let _ = writeln!(page, "\n### {}\n", escape(&heading(name, client)));
            let place = cell.at.iter().chain(&cell.label).cloned();
            let spoken = cell.revision.iter().map(|it| format!("revision {it}"));
            let facts = [
                (
                    "Client",
                    Some(join([self.with_version(client)].into_iter().chain(spoken))),
                ),
                (
                    "Expected",
                    row.description.clone().filter(|_| !cell.steps_held),
                ),
                ("Rule", Some(rule(cell, row))),
                ("Cause", cell.reason.clone()),
                ("Failed at", Some(join(place))),
            ];
            let facts = facts
                .into_iter()
                .filter_map(|(name, text)| Some((name, text?)));
            let evidence = cell.evidence.iter().enumerate();
            let evidence =
                evidence.map(|(at, line)| (if at == 0 { "Evidence" } else { "" }, line.clone()));
            let repeat = cell
                .repeat
                .iter()
                .map(|command| ("Repeat", command.clone()));
            // No text can end an indented block, as it could a fenced one.
            for (name, text) in facts
                .chain(evidence)
                .chain(repeat)
                .filter(|(_, it)| !it.is_empty())
            {
                let _ = writeln!(page, "    {name:10} {}", one_line(&text));
            }
        }
    }

    fn with_version(&self, client: &str) -> String {
        let version = self.clients[client].iter();
        version.fold(client.into(), |name, it| format!("{name} {it}"))
    }
}

impl Row {
    fn linked_level(&self) -> String {
        let word = match (self.level, self.kind) {
            (_, Some(Kind::Disputed)) => "disputed".into(),
            (None | Some(Level::None), Some(kind)) => format!("{kind:?}").to_lowercase(),
            (level, _) => level.map(|it| it.to_string()).unwrap_or_default(),
        };
        match &self.link {
            Some(link) if !word.is_empty() => format!("[{word}]({link})"),
            _ => word,
        }
    }
}

fn worst_faults(client: &str, score: &Score) -> String {
    let violations = score.violations.iter().map(|(rule, cases)| {
        let place = link(&escape(rule), &heading(cases[0], client));
        format!("MUST: {place}, in {} of the cases", cases.len())
    });
    let faults = score.faults.iter().map(|(level, name, cell)| {
        let cause = escape(cell.reason.as_deref().unwrap_or_default());
        format!(
            "{level}: {}. {cause}",
            link(&escape(name), &heading(name, client))
        )
    });
    let worst = violations.chain(faults.take(WORST_FAULTS));
    worst.collect::<Vec<_>>().join("<br>")
}

fn mark(cell: &Cell, row: &Row, heading: &str) -> String {
    match cell.result {
        Verdict::Failed if cell.flaky => link("**flaky**: failed", heading),
        _ if cell.flaky => link("**flaky**: passed", heading),
        Verdict::Passed => "passes".into(),
        Verdict::Failed if cell.steps_held => link(&escape(&cell.violations.join(", ")), heading),
        Verdict::Failed if row.exempts(cell) => link("not met", heading),
        Verdict::Failed => link("**fails**", heading),
        Verdict::NotSupported if cell.lacking == Some(Lack::Profile) => "not in profile".into(),
        Verdict::NotSupported => "not supported".into(),
        Verdict::RecordedYes => "recorded: yes".into(),
        Verdict::RecordedNo => "recorded: no".into(),
        _ => "not run".into(),
    }
}

/// What the cell's row and column do not say.
fn differences(cell: &Cell, row: &Row, usual: Option<&str>) -> String {
    let level = cell.level.filter(|_| cell.level != row.level);
    let revision = (cell.revision.as_deref()).filter(|it| Some(*it) != usual || level.is_some());
    let words = level
        .map(|it| it.to_string())
        .into_iter()
        .chain(revision.map(escape));
    match words.collect::<Vec<_>>().join(" in ") {
        words if words.is_empty() => words,
        words => format!(" <sub>{words}</sub>"),
    }
}

fn rule(cell: &Cell, row: &Row) -> String {
    if cell.steps_held {
        return format!("MUST, {}", cell.violations.join(", "));
    }
    let section = row.link.as_ref().or(row.spec.as_ref()).cloned();
    join(
        cell.level
            .map(|it| it.to_string())
            .into_iter()
            .chain(section),
    )
}

fn join(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn heading(case: &str, client: &str) -> String {
    format!("{case} on {client}")
}

/// By GitHub's rule for the anchor of a heading.
fn link(text: &str, heading: &str) -> String {
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || "-_".contains(c));
    format!("[{text}](#{anchor})")
}

fn write_header<'a>(page: &mut String, names: impl IntoIterator<Item = &'a str>) {
    let names: Vec<_> = names.into_iter().map(escape).collect();
    let rule = vec!["---".to_owned(); names.len()];
    write_row(page, names);
    write_row(page, rule);
}

fn write_row(page: &mut String, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<_> = cells.into_iter().collect();
    let _ = writeln!(page, "| {} |", cells.join(" | "));
}
