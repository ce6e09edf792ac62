//! Writes the dashboard of a recording as an asciicast, version 2, which asciinema plays.
//!
//! The file has a line of JSON for its header, and then one for each frame or marker:
//! <https://docs.asciinema.org/manual/asciicast/v2/>.

mod steps;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::Backend;
use ratatui::layout::Size;
use serde_json::json;

pub use steps::{last_fight, steps_of_turns};

use crate::config::Settings;
use crate::grid::Pos;
use crate::scene::{Attitude, Scene};
use crate::screen::{Capabilities, Dashboard, Description, LogTail, Tense, Timeline};
use crate::store::recording::{Playhead, Recording};
use crate::terminal::CompactBackend;
use crate::text::{LogRules, sanitized, truncated};
use crate::ui::Renderer;

/// This shows a whole floor of the shipped rulesets, and the sidebar.
const SIZE: Size = Size::new(120, 36);
/// A cast is watched elsewhere, so the terminal that it is made on plays no part.
const MAX_NAME_WIDTH: usize = 12;

// How long a frame stays.
const FIGHT_FRAME: Duration = Duration::from_millis(300);
const WALK_FRAME: Duration = Duration::from_millis(30);
const REST_FRAME: Duration = Duration::from_millis(5);
const NEW_FLOOR_FRAME: Duration = Duration::from_millis(800);
const LAST_FRAME: Duration = Duration::from_secs(2);

/// Writes a frame for each of the `steps`, in the theme and layout of `settings`.
pub fn write(
    recording: &Recording,
    steps: RangeInclusive<u64>,
    settings: &Settings,
    out: &mut dyn Write,
) -> io::Result<()> {
    let header = json!({
        "version": 2,
        "width": SIZE.width,
        "height": SIZE.height,
        "title": format!("Undercroft: {}", sanitized(&recording.header.setup.name)),
        "env": { "TERM": "xterm-256color" },
    });
    writeln!(out, "{header}")?;

    let mut terminal = Terminal::new(CompactBackend::new(SIZE))?;
    terminal.backend_mut().clear()?;
    let mut renderer = Renderer::new(Capabilities::FULL);
    let mut playhead = Playhead::new(recording.clone(), *steps.start());
    let last_step = recording.last_step().min(*steps.end());
    let mut time = Duration::ZERO;
    let mut previous: Option<Place> = None;

    loop {
        let scene = playhead.scene();
        let is_new_floor = previous.is_none_or(|place| place.depth != scene.depth);
        if is_new_floor {
            write_event(out, time, "m", &floor_label(scene))?;
        }
        let description = describe(&playhead, settings);
        terminal.draw(|frame| {
            renderer.draw(frame, &description);
        })?;
        let bytes = terminal.backend_mut().take_bytes();
        if !bytes.is_empty() {
            write_event(out, time, "o", &String::from_utf8_lossy(&bytes))?;
        }
        if playhead.step() >= last_step {
            break;
        }

        time += frame_length(&playhead, previous);
        previous = Some(Place {
            depth: scene.depth,
            pos: scene.hero_pos,
        });
        playhead.seek(playhead.step() + 1);
    }

    // This leaves the viewer's terminal in its own colours, with the cursor on the last row.
    let restore = format!("\x1b[0m\x1b[{};1H\x1b[?25h", SIZE.height);
    write_event(out, time + LAST_FRAME, "o", &restore)
}

/// Where the hero was in a frame.
#[derive(Clone, Copy)]
struct Place {
    depth: u32,
    pos: Pos,
}

/// `code` is "o" for output and "m" for a marker.
fn write_event(out: &mut dyn Write, time: Duration, code: &str, data: &str) -> io::Result<()> {
    let seconds = time.as_millis() as f64 / 1000.0;
    writeln!(out, "{}", json!([seconds, code, data]))
}

fn floor_label(scene: &Scene) -> String {
    if scene.region.is_empty() {
        format!("Floor {}", scene.depth)
    } else {
        format!("Floor {}: {}", scene.depth, sanitized(&scene.region))
    }
}

fn frame_length(playhead: &Playhead, previous: Option<Place>) -> Duration {
    let scene = playhead.scene();
    let Some(previous) = previous.filter(|place| place.depth == scene.depth) else {
        return NEW_FLOOR_FRAME;
    };
    let mut monsters = scene.monsters.iter();
    let is_hunted =
        monsters.any(|it| matches!(it.attitude, Attitude::Hunting | Attitude::Striking));
    let latest = playhead.recent_log().entries().iter().rev();
    let has_blows = latest
        .take_while(|entry| entry.message.step == playhead.step())
        .any(|entry| steps::is_blow(&entry.message));

    if is_hunted || has_blows {
        FIGHT_FRAME
    } else if previous.pos == scene.hero_pos {
        REST_FRAME
    } else {
        WALK_FRAME
    }
}

/// Describes the dashboard as `undercroft replay` shows it, but with no keys to press.
fn describe<'a>(playhead: &'a Playhead, settings: &'a Settings) -> Description<'a> {
    let recording = playhead.recording();
    let log = LogTail {
        log: playhead.recent_log(),
        rules: LogRules {
            rules: &settings.log.rules,
            hides_misses: false,
        },
        news_from: playhead.step(),
        anchor: None,
    };
    let mut dashboard = Dashboard::new(playhead.scene(), Tense::Past, log);
    dashboard.damage_taken = playhead.damage_taken();
    dashboard.timeline = Some(Timeline {
        title: truncated(&recording.header.setup.name, MAX_NAME_WIDTH).to_owned(),
        step: playhead.step(),
        last_step: recording.last_step(),
        speed: String::new(),
    });
    Description {
        screen: dashboard.into(),
        backdrop: None,
        hints: Vec::new(),
        sidebar_toggled: false,
        settings,
    }
}
