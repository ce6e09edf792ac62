//! Draws a page of text in a box that scrolls.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{ending, help};
use crate::scene::Scene;
use crate::screen::{Icon, Page, PageBlock, PageBody, ScrollWindow, TextSpan};
use crate::ui::canvas::{Canvas, DrawnScreen};
use crate::ui::layout::OverlayArea;
use crate::ui::panes::{gear_lines, in_view_lines};
use crate::ui::spans::{paragraph, wrap_spans};
use crate::ui::theme::Theme;
use crate::ui::window::Window;

const IN_VIEW_WIDTH: usize = 36;
const MAX_TEXT_WIDTH: usize = 112;

/// Returns the widest that the text of a page can be.
pub fn text_width(space: OverlayArea) -> usize {
    usize::from(space.whole.width)
        .saturating_sub(Window::FRAME_WIDTH)
        .min(MAX_TEXT_WIDTH)
}

pub fn draw(canvas: &mut Canvas, page: &Page, space: OverlayArea) -> DrawnScreen {
    let lines = body_lines(&page.body, space, canvas.theme);
    let longest = lines.iter().map(Line::width).max().unwrap_or(0);
    let area = space.place(
        longest.max(canvas.min_text_width(page.title)) + Window::FRAME_WIDTH,
        lines.len() + Window::FRAME_HEIGHT,
    );
    let inside = Window::inner(area);

    let mut window = ScrollWindow {
        top: page.top,
        shown: inside.height.into(),
        total: lines.len(),
    };
    window.top = window.top.min(window.last_top());
    let visible: Vec<Line> = lines
        .into_iter()
        .skip(window.top)
        .take(window.shown)
        .collect();

    canvas.draw_popup(page.title, area);
    canvas.render(Paragraph::new(visible), inside);
    canvas.draw_scrollbar(window, area);
    DrawnScreen::scrolling(area, window)
}

fn body_lines(body: &PageBody, space: OverlayArea, theme: &Theme) -> Vec<Line<'static>> {
    let width = text_width(space);
    match body {
        PageBody::Text { blocks, max_width } => blocks
            .iter()
            .flat_map(|block| block_lines(block, width.min(*max_width), theme))
            .collect(),
        PageBody::Ending(ending) => ending::lines(ending, width, space.whole.height.into(), theme),
        PageBody::InView(scene) => sidebar_as_page(scene, width.min(IN_VIEW_WIDTH), theme),
    }
}

fn block_lines(block: &PageBlock, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    match block {
        PageBlock::Gap => vec![Line::default()],
        PageBlock::Line(spans) => {
            let line: Line = spans.iter().map(|span| styled(span, theme)).collect();
            if line.width() <= width {
                vec![line]
            } else {
                wrap_spans(&line.spans, width)
            }
        }
        PageBlock::Paragraph(text, tone) => paragraph(text, width, theme.tone(*tone)),
        PageBlock::IconParagraph(icon, text) => icon_paragraph(*icon, text, width, theme),
        PageBlock::Compasses(compasses) => help::compass_lines(compasses, width, theme),
        PageBlock::Keys(commands) => help::key_lines(commands, width, theme),
        PageBlock::Legend(entries) => help::legend_lines(entries, width, theme),
    }
}

fn styled(span: &TextSpan, theme: &Theme) -> Span<'static> {
    match span {
        TextSpan::Text(text, tone) => Span::styled(text.clone(), theme.tone(*tone)),
        TextSpan::Icon(icon) => theme.icon(*icon).span(),
    }
}

/// Wraps text two columns in from the left, with an icon before its first line.
fn icon_paragraph(icon: Icon, text: &str, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = paragraph(text, width.saturating_sub(2), Style::new());
    for (row, line) in lines.iter_mut().enumerate() {
        let first_column = if row == 0 {
            theme.icon(icon).span()
        } else {
            Span::raw(" ")
        };
        line.spans.splice(..0, [first_column, Span::raw(" ")]);
    }
    lines
}

/// Lists all that the sidebar would show, for when there is no room for it there.
fn sidebar_as_page(scene: &Scene, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = in_view_lines(scene, width, theme);
    if lines.is_empty() {
        lines.push(Line::styled("Nothing.", theme.muted));
    }
    lines.push(Line::default());
    lines.push(Line::styled("Gear", theme.accent));
    lines.extend(gear_lines(scene, width, theme));
    lines
}
