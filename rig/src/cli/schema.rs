//! `mcp-rig schema`: the JSON Schemas of the file formats, for editors.

use clap::Args;
use mcp_rig_servers::mcp::ServerSpec;

use super::validate::FileKind;
use crate::error::Result;
use crate::runner::say;
use crate::yaml::schema_text;
use crate::{case, eval, profile};

#[derive(Args)]
pub(super) struct Schema {
    /// The kind of file; a gateway's profile is a profile
    kind: FileKind,
}

impl Schema {
    pub(super) fn execute(self) -> Result<u8> {
        say(text(self.kind).trim_end());
        Ok(0)
    }
}

pub(super) fn text(kind: FileKind) -> String {
    match kind {
        FileKind::Case => case::json_schema(),
        FileKind::Profile => profile::json_schema(),
        FileKind::Fixture => schema_text::<ServerSpec>("mcp-rig fixture"),
        FileKind::Evaluation => eval::json_schema(),
    }
}
