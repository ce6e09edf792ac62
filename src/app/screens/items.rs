//! The pack, and the one picker behind every item command.

use super::questions::ask;
use crate::app::mode::Next;
use crate::app::modes::{Cursor, Menu, Prompt, Purpose};
use crate::app::state::State;
use crate::game::{Action, ItemView, View};
use crate::input::GameCommand;
use crate::rules::{Class, Effect};
use crate::scene::Symbol;
use crate::text::{capitalized, describe, names};
use crate::ui::overlays::MenuRow;
use crate::world::{Gear, Slot};

/// Something to do with an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Quaff,
    Read,
    Eat,
    Zap,
    Equip,
    Unequip,
    Throw,
    Call,
    Drop,
}

impl Verb {
    const ALL: [Self; 9] = [
        Self::Quaff,
        Self::Read,
        Self::Eat,
        Self::Zap,
        Self::Equip,
        Self::Unequip,
        Self::Throw,
        Self::Call,
        Self::Drop,
    ];

    /// Its command, its name, and what to say if it applies to nothing in the pack.
    fn about(self) -> (GameCommand, &'static str, &'static str) {
        match self {
            Self::Quaff => (GameCommand::Quaff, "Drink", "You have no potions."),
            Self::Read => (GameCommand::Read, "Read", "You have no scrolls."),
            Self::Eat => (GameCommand::Eat, "Eat", "You have nothing to eat."),
            Self::Zap => (GameCommand::Zap, "Zap", "You have no wands."),
            Self::Equip => (
                GameCommand::Equip,
                "Equip",
                "You have nothing else to wield or wear.",
            ),
            Self::Unequip => (
                GameCommand::Unequip,
                "Put away",
                "You have nothing equipped.",
            ),
            Self::Throw => (GameCommand::Throw, "Throw", "You have nothing to throw."),
            Self::Call => (
                GameCommand::Call,
                "Nickname",
                "You know what all your items are.",
            ),
            Self::Drop => (GameCommand::Drop, "Drop", "Your pack is empty."),
        }
    }

    fn applies(self, item: &ItemView) -> bool {
        match self {
            Self::Quaff => item.class == Class::Potion,
            Self::Read => item.class == Class::Scroll,
            Self::Eat => item.class == Class::Food,
            Self::Zap => item.class == Class::Wand,
            Self::Equip => item.class.is_gear() && item.gear.is_none(),
            Self::Unequip => item.gear.is_some(),
            Self::Throw => item.gear != Some(Gear::Armor),
            Self::Call => item.kind.is_none(),
            Self::Drop => true,
        }
    }
}

pub fn row(item: &ItemView, view: View) -> MenuRow {
    let note = match item.gear {
        Some(Gear::Weapon) => "wielded",
        Some(Gear::Bow) => "readied",
        Some(Gear::Armor | Gear::Ring) => "worn",
        None => "",
    };
    MenuRow::new(names::item(item, view.rules()))
        .note(note)
        .detail(describe::item(view, item).join(" "))
        .symbol(Symbol::Item(item.class))
}

fn picker(
    title: String,
    state: &State,
    items: impl IntoIterator<Item = (Slot, ItemView)>,
    choose: impl Fn(Slot, &mut State) -> Next + Clone + 'static,
) -> Menu {
    let mut menu = Menu::new(title);
    for (slot, item) in items {
        let choose = choose.clone();
        menu.add(row(&item, state.view()).letter(slot.0), move |state| {
            choose(slot, state)
        });
    }
    menu
}

/// A weapon that comes in stacks, such as darts, and is not in the hand.
pub fn is_for_throwing(item: &ItemView, view: View) -> bool {
    item.class == Class::Weapon
        && item.gear.is_none()
        && item
            .kind
            .is_some_and(|kind| view.rules().items[&kind].stacks())
}

/// Opens the menu, or says why it would be empty.
pub fn offer(menu: Menu, nothing: &str, state: &mut State) -> Next {
    if menu.is_empty() {
        state.say(nothing);
        return Next::Stay;
    }
    Next::open(menu)
}

