//! Absences that would be true for the wrong reason, such as being judged before the program has run.

use super::format::CaseFile;
use super::line::Line;
use super::step::{Role, Step};
use crate::error::Result;
use crate::yaml::Source;

const BEFORE_THE_ANSWER: &str =
    "this would look before the program has answered; first expect something that it shows";
const BEFORE_THE_ACT: &str =
    "this would look before the program has acted; first expect something that it shows";
const NO_WINDOW: &str =
    "`wait` does not watch an absence for that long; put a `pause` before this step instead";

pub(super) fn check(file: &CaseFile, source: &Source) -> Result {
    let steps = &file.steps.value;
    let no_turns = has_no_turns(file);
    let mut output_is_in = false;
    for (index, step) in steps.iter().enumerate() {
        let problem = match &step.value {
            step if no_turns && is_absence_with_wait(step) => Some(NO_WINDOW.into()),
            _ if output_is_in => None,
            step => too_early(file, no_turns, step, &steps[index + 1..]).map(String::from),
        };
        if let Some(problem) = problem {
            return Err(source.error_at(source.span(&step.referenced), &problem));
        }
        if !can_hold_at_once(file, no_turns, &step.value) {
            output_is_in = gives_time(&step.value);
        }
    }
    Ok(())
}

/// With a turn of the model, an absence waits for its end. A gateway has started before step 1.
fn has_no_turns(file: &CaseFile) -> bool {
    file.command.is_some() && file.model.is_empty() && file.live.is_none() && !file.is_for_gateway()
}

fn is_absence_with_wait(step: &Step) -> bool {
    match step {
        Step::ExpectNoText(text) => text.0.wait.is_some(),
        Step::ExpectMcp(expected) => expected.count().min == 0 && expected.wait().is_some(),
        _ => false,
    }
}

/// For a step that follows an input, or is the first.
fn too_early(file: &CaseFile, no_turns: bool, step: &Step, later: &[Line]) -> Option<&'static str> {
    let later = later.iter().map(|step| &step.value);
    let waits = |step: &Step| gives_time(step) && !can_hold_at_once(file, no_turns, step);
    let is_judged_in_time = match step {
        Step::ExpectNoText(_) => return Some(BEFORE_THE_ANSWER),
        Step::ExpectFile(expected) if expected.is_absence() => false,
        _ if !no_turns || file.outlook.more_may_come => true,
        // Judged again at the next input.
        Step::ExpectFile(expected) if expected.is_met_by(&file.files) => {
            later.take_while(|step| gives_time(step)).any(waits)
        }
        // Judged again when the case ends.
        Step::ExpectMcp(expected) if expected.count().min == 0 => later.into_iter().any(waits),
        _ => true,
    };
    (!is_judged_in_time).then_some(BEFORE_THE_ACT)
}

fn gives_time(step: &Step) -> bool {
    step.is_expectation() || step.role() == Role::Wait
}

/// Whether it can hold before the program has done anything.
fn can_hold_at_once(file: &CaseFile, no_turns: bool, step: &Step) -> bool {
    match step {
        Step::ExpectCursor(expected) => !expected.needs_output(),
        Step::ExpectFile(expected) => expected.is_met_by(&file.files),
        Step::ExpectMcp(expected) => no_turns && expected.count().min == 0,
        _ => false,
    }
}
