//! The hero's numbers and gear on one page.

use ratatui::text::{Line, Span};

use crate::app::mode::Next;
use crate::app::modes::Reader;
use crate::app::state::State;

pub fn character(state: &State) -> Next {
    Next::open(Reader::new(state.view().setup().name.clone(), |state, _| {
        let (view, hero, theme) = (state.view(), state.view().hero(), &state.theme);
        let next_level = view.rules().player.xp_for(hero.level + 1).map(|xp| format!(", next level at {xp}"));
        let facts = [
            ("Level", hero.level.to_string()),
            ("Experience", format!("{}{}", hero.xp, next_level.unwrap_or_default())),
            ("HP", format!("{} of {}", hero.hp, hero.max_hp)),
            ("Strength", format!("{} of {}", hero.strength, hero.strength + hero.strength_lost)),
            ("Armor", hero.armor.to_string()),
        ];
        let fact = |(name, value)| Line::from(vec![Span::styled(format!("{name:<12}"), theme.muted), Span::raw(value)]);
        let gear = state.run().scene().gear.iter().cloned().map(Line::raw);
        facts.map(fact).into_iter().chain([Line::default(), Line::styled("Gear", theme.accent)]).chain(gear).collect()
    }))
}
