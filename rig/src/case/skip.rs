//! Why a case is not run.

use std::fmt;

use super::{Case, Mode};
use crate::error::Error;
use crate::profile::Profile;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Skip {
    /// The case says `skip: REASON`.
    Asked(String),
    ForGateways,
    ForClients,
    OnlyFor(Vec<String>),
    /// The client cannot do it.
    Unsupported {
        client: String,
        feature: String,
        /// From its profile's `cannot`.
        why: Option<String>,
    },
    /// The client may be able to, but its profile has no action or key for it.
    Undescribed {
        client: String,
        feature: String,
    },
    /// The case needs the screen, and the mode is headless.
    NeedsScreen,
    /// A step needs a client that goes on meanwhile, and a headless one runs only for a prompt.
    NeedsRunningClient,
    /// The case reads a prompt's streams, and the mode is interactive.
    NeedsHeadless,
    MissingVariable(String),
    /// A key in the environment is no consent to spend money, or to send it where a case says.
    LiveNotAskedFor,
}

impl Skip {
    /// Whether it would be skipped on this client on any machine, whoever asks.
    pub(crate) fn is_about_the_client(&self) -> bool {
        !matches!(
            self,
            Self::Asked(_) | Self::MissingVariable(_) | Self::LiveNotAskedFor
        )
    }

    /// For a case that is the only one.
    pub(crate) fn as_error(&self) -> Error {
        Error::setup(format!("the case is skipped, which is no pass: {self}"))
    }

    fn for_want_of(feature: &str, profile: &Profile) -> Self {
        let is_the_clients = profile.rules_out(feature);
        let why = profile.why_it_cannot(feature).map(Into::into);
        let (client, feature) = (profile.name().into(), feature.into());
        match is_the_clients {
            true => Self::Unsupported {
                client,
                feature,
                why,
            },
            false => Self::Undescribed { client, feature },
        }
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Asked(reason) => f.write_str(reason),
            Self::ForGateways => f.write_str("the case is for gateways, and this is a client"),
            Self::ForClients => f.write_str("the case is for clients, and this is a gateway"),
            Self::OnlyFor(clients) => write!(f, "the case is only for {}", clients.join(", ")),
            Self::Unsupported {
                client,
                feature,
                why,
            } => {
                write!(f, "{client} lacks the feature `{feature}`")?;
                why.iter().try_for_each(|why| write!(f, ": {why}"))
            }
            Self::Undescribed { client, feature } => write!(
                f,
                "{client} lacks the feature `{feature}` in its profile, which does not say how to use it"
            ),
            Self::NeedsScreen => f.write_str("the case needs the screen, and the mode is headless"),
            Self::NeedsRunningClient => f.write_str(
                "the case needs a client that runs between its steps, and the mode is headless",
            ),
            Self::NeedsHeadless => f.write_str(
                "the case reads the output of a headless prompt; give it `mode: headless`",
            ),
            Self::MissingVariable(name) => write!(f, "the variable {name} is not set"),
            Self::LiveNotAskedFor => {
                f.write_str("it calls a live model; set MCP_RIG_LIVE=1 to allow that")
            }
        }
    }
}

impl Case {
    /// Why it cannot run here, or on this client in a run of this mode.
    pub(crate) fn reason_to_skip(&self, profile: Option<&Profile>, mode: Mode) -> Option<Skip> {
        let asked = self
            .file
            .skip
            .as_ref()
            .map(|reason| Skip::Asked(reason.value.trim().into()));
        asked
            .or_else(|| self.reason_to_skip_on(profile?, self.is_headless(mode)))
            .or_else(|| self.missing_variable())
            .or_else(|| self.live_is_not_asked_for())
    }

    fn reason_to_skip_on(&self, profile: &Profile, is_headless: bool) -> Option<Skip> {
        if !self.is_of_kind(profile) {
            return Some(match profile.is_gateway() {
                true => Skip::ForClients,
                false => Skip::ForGateways,
            });
        }
        if !self.is_for(profile) {
            return Some(Skip::OnlyFor(self.clients().to_vec()));
        }
        self.misfit(is_headless).or_else(|| {
            let features = self.features(is_headless).into_iter();
            let lacking = features.filter(|feature| !profile.supports(feature));
            // What the client cannot do, no profile could make up for.
            lacking
                .map(|feature| Skip::for_want_of(&feature, profile))
                .min_by_key(|skip| matches!(skip, Skip::Undescribed { .. }))
        })
    }

    fn missing_variable(&self) -> Option<Skip> {
        let required = self.file.requires.env.iter().map(String::as_str);
        let key = self.file.live.as_ref().and_then(|it| it.value.key_env());
        required
            .chain(key)
            .find(|name| std::env::var_os(name).is_none_or(|value| value.is_empty()))
            .map(|name| Skip::MissingVariable(name.into()))
    }

    pub(super) fn live_is_not_asked_for(&self) -> Option<Skip> {
        let is_asked_for = std::env::var("MCP_RIG_LIVE").is_ok_and(|value| value == "1");
        (self.file.live.is_some() && !is_asked_for).then_some(Skip::LiveNotAskedFor)
    }
}
