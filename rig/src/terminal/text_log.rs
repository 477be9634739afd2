//! Text that only grows at its end, within a limit.

/// Past this many bytes the older half is forgotten.
const LIMIT: usize = 8 << 20;

/// How far before the new text a repeated search starts, to catch a match that spans both.
const OVERLAP: usize = 2 << 10;

/// Stands for word characters that were cut off, so that the rest is not taken for a whole word.
pub(super) const WORD_GOES_ON: char = 'ʭ';

#[derive(Debug, Default)]
pub(super) struct TextLog {
    text: String,
    /// How many bytes were forgotten. Positions count them, so they stay valid.
    forgotten: usize,
    /// Whether the limit has cost it text since it was last cleared.
    pub has_overflowed: bool,
}

impl TextLog {
    #[inline]
    pub(super) fn push(&mut self, c: char) {
        self.text.push(c);
    }

    pub(super) fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(super) fn end_line(&mut self) {
        if self.text.ends_with(|last| last != '\n') {
            self.text.push('\n');
        }
    }

    pub(super) fn buffer(&mut self) -> &mut String {
        &mut self.text
    }

    pub(super) fn end(&self) -> usize {
        self.forgotten + self.text.len()
    }

    pub(super) fn clear(&mut self) {
        self.forgotten = self.end();
        self.text.clear();
        self.has_overflowed = false;
    }

    pub(super) fn enforce_limit(&mut self) {
        if self.text.len() > LIMIT {
            let cut = self.line_start_near(self.text.len() - LIMIT / 2);
            self.text.drain(..cut);
            self.forgotten += cut;
            self.has_overflowed = true;
        }
    }

    /// The text after `position`, and some of what came before it.
    pub(super) fn around_and_after(&self, position: usize) -> String {
        let start = self.line_start_near(position.saturating_sub(self.forgotten + OVERLAP));
        let (before, after) = self.text.split_at(start);
        if before.is_empty() || before.ends_with('\n') {
            after.to_owned()
        } else {
            format!("{WORD_GOES_ON}{after}")
        }
    }

    fn line_start_near(&self, index: usize) -> usize {
        let index = self.text.floor_char_boundary(index);
        let earliest = self.text.floor_char_boundary(index.saturating_sub(OVERLAP));
        self.text[earliest..index]
            .rfind('\n')
            .map_or(earliest, |at| earliest + at + 1)
    }
}
