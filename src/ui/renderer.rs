//! Draws a whole frame from a description, and remembers what lies where for the mouse.

use ratatui::Frame;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::widgets::{Block, Paragraph, Wrap};

use super::ascii::ToAscii;
use super::camera::Cameras;
use super::canvas::{Canvas, DrawnMap, DrawnScreen, MouseTargets};
use super::layout::{MIN_SIZE, OverlayArea, Panes};
use super::theme::Theme;
use super::{dashboard, death_review, hints, overlays};
use crate::screen::{
    Capabilities, Dashboard, Description, DisplayLimits, DrawReport, Hint, MouseTarget, Screen,
};

/// Draws frames. It keeps only what concerns the picture, such as how far the map has scrolled.
pub struct Renderer {
    capabilities: Capabilities,
    cameras: Cameras,
    /// The size of the floor that was drawn last. The panes and overlays are placed by it.
    floor: Size,
    limits: DisplayLimits,
    targets: MouseTargets,
}

impl Renderer {
    pub fn new(capabilities: Capabilities) -> Self {
        Self {
            capabilities,
            cameras: Cameras::default(),
            floor: Size::default(),
            limits: DisplayLimits::default(),
            targets: MouseTargets::default(),
        }
    }

    /// Returns what the last frame showed at a place of the terminal.
    pub fn target_at(&self, place: Position) -> MouseTarget {
        self.targets.at(place)
    }

    /// Draws everything, and reports how much of it fitted.
    pub fn draw(&mut self, frame: &mut Frame, description: &Description) -> DrawReport {
        let area = frame.area();
        let theme = Theme::new(description.settings, self.capabilities);
        let mut canvas = Canvas {
            frame,
            theme: &theme,
            targets: MouseTargets::default(),
            map: None,
            hints_width: hints::width(&description.hints),
        };
        self.limits.status_width = area.width.into();
        self.limits.is_too_small = area.width < MIN_SIZE.width || area.height < MIN_SIZE.height;

        canvas.render(Block::new().style(theme.base), area);
        let drawn = if self.limits.is_too_small {
            draw_size_notice(&mut canvas)
        } else {
            self.draw_layers(&mut canvas, description)
        };

        self.targets = canvas.targets;
        DrawReport {
            limits: self.limits,
            window: drawn.window,
        }
    }

    /// Draws the backdrop, the top screen and its hints, in that order.
    fn draw_layers(&mut self, canvas: &mut Canvas, description: &Description) -> DrawnScreen {
        if let Some(backdrop) = &description.backdrop {
            self.draw_screen(canvas, backdrop, description);
            // Only the top screen takes the mouse.
            canvas.targets = MouseTargets::default();
        }
        let drawn = self.draw_screen(canvas, &description.screen, description);
        hints::draw(canvas, &hints_to_show(description, drawn), drawn.hint_box);

        if description.settings.ui.cursor_on_hero
            && let Some(place) = drawn.focus
        {
            canvas.frame.set_cursor_position(place);
        }
        if canvas.theme.ascii {
            canvas.render(ToAscii, canvas.area());
        }
        drawn
    }

    fn draw_screen(
        &mut self,
        canvas: &mut Canvas,
        screen: &Screen,
        description: &Description,
    ) -> DrawnScreen {
        let area = canvas.area();
        let space = OverlayArea::new(area, &self.panes(area, description));
        match screen {
            Screen::Title => {
                canvas.draw_window("Undercroft", area);
                DrawnScreen::default()
            }
            Screen::Dashboard(dashboard) => {
                self.draw_dashboard(canvas, dashboard, area, description)
            }
            Screen::DeathReview(review) => {
                let [top, below] = death_review::split(area);
                let drawn = self.draw_dashboard(canvas, &review.dashboard, below, description);
                death_review::draw(canvas, review, top);
                DrawnScreen {
                    hint_box: top,
                    ..drawn
                }
            }
            Screen::Overview(scene) => overlays::overview::draw(canvas, scene),
            Screen::Log(view) => {
                self.cameras.forget_past();
                overlays::scrollback::draw(canvas, view)
            }
            Screen::Menu(menu) => overlays::menu::draw(canvas, menu, space),
            Screen::Prompt(prompt) => overlays::prompt::draw(canvas, prompt, space),
            Screen::Page(page) => overlays::page::draw(canvas, page, space),
            Screen::Scores(scores) => overlays::scores::draw(canvas, scores, space),
        }
    }

    fn draw_dashboard(
        &mut self,
        canvas: &mut Canvas,
        dashboard: &Dashboard,
        area: Rect,
        description: &Description,
    ) -> DrawnScreen {
        let layout = &description.settings.layout;
        let floor = dashboard.scene.known_map.bounds();
        self.floor = Size::new(floor.width as u16, floor.height as u16);
        let panes = self.panes(area, description);
        let viewport = panes.viewport();
        let camera = self
            .cameras
            .aim(dashboard, viewport, panes.cell_width, layout.scroll_margin);

        let sidebar = dashboard::sidebar(dashboard, layout, canvas.theme);
        self.limits.sidebar_is_enough = panes.sidebar_fits && !sidebar.overflows(panes.sidebar);
        self.limits.log_pane_rows = panes.inside(panes.log).height.into();

        canvas.map = Some(DrawnMap {
            // The first and the last row hold labels, even where there is no border.
            area: panes.map.inner(Margin::new(viewport.x - panes.map.x, 1)),
            hero: camera.nearest_place(dashboard.scene.hero_pos),
        });
        dashboard::draw_panes(canvas, dashboard, &panes, &camera, layout);
        if description.screen.is_overlay() {
            return DrawnScreen::default();
        }
        dashboard::draw_foreground(canvas, dashboard, &panes, &camera)
    }

    fn panes(&self, area: Rect, description: &Description) -> Panes {
        Panes::new(
            area,
            &description.settings.layout,
            description.sidebar_toggled,
            self.floor,
        )
    }

    /// Returns where the cell `pos` of the live map is shown, or the nearest place to that.
    #[cfg(test)]
    pub fn place_of_cell(&self, pos: crate::grid::Pos) -> Position {
        self.cameras.present().nearest_place(pos)
    }
}

/// Returns the description's hints, after the one for scrolling if a page did not fit.
fn hints_to_show(description: &Description, drawn: DrawnScreen) -> Vec<Hint> {
    let mut hints = Vec::new();
    if let Screen::Page(page) = &description.screen
        && drawn.window.is_some_and(|window| window.overflows())
    {
        hints.extend(page.scroll_hint.clone());
    }
    hints.extend_from_slice(&description.hints);
    hints
}

/// Says that the terminal is too small, in place of everything else.
fn draw_size_notice(canvas: &mut Canvas) -> DrawnScreen {
    let area = canvas.area();
    let text = format!(
        "Needs {MIN_SIZE}. The terminal is too small at {}.",
        area.as_size()
    );
    let notice = Paragraph::new(text)
        .style(canvas.theme.strong)
        .wrap(Wrap { trim: true });
    canvas.render(notice, area);
    DrawnScreen::default()
}
