//! Keeps whatever a client, a server or a case wrote as text, in each format that a report has.

use crate::error::printable;

/// XML cannot hold most control characters, even as references, so they are spelt out.
pub(crate) fn xml_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '\u{fffe}' | '\u{ffff}' => escaped.extend(c.escape_default()),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub(super) fn xml_attribute(text: &str) -> String {
    xml_text(text)
        .replace('"', "&quot;")
        .replace('\n', "&#10;")
        .replace('\t', "&#9;")
}

/// The same JSON, with nothing that could end a `<script>` element or begin a comment in it.
pub(super) fn json_in_script(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// One line of Markdown, for a table's cell, a heading or a paragraph.
pub(crate) fn markdown(text: &str) -> String {
    let line = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut escaped = String::new();
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let ends_word = after.is_empty() || after.starts_with(' ');
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            // Headings, lists and rules.
            '#' => at == 0 || after.is_empty(),
            '-' | '+' | '=' => at == 0,
            '.' | ')' if at > 0 && before.bytes().all(|it| it.is_ascii_digit()) => ends_word,
            // Bare addresses become links.
            '.' => before.ends_with("www"),
            ':' => after.starts_with("//"),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn any_text_makes_one_xml_element(text in "(?s)(.|[<>&\"\u{fffe}\u{ffff}\0\n]|]]>){0,20}") {
            let xml = format!("<a b=\"{}\">{}</a>", xml_attribute(&text), xml_text(&text));
            let document = roxmltree::Document::parse(&xml).unwrap();
            let element = document.root_element();
            assert_eq!(element.attribute("b"), element.text().or(Some("")));
            assert!(!element.children().any(|child| child.is_element()));
        }
    }

    #[test]
    fn markdown_stays_text() {
        for (text, escaped) in [
            ("a_b | <b>\n_x_", r"a_b \| \<b\> \_x\_"),
            ("![l](u)\x1b\u{202e}", r"!\[l\](u)\\u{1b}\\u{202e}"),
            ("# title #", r"\# title \#"),
            ("- item", r"\- item"),
            ("12. item", r"12\. item"),
            ("http://a.test www.a.test", r"http\://a.test www\.a.test"),
            ("0.72.0 a-b #2 c::d", "0.72.0 a-b #2 c::d"),
        ] {
            assert_eq!(markdown(text), escaped);
        }
    }
}
