//! The pack, and the one picker behind every item command.

use ratatui::text::{Line, Span};

use crate::app::modes::{Cursor, Menu, Next, Prompt, Purpose, Reader};
use crate::app::{State, play};
use crate::game::{Action, ItemView, View};
use crate::input::{Command, Context};
use crate::rules::{Class, Effect};
use crate::text::{Symbol, capitalized, describe, names};
use crate::ui::overlays::Row;
use crate::world::{Gear, Slot};

/// Something to do with an item.
struct Verb {
    command: Command,
    name: &'static str,
    applies: fn(&ItemView) -> bool,
    /// What to say if it applies to nothing in the pack.
    nothing: &'static str,
}

const VERBS: [Verb; 9] = {
    const fn verb(command: Command, name: &'static str, applies: fn(&ItemView) -> bool, nothing: &'static str) -> Verb {
        Verb { command, name, applies, nothing }
    }
    [
        verb(Command::Quaff, "Drink", |it| it.class == Class::Potion, "You have no potions."),
        verb(Command::Read, "Read", |it| it.class == Class::Scroll, "You have no scrolls."),
        verb(Command::Eat, "Eat", |it| it.class == Class::Food, "You have nothing to eat."),
        verb(Command::Zap, "Zap", |it| it.class == Class::Wand, "You have no wands."),
        verb(
            Command::Equip,
            "Equip",
            |it| it.class.is_gear() && it.gear.is_none(),
            "You have nothing else to wield or wear.",
        ),
        verb(Command::Unequip, "Put away", |it| it.gear.is_some(), "You have nothing equipped."),
        verb(Command::Throw, "Throw", |it| it.gear != Some(Gear::Armor), "You have nothing to throw."),
        verb(Command::Call, "Nickname", |it| it.kind.is_none(), "You know what all your items are."),
        verb(Command::Drop, "Drop", |_| true, "Your pack is empty."),
    ]
};

pub fn row(item: &ItemView, view: View) -> Row {
    let note = match item.gear {
        Some(Gear::Weapon) => "wielded",
        Some(Gear::Bow) => "readied",
        Some(Gear::Armor | Gear::Ring) => "worn",
        None => "",
    };
    let row = Row::new(names::item(item, view.rules())).note(note).detail(describe::item(view, item).join(" "));
    Row { symbol: Some(Symbol::Item(item.class)), ..row }
}

fn picker(
    title: String,
    state: &State,
    offers: impl Fn(&ItemView) -> bool,
    choose: impl Fn(Slot, &mut State) -> Next + Clone + 'static,
) -> Menu {
    let (view, mut menu) = (state.run.view(), Menu::new(title));
    for (slot, item) in view.pack().filter(|(_, item)| offers(item)) {
        let choose = choose.clone();
        menu.add(row(&item, view).letter(slot.0), move |state| choose(slot, state));
    }
    menu
}

/// Opens the menu, or says why it would be empty.
pub fn offer(menu: Menu, nothing: &str, state: &mut State) -> Next {
    if menu.is_empty() {
        state.say(nothing);
        return Next::Stay;
    }
    Next::open(menu)
}

pub fn pick_for(command: Command, state: &mut State) -> Next {
    let Some(verb) = VERBS.iter().find(|verb| verb.command == command) else { return fire(state) };
    let title = format!("{} what?", verb.name);
    let mut menu = picker(title, state, verb.applies, move |slot, state| apply(command, slot, state));
    let insights = state.run.view().hero().insights;
    if command == Command::Read && insights > 0 {
        let row = Row::new("Identify an item")
            .note(format!("{insights} left"))
            .detail("This is left over from a scroll, and takes no time.");
        menu.add(row, |state| identify(state).in_place());
    }
    offer(menu, verb.nothing, state)
}

fn fire(state: &mut State) -> Next {
    let view = state.run.view();
    match (view.ammunition(), view.worn(Gear::Bow)) {
        (Some(slot), _) => return Cursor::open(Purpose::Throw(slot), state),
        (None, Some(_)) => state.say("You have nothing that your bow can fire."),
        (None, None) => state.say("You have no bow readied."),
    }
    Next::Stay
}

fn apply(command: Command, slot: Slot, state: &mut State) -> Next {
    let view = state.run.view();
    let Some(item) = view.item(slot) else { return Next::Home(None) };
    let only_identifies = item
        .kind
        .is_some_and(|kind| matches!(view.rules().items[&kind].effects[..], [only] if only.effect == Effect::Identify));
    let action = match command {
        Command::Throw => return Cursor::open(Purpose::Throw(slot), state).at_home(),
        Command::Zap if item.needs_target(view.rules()) && item.detail.is_none_or(|wand| wand.charges > 0) => {
            return Cursor::open(Purpose::Zap(slot), state).at_home();
        }
        Command::Call => return nickname(slot, &item, view),
        Command::Read if only_identifies => return read_to_identify(slot, state),
        Command::Zap => Action::Zap(slot, view.pos()),
        Command::Equip => Action::Equip(slot),
        Command::Unequip => Action::Unequip(slot),
        Command::Drop => Action::Drop(slot),
        _ => Action::Use(slot),
    };
    play::perform(action, state).at_home()
}

