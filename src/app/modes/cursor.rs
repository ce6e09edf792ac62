//! A cursor on the map, for looking, travelling and aiming.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::{Journey, Mode, Next};
use crate::app::{Mouse, State, play};
use crate::autopilot::Errand;
use crate::game::{Action, View};
use crate::grid::Pos;
use crate::input::{Command, Context, Key};
use crate::rules::{Delivery, Hue};
use crate::text::{describe, wrap};
use crate::ui::Frame;
use crate::ui::panes::Mark;
use crate::world::{Mood, Slot, Tile};

/// Cells that a run key moves the cursor.
const LEAP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Look,
    Travel,
    Throw(Slot),
    Zap(Slot),
}

pub struct Cursor {
    purpose: Purpose,
    pos: Pos,
    /// What the cursor cycles through.
    stops: Vec<Pos>,
    /// The mouse put the cursor where it is.
    pointed: bool,
}

impl Cursor {
    pub fn open(purpose: Purpose, state: &mut State) -> Next {
        let view = state.run.view();
        let stops = stops(purpose, view);
        let cursor = Self { purpose, pos: stops.first().copied().unwrap_or(view.pos()), stops, pointed: false };
        state.say(match purpose {
            Purpose::Look => "Looking. Move the cursor, or cycle through what you know of.",
            Purpose::Travel => "Where to? Move the cursor, or cycle through the places you know.",
            _ if cursor.stops.is_empty() => "No enemy is in view. Move the cursor to aim.",
            _ => "Aim at what?",
        });
        Next::open(cursor)
    }

    fn move_to(&mut self, pos: Pos, state: &State) {
        if state.run.view().chart().bounds().contains(pos) {
            self.pos = pos;
        }
    }

    fn cycle(&mut self, forward: bool) {
        let count = self.stops.len();
        let next = self
            .stops
            .iter()
            .position(|&stop| stop == self.pos)
            .map_or(0, |at| (at + if forward { 1 } else { count - 1 }) % count);
        self.pos = self.stops.get(next).copied().unwrap_or(self.pos);
    }

    fn confirm(&self, state: &mut State) -> Next {
        state.say("");
        match self.purpose {
            Purpose::Look | Purpose::Travel if state.run.is_over() => Next::Stay,
            Purpose::Look | Purpose::Travel => Journey::begin(Errand::Travel(self.pos), state),
            Purpose::Throw(slot) => play::perform(Action::Throw(slot, self.pos), state),
            Purpose::Zap(slot) => play::perform(Action::Zap(slot, self.pos), state),
        }
        .at_home()
    }

    fn cancel(state: &mut State) -> Next {
        state.say("");
        Next::Close
    }

    /// The cells that the missile would cross, as far as the hero can tell.
    fn flight(&self, view: View) -> Vec<Pos> {
        let rules = view.rules();
        let (range, bounces) = match self.purpose {
            Purpose::Look | Purpose::Travel => return Vec::new(),
            Purpose::Throw(_) => (rules.combat.throw_range, false),
            Purpose::Zap(slot) => match view.item(slot).and_then(|wand| wand.kind).map(|kind| &rules.items[&kind]) {
                Some(kind) => (kind.range, kind.delivery == Delivery::Bolt),
                None => (view.pos().distance(self.pos), false),
            },
        };
        let (mut path, monsters) = (view.flight(self.pos, range, bounces), view.monsters());
        if let Some(hit) =
            path.iter().position(|&pos| monsters.iter().any(|monster| monster.pos == pos)).filter(|_| !bounces)
        {
            path.truncate(hit + 1);
        }
        path
    }

