//! Yes or no, before what cannot be undone.

use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::{Action, LootView, SeenLoot, View};
use crate::rules::Id;
use crate::text::{describe, names};
use crate::ui::overlays::MenuRow;

/// The cursor starts on no.
pub fn ask(
    question: &str,
    reasons: Vec<String>,
    deed: &str,
    go_on: impl Fn(&mut State) -> Next + 'static,
) -> Next {
    let mut menu = Menu::new(question);
    menu.intro([reasons.join(" ")]);
    menu.add(MenuRow::new("No").letter('n'), |_| Next::Close);
    menu.add(
        MenuRow::new(format!("Yes, {deed}")).letter('y'),
        move |state| go_on(state).at_home(),
    );
    Next::open(menu)
}

pub fn ask_to_enter(harm: Id, step: Action, view: View) -> Next {
    let question = format!("Step into the {}?", view.rules().terrain[&harm].name);
    ask(
        &question,
        describe::terrain(harm, view.depth(), view.rules()),
        "step in",
        move |_| Next::Act(step.clone()),
    )
}

pub fn ask_to_take(seen: &SeenLoot, view: View) -> Next {
    let rules = view.rules();
    let name = if seen.loot == LootView::Prize {
        names::the_prize(rules)
    } else {
        format!("the {}", names::loot(&seen.loot, rules))
    };
    ask(
        &format!("Take {name}?"),
        describe::place(view, seen.pos).lines,
        "take it",
        |_| Next::Act(Action::PickUp),
    )
}