fn nickname(slot: Slot, item: &ItemView, view: View) -> Next {
    Prompt::open(
        format!("Call the {}", names::item(&ItemView { count: 1, nickname: None, ..*item }, view.rules())),
        move |text, state| {
            let nickname = (!text.is_empty()).then(|| text.parse()).transpose()?;
            Ok(play::perform(Action::Call(slot, nickname), state).at_home())
        },
    )
}

/// The item is chosen before the scroll is read, so that cancelling costs nothing.
fn read_to_identify(scroll: Slot, state: &mut State) -> Next {
    let read = move |slot: Slot, state: &mut State| match state.act(Action::Use(scroll)) {
        Some(_) if state.run.is_over() => super::ending(state).at_home(),
        Some(_) => play::perform(Action::Identify(slot), state).at_home(),
        None => Next::Home(None),
    };
    offer(unknown_items(state, read), "You have nothing to identify.", state).at_home()
}

/// Spends an insight that the hero has already. If it is declined, it keeps.
pub fn identify(state: &mut State) -> Next {
    let choose = |slot: Slot, state: &mut State| play::perform(Action::Identify(slot), state).at_home();
    let menu = unknown_items(state, choose).on_cancel(|state| {
        state.say(how_to_identify_later(state));
        Next::Home(None)
    });
    offer(menu, &format!("You know all that you carry. {}", how_to_identify_later(state)), state)
}

fn how_to_identify_later(state: &State) -> String {
    let way = state.key_name(Command::Read).map_or("Read".to_owned(), |key| format!("Press {key}"));
    format!("{way} when you want to identify an item.")
}

pub fn unknown_items(state: &State, choose: impl Fn(Slot, &mut State) -> Next + Clone + 'static) -> Menu {
    picker("Identify what?".to_owned(), state, |item| !item.is_fully_known(), choose)
}

pub fn inventory(state: &mut State) -> Next {
    let (view, hero) = (state.run.view(), state.run.view().hero());
    let title = format!("Pack: {} of {} slots", view.pack().count(), view.rules().player.pack_slots);
    let mut menu = picker(title, state, |_| true, verbs_for);
    let next_level = view.rules().player.xp_for(hero.level + 1).map(|xp| format!(", next at {xp}")).unwrap_or_default();
    menu.intro([format!("Level {}, {} experience{next_level}.", hero.level, hero.xp)]);
    if hero.has_prize {
        let prize = &view.rules().prize;
        let row = Row::new(&prize.name).detail("It takes no slot, and nothing can part you from it.");
        menu.add(Row { symbol: Some(Symbol::Prize { unicode: prize.glyph, ascii: prize.ascii_glyph }), ..row }, |_| {
            Next::Stay
        });
    }
    offer(menu, "Your pack is empty.", state)
}

fn verbs_for(slot: Slot, state: &mut State) -> Next {
    let view = state.run.view();
    let Some(item) = view.item(slot) else { return Next::Stay };
    let mut menu = Menu::new(capitalized(&names::item(&item, view.rules())));
    menu.intro([describe::item(view, &item).join(" ")]);
    for &Verb { command, name, .. } in VERBS.iter().filter(|verb| (verb.applies)(&item)) {
        let letter = state.config.keymap.keys(Context::Game, command).iter().find_map(|key| key.text());
        menu.add(Row { letter, ..Row::new(name) }, move |state| apply(command, slot, state));
    }
    Next::open(menu)
}

pub fn discoveries() -> Next {
    Next::open(Reader::new("Discoveries", |state, _| {
        let (view, theme) = (state.run.view(), &state.theme);
        let line = |(item, look): (ItemView, _)| {
            let (glyph, style) = theme.symbol(Symbol::Item(item.class));
            let name = names::item(&ItemView { detail: None, cursed: None, ..item }, view.rules());
            let look =
                if item.kind.is_some() && view.rules().loot.unknown { format!("  ({look})") } else { String::new() };
            Line::from(vec![Span::styled(format!("{glyph} "), style), Span::raw(name), Span::styled(look, theme.muted)])
        };
        let lines: Vec<Line> = view.discoveries().into_iter().map(line).collect();
        if lines.is_empty() { vec![Line::raw("You have identified nothing yet.")] } else { lines }
    }))
}
