//! The report as one page, without a script.

use std::collections::HashMap;

use super::{Digest, Group, PAGE_MARK, TABLE_HEAD, client_of};
use crate::inspect::report::{Column, Finding, Form, Kind};
use crate::runner::escape::xml_text as text;

const STYLE: &str = include_str!("page.css");

impl Digest<'_> {
    pub(super) fn html(&self) -> String {
        let (headline, verdict) = (text(&self.headline), text(&self.verdict));
        let sections = joined(&self.sections, |(title, groups)| {
            format!(
                "<h2>{title}</h2><ul class=\"findings\">{}</ul>\n",
                joined(groups, group)
            )
        });
        let clients = joined(self.table(), |row| {
            format!(
                "<tr>{}</tr>\n",
                joined(row, |it| format!("<td>{}</td>", text(&it)))
            )
        });
        let head = joined(TABLE_HEAD, |it| format!("<th scope=\"col\">{it}</th>"));
        let lists = joined(self.lists(), |(title, items)| {
            format!(
                "<h2>{title}</h2><ul>{}</ul>\n",
                joined(items, |it| format!("<li>{}</li>", text(it)))
            )
        });
        let tools = self.tools();
        format!(
            r#"<!doctype html>
{PAGE_MARK}
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{headline}</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
<h1>{headline}</h1>
<p id="verdict">{verdict}</p>
<h2>Tools</h2>
<p class="quiet">Open a cell for what the client did: <del>from the server</del> <ins>to the model</ins></p>
<div class="scrolls"><table id="tools">{tools}</table></div>
{sections}<h2>Clients</h2>
<div class="scrolls"><table id="clients"><tr>{head}</tr>{clients}</table></div>
{lists}</html>
"#
        )
    }

    /// The worst come first.
    fn tools(&self) -> String {
        let (columns, mut findings, mut worst) = (
            self.report.columns(),
            HashMap::<_, Vec<_>>::new(),
            HashMap::new(),
        );
        for it in &self.report.findings {
            findings
                .entry((it.client.as_deref(), it.tool.as_deref()))
                .or_default()
                .push(it);
            worst.entry(it.tool.as_deref()).or_insert(it.kind);
        }
        let mut tools: Vec<_> = self
            .report
            .server
            .tools
            .iter()
            .map(String::as_str)
            .collect();
        tools.sort_by_key(|tool| {
            worst
                .get(&Some(*tool))
                .map_or(Kind::Moved, |it| Kind::Moved.min(*it))
        });
        let of = |client, tool| findings.get(&(client, tool)).into_iter().flatten().copied();
        let head = joined(&columns, |(label, _)| {
            let blocks_all = self.report.findings.iter().any(|it| {
                it.client.as_ref() == Some(label)
                    && (it.cost == Some(super::Cost::Chat)
                        || it.kind == Kind::Broken && it.tool.is_none())
            });
            format!(
                "<th scope=\"col\">{}{}</th>",
                text(label),
                if blocks_all {
                    "<br><b class=\"unusable\">no chat works</b>"
                } else {
                    ""
                }
            )
        });
        let rows = joined(tools, |tool| {
            let cells = joined(&columns, |(label, column)| {
                let mut own: Vec<_> = of(Some(label.as_str()), Some(tool))
                    .chain(of(None, Some(tool)))
                    .collect();
                own.sort_by_key(|it| it.kind);
                cell(column, tool, &own)
            });
            format!("<tr><th scope=\"row\">{}</th>{cells}</tr>\n", text(tool))
        });
        format!("<tr><th scope=\"col\">tool</th>{head}</tr>\n{rows}")
    }
}

fn cell(column: &Column, tool: &str, findings: &[&Finding]) -> String {
    let view = column.tools.get(tool).filter(|it| it.offered);
    let (tone, word) = match (findings.first(), view.and_then(|it| it.seen_as)) {
        (Some(worst), _) => (tone(worst.kind), worst.kind.label().to_lowercase()),
        (None, Some(Form::Schema)) => ("same", "same".into()),
        _ => return "<td class=\"quiet\">not seen</td>".into(),
    };
    let name = joined(view, |it| {
        let how = if it.deferred { ", deferred" } else { "" };
        format!(
            "<p><code>{}</code>{how}, {} bytes</p>",
            text(it.name.as_deref().unwrap_or_default()),
            it.bytes
        )
    });
    let list = joined(
        findings.iter().filter(|it| it.kind != Kind::Trimmed),
        |it| {
            let by = if it.cost.is_some() || it.client.is_none() {
                format!("{}: ", client_of(it))
            } else {
                String::new()
            };
            format!(
                "<li>{} <code>{}</code> {}</li>",
                badge(it.kind),
                text(&it.place()),
                text(&(by + &it.text))
            )
        },
    );
    let diff = joined(view.filter(|it| !it.diff.is_empty()), |it| {
        format!("<pre>{}</pre>", joined(it.diff.lines(), diff_line))
    });
    let calls = joined(column.calls.iter().filter(|it| it.tool == tool), |it| {
        let got = it
            .arguments_at_server
            .as_ref()
            .map_or("nothing".into(), ToString::to_string);
        let result =
            crate::error::shortened(it.result_at_model.as_deref().unwrap_or("nothing"), 2_000);
        format!(
            "<pre>{}</pre>",
            text(&format!(
                "the model sent: {}\nthe server got: {got}\nthe model got: {result}",
                it.arguments
            ))
        )
    });
    format!(
        "<td><details><summary class=\"{tone}\">{word}</summary><div>{name}<ul>{list}</ul>{diff}{calls}</div></details></td>"
    )
}

fn diff_line(line: &str) -> String {
    let tag = match line.as_bytes().first() {
        Some(b'-') => "del",
        Some(b'+') => "ins",
        Some(b'@') => return "<span class=\"quiet\">…</span>\n".into(),
        _ => "span",
    };
    format!("<{tag}>{}</{tag}>\n", text(line))
}

fn group(group: &Group) -> String {
    let places = joined(group.some_places(), |it| {
        format!("<code>{}</code> ", text(&it))
    });
    let fix = if group.fix.is_empty() {
        String::new()
    } else {
        format!("<p class=\"quiet\">Fix: {}</p>", text(group.fix))
    };
    format!(
        "<li>{}<div>{places}<p>{}: {}</p>{fix}</div></li>\n",
        badge(group.kind),
        text(&group.clients),
        text(group.text)
    )
}

fn badge(kind: Kind) -> String {
    format!("<b class=\"{}\">{}</b>", tone(kind), kind.label())
}

fn tone(kind: Kind) -> &'static str {
    match kind {
        kind if kind.makes_unusable() => "unusable",
        kind if kind.is_harmless() => "harmless",
        _ => "harmful",
    }
}

fn joined<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> String) -> String {
    items.into_iter().map(each).collect()
}
