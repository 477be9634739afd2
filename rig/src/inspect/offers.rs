//! The server's tools and instructions, as one client's requests to the model show them.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use mcp_rig_servers::model::{Objection, Offer, Request};
use serde_json::{Value, json};

use super::alone::Alone;
use super::report::{Cost, Fate, Finding, Form, Kind, Part, Tool};
use super::schema;
use super::text::Received;
use super::visit::Visit;
use super::wire::Wire;

/// `requests` are those of the first prompt: the last has every tool loaded. `downfall` completes "the server".
pub(super) fn judge(
    visit: &mut Visit,
    server: &str,
    alone: &Alone,
    wire: &Wire,
    requests: &[&Request],
    downfall: Option<String>,
) {
    let (Some(first), Some(last)) = (requests.first(), requests.last()) else {
        return;
    };
    (visit.column.model, visit.column.api) =
        (Some(first.model.clone()), Some(first.api.to_string()));
    let no_tools = IndexMap::new();
    let listed = wire.tools.as_ref().unwrap_or(&no_tools);
    let offers = find_offers(server, listed.keys().copied(), last);
    let at_start: HashSet<_> = first.tools.iter().map(|it| it.name.as_str()).collect();
    for name in alone
        .tools
        .keys()
        .filter(|name| !listed.contains_key(name.as_str()))
    {
        visit.column.tools.insert(name.clone(), Tool::default());
        let (text, fix) = match (&downfall, &wire.tools) {
            (Some(cause), _) => (
                format!("with this client, the server {cause}"),
                "see its standard error; with `-j 1` no two copies run at once",
            ),
            (_, None) => (
                "the client got no list of tools".into(),
                "mend the server's own faults first, and start it quickly",
            ),
            _ if wire.has_unread_page => (
                "the client does not ask for the next page of tools/list".into(),
                "list all tools on one page",
            ),
            _ => (
                "the server lists it to the rig, but not to this client".into(),
                "if that is not meant, list the same tools to every client",
            ),
        };
        visit
            .findings
            .push(Finding::new(Kind::Missing, Part::Whole, text, fix).of(name));
    }
    for (name, tool) in listed {
        let (mut view, findings) = match offers.get(name) {
            Some(offer) => compare(tool, offer, wire.instructions()),
            None => {
                let fix = "check that its name is plain, short and unlike the others, and its schema plain and valid";
                (
                    Tool::default(),
                    vec![Finding::new(
                        Kind::Missing,
                        Part::Whole,
                        "the client got it, and does not offer it to the model",
                        fix,
                    )],
                )
            }
        };
        view.deferred = view
            .name
            .as_deref()
            .is_some_and(|it| !at_start.contains(it));
        visit.column.bytes_at_start += if view.deferred { 0 } else { view.bytes };
        visit
            .findings
            .extend(findings.into_iter().map(|it| it.of(name)));
        visit.column.tools.insert((*name).into(), view);
    }
    for (form, doubt) in [
        (
            Form::Text,
            "the types of {}, which it gives the model in a notation of its own",
        ),
        (
            Form::Name,
            "the descriptions and schemas of {}, which could not be loaded",
        ),
    ] {
        let count = visit
            .column
            .tools
            .values()
            .filter(|it| it.seen_as == Some(form))
            .count();
        visit
            .not_checked
            .extend((count > 0).then(|| doubt.replace("{}", &super::show::counted(count, "tool"))));
    }
    visit.is_partial = (visit.column.tools.values()).any(|it| it.seen_as == Some(Form::Name));
    judge_refusals(visit, &offers, first, last);
    if let Some(instructions) = wire.instructions() {
        let mut kept = Received::of_body(&last.body).kept_of(instructions);
        // A tool's description may begin as they do.
        if kept.fate() == Fate::Cut
            && kept == Received::of_body(&json!(listed)).kept_of(instructions)
        {
            kept.kept = 0;
        }
        visit.column.instructions = Some(kept.fate());
        visit.findings.extend(match kept.fate() {
            Fate::Whole => None,
            Fate::Cut => Some(kept.cut(
                Part::Instructions,
                "shorten them, and put what matters first",
            )),
            Fate::Absent => Some(Finding::new(
                Kind::Absent,
                Part::Instructions,
                "the model never gets them",
                "say what matters in the tools' descriptions",
            )),
        });
    }
}

/// A name that only resembles a tool's goes to it if no other tool has a claim.
fn find_offers<'a>(
    server: &str,
    names: impl Iterator<Item = &'a str>,
    request: &Request,
) -> HashMap<&'a str, Offer> {
    let found = names.map(|name| (name, request.offer(server, name)));
    let (found, others): (Vec<_>, Vec<_>) = found.partition(|(_, offer)| offer.is_some());
    let likely = others.into_iter().map(|(name, _)| {
        (
            name,
            request
                .may_offer(server, name)
                .and_then(|it| request.offer_built_in(it)),
        )
    });
    let mut taken = HashSet::new();
    let all = found
        .into_iter()
        .chain(likely)
        .filter_map(|(name, offer)| Some((name, offer?)));
    all.filter(|(_, offer)| taken.insert(offer.name.clone()))
        .collect()
}

