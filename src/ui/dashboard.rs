//! Draws the dashboard: all its panes, and the boxes that can lie over them.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::line::THICK_HORIZONTAL;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, LineGauge, Paragraph};

use super::camera::Camera;
use super::canvas::{Canvas, DrawnScreen};
use super::layout::Panes;
use super::panes::{LogPane, MapBorder, MapPane, Sidebar, StatsBar, StatusLine};
use super::spans::{cut_short, elided, paragraph};
use super::theme::Theme;
use super::window::Window;
use crate::config::settings::LayoutSettings;
use crate::grid::Pos;
use crate::screen::{ClassCard, Dashboard, MapCursor, MouseTarget, StatusTone, Timeline};

const CLASS_CARD_WIDTH: u16 = 32;
/// The columns for a recording's speed, at the right of its timeline.
const SPEED_WIDTH: u16 = 10;

/// Draws what shows only while the dashboard has the input, and notes what can be clicked.
pub fn draw_foreground(
    canvas: &mut Canvas,
    dashboard: &Dashboard,
    panes: &Panes,
    camera: &Camera,
) -> DrawnScreen {
    canvas.targets.map = Some(*camera);
    canvas.targets.add(panes.log, MouseTarget::LogPane);
    canvas.targets.add(panes.sidebar, MouseTarget::HeroPane);
    canvas.targets.add(panes.stats, MouseTarget::HeroPane);

    let scene = dashboard.scene;

    if let Some(card) = &dashboard.class_card {
        draw_class_card(canvas, card, scene.hero_pos, camera);
    }
    let hint_box = match &dashboard.cursor {
        Some(cursor) => draw_cursor_caption(canvas, cursor, panes, camera),
        None => draw_tip(canvas, dashboard, panes),
    };
    DrawnScreen {
        focus: dashboard.focus.and_then(|pos| camera.place_of(pos)),
        ..DrawnScreen::fixed(hint_box)
    }
}

pub fn sidebar<'a>(
    dashboard: &Dashboard<'a>,
    layout: &LayoutSettings,
    theme: &'a Theme,
) -> Sidebar<'a> {
    Sidebar {
        scene: dashboard.scene,
        wants_minimap: layout.minimap,
        list_key: dashboard.sidebar_key,
        theme,
    }
}

pub fn draw_panes(
    canvas: &mut Canvas,
    dashboard: &Dashboard,
    panes: &Panes,
    camera: &Camera,
    layout: &LayoutSettings,
) {
    let theme = canvas.theme;
    let scene = dashboard.scene;
    let has_sidebar = !panes.sidebar.is_empty();

    let map = MapPane {
        scene,
        camera,
        marks: &dashboard.marks,
        theme,
    };
    canvas.render(map, panes.viewport());

    let map_border = MapBorder {
        scene,
        way_out: dashboard.way_out.as_ref(),
        damage_coming: dashboard.damage_coming,
        bordered: panes.bordered,
        has_sidebar,
        theme,
    };
    canvas.render(map_border, panes.map);

    if has_sidebar {
        canvas.render(sidebar(dashboard, layout, theme), panes.sidebar);
    }
    canvas.render(
        StatsBar {
            scene,
            damage_taken: dashboard.damage_taken,
            theme,
        },
        panes.stats,
    );

    let log = LogPane {
        tail: dashboard.log,
        bordered: panes.bordered,
        theme,
    };
    canvas.render(log, panes.log);

    // A status line without a row of its own covers the map, so it shows only when it must.
    let has_status = !dashboard.status.text.is_empty() || dashboard.alert.is_some();
    if layout.show_status || has_status {
        let status = StatusLine {
            status: &dashboard.status,
            alert: dashboard.alert,
            theme,
        };
        canvas.render(status, panes.status_with_spare_row());
    }
    if let Some(timeline) = &dashboard.timeline {
        draw_timeline(canvas, timeline, scene.turn, panes.status);
    }
}

/// Draws the tip at the left of the screen's last row, and returns the box that is left for hints.
fn draw_tip(canvas: &mut Canvas, dashboard: &Dashboard, panes: &Panes) -> Rect {
    let mut hint_box = panes.hint_box();
    let Some(tip) = &dashboard.tip else {
        return hint_box;
    };
    let Some(last_row) = canvas.area().rows().next_back() else {
        return hint_box;
    };
    let style = canvas.theme.base.patch(canvas.theme.good).bold().not_dim();

    if hint_box.is_empty() {
        if let Some(row) = row_for_tip(dashboard, panes) {
            let text = elided(&format!(" {tip}"), row.width.into());
            canvas.render(Clear, row);
            canvas.render(Span::styled(text, style), row);
        }
        return hint_box;
    }

    let text = Span::styled(format!(" {tip} "), style);
    let taken = (text.width() as u16 + 1).min(hint_box.width);
    canvas.render(text, last_row.inner(Margin::new(1, 0)));
    hint_box.x += taken;
    hint_box.width -= taken;
    hint_box
}

