use serde_json::json;

use super::*;

#[test]
fn each_form_can_hold_and_fail() {
    for (subset, good, bad) in [
        (
            json!({ "a": 2 }),
            json!({ "a": 2.0, "b": 1 }),
            json!({ "a": "2" }),
        ),
        (json!({ "a": null }), json!({ "a": null }), json!({})),
        (
            json!([{ "a": 1 }]),
            json!([{ "a": 1, "b": 2 }]),
            json!([{ "a": 1 }, 2]),
        ),
        (
            json!({ "a": { "$absent": true } }),
            json!({}),
            json!({ "a": null }),
        ),
        (
            json!({ "a": { "$absent": false } }),
            json!({ "a": null }),
            json!({}),
        ),
        (json!({ "$equals": {} }), json!({}), json!({ "a": 1 })),
        (json!({ "$regex": "^a+$" }), json!("aa"), json!("ab")),
        (json!({ "$contains": "b" }), json!("abc"), json!("ac")),
        (
            json!({ "$contains": { "a": 1 } }),
            json!([0, { "a": 1 }]),
            json!([0]),
        ),
        (json!({ "$regex": "a" }), json!("a"), json!(["a"])),
        (json!({ "$contains": "a" }), json!(["a"]), json!(["ab"])),
        (
            json!({ "$contains": { "a": 1 } }),
            json!([{ "a": 1 }]),
            json!({ "a": 1 }),
        ),
        (
            json!({ "$not": { "$contains": "b" } }),
            json!([{ "a": "c" }]),
            json!([{ "a": "abc" }]),
        ),
        (json!({ "$not": 1 }), json!(2), json!(1)),
        (
            json!({ "$not": { "$contains": "b" } }),
            json!({ "a": ["c"] }),
            json!({ "a": ["abc"] }),
        ),
        (
            json!({ "$not": { "$contains": "b" } }),
            json!({ "a": 1 }),
            json!({ "b": 1 }),
        ),
        (
            json!({ "$not": { "$contains": 12 } }),
            json!("a13"),
            json!("a12"),
        ),
        (
            json!({ "$not": { "$contains": { "a": 1 } } }),
            json!({ "a": 2 }),
            json!({ "b": { "a": 1 } }),
        ),
        (
            json!({ "$not": { "$regex": "^b" } }),
            json!([{ "a": "ab" }]),
            json!([{ "a": "ba" }]),
        ),
        (
            json!({ "a": { "$not": { "$regex": "b" } } }),
            json!({ "a": "c" }),
            json!({}),
        ),
        (
            json!({ "a": { "$not": true } }),
            json!({}),
            json!({ "a": true }),
        ),
        (
            json!({ "$ref": "#/a" }),
            json!({ "$ref": "#/a" }),
            json!({}),
        ),
    ] {
        let subset = Subset::try_from(subset).unwrap();
        assert_eq!(subset.difference("it", Some(&good)), None, "{subset}");
        assert!(subset.difference("it", Some(&bad)).is_some(), "{subset}");
    }
}

#[test]
fn header_names_lose_their_case_under_an_operator_too() {
    let headers = json!({ "authorization": "Abc" });
    let holds = |subset| {
        let subset = Subset::try_from(subset).unwrap().with_lower_case_keys();
        subset.difference("headers", Some(&headers)).is_none()
    };
    assert!(holds(json!({ "$equals": { "Authorization": "Abc" } })));
    assert!(holds(json!({ "$not": { "Authorization": "abc" } })));
    assert!(!holds(json!({ "$not": { "Authorization": "Abc" } })));
}

#[test]
fn wrong_operators_are_refused() {
    for subset in [
        json!({ "$regx": "a" }),
        json!({ "$regex": "(" }),
        json!({ "$not": 1, "a": 1 }),
    ] {
        assert!(Subset::try_from(subset).is_err());
    }
}

#[test]
fn a_text_is_found_at_any_depth_of_a_map() {
    let request = json!({ "messages": [{ "content": "find the marker" }] });
    let holds = |subset| {
        Subset::try_from(subset)
            .unwrap()
            .difference("it", Some(&request))
            .is_none()
    };
    assert!(holds(json!({ "$contains": "marker" })));
    assert!(holds(json!({ "messages": { "$regex": "^find" } })));
    assert!(!holds(json!({ "$contains": "other" })));
}

#[test]
fn what_it_rules_out_plays_no_part_in_selecting() {
    let subset = json!({ "name": "echo", "text": { "$not": { "$contains": "secret" } }, "force": { "$absent": true } });
    let subset = Subset::try_from(subset).unwrap();
    let holds = |actual: Value| {
        [Reading::Whole, Reading::Selecting, Reading::Forbidding]
            .map(|it| subset.read("", Some(&actual), it).is_none())
    };
    assert!(subset.rules_out());
    assert_eq!(holds(json!({ "name": "echo", "text": "hi" })), [true; 3]);
    assert_eq!(
        holds(json!({ "name": "other", "text": "secret" })),
        [false; 3]
    );
    assert_eq!(
        holds(json!({ "name": "echo", "text": "secret" })),
        [false, true, false]
    );
    assert_eq!(
        holds(json!({ "name": "echo", "text": "", "force": 1 })),
        [false, true, false]
    );
    assert_eq!(holds(json!({ "name": "echo" })), [false, true, true]);
}
