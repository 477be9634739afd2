//! Splits bytes into lines, without ever holding more than a limit.

pub enum Line {
    Whole(Vec<u8>),
    /// The start of a line that is over the limit. The rest of it is skipped.
    TooLong(Vec<u8>),
}

pub struct Lines {
    limit: usize,
    partial: Vec<u8>,
    is_skipping: bool,
}

impl Lines {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            partial: Vec::new(),
            is_skipping: false,
        }
    }

    /// The lines that `chunk` completes, without their LF or CRLF.
    pub fn feed(&mut self, chunk: &[u8]) -> Vec<Line> {
        let mut lines = Vec::new();
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            let content = piece.strip_suffix(b"\n");
            if !self.is_skipping {
                self.partial.extend_from_slice(content.unwrap_or(piece));
                if self.partial.len() > self.limit {
                    self.partial.truncate(self.limit);
                    self.is_skipping = true;
                    lines.push(Line::TooLong(std::mem::take(&mut self.partial)));
                }
            }
            if content.is_some() && !std::mem::take(&mut self.is_skipping) {
                self.partial.pop_if(|last| *last == b'\r');
                lines.push(Line::Whole(std::mem::take(&mut self.partial)));
            }
        }
        lines
    }

    /// A last line that has no line ending.
    pub fn finish(self) -> Option<Line> {
        (!self.partial.is_empty()).then_some(Line::Whole(self.partial))
    }
}
