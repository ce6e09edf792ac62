//! Pages that only tell.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::modes::{Next, Reader};
use crate::text::clean;
use crate::ui::overlays::{self, paragraph};
use crate::ui::panes;

const NOTICE_WIDTH: usize = 76;

pub fn help() -> Next {
    Next::open(Reader::new("Help", |state, (width, _)| {
        overlays::help(&state.config.keymap, state.run.view().rules(), width, &state.theme)
    }))
}

pub fn notice(title: &str, paragraphs: Vec<String>) -> Next {
    Next::open(Reader::new(title, move |_, (width, _)| {
        paragraphs.iter().flat_map(|text| paragraph(&clean(text), width.min(NOTICE_WIDTH), Style::new())).collect()
    }))
}

/// What the sidebar would show, where there is no room for one.
pub fn surroundings() -> Next {
    Next::open(Reader::new("In view", |state, (width, _)| {
        let [mut lines, gear] = panes::surroundings(state.run.scene(), width.min(36), &state.theme);
        if lines.is_empty() {
            lines.push(Line::styled("Nothing.", state.theme.muted));
        }
        lines.into_iter().chain([Line::default(), Line::styled("Gear", state.theme.accent)]).chain(gear).collect()
    }))
}
