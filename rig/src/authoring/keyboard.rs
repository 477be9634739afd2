//! From the bytes that a terminal sends back to the keys that were pressed.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::terminal::{Key, KeyModes, Size};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// One thing that a person did.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    Character(char),
    /// As a `press` step names it.
    Key(String),
    Paste(String),
    Click,
    /// A move of the mouse, or the release of its button.
    Hover,
    /// Bytes that no step can send.
    Unknown,
    Resize(Size),
    ReleaseModel,
}

impl Input {
    pub(super) fn is_key(&self, name: &str) -> bool {
        matches!(self, Self::Key(own) if own == name)
    }
}

/// Holds back an input until all of its bytes have come.
#[derive(Default)]
pub(super) struct Decoder {
    pending: Vec<u8>,
}

impl Decoder {
    /// The inputs that are complete, each with its bytes.
    pub(super) fn feed(&mut self, bytes: &[u8]) -> Vec<(Input, Vec<u8>)> {
        self.pending.extend_from_slice(bytes);
        let (mut inputs, mut taken) = (Vec::new(), 0);
        while let Some((input, length)) = first_input(&self.pending[taken..]) {
            inputs.push((input, self.pending[taken..taken + length].to_vec()));
            taken += length;
        }
        self.pending.drain(..taken);
        inputs
    }
}

fn first_input(bytes: &[u8]) -> Option<(Input, usize)> {
    if let Some(rest) = bytes.strip_prefix(PASTE_START) {
        let end = rest
            .windows(PASTE_END.len())
            .position(|it| it == PASTE_END)?;
        let text = String::from_utf8_lossy(&rest[..end]).replace("\r\n", "\n");
        let length = PASTE_START.len() + end + PASTE_END.len();
        return Some((Input::Paste(text.replace('\r', "\n")), length));
    }
    let length = match bytes {
        [] => return None,
        // A terminal writes a sequence at once, so one that stops here is Esc, or a key with Alt.
        [ESC] | [ESC, ESC, ..] => 1,
        [ESC, b'[' | b'O'] => 2,
        [ESC, b'[', b'M', ..] => 6,
        [ESC, b'[', rest @ ..] => 3 + rest.iter().position(|it| !(0x20..0x40).contains(it))?,
        [ESC, b'O', ..] => 3,
        [ESC, next, ..] => 1 + character_length(*next),
        [first, ..] => character_length(*first),
    };
    let code = bytes.get(..length)?;
    let input = match (str::from_utf8(code), code) {
        (_, [ESC, b'[', b'M', button, ..]) => mouse(u16::from(*button).saturating_sub(32), true),
        (Ok(text), [ESC, b'[', b'<', .., end]) => {
            let button = text[3..].split(';').next().and_then(|it| it.parse().ok());
            mouse(button.unwrap_or_default(), *end == b'M')
        }
        (Ok(text), _) => match (KEY_NAMES.get(text), text.parse::<char>()) {
            (Some(name), _) => Input::Key(name.clone()),
            (None, Ok(c)) if !c.is_control() => Input::Character(c),
            _ => Input::Unknown,
        },
        (Err(_), [ESC, ..]) => Input::Unknown,
        (Err(_), _) => return Some((Input::Unknown, 1)),
    };
    Some((input, length))
}

fn character_length(first_byte: u8) -> usize {
    match first_byte.leading_ones() {
        length @ 2..=4 => length as usize,
        _ => 1,
    }
}

fn mouse(button: u16, is_down: bool) -> Input {
    const MOVED: u16 = 32;
    const RELEASED: u16 = 3;
    if is_down && button & MOVED == 0 && button & RELEASED != RELEASED {
        Input::Click
    } else {
        Input::Hover
    }
}

/// Made by encoding each name, so that it cannot disagree with `press`.
static KEY_NAMES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    const NAMED: &str = "enter tab esc backspace space up down right left home end insert delete \
                         pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12";
    const MODIFIERS: [&str; 8] = [
        "",
        "ctrl+",
        "alt+",
        "shift+",
        "ctrl+shift+",
        "ctrl+alt+",
        "alt+shift+",
        "ctrl+alt+shift+",
    ];
    let characters = ('a'..='z').chain('!'..='~').map(String::from);
    let bases: Vec<_> = NAMED
        .split(' ')
        .map(String::from)
        .chain(characters)
        .collect();
    let mut names = HashMap::new();
    for name in MODIFIERS
        .iter()
        .flat_map(|modifier| bases.iter().map(move |base| format!("{modifier}{base}")))
    {
        let Ok(key) = name.parse::<Key>() else {
            continue;
        };
        for application_cursor_keys in [false, true] {
            let code = key.encode(KeyModes {
                application_cursor_keys,
                ..KeyModes::default()
            });
            if code.starts_with(char::is_control) {
                names.entry(code).or_insert_with(|| name.clone());
            }
        }
    }
    // The Linux console, screen and tmux send these.
    names.extend([("\x1b[1~", "home"), ("\x1b[4~", "end")].map(|(a, b)| (a.into(), b.into())));
    names
});

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(pieces: &[&[u8]]) -> Vec<Input> {
        let mut decoder = Decoder::default();
        let decoded: Vec<_> = pieces.iter().flat_map(|it| decoder.feed(it)).collect();
        let (inputs, bytes): (Vec<_>, Vec<_>) = decoded.into_iter().unzip();
        assert_eq!(bytes.concat(), pieces.concat());
        inputs
    }

    #[test]
    fn keys_get_the_names_that_press_takes() {
        for (bytes, name) in [
            ("\r", "enter"),
            ("\n", "ctrl+j"),
            ("\t", "tab"),
            ("\x03", "ctrl+c"),
            ("\x7f", "backspace"),
            ("\x1b", "esc"),
            ("\x1b[A", "up"),
            ("\x1bOA", "up"),
            ("\x1b[1;5C", "ctrl+right"),
            ("\x1b[Z", "shift+tab"),
            ("\x1b\r", "alt+enter"),
            ("\x1bb", "alt+b"),
            ("\x1b[15~", "f5"),
        ] {
            assert_eq!(decode(&[bytes.as_bytes()]), [Input::Key(name.into())]);
        }
    }

    #[test]
    fn an_input_may_come_in_pieces() {
        assert_eq!(
            decode(&[
                b"\xc3",
                b"\xa9 \x1b[1;",
                b"5A\x1b[200~a\r",
                b"\x1db\x1b[20",
                b"1~"
            ]),
            [
                Input::Character('é'),
                Input::Character(' '),
                Input::Key("ctrl+up".into()),
                Input::Paste("a\n\x1db".into())
            ]
        );
    }

    #[test]
    fn the_mouse_and_noise_are_no_text() {
        assert_eq!(
            decode(&[b"\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<35;3;4M\x1b[M !!\xff\x1b[97;5u"]),
            [
                Input::Click,
                Input::Hover,
                Input::Hover,
                Input::Click,
                Input::Unknown,
                Input::Unknown
            ]
        );
    }
}