    /// A box over the log, or at the top if it would hide the cursor there.
    fn draw_description(&self, frame: &mut Frame, state: &State, path: &[Pos]) {
        let (view, screen) = (state.run.view(), frame.area());
        let mut place = describe::place(view, self.pos);
        if matches!(self.purpose, Purpose::Throw(_) | Purpose::Zap(_))
            && self.pos != view.pos()
            && !path.contains(&self.pos)
        {
            place.lines.insert(0, "The shot would not get there.".to_owned());
        } else if let Purpose::Throw(slot) = self.purpose {
            place.lines.splice(..0, describe::shot(view, slot, self.pos));
        }
        let text = place.lines.join(" ");
        let lines = wrap(&text, usize::from(screen.width).saturating_sub(4));
        let height = (lines.len() as u16 + 2).min(screen.height / 2).max(state.dashboard.panes.log.height);
        let low = Rect { y: screen.height - height, height, ..screen };
        let hides_cursor = state.dashboard.camera.place_of(self.pos).is_some_and(|cursor| low.contains(cursor));
        let confirm = if matches!(self.purpose, Purpose::Look | Purpose::Travel) { "go there" } else { "shoot" };
        let hints = state
            .hints(Context::Target, &[(Command::Next, "next"), (Command::Confirm, confirm), (Command::Cancel, "back")]);
        let inside =
            frame.window(if hides_cursor { Rect { y: 0, ..low } } else { low }, &place.title, &hints, &state.theme);
        lines.iter().enumerate().for_each(|(row, line)| _ = frame.pen(inside, row).text(line, Style::new()));
    }
}

/// The nearest threat comes first: a hunter before a sleeper.
fn stops(purpose: Purpose, view: View) -> Vec<Pos> {
    let mut monsters = if purpose == Purpose::Look { view.monsters() } else { view.targets() };
    monsters.sort_by_key(|monster| (!monster.in_sight, purpose == Purpose::Look && monster.mood == Mood::Asleep));
    let monsters = monsters.into_iter().map(|monster| monster.pos);
    let landmarks =
        [Tile::StairsDown, Tile::Stall, Tile::StairsUp].into_iter().filter_map(|tile| view.chart().find(tile));
    let mut things: Vec<Pos> = view.loot().map(|seen| seen.pos).collect();
    things.sort_by_key(|pos| (pos.distance(view.pos()), *pos));
    things.dedup();
    match purpose {
        Purpose::Look => {
            monsters.chain(things).chain(landmarks).chain(view.traps().into_iter().map(|(pos, _)| pos)).collect()
        }
        Purpose::Travel => landmarks.chain(things).filter(|&pos| pos != view.pos()).collect(),
        Purpose::Throw(_) | Purpose::Zap(_) => monsters.collect(),
    }
}

impl Mode for Cursor {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.pointed = false;
        let keymap = &state.config.keymap;
        match (keymap.command(Context::Target, key).or_else(|| keymap.command(Context::Game, key)), self.purpose) {
            (Some(Command::Confirm), _)
            | (Some(Command::Fire | Command::Throw), Purpose::Throw(_))
            | (Some(Command::Zap), Purpose::Zap(_))
            | (Some(Command::Travel), Purpose::Travel) => return self.confirm(state),
            (Some(Command::Cancel), _) | (Some(Command::Look), Purpose::Look) => return Self::cancel(state),
            (Some(command @ (Command::Next | Command::Previous)), _) => self.cycle(command == Command::Next),
            (Some(Command::Move(dir)), _) => self.move_to(self.pos.step(dir), state),
            (Some(Command::Run(dir)), _) => (0..LEAP).for_each(|_| self.move_to(self.pos.step(dir), state)),
            (Some(command @ (Command::Descend | Command::Ascend)), _) => {
                let stairs = if command == Command::Descend { Tile::StairsDown } else { Tile::StairsUp };
                self.pos = state.run.view().chart().find(stairs).unwrap_or(self.pos);
            }
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let cell = state.dashboard.camera.cell_at(place).filter(|_| matches!(mouse, Mouse::Hover | Mouse::Click));
        cell.into_iter().for_each(|cell| self.move_to(cell, state));
        self.pointed = cell.is_some();
        match mouse {
            Mouse::Click if cell == Some(self.pos) && self.purpose != Purpose::Look => self.confirm(state),
            Mouse::RightClick => Self::cancel(state),
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        let path = self.flight(state.run.view());
        let trail = path.iter().filter(|&&pos| pos != self.pos).map(|&pos| Mark {
            pos,
            glyph: Some('•'),
            style: state.theme.hue(Hue::Cyan),
        });
        let marks: Vec<Mark> = trail.chain([Mark { pos: self.pos, glyph: None, style: state.theme.accent }]).collect();
        // The map must not slide away under the mouse.
        let focus = if self.pointed { state.dashboard.camera.middle() } else { self.pos };
        state.dashboard.forget();
        state.draw_dashboard(frame, Some(focus), &marks, &[]);
        self.draw_description(frame, state, &path);
        frame.cursor = state.dashboard.camera.place_of(self.pos).filter(|_| state.config.settings.ui.cursor_on_hero);
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
