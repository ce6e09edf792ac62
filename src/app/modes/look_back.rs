//! Examines a recorded moment: its dashboard, its pack, and a cursor on its map.

use super::aim::nearest_first;
use super::menu::Menu;
use super::pointer::Pointer;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::grid::Pos;
use crate::input::{GameCommand, Key, MouseAction, ReplayCommand, TargetCommand};
use crate::scene::Scene;
use crate::screen::{Dashboard, Hint, LogTail, MapCursor, MenuRow, MouseTarget, Screen, Tense};
use crate::store::recording::{Playhead, RecordedScene};
use crate::text::Log;

/// Describes the dashboard as it was at `step`. `log` ends at that step.
pub fn past_dashboard<'a>(
    scene: &'a Scene,
    log: &'a Log,
    step: u64,
    state: &'a State,
) -> Dashboard<'a> {
    let tail = LogTail {
        log,
        rules: state.log_rules(),
        news_from: step,
        anchor: None,
    };
    Dashboard::new(scene, Tense::Past, tail)
}

/// Handles a key that is no command of a recording. Of the dashboard's keys, only help works there.
pub fn open_help_if_asked(key: Key, state: &State) -> Next {
    match state.keymap().command(key) {
        Some(GameCommand::Help) => Next::Command(GameCommand::Help),
        _ => Next::Stay,
    }
}

/// Opens a list of what the pack held at a recorded moment.
pub fn show_pack(moment: &RecordedScene) -> Next {
    let title = format!("The pack at turn {}", moment.scene.turn);
    let Some(pack) = moment.details.pack.as_deref() else {
        let reason = "Version 1.0 did not record the pack. Play on from here to see it.";
        return Next::open(Menu::message(title, reason));
    };
    if pack.is_empty() {
        return Next::open(Menu::message(title, "It was empty."));
    }

    let mut menu = Menu::new(title);
    for item in pack {
        let row = MenuRow::new(&item.name)
            .letter(item.letter)
            .symbol(item.symbol)
            .note(if item.is_equipped { "equipped" } else { "" })
            .detail(&item.description);
        menu.add(row, |_| Next::Close);
    }
    Next::open(menu)
}

/// Look mode on the map as it was at a recorded moment.
pub struct LookBack {
    moment: RecordedScene,
    log: Log,
    step: u64,
    pointer: Pointer,
}

impl LookBack {
    pub fn at(playhead: &Playhead) -> Self {
        let scene = playhead.scene();
        let mut stops: Vec<Pos> = scene.monsters.iter().map(|monster| monster.pos).collect();
        let mut things: Vec<Pos> = scene.things.iter().map(|thing| thing.pos).collect();
        things.retain(|pos| !stops.contains(pos));
        stops.extend(nearest_first(things, scene.hero_pos));

        Self {
            moment: playhead.recorded_scene().clone(),
            log: playhead.recent_log().clone(),
            step: playhead.step(),
            pointer: Pointer::new(stops, scene.hero_pos, scene.known_map.bounds()),
        }
    }
}

impl Mode for LookBack {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let keymap = state.keymap();
        if let Some(command) = keymap.command(key) {
            match command {
                TargetCommand::Confirm | TargetCommand::Cancel => return Next::Close,
                TargetCommand::Next => self.pointer.go_to_next_stop(),
                TargetCommand::Previous => self.pointer.go_to_previous_stop(),
            }
        } else if let Some(GameCommand::Move(dir)) = keymap.command(key) {
            self.pointer.step(dir);
        } else if let Some(GameCommand::Run(dir)) = keymap.command(key) {
            self.pointer.leap(dir);
        } else if keymap.command(key) == Some(ReplayCommand::Look) {
            return Next::Close;
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, _: &mut State) -> Next {
        match (mouse, target) {
            (MouseAction::RightClick, _) => return Next::Close,
            (MouseAction::Click, MouseTarget::Cell(pos)) => self.pointer.move_to(pos),
            _ => {}
        }
        Next::Stay
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        let scene = &self.moment.scene;
        let pos = self.pointer.pos();
        let (title, text) = self.moment.details.describe_cell(scene, pos);

        let mut dashboard = past_dashboard(scene, &self.log, self.step, state);
        dashboard.status.text = format!("Looking back at turn {}.", scene.turn);
        dashboard.set_cursor(MapCursor {
            pos,
            is_under_mouse: false,
            title,
            text,
        });
        dashboard.into()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (TargetCommand::Next, "next"),
            (TargetCommand::Cancel, "back"),
        ])
    }
}
