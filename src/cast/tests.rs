//! Reads casts back, and plays them on an emulated terminal.

use serde_json::Value;

use super::steps::TurnsError;
use super::*;
use crate::config::ConfigSources;
use crate::game::Action;
use crate::session::tests::{bot_play, new_run};

// In an asciicast, an event is `[time, code, data]`. These are the codes.
const OUTPUT: &str = "o";
const MARKER: &str = "m";

/// The lines of a cast: its header, and then its events.
fn cast_of(recording: &Recording, steps: RangeInclusive<u64>) -> Vec<Value> {
    let settings = ConfigSources::default().load().config.settings;
    let mut bytes = Vec::new();
    write(recording, steps, &settings, &mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str(line).unwrap());
    lines.collect()
}

fn data_of<'a>(cast: &'a [Value], code: &str) -> Vec<&'a str> {
    let events = cast[1..].iter().filter(|event| event[1] == code);
    events.map(|event| event[2].as_str().unwrap()).collect()
}

fn last_frame(cast: &[Value]) -> String {
    let rows = SIZE.height.try_into().unwrap();
    let mut emulator = vt100::Parser::new(rows, SIZE.width.try_into().unwrap(), 0);
    emulator.process(data_of(cast, OUTPUT).concat().as_bytes());
    let rows = emulator.screen().rows(0, SIZE.width);
    rows.map(|row| row.trim_end().to_owned() + "\n").collect()
}

#[test]
fn a_cast_marks_each_floor_and_ends_on_the_last_scene() {
    let play = bot_play(1, 500);
    let recording = play.run.recording();
    let cast = cast_of(&recording, 0..=u64::MAX);
    assert_eq!(cast[0]["version"], 2);

    let mut depths: Vec<u32> = play.scenes.iter().map(|scene| scene.depth).collect();
    depths.dedup();
    assert!(depths.len() > 1);
    let floors: Vec<String> = depths.iter().map(|it| format!("Floor {it}")).collect();
    assert_eq!(data_of(&cast, MARKER), floors);

    let times: Vec<f64> = cast[1..].iter().map(|it| it[0].as_f64().unwrap()).collect();
    assert!(times.is_sorted());
    let has_pause = |length: Duration| {
        let mut pauses = times.windows(2).map(|pair| pair[1] - pair[0]);
        pauses.any(|pause| (pause - length.as_secs_f64()).abs() < 1e-6)
    };
    assert!(has_pause(FIGHT_FRAME) && has_pause(WALK_FRAME));

    // Each frame sends only what changed. All 500 must give the same screen as step 500 drawn alone.
    assert_eq!(
        last_frame(&cast),
        last_frame(&cast_of(&recording, 500..=500))
    );
    assert!(last_frame(&cast).contains(&format!("turn {}", play.run.view().turn())));
}

#[test]
fn a_users_text_stays_text() {
    let mut run = new_run(1);
    run.note("a \"quote\" \\ \x1b]0;title\x07 \u{9b}2J");
    let cast = cast_of(&run.recording(), 0..=1);
    let output = data_of(&cast, "o").concat();
    assert!(!output.contains("\x1b]") && !output.contains(['\x07', '\u{9b}']));
    assert!(last_frame(&cast).contains("a \"quote\" \\"));
}

#[test]
fn turns_become_steps_or_a_clear_error() {
    let mut run = new_run(1);
    for _ in 0..5 {
        run.act(Action::Wait).unwrap();
        run.note("Each turn has two steps.");
    }
    let recording = run.recording();
    let steps = |from, to| steps_of_turns(&recording, from..=to);
    assert_eq!(steps(0, u64::MAX), Ok(0..=10));
    // Turn 2 begins with step 3, and turn 3 ends with the note that is step 6.
    assert_eq!(steps(2, 3), Ok(3..=6));
    assert_eq!(steps(3, 2), Err(TurnsError::Backwards { from: 3, to: 2 }));
    assert_eq!(
        steps(6, 9),
        Err(TurnsError::PastTheEnd { from: 6, last: 5 })
    );
}
