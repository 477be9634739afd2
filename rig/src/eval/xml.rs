//! Questions as `<evaluation><qa_pair><question/><answer/></qa_pair></evaluation>`.

use std::path::Path;

use roxmltree::{Document, Node, ParsingOptions};

use super::file::Question;
use crate::error::{Error, Result, unknown};
use crate::yaml::Source;

pub(super) fn read(path: &Path) -> Result<Vec<Question>> {
    let source = Source::read_plain(path)?;
    // Entities that the file declares are expanded, within roxmltree's limits. No other file is read.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(source.text(), options)
        .map_err(|cause| not_xml(&source, &cause))?;
    questions(document.root_element()).map_err(|(node, message)| {
        let start = node.range().start;
        source.error_at(start..start, &message)
    })
}

type Problem<'a> = (Node<'a, 'a>, String);

fn questions<'a>(root: Node<'a, 'a>) -> Result<Vec<Question>, Problem<'a>> {
    if root.tag_name().name() != "evaluation" {
        return Err((root, "the outermost element must be <evaluation>".into()));
    }
    let pairs = elements(root, &["qa_pair"])?;
    if pairs.is_empty() {
        return Err((root, "there is no <qa_pair>".into()));
    }
    let question = |pair| {
        let parts = elements(pair, &["question", "answer"])?;
        let only = |name| {
            let mut named = parts.iter().filter(|part| part.tag_name().name() == name);
            match (named.next(), named.next()) {
                (Some(part), None) => text(*part),
                (_, Some(second)) => {
                    Err((*second, format!("this <qa_pair> has a second <{name}>")))
                }
                (None, _) => Err((pair, format!("this <qa_pair> has no <{name}>"))),
            }
        };
        let question = Question {
            question: only("question")?,
            answer: Some(only("answer")?),
            answer_regex: None,
            timeout: None,
        };
        question
            .check()
            .map(|()| question)
            .map_err(|cause| (pair, cause))
    };
    pairs.into_iter().map(question).collect()
}

/// Anything else is refused, or a misspelt element would drop its question in silence.
fn elements<'a>(parent: Node<'a, 'a>, known: &[&str]) -> Result<Vec<Node<'a, 'a>>, Problem<'a>> {
    for child in parent.children() {
        let name = child.tag_name().name();
        if child.is_element() && !known.contains(&name) {
            return Err((child, unknown("element", name, known)));
        }
        if child.is_text() && child.text().is_some_and(|text| !text.trim().is_empty()) {
            let place = child.prev_sibling_element().unwrap_or(parent);
            return Err((
                place,
                format!(
                    "there is text after this, outside any <{}>",
                    known.join("> or <")
                ),
            ));
        }
    }
    Ok(parent.children().filter(Node::is_element).collect())
}

fn text<'a>(element: Node<'a, 'a>) -> Result<String, Problem<'a>> {
    if let Some(inner) = element.children().find(Node::is_element) {
        return Err((inner, format!("only text can stand here; {ESCAPES}")));
    }
    let pieces = element.children().filter(Node::is_text);
    Ok(pieces
        .filter_map(|piece| piece.text())
        .collect::<String>()
        .trim()
        .into())
}

const ESCAPES: &str = "write `&lt;` for `<` and `&amp;` for `&`, or use <![CDATA[...]]>";

fn not_xml(source: &Source, cause: &roxmltree::Error) -> Error {
    use roxmltree::Error::*;
    let (text, position) = (source.text(), cause.pos());
    let start = match cause {
        UnclosedRootNode | UnexpectedEndOfStream => {
            text.trim_end().rfind('\n').map_or(0, |at| at + 1)
        }
        _ => {
            let line: usize = text
                .split_inclusive('\n')
                .take(position.row as usize - 1)
                .map(str::len)
                .sum();
            let column = text[line..].char_indices().nth(position.col as usize - 1);
            column.map_or(text.len(), |(at, _)| line + at)
        }
    };
    let hint = match cause {
        MalformedEntityReference(_) | UnknownEntityReference(..) | InvalidName(_) => {
            format!("; {ESCAPES}")
        }
        _ => String::new(),
    };
    let cause = cause.to_string().replace(&format!(" at {position}"), "");
    source.error_at(
        start..start,
        &format!("this is not well-formed XML: {cause}{hint}"),
    )
}
