//! The dashboard, waiting for a command.

use super::prefix::{Prefix, digit_of};
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::app::tips;
use crate::grid::Pos;
use crate::input::{GameCommand, Key, MouseAction};
use crate::screen::{ClassCard, Hint, MouseTarget, Screen};
use crate::text::{capitalized, describe, listed, names};

/// The bottom mode of a game.
pub struct Playing;

impl Mode for Playing {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        if let Some(actions) = state.keymap().macros.get(&key) {
            state.queue_actions(actions.clone(), 1);
            return Next::Stay;
        }
        let Some(command) = state.keymap().command(key) else {
            report_unbound_key(key, state);
            return Next::Stay;
        };

        // In some layouts a digit begins a count, and is also its first digit.
        if command == GameCommand::Count
            && let Some(digit) = digit_of(key)
        {
            return Prefix::Count(digit).open(state);
        }
        state.note_followed_tips(command);
        state.clear_status();
        Next::Command(command)
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        match (mouse, target) {
            (MouseAction::WheelUp, _) => Next::Command(GameCommand::LogUp),
            (MouseAction::WheelDown, _) => Next::Command(GameCommand::LogDown),
            (MouseAction::RightClick, _) => Next::Command(GameCommand::Commands),
            (MouseAction::Click, MouseTarget::LogPane) => Next::Command(GameCommand::Log),
            (MouseAction::Click, MouseTarget::HeroPane) => Next::Command(GameCommand::Inventory),
            (MouseAction::Click, MouseTarget::Cell(pos)) => {
                state.clear_status();
                Next::GoTo(pos)
            }
            (MouseAction::Hover, MouseTarget::Cell(pos)) => {
                describe_hovered_cell(pos, state);
                Next::Stay
            }
            (MouseAction::Click | MouseAction::Hover, _) => Next::Stay,
        }
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        let Some(run) = &state.active.run else {
            return Screen::Title;
        };
        let mut dashboard = state.dashboard();
        dashboard.focus = Some(run.view().pos());
        dashboard.tip = state.tip();
        dashboard.cursor = state.display.answer.clone();
        if run.step() == 0 {
            dashboard.class_card = class_card(state);
        }
        dashboard.into()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        if state.run().is_over() {
            return state.hints(&[
                (GameCommand::Log, "log"),
                (GameCommand::Menu, "menu"),
                (GameCommand::Help, "help"),
            ]);
        }

        state.hints(&helpful_commands(state))
    }
}

/// Returns the commands that help in the hero's present state, the most helpful last.
fn helpful_commands(state: &State) -> Vec<(GameCommand, &'static str)> {
    let view = state.view();
    let in_fight = tips::sees_enemy(view);
    let in_harm = state.run().scene().is_hero_in_harm();
    let mut commands = vec![(GameCommand::Log, "log"), (GameCommand::Inventory, "pack")];

    if in_fight {
        commands.push((GameCommand::Look, "look"));
        if view.ammunition().is_some() && tips::sees_enemy_to_fight(view) {
            commands.push((GameCommand::Shoot, "shoot"));
        }
        if tips::has_power_ready(view) {
            commands.push((GameCommand::Power, "power"));
        }
    } else if view.hero().has_prize {
        commands.push((GameCommand::Ascend, "stairs"));
    } else if tips::knows_way_down(view) {
        commands.push((GameCommand::Descend, "stairs"));
    }

    if tips::needs_rest(view) && !in_harm {
        commands.push((GameCommand::Rest, "rest"));
    }
    if tips::can_eat(view) {
        commands.push((GameCommand::Eat, "eat"));
    }
    if !view.perk_choices().is_empty() {
        commands.push((GameCommand::Character, "perk"));
    }
    if tips::stands_on_loot_to_take(view) {
        commands.push((GameCommand::PickUp, "take"));
    }

    if !in_fight {
        commands.push((GameCommand::Explore, "explore"));
    } else if !in_harm && tips::sees_enemy_to_fight(view) {
        commands.push((GameCommand::Fight, "fight"));
    }
    if tips::needs_potion(state) {
        commands.push((GameCommand::Quaff, "drink"));
    }
    commands.push((GameCommand::Help, "help"));
    commands
}

fn report_unbound_key(key: Key, state: &mut State) {
    // This is a step of a macro that was meant for a screen which did not open. The status
    // line already says why, so the macro just ends.
    if state.controls.queue.is_some() {
        state.controls.queue = None;
        return;
    }
    let mut message = format!("The key {} is not bound.", state.name_of_key(key));
    if let Some(help_key) = state.key_name(GameCommand::Help) {
        message += &format!(" Press {help_key} for help.");
    }
    state.say(message);
}

/// Names what is under the mouse. Empty ground says nothing, so a passing mouse wipes no message.
fn describe_hovered_cell(pos: Pos, state: &mut State) {
    let place = describe::place(state.view(), pos);
    if place.is_notable {
        let first_line = place.lines.first().map_or("", String::as_str);
        state.say(format!("{}. {first_line}", place.title));
    }
}

/// Introduces the hero's class, if the rules have classes.
fn class_card(state: &State) -> Option<ClassCard> {
    let view = state.view();
    let class = &view.rules().classes[&view.class()?];
    let power_names: Vec<String> = view
        .powers()
        .iter()
        .map(|power| names::ability(power.name))
        .collect();

    let mut hints = Vec::new();
    if !power_names.is_empty() {
        hints = state.hints(&[(GameCommand::Power, &listed(&power_names, "or"))]);
    }
    hints.extend(state.hints(&[(GameCommand::Character, "choose another class")]));
    Some(ClassCard {
        name: capitalized(&class.name),
        description: class.description.clone(),
        hints,
    })
}
