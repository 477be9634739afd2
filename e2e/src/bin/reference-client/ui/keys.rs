//! Turns the bytes of the terminal into keys.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::io::{AsyncReadExt, Stdin};

/// How long an Esc byte waits for the rest of a sequence before it counts as the Esc key.
const SEQUENCE_GAP: Duration = Duration::from_millis(20);
const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Paste(String),
    Enter,
    Backspace,
    Up,
    Down,
    Esc,
    /// Ctrl with this lower-case letter.
    Ctrl(char),
    Other,
}

pub struct Keyboard {
    input: Stdin,
    bytes: Vec<u8>,
    keys: VecDeque<Key>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self {
            input: tokio::io::stdin(),
            bytes: Vec::new(),
            keys: VecDeque::new(),
        }
    }

    /// The keys that have arrived, at least one; `None` once the terminal is gone. Safe to cancel.
    pub async fn read(&mut self) -> Option<VecDeque<Key>> {
        let mut buffer = [0; 4096];
        while self.keys.is_empty() {
            tokio::select! {
                biased;
                count = self.input.read(&mut buffer) => {
                    let count = count.ok().filter(|&count| count > 0)?;
                    self.bytes.extend(&buffer[..count]);
                    self.keys.extend(take_keys(&mut self.bytes));
                }
                () = tokio::time::sleep(SEQUENCE_GAP), if matches!(self.bytes[..], [ESC] | [ESC, b'[' | b'O']) => {
                    self.bytes.remove(0);
                    self.keys.push_back(Key::Esc);
                    self.keys.extend(take_keys(&mut self.bytes));
                }
            }
        }
        Some(std::mem::take(&mut self.keys))
    }
}

/// Removes the complete keys from the front of `bytes`.
fn take_keys(bytes: &mut Vec<u8>) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut used = 0;
    while let Some((key, length)) = first_key(&bytes[used..]) {
        keys.push(key);
        used += length;
    }
    bytes.drain(..used);
    keys
}

fn first_key(bytes: &[u8]) -> Option<(Key, usize)> {
    if let Some(rest) = bytes.strip_prefix(PASTE_START) {
        let end = rest
            .windows(PASTE_END.len())
            .position(|window| window == PASTE_END)?;
        let text = String::from_utf8_lossy(&rest[..end])
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        return Some((Key::Paste(text), PASTE_START.len() + end + PASTE_END.len()));
    }
    Some(match bytes {
        [] | [ESC] | [ESC, b'O'] => return None,
        [ESC, b'[' | b'O', b'A', ..] => (Key::Up, 3),
        [ESC, b'[' | b'O', b'B', ..] => (Key::Down, 3),
        [ESC, b'O', b'C' | b'D' | b'F' | b'H' | b'P'..=b'S', ..] => (Key::Other, 3),
        [ESC, b'[', rest @ ..] => (
            Key::Other,
            3 + rest.iter().position(|byte| !(0x20..0x40).contains(byte))?,
        ),
        // Never Alt with a letter: Esc and the next key may arrive in one read.
        [ESC, ..] => (Key::Esc, 1),
        [b'\r' | b'\n', ..] => (Key::Enter, 1),
        [0x08 | 0x7f, ..] => (Key::Backspace, 1),
        [byte @ 1..=26, ..] => (Key::Ctrl(char::from(b'a' + byte - 1)), 1),
        [0..0x20, ..] => (Key::Other, 1),
        _ => return first_character(&bytes[..bytes.len().min(4)]),
    })
}

fn first_character(bytes: &[u8]) -> Option<(Key, usize)> {
    match bytes.utf8_chunks().next()?.valid().chars().next() {
        Some(character) => Some((Key::Char(character), character.len_utf8())),
        // An error without a length means that the rest of the character is still to come.
        None => Some((Key::Other, str::from_utf8(bytes).err()?.error_len()?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_the_same_however_the_reads_fall() {
        let input = "é\x1b[A\x1b[1;5C\x1b\x1by\x1b[200~a\r\n\x1bb\x1b[201~\x7f\x03\r".as_bytes();
        let expected = [
            Key::Char('é'),
            Key::Up,
            Key::Other,
            Key::Esc,
            Key::Esc,
            Key::Char('y'),
            Key::Paste("a\n\x1bb".into()),
            Key::Backspace,
            Key::Ctrl('c'),
            Key::Enter,
        ];
        for size in 1..=input.len() {
            let (mut bytes, mut keys) = (Vec::new(), Vec::new());
            for chunk in input.chunks(size) {
                bytes.extend(chunk);
                keys.extend(take_keys(&mut bytes));
            }
            assert_eq!(keys, expected, "in reads of {size}");
        }
    }

    #[test]
    fn invalid_bytes_do_not_swallow_the_next_key() {
        assert_eq!(
            take_keys(&mut b"\xc3a".to_vec()),
            [Key::Other, Key::Char('a')]
        );
    }
}
