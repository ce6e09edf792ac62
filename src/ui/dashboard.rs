//! The panes together.

use ratatui::layout::{Margin, Rect};
use ratatui::widgets::Widget;

use super::camera::Camera;
use super::frame::bottom_row;
use super::panes::{Ground, LogPane, MapPane, Mark, Sidebar, StatsBar, Status, StatusLine, badges};
use super::{Frame, Hint, MIN_SIZE, Panes, Theme};
use crate::config::Settings;
use crate::grid::Pos;
use crate::text::{Log, Scene, wrap};

/// What the dashboard is to show, of a live run or of a recording.
#[derive(Clone, Copy)]
pub struct Show<'a> {
    pub scene: &'a Scene,
    pub log: &'a Log,
    /// Messages from this step on stand out.
    pub step: u64,
    /// The entry at the bottom of the log pane, if the reader has scrolled back.
    pub log_anchor: Option<usize>,
    pub status: &'a Status,
    /// A warning that stays at the end of the status line.
    pub alert: Option<&'a str>,
    /// The cell to keep in view.
    pub focus: Pos,
    pub marks: &'a [Mark],
    pub hints: &'a [Hint],
}

#[derive(Clone, Debug, Default)]
pub struct Dashboard {
    pub sidebar_toggled: bool,
    pub camera: Camera,
    pub panes: Panes,
    /// What the frame holds from the last draw, if nothing else has been drawn on it since.
    drawn: Option<Drawn>,
    ground: Ground,
}

/// The inputs of the parts that seldom change.
#[derive(Clone, Debug, PartialEq)]
struct Drawn {
    /// The depth, and the turn if there are conditions to count down.
    map_border: (u32, Option<u64>),
    /// The number of entries, the last one's step, the first step that stands out, and the anchor.
    log: (usize, u64, u64, Option<usize>),
}

impl Dashboard {
    /// Call it when the frame, the theme, the keys or the run have changed behind the dashboard's back.
    pub fn forget(&mut self) {
        self.drawn = None;
    }

    pub fn draw(&mut self, frame: &mut Frame, show: Show, settings: &Settings, theme: &Theme) {
        let (scene, floor) = (show.scene, show.scene.chart.bounds());
        let panes = Panes::new(frame.area(), &settings.layout, self.sidebar_toggled, floor.height as u16);
        let last_step = show.log.entries().last().map_or(0, |entry| entry.message.step);
        let now = Drawn {
            map_border: (scene.depth, (!scene.badges.is_empty()).then_some(scene.turn)),
            log: (show.log.entries().len(), last_step, show.step.min(last_step + 1), show.log_anchor),
        };
        // Without borders or a status row, one pane is drawn over another.
        let are_apart = panes.bordered && settings.layout.show_status;
        let before = self.drawn.replace(now.clone()).filter(|_| self.panes == panes && are_apart);
        self.panes = panes;
        if before.is_none() {
            frame.clear(theme);
            self.ground.forget();
        } else {
            frame.touch_nothing();
            [panes.status, panes.sidebar, panes.stats].into_iter().for_each(|pane| frame.touch(pane));
        }

        self.camera.follow(panes.inside(panes.map), floor, scene.depth, show.focus, settings.layout.scroll_margin);
        MapPane { scene, camera: &self.camera, marks: show.marks, theme }.draw(frame, &mut self.ground);
        if before.as_ref().is_none_or(|before| before.map_border != now.map_border) {
            frame.touch(panes.map);
            if panes.bordered {
                frame.border(panes.map, &format!("Depth {}", scene.depth), theme);
            }
            badges(&mut frame.pen(bottom_row(panes.map).inner(Margin::new(panes.bordered.into(), 0)), 0), scene, theme);
        }
        if !panes.sidebar.is_empty() {
            Sidebar { scene, minimap: settings.layout.minimap, theme }.draw(frame, panes.sidebar);
        }
        StatsBar { scene, theme }.render(panes.stats, &mut frame.buffer);
        if before.is_none_or(|before| before.log != now.log) && !panes.log.is_empty() {
            frame.touch(panes.log);
            self.draw_log(frame, show, theme);
        }
        if settings.layout.show_status || !show.status.text.is_empty() || show.alert.is_some() {
            StatusLine { status: show.status, alert: show.alert, theme }.render(panes.status, &mut frame.buffer);
        }
        frame.cursor = self.camera.place_of(show.focus).filter(|_| settings.ui.cursor_on_hero);
    }

    fn draw_log(&self, frame: &mut Frame, show: Show, theme: &Theme) {
        let panes = &self.panes;
        let pane = LogPane { log: show.log, step: show.step, anchor: show.log_anchor, theme };
        if panes.bordered {
            frame.window(panes.log, "Log", show.hints, theme);
        }
        let hidden = pane.draw(&mut frame.buffer, panes.inside(panes.log));
        let corner = Rect { height: 1, ..panes.log }.inner(Margin::new(panes.bordered.into(), 0));
        if let Some(note) = hidden {
            frame.pen(corner, 0).leave(note.chars().count() + 2).text(&format!(" {note} "), theme.accent);
        }
    }

    pub fn fits(screen: Rect) -> bool {
        screen.width >= MIN_SIZE.width && screen.height >= MIN_SIZE.height
    }

    pub fn ask_for_room(frame: &mut Frame, theme: &Theme) {
        let area = frame.area();
        frame.clear(theme);
        let notice = format!(
            "Needs {}x{}. The terminal is too small at {}x{}.",
            MIN_SIZE.width, MIN_SIZE.height, area.width, area.height
        );
        for (row, line) in wrap(&notice, area.width.into()).into_iter().enumerate() {
            frame.pen(area, row).text(line, theme.strong);
        }
    }
}
