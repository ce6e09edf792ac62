//! The tables of scores, with a cursor on one run.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use crate::input::Scroll;
use crate::store::scores::Table;
use crate::ui::{Room, Scrolled, Theme, Window};

/// A blank line, the title and the heading.
const ROWS_ABOVE_A_TABLE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Title,
    Heading,
    Run,
}

/// Laid out once, so that a key costs the same however many scores there are.
#[derive(Debug, Default)]
pub struct ScoreList {
    rows: Vec<(Role, String)>,
    /// The row and the stem of each run.
    runs: Vec<(usize, String)>,
    width: usize,
    cursor: usize,
    top: usize,
    /// From the last draw.
    inside: Rect,
}

impl ScoreList {
    /// `remarks` go above the tables.
    pub fn new(tables: &[Table], remarks: Vec<String>) -> Self {
        let mut rows: Vec<(Role, String)> = remarks
            .into_iter()
            .map(|remark| (Role::Heading, remark))
            .collect();
        let mut runs = Vec::new();
        for table in tables {
            rows.extend((!rows.is_empty()).then(|| (Role::Heading, String::new())));
            rows.push((Role::Title, table.title.clone()));
            runs.extend((rows.len() + 1..).zip(table.runs.iter().map(|run| run.stem.clone())));
            rows.extend(
                [Role::Heading]
                    .into_iter()
                    .chain(std::iter::repeat(Role::Run))
                    .zip(table.lines()),
            );
        }
        let width = rows.iter().map(|(_, text)| text.width()).max().unwrap_or(0);
        Self {
            rows,
            runs,
            width,
            ..Self::default()
        }
    }

    /// The stem of the run under the cursor.
    pub fn chosen(&self) -> Option<&str> {
        self.runs.get(self.cursor).map(|(_, stem)| stem.as_str())
    }

    pub fn scroll(&mut self, scroll: Scroll) {
        let page = usize::from(self.inside.height).saturating_sub(ROWS_ABOVE_A_TABLE);
        self.cursor = scroll.apply(self.cursor, page, self.runs.len().saturating_sub(1));
    }

    /// Returns whether there is a run at that place of the screen.
    pub fn point_at(&mut self, place: Position) -> bool {
        let row = self
            .inside
            .contains(place)
            .then(|| self.top + usize::from(place.y - self.inside.y));
        let found = row.and_then(|row| self.runs.binary_search_by_key(&row, |(at, _)| *at).ok());
        self.cursor = found.unwrap_or(self.cursor);
        found.is_some()
    }

    /// Returns its window.
    pub fn draw(&mut self, frame: &mut Frame, room: Room, theme: &Theme) -> Rect {
        let area = room.place(self.width.max(40) + 4, self.rows.len() + 2);
        self.inside = Window::inner(area);
        let height = usize::from(self.inside.height);
        let chosen = self.runs.get(self.cursor).map(|(row, _)| *row);
        if let Some(row) = chosen {
            let highest = if self.cursor == 0 {
                0
            } else {
                row.saturating_sub(ROWS_ABOVE_A_TABLE - 1)
            };
            self.top = self.top.min(highest).max((row + 1).saturating_sub(height));
        }
        let line = |(row, (role, text)): (usize, &(Role, String))| {
            let style = match role {
                Role::Title => theme.accent,
                Role::Heading => theme.muted,
                Role::Run if Some(row) == chosen => theme.strong.patch(theme.selected),
                Role::Run => theme.base,
            };
            Line::styled(
                format!("{text}{}", " ".repeat(self.width.max(40) - text.width())),
                style,
            )
        };
        let lines: Vec<Line> = self
            .rows
            .iter()
            .enumerate()
            .skip(self.top)
            .take(height)
            .map(line)
            .collect();
        frame.render_widget(
            Window {
                title: "Scores",
                theme,
            },
            area,
        );
        frame.render_widget(Paragraph::new(lines), self.inside);
        frame.render_widget(
            Scrolled {
                top: self.top,
                shown: height,
                total: self.rows.len(),
                theme,
            },
            area,
        );
        area
    }
}
