//! The pane that shows the floor around the hero.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::grid::Pos;
use crate::scene::{MapObject, Scene, SceneMonster};
use crate::screen::{MapMark, MarkKind};
use crate::ui::camera::Camera;
use crate::ui::scenery::Scenery;
use crate::ui::spans::StyledGlyph;
use crate::ui::theme::Theme;

/// The terrain, with the things, the monsters, the hero and the marks over it in that order.
pub struct MapPane<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub marks: &'a [MapMark],
    pub theme: &'a Theme,
}

impl Widget for MapPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scene = self.scene;
        for place in area.positions() {
            if let Some(pos) = self.camera.cell_at(place)
                && scene.known_map.tile(pos).is_known()
            {
                self.terrain_at(pos).put(place, buffer);
            }
        }

        for thing in &scene.things {
            self.draw_thing(thing, buffer);
        }
        // The first monsters matter most, so they are drawn last, on top.
        for monster in scene.monsters.iter().rev() {
            self.draw_monster(monster, buffer);
        }
        self.put_on_cell(self.theme.hero(), scene.hero_pos, buffer);

        for &pos in &scene.marked_cells {
            self.draw_mark(MarkKind::ComingBlow, pos, buffer);
        }
        for mark in self.marks {
            self.draw_mark(mark.kind, mark.pos, buffer);
        }
    }
}

impl MapPane<'_> {
    fn terrain_at(&self, pos: Pos) -> StyledGlyph {
        let Self { scene, theme, .. } = *self;
        Scenery { scene, theme }.at(pos)
    }

    /// Draws a glyph on a cell, if the camera shows that cell.
    fn put_on_cell(&self, glyph: StyledGlyph, pos: Pos, buffer: &mut Buffer) {
        if let Some(place) = self.camera.place_of(pos) {
            glyph.put(place, buffer);
        }
    }

    fn draw_thing(&self, thing: &MapObject, buffer: &mut Buffer) {
        let mut look = self.theme.thing(thing.symbol);
        // Stairs and other landmarks keep their glyph, and take the colour of what lies on them.
        if self.scene.known_map.tile(thing.pos).role.is_landmark() {
            look.glyph = self.terrain_at(thing.pos).glyph;
            look = look.reversed();
        }
        self.put_on_cell(look, thing.pos, buffer);
    }

    /// Draws a monster. One that is in sight but outside the pane shows on the nearest edge.
    fn draw_monster(&self, monster: &SceneMonster, buffer: &mut Buffer) {
        let look = self.theme.monster(monster);
        if let Some(place) = self.camera.place_of(monster.pos) {
            look.put(place, buffer);
        } else if self.scene.known_map.is_in_sight(monster.pos) {
            let edge = self.camera.nearest_place(monster.pos);
            look.reversed().put(edge, buffer);
        }
    }

    /// Draws a mark. It never hides the hero or a monster, but highlights them instead.
    fn draw_mark(&self, kind: MarkKind, pos: Pos, buffer: &mut Buffer) {
        let Some(place) = self.camera.place_of(pos) else {
            return;
        };
        let scene = self.scene;
        let is_occupied =
            pos == scene.hero_pos || scene.monsters.iter().any(|monster| monster.pos == pos);

        let look = self.theme.mark(kind);
        if let Some(glyph) = look.glyph
            && !is_occupied
        {
            StyledGlyph::new(glyph, look.style).put(place, buffer);
        } else {
            buffer[place].set_style(look.style.reversed());
        }
    }
}
