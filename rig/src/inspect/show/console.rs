//! The report in the user's terminal.

use anstyle::{AnsiColor, Style};

use super::{Digest, Group, TABLE_HEAD};
use crate::error::one_line;
use crate::runner::{say, say_styled};

const INDENT: &str = "         ";

impl Digest<'_> {
    pub fn print(&self) {
        let heading = |text: &str| say_styled(Style::new().bold(), &format!("\n{text}"), "");
        say(one_line(&self.headline));
        for (title, groups) in &self.sections {
            heading(title);
            groups.iter().for_each(Group::print);
        }
        let mut rows = self.table();
        if !rows.is_empty() {
            rows.insert(0, TABLE_HEAD.map(String::from));
            let width = |column: usize| {
                rows.iter()
                    .map(|row| row[column].chars().count())
                    .max()
                    .unwrap_or(0)
            };
            heading("Clients");
            for row in &rows {
                let cells = row
                    .iter()
                    .enumerate()
                    .map(|(column, cell)| format!("{:1$}  ", one_line(cell), width(column)));
                say(cells.collect::<String>().trim_end());
            }
        }
        for (title, items) in self.lists() {
            heading(title);
            items
                .iter()
                .for_each(|it| say(format!("- {}", it.replace('\n', "\n  "))));
        }
        heading(&one_line(&self.verdict));
    }
}

impl Group<'_> {
    fn print(&self) {
        let colour = match self.kind {
            kind if kind.makes_unusable() => AnsiColor::Red,
            kind if kind.is_harmless() => AnsiColor::Cyan,
            _ => AnsiColor::Yellow,
        };
        let places: Vec<_> = self.some_places().iter().map(|it| one_line(it)).collect();
        let lines = match self.kind.is_harmless() {
            true => vec![format!("{}: {}", self.clients, places.join(" "))],
            false => [
                places,
                vec![
                    format!("{}: {}", self.clients, self.text),
                    format!("fix: {}", self.fix),
                ],
            ]
            .concat(),
        };
        let text = lines.join("\n").replace('\n', &format!("\n{INDENT}"));
        say_styled(
            colour.on_default().bold(),
            &format!("{:1$}", self.kind.label(), INDENT.len()),
            &text,
        );
    }
}
