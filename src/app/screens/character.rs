//! The character sheet, and the choice of the next perk.

use super::new_run;
use super::pages::add_section;
use crate::app::mode::Next;
use crate::app::modes::{Menu, PageMode};
use crate::app::state::State;
use crate::game::{Action, View};
use crate::screen::{MenuRow, PageBlock, TextSpan, Tone};
use crate::text::{capitalized, describe, names};

const MAX_WIDTH: usize = 68;
/// The columns for the name of one of the hero's numbers.
const LABEL_WIDTH: usize = 12;

/// Opens the choice of a class or a perk if one is waiting, and otherwise the sheet.
pub fn character(state: &mut State) -> Next {
    let view = state.view();
    if view.class().is_some() && state.run().step() == 0 {
        new_run::change_class(state)
    } else if !view.perk_choices().is_empty() && !state.run().is_over() {
        choose_perk(view)
    } else {
        open_sheet(view)
    }
}

fn choose_perk(view: View) -> Next {
    let mut menu = Menu::new("Choose a perk");
    for (perk, letter) in view.perk_choices().into_iter().zip('a'..='z') {
        let kind = &view.rules().perks[&perk];
        let row = MenuRow::new(capitalized(&kind.name))
            .letter(letter)
            .note(&kind.description)
            .detail(describe::perk_effects(perk, view.rules()).join(" "));
        menu.add(row, move |_| {
            Next::Act(Action::Perk(perk)).after_closing_all()
        });
    }
    let row = MenuRow::new("See the sheet first")
        .letter('s')
        .detail("The choice will wait.");
    menu.add(row, |state| open_sheet(state.view()));
    Next::open(menu)
}

fn open_sheet(view: View) -> Next {
    let mut title = view.setup().name.clone();
    if let Some(class) = view.class() {
        title += &format!(" the {}", view.rules().classes[&class].name);
    }
    Next::open(PageMode::text(title, MAX_WIDTH, sheet))
}

fn sheet(state: &State) -> Vec<PageBlock> {
    let view = state.view();
    let gear = state.run().scene().gear.iter();
    let gear_lines = gear
        .map(|name| PageBlock::line(name, Tone::Plain))
        .collect();

    let mut blocks = numbers(view);
    add_section(&mut blocks, "Powers", powers(view));
    add_section(&mut blocks, "Class and perks", class_and_perks(view));
    add_section(&mut blocks, "Gear", gear_lines);
    blocks
}

fn numbers(view: View) -> Vec<PageBlock> {
    let hero = view.hero();
    let experience = match view.rules().player.xp_for_level(hero.level + 1) {
        Some(needed) => format!("{}, next level at {needed}", hero.xp),
        None => hero.xp.to_string(),
    };
    let full_strength = view.strength() + hero.strength_lost;

    let mut lines = vec![
        labelled("Level", hero.level.to_string()),
        labelled("Experience", experience),
        labelled("HP", format!("{} of {}", hero.hp, hero.max_hp)),
        labelled(
            "Strength",
            format!("{} of {full_strength}", view.strength()),
        ),
        labelled("Armor", view.armor().to_string()),
    ];
    if let Some(range) = view.stealth() {
        lines.push(labelled(
            "Stealth",
            format!("noticed from {range} cells away"),
        ));
    }
    if let Some(stretch) = view.region() {
        lines.push(labelled("Region", stretch.region.name.clone()));
    }
    lines
}

fn labelled(label: &str, value: String) -> PageBlock {
    PageBlock::Line(vec![
        TextSpan::text(format!("{label:<LABEL_WIDTH$}"), Tone::Muted),
        TextSpan::text(value, Tone::Plain),
    ])
}

fn powers(view: View) -> Vec<PageBlock> {
    let mut blocks = Vec::new();
    for power in view.powers() {
        blocks.push(PageBlock::Line(vec![
            TextSpan::text(capitalized(&names::ability(power.name)), Tone::Strong),
            TextSpan::text(format!("  {}", names::readiness(power)), Tone::Good),
        ]));
        blocks.push(PageBlock::Paragraph(
            describe::power(view, power),
            Tone::Muted,
        ));
    }
    if !blocks.is_empty() {
        let recharging = describe::recharging(view.rules());
        blocks.push(PageBlock::Paragraph(recharging, Tone::Muted));
    }
    blocks
}

/// Describes the lasting bonuses of the class and of each perk. One that has none is left out.
fn class_and_perks(view: View) -> Vec<PageBlock> {
    let rules = view.rules();
    let mut blocks = Vec::new();
    let mut add = |name: &str, sentences: Vec<String>| {
        if !sentences.is_empty() {
            blocks.push(PageBlock::line(capitalized(name), Tone::Strong));
            blocks.push(PageBlock::Paragraph(sentences.join(" "), Tone::Muted));
        }
    };

    if let Some(id) = view.class() {
        let class = &rules.classes[&id];
        add(&class.name, describe::passives(class.bonuses(id), rules));
    }
    for &id in view.perks() {
        let perk = &rules.perks[&id];
        add(&perk.name, describe::passives(perk.bonuses(id), rules));
    }
    blocks
}