pub fn pick_for(verb: Verb, state: &mut State) -> Next {
    let (_, name, nothing) = verb.about();
    let view = state.view();
    let mut items: Vec<(Slot, ItemView)> =
        view.pack().filter(|(_, item)| verb.applies(item)).collect();
    match (verb, &items[..]) {
        (Verb::Eat, &[(only, _)]) => return apply(verb, only, state),
        (Verb::Throw, _) => {
            items.sort_by_key(|(_, item)| {
                (
                    item.gear.is_some(),
                    !is_for_throwing(item, view),
                    item.class != Class::Weapon,
                )
            });
        }
        _ => {}
    }
    let mut menu = picker(format!("{name} what?"), state, items, move |slot, state| {
        apply(verb, slot, state)
    });
    let insights = state.view().hero().insights;
    if verb == Verb::Read && insights > 0 {
        let row = MenuRow::new("Identify an item")
            .note(format!("{insights} left"))
            .detail("This is left over from a scroll, and takes no time.");
        menu.add(row, |state| identify(state).in_place());
    }
    offer(menu, nothing, state)
}

pub fn fire(state: &mut State) -> Next {
    let view = state.view();
    match (view.ammunition(), view.worn(Gear::Bow)) {
        (Some(slot), _) => return Cursor::open(Purpose::Throw(slot), state),
        (None, Some(_)) => state.say("You have nothing that your bow can fire."),
        (None, None) => state.say("You have no bow readied."),
    }
    Next::Stay
}

fn apply(verb: Verb, slot: Slot, state: &mut State) -> Next {
    let view = state.view();
    let Some(item) = view.item(slot) else {
        return Next::home();
    };
    let only_identifies = item
        .kind
        .is_some_and(|kind| matches!(view.rules().items[&kind].effects[..], [only] if only.effect == Effect::Identify));
    let action = match verb {
        Verb::Throw if item.gear.is_some() && item.count == 1 => {
            return ask_to_throw(slot, &item, view).at_home();
        }
        Verb::Equip
            if item.class == Class::Ring
                && (1..=rings(view).count()).contains(&view.rules().player.rings) =>
        {
            return swap_ring(slot, state).at_home();
        }
        Verb::Throw => return Cursor::open(Purpose::Throw(slot), state).at_home(),
        Verb::Zap
            if item.needs_target(view.rules())
                && item.detail.is_none_or(|wand| wand.charges > 0) =>
        {
            return Cursor::open(Purpose::Zap(slot), state).at_home();
        }
        Verb::Call => return nickname(slot, &item, view),
        Verb::Read if only_identifies => return read_to_identify(slot, state),
        Verb::Zap => Action::Zap(slot, view.pos()),
        Verb::Equip => Action::Equip(slot),
        Verb::Unequip => Action::Unequip(slot),
        Verb::Drop => Action::Drop(slot),
        Verb::Quaff | Verb::Read | Verb::Eat => Action::Use(slot),
    };
    Next::Act(action).at_home()
}

fn ask_to_throw(slot: Slot, item: &ItemView, view: View) -> Next {
    let warning = format!(
        "You will be without your {}.",
        names::item(item, view.rules())
    );
    ask(
        "Throw what you are using?",
        vec![warning],
        "throw it",
        move |state| Cursor::open(Purpose::Throw(slot), state),
    )
}

fn rings(view: View) -> impl Iterator<Item = (Slot, ItemView)> {
    view.equipped()
        .filter(|(_, item)| item.gear == Some(Gear::Ring))
}

fn swap_ring(new: Slot, state: &State) -> Next {
    let swap = move |old: Slot, state: &mut State| match state.act(Action::Unequip(old)) {
        Some(events) if state.run().is_over() || state.view().must_wait() => {
            Next::Acted(events).at_home()
        }
        Some(_) => Next::Act(Action::Equip(new)).at_home(),
        None => Next::home(),
    };
    Next::open(picker(
        "In place of which ring?".to_owned(),
        state,
        rings(state.view()),
        swap,
    ))
}

