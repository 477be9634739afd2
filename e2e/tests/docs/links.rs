//! Relative links lead to a file, and their anchors to a heading.

use std::path::Path;

use crate::assert_none;
use crate::markdown::{Page, pages, root};

/// GitHub's rule.
fn anchors(page: &Page) -> Vec<String> {
    let mut anchors = Vec::new();
    for (_, line) in &page.prose {
        let Some(title) = line
            .strip_prefix('#')
            .and_then(|it| it.trim_start_matches('#').strip_prefix(' '))
        else {
            continue;
        };
        let mut plain = title.trim().to_lowercase().replace(' ', "-");
        plain.retain(|c| c.is_alphanumeric() || "-_".contains(c));
        let numbered = (1..).map(|n| format!("{plain}-{n}"));
        let free = [plain.clone()]
            .into_iter()
            .chain(numbered)
            .find(|it| !anchors.contains(it));
        anchors.extend(free);
    }
    anchors
}

fn targets(line: &str) -> Vec<String> {
    let without_code: String = line.split('`').step_by(2).collect();
    let inline = without_code.split("](").skip(1);
    let defined = without_code
        .strip_prefix('[')
        .and_then(|it| it.split_once("]: "))
        .map(|it| it.1);
    inline
        .chain(defined)
        .filter_map(|rest| rest.split([')', ' ']).next())
        .filter(|target| !target.contains(':'))
        .map(Into::into)
        .collect()
}

fn resolves(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = Path::new(&page.name).with_file_name(file);
    let has_anchor = |page: &Page| anchors(page).iter().any(|it| it == anchor);
    match (file, anchor) {
        ("", _) => has_anchor(page),
        _ if !root().join(&path).exists() => false,
        (_, "") => true,
        _ => has_anchor(&Page::read(path.to_str().unwrap())),
    }
}

fn broken(page: &Page) -> Vec<String> {
    let links = page
        .prose
        .iter()
        .flat_map(|(number, line)| targets(line).into_iter().map(move |it| (number, it)));
    links
        .filter(|(_, target)| !resolves(page, target))
        .map(|(number, target)| format!("{}:{number}: {target} leads nowhere", page.name))
        .collect()
}

#[test]
fn every_link_resolves() {
    assert_none(pages().iter().flat_map(broken));
}

#[test]
fn broken_links_are_noticed() {
    let problems = |line| {
        broken(&Page::new(
            "docs/new.md",
            &format!("# A `b_c`, d\n# A `b_c`, d\n{line}"),
        ))
        .len()
    };
    assert_eq!(
        problems("[a](#a-b_c-d) [`b`](#a-b_c-d-1) [c](cases.md#keys) [d](../rig) `[e](f)`"),
        0
    );
    assert_eq!(
        problems("[a](#b) [`b`](cases.md#no-such) ![c](none.png) [d](README.md)"),
        4
    );
    assert_eq!(problems("[a]: none.md"), 1);
}
