//! The files that `mcp-rig init` writes.

use super::yaml_text::scalar;

pub(crate) const HELLO: &str = include_str!("templates/hello.yaml");

/// A portable case. With `clients` it runs on them without `--client`.
pub(crate) fn round_trip(clients: &[&str]) -> String {
    let case = include_str!("templates/round_trip.yaml");
    if clients.is_empty() {
        return case.into();
    }
    let names: Vec<_> = clients.iter().map(|name| scalar(name)).collect();
    let line = format!(
        "\n# Without this line the case runs on any client that `--client` names.\nclients: [{}]\n",
        names.join(", ")
    );
    case.replacen('\n', &line, 1)
}

/// A first profile for a client that has none.
pub(crate) fn profile(name: &str, program: &str) -> String {
    let settings = scalar(&format!("~/.{name}/settings.json"));
    let pieces = include_str!("templates/profile.yaml").split("PROGRAM");
    let pieces: Vec<_> = pieces.map(|it| it.replace("SETTINGS", &settings)).collect();
    pieces.join(&scalar(program))
}
