//! The checks that a rule can make on a request.

use std::collections::HashSet;

use base64::Engine;
use base64::alphabet;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use serde::Deserialize;

use super::schema::SchemaCheck;
use crate::model::api::{Conversation, Pairs};
use crate::model::pattern::Pattern;
use crate::model::request::CallStyle;
use crate::model::{Api, Image, OfferedTool};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Check {
    MaxRequestBytes(usize),
    MaxTools(usize),
    MaxNameLength(usize),
    NamePattern(Pattern),
    UniqueNames,
    Schema(SchemaCheck),
    ImageTypes(Vec<String>),
    ImageBytesMatchType,
    /// The bytes are a PNG, JPEG, GIF or WebP, whatever the declared type.
    ImageBytesKnown,
    ImageBase64,
    ImageLinksToWeb,
    CallsHaveResults,
    ResultsHaveCalls,
}

/// The tools that a rule is about.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Scope {
    #[default]
    All,
    /// Those declared with `strict: true`.
    StrictTools,
    /// Those whose schema is under `parameters`.
    Parameters,
    /// Those whose schema is under another key, such as `parametersJsonSchema`.
    JsonSchema,
}

pub(super) struct Breach {
    /// The position of the tool at fault.
    pub tool: Option<usize>,
    /// The place in its schema.
    pub pointer: Option<String>,
    pub problem: String,
}

impl Breach {
    pub fn of(problem: String) -> Self {
        Self {
            tool: None,
            pointer: None,
            problem,
        }
    }
}

impl Scope {
    fn covers(self, tool: &OfferedTool) -> bool {
        !matches!(tool.style, CallStyle::Hosted | CallStyle::Search)
            && match self {
                Self::All => true,
                Self::StrictTools => tool.strict,
                Self::Parameters => tool.schema_key == "parameters",
                Self::JsonSchema => tool.schema_key != "parameters",
            }
    }
}

impl Check {
    pub fn breaches(
        &self,
        scope: Scope,
        api: Api,
        conversation: &Conversation,
        size: usize,
    ) -> Vec<Breach> {
        let whole = |problem: Option<String>| Vec::from_iter(problem.map(Breach::of));
        let in_each_tool = |check: &mut dyn FnMut(&OfferedTool) -> Vec<Breach>| {
            let tools = conversation.tools.iter().enumerate();
            let covered = tools.filter(|(_, tool)| scope.covers(tool));
            let found = covered.flat_map(|(index, tool)| {
                check(tool).into_iter().map(move |breach| Breach {
                    tool: Some(index),
                    ..breach
                })
            });
            found.collect()
        };
        let each_tool = |check: &mut dyn FnMut(&OfferedTool) -> Option<String>| {
            in_each_tool(&mut |tool| whole(check(tool)))
        };
        match self {
            Self::MaxRequestBytes(limit) => whole(over(size, *limit, "bytes in the request")),
            Self::MaxTools(limit) => whole(over(conversation.tools.len(), *limit, "tools")),
            Self::MaxNameLength(limit) => each_tool(&mut |tool| {
                over(
                    tool.short_name().chars().count(),
                    *limit,
                    "characters in the name",
                )
            }),
            Self::NamePattern(Pattern(pattern)) => each_tool(&mut |tool| {
                (!pattern.is_match(tool.short_name()))
                    .then(|| format!("the name does not match '{pattern}'"))
            }),
            Self::UniqueNames => {
                let mut seen = HashSet::new();
                each_tool(&mut |tool| {
                    (!seen.insert(tool.name.clone())).then(|| "the name is declared twice".into())
                })
            }
            Self::Schema(check) => in_each_tool(&mut |tool| {
                tool.schema
                    .iter()
                    .flat_map(|it| check.breaches(it))
                    .collect()
            }),
            Self::ImageTypes(allowed) => whole(conversation.images.iter().find_map(|image| {
                let kind = image.media_type.as_deref().or_else(|| sniff(image));
                let linked = image.data.is_empty() && kind.is_none();
                let kind = kind.unwrap_or("unknown");
                (!linked && !allowed.iter().any(|allowed| allowed == kind)).then(|| {
                    format!(
                        "the image type {kind} is not one of [{}]",
                        allowed.join(", ")
                    )
                })
            })),
            Self::ImageBytesMatchType => whole(conversation.images.iter().find_map(|image| {
                let declared = image.media_type.as_deref()?;
                (sniff(image) != Some(declared))
                    .then(|| format!("the image's bytes are not {declared}"))
            })),
            Self::ImageBytesKnown => whole(conversation.images.iter().find_map(|image| {
                let linked = image.data.is_empty() && image.media_type.is_none();
                let is_known = sniff(image).is_some() && decode(&image.data).is_some();
                (!linked && !is_known)
                    .then(|| "the image's data is no PNG, JPEG, GIF or WebP in base64".into())
            })),
            Self::ImageBase64 => whole(conversation.images.iter().find_map(|image| {
                decode(&image.data)
                    .is_none()
                    .then(|| "the image's data is not base64".into())
            })),
            Self::ImageLinksToWeb => whole(conversation.images.iter().find_map(|image| {
                let link = image.link.as_ref()?.to_lowercase();
                (!link.starts_with("http://") && !link.starts_with("https://"))
                    .then(|| "the image's URL is neither a data URL nor on the web".into())
            })),
            Self::CallsHaveResults => {
                let unanswered = Pairs::of(conversation, api).unanswered;
                whole(unanswered.first().map(|call| {
                    format!(
                        "no result follows the call of `{}` with the id '{}'",
                        call.name, call.id
                    )
                }))
            }
            Self::ResultsHaveCalls if conversation.is_partial => Vec::new(),
            Self::ResultsHaveCalls => {
                let results = Pairs::of(conversation, api).results;
                whole(
                    results
                        .iter()
                        .find(|(_, call)| call.is_none())
                        .map(|(result, _)| {
                            let id = result.call_id.as_deref().unwrap_or_default();
                            format!("no call comes before the result with the id '{id}'")
                        }),
                )
            }
        }
    }
}

pub(super) fn over(count: usize, limit: usize, what: &str) -> Option<String> {
    (count > limit).then(|| format!("{count} {what}, over the maximum of {limit}"))
}

/// Takes what any provider might: either alphabet, line breaks, and no padding.
fn decode(data: &str) -> Option<Vec<u8>> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let data = data.replace(['\r', '\n'], "");
    [alphabet::STANDARD, alphabet::URL_SAFE]
        .iter()
        .find_map(|alphabet| GeneralPurpose::new(alphabet, LENIENT).decode(&data).ok())
}

/// The type that an image's first bytes show.
fn sniff(image: &Image) -> Option<&'static str> {
    const ENCODED_SIGNATURE: usize = 16;
    let start = decode(image.data.get(..ENCODED_SIGNATURE).unwrap_or(&image.data))?;
    match start.as_slice() {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P'] => Some("image/webp"),
        _ => None,
    }
}
