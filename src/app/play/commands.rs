//! Decides what each command of `[keys.game]` does.

use super::{fighting, walking};
use crate::app::mode::Next;
use crate::app::modes::{
    Cursor, CursorPurpose, Helpless, LogScreen, Nearby, OverviewScreen, Prefix, ask_for_note,
};
use crate::app::repeat::RepeatableAction;
use crate::app::screens;
use crate::app::screens::describe;
use crate::app::screens::items::{self, ItemVerb};
use crate::app::state::State;
use crate::autopilot::AutoTask;
use crate::game::{Action, Event};
use crate::input::GameCommand;

/// Carries out a command, as from the dashboard.
pub fn run_command(command: GameCommand, state: &mut State) -> Next {
    state.controls.cautions.note_command(command);
    if let Some(repeatable) = RepeatableAction::from_command(command) {
        state.controls.last_action = Some(repeatable);
    }

    match command {
        GameCommand::Look => Cursor::open(CursorPurpose::Look, state),
        GameCommand::DescribeStatus => describe::status(state),
        GameCommand::Overview => Next::open(OverviewScreen),
        GameCommand::Inventory => items::inventory(state),
        GameCommand::Discoveries => screens::discoveries(),
        GameCommand::Note => ask_for_note(state),
        GameCommand::Log => Next::open(LogScreen::of_run(state)),
        GameCommand::LogUp => scroll_log_back(state),
        GameCommand::LogDown => scroll_log_forward(state),
        GameCommand::Sidebar => toggle_sidebar(state),
        GameCommand::Character => screens::character(state),
        GameCommand::Help => screens::help(),
        GameCommand::Commands => screens::command_palette(state),
        GameCommand::Settings => screens::settings::open(state),
        GameCommand::Menu => screens::main_menu(state),
        GameCommand::SaveAndExit => screens::save_and_exit(state),
        GameCommand::Quit => screens::quit(state),

        // The commands above work at any time. Those below need a run that is still going on.
        _ if state.run().is_over() => say_run_is_over(state),

        GameCommand::Move(dir) => walking::step(dir, state),
        GameCommand::Wait => Next::Act(Action::Wait),
        GameCommand::Search => {
            // Any message of the turn replaces this one.
            state.say("You search, and find nothing.");
            Next::Act(Action::Search)
        }
        GameCommand::PickUp => walking::pick_up(state),
        GameCommand::Descend => walking::take_stairs(walking::Stairs::Down, state),
        GameCommand::Ascend => walking::take_stairs(walking::Stairs::Up, state),
        GameCommand::Fight => fighting::fight(state),
        GameCommand::Ambush => fighting::ambush(state),
        GameCommand::Shoot => fighting::shoot(state),
        GameCommand::Count => Prefix::Count(0).open(state),
        GameCommand::RunPrefix => Prefix::Run.open(state),
        GameCommand::Repeat => fighting::repeat(state),
        GameCommand::DescribeEnemies => describe::enemies(state),
        GameCommand::DescribeItems => describe::destinations(Nearby::Items, state),
        GameCommand::DescribePlaces => describe::destinations(Nearby::Places, state),
        GameCommand::DescribeSafeSteps => describe::safe_steps(state),
        GameCommand::Find => screens::find(state),
        GameCommand::Power => screens::powers(state),
        GameCommand::Close => walking::close_door(state),
        GameCommand::Run(dir) => Next::AutoTask(AutoTask::Run(dir)),
        GameCommand::Rest => walking::rest(state),
        GameCommand::Explore => Next::AutoTask(AutoTask::Explore),
        GameCommand::Travel => Cursor::open(CursorPurpose::Travel, state),
        GameCommand::Wizard => screens::wizard(state),
        GameCommand::Quaff => items::pick_for(ItemVerb::Quaff, state),
        GameCommand::Read => items::pick_for(ItemVerb::Read, state),
        GameCommand::Eat => items::pick_for(ItemVerb::Eat, state),
        GameCommand::Zap => items::pick_for(ItemVerb::Zap, state),
        GameCommand::Equip => items::pick_for(ItemVerb::Equip, state),
        GameCommand::Unequip => items::pick_for(ItemVerb::Unequip, state),
        GameCommand::Throw => items::pick_for(ItemVerb::Throw, state),
        GameCommand::Call => items::pick_for(ItemVerb::Call, state),
        GameCommand::Drop => items::pick_for(ItemVerb::Drop, state),
        GameCommand::Fire => items::fire(state),
    }
}

/// Opens whatever screen the result of an action calls for.
pub fn screen_after_action(events: &[Event], state: &mut State) -> Next {
    let has_reached_shop = events.contains(&Event::AtStall) || events.contains(&Event::AtShrine);
    if state.run().is_over() {
        screens::ending(state)
    } else if state.view().must_wait() {
        Next::open(Helpless { since: state.now })
    } else if events.contains(&Event::CanIdentify) {
        screens::identify(state)
    } else if events.contains(&Event::CanEnchant) {
        screens::enchant(state)
    } else if has_reached_shop && state.view().enemies().is_empty() {
        screens::shop(state)
    } else {
        Next::Stay
    }
}

fn say_run_is_over(state: &mut State) -> Next {
    match state.key_name(GameCommand::Menu) {
        Some(key) => state.say(format!("This run is over. {key} opens the menu.")),
        None => state.say("This run is over."),
    }
    Next::Stay
}

/// Shows or hides the sidebar. Where a sidebar cannot list all that is in view, a page does.
fn toggle_sidebar(state: &mut State) -> Next {
    if !state.display.limits.sidebar_is_enough {
        return screens::in_view();
    }
    state.display.sidebar_toggled = !state.display.sidebar_toggled;
    Next::Stay
}

/// Scrolls the log pane back by one entry, but not so far that it has empty rows.
fn scroll_log_back(state: &mut State) -> Next {
    let bottom_of_first_paneful = state.display.limits.log_pane_rows.saturating_sub(1);
    let earlier = log_pane_bottom(state).saturating_sub(1);
    set_log_pane_bottom(earlier.max(bottom_of_first_paneful), state);
    Next::Stay
}

fn scroll_log_forward(state: &mut State) -> Next {
    set_log_pane_bottom(log_pane_bottom(state) + 1, state);
    Next::Stay
}

fn last_log_index(state: &State) -> usize {
    state.run().log().entries().len().saturating_sub(1)
}

/// Returns the index of the entry at the bottom of the log pane.
fn log_pane_bottom(state: &State) -> usize {
    state.display.log_anchor.unwrap_or(last_log_index(state))
}

/// Scrolls the log pane to an entry. From the last entry on, the pane follows new messages again.
fn set_log_pane_bottom(index: usize, state: &mut State) {
    let is_scrolled_back = index < last_log_index(state);
    state.display.log_anchor = is_scrolled_back.then_some(index);
}
