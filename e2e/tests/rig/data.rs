//! What the pinned installs and the built-in suite promise each other.

use std::fs;
use std::path::Path;

use mcp_rig::Profile;
use serde_json::Value;

#[test]
fn each_pinned_version_is_the_one_that_its_profile_names() {
    for pin in fs::read_dir("clients").unwrap().map(Result::unwrap) {
        let profile = Profile::load(pin.file_name()).unwrap();
        // Only npm's packages have a lock file here.
        let Ok(lock) = fs::read(pin.path().join("package-lock.json")) else {
            continue;
        };
        let lock: Value = serde_json::from_slice(&lock).unwrap();
        let pinned = lock["packages"][""]["dependencies"].as_object().unwrap();
        let named = profile.name().split_once('@').map(|(_, version)| version);
        let pinned = pinned.values().next().unwrap();
        assert_eq!(named.or(profile.version()), pinned.as_str(), "{pin:?}");
    }
}

fn texts_below(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                texts_below(&path)
            } else {
                vec![fs::read_to_string(path).unwrap()]
            }
        })
        .collect()
}

#[test]
fn each_known_failure_has_been_checked() {
    for list in texts_below(Path::new("known-failures")) {
        assert!(!list.contains("TO CHECK"), "{list}");
    }
}
