//! A cursor on the map, for looking, travelling and aiming.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::aim::{self, Purpose};
use super::pointer::Pointer;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::game::{Action, Cheat};
use crate::grid::Pos;
use crate::input::{GameCommand, Key, Mouse, TargetCommand};
use crate::rules::{Hue, Role};
use crate::text::{self, describe};
use crate::ui::panes::Mark;
use crate::ui::{Dashboard, Hint};

pub struct Cursor {
    purpose: Purpose,
    pointer: Pointer,
    /// The mouse put the cursor where it is.
    pointed: bool,
}

impl Cursor {
    pub fn open(purpose: Purpose, state: &mut State) -> Next {
        let view = state.view();
        let pointer = Pointer::new(
            aim::stops(purpose, view),
            view.pos(),
            view.chart().bounds(),
            state.camera,
        );
        let cursor = Self {
            purpose,
            pointer,
            pointed: false,
        };
        state.say(match purpose {
            Purpose::Look => "Looking. Move the cursor, or cycle through what you know of.",
            Purpose::Travel => "Where to? Move the cursor, or cycle through the places you know.",
            Purpose::Close => "Which door?",
            Purpose::Lay(_) | Purpose::Summon(_) => "Where?",
            _ if cursor.pointer.stops.is_empty() => "No enemy is in view. Move the cursor to aim.",
            _ => "Aim at what?",
        });
        Next::open(cursor)
    }

    /// The keys of the game move the cursor, and the one that opened it closes it.
    fn steer(&mut self, command: GameCommand, state: &mut State) -> Next {
        let stairs = |tile: Role| state.view().chart().find(tile).unwrap_or(self.pointer.pos);
        match (command, self.purpose) {
            (GameCommand::Fire | GameCommand::Throw, Purpose::Throw(_))
            | (GameCommand::Zap, Purpose::Zap(_))
            | (GameCommand::Power, Purpose::Power(_))
            | (GameCommand::Close, Purpose::Close)
            | (GameCommand::Travel, Purpose::Travel) => return self.confirm(state),
            (GameCommand::Look, Purpose::Look) => return Self::cancel(state),
            (GameCommand::Move(dir), Purpose::Close) => {
                return Next::Act(Action::Close(dir)).at_home();
            }
            (GameCommand::Move(dir), _) => self.pointer.step(dir),
            (GameCommand::Run(dir), _) => self.pointer.leap(dir),
            (GameCommand::Descend, _) => self.pointer.pos = stairs(Role::StairsDown),
            (GameCommand::Ascend, _) => self.pointer.pos = stairs(Role::StairsUp),
            _ => {}
        }
        Next::Stay
    }

    fn confirm(&self, state: &mut State) -> Next {
        state.say("");
        match self.purpose {
            Purpose::Look | Purpose::Travel
                if state.run().is_over() || self.pointer.pos == state.view().pos() =>
            {
                Next::Stay
            }
            Purpose::Look | Purpose::Travel => Next::GoTo(self.pointer.pos),
            Purpose::Throw(slot) => Next::Act(Action::Throw(slot, self.pointer.pos)),
            Purpose::Zap(slot) => Next::Act(Action::Zap(slot, self.pointer.pos)),
            Purpose::Close => state
                .view()
                .pos()
                .toward(self.pointer.pos)
                .map_or(Next::Stay, |dir| Next::Act(Action::Close(dir))),
            Purpose::Summon(kind) => {
                Next::Act(Action::Cheat(Cheat::Summon(kind, self.pointer.pos)))
            }
            // The cursor stays, for a better aim or for the next cell.
            Purpose::Power(name) => {
                return state
                    .act(Action::Power(name, self.pointer.pos))
                    .map_or(Next::Stay, |events| Next::Acted(events).at_home());
            }
            Purpose::Lay(terrain) => {
                return Next::Act(Action::Cheat(Cheat::Lay(terrain, self.pointer.pos)));
            }
        }
        .at_home()
    }

