use super::{fighting, walking};
use crate::app::mode::Next;
use crate::app::modes::{
    Cursor, Helpless, LogScreen, OverviewScreen, Prefix, Purpose, ask_for_note,
};
use crate::app::repeat::Deed;
use crate::app::screens;
use crate::app::screens::items::{self, Verb};
use crate::app::state::State;
use crate::autopilot::AutoTask;
use crate::game::{Action, Event};
use crate::input::GameCommand;
use crate::rules::Role;

/// Carries out a command of `[keys.game]`, as from the dashboard.
pub fn command(command: GameCommand, state: &mut State) -> Next {
    state.cautions.withdraw_unless(command);
    if let Some(deed) = Deed::of_command(command) {
        state.last_deed = Some(deed);
    }
    match command {
        GameCommand::Look => Cursor::open(Purpose::Look, state),
        GameCommand::Overview => Next::open(OverviewScreen),
        GameCommand::Inventory => items::inventory(state),
        GameCommand::Discoveries => screens::discoveries(),
        GameCommand::Note => ask_for_note(state),
        GameCommand::Log => Next::open(LogScreen::of_run(state)),
        GameCommand::LogUp | GameCommand::LogDown => {
            scroll_log(command == GameCommand::LogUp, state)
        }
        GameCommand::Sidebar => toggle_sidebar(state),
        GameCommand::Character => screens::character(state),
        GameCommand::Help => screens::help(),
        GameCommand::Commands => screens::palette(state),
        GameCommand::Settings => screens::settings::open(state),
        GameCommand::Menu => screens::main_menu(state),
        GameCommand::SaveAndExit => screens::save_and_exit(state),
        GameCommand::Quit => screens::quit(state),
        _ if state.run().is_over() => {
            let menu = state
                .key_name(GameCommand::Menu)
                .map(|key| format!(" {key} opens the menu."))
                .unwrap_or_default();
            state.say(format!("This run is over.{menu}"));
            Next::Stay
        }
        GameCommand::Move(dir) => walking::step(dir, state),
        GameCommand::Wait => Next::Act(Action::Wait),
        GameCommand::Search => {
            // Any news takes the place of this.
            state.say("You search, and find nothing.");
            Next::Act(Action::Search)
        }
        GameCommand::PickUp => walking::pick_up(state),
        GameCommand::Descend => walking::stairs(Role::StairsDown, state),
        GameCommand::Ascend => walking::stairs(Role::StairsUp, state),
        GameCommand::Fight => fighting::fight(state),
        GameCommand::Ambush => fighting::ambush(state),
        GameCommand::Shoot => fighting::shoot(state),
        GameCommand::Count => Prefix::Count(0).open(state),
        GameCommand::RunPrefix => Prefix::Run.open(state),
        GameCommand::Repeat => fighting::repeat(state),
        GameCommand::Find => screens::find(state),
        GameCommand::Power => screens::powers(state),
        GameCommand::Close => walking::close(state),
        GameCommand::Run(dir) => Next::AutoTask(AutoTask::Run(dir)),
        GameCommand::Rest => walking::rest(state),
        GameCommand::Explore => Next::AutoTask(AutoTask::Explore),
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
    } else if events
        .iter()
        .any(|event| matches!(event, Event::AtStall | Event::AtShrine))
        && state.view().enemies().is_empty()
    {
        screens::shop(state)
    } else {
        Next::Stay
    }
}

/// Where the sidebar cannot show all that is in view, a page does.
fn toggle_sidebar(state: &mut State) -> Next {
    let dashboard = state.dashboard();
    if !dashboard.panes.sidebar_fits || dashboard.sidebar().overflows(dashboard.panes.sidebar) {
        return screens::surroundings();
    }
    state.sidebar_toggled ^= true;
    Next::Stay
}

fn scroll_log(back: bool, state: &mut State) -> Next {
    let panes = state.panes();
    let last = state.run().log().entries().len().saturating_sub(1);
    let first_full_pane = usize::from(panes.inside(panes.log).height)
        .saturating_sub(1)
        .min(last);
    let bottom = state.log_anchor.unwrap_or(last);
    let bottom = if back {
        bottom.saturating_sub(1).max(first_full_pane)
    } else {
        bottom + 1
    };
    state.log_anchor = (bottom < last).then_some(bottom);
    Next::Stay
}
