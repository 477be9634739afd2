//! Where a right case and a misleading one look the same, the verdict stays and the step gets a warning.

use super::TestRig;
use super::subjects::About;
use crate::claims::{Fit, Open, Scope, Subject};
use crate::expect::{McpExpectation, ModelExpectation};

impl TestRig {
    pub(super) fn warn_of_taken_matches(
        &mut self,
        expected: &McpExpectation,
        scope: &Scope<About>,
    ) {
        let Some(most @ 1..) = expected.count().max.filter(|_| scope.after.is_empty()) else {
            return;
        };
        self.catch_up();
        let about = About::Wire(expected.clone());
        let taken = self
            .claims
            .about(&about, scope.from)
            .filter(|(_, is_taken, seen)| *is_taken && about.fit(seen) == Fit::Match);
        if let taken @ 1.. = taken.count() {
            self.world.warn(format!(
                "`count` leaves out the {taken} that earlier steps took, so this allows {} in all; put `count` on the first of these steps",
                taken + most
            ));
        }
    }

    pub(super) fn warn_of_an_early_message(&self, expected: &McpExpectation, mine: &[usize]) {
        let ([event], None, false, Some(method)) = (
            mine,
            expected.since(),
            expected.has_limits(),
            expected.wanted_method(),
        ) else {
            return;
        };
        let about = About::Wire(expected.clone());
        let (place, warning) = if expected.is_about_a_call() {
            (
                self.client.last_prompt_or_line(),
                "a call from before the last prompt met this; say which is meant, with `since: prompt` or `since: launch`",
            )
        } else if expected.is_about_the_handshake() {
            (
                self.feeder.last_fault(self.claims.event(*event)),
                "a handshake from before the server's fault met this; for a new one, give `after: { fault: N }`, and else `since: launch`",
            )
        } else {
            (
                self.feeder.last_news(self.claims.event(*event), method),
                "a request from before the server's notification met this; for an answer to that, give `after: { sent: ... }`, and else `since: launch`",
            )
        };
        self.warn_if_only_before(place, &about, *event, warning);
    }

    pub(super) fn warn_of_an_early_request(&self, expected: &ModelExpectation, mine: &[usize]) {
        if let ([event], None, None) = (mine, expected.since(), expected.user_text_wanted())
            && self.client.profile().is_none()
            && !expected.is_about_a_result()
        {
            let warning = "a request from before the last typed line met this; say which is meant, with `since`";
            let about = About::Model(expected.clone());
            self.warn_if_only_before(self.client.last_prompt_or_line(), &about, *event, warning);
        }
    }

    fn warn_if_only_before(&self, place: usize, about: &About, event: usize, warning: &str) {
        let mut later = self.claims.about(about, place);
        if self.claims.place(event) < place
            && !later.any(|(.., seen)| about.fit(seen) == Fit::Match)
        {
            self.world.warn(warning.into());
        }
    }

    /// For a claim that holds. The step that took an event may not have meant to allow what it has.
    pub(super) fn warn_of_an_excuse(&self, open: &Open<About>) {
        let ruled_out = open.claim.subject.words(true);
        let is_asked_for = |event: usize| {
            let asked = self.asked_of.get(&event).into_iter().flatten();
            asked
                .into_iter()
                .any(|asked| ruled_out.iter().any(|word| asked.contains(word)))
        };
        if !ruled_out.is_empty() && !self.claims.forbidden(open).all(is_asked_for) {
            self.world.warn("another step took an event that has what this rules out, and does not ask for that; to rule it out of all, use `absent: true` with it, or join the two steps".into());
        }
    }
}
