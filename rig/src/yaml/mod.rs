//! Reading YAML that people wrote, with errors that name the file, the line and the cause.

mod hints;
mod lint;
mod schema;
mod shorthand;
mod tree;
pub(crate) mod write;

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
pub(crate) use mcp_rig_servers::schema::{Scalar, without_empty_defaults};
use serde::de::DeserializeOwned;
use serde_saphyr::{Location, RenderOptions, SnippetMode, UserMessageFormatter};

pub(crate) use self::schema::schema_text;
pub(crate) use self::shorthand::{OneOrMany, Short, Shorthand, TextSpec};
pub(crate) use self::tree::{Node, REGEX_KEYS, Spot};
use crate::error::{Error, Result, unknown};

pub(crate) const LARGEST_FILE: u64 = 4 << 20;

/// A file's name and text.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    name: String,
    path: PathBuf,
    text: String,
    /// The number of its first line.
    first_line: usize,
    /// Filled on first use, which is after the lint has changed the text.
    line_starts: OnceLock<Vec<usize>>,
    /// For a text that was put together from files: where each of its lines was written.
    origins: Vec<Origin>,
}

#[derive(Clone, Debug)]
struct Origin {
    file: Arc<Source>,
    offset: usize,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::read_plain(path)?.linted()
    }

    /// For a file that is not YAML.
    pub(crate) fn read_plain(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::invalid(format!("could not read {name}: {cause}")))?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(Error::invalid(format!(
                "{name} is over the limit of {} MiB",
                LARGEST_FILE >> 20
            )));
        }
        let text = decode(bytes).map_err(|line| {
            Error::invalid(format!(
                "{name}:{line}: this line is not valid UTF-8; save the file as UTF-8"
            ))
        })?;
        Ok(Self::plain(path.into(), &text))
    }

    pub(crate) fn new(name: impl Into<String>, text: &str) -> Result<Self> {
        Self::plain(name.into().into(), text).linted()
    }

    /// For a part of a longer input.
    pub(crate) fn at_line(name: &str, first_line: usize, text: &str) -> Result<Self> {
        let source = Self::plain(name.into(), text);
        Self {
            first_line,
            ..source
        }
        .linted()
    }

    fn plain(path: PathBuf, text: &str) -> Self {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Self {
            // A name must not begin a line of its own in a report.
            name: path.to_string_lossy().replace('\n', "\\n"),
            path,
            text,
            first_line: 1,
            line_starts: OnceLock::new(),
            origins: Vec::new(),
        }
    }

    fn linted(mut self) -> Result<Self> {
        lint::check(&mut self)?;
        Ok(self)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        serde_saphyr::from_str_with_options(&self.text, options)
            .map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &serde_saphyr::Error) -> Error {
        use serde_saphyr::Error::{SerdeUnknownField, SerdeUnknownVariant};
        let start = error
            .location()
            .map_or(0, |location| self.offset(&location));
        let line_start = self.text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let message = match error.original_error() {
            SerdeUnknownField {
                field, expected, ..
            } => unknown("key", field, expected),
            SerdeUnknownVariant { variant, .. } if matches!(variant.as_str(), "" | "~") => {
                "this is empty".into()
            }
            SerdeUnknownVariant {
                variant, expected, ..
            } => unknown("name", variant, expected),
            _ => {
                let mut options = RenderOptions::new(&UserMessageFormatter);
                options.snippets = SnippetMode::Off;
                let text = error.render_with_options(options);
                let cause = text
                    .rsplit_once(" at line ")
                    .map_or(&*text, |(cause, _)| cause);
                hints::reword(cause, line, start - line_start)
            }
        };
        let message = message + &hints::lookalike(line);
        if hints::is_about_a_secret(&message) {
            let (file, start) = self.written_at(start);
            let number = file.first_line + file.text[..start].matches('\n').count();
            return Error::invalid(format!("{message}\n --> {}:{number}", file.name));
        }
        self.error_at(start..start, &message)
    }

    /// From `location` to the end of its line.
    pub(crate) fn span(&self, location: &Location) -> Range<usize> {
        let start = self.offset(location);
        start..start
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The list item that begins at `location`, on one line.
    pub(crate) fn line_from(&self, location: &Location) -> String {
        let (file, start) = self.written(location);
        let mut lines = file.text[start..].lines();
        let column = start - file.text[..start].rfind('\n').map_or(0, |end| end + 1) + 1;
        let first = lines.next();
        let rest = lines.take_while(|line| line.len() - line.trim_start().len() >= column);
        let rest = rest.map(str::trim).filter(|line| !line.starts_with('#'));
        first.into_iter().chain(rest).collect::<Vec<_>>().join(" ")
    }

    /// Whether a file has this placeholder with plain braces. A YAML escape for one says that it is only text.
    pub(crate) fn spells_placeholder(&self, name: &str) -> bool {
        let has_it = |file: &Self| mcp_rig_servers::template::names(&file.text).contains(&name);
        let mut files: Vec<_> = self.origins.iter().map(|origin| &origin.file).collect();
        files.dedup_by(|a, b| Arc::ptr_eq(a, b));
        if files.is_empty() {
            has_it(self)
        } else {
            files.into_iter().any(|file| has_it(file))
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The file in which this part was written.
    pub(crate) fn file_of(&self, location: &Location) -> &Path {
        &self.written(location).0.path
    }

    fn written(&self, location: &Location) -> (&Self, usize) {
        match self
            .origins
            .get((location.line() as usize).saturating_sub(1))
        {
            Some(origin) => (&origin.file, origin.offset),
            None => (self, self.offset(location)),
        }
    }

    fn written_at(&self, offset: usize) -> (&Self, usize) {
        let line = self.text[..offset].matches('\n').count();
        self.origins
            .get(line)
            .map_or((self, offset), |it| (&it.file, it.offset))
    }

    fn offset(&self, location: &Location) -> usize {
        let line_starts = self.line_starts.get_or_init(|| {
            let ends = self.text.match_indices('\n').map(|(end, _)| end + 1);
            std::iter::once(0).chain(ends).collect()
        });
        let lines_before = (location.line() as usize).saturating_sub(1);
        let line_start = *line_starts.get(lines_before).unwrap_or(&self.text.len());
        let column = self.text[line_start..]
            .char_indices()
            .nth((location.column() as usize).saturating_sub(1));
        column.map_or(self.text.len(), |(at, _)| line_start + at)
    }

    /// Where `text` first stands, for faults that show only after parsing.
    pub(crate) fn span_of(&self, text: &str) -> Range<usize> {
        self.text
            .find(text)
            .map_or(0..0, |start| start..start + text.len())
    }

    pub(crate) fn comment_lines(&self) -> impl Iterator<Item = &str> {
        self.text
            .lines()
            .map(str::trim_start)
            .filter(|line| line.starts_with('#'))
    }

    pub(crate) fn without_comments(&self) -> String {
        let lines = self.text.split_inclusive('\n');
        lines
            .filter(|line| !line.trim_start().starts_with('#'))
            .collect()
    }

    pub(crate) fn error_at(&self, span: Range<usize>, message: &str) -> Error {
        Error::invalid(self.point_at(span, message))
    }

    /// The message, then the file, the line and the place in it. An empty span means the rest of the line.
    pub(crate) fn point_at(&self, mut span: Range<usize>, message: &str) -> String {
        if !self.origins.is_empty() {
            let (file, start) = self.written_at(span.start);
            return file.point_at(start..start, message);
        }
        if span.is_empty() {
            span.end = span.start + self.text[span.start..].lines().next().map_or(0, str::len);
        }
        let snippet = Snippet::source(&self.text)
            .path(&self.name)
            .line_start(self.first_line)
            .annotation(AnnotationKind::Primary.span(span));
        let report = [annotate_snippets::Group::with_level(Level::ERROR).element(snippet)];
        let (cause, details) = message.split_once('\n').unwrap_or((message, ""));
        format!("{cause}\n{}\n{details}", Renderer::plain().render(&report))
            .trim_end()
            .to_owned()
    }
}

/// UTF-8, or UTF-16 after its byte order mark. The error is a line number.
fn decode(bytes: Vec<u8>) -> Result<String, usize> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                1 + valid.iter().filter(|byte| **byte == b'\n').count()
            });
        }
    };
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16(&units).map_err(|_| 1)
}

