//! The dashboard, waiting for a command. It is the bottom mode of a game.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::prefix::{Prefix, digit};
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{GameCommand, Key, Mouse};
use crate::rules::Id;
use crate::text::{capitalized, describe, listed, names};
use crate::ui::{Hint, Window, paragraph};

pub struct Playing;

/// It takes no keys, and keeps to the side of the map where the hero is not.
fn draw_class_card(id: Id, frame: &mut Frame, state: &State) {
    const WIDTH: u16 = 32;
    let view = state.view();
    let theme = &state.theme;
    let map = state.camera.viewport;
    let class = &view.rules().classes[&id];
    let mut lines = paragraph(&class.description, usize::from(WIDTH) - 4, Style::new());
    let powers: Vec<String> = view
        .powers()
        .iter()
        .map(|power| names::ability(power.name))
        .collect();
    let uses = (!powers.is_empty()).then(|| (GameCommand::Power, listed(&powers, "or")));
    for (command, label) in uses
        .into_iter()
        .chain([(GameCommand::Character, "choose another class".to_owned())])
    {
        let key = state
            .key_name(command)
            .map(|key| Span::styled(key + " ", theme.accent));
        lines.extend(key.map(|key| Line::from(vec![key, Span::styled(label, theme.muted)])));
    }
    let height = lines.len() as u16 + 2;
    let is_hero_left = state.camera.nearest_to(view.pos()).x < map.x + map.width / 2;
    if map.width >= 2 * WIDTH && map.height >= height {
        let x = if is_hero_left {
            map.right() - WIDTH - 1
        } else {
            map.x + 1
        };
        let area = Rect {
            x,
            width: WIDTH,
            height,
            ..map
        };
        frame.render_widget(
            Window {
                title: &capitalized(&class.name),
                theme,
            },
            area,
        );
        frame.render_widget(Paragraph::new(lines), Window::inner(area));
    }
}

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
            let help = state
                .key_name(GameCommand::Help)
                .map(|help| format!(" Press {help} for help."))
                .unwrap_or_default();
            state.say(format!("The key {key} is not bound.{help}"));
            return Next::Stay;
        };
        state.say("");
        Next::Command(command)
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let panes = state.panes();
        let cell = state.camera.cell_at(place);
        match (mouse, cell) {
            (Mouse::WheelUp, _) => Next::Command(GameCommand::LogUp),
            (Mouse::WheelDown, _) => Next::Command(GameCommand::LogDown),
            (Mouse::RightClick, _) => Next::Command(GameCommand::Commands),
            (Mouse::Click, Some(cell)) => {
                state.say("");
                Next::GoTo(cell)
            }
            (Mouse::Click, None) if panes.log.contains(place) => Next::Command(GameCommand::Log),
            (Mouse::Click, None)
                if panes.sidebar.contains(place) || panes.stats.contains(place) =>
            {
                Next::Command(GameCommand::Inventory)
            }
            (Mouse::Hover, Some(cell)) => {
                // Empty ground says nothing, so a passing mouse does not wipe a message away.
                if let Some(place) =
                    Some(describe::place(state.view(), cell)).filter(|place| place.is_notable)
                {
                    state.say(format!(
                        "{}. {}",
                        place.title,
                        place.lines.first().map_or("", String::as_str)
                    ));
                }
                Next::Stay
            }
            (Mouse::Click | Mouse::Hover, None) => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        if state.run.is_none() {
            frame.render_widget(
                Window {
                    title: "Undercroft",
                    theme: &state.theme,
                },
                state.screen,
            );
            return Rect::ZERO;
        }
        let window = state.draw_dashboard(frame);
        if let Some(class) = state.view().class().filter(|_| state.run().step() == 0) {
            draw_class_card(class, frame, state);
        }
        window
    }

    fn focus(&self, state: &State) -> Option<Position> {
        state.camera.place_of(state.run.as_ref()?.view().pos())
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let middle = if state.run().is_over() {
            (GameCommand::Menu, "menu")
        } else {
            (GameCommand::Explore, "explore")
        };
        let view = state.view();
        let perk = (!view.perk_choices().is_empty()).then_some((GameCommand::Character, "perk"));
        let power = view
            .powers()
            .iter()
            .any(|power| power.needed == 0)
            .then_some((GameCommand::Power, "power"));
        let due = perk
            .into_iter()
            .chain(power)
            .filter(|_| !state.run().is_over());
        state.hints(
            &due.chain([
                (GameCommand::Log, "log"),
                middle,
                (GameCommand::Help, "help"),
            ])
            .collect::<Vec<_>>(),
        )
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
