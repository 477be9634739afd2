//! The scoring rule: which part of a reply is the answer, and when it is the expected one.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;

static TAGGED: LazyLock<Regex> = LazyLock::new(|| {
    // The greedy start skips an opening tag that was only mentioned.
    Regex::new(r"(?is)^.*<(?:answer|response)>(.*)$").expect("a valid pattern")
});
static CLOSING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)</(?:answer|response)>").expect("a valid pattern"));

/// The contents of the reply's `<answer>` elements, or else all of it, without leading reasoning.
pub(crate) fn answers_in(reply: &str) -> Vec<&str> {
    let reply = reply.split_once("</think>").map_or(reply, |(_, rest)| rest);
    // A reply can be cut off: in its reasoning, or in an answer that takes an earlier one back.
    let reply = reply.split("<think>").next().unwrap_or_default();
    let mut pieces: Vec<_> = CLOSING.split(reply).collect();
    let last = pieces.pop().filter(|_| !pieces.is_empty());
    let mut answers: Vec<_> = (pieces.into_iter().chain(last))
        .filter_map(|piece| Some(TAGGED.captures(piece)?.get(1)?.as_str().trim()))
        .filter(|answer| !answer.is_empty())
        .collect();
    answers.dedup();
    if answers.is_empty() {
        answers.push(reply.trim());
    }
    answers
}

/// What an answer must be, as a whole.
pub(crate) enum Expected {
    Text(String),
    Regex(Regex),
}

impl Expected {
    pub(crate) fn new(text: Option<&str>, regex: Option<&str>) -> Result<Self, String> {
        match (text, regex) {
            (Some(text), None) if plain(text).is_empty() => Err("the answer is empty".into()),
            (Some(text), None) => Ok(Self::Text(plain(text).to_lowercase())),
            (None, Some(regex)) => {
                let invalid =
                    |cause| format!("`answer_regex` is not a regular expression: {cause}");
                // By itself first, or `a)|(b` would slip out of the anchors.
                Regex::new(regex).map_err(invalid)?;
                let whole = RegexBuilder::new(&format!(r"\A(?:{regex})\z"))
                    .case_insensitive(true)
                    .build()
                    .map_err(invalid)?;
                match whole.is_match("") {
                    true => Err("`answer_regex` accepts an empty answer".into()),
                    false => Ok(Self::Regex(whole)),
                }
            }
            _ => Err("give exactly one of `answer` and `answer_regex`".into()),
        }
    }

    /// A reply that hedges between two answers has not given one.
    pub(crate) fn is_given_by(&self, reply: &str) -> bool {
        answers_in(reply).into_iter().all(|answer| match self {
            Self::Text(text) => plain(answer).to_lowercase() == *text,
            Self::Regex(regex) => regex.is_match(&plain(answer)) || regex.is_match(answer),
        })
    }
}

/// With single spaces, and without a closing full stop or the emphasis and quotes around it all.
fn plain(answer: &str) -> String {
    let spaced = answer.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut text = spaced.as_str();
    let mut has_lost_stop = false;
    loop {
        if !has_lost_stop
            && let Some(rest) = text
                .strip_suffix('.')
                .filter(|rest| !rest.is_empty() && !rest.ends_with('.'))
        {
            (text, has_lost_stop) = (rest, true);
        }
        let inside = |mark| {
            text.strip_prefix(mark)?
                .strip_suffix(mark)
                .filter(|inner| !inner.contains(mark))
        };
        match ["**", "`", "\""].into_iter().find_map(inside) {
            Some(inner) => text = inner.trim(),
            None => return text.nfc().collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_right(expected: &str, reply: &str) -> bool {
        Expected::new(Some(expected), None)
            .unwrap()
            .is_given_by(reply)
    }

    #[test]
    fn only_the_whole_answer_counts() {
        let right = [
            "42",
            " **42**.\n",
            "It is not 41.\n<answer> 42 </answer>",
            "<RESPONSE>`42`</RESPONSE>",
            "I use <answer></answer> tags, and <answer> opens: <answer>42</answer>",
            "<think><answer>41</answer></think>42",
        ];
        let wrong = [
            "",
            "142",
            "<think>Maybe <answer>42</answer>? No, let me",
            "<answer>42</answer> Wait, no: <answer>41",
            "not 42",
            "42.5",
            "-42",
            ".42",
            "42!",
            "42...",
            "4 2",
            "42 or 43",
            "The answer is 42",
            "<answer>not 42</answer>",
            "42 <answer>41</answer>",
            "<answer>41</answer> or <answer>42</answer>",
            "<answer>42",
            "<think><answer>42</answer></think>I do not know",
        ];
        right
            .iter()
            .for_each(|reply| assert!(is_right("42", reply), "{reply}"));
        wrong
            .iter()
            .for_each(|reply| assert!(!is_right("42", reply), "{reply}"));
        assert!(is_right("São  Paulo", "sa\u{303}o\npaulo."));
        assert!(!is_right("C", "C++"));
    }

    #[test]
    fn a_regex_must_match_all_of_it() {
        let expected = Expected::new(None, Some(r"42|forty-two")).unwrap();
        assert!(expected.is_given_by("<answer>Forty-two.</answer>"));
        assert!(!expected.is_given_by("420") && !expected.is_given_by("not forty-two"));
        for refused in [".*", "a)|(b", "("] {
            assert!(Expected::new(None, Some(refused)).is_err(), "{refused}");
        }
        assert!(Expected::new(Some(" "), None).is_err());
    }
}
