//! The dashboard, waiting for a command. It is the bottom mode of a game.

use ratatui::layout::Position;

use super::{Mode, Next};
use crate::app::{Mouse, State, play};
use crate::input::{Command, Context, Key};
use crate::text::describe;
use crate::ui::Frame;

pub struct Playing;

impl Playing {
    pub fn draw_dashboard(frame: &mut Frame, state: &mut State) {
        let middle = if state.run.is_over() { (Command::Menu, "menu") } else { (Command::Explore, "explore") };
        let hints = state.hints(Context::Game, &[(Command::Log, "log"), middle, (Command::Help, "help")]);
        state.draw_dashboard(frame, None, &[], &hints);
    }
}

impl Mode for Playing {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let command = state.config.keymap.command(Context::Game, key);
        state.offered.take_if(|offered| Some(*offered) != command && command != Some(Command::Commands));
        let Some(command) = command else {
            let help = state.key_name(Command::Help).map(|help| format!(" Press {help} for help.")).unwrap_or_default();
            state.say(format!("The key {key} is not bound.{help}"));
            return Next::Stay;
        };
        state.say("");
        let next = play::command(command, state);
        if matches!(next, Next::Stay) {
            state.add_tip();
        }
        next
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let (panes, cell) = (state.dashboard.panes, state.dashboard.camera.cell_at(place));
        match (mouse, cell) {
            (Mouse::WheelUp | Mouse::WheelDown, _) => play::scroll_log(mouse == Mouse::WheelUp, state),
            (Mouse::RightClick, _) => play::command(Command::Commands, state),
            (Mouse::Click, Some(cell)) => {
                state.say("");
                play::go_to(cell, state)
            }
            (Mouse::Click, None) if panes.log.contains(place) => play::command(Command::Log, state),
            (Mouse::Click, None) if panes.sidebar.contains(place) || panes.stats.contains(place) => {
                play::command(Command::Inventory, state)
            }
            (Mouse::Hover, Some(cell)) => {
                // Empty ground says nothing, so a passing mouse does not wipe a message away.
                if let Some(place) = Some(describe::place(state.run.view(), cell)).filter(|place| place.is_notable) {
                    state.say(format!("{}. {}", place.title, place.lines.first().map_or("", String::as_str)));
                }
                Next::Stay
            }
            (Mouse::Click | Mouse::Hover, None) => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        Self::draw_dashboard(frame, state);
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
