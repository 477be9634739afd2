//! What became of a tool's schema on its way to the model, by JSON pointers into the server's own.

mod node;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};

use serde_json::Value;

use self::node::{Node, Place, members};
use super::report::{Fate, Finding, Kind, Part, below};
use super::text::{Received, is_same, leaves};

/// They allow and forbid nothing.
const ANNOTATIONS: [&str; 11] = [
    "title",
    "default",
    "examples",
    "example",
    "deprecated",
    "readOnly",
    "writeOnly",
    "$schema",
    "$id",
    "$anchor",
    "$comment",
];
const SCHEMA_MAPS: [&str; 3] = ["properties", "patternProperties", "dependentSchemas"];
const SCHEMA_LISTS: [&str; 5] = ["anyOf", "oneOf", "allOf", "prefixItems", "items"];
const SCHEMAS: [&str; 8] = [
    "items",
    "additionalProperties",
    "not",
    "if",
    "then",
    "else",
    "contains",
    "propertyNames",
];
/// A schema in another notation has these, in a form that is not compared.
const STRUCTURE: [&str; 4] = ["type", "required", "additionalProperties", "nullable"];

const RESTATE: &str = "say it in the description too, and check it in the server";
const SIMPLIFY: &str = "use a plainer form here, such as one `type` with `properties` or `items`";

struct Comparison<'a> {
    roots: [&'a Value; 2],
    /// What the client added to the tool's description.
    remarks: Received,
    /// The same without the schema's own descriptions, which may use any word.
    own_words: Received,
    /// The server's schemas, each with the model's. The model has none where it got only text.
    open: VecDeque<(Place<'a>, Option<Place<'a>>)>,
    visited: HashSet<(String, Option<String>)>,
    reported: HashSet<(Kind, String)>,
    findings: Vec<Finding>,
}

/// Without `got`, the client has written the schema into `remarks` in a notation of its own.
pub(super) fn compare(listed: &Value, got: Option<&Value>, remarks: &str) -> Vec<Finding> {
    let texts = leaves(listed, String::new())
        .into_iter()
        .filter(|(pointer, _)| pointer.ends_with("/description"));
    let lines = texts.filter_map(|(_, it)| it.as_str()).flat_map(str::lines);
    let own_words = lines.fold(remarks.to_owned(), |rest, line| {
        rest.replacen(line.trim(), "", 1)
    });
    let mut comparison = Comparison {
        own_words: Received::of(&own_words),
        roots: [listed, got.unwrap_or(&Value::Null)],
        remarks: Received::of(remarks),
        open: [(Place::root(listed), got.map(Place::root))].into(),
        visited: HashSet::new(),
        reported: HashSet::new(),
        findings: Vec::new(),
    };
    while let Some((ours, theirs)) = comparison.open.pop_front() {
        if comparison.visited.insert((
            ours.pointer.clone(),
            theirs.as_ref().map(|it| it.pointer.clone()),
        )) {
            match theirs {
                Some(theirs) => comparison.with_schema(&ours, &theirs),
                None => comparison.with_text(&ours),
            }
        }
    }
    comparison.findings
}

impl<'a> Comparison<'a> {
    fn note(&mut self, kind: Kind, pointer: &str, text: impl Into<String>) {
        let fix = match kind {
            Kind::Changed => SIMPLIFY,
            Kind::Lost => RESTATE,
            _ => "",
        };
        self.add(Finding::new(kind, Part::Schema, text, fix).at(pointer));
    }

    fn add(&mut self, finding: Finding) {
        if self
            .reported
            .insert((finding.kind, finding.pointer.clone()))
        {
            self.findings.push(finding);
        }
    }

    fn is_remarked(&self, keyword: &str, value: &Value) -> bool {
        is_told(
            if keyword == "description" {
                &self.remarks
            } else {
                &self.own_words
            },
            keyword,
            value,
        )
    }

    fn lose(&mut self, place: &Place) {
        self.note(
            Kind::Lost,
            &place.pointer,
            "the model does not see this part of the schema",
        );
    }

