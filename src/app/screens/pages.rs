//! The simple pages, and what all pages of text share.

use crate::app::mode::Next;
use crate::app::modes::PageMode;
use crate::screen::{PageBlock, Tone, help_blocks};
use crate::text::sanitized;

const NOTICE_WIDTH: usize = 76;

pub fn help() -> Next {
    Next::open(PageMode::text("Help", usize::MAX, |state| {
        let rules = match &state.active.run {
            Some(run) => run.view().rules(),
            None => &state.config.current.rules,
        };
        help_blocks(state.keymap(), rules, state.front_end)
    }))
}

/// Opens a page of a few paragraphs.
pub fn notice(title: &str, paragraphs: Vec<String>) -> Next {
    Next::open(PageMode::text(title, NOTICE_WIDTH, move |_| {
        paragraphs
            .iter()
            .map(|text| PageBlock::Paragraph(sanitized(text), Tone::Plain))
            .collect()
    }))
}

/// Opens the page of what the sidebar would show, for when there is no room for it.
pub fn in_view() -> Next {
    Next::open(PageMode::in_view())
}

/// Adds a heading and its `contents` to a page, unless the contents are empty.
pub fn add_section(page: &mut Vec<PageBlock>, heading: &str, contents: Vec<PageBlock>) {
    if contents.is_empty() {
        return;
    }
    if !page.is_empty() {
        page.push(PageBlock::Gap);
    }
    page.push(PageBlock::line(heading, Tone::Accent));
    page.extend(contents);
}
