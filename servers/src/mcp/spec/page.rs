//! Pages of a list, each with a size and a cursor of its own.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::ServerSpec;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(crate) struct Page {
    /// How many entries it has.
    pub size: usize,
    /// The cursor that leads on from it.
    pub next_cursor: String,
}

impl ServerSpec {
    pub(super) fn check_pages(&self) -> Result<(), String> {
        if self.page_size.is_some() && !self.pages.is_empty() {
            return Err("give `page_size` or `pages`, not both".into());
        }
        let mut seen = HashSet::new();
        match self.pages.iter().find(|it| !seen.insert(&it.next_cursor)) {
            Some(page) => Err(format!("two pages have the cursor {:?}", page.next_cursor)),
            None => Ok(()),
        }
    }
}
