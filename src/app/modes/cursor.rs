//! A cursor on the map, for looking, travelling and aiming.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Paragraph;

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::game::{Action, Cheat, PowerView, View};
use crate::grid::Pos;
use crate::input::{GameCommand, Key, Mouse, TargetCommand};
use crate::rules::Role;
use crate::rules::{Delivery, Effect, Hue, Id, Shape};
use crate::text::{self, describe};
use crate::ui::panes::Mark;
use crate::ui::{Camera, Dashboard, Hint, Window, paragraph};
use crate::world::{Mood, Slot};

/// Cells that a run key moves the cursor.
const LEAP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Look,
    Travel,
    Throw(Slot),
    Zap(Slot),
    Power(Id),
    Close,
    /// The wizard's: terrain, and a monster.
    Lay(Id),
    Summon(Id),
}

pub struct Cursor {
    purpose: Purpose,
    pos: Pos,
    /// What the cursor cycles through.
    stops: Vec<Pos>,
    /// The mouse put the cursor where it is.
    pointed: bool,
    /// It follows the cursor.
    camera: Camera,
}

impl Cursor {
    pub fn open(purpose: Purpose, state: &mut State) -> Next {
        let view = state.view();
        let stops = stops(purpose, view);
        let cursor = Self {
            purpose,
            pos: stops.first().copied().unwrap_or(view.pos()),
            stops,
            pointed: false,
            camera: state.camera,
        };
        state.say(match purpose {
            Purpose::Look => "Looking. Move the cursor, or cycle through what you know of.",
            Purpose::Travel => "Where to? Move the cursor, or cycle through the places you know.",
            Purpose::Close => "Which door?",
            Purpose::Lay(_) | Purpose::Summon(_) => "Where?",
            _ if cursor.stops.is_empty() => "No enemy is in view. Move the cursor to aim.",
            _ => "Aim at what?",
        });
        Next::open(cursor)
    }

