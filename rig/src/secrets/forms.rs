//! The encodings that a value goes through on its way to a server or a model.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// What URL encoders leave as it is, beside letters and digits: a form, RFC 3986, a path, JavaScript's
/// `encodeURIComponent` and `encodeURI`, a URL parser in a query, PHP, and the strictest.
const KEPT_IN_URLS: [&str; 8] = [
    "-._*",
    "-._~",
    "-._~/",
    "-._~!*'()",
    "-._~!*'();/?:@&=+$,#",
    "-._~!*();/?:@&=+$,%[]{}|^`\\",
    "-._",
    "",
];

/// The value comes first. There are repeats.
pub(super) fn of(value: &str) -> Vec<String> {
    let mut forms = vec![value.to_owned()];
    for json in in_json(value) {
        // A journal holds JSON that came as text in a string of its own.
        forms.extend([escaped(&json), json]);
    }
    for encoded in KEPT_IN_URLS.map(|kept| in_url(value, kept)) {
        for spaced in [encoded.replace("%20", "+"), encoded] {
            forms.extend([with_lower_case_hex(&spaced), spaced]);
        }
    }
    // OAuth form-encodes a secret before Basic authentication does its part, and a JWT is JSON.
    let in_form = in_url(value, KEPT_IN_URLS[0]).replace("%20", "+");
    for text in [value.to_owned(), in_form, escaped(value)] {
        for encoded in [0, 1, 2].map(|before| in_base64(&text, before)) {
            let url_safe = encoded.replace('+', "-").replace('/', "_");
            forms.extend([url_safe, in_url(&encoded, ""), encoded]);
        }
    }
    forms
}

fn escaped(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].into()
}

/// Some writers also escape what is not ASCII, the slash, or what HTML gives a meaning.
fn in_json(value: &str) -> [String; 4] {
    let least = escaped(value);
    let numbering = |is_numbered: fn(char) -> bool| -> String {
        let spell = |c: char| match is_numbered(c) {
            true => c
                .encode_utf16(&mut [0; 2])
                .iter()
                .map(|unit| format!("\\u{unit:04x}"))
                .collect(),
            false => c.to_string(),
        };
        least.chars().map(spell).collect()
    };
    let ascii = numbering(|c| !c.is_ascii());
    [
        ascii.replace('/', "\\/"),
        ascii,
        numbering(|c| "<>&".contains(c)),
        least,
    ]
}

fn in_url(text: &str, kept: &str) -> String {
    let encode = |c: char| match kept.contains(c) {
        true => c.to_string(),
        false => utf8_percent_encode(c.encode_utf8(&mut [0; 4]), NON_ALPHANUMERIC).to_string(),
    };
    text.chars().map(encode).collect()
}

fn with_lower_case_hex(encoded: &str) -> String {
    let mut text = encoded.to_owned();
    for (at, _) in encoded.match_indices('%') {
        if let Some(digits) = text.get_mut(at + 1..at + 3) {
            digits.make_ascii_lowercase();
        }
    }
    text
}

/// The characters that only `text` decides, when it begins this many bytes into a group of three.
fn in_base64(text: &str, before: usize) -> String {
    let encoded = BASE64_STANDARD_NO_PAD.encode([&[0; 2][..before], text.as_bytes()].concat());
    encoded[(before * 8).div_ceil(6)..(before + text.len()) * 8 / 6].into()
}
