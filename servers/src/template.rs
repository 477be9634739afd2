//! `{{name}}` placeholders: finding them in a text, and reaching every text of a value.

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Number, Value};

/// Replaces each placeholder that has a `value`, once. Braces around anything else stay as they
/// are, since scripts have them too.
pub fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, name, after)) = split(rest) {
        match value(name) {
            Some(value) => filled.extend([before, &value]),
            None => filled += &rest[..rest.len() - after.len()],
        }
        rest = after;
    }
    filled + rest
}

/// The names of the placeholders in `text`.
pub fn names(mut text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some((_, name, after)) = split(text) {
        names.push(name);
        text = after;
    }
    names
}

/// The name of the placeholder that is all of `text`.
pub fn whole(text: &str) -> Option<&str> {
    match split(text)? {
        ("", name, "") => Some(name),
        _ => None,
    }
}

fn split(text: &str) -> Option<(&str, &str, &str)> {
    let first = text.find("{{")?;
    let end = first + text[first..].find("}}")?;
    let start = text[..end].rfind("{{")?;
    Some((
        &text[..start],
        text[start + 2..end].trim(),
        &text[end + 2..],
    ))
}

/// Gives a text its filled form.
pub(crate) type Filler<'a> = &'a dyn Fn(&str) -> String;

/// A value whose texts can all be rewritten, keys of maps included.
pub(crate) trait Texts {
    fn rewrite(&mut self, fill: Filler);
}

/// Implements [`Texts`] for structs. Each lists all of its fields, so a new one does not compile
/// until it is listed.
macro_rules! texts_in {
    ($($type:ident { $($field:ident),* $(,)? })*) => {$(
        impl $crate::template::Texts for $type {
            fn rewrite(&mut self, fill: $crate::template::Filler) {
                let $type { $($field),* } = self;
                $($crate::template::Texts::rewrite($field, fill);)*
            }
        }
    )*};
}

/// Implements [`Texts`] for types that cannot hold a placeholder.
macro_rules! no_texts_in {
    ($($type:ty),* $(,)?) => {$(
        impl $crate::template::Texts for $type {
            fn rewrite(&mut self, _: $crate::template::Filler) {}
        }
    )*};
}

pub(crate) use {no_texts_in, texts_in};

no_texts_in!(bool, u8, u16, u32, u64, usize, i64);
no_texts_in!(NonZeroU64, NonZeroUsize, Duration, Number);

impl Texts for String {
    fn rewrite(&mut self, fill: Filler) {
        *self = fill(self);
    }
}

impl Texts for PathBuf {
    fn rewrite(&mut self, fill: Filler) {
        if let Some(text) = self.to_str() {
            *self = fill(text).into();
        }
    }
}

impl Texts for Value {
    fn rewrite(&mut self, fill: Filler) {
        match self {
            Self::String(text) => text.rewrite(fill),
            Self::Array(values) => values.rewrite(fill),
            Self::Object(fields) => fields.rewrite(fill),
            Self::Null | Self::Bool(_) | Self::Number(_) => {}
        }
    }
}

impl Texts for Map<String, Value> {
    fn rewrite(&mut self, fill: Filler) {
        *self = rewritten(std::mem::take(self), fill).collect();
    }
}

impl<T: Texts> Texts for BTreeMap<String, T> {
    fn rewrite(&mut self, fill: Filler) {
        *self = rewritten(std::mem::take(self), fill).collect();
    }
}

fn rewritten<T: Texts>(
    map: impl IntoIterator<Item = (String, T)>,
    fill: Filler,
) -> impl Iterator<Item = (String, T)> {
    map.into_iter().map(move |(key, mut value)| {
        value.rewrite(fill);
        (fill(&key), value)
    })
}

impl<T: Texts> Texts for Vec<T> {
    fn rewrite(&mut self, fill: Filler) {
        self.iter_mut().for_each(|value| value.rewrite(fill));
    }
}

impl<T: Texts> Texts for Option<T> {
    fn rewrite(&mut self, fill: Filler) {
        self.iter_mut().for_each(|value| value.rewrite(fill));
    }
}

impl<T: Texts + Clone> Texts for Arc<T> {
    fn rewrite(&mut self, fill: Filler) {
        Arc::make_mut(self).rewrite(fill);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_names_are_filled_once_and_the_rest_stays() {
        let text = "{{ a }} {{ other }} ${{{a}}} {{";
        let value = |name: &str| (name == "a").then(|| "{{a}}!".to_owned());
        assert_eq!(fill(text, value), "{{a}}! {{ other }} ${{{a}}!} {{");
        assert_eq!(names(text), ["a", "other", "a"]);
        assert_eq!((whole("{{ a }}"), whole("{{a}} ")), (Some("a"), None));
    }
}
