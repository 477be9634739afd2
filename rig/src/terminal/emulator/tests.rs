use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Text;

fn after(output: &str) -> Emulator {
    let mut emulator = Emulator::new(Size { cols: 20, rows: 4 });
    emulator.feed(output.as_bytes());
    emulator
}

fn sees(emulator: &Emulator, text: impl Into<Text>) -> bool {
    let pattern = text.into().compile().unwrap();
    emulator
        .find(&pattern, &mut SearchProgress::default())
        .is_some()
}

#[test]
fn erased_text_counts_only_until_the_next_input() {
    for erase in [
        "\r\x1b[K",
        "\x1b[2J",
        "\x1bc",
        "\x1b[H\x1b[M",
        "\r\x1b[9X",
        "\r\n\x1b[1J",
        "\rxxxxxx",
    ] {
        let mut emulator = after(&format!("secret{erase}"));
        assert!(sees(&emulator, "secret"), "{erase:?}");
        emulator.mark_input();
        assert!(!sees(&emulator, "secret"), "{erase:?}");
    }
}

#[test]
fn text_of_a_closed_alternate_screen_is_gone() {
    for mode in [47, 1047, 1049] {
        let mut emulator = after(&format!("\x1b[?{mode}hsecret\x1b[?{mode}l"));
        emulator.mark_input();
        assert!(!sees(&emulator, "secret"), "{mode}");
    }
}

#[test]
fn pieces_that_were_never_side_by_side_are_not_joined() {
    for between in [
        "\x1b[3;9H",
        "\r",
        "\x1b[2K",
        "\r\x1b[K\x1b[4G",
        "\x1b[2J",
        "\x08",
        "\n",
        "\x1b[S",
    ] {
        assert!(
            !sees(&after(&format!("con{between}nected")), "connected"),
            "{between:?}"
        );
    }
    assert!(!sees(
        &after("not\x1b[4;9Hready\x1b[2;1Hx\x1b[2J"),
        "not ready"
    ));
    assert!(sees(&after("not\x1b[2Cready\x1b[2J"), "not ready"));
}

#[test]
fn a_redrawn_part_of_a_word_is_no_word() {
    let mut emulator = after("Disconnected");
    emulator.mark_input();
    emulator.feed(b"\x1b[4Gconnected");
    assert!(!sees(&emulator, Text::new("connected").word()));
}

#[test]
fn concealed_text_is_not_seen() {
    assert!(!sees(&after("\x1b[8msecret\x1b[0m"), "secret"));
}

#[test]
fn a_wrapped_word_is_whole_across_the_top_edge() {
    let mut emulator = after("0123456789012345 tool_name\r\n\r\n\r\nlast");
    emulator.mark_input();
    assert!(sees(&emulator, "tool_name"));
}

#[test]
fn a_redraw_is_not_a_new_occurrence() {
    let done = Text::new("done").compile().unwrap();
    let history = "done\r\n1\r\n2\r\n3\r\n4\r\n";
    let mut emulator = after(history);
    emulator.mark_input();
    emulator.feed(format!("\x1b[2J\x1b[3J\x1b[H{history}").as_bytes());
    assert_eq!(emulator.count_new(&done), 0);
    emulator.feed(b"done");
    assert_eq!(emulator.count_new(&done), 1);

    let mut emulator = after("done\x1b[?1049h");
    emulator.mark_input();
    emulator.feed(b"\x1b[?1049l");
    assert_eq!(emulator.count_new(&done), 0);

    assert_eq!(after("done\x1b[2K").count_new(&done), 1);
}

#[test]
fn an_erased_row_no_longer_continues_the_one_above() {
    let wrapped = "0123456789012345 conXX";
    for erase in [
        "\r\x1b[2K",
        "\r\x1b[K",
        "\r\x1b[J",
        "\n\n\n\x1b[2J\x1b[H",
        "\n\n\n\x1b[H\x1b[J",
    ] {
        assert!(
            !sees(&after(&format!("{wrapped}{erase}nected")), "connected"),
            "{erase:?}"
        );
    }
}

#[test]
fn queries_are_answered_in_order() {
    let answers = after("").feed(b"\x1b]11;?\x07\x1b[2;3H\x1b[6n\x1b[?u\x1b[c");
    assert_eq!(
        String::from_utf8(answers).unwrap(),
        "\x1b]11;rgb:0000/0000/0000\x07\x1b[2;3R\x1b[?6c"
    );
}

#[test]
fn a_frame_shows_whole_or_after_its_deadline() {
    let mut emulator = after("\x1b[?2026hhalf");
    assert!(!sees(&emulator, "half") && emulator.frame_deadline().is_some());
    emulator.end_frame();
    assert!(sees(&emulator, "half"));
}

const PIECES: &[&str] = &[
    "· ✓",
    "é a界",
    "word ",
    "\r\n",
    "\x1b[1;32m",
    "\x1b[2J",
    "\x1b[K",
    "\x1b[2;5H",
    "\x1b[?2026h",
    "\x1b[?2026l",
    "\x1b[?1049h",
    "\x1b[?1049l",
    "\x1b]0;t·i\x07",
    "⚠\u{fe0f}",
    "\t",
    "\x1bM",
    "\x1b[2;3r",
    "\x1b[6n",
    "🟢",
    "\x1b]7501;state=a\x07",
    "\x1b]7501;state=b\x1b\\",
    "\x1b[4h",
    "\x1b[4l",
    "\x1b[8m",
    "\x1b[m",
    "\x1b[9b",
    "\x08",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(500)
    })]

    #[test]
    fn chunking_does_not_change_what_is_seen(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..60),
        sizes in prop::collection::vec(1..9usize, 1..20),
    ) {
        let stream = pieces.concat().into_bytes();
        let outcome = |sizes: &[usize]| {
            let mut emulator = after("");
            let (mut rest, mut answers) = (&stream[..], Vec::new());
            for size in sizes.iter().cycle() {
                let (chunk, tail) = rest.split_at(rest.len().min(*size));
                answers.extend(emulator.feed(chunk));
                rest = tail;
                if rest.is_empty() {
                    break;
                }
            }
            answers.extend(emulator.end_frame());
            let written = emulator.canvas.transcript.log.around_and_after(0);
            (emulator.rendered(), written, emulator.title, emulator.status.last, answers)
        };
        prop_assert_eq!(outcome(&sizes), outcome(&[usize::MAX]));
    }

    #[test]
    fn the_quick_way_to_put_a_character_changes_no_cell(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..60),
    ) {
        // Having once chosen line drawing, a program gets the grid's own way.
        let [quick, slow] = ["", "\x1b(0\x1b(B"].map(|start| after(&format!("{start}{}", pieces.concat())));
        let cells = |emulator: &Emulator| {
            let grid = emulator.canvas.term.grid();
            let cells: Vec<_> = grid.display_iter().map(|it| it.cell.clone()).collect();
            (cells, grid.cursor.clone(), emulator.rendered())
        };
        prop_assert_eq!(cells(&quick), cells(&slow));
    }
}
