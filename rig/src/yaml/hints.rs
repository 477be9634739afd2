//! From the parser's complaint, and the line that it is about, to what the writer can do.

/// A part of the parser's own words, and what they usually come from.
const HINTS: &[(&str, &str)] = &[
    (
        "mapping values are not allowed",
        "put quotes around text that has `: ` in it",
    ),
    (
        "end of mapping after enum",
        "a step is one key, so start the next with `- `, or put options inside the value",
    ),
    (
        "expected mapping start",
        "write `key: value` pairs here, with a plain space after each colon",
    ),
    (
        "end of file",
        "the file has no content, or stops inside brackets or quotes",
    ),
    (
        "expected newtype variant",
        "this needs a value, after a colon",
    ),
    (
        "unit enum variant",
        "this step takes no value, so write only its name",
    ),
    ("nonzero", "it counts from 1"),
    (
        "anchor",
        "put quotes around text that begins with `*` or `&`",
    ),
    ("tabs", "indent with spaces"),
    ("invalid boolean", "write `true` or `false`, without quotes"),
    (
        "block",
        "put quotes around text that begins with `>`, `|` or `- `, and check the indentation",
    ),
];

/// The parser's names for its limits, and what each means.
const LIMITS: &[(&str, &str)] = &[
    ("breached: Depth", "it is nested deeper than 64 levels"),
    ("recursion limit", "it is nested deeper than 64 levels"),
    (
        "breached: Nodes",
        "it has over 250,000 values, counting each use of an alias",
    ),
    (
        "breached: ScalarBytes",
        "it has over 64 MiB of text, counting each use of an alias",
    ),
    ("breached: Aliases", "it has over 50,000 aliases"),
];

/// Characters that come from web pages and other keyboards, and the ones that they look like.
const LOOKALIKES: &[(char, &str)] = &[
    ('\u{a0}', "a no-break space, not a plain one"),
    ('\u{202f}', "a no-break space, not a plain one"),
    ('\u{3000}', "a full-width space, not a plain one"),
    ('\u{200b}', "an invisible zero-width space"),
    ('\u{feff}', "an invisible byte order mark"),
    ('：', "a full-width colon, not `:`"),
    ('，', "a full-width comma, not `,`"),
];

/// `place` is where in `line` the parser stopped.
pub(super) fn reword(cause: &str, line: &str, place: usize) -> String {
    if line.trim_start().starts_with("```") {
        return "this is a Markdown fence, not YAML; remove the lines with ```".into();
    }
    if let Some(range) = number_range(cause) {
        return format!("expected {range}, without quotes, units or separators");
    }
    if cause.starts_with("expected") && line[place..].trim_end() == ":" {
        return "this key has no value; give it one, or remove it".into();
    }
    if let Some((_, limit)) = LIMITS.iter().find(|(part, _)| cause.contains(part)) {
        return format!("the file is past a limit: {limit}");
    }
    match HINTS.iter().find(|(part, _)| cause.contains(part)) {
        Some((_, hint)) => format!("{cause}; {hint}"),
        None => cause.to_owned(),
    }
}

/// The parser names Rust's types.
fn number_range(cause: &str) -> Option<&'static str> {
    Some(match cause.strip_prefix("invalid ")? {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number from 0 up",
        "i32" | "i64" => "a whole number",
        "f64" | "floating point" => "a number",
        _ => return None,
    })
}

/// To end a message about `line`.
pub(super) fn lookalike(line: &str) -> String {
    let found = LOOKALIKES.iter().find(|(c, _)| line.contains(*c));
    found
        .map(|(_, what)| format!(" (this line has {what})"))
        .unwrap_or_default()
}

/// A complaint about a live model's key. Its line may hold the key itself, so it is not shown.
pub(super) fn is_about_a_secret(message: &str) -> bool {
    message.contains("`key_env`")
}