    fn cancel(state: &mut State) -> Next {
        state.say("");
        Next::Close
    }

    fn draw_description(&self, frame: &mut Frame, state: &State, path: &[Pos]) -> Rect {
        let view = state.view();
        let mut place = describe::place(view, self.pointer.pos);
        if matches!(self.purpose, Purpose::Throw(_) | Purpose::Zap(_))
            && self.pointer.pos != view.pos()
            && !path.contains(&self.pointer.pos)
        {
            place
                .lines
                .insert(0, "The shot would not get there.".to_owned());
        } else if let Purpose::Throw(slot) = self.purpose {
            place
                .lines
                .splice(..0, describe::shot(view, slot, self.pointer.pos));
        } else if let Purpose::Power(name) = self.purpose
            && let Some(power) = aim::power(name, view)
        {
            let refusal = view
                .check_power(power, self.pointer.pos)
                .err()
                .map(|it| text::refusal(&it, view.rules()));
            place.lines = refusal
                .into_iter()
                .chain([format!(
                    "{}: {}",
                    text::capitalized(&text::names::ability(name)),
                    describe::power(view, power)
                )])
                .collect();
        }
        self.pointer.draw_caption(
            frame,
            &place.title,
            &place.lines.join(" "),
            state.panes(),
            &state.theme,
        )
    }
}

impl Mode for Cursor {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.pointed = false;
        let keymap = &state.config.keymap;
        match keymap.command(key) {
            Some(TargetCommand::Confirm) => return self.confirm(state),
            Some(TargetCommand::Cancel) => return Self::cancel(state),
            Some(TargetCommand::Next) => self.pointer.cycle(true),
            Some(TargetCommand::Previous) => self.pointer.cycle(false),
            None => {
                return keymap
                    .command(key)
                    .map_or(Next::Stay, |command| self.steer(command, state));
            }
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let cell = self
            .pointer
            .camera
            .cell_at(place)
            .filter(|_| matches!(mouse, Mouse::Hover | Mouse::Click));
        self.pointer.move_to(cell.unwrap_or(self.pointer.pos));
        self.pointed = cell.is_some();
        match mouse {
            Mouse::Click if cell == Some(self.pointer.pos) && self.purpose != Purpose::Look => {
                self.confirm(state)
            }
            Mouse::RightClick => Self::cancel(state),
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let path = aim::flight(self.purpose, self.pointer.pos, state.view());
        let trail = path
            .iter()
            .filter(|&&pos| pos != self.pointer.pos)
            .map(|&pos| Mark {
                pos,
                glyph: Some('•'),
                style: state.theme.hue(Hue::Cyan),
            });
        let marks: Vec<Mark> = trail
            .chain([Mark {
                pos: self.pointer.pos,
                glyph: None,
                style: state.theme.accent,
            }])
            .collect();
        // The map must not slide away under the mouse.
        let focus = if self.pointed {
            self.pointer.camera.middle()
        } else {
            self.pointer.pos
        };
        let dashboard = state.dashboard();
        self.pointer.camera = self.pointer.camera.following(
            focus,
            dashboard.scene,
            &dashboard.panes,
            dashboard.layout,
        );
        frame.render_widget(
            Dashboard {
                marks: &marks,
                camera: &self.pointer.camera,
                ..dashboard
            },
            frame.area(),
        );
        self.draw_description(frame, state, &path)
    }

    fn focus(&self, _: &State) -> Option<Position> {
        self.pointer.camera.place_of(self.pointer.pos)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let confirm = match self.purpose {
            Purpose::Look | Purpose::Travel => "go there",
            Purpose::Throw(_) | Purpose::Zap(_) => "shoot",
            Purpose::Power(_) => "use",
            Purpose::Close => "shut",
            Purpose::Lay(_) | Purpose::Summon(_) => "place",
        };
        state.hints(&[
            (TargetCommand::Next, "next"),
            (TargetCommand::Confirm, confirm),
            (TargetCommand::Cancel, "back"),
        ])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
