//! The line that the user is typing, and the lines typed before it.

use super::keys::Key;

#[derive(Default)]
pub struct Editor {
    pub text: String,
    history: Vec<String>,
    /// How many steps back in the history the text was taken from.
    back: usize,
}

impl Editor {
    /// Returns the line when the key submits it.
    pub fn press(&mut self, key: Key) -> Option<String> {
        match key {
            Key::Char(character) => self.text.push(character),
            Key::Paste(text) => self.text += &text,
            Key::Backspace => _ = self.text.pop(),
            Key::Ctrl('u' | 'c') => self.recall(0),
            Key::Up if self.back < self.history.len() => self.recall(self.back + 1),
            Key::Down if self.back > 0 => self.recall(self.back - 1),
            Key::Enter => {
                let line = std::mem::take(&mut self.text);
                self.history
                    .extend((!line.is_empty()).then(|| line.clone()));
                self.back = 0;
                return Some(line);
            }
            _ => {}
        }
        None
    }

    fn recall(&mut self, back: usize) {
        self.back = back;
        self.text = self
            .history
            .get(self.history.len() - back)
            .cloned()
            .unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn earlier_lines_can_be_recalled_and_edited() {
        let keys = [
            Key::Paste("oné".into()),
            Key::Enter,
            Key::Char('x'),
            Key::Ctrl('u'),
            Key::Char('2'),
            Key::Enter,
            Key::Up,
            Key::Up,
            Key::Up,
            Key::Backspace,
            Key::Enter,
            Key::Up,
            Key::Down,
            Key::Enter,
        ];
        let mut editor = Editor::default();
        let lines: Vec<_> = keys
            .into_iter()
            .filter_map(|key| editor.press(key))
            .collect();
        assert_eq!(lines, ["oné", "2", "on", ""]);
    }
}