    fn move_to(&mut self, pos: Pos, state: &State) {
        if state.view().chart().bounds().contains(pos) {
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

    /// The keys of the game move the cursor, and the one that opened it closes it.
    fn steer(&mut self, command: GameCommand, state: &mut State) -> Next {
        let stairs = |tile: Role| state.view().chart().find(tile).unwrap_or(self.pos);
        match (command, self.purpose) {
            (GameCommand::Fire | GameCommand::Throw, Purpose::Throw(_))
            | (GameCommand::Zap, Purpose::Zap(_))
            | (GameCommand::Power, Purpose::Power(_))
            | (GameCommand::Close, Purpose::Close)
            | (GameCommand::Travel, Purpose::Travel) => return self.confirm(state),
            (GameCommand::Look, Purpose::Look) => return Self::cancel(state),
            (GameCommand::Move(dir), Purpose::Close) => return Next::Act(Action::Close(dir)).at_home(),
            (GameCommand::Move(dir), _) => self.move_to(self.pos.step(dir), state),
            (GameCommand::Run(dir), _) => {
                for _ in 0..LEAP {
                    self.move_to(self.pos.step(dir), state);
                }
            }
            (GameCommand::Descend, _) => self.pos = stairs(Role::StairsDown),
            (GameCommand::Ascend, _) => self.pos = stairs(Role::StairsUp),
            _ => {}
        }
        Next::Stay
    }

    fn confirm(&self, state: &mut State) -> Next {
        state.say("");
        match self.purpose {
            Purpose::Look | Purpose::Travel if state.run().is_over() || self.pos == state.view().pos() => Next::Stay,
            Purpose::Look | Purpose::Travel => Next::GoTo(self.pos),
            Purpose::Throw(slot) => Next::Act(Action::Throw(slot, self.pos)),
            Purpose::Zap(slot) => Next::Act(Action::Zap(slot, self.pos)),
            Purpose::Close => {
                state.view().pos().toward(self.pos).map_or(Next::Stay, |dir| Next::Act(Action::Close(dir)))
            }
            Purpose::Summon(kind) => Next::Act(Action::Cheat(Cheat::Summon(kind, self.pos))),
            // The cursor stays, for a better aim or for the next cell.
            Purpose::Power(name) => {
                return state
                    .act(Action::Power(name, self.pos))
                    .map_or(Next::Stay, |events| Next::Acted(events).at_home());
            }
            Purpose::Lay(terrain) => return Next::Act(Action::Cheat(Cheat::Lay(terrain, self.pos))),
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
            Purpose::Look | Purpose::Travel | Purpose::Close | Purpose::Lay(_) | Purpose::Summon(_) => {
                return Vec::new();
            }
            Purpose::Power(name) => {
                return power(name, view).map(|power| view.power_cells(power, self.pos)).unwrap_or_default();
            }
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
    fn draw_description(&self, frame: &mut Frame, state: &State, path: &[Pos]) -> Rect {
        let (view, screen) = (state.view(), frame.area());
        let mut place = describe::place(view, self.pos);
        if matches!(self.purpose, Purpose::Throw(_) | Purpose::Zap(_))
            && self.pos != view.pos()
            && !path.contains(&self.pos)
        {
            place.lines.insert(0, "The shot would not get there.".to_owned());
        } else if let Purpose::Throw(slot) = self.purpose {
            place.lines.splice(..0, describe::shot(view, slot, self.pos));
        } else if let Purpose::Power(name) = self.purpose
            && let Some(power) = power(name, view)
        {
            let refusal = view.check_power(power, self.pos).err().map(|it| text::refusal(&it, view.rules()));
            place.lines = refusal.into_iter().chain([describe::power(view, power)]).collect();
        }
        let lines = paragraph(&place.lines.join(" "), Window::inner(screen).width.into(), Style::new());
        let height = (lines.len() as u16 + 2).min(screen.height / 2).max(state.panes().log.height);
        let low = Rect { y: screen.height - height, height, ..screen };
        let hides_cursor = self.camera.place_of(self.pos).is_some_and(|cursor| low.contains(cursor));
        let area = if hides_cursor { Rect { y: 0, ..low } } else { low };
        frame.render_widget(Window { title: &place.title, theme: &state.theme }, area);
        frame.render_widget(Paragraph::new(lines), Window::inner(area));
        area
    }
}

fn power(name: Id, view: View) -> Option<PowerView> {
    view.powers().into_iter().find(|power| power.name == name)
}

/// The cell furthest from the enemies in view that a leap can reach.
fn safest_landing(view: View, is_allowed: impl Fn(Pos) -> bool) -> Option<Pos> {
    let enemies = view.enemies();
    let gap = |pos: &Pos| enemies.iter().map(|enemy| enemy.pos.distance(*pos)).min();
    let cells = view.chart().bounds().cells().filter(|&pos| view.chart().is_lit(pos) && view.is_safe_ground(pos));
    cells.filter(|&pos| !enemies.is_empty() && is_allowed(pos)).max_by_key(gap)
}

/// The nearest threat comes first: a hunter before a sleeper.
fn stops(purpose: Purpose, view: View) -> Vec<Pos> {
    let mut monsters = if purpose == Purpose::Look { view.monsters() } else { view.targets() };
    monsters.sort_by_key(|monster| {
        (monster.is_ally, !monster.in_sight, purpose == Purpose::Look && monster.mood == Mood::Asleep)
    });
    let monsters = monsters.into_iter().map(|monster| monster.pos);
    let landmarks =
        [Role::StairsDown, Role::Stall, Role::StairsUp].into_iter().filter_map(|tile| view.chart().find(tile));
    let mut things: Vec<Pos> = view.loot().map(|seen| seen.pos).collect();
    things.sort_by_key(|pos| (pos.distance(view.pos()), *pos));
    things.dedup();
    match purpose {
        Purpose::Look => {
            monsters.chain(things).chain(landmarks).chain(view.traps().into_iter().map(|(pos, _)| pos)).collect()
        }
        Purpose::Travel => landmarks.chain(things).filter(|&pos| pos != view.pos()).collect(),
        Purpose::Power(name) => {
            let mut stops: Vec<Pos> = view.monsters().iter().filter(|it| it.in_sight).map(|it| it.pos).collect();
            let is_allowed = |pos: Pos| power(name, view).is_some_and(|power| view.check_power(power, pos).is_ok());
            let is_ally = |pos: Pos| view.monsters().iter().any(|it| it.pos == pos && it.is_ally);
            let helps = power(name, view).is_some_and(|power| power.ability.shape == Shape::Friend);
            stops.retain(|&pos| is_ally(pos) == helps);
            stops.sort_by_key(|&pos| !is_allowed(pos));
            if power(name, view).is_some_and(|power| power.ability.effects.iter().any(|it| it.effect == Effect::Leap)) {
                stops.splice(..0, safest_landing(view, is_allowed));
                stops.retain(|&pos| is_allowed(pos));
            }
            stops
        }
        Purpose::Close => view.closable().into_iter().map(|dir| view.pos().step(dir)).collect(),
        Purpose::Lay(_) | Purpose::Summon(_) => Vec::new(),
        Purpose::Throw(_) | Purpose::Zap(_) => monsters.collect(),
    }
}

impl Mode for Cursor {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.pointed = false;
        let keymap = &state.config.keymap;
        match keymap.command(key) {
            Some(TargetCommand::Confirm) => return self.confirm(state),
            Some(TargetCommand::Cancel) => return Self::cancel(state),
            Some(TargetCommand::Next) => self.cycle(true),
            Some(TargetCommand::Previous) => self.cycle(false),
            None => return keymap.command(key).map_or(Next::Stay, |command| self.steer(command, state)),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let cell = self.camera.cell_at(place).filter(|_| matches!(mouse, Mouse::Hover | Mouse::Click));
        self.move_to(cell.unwrap_or(self.pos), state);
        self.pointed = cell.is_some();
        match mouse {
            Mouse::Click if cell == Some(self.pos) && self.purpose != Purpose::Look => self.confirm(state),
            Mouse::RightClick => Self::cancel(state),
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let path = self.flight(state.view());
        let trail = path.iter().filter(|&&pos| pos != self.pos).map(|&pos| Mark {
            pos,
            glyph: Some('•'),
            style: state.theme.hue(Hue::Cyan),
        });
        let marks: Vec<Mark> = trail.chain([Mark { pos: self.pos, glyph: None, style: state.theme.accent }]).collect();
        // The map must not slide away under the mouse.
        let focus = if self.pointed { self.camera.middle() } else { self.pos };
        let dashboard = state.dashboard();
        self.camera = self.camera.following(focus, dashboard.scene, &dashboard.panes, dashboard.layout);
        frame.render_widget(Dashboard { marks: &marks, camera: &self.camera, ..dashboard }, frame.area());
        self.draw_description(frame, state, &path)
    }

    fn focus(&self, _: &State) -> Option<Position> {
        self.camera.place_of(self.pos)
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
