//! Draws a question that is answered with a line of text.

use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::Paragraph;

use crate::screen::PromptView;
use crate::ui::canvas::{Canvas, DrawnScreen};
use crate::ui::layout::OverlayArea;
use crate::ui::spans::paragraph;
use crate::ui::window::Window;

const WIDTH: usize = 56;

pub fn draw(canvas: &mut Canvas, prompt: &PromptView, space: OverlayArea) -> DrawnScreen {
    let width = WIDTH.min(space.whole.width.into());
    let text_width = width.saturating_sub(Window::FRAME_WIDTH);
    let note_lines = if prompt.note.is_empty() {
        Vec::new()
    } else {
        paragraph(prompt.note, text_width, canvas.theme.tone(prompt.note_tone))
    };

    let area = space.place(WIDTH, Window::FRAME_HEIGHT + 1 + note_lines.len());
    let [field_area, note_area] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(Window::inner(area));
    canvas.draw_popup(prompt.title, area);
    canvas.draw_text_field("› ", prompt.field, field_area);
    canvas.render(Paragraph::new(note_lines), note_area);
    DrawnScreen::fixed(area)
}
