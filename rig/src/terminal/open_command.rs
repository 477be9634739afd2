//! Follows an OSC sequence that has not ended, which the parser would collect without a limit.

const LIMIT: usize = 1 << 20;
const ESCAPE: u8 = 0x1b;
/// With BEL, CAN and SUB.
const ENDINGS: [u8; 4] = [ESCAPE, 0x07, 0x18, 0x1a];

#[derive(Default)]
pub(super) enum OpenCommand {
    #[default]
    None,
    AfterEscape,
    Length(usize),
}

impl OpenCommand {
    /// Whether these bytes only add to a sequence that is already too long.
    pub(super) fn overflows_with(&mut self, bytes: &[u8]) -> bool {
        let last_ending = bytes.iter().rposition(|byte| ENDINGS.contains(byte));
        if let Some(at) = last_ending {
            *self = if bytes[at] == ESCAPE {
                Self::AfterEscape
            } else {
                Self::None
            };
        }
        let rest = &bytes[last_ending.map_or(0, |at| at + 1)..];
        match (&mut *self, rest.first()) {
            (Self::AfterEscape, Some(b']')) => *self = Self::Length(rest.len()),
            (Self::AfterEscape, Some(_)) => *self = Self::None,
            (Self::Length(length), _) if *length > LIMIT => return true,
            (Self::Length(length), _) => *length += rest.len(),
            _ => {}
        }
        false
    }
}
