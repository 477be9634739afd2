//! Values that came from the user's environment, and must not appear in any output.

mod forms;

/// Shorter values, such as `1` or `true`, are switches; masking them would garble everything.
const SHORTEST: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets(Vec<String>);

impl Secrets {
    /// Adds the value in each form in which a client is likely to pass it on.
    pub(crate) fn add(&mut self, value: &str) {
        let plain = [value, value.trim()].into_iter();
        let plain = plain.filter(|it| it.len() >= SHORTEST && !it.trim().is_empty());
        for form in plain.flat_map(forms::of) {
            if !self.0.contains(&form) {
                self.0.push(form);
            }
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Also finds a value that the terminal wrapped onto the next row.
    pub(crate) fn mask(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.mask_bytes(text.as_bytes())).into_owned()
    }

    /// Keeps the length, so that offsets into the bytes stay valid.
    pub(crate) fn mask_bytes(&self, bytes: &[u8]) -> Vec<u8> {
        let mut masked = bytes.to_vec();
        if self.0.is_empty() {
            return masked;
        }
        let on_rows = bytes.iter().enumerate().filter(|(_, byte)| **byte != b'\n');
        let (places, joined): (Vec<usize>, Vec<u8>) = on_rows.unzip();
        for secret in self.values().map(|it| it.replace('\n', "")) {
            for start in memchr::memmem::find_iter(&joined, &secret) {
                for place in &places[start..start + secret.len()] {
                    masked[*place] = b'*';
                }
            }
        }
        masked
    }
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};

    use super::*;

    fn secrets(value: &str) -> Secrets {
        let mut secrets = Secrets::default();
        secrets.add(value);
        secrets
    }

    #[test]
    fn a_secret_is_masked_as_other_programs_write_it() {
        let secrets = secrets(" a/b \"c\"~é&(d)*\n");
        for written in [
            "a/b \"c\"~é&(d)*",
            r#"a/b \"c\"~é&(d)*"#,
            r#"a/b \\\"c\\\"~é&(d)*"#,
            // Python, PHP and Go.
            r#"a/b \"c\"~\u00e9&(d)*"#,
            r#"a\/b \"c\"~\u00e9&(d)*"#,
            r#"a/b \"c\"~é\u0026(d)*"#,
            // encodeURIComponent, URLSearchParams, Python's quote and quote_plus, and old curl.
            "a%2Fb%20%22c%22~%C3%A9%26(d)*",
            "a%2Fb+%22c%22%7E%C3%A9%26%28d%29*",
            "a/b%20%22c%22~%C3%A9%26%28d%29%2A",
            "a%2Fb+%22c%22~%C3%A9%26%28d%29%2A",
            "a%2fb%20%22c%22~%c3%a9%26%28d%29%2a",
        ] {
            let stars = "*".repeat(written.len());
            assert_eq!(secrets.mask(&format!("<{written}>")), format!("<{stars}>"));
        }
        assert_eq!(secrets.mask("a/b is no secret"), "a/b is no secret");
    }

    #[test]
    fn a_switch_is_no_secret() {
        for value in ["true", "", "\n\n\n\n\n\n"] {
            assert_eq!(secrets(value).mask("true dHJ1ZQ==\n"), "true dHJ1ZQ==\n");
        }
    }

    proptest::proptest! {
        #[test]
        fn base64_is_masked_wherever_the_secret_stands(
            before in "[ -~]{0,5}", secret in "[!-~]{6,30}", after in "[ -~]{0,5}",
        ) {
            for engine in [BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD] {
                let masked = secrets(&secret).mask(&engine.encode(format!("{before}{secret}{after}")));
                // A character at either end may have bits of a neighbour, and stays.
                let stars = "*".repeat((secret.len() * 8 - 8) / 6);
                assert!(masked.contains(&stars), "{masked}");
            }
        }
    }
}