fn nickname(slot: Slot, item: &ItemView, view: View) -> Next {
    Prompt::open(
        format!(
            "Call the {}",
            names::item(
                &ItemView {
                    count: 1,
                    nickname: None,
                    ..*item
                },
                view.rules()
            )
        ),
        move |text, _| {
            let nickname = (!text.is_empty())
                .then(|| text.parse::<crate::rules::Id>())
                .transpose()
                .map_err(|error| error.to_string())?;
            Ok(Next::Act(Action::Call(slot, nickname)).at_home())
        },
    )
}

/// The item is chosen before the scroll is read, so that cancelling costs nothing.
fn read_to_identify(scroll: Slot, state: &mut State) -> Next {
    let read = move |slot: Slot, state: &mut State| match state.act(Action::Use(scroll)) {
        Some(_) if state.run().is_over() => Next::Acted(Vec::new()).at_home(),
        Some(_) => Next::Act(Action::Identify(slot)).at_home(),
        None => Next::home(),
    };
    offer(
        unknown_items(state, read),
        "You have nothing to identify.",
        state,
    )
    .at_home()
}

/// Spends an insight that the hero has already. If it is declined, it keeps.
pub fn identify(state: &mut State) -> Next {
    let choose = |slot: Slot, _: &mut State| Next::Act(Action::Identify(slot)).at_home();
    let menu = unknown_items(state, choose).on_cancel(|state| {
        state.say(how_to_identify_later(state));
        Next::home()
    });
    offer(
        menu,
        &format!(
            "You know all that you carry. {}",
            how_to_identify_later(state)
        ),
        state,
    )
}

fn how_to_identify_later(state: &State) -> String {
    let way = state
        .key_name(GameCommand::Read)
        .map_or("Read".to_owned(), |key| format!("Press {key}"));
    format!("{way} when you want to identify an item.")
}

pub fn unknown_items(
    state: &State,
    choose: impl Fn(Slot, &mut State) -> Next + Clone + 'static,
) -> Menu {
    picker(
        "Identify what?".to_owned(),
        state,
        state
            .view()
            .pack()
            .filter(|(_, item)| !item.is_fully_known()),
        choose,
    )
}

pub fn inventory(state: &mut State) -> Next {
    let view = state.view();
    let hero = state.view().hero();
    let title = format!(
        "Pack: {} of {} slots",
        view.pack().count(),
        view.rules().player.pack_slots
    );
    let mut menu = picker(title, state, view.pack(), verbs_for);
    let next_level = view
        .rules()
        .player
        .xp_for(hero.level + 1)
        .map(|xp| format!(", next at {xp}"))
        .unwrap_or_default();
    menu.intro([format!(
        "Level {}, {} experience{next_level}.",
        hero.level, hero.xp
    )]);
    if hero.has_prize {
        let prize = &view.rules().prize;
        let row =
            MenuRow::new(&prize.name).detail("It takes no slot, and nothing can part you from it.");
        menu.add(
            row.symbol(Symbol::Prize {
                unicode: prize.glyph,
                ascii: prize.ascii_glyph,
            }),
            |_| Next::Stay,
        );
    }
    offer(menu, "Your pack is empty.", state)
}

fn verbs_for(slot: Slot, state: &mut State) -> Next {
    let view = state.view();
    let Some(item) = view.item(slot) else {
        return Next::Stay;
    };
    let mut menu = Menu::new(capitalized(&names::item(&item, view.rules())));
    menu.intro([describe::item(view, &item).join(" ")]);
    for verb in Verb::ALL.into_iter().filter(|verb| verb.applies(&item)) {
        let (command, name, _) = verb.about();
        let letter = state
            .config
            .keymap
            .keys(command)
            .iter()
            .find_map(|key| key.text());
        menu.add(
            MenuRow {
                letter,
                ..MenuRow::new(name)
            },
            move |state| apply(verb, slot, state),
        );
    }
    Next::open(menu)
}
