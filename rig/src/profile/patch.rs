//! Merging additions into a client's settings.

use serde_json::Value;

/// JSON merge patch: maps merge, `null` removes a key, and anything else replaces.
pub(super) fn merge(target: &mut Value, patch: Value) {
    combine(target, patch, false);
}

/// As [`merge`], but lists grow.
pub(super) fn accumulate(target: &mut Value, addition: Value) {
    combine(target, addition, true);
}

fn combine(target: &mut Value, patch: Value, grow_lists: bool) {
    match (target, patch) {
        (Value::Object(target), Value::Object(patch)) => {
            for (key, value) in patch {
                if value.is_null() {
                    target.shift_remove(&key);
                } else {
                    combine(target.entry(key).or_insert(Value::Null), value, grow_lists);
                }
            }
        }
        (Value::Array(target), Value::Array(patch)) if grow_lists => {
            for item in patch {
                if !target.contains(&item) {
                    target.push(item);
                }
            }
        }
        (target, patch) => *target = patch,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn merging_replaces_lists_and_accumulating_grows_them() {
        let mut value = json!({ "a": { "list": [1], "gone": 1 } });
        accumulate(&mut value, json!({ "a": { "list": [1, 2] } }));
        assert_eq!(value["a"]["list"], json!([1, 2]));
        merge(&mut value, json!({ "a": { "list": [3], "gone": null } }));
        assert_eq!(value, json!({ "a": { "list": [3] } }));
    }
}
