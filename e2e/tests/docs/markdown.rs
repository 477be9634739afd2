//! As much of Markdown as the docs use.

use std::fs;
use std::path::Path;

pub struct Page {
    /// From the repository's root.
    pub name: String,
    pub blocks: Vec<Block>,
    /// The numbered lines outside the blocks.
    pub prose: Vec<(usize, String)>,
}

/// A fenced block.
pub struct Block {
    /// The page and the line.
    pub place: String,
    pub language: String,
    pub text: String,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn pages() -> Vec<Page> {
    let names_in = |folder: &'static str| {
        let files = fs::read_dir(root().join(folder)).unwrap();
        files.map(move |file| format!("{folder}/{}", file.unwrap().file_name().display()))
    };
    let mut names: Vec<_> = ["docs", "docs/guides"]
        .into_iter()
        .flat_map(names_in)
        .filter(|name| name.ends_with(".md"))
        .chain(["README.md".into()])
        .collect();
    names.sort();
    names.iter().map(|name| Page::read(name)).collect()
}

pub fn blocks(languages: &[&str]) -> Vec<Block> {
    let all = pages().into_iter().flat_map(|page| page.blocks);
    all.filter(|block| languages.contains(&block.language.as_str()))
        .collect()
}

impl Page {
    pub fn read(name: &str) -> Self {
        Self::new(name, &fs::read_to_string(root().join(name)).unwrap())
    }

    pub fn new(name: &str, text: &str) -> Self {
        let (mut blocks, mut prose) = (Vec::new(), Vec::new());
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let Some((indent, info)) = line.split_once("```").filter(|it| it.0.trim().is_empty())
            else {
                prose.push((number, line.into()));
                continue;
            };
            let inside = lines
                .by_ref()
                .map(|(_, line)| line)
                .take_while(|line| line.trim() != "```");
            blocks.push(Block {
                place: format!("{name}:{number}"),
                language: info.split([',', ' ']).next().unwrap().into(),
                text: inside
                    .flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"])
                    .collect(),
            });
        }
        Self {
            name: name.into(),
            blocks,
            prose,
        }
    }
}
