use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Tabs};

use super::Scrollback;
use crate::text::{Filter, Log, LogRules, Totals, capitalized, counted};
use crate::ui::panes::EntryLines;
use crate::ui::{Scrolled, Theme, Window, paragraph};

const MAX_REMARK_ROWS: usize = 3;

impl Scrollback {
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        title: &str,
        log: &Log,
        rules: LogRules,
        theme: &Theme,
    ) {
        let screen = frame.area();
        let inside = screen.inner(Margin::new(1, 1));
        let mut remark = self.remark(log, inside.width.saturating_sub(2).into(), theme);
        remark.truncate(MAX_REMARK_ROWS);
        let [area, remark_area, search_line] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(remark.len() as u16),
            Constraint::Length(1),
        ])
        .areas(inside);
        frame.render_widget(Window { title, theme }, screen);
        self.draw_entries(frame, area, log, rules, theme);
        self.draw_filters(frame, theme);
        frame.render_widget(Paragraph::new(remark), remark_area.inner(Margin::new(1, 0)));
        self.draw_search_line(frame, search_line, log, theme);
    }

    fn draw_entries(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        log: &Log,
        rules: LogRules,
        theme: &Theme,
    ) {
        let newest = log.entries().last().map_or(0, |entry| entry.message.step);
        let layout = EntryLines::new(log, rules, area.width.saturating_sub(1), newest, theme)
            .highlighting(self.sieve.query());
        let listed = self.sieve.listed();
        let height = usize::from(area.height);
        let entry = |position: usize| &log.entries()[listed[position]];
        let top_for = |bottom: usize| {
            let mut rows = 0;
            let fitting = (0..listed.len().min(bottom + 1))
                .rev()
                .take_while(|&position| {
                    rows += layout.height(entry(position));
                    rows <= height
                });
            fitting.last().unwrap_or(bottom)
        };
        let top = self
            .top
            .clamp(top_for(self.cursor), self.cursor)
            .min(top_for(self.last()));
        let lines_of = |position: usize| {
            let starts_turn =
                position == 0 || entry(position - 1).message.turn != entry(position).message.turn;
            layout
                .lines(entry(position), starts_turn)
                .into_iter()
                .map(move |line| (position, line))
        };
        let (rows, lines): (Vec<usize>, Vec<Line>) =
            (top..listed.len()).flat_map(lines_of).take(height).unzip();
        self.top = top;
        self.rows = rows;
        self.area = area;

        frame.render_widget(Paragraph::new(lines), area);
        let selection = self.selection();
        for (row, _) in area
            .rows()
            .zip(&self.rows)
            .filter(|(_, position)| selection.contains(position))
        {
            frame.buffer_mut().set_style(row, theme.selected);
        }
        let total = self.sieve.listed().len();
        frame.render_widget(
            Scrolled {
                top,
                shown: self.page() + 1,
                total,
                theme,
            },
            frame.area(),
        );
    }

    fn draw_filters(&self, frame: &mut Frame, theme: &Theme) {
        let names = Filter::NAMED.map(|(_, name)| Span::styled(format!(" {name} "), theme.muted));
        let top = Rect {
            height: 1,
            ..frame.area()
        }
        .inner(Margin::new(1, 0));
        let [area] = Layout::horizontal([names.iter().map(Span::width).sum::<usize>() as u16])
            .flex(Flex::End)
            .areas(top);
        let tabs = Tabs::new(names)
            .select(self.sieve.filter as usize)
            .highlight_style(theme.accent.reversed());
        frame.render_widget(tabs.divider("").padding("", ""), area);
    }

    /// Under the list: a notice, what is wrong with the query, or what the lines add up to.
    fn remark(&self, log: &Log, width: usize, theme: &Theme) -> Vec<Line<'static>> {
        let (text, style) = if !self.notice.is_empty() {
            (self.notice.clone(), theme.strong)
        } else if let Some(error) = self.sieve.error() {
            (
                format!("{}.", capitalized(&error.to_string())),
                theme.danger,
            )
        } else if self.is_selecting() {
            let totals = Totals::of(self.selected().iter().map(|&index| &log.entries()[index]));
            (format!("Selected: {totals}"), theme.good)
        } else if !self.sieve.matches().is_empty() || self.sieve.filter != Filter::All {
            (format!("Total: {}", self.sieve.totals()), theme.good)
        } else if self.field.is_some() && self.sieve.text().is_empty() {
            (
                "Words, \"a phrase\", gold|ring, -miss, floor:3..5, turn:100..200, kind:gold"
                    .to_owned(),
                theme.muted,
            )
        } else {
            return Vec::new();
        };
        paragraph(&text, width, style)
    }

    fn draw_search_line(&self, frame: &mut Frame, row: Rect, log: &Log, theme: &Theme) {
        let sieve = &self.sieve;
        let matches = self.sieve.matches();
        let label = if sieve.is_narrowed {
            " Only: "
        } else {
            " Search: "
        };
        let count = match self
            .index()
            .and_then(|index| matches.binary_search(&index).ok())
        {
            _ if sieve.query().is_empty() || sieve.error().is_some() => String::new(),
            _ if matches.is_empty() => "no match".to_owned(),
            Some(at) => format!("match {} of {}", matches.len() - at, matches.len()),
            None => counted(matches.len(), "match"),
        };
        let hidden = if sieve.hidden() > 0 {
            format!(" ({} hidden)", sieve.hidden())
        } else {
            String::new()
        };
        let floor = self
            .chosen(log)
            .map(|entry| format!("floor {} · ", entry.message.depth))
            .unwrap_or_default();
        let total = sieve.listed().len();
        let position = format!("{floor}line {} of {total} ", (self.cursor + 1).min(total));
        let [count, position] =
            [count + &hidden, position].map(|text| Line::styled(text, theme.muted));

        let search = Line::from(vec![
            Span::styled(label, theme.accent),
            Span::styled(sieve.text(), theme.strong),
        ]);
        let width = if self.field.is_some() || !sieve.text().is_empty() {
            search.width() as u16 + 2
        } else {
            0
        };
        let [field_area, count_area, rest] = Layout::horizontal([
            Constraint::Max(width),
            Constraint::Length(count.width() as u16),
            Constraint::Fill(1),
        ])
        .areas(row);
        match &self.field {
            Some(field) => field.draw(frame, field_area, label, theme),
            None => frame.render_widget(search, field_area),
        }
        frame.render_widget(count, count_area);
        if position.width() < rest.width.into() {
            frame.render_widget(position.right_aligned(), rest);
        }
    }
}
