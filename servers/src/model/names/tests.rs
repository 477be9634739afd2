use proptest::prelude::*;
use serde_json::json;

use super::*;

/// A resolver that has seen each `(server, tool, description)` in a `tools/list` reply.
fn knowing(form: Option<&str>, tools: &[(&str, &str, &str)]) -> Resolver {
    let journal = Journal::new();
    let mut resolver = Resolver::new(form.map(|form| NameForm(form.into())));
    for (server, name, description) in tools {
        let message = json!({ "id": 1, "result": { "tools": [{ "name": name, "description": description }] } });
        journal.record(Event::Server {
            server: server.to_string(),
            event: ServerEvent::Sent {
                session: 1,
                message,
            },
        });
        resolver.learn(&journal);
    }
    resolver
}

/// The position of the tool among the `(name, description)` pairs that a client offers.
fn found(resolver: &Resolver, server: &str, tool: &str, offered: &[(&str, &str)]) -> Option<usize> {
    let tool_of = |(name, description): &(&str, &str)| OfferedTool {
        name: name.to_string(),
        description: Some(description.to_string()),
        ..OfferedTool::default()
    };
    let offered: Vec<_> = offered.iter().map(tool_of).collect();
    let found = resolver.find(server, tool, offered.iter())?;
    offered.iter().position(|tool| std::ptr::eq(tool, found))
}

#[test]
fn every_common_form_is_understood() {
    let resolver = knowing(None, &[("calc", "add", "Adds.")]);
    for name in [
        "mcp__calc__add",
        "mcp_calc_add",
        "calc__add",
        "calc_add",
        "calc-add",
        "calc.add",
        "add",
    ] {
        assert_eq!(
            found(&resolver, "calc", "add", &[(name, "Adds.")]),
            Some(0),
            "{name}"
        );
    }
}

#[test]
fn look_alikes_are_not_the_tool() {
    let listed = [
        ("calc", "add", "Adds"),
        ("calc", "add_many", "Adds"),
        ("calc", "add2", "Adds"),
        ("calc2", "add", "Adds"),
    ];
    let offered = [
        ("add", "Stages a file."),
        ("mcp__calc__add_many", "Adds"),
        ("mcp__calc__add2", "Adds"),
        ("mcp__calc2__add", "Adds"),
        ("mcp__my_calc__add", "Adds"),
    ];
    for form in [None, Some("mcp__{server}__{tool}")] {
        assert_eq!(
            found(&knowing(form, &listed), "calc", "add", &offered),
            None
        );
        assert_eq!(found(&knowing(form, &[]), "calc", "add", &offered), None);
        assert_eq!(
            found(&knowing(form, &listed), "calc2", "add", &offered),
            Some(3)
        );
    }
}

#[test]
fn a_built_in_tool_is_not_taken_for_a_servers() {
    let resolver = knowing(None, &[("web", "search", "Finds fixtures.")]);
    assert_eq!(
        found(
            &resolver,
            "web",
            "search",
            &[("web_search", "Asks Google.")]
        ),
        None
    );
    assert_eq!(
        found(&resolver, "web", "fetch", &[("web_fetch", "Gets a page.")]),
        None
    );
}

#[test]
fn a_bare_name_that_two_servers_explain_belongs_to_neither() {
    let resolver = knowing(
        Some("{tool}"),
        &[("one", "add", "Adds."), ("two", "add", "Adds.")],
    );
    assert_eq!(found(&resolver, "one", "add", &[("add", "Adds.")]), None);
}

#[test]
fn names_that_sanitise_alike_are_kept_apart() {
    let resolver = knowing(None, &[("s", "a.b", "Dotted."), ("s", "a_b", "Plain.")]);
    let both = [("mcp__s__a_b", "Dotted."), ("mcp__s__a_b_2", "Plain.")];
    assert_eq!(found(&resolver, "s", "a.b", &both), Some(0));
    assert_eq!(found(&resolver, "s", "a_b", &both), Some(1));

    let one_lost = [("mcp__s__a_b", "Plain.")];
    assert_eq!(found(&resolver, "s", "a.b", &one_lost), None);
    let undescribed = [("mcp__s__a_b", "")];
    assert_eq!(found(&resolver, "s", "a.b", &undescribed), None);
    assert_eq!(found(&resolver, "s", "a_b", &undescribed), Some(0));
}

