//! Hiding what differs from run to run, also where a client has wrapped, shortened or padded it.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use crate::terminal::regex_problem;

/// Until the end, a mask is one noncharacter, so that no later mask can match a part of its label.
const SECRET: char = '\u{fdd0}';
const SANDBOX: char = '\u{fdd1}';
const PORT: char = '\u{fdd2}';
const TIME: char = '\u{fdd3}';
const OWN: char = '\u{fdd4}';
const LABELS: [(char, &str); 5] = [
    (SECRET, "<secret>"),
    (SANDBOX, "<sandbox>"),
    (PORT, "<port>"),
    (TIME, "<time>"),
    (OWN, "<masked>"),
];

/// What can lie between two characters that a client wrapped itself: padding, and the sides of a frame.
const WRAP: &str = r"(?:[ |\u{2500}-\u{259f}]*\n[ |\u{2500}-\u{259f}]*)?";
const ELLIPSIS: &str = r"(?:…|\.\.\.)";
const FOLDERS: [&str; 5] = ["project", "home", "tmp", "run", "bin"];
/// A shorter piece of a secret could be ordinary text.
const SHORTEST_PIECE: usize = 12;
/// How many characters at the end of a sandbox's name are random.
const RANDOM_PART: usize = 6;

/// What one run has that another has not.
pub(crate) struct Varying<'a> {
    /// The path of the sandbox.
    pub sandbox: &'a str,
    pub ports: Vec<u16>,
    pub secrets: Vec<&'a str>,
}

pub(super) struct Masks {
    secrets: Vec<String>,
    /// Each with its replacement, in order.
    known: Vec<(Regex, String)>,
    own: Vec<Regex>,
    keep_times: bool,
}

impl Masks {
    pub(super) fn new(varying: &Varying, own: &[String], keep_times: bool) -> Result<Self, String> {
        let secrets = varying.secrets.iter();
        let known = secrets
            .map(|secret| (wrapped(secret), SECRET.to_string()))
            .chain(sandbox_rules(varying.sandbox))
            .chain(port_rules(&varying.ports));
        Ok(Self {
            secrets: varying.secrets.iter().map(|it| it.to_string()).collect(),
            known: known
                .map(|(regex, with)| (built_in(&regex), with))
                .collect(),
            own: compile_own(own)?,
            keep_times,
        })
    }

    /// Secrets, the sandbox and ports. They come first, because a user's mask could break them up.
    pub(super) fn hide_known(&self, screen: &str) -> String {
        let mut text = screen.to_owned();
        for (regex, with) in &self.known {
            text = regex.replace_all(&text, with).into_owned();
        }
        self.secrets
            .iter()
            .fold(text, |text, secret| hide_pieces(&text, secret))
    }

    /// None if nothing is left to compare.
    pub(super) fn hide_the_rest(&self, before: &str) -> Option<String> {
        let mut text = self.own.iter().fold(before.to_owned(), hide_own);
        if !self.keep_times {
            text = TIMES
                .replace_all(&text, format!("${{before}}{TIME}"))
                .into_owned();
        }
        let shows = |c: char| !c.is_whitespace() && !is_mask(c);
        let is_bare =
            before.contains(char::is_alphanumeric) && !text.contains(char::is_alphanumeric);
        if is_bare || !text.contains(shows) {
            return None;
        }
        let lines: Vec<_> = text.lines().map(finish_line).collect();
        Some(lines.join("\n").trim_end().to_owned())
    }
}

pub(super) fn compile_own(masks: &[String]) -> Result<Vec<Regex>, String> {
    const ANY_SCREEN: &str = "Some tool is ready, 42 more\nare NOT";
    let compile = |mask: &String| {
        let regex = RegexBuilder::new(mask).multi_line(true).build();
        let regex = regex.map_err(|cause| regex_problem(&cause))?;
        if !hide_own(ANY_SCREEN.into(), &regex).contains(char::is_alphanumeric) {
            Err(format!(
                "the mask /{mask}/ would hide everything, so the snapshot could never fail"
            ))
        } else if regex.is_match("") {
            Err(format!(
                "the mask /{mask}/ matches empty text; write `+` for `*`"
            ))
        } else {
            Ok(regex)
        }
    };
    masks.iter().map(compile).collect()
}

