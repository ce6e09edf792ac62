//! A cursor on the map, for looking, travelling and aiming.

use std::cell::Cell;
use std::rc::Rc;

use super::aim::{self, CursorPurpose};
use super::nearby::Nearby;
use super::pointer::Pointer;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::game::{Action, Cheat, Forecast, PowerView, View};
use crate::grid::Pos;
use crate::input::{GameCommand, Key, MouseAction, TargetCommand};
use crate::rules::TerrainRole;
use crate::screen::{Hint, MapCursor, MapMark, MarkKind, MouseTarget, Screen};
use crate::text::{self, describe};

/// The mode in which the player chooses a cell.
pub struct Cursor {
    purpose: CursorPurpose,
    pointer: Pointer,
    /// Whether the mouse put the cursor where it is.
    is_under_mouse: bool,
    /// A list that was opened over the cursor leaves the chosen cell here.
    chosen_from_list: Rc<Cell<Option<Pos>>>,
}

impl Cursor {
    pub fn open(purpose: CursorPurpose, state: &mut State) -> Next {
        Next::open(Self::new(purpose, state))
    }

    pub fn open_at(purpose: CursorPurpose, pos: Pos, state: &mut State) -> Next {
        let mut cursor = Self::new(purpose, state);
        cursor.pointer.move_to(pos);
        Next::open(cursor)
    }

    /// Makes the cursor, and puts its question on the status line.
    fn new(purpose: CursorPurpose, state: &mut State) -> Self {
        let view = state.view();
        let stops = aim::stops(purpose, view);
        let question = match purpose {
            CursorPurpose::Look if state.is_spoken() => "Looking.",
            CursorPurpose::Travel if state.is_spoken() => "Where to?",
            CursorPurpose::Look => "Looking. Move the cursor, or cycle through what you know of.",
            CursorPurpose::Travel => {
                "Where to? Move the cursor, or cycle through the places you know."
            }
            CursorPurpose::CloseDoor => "Which door?",
            CursorPurpose::PlaceTerrain(_) | CursorPurpose::PlaceMonster(_) => "Where?",
            CursorPurpose::Throw(_) | CursorPurpose::Zap(_) | CursorPurpose::Power(_) => {
                if stops.is_empty() {
                    "No enemy is in view. Move the cursor to aim."
                } else {
                    "Aim at what?"
                }
            }
        };
        let pointer = Pointer::new(stops, view.pos(), view.known_map().bounds());

        state.say(question);
        Self {
            purpose,
            pointer,
            is_under_mouse: false,
            chosen_from_list: Rc::default(),
        }
    }

    /// Opens a list, whose choice moves the cursor.
    fn choose_from(&self, nearby: Nearby, state: &mut State) -> Next {
        let chosen = Rc::clone(&self.chosen_from_list);
        nearby.open(state, move |pos, _| {
            chosen.set(Some(pos));
            Next::Close
        })
    }

    /// Handles a key of the dashboard. Those that walk move the cursor.
    ///
    /// The key that opened the cursor confirms it, or in look mode closes it.
    fn game_command(&mut self, command: GameCommand, state: &mut State) -> Next {
        match (command, self.purpose) {
            (GameCommand::Fire | GameCommand::Throw, CursorPurpose::Throw(_))
            | (GameCommand::Zap, CursorPurpose::Zap(_))
            | (GameCommand::Power, CursorPurpose::Power(_))
            | (GameCommand::Close, CursorPurpose::CloseDoor)
            | (GameCommand::Travel, CursorPurpose::Travel) => return self.confirm(state),
            (GameCommand::Look, CursorPurpose::Look) => return cancel(state),
            (GameCommand::Move(dir), CursorPurpose::CloseDoor) => {
                return Next::Act(Action::Close(dir)).after_closing_all();
            }
            (GameCommand::DescribeEnemies, _) => return self.choose_from(Nearby::Enemies, state),
            (GameCommand::DescribeItems, _) => return self.choose_from(Nearby::Items, state),
            (GameCommand::DescribePlaces, _) => return self.choose_from(Nearby::Places, state),
            (GameCommand::Move(dir), _) => self.pointer.step(dir),
            (GameCommand::Run(dir), _) => self.pointer.leap(dir),
            (GameCommand::Descend, _) => self.jump_to(TerrainRole::StairsDown, state.view()),
            (GameCommand::Ascend, _) => self.jump_to(TerrainRole::StairsUp, state.view()),
            _ => {}
        }
        Next::Stay
    }

    fn jump_to(&mut self, landmark: TerrainRole, view: View) {
        if let Some(pos) = view.known_map().find_landmark(landmark) {
            self.pointer.move_to(pos);
        }
    }

    fn confirm(&self, state: &mut State) -> Next {
        state.clear_status();
        let pos = self.pointer.pos();
        let hero = state.view().pos();
        let act = |action: Action| Next::Act(action).after_closing_all();

        match self.purpose {
            CursorPurpose::Look | CursorPurpose::Travel => {
                if state.run().is_over() || pos == hero {
                    Next::close_all()
                } else {
                    Next::GoTo(pos).after_closing_all()
                }
            }
            CursorPurpose::Throw(slot) => act(Action::Throw(slot, pos)),
            CursorPurpose::Zap(slot) => act(Action::Zap(slot, pos)),
            CursorPurpose::CloseDoor => match hero.toward(pos) {
                Some(dir) => act(Action::Close(dir)),
                None => Next::close_all(),
            },
            CursorPurpose::PlaceMonster(kind) => act(Action::Cheat(Cheat::Summon(kind, pos))),
            // The cursor stays open, for the next cell.
            CursorPurpose::PlaceTerrain(kind) => Next::Act(Action::Cheat(Cheat::Lay(kind, pos))),
            CursorPurpose::Power(name) => {
                let view = state.view();
                let refusal = aim::find_power(name, view)
                    .and_then(|power| view.check_power(power, pos).err());
                let Some(refusal) = refusal else {
                    return act(Action::Power(name, pos));
                };
                // The cursor stays open, for a better aim.
                state.say(text::refusal_message(&refusal, view.rules()));
                Next::Stay
            }
        }
    }