fn compare(listed: &Value, offer: &Offer, instructions: Option<&str>) -> (Tool, Vec<Finding>) {
    let ours = listed["description"].as_str().unwrap_or_default().trim();
    let theirs = offer.description.as_deref().unwrap_or_default().trim();
    let remarks = theirs
        .replacen(instructions.unwrap_or_default().trim(), "", 1)
        .replacen(ours, "", 1);
    let form = match (&offer.schema, &offer.description) {
        (Some(_), _) => Form::Schema,
        (None, Some(_)) if offer.deferred => Form::Text,
        (None, _) if offer.deferred => Form::Name,
        // Some APIs leave out a schema that has no properties.
        (None, _) => Form::Schema,
    };
    let (mut findings, mut diff, empty) = (Vec::new(), String::new(), json!({ "type": "object" }));
    if form != Form::Name {
        let kept = Received::of(theirs).kept_of(ours);
        findings.extend(match kept.fate() {
            Fate::Whole => (ours != theirs)
                .then(|| Finding::new(Kind::Added, Part::Description, "the client adds this", "")),
            Fate::Cut => {
                Some(kept.cut(Part::Description, "shorten it, and put what matters first"))
            }
            Fate::Absent => Some(Finding::new(
                Kind::Lost,
                Part::Description,
                "the model does not get it",
                "make the tool's name say what it does",
            )),
        });
        let got = offer
            .schema
            .as_ref()
            .or((form == Form::Schema).then_some(&empty));
        findings.extend(schema::compare(&listed["inputSchema"], got, &remarks));
        let [before, after] = [
            (ours, Some(&listed["inputSchema"])),
            (theirs, offer.schema.as_ref()),
        ]
        .map(|(text, schema)| {
            let mut schema = schema.cloned();
            schema.iter_mut().for_each(Value::sort_all_objects);
            format!(
                "{text}\n{}",
                schema.map(|it| format!("{it:#}\n")).unwrap_or_default()
            )
        });
        let lines = similar::TextDiff::configure()
            .timeout(std::time::Duration::from_secs(1))
            .diff_lines(&before, &after);
        diff = lines.unified_diff().to_string();
    }
    let pointers = |kinds: &[Kind]| {
        let own = findings
            .iter()
            .filter(|it| it.part == Part::Schema && kinds.contains(&it.kind));
        own.map(|it| it.pointer.clone()).collect()
    };
    let declaration =
        json!({ "name": offer.name, "description": offer.description, "parameters": offer.schema });
    let view = Tool {
        offered: true,
        name: Some(offer.name.clone()),
        seen_as: Some(form),
        unchanged: form == Form::Schema && findings.is_empty(),
        lost: pointers(&[Kind::Lost]),
        changed: pointers(&[Kind::Changed, Kind::Cut]),
        moved: pointers(&[Kind::Moved]),
        added: pointers(&[Kind::Added]),
        bytes: declaration.to_string().len(),
        diff,
        ..Tool::default()
    };
    (view, findings)
}

fn judge_refusals(
    visit: &mut Visit,
    offers: &HashMap<&str, Offer>,
    first: &Request,
    last: &Request,
) {
    let owners: HashMap<_, _> = offers
        .iter()
        .map(|(tool, offer)| (offer.name.as_str(), *tool))
        .collect();
    let at_start = first.objections();
    // Only the rig loads every tool at once, so that request is not judged as a whole.
    let known: HashSet<_> = at_start
        .iter()
        .map(|it| (it.rule, it.tool.clone()))
        .collect();
    let later = last
        .objections()
        .into_iter()
        .filter(|it| it.tool.is_some() && !known.contains(&(it.rule, it.tool.clone())));
    for (objection, cost) in at_start
        .into_iter()
        .map(|it| (it, Cost::Chat))
        .chain(later.map(|it| (it, Cost::Tool)))
    {
        let mut finding = refusal(&objection, cost);
        match objection.tool.as_deref().map(|name| owners.get(name)) {
            // It is about one of the client's own tools.
            Some(None) => continue,
            Some(Some(tool)) => {
                visit.column.tools[*tool]
                    .refused
                    .push(objection.rule.into());
                finding = finding.of(tool);
            }
            None => {}
        }
        visit.findings.push(finding);
    }
}

pub(super) fn refusal(objection: &Objection, cost: Cost) -> Finding {
    let text = format!("{} (rule {})", objection.problem, objection.rule);
    let part = if objection.pointer.is_some() {
        Part::Schema
    } else {
        Part::Whole
    };
    let finding = Finding::new(Kind::Refused, part, text, objection.fix);
    Finding {
        cost: Some(cost),
        rule: Some(objection.rule.into()),
        ..finding.at(objection.pointer.clone().unwrap_or_default())
    }
}