#[test]
fn a_tool_that_was_never_listed_does_not_take_a_listed_ones_name() {
    let resolver = knowing(None, &[("s", "a-b", "")]);
    assert_eq!(found(&resolver, "s", "a.b", &[("mcp__s__a_b", "")]), None);
}

#[test]
fn odd_server_names_are_followed() {
    let resolver = knowing(Some("{server}_{tool}"), &[("1 my server", "add", "")]);
    for name in [
        "1_my_server_add",
        "_1_my_server_add",
        "1-my-server_add",
        "1myserver_add",
    ] {
        assert_eq!(
            found(&resolver, "1 my server", "add", &[(name, "")]),
            Some(0),
            "{name}"
        );
    }
}

#[test]
fn long_names_are_found_however_they_were_cut() {
    let tool = "fetch_the_quarterly_report_of_every_regional_office_as_a_spreadsheet";
    let full = format!("mcp__s__{tool}");
    let resolver = knowing(None, &[("s", tool, "")]);
    let cuts = [
        full[..64].to_owned(),
        format!("{}...{}", &full[..30], &full[full.len() - 30..]),
        format!("{}_9f86d081884c", &full[..51]),
    ];
    for name in &cuts {
        assert_eq!(
            found(&resolver, "s", tool, &[(name, "")]),
            Some(0),
            "{name}"
        );
    }
    assert_eq!(found(&resolver, "s", tool, &[(&full[..40], "")]), None);
    assert_eq!(
        found(
            &resolver,
            "s",
            tool,
            &[(&format!("{}_in_words", &full[..55]), "")]
        ),
        None
    );
}

#[test]
fn only_a_description_tells_apart_names_that_were_cut_alike() {
    let (one, two) = (
        format!("{}_one", "x".repeat(70)),
        format!("{}_two", "x".repeat(70)),
    );
    let cut = format!("mcp__s__{}", "x".repeat(56));
    let resolver = knowing(None, &[("s", &one, "First."), ("s", &two, "Second.")]);
    assert_eq!(found(&resolver, "s", &two, &[(&cut, "Second.")]), Some(0));
    assert_eq!(found(&resolver, "s", &one, &[(&cut, "Second.")]), None);
    assert_eq!(found(&resolver, "s", &one, &[(&cut, "")]), None);
}

proptest! {
    #[test]
    fn a_tool_is_found_exactly_when_it_is_offered(
        tools in prop::collection::btree_map("[ab1_.é-]{1,4}", any::<bool>(), 1..8),
    ) {
        let listed: Vec<_> = tools.keys().map(|name| ("s", name.as_str(), "")).collect();
        let resolver = knowing(None, &listed);
        let names: Vec<_> = tools.iter().filter(|(_, kept)| **kept).map(|(name, _)| format!("mcp__s__{name}")).collect();
        let offered: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
        for name in tools.keys() {
            let expected = names.iter().position(|offered| *offered == format!("mcp__s__{name}"));
            prop_assert_eq!(found(&resolver, "s", name, &offered), expected);
        }
    }
}

#[test]
fn a_tool_under_an_unknown_name_is_not_taken_for_absent() {
    let resolver = knowing(None, &[("calc", "add", "Adds."), ("calc", "sum", "Adds.")]);
    let suspects = |name: &str, description: &str| {
        let offered = OfferedTool {
            name: name.into(),
            description: Some(description.into()),
            ..OfferedTool::default()
        };
        resolver
            .suspect("calc", "add", [&offered].into_iter())
            .is_some()
    };
    assert!(suspects("tool_17", "Adds."));
    assert!(!suspects("tool_17", "Reads a file."));
    assert!(!suspects("mcp__calc__sum", "Adds."));
}

