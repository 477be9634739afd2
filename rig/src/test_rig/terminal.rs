//! Input to the client's terminal, and expectations about its screen and its files.

use super::TestRig;
use crate::error::Result;
use crate::expect::{Click, CursorExpectation, FileExpectation, Snapshot, StyleExpectation};
use crate::terminal::{Key, Text};

impl TestRig {
    /// The visible rows, as text.
    pub fn screen(&self) -> String {
        self.client.screen()
    }

    pub(crate) async fn press_keys(&mut self, keys: &[Key]) -> Result {
        for key in keys {
            self.client.press_key(key).await?;
        }
        Ok(())
    }

    /// The same as [`r#type`](Self::r#type).
    pub async fn type_text(&mut self, text: &str) -> Result {
        self.r#type(text).await
    }

    /// Types key by key. `"\r"` is Enter, with the pause that the profile needs before it.
    pub async fn r#type(&mut self, text: &str) -> Result {
        self.client.r#type(text).await
    }

    /// Sends the text at once, bracketed if the program asked for that.
    pub async fn paste(&mut self, text: &str) -> Result {
        self.client.paste(text).await
    }

    /// Presses a named key, such as `enter`, `ctrl+c` or `up`, encoded for the terminal's modes.
    pub async fn press(&mut self, key: &str) -> Result {
        self.client.press(key).await
    }

    /// Changes the terminal's size.
    pub async fn resize(&mut self, cols: u16, rows: u16) -> Result {
        self.client.resize(cols, rows).await
    }

    /// Sends the signal of this name, such as `TERM`, to the client's own process.
    pub async fn signal(&mut self, name: &str) -> Result {
        self.client.signal(name).await
    }

    /// Waits until the text is on the screen or in its scrollback, or was written since the last input.
    pub async fn expect_text(&mut self, text: impl Into<Text>) -> Result {
        self.client.expect_text(text).await
    }

    /// Waits until the text is visible.
    pub async fn expect_screen(&mut self, text: impl Into<Text>) -> Result {
        self.client.expect_screen(text).await
    }

    /// Waits until the text has been shown and is no longer visible.
    pub async fn expect_gone(&mut self, text: impl Into<Text>) -> Result {
        self.client.expect_gone(text).await
    }

    /// Fails if the text is there, in the sense of [`expect_text`](Self::expect_text), at the end of
    /// the turn. The next input, or else [`finish`](Self::finish), judges it again.
    ///
    /// Outside a turn it looks at once, so first expect something that shows that the output is complete.
    pub async fn expect_no_text(&mut self, text: impl Into<Text>) -> Result {
        self.client.expect_no_text(text).await
    }

    /// Waits until the window's title has the text in it.
    pub async fn expect_title(&mut self, text: impl Into<Text>) -> Result {
        self.client.expect_title(text).await
    }

    /// Waits until the program takes mouse reports and the text has stopped moving, and then clicks.
    pub async fn click(&mut self, click: Click) -> Result {
        self.client.click(click).await
    }

    /// Waits until a visible occurrence of the text has the style in each character that is not blank.
    pub async fn expect_style(&mut self, style: StyleExpectation) -> Result {
        self.client.expect_style(style).await
    }

    /// Waits until the cursor rests as expected. To pass through the place in a redraw is not enough.
    pub async fn expect_cursor(&mut self, cursor: CursorExpectation) -> Result {
        self.client.expect_cursor(cursor).await
    }

    /// Waits until the screen is as stored. A missing snapshot fails.
    ///
    /// With [`update_snapshots`](crate::TestRigBuilder::update_snapshots), it waits until the screen
    /// has settled, and writes that.
    pub async fn expect_snapshot(&mut self, snapshot: Snapshot) -> Result {
        self.client.expect_snapshot(snapshot).await
    }

    /// Waits until a file in the project or the home is as expected.
    ///
    /// An absence, or a file that is still as the rig wrote it, is judged at the end of the turn, and again by the next input or else by
    /// [`finish`](Self::finish). Outside a turn, first expect something that shows that the program has acted.
    pub async fn expect_file(&mut self, expected: FileExpectation) -> Result {
        self.client.expect_file(expected).await
    }
}
