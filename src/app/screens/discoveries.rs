//! The kinds of item that are known and not yet known, and the monsters met.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::mode::Next;
use crate::app::modes::Reader;
use crate::app::state::State;
use crate::game::ItemView;
use crate::rules::{Class, MonsterKind};
use crate::scene::Symbol;
use crate::text::{listed, names};
use crate::ui::{glyph, paragraph};

const MAX_WIDTH: usize = 72;

pub fn discoveries() -> Next {
    Next::open(Reader::new("Discoveries", |state, (width, _)| {
        let width = width.min(MAX_WIDTH);
        let sections = [
            ("Known", known(state)),
            ("Not yet known", unknown(state, width)),
            ("Monsters met", met(state)),
        ];
        let section = |(title, lines): (&'static str, Vec<Line<'static>>)| {
            [Line::default(), Line::styled(title, state.theme.accent)]
                .into_iter()
                .chain(lines)
        };
        let lines: Vec<Line> = sections
            .into_iter()
            .filter(|(_, lines)| !lines.is_empty())
            .flat_map(section)
            .skip(1)
            .collect();
        if lines.is_empty() {
            vec![Line::raw("You have discovered nothing yet.")]
        } else {
            lines
        }
    }))
}

fn known(state: &State) -> Vec<Line<'static>> {
    let rules = state.view().rules();
    let theme = &state.theme;
    let line = |(item, look): (ItemView, _)| {
        let name = names::item(
            &ItemView {
                detail: None,
                cursed: None,
                ..item
            },
            rules,
        );
        let look = if item.kind.is_some() && rules.loot.unknown {
            format!("  ({look})")
        } else {
            String::new()
        };
        Line::from(vec![
            glyph(theme.symbol(Symbol::Item(item.class))),
            Span::raw(format!(" {name}")),
            Span::styled(look, theme.muted),
        ])
    };
    state.view().discoveries().into_iter().map(line).collect()
}

/// What an unknown potion, scroll, wand or ring may still turn out to be.
fn unknown(state: &State, width: usize) -> Vec<Line<'static>> {
    let rules = state.view().rules();
    let known = state.view().discoveries();
    let of_class = |class: Class| {
        let kinds = rules
            .items
            .iter()
            .filter(|(_, kind)| kind.class == class && kind.weight > 0 && rules.loot.unknown);
        let unknown = kinds.filter(|&(&id, _)| known.iter().all(|(item, _)| item.kind != Some(id)));
        let mut names: Vec<&str> = unknown.map(|(_, kind)| kind.name.as_str()).collect();
        names.sort_unstable();
        let mut lines = paragraph(
            &listed(&names, "and"),
            width.saturating_sub(2),
            Style::new(),
        );
        for (row, line) in lines.iter_mut().enumerate() {
            let symbol = if row == 0 {
                glyph(state.theme.symbol(Symbol::Item(class)))
            } else {
                Span::raw(" ")
            };
            line.spans.splice(..0, [symbol, Span::raw(" ")]);
        }
        if names.is_empty() { Vec::new() } else { lines }
    };
    [Class::Potion, Class::Scroll, Class::Wand, Class::Ring]
        .into_iter()
        .flat_map(of_class)
        .collect()
}

fn met(state: &State) -> Vec<Line<'static>> {
    let rules = state.view().rules();
    let tally = state.view().tally();
    let theme = &state.theme;
    let is_met = |id| tally.met.contains(id) || tally.kills.contains_key(id);
    let line = |(id, kind): (_, &MonsterKind)| {
        let kills = tally
            .kills
            .get(id)
            .map(|count| format!("  ({count} killed)"))
            .unwrap_or_default();
        let symbol = glyph((kind.glyph.char(), theme.paint(kind.color).bold()));
        Line::from(vec![
            symbol,
            Span::raw(format!(" {}", kind.name)),
            Span::styled(kills, theme.muted),
        ])
    };
    rules
        .monsters
        .iter()
        .filter(|(id, _)| is_met(*id))
        .map(line)
        .collect()
}
