//! The dashboard, waiting for a command. It is the bottom mode of a game.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::prefix::{Prefix, digit};
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{GameCommand, Key, Mouse};
use crate::text::describe;
use crate::ui::{Hint, Window};

pub struct Playing;

impl Mode for Playing {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let command = state.config.keymap.command(key);
        if let Some(actions) = state.config.keymap.macros.get(&key).cloned() {
            state.line_up(actions, 1);
            return Next::Stay;
        } else if let Some((GameCommand::Count, digit)) = command.zip(digit(key)) {
            return Prefix::Count(digit).open(state);
        } else if command.is_none() && state.script.take().is_some() {
            // The macro was to go on in a screen that has not opened, and the status line says why.
            return Next::Stay;
        }
        let Some(command) = command else {
            let help =
                state.key_name(GameCommand::Help).map(|help| format!(" Press {help} for help.")).unwrap_or_default();
            state.say(format!("The key {key} is not bound.{help}"));
            return Next::Stay;
        };
        state.say("");
        Next::Command(command)
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let (panes, cell) = (state.panes(), state.camera.cell_at(place));
        match (mouse, cell) {
            (Mouse::WheelUp, _) => Next::Command(GameCommand::LogUp),
            (Mouse::WheelDown, _) => Next::Command(GameCommand::LogDown),
            (Mouse::RightClick, _) => Next::Command(GameCommand::Commands),
            (Mouse::Click, Some(cell)) => {
                state.say("");
                Next::GoTo(cell)
            }
            (Mouse::Click, None) if panes.log.contains(place) => Next::Command(GameCommand::Log),
            (Mouse::Click, None) if panes.sidebar.contains(place) || panes.stats.contains(place) => {
                Next::Command(GameCommand::Inventory)
            }
            (Mouse::Hover, Some(cell)) => {
                // Empty ground says nothing, so a passing mouse does not wipe a message away.
                if let Some(place) = Some(describe::place(state.view(), cell)).filter(|place| place.is_notable) {
                    state.say(format!("{}. {}", place.title, place.lines.first().map_or("", String::as_str)));
                }
                Next::Stay
            }
            (Mouse::Click | Mouse::Hover, None) => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        if state.run.is_none() {
            frame.render_widget(Window { title: "Undercroft", theme: &state.theme }, state.screen);
            return Rect::ZERO;
        }
        state.draw_dashboard(frame)
    }

    fn focus(&self, state: &State) -> Option<Position> {
        state.camera.place_of(state.run.as_ref()?.view().pos())
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let middle =
            if state.run().is_over() { (GameCommand::Menu, "menu") } else { (GameCommand::Explore, "explore") };
        state.hints(&[(GameCommand::Log, "log"), middle, (GameCommand::Help, "help")])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
