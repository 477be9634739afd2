use super::*;

fn film(events: &[(f64, &str, &str)], times: &[f64], secret: &str) -> Film {
    let mut cast = String::from("{\"width\":20,\"height\":3}\n");
    cast.extend(events.iter().map(|event| format!("{}\n", json!(event))));
    let mut secrets = Secrets::default();
    secrets.add(secret);
    Film::of(&cast, times, &secrets)
}

fn screen_at(film: &Film, at: f64) -> String {
    let mut rows = Vec::new();
    for frame in film.frames.iter().filter(|frame| frame.at <= at) {
        rows.resize(frame.size.rows.into(), String::new());
        for &(row, content) in &frame.changes {
            rows[row] = film.rows[content].iter().map(|run| &*run.text).collect();
        }
    }
    rows.join("\n").trim_end().into()
}

#[test]
fn a_redraw_is_one_frame_unless_an_event_falls_inside_it() {
    let events = [(0.01, "o", "one"), (0.011, "o", "\rtwo")];
    assert_eq!(screen_at(&film(&events, &[], ""), 0.0105), "");
    let looked_at = film(&events, &[0.0105], "");
    assert_eq!(screen_at(&looked_at, 0.0105), "one");
    assert_eq!(screen_at(&looked_at, 0.011), "two");
}

#[test]
fn a_synchronized_frame_shows_at_its_end_or_when_it_is_overdue() {
    let events = [
        (1.0, "o", "\x1b[?2026ha"),
        (1.1, "o", "b\x1b[?2026l"),
        (2.0, "o", "\x1b[?2026hc"),
        (3.0, "m", "1: step"),
    ];
    let film = film(&events, &[], "");
    let screens = [1.05, 1.1, 2.1, 2.2].map(|at| screen_at(&film, at));
    assert_eq!(screens, ["", "ab", "ab", "abc"]);
}

#[test]
fn rows_come_back_after_the_screen_shrinks_and_grows() {
    let events = [
        (1.0, "o", "a"),
        (2.0, "r", "20x2"),
        (3.0, "r", "30x4"),
        (4.0, "o", "\x1b[4Hb"),
    ];
    let film = film(&events, &[], "");
    assert_eq!(film.frames[3].size, Size { cols: 30, rows: 4 });
    assert_eq!(screen_at(&film, 4.0), "a\n\n\nb");
}

#[test]
fn a_flood_has_few_frames_and_its_last_screen() {
    let lines: Vec<_> = (0..5000).map(|it| format!("\r\n{it}")).collect();
    let events: Vec<_> = (1..)
        .zip(&lines)
        .map(|(at, line)| (f64::from(at) / 100.0, "o", &**line))
        .collect();
    let film = film(&events, &[], "");
    assert!(
        film.frames.len() <= MOST_FRAMES + 2,
        "{}",
        film.frames.len()
    );
    assert_eq!(screen_at(&film, 5000.0), "4997\n4998\n4999");
}

#[test]
fn concealed_text_and_a_secret_drawn_backwards_are_in_no_frame() {
    let events = [(
        1.0,
        "o",
        "\x1b[5Gret9\rmsec\r\n\x1b[8mhidden\x1b[m.\u{202e}",
    )];
    assert_eq!(
        screen_at(&film(&events, &[], "msecret9"), 1.0),
        "********\n      ."
    );
}