fn hide_own(text: String, mask: &Regex) -> String {
    mask.replace_all(&text, OWN.to_string()).into_owned()
}

fn built_in(regex: &str) -> Regex {
    let regex = RegexBuilder::new(regex).size_limit(usize::MAX).build();
    regex.expect("built of escaped text")
}

fn wrapped(text: &str) -> String {
    let escaped = |c: char| regex::escape(c.encode_utf8(&mut [0; 4]));
    text.chars().map(escaped).collect::<Vec<_>>().join(WRAP)
}

fn sandbox_rules(path: &str) -> Vec<(String, String)> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let random = name.len().saturating_sub(RANDOM_PART);
    let any_of = |pieces: Vec<&str>| {
        let escaped: Vec<_> = pieces.into_iter().map(regex::escape).collect();
        format!("(?:{})", escaped.join("|"))
    };
    let starts = any_of(
        (random + 1..=name.len())
            .rev()
            .map(|end| &name[..end])
            .collect(),
    );
    let ends = |shortest| {
        any_of(
            (0..=name.len() - shortest)
                .map(|start| &name[start..])
                .collect(),
        )
    };
    let (any_end, long_end, folders) = (ends(1), ends(4), FOLDERS.join("|"));
    let parents = r"(?:[\w.~…-]*/)*";
    let whole = FOLDERS.map(|folder| {
        (
            wrapped(&format!("{path}/{folder}")),
            format!("{SANDBOX}/{folder}"),
        )
    });
    let others = [
        wrapped(path),
        format!(r"{parents}[\w.-]*{ELLIPSIS}{any_end}(?<after>/(?:{folders}))"),
        format!(r"{parents}[\w.-]*{ELLIPSIS}{long_end}\b"),
        format!(r"{parents}{}", wrapped(name)),
        format!(r"{parents}{starts}\b{ELLIPSIS}?"),
        wrapped(&name[random..]),
    ];
    let others = others.map(|regex| (regex, format!("{SANDBOX}${{after}}")));
    whole.into_iter().chain(others).collect()
}

/// The system gives out ports of five digits. Any other was chosen by someone, and so stays.
fn port_rules(ports: &[u16]) -> Vec<(String, String)> {
    let digits = format!(r"{WRAP}(?:[0-9](?:{WRAP}[0-9]){{4}}\b|[0-9]{{1,4}}{ELLIPSIS})");
    let of_hosts = ["127.0.0.1:", "localhost:", "[::1]:"]
        .map(|host| (wrapped(host) + &digits, format!("{host}{PORT}")));
    let alone = ports
        .iter()
        .map(|port| (format!(r"\b{port}\b"), PORT.to_string()));
    of_hosts.into_iter().chain(alone).collect()
}

static TIMES: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"[0-9]{1,2}:[0-5][0-9](?::[0-5][0-9](?:[.,][0-9]+)?)?(?:Z|[+-][0-9]{2}:?[0-9]{2}|\s?[AaPp][Mm])?";
    let span =
        r"[0-9]+(?:\.[0-9]+)? ?(?:[nµum]?s|m|h|secs?|mins?|(?:milli)?seconds?|minutes?|hours?)";
    // Not after a letter or a colon, as in `main.rs:10:15`.
    built_in(&format!(
        r"(?<before>^|[^\w:.])(?:[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}[T ]{clock}|{clock}|[<~]?{span}(?: ?{span})*)\b"
    ))
});

/// What is left of a secret that was cut short, or has partly scrolled away.
fn hide_pieces(text: &str, secret: &str) -> String {
    let (mut hidden, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let ends = rest.char_indices().map(|(at, c)| at + c.len_utf8());
        let piece = ends.take_while(|end| secret.contains(&rest[..*end])).last();
        let piece = piece.filter(|length| *length >= SHORTEST_PIECE);
        hidden.push(if piece.is_some() { SECRET } else { first });
        rest = &rest[piece.unwrap_or(first.len_utf8())..];
    }
    hidden
}

