//! The report as a comment on a pull request.

use super::{Digest, PAGE_MARK, TABLE_HEAD};
use crate::runner::escape::markdown;

impl Digest<'_> {
    pub(super) fn markdown(&self) -> String {
        let mut page = format!(
            "{PAGE_MARK}\n## {}\n\n**{}**\n",
            markdown(&self.headline),
            markdown(&self.verdict)
        );
        for (title, groups) in &self.sections {
            let rows = groups.iter().map(|it| {
                [
                    it.kind.label(),
                    it.some_places().join(", "),
                    it.clients.clone(),
                    it.text.into(),
                    it.fix.into(),
                ]
            });
            page += &table(title, ["", "where", "on", "what", "fix"], rows.collect());
        }
        page += &table("Clients", TABLE_HEAD, self.table());
        for (title, items) in self.lists() {
            page += &format!("\n### {title}\n\n");
            page.extend(items.iter().map(|it| format!("- {}\n", markdown(it))));
        }
        page
    }
}

fn table(title: &str, head: [&str; 5], rows: Vec<[String; 5]>) -> String {
    let rows = rows.iter().map(|row| {
        format!(
            "| {} |\n",
            row.each_ref().map(|it| markdown(it)).join(" | ")
        )
    });
    format!(
        "\n### {title}\n\n| {} |\n|---|---|---|---|---|\n{}",
        head.join(" | "),
        rows.collect::<String>()
    )
}