    /// Tells a listener what the aim would do, and nothing else about the cell.
    fn aim_in_words(&self, view: View, forecast: &Forecast) -> Vec<String> {
        let pos = self.pointer.pos();
        if let CursorPurpose::Power(name) = self.purpose
            && let Some(power) = aim::find_power(name, view)
            && let Err(refusal) = view.check_power(power, pos)
        {
            return vec![text::refusal_message(&refusal, view.rules())];
        }
        let mut sentences = text::aim_in_full(forecast, view);
        if let CursorPurpose::Throw(slot) = self.purpose
            && forecast.struck.contains(&pos)
        {
            sentences.extend(describe::shot_odds(view, slot, pos));
        }
        sentences
    }

    /// Describes the cursor's cell, and what the aimed action would do.
    fn describe_cell(&self, view: View, forecast: Option<&Forecast>) -> MapCursor {
        let pos = self.pointer.pos();
        let place = describe::place(view, pos);
        let is_shot = matches!(
            self.purpose,
            CursorPurpose::Throw(_) | CursorPurpose::Zap(_)
        );

        let mut sentences = place.lines;
        let gets_there = forecast.is_some_and(|forecast| forecast.cells.contains(&pos));
        if is_shot && pos != view.pos() && !gets_there {
            sentences.insert(0, "The shot would not get there.".to_owned());
        } else if let CursorPurpose::Throw(slot) = self.purpose {
            sentences.splice(..0, describe::shot_odds(view, slot, pos));
        } else if let CursorPurpose::Power(name) = self.purpose
            && let Some(power) = aim::find_power(name, view)
        {
            sentences = describe_power_at(power, pos, view);
        }

        if let Some(forecast) = forecast {
            sentences.splice(..0, text::aim_preview(forecast, pos, view));
        }

        MapCursor {
            pos,
            is_under_mouse: self.is_under_mouse,
            title: place.title,
            text: sentences.join(" "),
        }
    }
}

/// Says why a power cannot be aimed at `pos`, if it cannot, and then what the power does.
fn describe_power_at(power: PowerView, pos: Pos, view: View) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Err(refusal) = view.check_power(power, pos) {
        sentences.push(text::refusal_message(&refusal, view.rules()));
    }
    let name = text::capitalized(&text::names::ability(power.name));
    sentences.push(format!("{name}: {}", describe::power(view, power)));
    sentences
}

fn cancel(state: &mut State) -> Next {
    state.clear_status();
    Next::Close
}

impl Mode for Cursor {
    fn refresh(&mut self, _: &State) {
        if let Some(pos) = self.chosen_from_list.take() {
            self.pointer.move_to(pos);
        }
    }

    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.is_under_mouse = false;
        match state.keymap().command(key) {
            Some(TargetCommand::Confirm) => return self.confirm(state),
            Some(TargetCommand::Cancel) => return cancel(state),
            Some(TargetCommand::Next) => self.pointer.go_to_next_stop(),
            Some(TargetCommand::Previous) => self.pointer.go_to_previous_stop(),
            None => {
                if let Some(command) = state.keymap().command(key) {
                    return self.game_command(command, state);
                }
            }
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        self.is_under_mouse = false;
        match (mouse, target) {
            (MouseAction::RightClick, _) => return cancel(state),
            (MouseAction::Hover | MouseAction::Click, MouseTarget::Cell(pos)) => {
                self.is_under_mouse = true;
                self.pointer.move_to(pos);
                // The cursor does not follow the mouse off the floor.
                let has_clicked_cell = mouse == MouseAction::Click && self.pointer.pos() == pos;
                if has_clicked_cell && self.purpose != CursorPurpose::Look {
                    return self.confirm(state);
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        let view = state.view();
        let action = aim::aimed_action(self.purpose, self.pointer.pos());
        let forecast = action.map(|action| view.forecast(&action));

        // Only the aim is marked, so that nothing else can be mistaken for it.
        let mut dashboard = state.dashboard();
        dashboard.marks.clear();
        for &pos in forecast.iter().flat_map(|forecast| &forecast.cells) {
            if pos != self.pointer.pos() {
                let kind = MarkKind::AimedPath;
                dashboard.marks.push(MapMark { pos, kind });
            }
        }
        let mut cursor = self.describe_cell(view, forecast.as_ref());
        if state.is_spoken()
            && let Some(forecast) = &forecast
        {
            cursor.text = self.aim_in_words(view, forecast).join(" ");
        }
        dashboard.set_cursor(cursor);
        dashboard.into()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let confirm_label = match self.purpose {
            CursorPurpose::Look | CursorPurpose::Travel => "go there",
            CursorPurpose::Throw(_) | CursorPurpose::Zap(_) => "shoot",
            CursorPurpose::Power(_) => "use",
            CursorPurpose::CloseDoor => "shut",
            CursorPurpose::PlaceTerrain(_) | CursorPurpose::PlaceMonster(_) => "place",
        };
        state.hints(&[
            (TargetCommand::Next, "next"),
            (TargetCommand::Confirm, confirm_label),
            (TargetCommand::Cancel, "back"),
        ])
    }
}