fn is_mask(c: char) -> bool {
    LABELS.iter().any(|(mask, _)| *mask == c)
}

/// The padding and the rules of a line depend on the width of what was masked in it.
fn finish_line(line: &str) -> String {
    let mut characters: Vec<_> = line.trim_end().chars().collect();
    if line.contains(is_mask) {
        characters.dedup_by(|next, last| next == last && " ─━═╌┄".contains(*last));
    }
    let line: String = characters.into_iter().collect();
    LABELS
        .iter()
        .fold(line, |line, (mask, label)| line.replace(*mask, label))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(screen: &str, own: &[&str]) -> Option<String> {
        let varying = Varying {
            sandbox: "/var/tmp/mcp-rig-Ab3dE7",
            ports: vec![40123],
            secrets: vec!["sk-0123456789abcdefghij"],
        };
        let own: Vec<_> = own.iter().map(|mask| mask.to_string()).collect();
        let masks = Masks::new(&varying, &own, false).unwrap();
        masks.hide_the_rest(&masks.hide_known(screen))
    }

    #[test]
    fn what_varies_is_hidden_however_it_is_laid_out() {
        for (shown, stored) in [
            ("/var/tmp/mcp-rig-Ab3dE7/project/a", "<sandbox>/project/a"),
            (
                "/var/tmp/mcp-rig-Ab  │\n│  3dE7/pro │\n│ ject",
                "<sandbox>/project",
            ),
            ("/v/t/mcp-rig-Ab3dE7/home", "<sandbox>/home"),
            ("/.../mcp-rig-Ab3dE7/home", "<sandbox>/home"),
            ("…-Ab3dE7/project", "<sandbox>/project"),
            ("/var/tmp/mcp-rig-A…7/project", "<sandbox>/project"),
            ("/var/tmp/mcp-rig-Ab3...", "<sandbox>"),
            ("/var/tmp/mcp-rig-Ab", "<sandbox>"),
            (
                "-var-tmp-mcp-rig-Ab3dE7-project",
                "-var-tmp-<sandbox>-project",
            ),
            ("http://127.0.0.1:51234/mcp", "http://127.0.0.1:<port>/mcp"),
            ("localhost:512 │\n│ 34", "localhost:<port>"),
            ("127.0.0.1:51…", "127.0.0.1:<port>"),
            ("port 40123", "port <port>"),
            ("(1m 30s) <1s, 0.5 s", "(<time>) <time>, <time>"),
            ("9:05 PM 2026-01-02T10:11:12.5Z", "<time> <time>"),
            ("│ 9s      │ ── x ────╮", "│ <time> │ ─ x ─╮"),
            ("sk-01234 │\n│ 56789abcdefghij", "<secret>"),
            ("sk-0123456789ab…", "<secret>…"),
        ] {
            let stored = format!("at {stored}");
            assert_eq!(masked(&format!("at {shown}"), &[]), Some(stored), "{shown}");
        }
    }

    #[test]
    fn what_does_not_vary_stays() {
        for text in [
            "Loading...7   of   9",
            "localhost:8080 and 51234 in /var/tmp/other",
            "main.rs:10:15 has 3 servers, 2 more and k8s",
            "revision 2025-06-18 of mcp-rig-out",
            "> ",
        ] {
            assert_eq!(masked(text, &[]).as_deref(), Some(text.trim_end()));
        }
    }

    #[test]
    fn a_users_mask_neither_breaks_the_others_nor_hides_all() {
        let screen = "id 77 in /var/tmp/mcp-rig-Ab3dE7";
        assert_eq!(
            masked(screen, &[r"\d+"]).unwrap(),
            "id <masked> in <sandbox>"
        );
        assert_eq!(masked(screen, &[r"\d+", "i[dn]"]), None);
        for mask in [".+", r"\w", r"\S+", "(?s).*", r"\d*"] {
            assert!(compile_own(&[mask.into()]).is_err(), "{mask}");
        }
    }
}
