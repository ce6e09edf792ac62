//! The questions that come before something that cannot be undone.

use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::{Action, Danger, Hazard, LootView, SeenLoot, View, Who};

use crate::screen::MenuRow;
use crate::text::{danger_message, describe, names};

/// Asks a question whose answers are "No" and "Yes, `action_label`". The cursor starts on "No".
pub fn confirm(
    question: &str,
    explanation: &str,
    action_label: &str,
    on_yes: impl Fn(&mut State) -> Next + 'static,
) -> Next {
    let mut menu = Menu::new(question).beside_map();
    menu.add_intro(explanation);
    menu.add(MenuRow::new("No").letter('n'), |_| Next::Close);
    menu.add(
        MenuRow::new(format!("Yes, {action_label}")).letter('y'),
        move |state| on_yes(state).after_closing_all(),
    );
    Next::open(menu)
}

/// Asks before the hero takes an action that brings this `danger`.
pub fn ask_about_danger(danger: Danger, action: Action, view: View) -> Next {
    let rules = view.rules();
    let mut explanation = vec![danger_message(danger, rules)];
    let mut question = "Go ahead?".to_owned();
    if let Hazard::Terrain(terrain) = danger.hazard {
        explanation.extend(describe::terrain(terrain, view.depth(), rules));
        let is_step = matches!(action, Action::Move(_) | Action::Walk(..))
            && view.forecast(&action).destination != Some(view.pos());
        if danger.victim == Who::Hero && is_step {
            question = format!("Step into the {}?", rules.terrain[&terrain].name);
        }
    }
    confirm(&question, &explanation.join(" "), "go ahead", move |_| {
        Next::ActAnyway(action.clone())
    })
}

/// Asks before the hero picks up something that has consequences, such as the prize.
pub fn ask_to_take(seen: &SeenLoot, view: View) -> Next {
    let rules = view.rules();
    let name = if seen.loot == LootView::Prize {
        names::the_prize(rules)
    } else {
        format!("the {}", names::loot(&seen.loot, rules))
    };
    let explanation = describe::place(view, seen.pos).lines.join(" ");
    confirm(&format!("Take {name}?"), &explanation, "take it", |_| {
        Next::Act(Action::PickUp)
    })
}
