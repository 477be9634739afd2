//! Prompts that are a slash command. Enter alone could take a suggestion instead, or send the line to the model.

use crate::client::{Client, Driver, Look, Watch};
use crate::error::Result;

/// The first word, if that is `/` and a name. A second slash makes it a path.
pub(super) fn command_in(text: &str) -> Option<&str> {
    let word = text.split(char::is_whitespace).next()?;
    let name = word.strip_prefix('/')?;
    (!name.is_empty() && !name.contains('/')).then_some(word)
}

/// Whether the model's text is just this line, after any tagged notes of the client, such as the date.
pub(super) fn is_only(text: &str, line: &str) -> bool {
    let before = text.trim().strip_suffix(line).map(str::trim_end);
    before.is_some_and(|it| it.is_empty() || it.starts_with('<') && it.ends_with('>'))
}

impl Client {
    pub(super) async fn run_command(&mut self, command: &str, text: &str) -> Result {
        self.begin_turn()?;
        self.turns().command = Some(text.trim().into());
        let is_typed = !matches!(self.driver, Driver::Pipes { .. });
        match self
            .profile()
            .filter(|it| is_typed && it.supports("slash_command"))
        {
            Some(profile) => {
                let mut variables = self.setup.variables.with("text", text.trim_end());
                variables.set("command", command);
                variables.set("name", profile.listed_name(&command[1..]));
                variables.set("args", text[command.len()..].trim_end());
                let hint = "to send a line that may be no command, write `prompt: { text: ..., confirm: false }`";
                let played = self.play_action("slash_command", variables).await;
                played.map_err(|error| error.with_line(hint))?;
            }
            None => self.enter_prompt(text).await?,
        }
        // No event says that a line will not reach the model. One that comes later fails a later step.
        let look = || Look::when(self.turns().command.is_none());
        let _ = self
            .wait_for("the command", Watch::Terminal, self.redraw_time(), look)
            .await;
        self.check_health()
    }

    pub(in crate::client) fn check_command(&self) -> Result {
        let misread = self.turns().misread_command.clone();
        misread.map_or(Ok(()), |command| {
            let problem =
                format!("the client did not run `{command}`, but sent it to the model as text");
            Err(self
                .failure(problem)
                .with_line("if that is meant, write `prompt: { text: ..., confirm: false }`"))
        })
    }
}

#[test]
fn a_command_that_was_expanded_is_not_taken_for_text() {
    let texts = [
        "/sow\n",
        "<date>1</date>\n\n/sow",
        "<name>/sow</name>",
        "Plant them\n\n/sow",
    ];
    assert_eq!(
        texts.map(|it| is_only(it, "/sow")),
        [true, true, false, false]
    );
}

#[test]
fn a_path_is_no_command() {
    let found = ["/mcp list", "/a:b\nc", "/etc/hosts is", "/ a", "a /b"].map(command_in);
    assert_eq!(found, [Some("/mcp"), Some("/a:b"), None, None, None]);
}
