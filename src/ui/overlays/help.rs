//! Lays out the tables of the help page: the compasses, the keys and the legend.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::grid::Dir;
use crate::input::Key;
use crate::screen::{Compass, KeyHelp, LegendEntry};
use crate::text::wrap;
use crate::ui::theme::Theme;

/// The columns for the keys of one command.
const KEYS_WIDTH: usize = 8;
/// The widths of the narrowest column of commands, and of the legend.
const MIN_COMMAND_COLUMN: usize = 38;
const MIN_LEGEND_COLUMN: usize = 19;
/// The width of a column includes this gap, which the last column does not need.
const COLUMN_GAP: usize = 2;

/// The directions as they lie around the hero, who is in the middle.
const COMPASS_ROWS: [[Option<Dir>; 3]; 3] = [
    [Some(Dir::UpLeft), Some(Dir::Up), Some(Dir::UpRight)],
    [Some(Dir::Left), None, Some(Dir::Right)],
    [Some(Dir::DownLeft), Some(Dir::Down), Some(Dir::DownRight)],
];

/// Puts the compasses side by side, and begins three new lines when the next does not fit.
pub fn compass_lines(compasses: &[Compass], width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut bands: Vec<[Line; 3]> = Vec::new();
    for compass in compasses {
        let rows = compass_rows(compass, theme);
        match bands.last_mut() {
            Some(band) if band[2].width() + rows[2].width() <= width => {
                for (line, row) in band.iter_mut().zip(rows) {
                    line.spans.extend(row.spans);
                }
            }
            _ => bands.push(rows),
        }
    }
    bands.into_iter().flatten().collect()
}

/// Draws one compass, with its title before the middle row.
fn compass_rows(compass: &Compass, theme: &Theme) -> [Line<'static>; 3] {
    let name_widths = compass.keys.iter().map(|(_, key)| key.to_string().width());
    let key_width = name_widths.max().unwrap_or(0);
    let title_width = compass.title.len();
    let key_name = |dir: Dir| {
        let bound = compass.keys.iter().find(|(key_dir, _)| *key_dir == dir);
        bound.map(|(_, key)| key.to_string()).unwrap_or_default()
    };

    COMPASS_ROWS.map(|row| {
        let is_middle_row = row.contains(&None);
        let title = if is_middle_row { compass.title } else { "" };
        let mut line = Line::raw(format!("{title:<title_width$} "));
        for dir in row {
            let (text, style) = match dir {
                Some(dir) => (key_name(dir), theme.accent),
                None => (theme.glyphs.hero.char().to_string(), theme.strong),
            };
            // `format!` pads by characters, and a key may be two cells wide.
            let characters = (key_width + text.chars().count()).saturating_sub(text.width());
            line.push_span(Span::styled(format!("{text:^characters$} "), style));
        }
        line.push_span(" ".repeat(COLUMN_GAP));
        line
    })
}

/// Lists commands with their keys, in as many columns as fit.
pub fn key_lines(commands: &[KeyHelp], width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut cells = Vec::new();
    for command in commands {
        let (keys, style) = if command.keys.is_empty() {
            ("(none)".to_owned(), theme.muted)
        } else {
            (fitting_key_names(&command.keys), theme.accent)
        };
        let mut margin = Span::styled(format!("{keys:>KEYS_WIDTH$} "), style);
        // A description takes a second line only on a screen that is too narrow for one column.
        for part in wrap(command.description, width.saturating_sub(margin.width())) {
            let indent = Span::raw(" ".repeat(margin.width()));
            cells.push(Line::from(vec![
                std::mem::replace(&mut margin, indent),
                Span::raw(part),
            ]));
        }
    }
    let widest = cells.iter().map(Line::width).max().unwrap_or(0);
    in_columns(cells, (widest + 1).max(MIN_COMMAND_COLUMN), width)
}

/// Names as many of the keys as fit in their column, and always the first.
fn fitting_key_names(keys: &[Key]) -> String {
    let mut names: Vec<String> = keys.iter().map(Key::to_string).collect();
    while names.len() > 1 && names.join(" ").width() > KEYS_WIDTH {
        names.pop();
    }
    names.join(" ")
}

/// Lists glyphs with their meanings, in as many columns as fit.
pub fn legend_lines(entries: &[LegendEntry], width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut cells = Vec::new();
    for entry in entries {
        let name = Span::raw(format!(" {}", entry.name));
        cells.push(Line::from(vec![theme.icon(entry.icon).span(), name]));
    }
    let widest = cells.iter().map(Line::width).max().unwrap_or(0);
    in_columns(cells, (widest + COLUMN_GAP).max(MIN_LEGEND_COLUMN), width)
}

/// Arranges cells in as many columns as leave none of them clipped.
fn in_columns(cells: Vec<Line<'static>>, column_width: usize, width: usize) -> Vec<Line<'static>> {
    let most_columns = (width + COLUMN_GAP) / column_width;
    (2..=most_columns)
        .rev()
        .map(|column_count| arranged(cells.clone(), column_count, column_width))
        .find(|lines| lines.iter().all(|line| line.width() <= width))
        .unwrap_or(cells)
}

/// Arranges cells down the first column, and then down the next.
fn arranged(
    cells: Vec<Line<'static>>,
    column_count: usize,
    column_width: usize,
) -> Vec<Line<'static>> {
    let row_count = cells.len().div_ceil(column_count).max(1);

    let mut lines = vec![Line::default(); row_count];
    for (index, cell) in cells.into_iter().enumerate() {
        let line = &mut lines[index % row_count];
        let column_start = index / row_count * column_width;
        line.push_span(" ".repeat(column_start.saturating_sub(line.width())));
        line.spans.extend(cell.spans);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::ConfigSources;
    use crate::input::KeyCode;
    use crate::screen::{Capabilities, PageBlock, help_blocks};

    #[test]
    fn a_compass_with_a_wide_key_keeps_its_columns() {
        let settings = ConfigSources::default().load().config.settings;
        let theme = Theme::new(&settings, Capabilities::detect(|_| None));
        let compass = Compass {
            title: "Move",
            keys: vec![(Dir::Up, Key::plain(KeyCode::Char('上')))],
        };
        let [top, middle, _] = compass_rows(&compass, &theme);
        assert_eq!(top.width(), middle.width());
    }

    #[test]
    fn no_line_of_keys_is_clipped_at_any_width() {
        let config = ConfigSources::default().load().config;
        let theme = Theme::new(&config.settings, Capabilities::detect(|_| None));
        for block in help_blocks(
            &config.keymap,
            &config.rules,
            crate::screen::FrontEnd::Drawn,
        ) {
            let PageBlock::Keys(commands) = block else {
                continue;
            };
            for width in 36..160 {
                for line in key_lines(&commands, width, &theme) {
                    assert!(line.width() <= width, "{width}: {line}");
                }
            }
        }
    }
}
