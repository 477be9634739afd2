//! Steps that need the screen's cells: styles, the cursor and the mouse.

use std::time::Duration;

use super::Client;
use crate::error::{Error, Result};
use crate::expect::{Aim, Click, CursorExpectation, StyleExpectation};
use crate::terminal::emulator::cells::{Glyph, Place};
use crate::terminal::{Emulator, Found};
use crate::variables::Variables;

/// How many places a failure lists.
const LISTED: usize = 8;

impl Client {
    pub(crate) async fn click(&mut self, Click(click): Click) -> Result {
        let aim = click.aim().map_err(Error::invalid)?;
        let (what, lasting) = match &aim {
            Aim::Text(target, _) => (format!("{target} to take a click"), self.redraw_time()),
            Aim::Cell(place) => (format!("{place} to take a click"), Duration::ZERO),
        };
        let read = |emulator: &Emulator| {
            let (places, found) = candidates(&aim, emulator)?;
            let mouse = emulator.mouse().ok_or(
                "the program has not asked for mouse reports (mode 1000, 1002 or 1003), so a terminal would send it none",
            )?;
            Ok((places, found, mouse))
        };
        let wait = click.wait.unwrap_or(self.setup.wait);
        let (places, found, mouse) = self.wait_until_steady(what, wait, lasting, read).await?;
        if let Aim::Text(target, _) = &aim {
            if places.len() > 1 {
                let listed: Vec<_> = places.iter().take(LISTED).map(Place::to_string).collect();
                return Err(self.failure(format!(
                    "{target} is in {} places; choose one with `nth`, or give more of the text\n{}",
                    places.len(),
                    listed.join("\n")
                )));
            }
            self.note_match(&target.text, found);
        }
        let times = click.times.map_or(1, |times| times.get().into());
        let reports = mouse.click(click.button, places[0], times);
        let reports = reports.map_err(|cause| self.failure(cause))?;
        self.setup.key_jitter.pause().await;
        self.begin_input()?;
        self.send(&reports).await
    }

    pub(crate) async fn expect_style(
        &mut self,
        StyleExpectation(style): StyleExpectation,
    ) -> Result {
        let check = style.check(&Variables::default()).map_err(Error::invalid)?;
        let read = |emulator: &Emulator| {
            check.find(emulator).map_err(|all| match all.len() {
                0 => "the text is not visible".into(),
                count => all[..count.min(LISTED)].join("\n"),
            })
        };
        let wait = style.wait.unwrap_or(self.setup.wait);
        let found = self
            .wait_until_steady(check.to_string(), wait, Duration::ZERO, read)
            .await?;
        self.note_match(&check.target.text, found);
        self.witness_screen();
        Ok(())
    }

    pub(crate) async fn expect_cursor(
        &mut self,
        CursorExpectation(cursor): CursorExpectation,
    ) -> Result {
        let check = cursor.compile().map_err(Error::invalid)?;
        let wait = cursor.wait.unwrap_or(self.setup.wait);
        self.wait_until_steady(cursor.to_string(), wait, self.redraw_time(), check)
            .await?;
        self.witness_screen();
        Ok(())
    }
}

/// The cells that the click could mean; at least one.
fn candidates(aim: &Aim, emulator: &Emulator) -> Result<(Vec<Place>, Found), String> {
    let (target, nth) = match aim {
        Aim::Cell(place) if emulator.has_place(*place) => {
            return Ok((vec![*place], Found::AsWords));
        }
        Aim::Cell(_) => return Err("the cell is outside the terminal".into()),
        Aim::Text(target, nth) => (target, nth),
    };
    let screen = emulator.placed_text(false);
    let (occurrences, found) = target.find(&screen);
    let middle = |glyphs: &&[Glyph]| glyphs[(glyphs.len() - 1) / 2].place;
    let places: Vec<_> = occurrences.iter().map(middle).collect();
    match nth.map(|nth| places.get(nth)) {
        _ if places.is_empty() => Err("the text is not visible".into()),
        None => Ok((places, found)),
        Some(Some(place)) => Ok((vec![*place], found)),
        Some(None) => Err(format!(
            "`nth` is past the last of its {} places",
            places.len()
        )),
    }
}
