//! Turns the game's commands into actions, errands and screens.

use super::State;
use super::modes::{Cursor, Journey, LogScreen, Next, OverviewScreen, Purpose};
use super::screens::{self, items};
use crate::autopilot::{self, Errand, Stop};
use crate::game::{Action, Event};
use crate::grid::Pos;
use crate::input::Command;
use crate::text;
use crate::world::Tile;

/// Carries out a command of `[keys.game]`, as from the dashboard.
pub fn command(command: Command, state: &mut State) -> Next {
    match command {
        Command::Look => Cursor::open(Purpose::Look, state),
        Command::Overview => Next::open(OverviewScreen::default()),
        Command::Inventory => items::inventory(state),
        Command::Discoveries => items::discoveries(),
        Command::Log => Next::open(LogScreen::of_run(state)),
        Command::LogUp | Command::LogDown => scroll_log(command == Command::LogUp, state),
        Command::Sidebar if state.dashboard.panes.sidebar_fits => {
            state.dashboard.sidebar_toggled ^= true;
            Next::Stay
        }
        Command::Sidebar => screens::surroundings(),
        Command::Help => screens::help(),
        Command::Commands => screens::palette(state),
        Command::Menu => screens::main_menu(state),
        Command::SaveAndExit => screens::save_and_exit(state),
        Command::Quit => screens::quit(state),
        _ if state.run.is_over() => {
            let menu = state.key_name(Command::Menu).map(|key| format!(" {key} opens the menu.")).unwrap_or_default();
            state.say(format!("This run is over.{menu}"));
            Next::Stay
        }
        Command::Move(dir) => perform(Action::Move(dir), state),
        Command::Wait => perform(Action::Wait, state),
        Command::Search => {
            // Any news takes the place of this.
            state.say("You search, and find nothing.");
            perform(Action::Search, state)
        }
        Command::PickUp if state.run.view().stock().is_some() && !has_loot_underfoot(state) => screens::shop(state),
        Command::PickUp => perform(Action::PickUp, state),
        Command::Descend => stairs(Tile::StairsDown, state),
        Command::Ascend => stairs(Tile::StairsUp, state),
        Command::Fight => attempt(autopilot::fight(state.run.view()), state),
        Command::Run(dir) => Journey::begin(Errand::Run(dir), state),
        Command::Rest => Journey::begin(Errand::Rest, state),
        Command::Explore => Journey::begin(Errand::Explore, state),
        Command::Travel => Cursor::open(Purpose::Travel, state),
        Command::Wizard => screens::wizard(state),
        _ => items::pick_for(command, state),
    }
}

/// Acts, and opens whatever screen the result calls for.
pub fn perform(action: Action, state: &mut State) -> Next {
    match state.act(action) {
        Some(_) if state.run.is_over() => screens::ending(state),
        Some(events) if events.contains(&Event::InsightGained) => items::identify(state),
        Some(events) if events.contains(&Event::AtStall) && state.run.view().enemies().is_empty() => {
            screens::shop(state)
        }
        _ => Next::Stay,
    }
}

fn attempt(action: Result<Action, Stop>, state: &mut State) -> Next {
    match action {
        Ok(action) => perform(action, state),
        Err(stop) => {
            state.say(text::stop(stop, state.run.view().rules()));
            Next::Stay
        }
    }
}

fn has_loot_underfoot(state: &State) -> bool {
    let view = state.run.view();
    view.loot().any(|seen| seen.pos == view.pos() && seen.fits && !seen.discarded)
}

/// Away from the stairs, the first press says so and the second walks there.
fn stairs(tile: Tile, state: &mut State) -> Next {
    let (command, action) =
        if tile == Tile::StairsDown { (Command::Descend, Action::Descend) } else { (Command::Ascend, Action::Ascend) };
    let view = state.run.view();
    let passable = tile == Tile::StairsDown || view.way_up().is_ok();
    let Some(stairs) = view.chart().find(tile).filter(|&stairs| stairs != view.pos() && passable) else {
        return perform(action, state);
    };
    if state.offered.take() == Some(command) {
        return Journey::begin(Errand::Travel(stairs), state);
    }
    state.act(action);
    let again = state.key_name(command).map_or("Ask again".to_owned(), |key| format!("Press {key} again"));
    state.status.text += &format!(" {again} to walk to them.");
    state.offered = Some(command);
    Next::Stay
}

pub fn scroll_log(back: bool, state: &mut State) -> Next {
    let panes = state.dashboard.panes;
    let last = state.run.log().entries().len().saturating_sub(1);
    let first_full_pane = usize::from(panes.inside(panes.log).height).saturating_sub(1).min(last);
    let bottom = state.log_anchor.unwrap_or(last);
    let bottom = if back { bottom.saturating_sub(1).max(first_full_pane) } else { bottom + 1 };
    state.log_anchor = (bottom < last).then_some(bottom);
    Next::Stay
}

/// Goes to a cell: all the way when it is safe, and a step at a time when it is not.
pub fn go_to(goal: Pos, state: &mut State) -> Next {
    let view = state.run.view();
    let step_by_step = !view.enemies().is_empty() || autopilot::can_find_the_way(view).is_err();
    if state.run.is_over() {
        command(Command::Wait, state)
    } else if goal == view.pos() {
        command(what_to_do_here(state), state)
    } else if step_by_step || goal.distance(view.pos()) == 1 {
        attempt(autopilot::approach(view, goal), state)
    } else {
        Journey::begin(Errand::Travel(goal), state)
    }
}

fn what_to_do_here(state: &State) -> Command {
    let (view, hero) = (state.run.view(), state.run.view().hero());
    match view.chart().tile(hero.pos) {
        _ if has_loot_underfoot(state) => Command::PickUp,
        Tile::Stall => Command::PickUp,
        Tile::StairsDown => Command::Descend,
        Tile::StairsUp if view.way_up().is_ok() => Command::Ascend,
        _ if hero.hp < hero.max_hp && view.enemies().is_empty() => Command::Rest,
        _ => Command::Wait,
    }
}
