//! How alike two spellings of a name are.

/// No provider's limit forces a name to be shorter than this.
const SHORTEST_CUT_NAME: usize = 56;
/// How much of a shortened name may be a hash or an ellipsis.
const LONGEST_FILLER: usize = 20;

/// How an offered name relates to a tool's full name, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Suffixed,
    Shortened,
    /// Runs of punctuation became one mark, or went from the ends.
    Collapsed,
    Sanitised,
    Exact,
}

pub(super) fn sanitise(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

pub(super) fn likeness(full: &str, offered: &str) -> Option<Likeness> {
    if full == offered {
        return Some(Likeness::Exact);
    }
    let (plain, offered) = (sanitise(full), sanitise(offered));
    let without_odd = full.replace(
        |letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter),
        "",
    );
    // A name may not start with a digit, so clients put `_` in front.
    if plain == offered
        || offered.strip_prefix('_') == Some(&plain)
        || sanitise(&without_odd) == offered
    {
        return Some(Likeness::Sanitised);
    }
    if pieces(&plain).eq(pieces(&offered)) {
        return Some(Likeness::Collapsed);
    }
    if plain.len() > offered.len()
        && offered.len() >= SHORTEST_CUT_NAME
        && is_shortened(&plain, &offered)
    {
        return Some(Likeness::Shortened);
    }
    let suffix = offered.strip_prefix(&plain)?.trim_start_matches('_');
    is_hash(suffix).then_some(Likeness::Suffixed)
}

/// Whether `offered` is the start of `full`, then a hash or an ellipsis, then perhaps its end.
fn is_shortened(full: &str, offered: &str) -> bool {
    let filler = filler(full, offered);
    let core = filler.trim_matches('_');
    filler.len() <= LONGEST_FILLER && (core.is_empty() || (is_hash(core) && core.len() >= 3))
}

/// A counter or a digest, as opposed to a word.
fn is_hash(text: &str) -> bool {
    let hexadecimal = text.len() >= 6 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    text.len() <= LONGEST_FILLER
        && !text.contains('_')
        && (hexadecimal || text.bytes().any(|byte| byte.is_ascii_digit()))
}

/// What is left of `offered` without the start and the end that it shares with `full`. Both are ASCII.
fn filler<'a>(full: &str, offered: &'a str) -> &'a str {
    fn common(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).count()
    }
    let rest = &offered[common(full.bytes(), offered.bytes())..];
    &rest[..rest.len() - common(full.bytes().rev(), rest.bytes().rev())]
}

fn pieces(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|piece| !piece.is_empty())
}

/// A cheap test that every [`likeness`] of a name with `tool` in it passes.
pub(super) fn could_hold(offered: &str, tool: &str) -> bool {
    let mut letters = offered.bytes();
    offered.len() >= SHORTEST_CUT_NAME
        || (tool.bytes().filter(u8::is_ascii_alphanumeric))
            .all(|wanted| letters.any(|it| it == wanted))
}

/// The letters and digits of a name, in lower case: what is left however a client respells it.
pub(super) fn skeleton(name: &str) -> String {
    pieces(name).collect::<String>().to_ascii_lowercase()
}

/// A name as its [`skeleton`], and where its words are in that.
pub(super) struct Words {
    pub skeleton: String,
    /// Where each word starts, and where the last one ends.
    bounds: Vec<usize>,
}

impl Words {
    pub fn of(name: &str) -> Self {
        let (mut skeleton, mut bounds, mut before) = (String::new(), Vec::new(), b'_');
        for letter in name.bytes() {
            if letter.is_ascii_alphanumeric() {
                if !before.is_ascii_alphanumeric()
                    || (before.is_ascii_lowercase() && letter.is_ascii_uppercase())
                {
                    bounds.push(skeleton.len());
                }
                skeleton.push(letter.to_ascii_lowercase().into());
            }
            before = letter;
        }
        bounds.push(skeleton.len());
        Self { skeleton, bounds }
    }

    /// The skeleton from each word on.
    pub fn tails(&self) -> impl Iterator<Item = &str> {
        self.bounds.iter().map(|start| &self.skeleton[*start..])
    }

    /// Whether some words in a row make up the skeleton `part`.
    pub fn has(&self, part: &str) -> bool {
        self.bounds.iter().any(|start| {
            self.skeleton[*start..].starts_with(part)
                && self.bounds.binary_search(&(start + part.len())).is_ok()
        })
    }

    pub fn ends_in_digest(&self) -> bool {
        self.tails().any(is_digest)
    }

    /// How much it keeps of the skeleton `full`, if it is that with a part cut out or replaced by a digest.
    pub fn kept_of(&self, full: &str) -> Option<usize> {
        const LEAST_KEPT: usize = 12;
        let filler = filler(full, &self.skeleton);
        let kept = self.skeleton.len() - filler.len();
        let is_cut = (LEAST_KEPT..full.len()).contains(&kept);
        (is_cut && (filler.is_empty() || is_hash(filler))).then_some(kept)
    }
}

fn is_digest(text: &str) -> bool {
    text.len() >= 6
        && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        && text.bytes().any(|byte| byte.is_ascii_digit())
}
