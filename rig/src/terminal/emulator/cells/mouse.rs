//! The reports that an xterm sends for the mouse, in the mode that the program asked for.

use alacritty_terminal::term::TermMode;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Emulator, Place};

/// A mouse button, or a turn of the wheel.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "MouseButton")]
pub(crate) enum Button {
    #[default]
    Left = 0,
    Middle = 1,
    Right = 2,
    WheelUp = 64,
    WheelDown = 65,
}

/// What the older encodings report for the release of any button.
const NO_BUTTON: usize = 3;
const MOTION: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mouse(TermMode);

impl Emulator {
    /// None if the program has not asked for reports.
    pub(crate) fn mouse(&self) -> Option<Mouse> {
        let modes = *self.canvas.term.mode();
        let encodings = TermMode::SGR_MOUSE | TermMode::UTF8_MOUSE;
        modes
            .intersects(TermMode::MOUSE_MODE)
            .then_some(Mouse(modes & (TermMode::MOUSE_MODE | encodings)))
    }
}

impl Mouse {
    /// The pointer arrives, and the button goes down and up `times` times.
    pub(crate) fn click(
        self,
        button: Button,
        place: Place,
        times: usize,
    ) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        if self.0.contains(TermMode::MOUSE_MOTION) {
            bytes.extend(self.report(MOTION + NO_BUTTON, false, place)?);
        }
        for _ in 0..times {
            bytes.extend(self.report(button as usize, false, place)?);
            if !matches!(button, Button::WheelUp | Button::WheelDown) {
                bytes.extend(self.report(button as usize, true, place)?);
            }
        }
        Ok(bytes)
    }

    fn report(self, code: usize, is_release: bool, place: Place) -> Result<Vec<u8>, String> {
        let (x, y) = (place.column + 1, place.row + 1);
        if self.0.contains(TermMode::SGR_MOUSE) {
            let end = if is_release { 'm' } else { 'M' };
            return Ok(format!("\x1b[<{code};{x};{y}{end}").into());
        }
        let mut bytes = b"\x1b[M".to_vec();
        for number in [if is_release { NO_BUTTON } else { code }, x, y].map(|it| it + 32) {
            match char::from_u32(number as u32) {
                Some(c) if self.0.contains(TermMode::UTF8_MOUSE) => bytes.extend(c.to_string().bytes()),
                _ => bytes.push(number.try_into().map_err(|_| {
                    format!("the program's mouse mode ends at row and column 223, so it cannot report {place}")
                })?),
            }
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::Size;

    fn click(modes: &str, button: Button, column: usize) -> Option<Result<Vec<u8>, String>> {
        let mut emulator = Emulator::new(Size::default());
        emulator.feed(format!("\x1b[?{modes}h").as_bytes());
        Some(emulator.mouse()?.click(button, Place { row: 1, column }, 1))
    }

    #[test]
    fn each_mode_has_its_encoding() {
        for (modes, button, column, bytes) in [
            ("1000", Button::Left, 0, &b"\x1b[M !\"\x1b[M#!\""[..]),
            ("1002", Button::WheelUp, 222, b"\x1b[M`\xff\""),
            ("1000;1005", Button::WheelDown, 223, b"\x1b[Ma\xc4\x80\""),
            (
                "1000;1006",
                Button::Right,
                299,
                b"\x1b[<2;300;2M\x1b[<2;300;2m",
            ),
            (
                "1003;1006",
                Button::WheelUp,
                0,
                b"\x1b[<35;1;2M\x1b[<64;1;2M",
            ),
        ] {
            assert_eq!(
                click(modes, button, column),
                Some(Ok(bytes.to_vec())),
                "{modes}"
            );
        }
    }

    #[test]
    fn what_cannot_be_reported_is_not() {
        assert_eq!(click("1006", Button::Left, 0), None);
        assert!(click("1000", Button::Left, 223).unwrap().is_err());
    }
}
