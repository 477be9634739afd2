//! Writes docs/options.md.

use clap::{Arg, Command};

const OPENING: &str = "\
# Options

Every command of `mcp-rig`, with its arguments and options. This page is generated from the definitions that `--help` prints.
[Commands](commands.md) explains how they work together.
";

pub fn page(program: &Command) -> String {
    let mut program = program.clone().disable_help_subcommand(true);
    program.build();
    let mut page = format!("{OPENING}\n| Command | Purpose |\n|---|---|\n");
    let about = |command: &Command| command.get_about().unwrap().to_string();
    for command in program.get_subcommands() {
        page += &format!(
            "| [`{0}`](#{0}) | {1} |\n",
            command.get_name(),
            text(&about(command))
        );
    }
    for command in program.get_subcommands() {
        let usage = command.clone().render_usage().to_string();
        let usage = usage.trim_start_matches("Usage: ");
        page += &format!("\n## `{}`\n\n```text\n{usage}\n```\n", command.get_name());
        let arguments = command
            .get_arguments()
            .filter(|it| !it.is_hide_set() && it.get_id() != "help");
        let mut arguments: Vec<_> = arguments.collect();
        arguments.sort_by_key(|it| !it.is_positional());
        if !arguments.is_empty() {
            page += "\n| Argument | Meaning | Default |\n|---|---|---|\n";
            page.extend(arguments.into_iter().map(row));
        }
    }
    page
}

fn row(argument: &Arg) -> String {
    let help = argument
        .get_help()
        .unwrap_or_else(|| panic!("{argument} has no help"))
        .to_string();
    let (meaning, described) = match help.split_once(" [default: ") {
        Some((meaning, default)) => (meaning, Some(text(default.trim_end_matches(']')))),
        None => (help.as_str(), None),
    };
    let mut meaning = text(meaning);
    let mut defaults: Vec<_> = argument
        .get_env()
        .map(|name| format!("`${}`", name.display()))
        .into_iter()
        .collect();
    defaults.extend(described);
    if argument.get_action().takes_values() {
        defaults.extend(
            argument
                .get_default_values()
                .iter()
                .map(|it| format!("`{}`", it.display())),
        );
        let values = argument.get_possible_values();
        let values: Vec<_> = values
            .iter()
            .map(|it| format!("`{}`", it.get_name()))
            .collect();
        if !values.is_empty() {
            meaning += &format!(". One of {}", values.join(", "));
        }
    }
    let short = argument
        .get_short()
        .map(|letter| format!("-{letter}, "))
        .unwrap_or_default();
    let name = format!("{short}{argument}").replace('|', "\\|");
    format!("| `{name}` | {meaning} | {} |\n", defaults.join(", then "))
}

fn text(help: &str) -> String {
    help.replace('|', "\\|")
}
