//! The commands in a block of shell.

/// The words of each command, without comments, redirections and leading `NAME=value`.
pub fn commands(script: &str) -> Vec<Vec<String>> {
    let script = script.replace("\\\n", " ");
    let mut commands = Vec::new();
    for line in script.lines() {
        for command in
            words(line).split(|word| ["|", "||", "&&", "&", ";"].contains(&word.as_str()))
        {
            let words = command.iter().skip_while(|word| word.contains('='));
            let is_redirection = |word: &str| word.trim_start_matches('2').starts_with(['<', '>']);
            commands.push(
                words
                    .take_while(|word| !is_redirection(word))
                    .cloned()
                    .collect(),
            );
        }
    }
    commands.retain(|words: &Vec<String>| !words.is_empty());
    commands
}

fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in line.chars() {
        match (quote, c) {
            (None, '#') if word.is_none() => break,
            (None, ' ' | '\t') => words.extend(word.take()),
            (None, ';') => words.extend(word.take().into_iter().chain([";".into()])),
            (None, '"' | '\'') => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            (Some(opening), _) if opening == c => quote = None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}

#[test]
fn a_script_is_split_as_a_shell_would() {
    let script = "# none\nA=1 one 'a b' \\\n  c#d >file && two \"\"; three # four\n";
    assert_eq!(
        commands(script),
        [&["one", "a b", "c#d"][..], &["two", ""], &["three"]]
    );
}
