//! The last status that the program reported in OSC 7501, which the emulator's parser drops.

const OPENING: &[u8] = b"\x1b]7501;";
const LONGEST: usize = 1024;

#[derive(Default)]
pub(super) struct Status {
    pub(super) last: String,
    /// From the escape character of a sequence that may be a report.
    partial: Vec<u8>,
}

impl Status {
    pub(super) fn feed(&mut self, bytes: &[u8]) {
        let mut rest = bytes;
        loop {
            if self.partial.is_empty() {
                let near_end = rest.len().saturating_sub(OPENING.len());
                rest = &rest[memchr::memmem::find(rest, OPENING).unwrap_or(near_end)..];
            }
            let Some(&byte) = rest.split_off_first() else {
                return;
            };
            if byte == 0x1b || byte == 0x07 {
                if let Some(report) = self
                    .partial
                    .strip_prefix(OPENING)
                    .filter(|report| *report != b"?")
                {
                    self.last = String::from_utf8_lossy(report).into_owned();
                }
                self.partial.clear();
            }
            let read = self.partial.len();
            if OPENING
                .get(read)
                .map_or(read < LONGEST, |next| *next == byte)
            {
                self.partial.push(byte);
            } else {
                self.partial.clear();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_whole_report_is_kept() {
        let mut status = Status::default();
        for piece in [
            "\x1b]7501;state=idle\x07x\x1b]75",
            "01;state=wor",
            "king\x1b\\\x1b]0;title\x07\x1b]7501;state=d",
        ] {
            status.feed(piece.as_bytes());
        }
        assert_eq!(status.last, "state=working");
    }
}