    fn change(&mut self, ours: &Place, theirs: &Value) {
        self.note(
            Kind::Changed,
            &ours.pointer,
            format!("{} became {}", ours.value, theirs),
        );
    }

    fn rewrite(&mut self, pointer: &str) {
        self.note(Kind::Moved, pointer, "it is said in another form");
    }

    fn visit(&mut self, ours: Place<'a>, theirs: Place<'a>) {
        self.open.push_back((ours, Some(theirs)));
    }

    fn with_text(&mut self, place: &Place<'a>) {
        for (keyword, it) in Node::at(place, self.roots[0]).keywords {
            if SCHEMA_MAPS.contains(&keyword) {
                for (name, inner) in it.entries() {
                    match keyword != "properties" || self.remarks.has_text(name) {
                        true => self.open.push_back((inner, None)),
                        false => self.lose(&inner),
                    }
                }
            } else if SCHEMA_LISTS.contains(&keyword) && it.value.is_array() {
                self.open
                    .extend(it.items().into_iter().map(|inner| (inner, None)));
            } else if SCHEMAS.contains(&keyword) {
                self.open.push_back((it, None));
            } else if !STRUCTURE.contains(&keyword) && !self.is_remarked(keyword, it.value) {
                self.drop_keyword(keyword, &it);
            }
        }
    }

    fn with_schema(&mut self, our_place: &Place<'a>, their_place: &Place<'a>) {
        if !our_place.value.is_object() || !their_place.value.is_object() {
            let allows_all =
                |it: &Value| it == true || it.as_object().is_some_and(|it| it.is_empty());
            if our_place.value != their_place.value
                && !(allows_all(our_place.value) && allows_all(their_place.value))
            {
                self.change(our_place, their_place.value);
            }
            return;
        }
        let (ours, mut theirs) = (
            Node::at(our_place, self.roots[0]),
            Node::at(their_place, self.roots[1]),
        );
        if let Some((reference, target)) = &ours.reference {
            match (&theirs.reference, theirs.get("$ref")) {
                (None, Some(_)) => {
                    return self.note(
                        Kind::Lost,
                        target,
                        "the model gets a $ref to this, but not the definition",
                    );
                }
                (None, None) => self.note(
                    Kind::Moved,
                    reference,
                    "the reference is written out in place",
                ),
                _ => {}
            }
        }
        match (ours.alternatives(), theirs.alternatives()) {
            (Some(list), None) if theirs.get("type").is_some() && ours.get("type").is_none() => {
                return self.with_flattened(&ours, list, &theirs, their_place);
            }
            (None, Some(list)) if theirs.get("type").is_none() => {
                // Together they stand for ours.
                let nodes = list
                    .items()
                    .into_iter()
                    .map(|it| Node::at(&it, self.roots[1]));
                theirs.keywords.extend(nodes.flat_map(|it| it.keywords));
            }
            _ => {}
        }
        for (keyword, it) in &ours.keywords {
            self.with_keyword(keyword, it, &ours, &theirs);
        }
        self.with_additions(&our_place.pointer, &ours, &theirs);
    }

    /// The client has made one schema of our alternatives.
    fn with_flattened(
        &mut self,
        ours: &Node<'a>,
        list: &Place<'a>,
        theirs: &Node<'a>,
        their_place: &Place<'a>,
    ) {
        let mut types = theirs.types();
        self.rewrite(&list.pointer);
        for alternative in list.items() {
            let inner = Node::at(&alternative, self.roots[0]);
            let own = inner.types();
            if !own.iter().all(|it| types.contains(it)) {
                self.lose(&alternative);
                continue;
            }
            types.retain(|it| !own.contains(it));
            if self
                .visited
                .insert((alternative.pointer, Some(their_place.pointer.clone())))
            {
                for (keyword, it) in inner
                    .keywords
                    .iter()
                    .filter(|(keyword, _)| *keyword != "type")
                {
                    self.with_keyword(keyword, it, &inner, theirs);
                }
            }
        }
        for (keyword, it) in ours
            .keywords
            .iter()
            .filter(|(_, it)| it.pointer != list.pointer)
        {
            self.with_keyword(keyword, it, ours, theirs);
        }
    }

