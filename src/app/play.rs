//! Turns the game's commands into actions, errands and screens.

use super::mode::Next;
use super::modes::{Cursor, Helpless, LogScreen, OverviewScreen, Purpose};
use super::screens;
use super::screens::items::{self, Verb};
use super::state::State;
use crate::autopilot::{self, Errand, Stop};
use crate::game::{Action, Event};
use crate::grid::Pos;
use crate::input::GameCommand;
use crate::text;
use crate::world::Tile;

/// Carries out a command of `[keys.game]`, as from the dashboard.
pub fn command(command: GameCommand, state: &mut State) -> Next {
    match command {
        GameCommand::Look => Cursor::open(Purpose::Look, state),
        GameCommand::Overview => Next::open(OverviewScreen),
        GameCommand::Inventory => items::inventory(state),
        GameCommand::Discoveries => items::discoveries(),
        GameCommand::Log => Next::open(LogScreen::of_run(state)),
        GameCommand::LogUp | GameCommand::LogDown => scroll_log(command == GameCommand::LogUp, state),
        GameCommand::Sidebar if state.panes().sidebar_fits => {
            state.sidebar_toggled ^= true;
            Next::Stay
        }
        GameCommand::Sidebar => screens::surroundings(),
        GameCommand::Help => screens::help(),
        GameCommand::Commands => screens::palette(state),
        GameCommand::Menu => screens::main_menu(state),
        GameCommand::SaveAndExit => screens::save_and_exit(state),
        GameCommand::Quit => screens::quit(state),
        _ if state.run().is_over() => {
            let menu =
                state.key_name(GameCommand::Menu).map(|key| format!(" {key} opens the menu.")).unwrap_or_default();
            state.say(format!("This run is over.{menu}"));
            Next::Stay
        }
        GameCommand::Move(dir) => Next::Act(Action::Move(dir)),
        GameCommand::Wait => Next::Act(Action::Wait),
        GameCommand::Search => {
            // Any news takes the place of this.
            state.say("You search, and find nothing.");
            Next::Act(Action::Search)
        }
        GameCommand::PickUp if state.view().stock().is_some() && !has_loot_underfoot(state) => screens::shop(state),
        GameCommand::PickUp => Next::Act(Action::PickUp),
        GameCommand::Descend => stairs(Tile::StairsDown, state),
        GameCommand::Ascend => stairs(Tile::StairsUp, state),
        GameCommand::Fight => attempt(autopilot::fight(state.view()), state),
        GameCommand::Run(dir) => Next::Errand(Errand::Run(dir)),
        GameCommand::Rest => Next::Errand(Errand::Rest),
        GameCommand::Explore => Next::Errand(Errand::Explore),
        GameCommand::Travel => Cursor::open(Purpose::Travel, state),
        GameCommand::Wizard => screens::wizard(state),
        GameCommand::Quaff => items::pick_for(Verb::Quaff, state),
        GameCommand::Read => items::pick_for(Verb::Read, state),
        GameCommand::Eat => items::pick_for(Verb::Eat, state),
        GameCommand::Zap => items::pick_for(Verb::Zap, state),
        GameCommand::Equip => items::pick_for(Verb::Equip, state),
        GameCommand::Unequip => items::pick_for(Verb::Unequip, state),
        GameCommand::Throw => items::pick_for(Verb::Throw, state),
        GameCommand::Call => items::pick_for(Verb::Call, state),
        GameCommand::Drop => items::pick_for(Verb::Drop, state),
        GameCommand::Fire => items::fire(state),
    }
}

/// Opens whatever screen the result of an action calls for.
pub fn aftermath(events: &[Event], state: &mut State) -> Next {
    if state.run().is_over() {
        screens::ending(state)
    } else if state.view().must_wait() {
        Next::open(Helpless { since: state.now })
    } else if events.contains(&Event::InsightGained) {
        items::identify(state)
    } else if events.contains(&Event::AtStall) && state.view().enemies().is_empty() {
        screens::shop(state)
    } else {
        Next::Stay
    }
}

fn attempt(action: Result<Action, Stop>, state: &mut State) -> Next {
    match action {
        Ok(action) => Next::Act(action),
        Err(stop) => {
            state.say(text::stop(stop, state.view().rules()));
            Next::Stay
        }
    }
}

fn has_loot_underfoot(state: &State) -> bool {
    let view = state.view();
    view.loot().any(|seen| seen.pos == view.pos() && seen.fits && !seen.discarded)
}

/// Away from the stairs, the first press says so and the second walks there.
fn stairs(tile: Tile, state: &mut State) -> Next {
    let (command, action) = if tile == Tile::StairsDown {
        (GameCommand::Descend, Action::Descend)
    } else {
        (GameCommand::Ascend, Action::Ascend)
    };
    let view = state.view();
    let passable = tile == Tile::StairsDown || view.way_up().is_ok();
    let Some(stairs) = view.chart().find(tile).filter(|&stairs| stairs != view.pos() && passable) else {
        return Next::Act(action);
    };
    if state.offered.take() == Some(command) {
        return Next::Errand(Errand::Travel(stairs));
    }
    state.act(action);
    let again = state.key_name(command).map_or("Ask again".to_owned(), |key| format!("Press {key} again"));
    state.status.text += &format!(" {again} to walk to them.");
    state.offered = Some(command);
    Next::Stay
}

fn scroll_log(back: bool, state: &mut State) -> Next {
    let panes = state.panes();
    let last = state.run().log().entries().len().saturating_sub(1);
    let first_full_pane = usize::from(panes.inside(panes.log).height).saturating_sub(1).min(last);
    let bottom = state.log_anchor.unwrap_or(last);
    let bottom = if back { bottom.saturating_sub(1).max(first_full_pane) } else { bottom + 1 };
    state.log_anchor = (bottom < last).then_some(bottom);
    Next::Stay
}

/// Goes to a cell: all the way when it is safe, and a step at a time when it is not.
pub fn go_to(goal: Pos, state: &mut State) -> Next {
    let view = state.view();
    let step_by_step = !view.enemies().is_empty() || autopilot::can_find_the_way(view).is_err();
    if state.run().is_over() {
        command(GameCommand::Wait, state)
    } else if goal == view.pos() {
        command(what_to_do_here(state), state)
    } else if step_by_step || goal.distance(view.pos()) == 1 {
        attempt(autopilot::approach(view, goal), state)
    } else {
        Next::Errand(Errand::Travel(goal))
    }
}

fn what_to_do_here(state: &State) -> GameCommand {
    let (view, hero) = (state.view(), state.view().hero());
    match view.chart().tile(hero.pos) {
        _ if has_loot_underfoot(state) => GameCommand::PickUp,
        Tile::Stall => GameCommand::PickUp,
        Tile::StairsDown => GameCommand::Descend,
        Tile::StairsUp if view.way_up().is_ok() => GameCommand::Ascend,
        _ if hero.hp < hero.max_hp && view.enemies().is_empty() => GameCommand::Rest,
        _ => GameCommand::Wait,
    }
}
