//! Values that came from the user's environment, and must not appear in any output.

/// Shorter values, such as `1` or `true`, are switches; masking them would garble everything.
const SHORTEST: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets(Vec<String>);

impl Secrets {
    pub(crate) fn add(&mut self, value: &str) {
        if value.len() >= SHORTEST {
            let as_json = serde_json::Value::from(value).to_string();
            self.0
                .extend([value.to_owned(), as_json[1..as_json.len() - 1].to_owned()]);
            self.0.dedup();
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
        for secret in &self.0 {
            let letters: Vec<_> = secret
                .chars()
                .map(|c| regex::escape(c.encode_utf8(&mut [0; 4])))
                .collect();
            let finder = regex::bytes::RegexBuilder::new(&letters.join("\n?"))
                .size_limit(usize::MAX)
                .build()
                .expect("escaped text is a valid regex");
            for found in finder.find_iter(bytes) {
                masked[found.range()]
                    .iter_mut()
                    .filter(|byte| **byte != b'\n')
                    .for_each(|byte| *byte = b'*');
            }
        }
        masked
    }
}
