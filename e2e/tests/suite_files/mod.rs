//! The built-in suite and the tables about it, as their files have them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

/// Each case by its path without the ending, such as `http/expired_session`.
pub fn cases() -> BTreeMap<String, Value> {
    read_all("../rig/suite")
}

/// The YAML files below this folder of the package, named in the same way.
pub fn read_all<T: DeserializeOwned>(folder: &str) -> BTreeMap<String, T> {
    let read = |path: &Path| {
        let name = path.strip_prefix(folder).unwrap().with_extension("");
        let content = serde_saphyr::from_str(&fs::read_to_string(path).unwrap());
        let content = content.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (name.to_string_lossy().into_owned(), content)
    };
    let files = glob::glob(&format!("{folder}/**/[!_]*.yaml")).unwrap();
    files.map(|path| read(&path.unwrap())).collect()
}
