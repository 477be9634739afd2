//! The form in which texts are compared.

use memchr::memmem;
use unicode_normalization::UnicodeNormalization;

/// They choose between the text and the emoji look of a symbol.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// Lower case, composed characters, and one space for each run of white space.
pub(super) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        folded.push(' ');
        if word.is_ascii() {
            folded.push_str(word);
        } else {
            // Final sigma is the one letter whose lower case depends on its place.
            folded.extend(
                word.nfc()
                    .filter(|c| !VARIATION_SELECTORS.contains(c))
                    .flat_map(char::to_lowercase)
                    .map(|c| if c == 'ς' { 'σ' } else { c }),
            );
        }
    }
    folded.make_ascii_lowercase();
    folded
}

/// The only other characters that fold to ASCII letters or digits, or to nothing.
const MAY_JOIN_ASCII: [&str; 4] = ["\u{130}", "\u{212a}", "\u{fe0e}", "\u{fe0f}"];

/// False only if `fold(text)` cannot have `folded` in it. It is far quicker than folding.
pub(super) fn may_contain(text: &str, folded: &str) -> bool {
    let words = folded.split(|c: char| !c.is_ascii_alphanumeric());
    let longest = words.max_by_key(|word| word.len()).unwrap_or_default();
    let has = |text: &str, part: &str| memmem::find(text.as_bytes(), part.as_bytes()).is_some();
    has(&text.to_ascii_lowercase(), longest)
        || !text.is_ascii() && MAY_JOIN_ASCII.iter().any(|odd| has(text, odd))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_look_misses_nothing_that_folding_finds() {
        for c in (char::MIN..=char::MAX).filter(|c| !c.is_whitespace()) {
            let text = format!("A{c}b");
            assert!(may_contain(&text, &fold(&text)), "{c:?}");
        }
        assert!(!may_contain("réply 1.", "finished"));
    }
}
