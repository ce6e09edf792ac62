//! A past moment on the dashboard, with its look mode and its pack.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Paragraph;

use super::menu::Menu;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::grid::Pos;
use crate::input::{GameCommand, Key, Mouse, ReplayCommand, TargetCommand};
use crate::store::recording::{Moment, Playhead};
use crate::text::Log;
use crate::ui::overlays::MenuRow;
use crate::ui::panes::{Mark, Status};
use crate::ui::{Camera, Dashboard, Hint, Window, paragraph};

/// Cells that a run key moves the cursor.
const LEAP: usize = 8;

pub fn dashboard<'a>(
    moment: &'a Moment,
    log: &'a Log,
    step: u64,
    camera: &'a Camera,
    status: &'a Status,
    state: &'a State,
) -> Dashboard<'a> {
    Dashboard {
        scene: &moment.scene,
        log,
        log_rules: state.log_rules(),
        step,
        log_anchor: None,
        status,
        alert: None,
        marks: &[],
        sidebar_key: None,
        panes: state.panes_for(Some(&moment.scene)),
        camera,
        layout: &state.config.settings.layout,
        theme: &state.theme,
    }
}

pub fn pack(moment: &Moment) -> Next {
    let mut menu = Menu::new(format!("The pack at turn {}", moment.scene.turn));
    match moment.details.pack.as_deref() {
        None => menu.intro(["Version 1.0 did not record the pack. Play on from here to see it.".to_owned()]),
        Some([]) => menu.intro(["It was empty.".to_owned()]),
        Some(pack) => {
            for item in pack {
                let row = MenuRow::new(&item.name).letter(item.letter).symbol(item.symbol).detail(&item.about);
                menu.add(row.note(if item.is_equipped { "equipped" } else { "" }), |_| Next::Close);
            }
        }
    }
    if menu.is_empty() {
        menu.add(MenuRow::new("Back"), |_| Next::Close);
    }
    Next::open(menu)
}

/// A cursor on the map as it was.
pub struct LookBack {
    moment: Moment,
    log: Log,
    step: u64,
    pos: Pos,
    /// What the cursor cycles through.
    stops: Vec<Pos>,
    camera: Camera,
}

impl LookBack {
    pub fn at(playhead: &Playhead, camera: Camera) -> Self {
        let scene = playhead.scene();
        let mut things: Vec<Pos> = scene.things.iter().map(|thing| thing.pos).collect();
        things.retain(|&pos| scene.monsters.iter().all(|monster| monster.pos != pos));
        things.sort_by_key(|pos| (pos.distance(scene.hero), *pos));
        things.dedup();
        let stops: Vec<Pos> = scene.monsters.iter().map(|monster| monster.pos).chain(things).collect();
        Self {
            moment: playhead.moment().clone(),
            log: playhead.recent_log().clone(),
            step: playhead.step(),
            pos: stops.first().copied().unwrap_or(scene.hero),
            stops,
            camera,
        }
    }

    fn move_to(&mut self, pos: Pos) {
        if self.moment.scene.chart.bounds().contains(pos) {
            self.pos = pos;
        }
    }

    fn cycle(&mut self, forward: bool) {
        let (count, here) = (self.stops.len(), self.stops.iter().position(|&stop| stop == self.pos));
        let next = here.map_or(0, |here| (here + if forward { 1 } else { count - 1 }) % count);
        self.pos = self.stops.get(next).copied().unwrap_or(self.pos);
    }
}

impl Mode for LookBack {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let keymap = &state.config.keymap;
        match (keymap.command(key), keymap.command(key)) {
            (Some(TargetCommand::Confirm | TargetCommand::Cancel), _) => return Next::Close,
            (Some(TargetCommand::Next), _) => self.cycle(true),
            (Some(TargetCommand::Previous), _) => self.cycle(false),
            (None, Some(GameCommand::Move(dir))) => self.move_to(self.pos.step(dir)),
            (None, Some(GameCommand::Run(dir))) => (0..LEAP).for_each(|_| self.move_to(self.pos.step(dir))),
            (None, _) if keymap.command(key) == Some(ReplayCommand::Look) => return Next::Close,
            (None, _) => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, _: &mut State) -> Next {
        if mouse == Mouse::Click {
            self.move_to(self.camera.cell_at(place).unwrap_or(self.pos));
        }
        if mouse == Mouse::RightClick { Next::Close } else { Next::Stay }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let (Moment { scene, details }, theme, screen) = (&self.moment, &state.theme, frame.area());
        let panes = state.panes_for(Some(scene));
        self.camera = self.camera.following(self.pos, scene, &panes, &state.config.settings.layout);
        let status = Status { text: format!("Looking back at turn {}.", scene.turn), ..Status::default() };
        let marks = [Mark { pos: self.pos, glyph: None, style: theme.accent }];
        let dashboard = dashboard(&self.moment, &self.log, self.step, &self.camera, &status, state);
        frame.render_widget(Dashboard { marks: &marks, ..dashboard }, screen);

        let (title, text) = details.place(scene, self.pos);
        let lines = paragraph(&text, Window::inner(screen).width.into(), Style::new());
        let height = (lines.len() as u16 + 2).min(screen.height / 2).max(panes.log.height);
        let low = Rect { y: screen.height - height, height, ..screen };
        let area =
            if self.focus(state).is_some_and(|cursor| low.contains(cursor)) { Rect { y: 0, ..low } } else { low };
        frame.render_widget(Window { title: &title, theme }, area);
        frame.render_widget(Paragraph::new(lines), Window::inner(area));
        area
    }

    fn focus(&self, _: &State) -> Option<Position> {
        self.camera.place_of(self.pos)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[(TargetCommand::Next, "next"), (TargetCommand::Cancel, "back")])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
