//! The hero's numbers, powers and perks, and the choice of the next perk.

use ratatui::text::{Line, Span};

use super::new_run;
use crate::app::mode::Next;
use crate::app::modes::{Menu, Reader};
use crate::app::state::State;
use crate::game::Action;
use crate::text::{capitalized, describe, names};
use crate::ui::overlays::MenuRow;
use crate::ui::paragraph;

const MAX_WIDTH: usize = 68;

/// A choice that is waiting comes before the sheet.
pub fn character(state: &mut State) -> Next {
    let view = state.view();
    let is_over = state.run().is_over();
    if view.class().is_some() && state.run().step() == 0 {
        return new_run::choose_class(state);
    } else if view.perk_choices().is_empty() || is_over {
        return sheet(state);
    }
    let mut menu = Menu::new("Choose a perk");
    for (perk, letter) in view.perk_choices().into_iter().zip('a'..='z') {
        let kind = &view.rules().perks[&perk];
        let row = MenuRow::new(capitalized(&kind.name))
            .letter(letter)
            .note(&kind.description);
        menu.add(
            row.detail(describe::perk(perk, view.rules()).join(" ")),
            move |_| Next::Act(Action::Perk(perk)).at_home(),
        );
    }
    menu.add(
        MenuRow::new("See the sheet first").detail("The choice will wait."),
        |state| sheet(state),
    );
    Next::open(menu)
}

fn sheet(state: &State) -> Next {
    let view = state.view();
    let class = view
        .class()
        .map(|class| format!(" the {}", view.rules().classes[&class].name));
    Next::open(Reader::new(
        view.setup().name.clone() + &class.unwrap_or_default(),
        |state, (width, _)| {
            let view = state.view();
            let theme = &state.theme;
            let entry = |name: String, note: String, about: String| {
                let heading = Line::from(vec![
                    Span::styled(capitalized(&name), theme.strong),
                    Span::styled(note, theme.good),
                ]);
                [heading]
                    .into_iter()
                    .chain(paragraph(&about, width.min(MAX_WIDTH), theme.muted))
            };
            let powers = view.powers().into_iter().flat_map(|power| {
                entry(
                    names::ability(power.name),
                    format!("  {}", names::readiness(power)),
                    describe::power(view, power),
                )
            });
            let recharging = paragraph(
                &describe::recharging(view.rules()),
                width.min(MAX_WIDTH),
                theme.muted,
            );
            let powers = powers.chain(recharging.into_iter().filter(|_| !view.powers().is_empty()));
            let rules = view.rules();
            let class = view
                .class()
                .map(|id| (&rules.classes[&id].name, rules.classes[&id].boon(id)));
            let perks = view
                .perks()
                .iter()
                .map(|&id| (&rules.perks[&id].name, rules.perks[&id].boon(id)));
            let passives = class
                .into_iter()
                .chain(perks)
                .map(|(name, boon)| (name, describe::passives(boon, rules)));
            let perks = passives
                .filter(|(_, about)| !about.is_empty())
                .flat_map(|(name, about)| entry(name.clone(), String::new(), about.join(" ")));
            let gear = state.run().scene().gear.iter().cloned().map(Line::raw);
            let sections: [(&str, Vec<Line>); 3] = [
                ("Powers", powers.collect()),
                ("Class and perks", perks.collect()),
                ("Gear", gear.collect()),
            ];
            let mut lines = numbers(state);
            for (title, section) in sections
                .into_iter()
                .filter(|(_, section)| !section.is_empty())
            {
                lines.extend([Line::default(), Line::styled(title, theme.accent)]);
                lines.extend(section);
            }
            lines
        },
    ))
}

fn numbers(state: &State) -> Vec<Line<'static>> {
    let view = state.view();
    let hero = state.view().hero();
    let next_level = view
        .rules()
        .player
        .xp_for(hero.level + 1)
        .map(|xp| format!(", next level at {xp}"));
    let facts = [
        ("Level", hero.level.to_string()),
        (
            "Experience",
            format!("{}{}", hero.xp, next_level.unwrap_or_default()),
        ),
        ("HP", format!("{} of {}", hero.hp, hero.max_hp)),
        (
            "Strength",
            format!(
                "{} of {}",
                view.strength(),
                view.strength() + hero.strength_lost
            ),
        ),
        ("Armor", view.armor().to_string()),
    ];
    let region = view
        .region()
        .map(|stretch| ("Region", stretch.region.name.clone()));
    let stealth = view
        .stealth()
        .map(|range| ("Stealth", format!("noticed from {range} cells away")));
    let line = |(name, value)| {
        Line::from(vec![
            Span::styled(format!("{name:<12}"), state.theme.muted),
            Span::raw(value),
        ])
    };
    facts
        .into_iter()
        .chain(stealth)
        .chain(region)
        .map(line)
        .collect()
}
