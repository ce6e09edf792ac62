//! The panes together.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::camera::Camera;
use super::layout::{MIN_SIZE, Panes};
use super::panes::{LogPane, MapBorder, MapPane, Mark, Sidebar, StatsBar, Status, StatusLine};
use super::theme::Theme;
use crate::config::settings::LayoutSettings;
use crate::input::Key;
use crate::scene::Scene;
use crate::text::{Log, LogRules};

/// A moment of a live run or of a recording.
#[derive(Clone, Copy)]
pub struct Dashboard<'a> {
    pub scene: &'a Scene,
    pub log: &'a Log,
    pub log_rules: LogRules<'a>,
    /// Messages from this step on stand out.
    pub step: u64,
    /// The entry at the bottom of the log pane, if the reader has scrolled back.
    pub log_anchor: Option<usize>,
    pub status: &'a Status,
    /// A warning that stays at the end of the status line.
    pub alert: Option<&'a str>,
    pub marks: &'a [Mark],
    /// The key that lists what the sidebar has no room for.
    pub sidebar_key: Option<Key>,
    pub panes: Panes,
    pub camera: &'a Camera,
    pub layout: &'a LayoutSettings,
    pub theme: &'a Theme,
}

impl<'a> Dashboard<'a> {
    pub fn sidebar(&self) -> Sidebar<'a> {
        Sidebar {
            scene: self.scene,
            minimap: self.layout.minimap,
            key: self.sidebar_key,
            theme: self.theme,
        }
    }
}

impl Widget for Dashboard<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let Self {
            scene,
            log,
            step,
            status,
            alert,
            marks,
            panes,
            camera,
            layout,
            theme,
            ..
        } = self;
        MapPane {
            scene,
            camera,
            marks,
            theme,
        }
        .render(panes.inside(panes.map), buffer);
        MapBorder {
            scene,
            bordered: panes.bordered,
            has_sidebar: !panes.sidebar.is_empty(),
            theme,
        }
        .render(panes.map, buffer);
        if !panes.sidebar.is_empty() {
            self.sidebar().render(panes.sidebar, buffer);
        }
        StatsBar { scene, theme }.render(panes.stats, buffer);
        LogPane {
            log,
            rules: self.log_rules,
            step,
            anchor: self.log_anchor,
            bordered: panes.bordered,
            theme,
        }
        .render(panes.log, buffer);
        if layout.show_status || !status.text.is_empty() || alert.is_some() {
            StatusLine {
                status,
                alert,
                theme,
            }
            .render(panes.status, buffer);
        }
    }
}

/// What shows in place of everything on a screen that is too small.
pub struct TooSmall<'a>(pub &'a Theme);

impl TooSmall<'_> {
    pub fn applies(screen: Rect) -> bool {
        screen.width < MIN_SIZE.width || screen.height < MIN_SIZE.height
    }
}

impl Widget for TooSmall<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let notice = format!(
            "Needs {MIN_SIZE}. The terminal is too small at {}.",
            area.as_size()
        );
        Paragraph::new(notice)
            .style(self.0.strong)
            .wrap(Wrap { trim: true })
            .render(area, buffer);
    }
}