    fn with_keyword(&mut self, keyword: &str, it: &Place<'a>, ours: &Node<'a>, theirs: &Node<'a>) {
        let counterpart = match keyword {
            "anyOf" | "oneOf" => theirs.get(keyword).or(theirs.alternatives()),
            "prefixItems" => theirs
                .get(keyword)
                .or(theirs.get("items").filter(|it| it.value.is_array())),
            "items" if it.value.is_array() => theirs.get("prefixItems").or(theirs.get(keyword)),
            "const" => theirs.get(keyword).or(theirs.get("enum")),
            "nullable" => theirs.get("type"),
            _ => (theirs
                .all(keyword)
                .into_iter()
                .find(|other| is_same(it.value, other.value)))
            .or(theirs.get(keyword)),
        };
        let Some(other) = counterpart else {
            return match keyword {
                "properties" => it.entries().iter().for_each(|(_, inner)| self.lose(inner)),
                _ => self.with_absent(keyword, it, ours, theirs),
            };
        };
        match keyword {
            "type" | "nullable" => {
                let (before, after) = (ours.types(), self.all_types(theirs));
                if before != after {
                    self.note(
                        Kind::Changed,
                        &it.pointer,
                        format!("{} became {}", before.join(" or "), after.join(" or ")),
                    );
                } else if it.value != other.value {
                    self.rewrite(&it.pointer);
                }
            }
            "required" if ours.all(keyword).len() > 1 => {
                let names = |node: &Node<'a>| {
                    node.all(keyword)
                        .iter()
                        .flat_map(|it| members(it.value))
                        .collect::<HashSet<_>>()
                };
                if names(ours) != names(theirs) {
                    self.change(it, other.value);
                }
            }
            "required" | "enum" | "const" => self.with_set(keyword, it, other),
            "description" => {
                let kept = Received::of(theirs.description()).kept_of(ours.description());
                match kept.fate() {
                    Fate::Whole => {}
                    Fate::Cut => self.add(
                        kept.cut(Part::Schema, "shorten it, and put what matters first")
                            .at(&it.pointer),
                    ),
                    Fate::Absent => self.with_absent(keyword, it, ours, theirs),
                }
            }
            _ if SCHEMA_MAPS.contains(&keyword) && it.value.is_object() => {
                for (name, inner) in it.entries() {
                    match theirs.entry(keyword, name) {
                        Some(theirs) => self.visit(inner, theirs),
                        None => self.lose(&inner),
                    }
                }
                for (name, _) in other
                    .entries()
                    .iter()
                    .filter(|(name, _)| ours.entry(keyword, name).is_none())
                {
                    self.note(
                        Kind::Added,
                        &below(&it.pointer, name),
                        "the client adds this",
                    );
                }
            }
            _ if SCHEMA_LISTS.contains(&keyword)
                && it.value.is_array()
                && other.value.is_array() =>
            {
                self.with_list(it, other)
            }
            _ if SCHEMAS.contains(&keyword) => self.visit(it.clone(), other.clone()),
            _ if is_same(it.value, other.value) => {}
            _ if ANNOTATIONS.contains(&keyword) && keyword != "default" => {
                self.rewrite(&it.pointer)
            }
            _ => self.change(it, other.value),
        }
    }

    fn all_types(&self, theirs: &Node<'a>) -> Vec<String> {
        let alternatives = theirs.alternatives().into_iter().flat_map(Place::items);
        let mut types = theirs.types();
        types.extend(alternatives.flat_map(|it| Node::at(&it, self.roots[1]).types()));
        types.sort();
        types.dedup();
        types
    }

    fn with_set(&mut self, keyword: &str, ours: &Place, theirs: &Place) {
        let set = |value| {
            members(value)
                .iter()
                .map(Value::to_string)
                .collect::<HashSet<_>>()
        };
        if is_same(ours.value, theirs.value) {
        } else if set(ours.value) != set(theirs.value) {
            self.change(ours, theirs.value);
        } else if keyword == "const" {
            self.rewrite(&ours.pointer);
        }
    }

    /// By position if there are as many, and else by type.
    fn with_list(&mut self, ours: &Place<'a>, theirs: &Place<'a>) {
        let (items, mut others) = (ours.items(), VecDeque::from(theirs.items()));
        let by_position = items.len() == others.len();
        if ours.pointer.rsplit('/').next() != theirs.pointer.rsplit('/').next() {
            self.rewrite(&ours.pointer);
        }
        for item in items {
            let types = Node::at(&item, self.roots[0]).types();
            let index = others
                .iter()
                .position(|it| by_position || Node::at(it, self.roots[1]).types() == types);
            match index.and_then(|index| others.remove(index)) {
                Some(other) => self.visit(item, other),
                None => self.lose(&item),
            }
        }
        if !others.is_empty() {
            self.note(Kind::Added, &ours.pointer, "the client adds this");
        }
    }

    fn with_absent(&mut self, keyword: &str, it: &Place, ours: &Node, theirs: &Node) {
        let beside = Received::of(&theirs.description().replacen(ours.description(), "", 1));
        if is_told(&beside, keyword, it.value) || self.is_remarked(keyword, it.value) {
            self.note(Kind::Moved, &it.pointer, "it is said in a description");
        } else {
            self.drop_keyword(keyword, it);
        }
    }

    fn drop_keyword(&mut self, keyword: &str, it: &Place) {
        let says_nothing = match keyword {
            "additionalProperties" | "items" if it.value == true => true,
            "uniqueItems" | "nullable" => it.value == false,
            "const" => false,
            _ => leaves(it.value, String::new()).is_empty() || it.value == "",
        };
        if says_nothing || ANNOTATIONS.contains(&keyword) || keyword.starts_with("x-") {
            self.note(
                Kind::Trimmed,
                &it.pointer,
                "the client drops this, which forbids nothing",
            );
        } else {
            self.lose(it);
        }
    }

    fn with_additions(&mut self, pointer: &str, ours: &Node<'a>, theirs: &Node<'a>) {
        let has = |keywords: &[&str]| keywords.iter().any(|it| ours.get(it).is_some());
        for &(keyword, ref it) in theirs
            .keywords
            .iter()
            .filter(|(keyword, _)| !has(&[keyword]))
        {
            let (place, types) = (below(pointer, keyword), Node::at(it, self.roots[1]).types());
            let tuple = ours.get("prefixItems").into_iter().flat_map(Place::items);
            let mut before: Vec<_> = tuple
                .flat_map(|it| Node::at(&it, self.roots[0]).types())
                .collect();
            before.sort();
            before.dedup();
            match keyword {
                "items"
                    if !types.is_empty()
                        && types != before
                        && theirs.get("prefixItems").is_none() =>
                {
                    let before = if before.is_empty() {
                        "any type".into()
                    } else {
                        before.join(" or ")
                    };
                    self.note(
                        Kind::Changed,
                        pointer,
                        format!("its items were {before}, and became {}", types.join(" or ")),
                    );
                }
                "type"
                    if !pointer.is_empty()
                        && !has(&[
                            "enum",
                            "const",
                            "properties",
                            "items",
                            "anyOf",
                            "oneOf",
                            "allOf",
                        ]) =>
                {
                    self.note(
                        Kind::Changed,
                        pointer,
                        format!("any type became {}", theirs.types().join(" or ")),
                    );
                }
                "required" if !members(it.value).is_empty() => {
                    self.note(
                        Kind::Changed,
                        &place,
                        format!("{} became required", it.value),
                    );
                }
                _ => self.note(Kind::Added, &place, "the client adds this"),
            }
        }
    }
}

/// A number or a word such as `email` may be in a text for other reasons, so most keywords must be named too.
fn is_told(text: &Received, keyword: &str, value: &Value) -> bool {
    let values = leaves(value, String::new());
    let speaks_for_itself = ["enum", "const", "description", "pattern"].contains(&keyword);
    !values.is_empty()
        && (speaks_for_itself || text.has_text(keyword))
        && values.iter().all(|(_, leaf)| text.has(leaf))
}
