//! Pages that only tell.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::mode::Next;
use crate::app::modes::Reader;
use crate::text::clean;
use crate::ui::{overlays, panes, paragraph};

const NOTICE_WIDTH: usize = 76;

pub fn help() -> Next {
    Next::open(Reader::new("Help", |state, (width, _)| {
        let rules = state
            .run
            .as_ref()
            .map_or(&*state.config.rules, |run| run.view().rules());
        overlays::help(&state.config.keymap, rules, width, &state.theme)
    }))
}

pub fn notice(title: &str, paragraphs: Vec<String>) -> Next {
    Next::open(Reader::new(title, move |_, (width, _)| {
        paragraphs
            .iter()
            .flat_map(|text| paragraph(&clean(text), width.min(NOTICE_WIDTH), Style::new()))
            .collect()
    }))
}

/// What the sidebar would show, where there is no room for one.
pub fn surroundings() -> Next {
    Next::open(Reader::new("In view", |state, (width, _)| {
        let [mut lines, gear] =
            panes::surroundings(state.run().scene(), width.min(36), &state.theme);
        if lines.is_empty() {
            lines.push(Line::styled("Nothing.", state.theme.muted));
        }
        lines
            .into_iter()
            .chain([Line::default(), Line::styled("Gear", state.theme.accent)])
            .chain(gear)
            .collect()
    }))
}
