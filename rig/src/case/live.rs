//! A case whose model is a live endpoint.

use super::format::CaseFile;
use super::step::Step;
use crate::error::Result;
use crate::yaml::Source;

pub(super) fn check(file: &CaseFile, source: &Source) -> Result {
    let refuse = |location, message: &str| Err(source.error_at(source.span(location), message));
    let mut prompted = !file.args.is_empty();
    for step in &file.steps.value {
        match &step.value {
            Step::Prompt(_)
            | Step::Type(_)
            | Step::Paste(_)
            | Step::Do(_)
            | Step::Run(_)
            | Step::Launch(_) => prompted = true,
            Step::ExpectModel(expected)
                if expected.is_about_the_answer() && !prompted && file.command.is_none() =>
            {
                return refuse(&step.referenced, "there is no answer before a `prompt`");
            }
            _ => {}
        }
    }
    let Some(live) = &file.live else {
        return Ok(());
    };
    if let Some(turn) = file.model.first() {
        return refuse(
            &turn.referenced,
            "`live` takes the script's place, so a case cannot have `model` turns too",
        );
    }
    match live
        .value
        .key_env()
        .filter(|name| file.requires.env.iter().any(|it| it == name))
    {
        Some(name) => refuse(
            &live.referenced,
            &format!(
                "`requires` would give the key in {name} to the client; leave it out there, since a missing key skips the case anyway"
            ),
        ),
        None => Ok(()),
    }
}
