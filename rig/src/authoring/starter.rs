//! The files that `mcp-rig init` writes.

use crate::yaml::write::scalar;

pub(crate) const HELLO: &str = include_str!("templates/hello.yaml");
pub(crate) const ROUND_TRIP: &str = include_str!("templates/round_trip.yaml");
pub(crate) const GATEWAY: &str = include_str!("templates/gateway.yaml");

/// The portable case, made to run on these clients without `--client`.
pub(crate) fn for_clients(case: &str, clients: &[&str]) -> String {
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
