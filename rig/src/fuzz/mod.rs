//! What `cargo xtask fuzz` feeds: every parser that this project wrote. A panic or a hang is a finding.

mod wire;

use std::path::Path;

use crate::case::Case;
use crate::eval::Evaluation;
use crate::runner::runtime;
use crate::terminal::{Emulator, SearchProgress, Size};
use crate::{Profile, Text};

type Target = fn(&[u8]);

const TARGETS: [(&str, Target); 9] = [
    ("case", |data| {
        in_file("yaml", data, |path| drop(Case::load(path)))
    }),
    ("profile", |data| {
        in_file("yaml", data, |path| drop(Profile::load(path)))
    }),
    ("evaluation", evaluation),
    ("terminal", terminal),
    ("stdio", |data| block_on(wire::stdio(data))),
    ("http", |data| block_on(wire::http(data))),
    ("model", |data| block_on(wire::model(data))),
    ("upstream", |data| block_on(wire::upstream(data))),
    ("live", |data| block_on(wire::live(data))),
];

/// The target of this name.
pub fn target(name: &str) -> Option<Target> {
    TARGETS.iter().find(|it| it.0 == name).map(|it| it.1)
}

fn block_on(work: impl Future<Output = ()>) {
    runtime().unwrap().block_on(work);
}

fn in_file(ending: &str, data: &[u8], read: impl Fn(&Path)) {
    let file = tempfile::NamedTempFile::with_suffix(format!(".{ending}")).unwrap();
    std::fs::write(&file, data).unwrap();
    read(file.path());
}

fn evaluation(data: &[u8]) {
    let ending = if data.starts_with(b"<") {
        "xml"
    } else {
        "yaml"
    };
    in_file(ending, data, |path| drop(Evaluation::load(path)));
}

/// The first three bytes choose the terminal's sides and the size of a chunk.
fn terminal(data: &[u8]) {
    let [cols, rows, chunk, stream @ ..] = data else {
        return;
    };
    let size =
        |cols: &u8, rows: &u8| Size::new((cols % 30 + 2).into(), (rows % 30 + 2).into()).unwrap();
    let seen = |chunk: usize| {
        let mut emulator = Emulator::new(size(cols, rows));
        let mut answers: Vec<_> = stream
            .chunks(chunk)
            .flat_map(|it| emulator.feed(it))
            .collect();
        answers.extend(emulator.end_frame());
        let before = emulator.rendered();
        emulator.resize(size(rows, cols));
        let pattern = Text::new("a b").compile().unwrap();
        let found = emulator.find(&pattern, &mut SearchProgress::default());
        drop(emulator.styled_rows());
        (
            before,
            emulator.rendered(),
            answers,
            found,
            emulator.status().to_owned(),
        )
    };
    assert_eq!(seen(usize::from(chunk % 16 + 1)), seen(usize::MAX));
}

#[test]
fn every_target_has_seeds_and_survives_them() {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../e2e/fuzz/seeds");
    for (name, _) in TARGETS {
        let files: Vec<_> = seeds.join(name).read_dir().unwrap().flatten().collect();
        assert!(!files.is_empty(), "{name}");
        for file in files {
            target(name).unwrap()(&std::fs::read(file.path()).unwrap());
        }
    }
}
