//! A past moment on the dashboard, with its look mode and its pack.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::menu::Menu;
use super::pointer::Pointer;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::grid::Pos;
use crate::input::{GameCommand, Key, Mouse, ReplayCommand, TargetCommand};
use crate::store::recording::{Moment, Playhead};
use crate::text::Log;
use crate::ui::overlays::MenuRow;
use crate::ui::panes::{Mark, Status};
use crate::ui::{Camera, Dashboard, Hint};

pub fn dashboard<'a>(
    moment: &'a Moment,
    log: &'a Log,
    step: u64,
    camera: &'a Camera,
    status: &'a Status,
    state: &'a State,
) -> Dashboard<'a> {
    Dashboard {
        scene: &moment.scene,
        log,
        log_rules: state.log_rules(),
        step,
        log_anchor: None,
        status,
        alert: None,
        marks: &[],
        sidebar_key: None,
        panes: state.panes_for(Some(&moment.scene)),
        camera,
        layout: &state.config.settings.layout,
        theme: &state.theme,
    }
}

pub fn pack(moment: &Moment) -> Next {
    let mut menu = Menu::new(format!("The pack at turn {}", moment.scene.turn));
    match moment.details.pack.as_deref() {
        None => menu.intro([
            "Version 1.0 did not record the pack. Play on from here to see it.".to_owned(),
        ]),
        Some([]) => menu.intro(["It was empty.".to_owned()]),
        Some(pack) => {
            for item in pack {
                let row = MenuRow::new(&item.name)
                    .letter(item.letter)
                    .symbol(item.symbol)
                    .detail(&item.about);
                menu.add(
                    row.note(if item.is_equipped { "equipped" } else { "" }),
                    |_| Next::Close,
                );
            }
        }
    }
    if menu.is_empty() {
        menu.add(MenuRow::new("Back"), |_| Next::Close);
    }
    Next::open(menu)
}

/// A cursor on the map as it was.
pub struct LookBack {
    moment: Moment,
    log: Log,
    step: u64,
    pointer: Pointer,
}

impl LookBack {
    pub fn at(playhead: &Playhead, camera: Camera) -> Self {
        let scene = playhead.scene();
        let mut things: Vec<Pos> = scene.things.iter().map(|thing| thing.pos).collect();
        things.retain(|&pos| scene.monsters.iter().all(|monster| monster.pos != pos));
        things.sort_by_key(|pos| (pos.distance(scene.hero), *pos));
        things.dedup();
        let stops: Vec<Pos> = scene
            .monsters
            .iter()
            .map(|monster| monster.pos)
            .chain(things)
            .collect();
        Self {
            moment: playhead.moment().clone(),
            log: playhead.recent_log().clone(),
            step: playhead.step(),
            pointer: Pointer::new(stops, scene.hero, scene.chart.bounds(), camera),
        }
    }
}

impl Mode for LookBack {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let keymap = &state.config.keymap;
        match (keymap.command(key), keymap.command(key)) {
            (Some(TargetCommand::Confirm | TargetCommand::Cancel), _) => return Next::Close,
            (Some(TargetCommand::Next), _) => self.pointer.cycle(true),
            (Some(TargetCommand::Previous), _) => self.pointer.cycle(false),
            (None, Some(GameCommand::Move(dir))) => self.pointer.step(dir),
            (None, Some(GameCommand::Run(dir))) => self.pointer.leap(dir),
            (None, _) if keymap.command(key) == Some(ReplayCommand::Look) => return Next::Close,
            (None, _) => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, _: &mut State) -> Next {
        if mouse == Mouse::Click {
            self.pointer.move_to(
                self.pointer
                    .camera
                    .cell_at(place)
                    .unwrap_or(self.pointer.pos),
            );
        }
        if mouse == Mouse::RightClick {
            Next::Close
        } else {
            Next::Stay
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let Moment { scene, details } = &self.moment;
        let theme = &state.theme;
        let screen = frame.area();
        let panes = state.panes_for(Some(scene));
        self.pointer.camera = self.pointer.camera.following(
            self.pointer.pos,
            scene,
            &panes,
            &state.config.settings.layout,
        );
        let status = Status {
            text: format!("Looking back at turn {}.", scene.turn),
            ..Status::default()
        };
        let marks = [Mark {
            pos: self.pointer.pos,
            glyph: None,
            style: theme.accent,
        }];
        let dashboard = dashboard(
            &self.moment,
            &self.log,
            self.step,
            &self.pointer.camera,
            &status,
            state,
        );
        frame.render_widget(
            Dashboard {
                marks: &marks,
                ..dashboard
            },
            screen,
        );

        let (title, text) = details.place(scene, self.pointer.pos);
        self.pointer
            .draw_caption(frame, &title, &text, panes, theme)
    }

    fn focus(&self, _: &State) -> Option<Position> {
        self.pointer.camera.place_of(self.pointer.pos)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (TargetCommand::Next, "next"),
            (TargetCommand::Cancel, "back"),
        ])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