/// Escapes what JSON allows in a string, but YAML refuses or some readers end a line at.
pub(crate) fn portable_json(json: &str) -> String {
    let mut portable = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => portable += &format!("\\u{:04x}", u32::from(c)),
            _ => portable.push(c),
        }
    }
    portable
}

pub(crate) fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use serde_saphyr::Spanned;

    use super::*;

    #[test]
    fn an_item_in_block_style_is_one_line_and_so_is_a_name() {
        let source = Source::new("a\nPASS", "- a:\n    # why\n    b: 1\n- c\n").unwrap();
        let items: Vec<Spanned<Value>> = source.parse().unwrap();
        let lines = items.iter().map(|item| source.line_from(&item.referenced));
        assert_eq!(lines.collect::<Vec<_>>(), ["a: b: 1", "c"]);
        assert_eq!(source.name(), r"a\nPASS");
    }

    #[test]
    fn a_key_that_was_pasted_into_a_file_is_not_repeated() {
        for live in [
            "{ base_url: 'http://localhost/v1', key_env: sk-SECRET }",
            "{ base_url: 'http://localhost/v1', key_env: sk-SECRET, no_key: true }",
            "{ base_url: 'http://localhost/v1?key=SECRET', no_key: true }",
            "{ base_url: 'http://me:SECRET@localhost/v1', no_key: true }",
        ] {
            let source = Source::new("case.yaml", &format!("\n- {live}")).unwrap();
            let parsed = source.parse::<Vec<mcp_rig_servers::model::Live>>();
            let message = parsed.unwrap_err().to_string();
            assert!(message.contains("case.yaml:2"), "{message}");
            assert!(!message.contains("SECRET"), "{message}");
        }
    }
}