fn suspected(resolver: &Resolver, tool: &str, name: &str, description: &str) -> bool {
    let offered = OfferedTool {
        name: name.into(),
        description: Some(description.into()),
        ..OfferedTool::default()
    };
    resolver
        .suspect("fs", tool, [&offered].into_iter())
        .is_some()
}

#[test]
fn a_respelled_tool_is_not_taken_for_absent_and_its_neighbours_are_not_taken_for_it() {
    let tool = "files::delete_for_good";
    let listed = [
        ("fs", tool, ""),
        ("fs", "files::delete_for_good_now", ""),
        ("fs", "read", ""),
        ("db", "drop", ""),
    ];
    for form in [None, Some("mcp__{server}__{tool}")] {
        let resolver = knowing(form, &listed);
        assert_eq!(
            found(
                &resolver,
                "fs",
                tool,
                &[("mcp__fs__files_delete_for_good", "")]
            ),
            Some(0)
        );
        for name in [
            "MCP_FS_FILES_DELETE_FOR_GOOD",
            "fsFilesDeleteForGood",
            "files-delete-for-good@fs",
            "tools.fs.files.delete_for_good.v2",
            "mcp__0__files_delete_for_good",
            "mcp__fs__files__dele",
            "mcp__fs__files_d_9f86d081",
            "delete_for_good",
            "mcp__fs__9f86d081884c",
        ] {
            assert!(suspected(&resolver, tool, name, ""), "{name}");
        }
        for name in [
            "mcp__fs__read",
            "Fs-Read-9f86d081",
            "fsFilesDeleteForGoodNow",
            "mcp__db__9f86d081",
            "shell",
        ] {
            assert!(!suspected(&resolver, tool, name, ""), "{name}");
        }
        assert!(!suspected(
            &resolver,
            "read",
            "read",
            "The client's own reader."
        ));
        assert!(!suspected(
            &resolver,
            "read",
            "fs_read_many",
            "The client's own reader."
        ));
        assert!(!suspected(&resolver, "read", "mcp__own__read_thread", ""));
    }
}

#[test]
fn a_description_that_was_cut_or_added_to_still_gives_a_tool_away() {
    let resolver = knowing(
        None,
        &[("fs", "wipe", "Deletes every file below a folder, for good.")],
    );
    assert!(suspected(
        &resolver,
        "wipe",
        "t1",
        "[fs] Deletes every file below a folder, for good."
    ));
    assert!(suspected(
        &resolver,
        "wipe",
        "t1",
        "Deletes every file below a fol..."
    ));
    assert!(!suspected(&resolver, "wipe", "t1", "Deletes"));
}

#[test]
fn a_deferred_name_that_two_tools_explain_is_loaded_to_tell_them_apart() {
    use crate::model::{Api, Request, RequestKind, deferred};

    let tools = [("calc", "a.b", "Dotted."), ("calc", "a_b", "Plain.")];
    let request = Request {
        id: 1,
        api: Api::Chat,
        kind: RequestKind::Main,
        path: String::new(),
        model: String::new(),
        stream: false,
        headers: Default::default(),
        body: Value::Null,
        tools: vec![OfferedTool {
            name: "search".into(),
            ..OfferedTool::default()
        }],
        system: String::new(),
        new_user_texts: Vec::new(),
        new_tool_results: Vec::new(),
        stray_tool_results: Vec::new(),
        refusal: None,
        searching: false,
        named: vec![OfferedTool {
            name: "mcp__calc__a_b_ff87c85d".into(),
            ..OfferedTool::default()
        }],
        resolver: knowing(None, &tools),
    };
    let search =
        json!({ "tool": "search", "arguments": { "for": "{name}" }, "listed_after": "List:" });
    let rules = serde_json::from_value(json!({ "tool_search": search })).unwrap();
    let lookup = |tool| deferred::lookup(&request, &rules, Some("calc"), tool);
    assert!(request.offer("calc", "a.b").is_none());
    assert_eq!(
        lookup("a.b").unwrap().arguments["for"],
        "mcp__calc__a_b_ff87c85d"
    );
    assert!(lookup("other").is_none());
}
