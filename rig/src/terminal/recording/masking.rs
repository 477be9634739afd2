//! Finds secrets in what a program draws: in colours, wrapped inside a box, or only in part.

use std::collections::HashSet;

use crate::secrets::Secrets;

/// A piece of this many bytes is masked without the rest of its secret.
const PIECE: usize = 12;

impl Secrets {
    /// For a screen, and for a line in which a value may have been cut short.
    pub(crate) fn mask_drawn(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.mask_pieces(text.as_bytes())).into_owned()
    }

    /// Keeps the length, so that offsets into the bytes stay valid.
    pub(crate) fn mask_pieces(&self, drawn: &[u8]) -> Vec<u8> {
        let mut masked = drawn.to_vec();
        if self.values().next().is_none() {
            return masked;
        }
        let (places, letters) = ink(drawn);
        for secret in self.values() {
            let (_, secret) = ink(secret.as_bytes());
            let length = secret.len().clamp(1, PIECE);
            let pieces: HashSet<_> = secret.windows(length).collect();
            for (window, places) in letters.windows(length).zip(places.windows(length)) {
                if pieces.contains(window) {
                    places.iter().for_each(|place| masked[*place] = b'*');
                }
            }
        }
        masked
    }
}

/// The bytes that are no control sequence, white space or part of a box, after their places.
fn ink(bytes: &[u8]) -> (Vec<usize>, Vec<u8>) {
    let (mut ink, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        at += match &bytes[at..] {
            [0x1b, b'[', rest @ ..] => {
                3 + rest
                    .iter()
                    .take_while(|byte| (0x20..0x40).contains(*byte))
                    .count()
            }
            // U+2500 to U+25BF.
            [0xe2, 0x94..=0x96, _, ..] => 3,
            [0..=b' ', ..] => 1,
            rest => {
                ink.push((at, rest[0]));
                1
            }
        };
    }
    ink.into_iter().unzip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_found_however_it_is_drawn() {
        let mut secrets = Secrets::default();
        secrets.add("sk-0123456789abcdef");
        for (drawn, masked) in [
            (
                "sk-01\x1b[1;31m23456789abcdef!",
                "*****\x1b[1;31m**************!",
            ),
            (
                "│ sk-0123456 │\r\n│ 789abcdef │",
                "│ ********** │\r\n│ ********* │",
            ),
            ("key: sk-0123456789ab…", "key: ***************…"),
            ("sk-0123 is too little\x1b[", "sk-0123 is too little\x1b["),
        ] {
            assert_eq!(
                secrets.mask_pieces(drawn.as_bytes()),
                masked.as_bytes(),
                "{drawn}"
            );
        }
    }
}
