//! `each`: one document for each combination of values.

use std::collections::HashSet;

use super::placeholders;
use crate::error::{Result, unknown};
use crate::yaml::{Node, Spot};

const MOST_TRIALS: usize = 1000;

/// Each combination's document, after what tells it from the others.
pub(super) fn variants(mut document: Node) -> Result<Vec<(String, Node)>> {
    let Some(each) = document.get("each").cloned() else {
        return Ok(vec![(String::new(), document)]);
    };
    document.retain(|key| key != "each");
    let used = document.source()?.parse()?;
    let used: Vec<_> = placeholders::names_in(&used)
        .into_iter()
        .filter_map(|name| name.strip_prefix("each."))
        .collect();
    let names = || each.entries().iter().filter_map(|(key, _)| key.text());
    let mut wanted = used.iter().filter_map(|used| used.split('.').next());
    if let Some(name) = wanted
        .find(|name| names().all(|own| own != *name))
        .filter(|_| names().count() > 0)
    {
        return Err(each.error(&unknown("name", name, names())));
    }
    let mut combinations: Vec<Vec<(&str, String, &Node)>> = vec![Vec::new()];
    for (key, values) in each.entries() {
        let name = key.text().unwrap_or_default();
        let values = values.items().filter(|values| !values.is_empty());
        let values =
            values.ok_or_else(|| key.error("this takes a list with at least one value"))?;
        if combinations.len() * values.len() > MOST_TRIALS {
            return Err(key.error(&format!(
                "`each` is past its limit of {MOST_TRIALS} combinations"
            )));
        }
        let mut paths = used
            .iter()
            .map(|used| used.split('.'))
            .filter_map(|mut path| (path.next() == Some(name)).then_some(path))
            .peekable();
        if paths.peek().is_none() {
            return Err(key.error(&format!(
                "nothing uses `{{{{each.{name}}}}}`, so its trials would be alike"
            )));
        }
        for (path, value) in
            paths.flat_map(|path| values.iter().map(move |value| (path.clone(), value)))
        {
            path.into_iter().try_fold(value, |value, key| {
                let problem = || format!("this value has no `{key}`, which a placeholder asks for");
                value.get(key).ok_or_else(|| value.error(&problem()))
            })?;
        }
        let choices: Vec<_> = labels(values)
            .into_iter()
            .zip(values)
            .map(|(label, value)| (name, label, value))
            .collect();
        let longer = |start: &Vec<_>| {
            choices
                .iter()
                .map(|choice| [&start[..], std::slice::from_ref(choice)].concat())
                .collect::<Vec<_>>()
        };
        combinations = combinations.iter().flat_map(longer).collect();
    }
    if each.entries().is_empty() {
        return Err(each.error(
            "`each` takes a map from names to lists, such as `{ transport: [stdio, http] }`",
        ));
    }
    let variant = |chosen: Vec<(&str, String, &Node)>| {
        let value = |name: &str, spot| {
            let mut path = name.strip_prefix("each.")?.split('.');
            let name = path.next()?;
            let (.., value) = chosen.iter().find(|(own, ..)| *own == name)?;
            let value = path.try_fold(*value, |value, key| value.get(key))?;
            Some(match spot {
                Spot::PartOfRegex => value.with_value(&regex::escape(&value.inline()).into()),
                _ => value.clone(),
            })
        };
        let labels: Vec<_> = chosen
            .iter()
            .map(|(name, label, _)| format!("{name}={label}"))
            .collect();
        (format!("[{}]", labels.join(",")), document.filled(&value))
    };
    Ok(combinations.into_iter().map(variant).collect())
}

/// Each value or its `name`, if that is short, plain and not taken. Otherwise `#` and its position.
fn labels(values: &[Node]) -> Vec<String> {
    let is_plain = |text: &str| {
        (1..=40).contains(&text.len())
            && text
                .chars()
                .all(|c| c.is_alphanumeric() || "_-.+@".contains(c))
    };
    let mut taken = HashSet::new();
    let label = |(index, value): (usize, &Node)| match value.get("name").unwrap_or(value).text() {
        Some(text) if is_plain(text) && taken.insert(text.to_owned()) => text.into(),
        _ => format!("#{}", index + 1),
    };
    values.iter().enumerate().map(label).collect()
}