/// Finds a row for a tip that has no border to lie on.
///
/// That is the status line, unless it has something of its own to say, and then the log's top line.
fn row_for_tip(dashboard: &Dashboard, panes: &Panes) -> Option<Rect> {
    let status = &dashboard.status;
    let repeats_log = matches!(status.tone, StatusTone::Message(_)) && !panes.log.is_empty();
    if !repeats_log && !status.text.is_empty() {
        return panes.log.rows().next();
    }
    let alert_width = dashboard.alert.map_or(0, |alert| alert.len() as u16 + 2);
    Some(Rect {
        width: panes.status.width.saturating_sub(alert_width),
        ..panes.status
    })
}

/// Draws a recording's title, turn, progress bar and speed on one row.
fn draw_timeline(canvas: &mut Canvas, timeline: &Timeline, turn: u64, row: Rect) {
    let theme = canvas.theme;
    let label = Line::from(vec![
        Span::styled(format!(" {} ", timeline.title), theme.accent.reversed()),
        Span::styled(format!(" turn {turn:<5}"), theme.strong),
    ]);
    let [label_area, bar_area, speed_area] = Layout::horizontal([
        Constraint::Length(label.width() as u16),
        Constraint::Fill(1),
        Constraint::Length(SPEED_WIDTH),
    ])
    .areas(row);

    let progress = timeline.step as f64 / timeline.last_step.max(1) as f64;
    let bar = LineGauge::default()
        .ratio(progress.min(1.0))
        .label("")
        .filled_symbol(THICK_HORIZONTAL)
        .filled_style(theme.accent)
        .unfilled_style(theme.border);
    let speed = Span::styled(format!(" {}", timeline.speed), theme.muted);
    canvas.render(label, label_area);
    canvas.render(bar, bar_area);
    canvas.render(speed, speed_area);

    // The bar's first column stands for step 0, and its last column for the last step.
    let last_column = u128::from(bar_area.width.max(2) - 1);
    for (column, area) in (0u128..).zip(bar_area.columns()) {
        let step = column * u128::from(timeline.last_step) / last_column;
        canvas.targets.add(area, MouseTarget::Step(step as u64));
    }
}

/// Draws the card on the side of the map where the hero is not, if there is room.
fn draw_class_card(canvas: &mut Canvas, card: &ClassCard, hero: Pos, camera: &Camera) {
    let theme = canvas.theme;
    let text_width = usize::from(CLASS_CARD_WIDTH) - Window::FRAME_WIDTH;
    let mut lines = paragraph(&card.description, text_width, Style::new());
    for hint in &card.hints {
        lines.push(Line::from(vec![
            Span::styled(format!("{} ", hint.key), theme.accent),
            Span::styled(hint.label.clone(), theme.muted),
        ]));
    }

    let map = camera.viewport;
    let height = (lines.len() + Window::FRAME_HEIGHT) as u16;
    if map.width < 2 * CLASS_CARD_WIDTH || map.height < height {
        return;
    }
    let is_hero_on_left = camera.nearest_place(hero).x < map.x + map.width / 2;
    let x = if is_hero_on_left {
        map.right() - CLASS_CARD_WIDTH - 1
    } else {
        map.x + 1
    };

    let area = Rect::new(x, map.y, CLASS_CARD_WIDTH, height);
    canvas.draw_window(&card.name, area);
    canvas.render(Paragraph::new(lines), Window::inner(area));
}

/// Describes the cursor's cell in a box over the log, and returns the box.
///
/// The box moves to the top of the screen if it would hide the cursor.
fn draw_cursor_caption(
    canvas: &mut Canvas,
    cursor: &MapCursor,
    panes: &Panes,
    camera: &Camera,
) -> Rect {
    let screen = canvas.area();
    let text_width = Window::inner(screen).width.into();
    let lines = paragraph(&cursor.text, text_width, Style::new());
    let wanted_height = (lines.len() + Window::FRAME_HEIGHT) as u16;
    let height = wanted_height.min(screen.height / 2).max(panes.log.height);

    let mut area = Rect {
        y: screen.height - height,
        height,
        ..screen
    };
    let cursor_place = camera.place_of(cursor.pos);
    if cursor_place.is_some_and(|place| area.contains(place)) {
        area.y = 0;
    }

    canvas.draw_window(&cursor.title, area);
    let inside = Window::inner(area);
    canvas.render(Paragraph::new(cut_short(lines, inside.height)), inside);
    area
}
