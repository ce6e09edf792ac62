//! The pane that shows the floor around the hero.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

use crate::config::settings::ColorDepth;
use crate::grid::Pos;
use crate::scene::{MapObject, Scene, SceneMonster};
use crate::screen::{MapMark, MarkKind};
use crate::ui::camera::{Camera, CellWidth};
use crate::ui::scenery::Scenery;
use crate::ui::spans::StyledGlyph;
use crate::ui::theme::{MARKED_FLOOR_GLYPH, TEXT_CONTRAST, Theme};
use crate::world::Footing;

/// The terrain, with the things, the monsters, the coming blows, the hero and the marks over it in
/// that order.
pub struct MapPane<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub marks: &'a [MapMark],
    pub theme: &'a Theme,
}

impl Widget for MapPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scene = self.scene;
        let columns = self.camera.cell_width.columns();
        for y in area.top()..area.bottom() {
            for x in (area.left()..area.right()).step_by(columns.into()) {
                self.draw_terrain(Position::new(x, y), buffer);
            }
        }

        for thing in &scene.things {
            self.draw_thing(thing, buffer);
        }
        // The first monsters matter most, so they are drawn last, on top.
        for monster in scene.monsters.iter().rev() {
            self.draw_monster(monster, buffer);
        }
        for &pos in &scene.marked_cells {
            self.draw_coming_blow(pos, buffer);
        }
        self.put_on_cell(self.hero(), scene.hero_pos, buffer);

        for mark in self.marks {
            self.draw_mark(mark.kind, mark.pos, buffer);
        }
    }
}

impl MapPane<'_> {
    fn scenery(&self) -> Scenery<'_> {
        let Self { scene, theme, .. } = *self;
        Scenery { scene, theme }
    }

    fn draw_terrain(&self, place: Position, buffer: &mut Buffer) {
        if let Some(pos) = self.camera.cell_at(place)
            && self.scene.known_map.tile(pos).is_known()
        {
            let look = self.scenery().at(pos);
            look.put(place, buffer);
            if let Some(second) = self.second_column(place) {
                let filler = self.scenery().filler(pos, look.glyph);
                StyledGlyph::new(filler, look.style).put(second, buffer);
            }
        }
    }

    fn second_column(&self, place: Position) -> Option<Position> {
        match self.camera.cell_width {
            CellWidth::Single => None,
            CellWidth::Double => Some(Position::new(place.x + 1, place.y)),
        }
    }

    /// Draws a glyph over the ground at `place`, in a shade that can be read there.
    fn put(&self, look: StyledGlyph, place: Position, buffer: &mut Buffer) {
        let Some(cell) = buffer.cell(place) else {
            return;
        };
        let on_ground = Style::new().bg(cell.bg).patch(look.style);
        let style = self.theme.readable(on_ground, TEXT_CONTRAST);
        StyledGlyph::new(look.glyph, style).put(place, buffer);
        if let Some(second) = self.second_column(place) {
            StyledGlyph::new(' ', style).put(second, buffer);
        }
    }

    /// Draws a glyph on a cell, if the camera shows that cell.
    fn put_on_cell(&self, look: StyledGlyph, pos: Pos, buffer: &mut Buffer) {
        if let Some(place) = self.camera.place_of(pos) {
            self.put(look, place, buffer);
        }
    }

    fn hero(&self) -> StyledGlyph {
        if self.scene.is_hero_marked() {
            self.theme.marked_hero()
        } else {
            self.theme.hero()
        }
    }

    fn draw_thing(&self, thing: &MapObject, buffer: &mut Buffer) {
        let mut look = self.theme.thing(thing.symbol);
        // Stairs and other landmarks keep their glyph, and take the colour of what lies on them.
        if self.scene.known_map.tile(thing.pos).role.is_landmark() {
            look.glyph = self.scenery().at(thing.pos).glyph;
            look = look.reversed();
        }
        self.put_on_cell(look, thing.pos, buffer);
    }

    /// Draws a monster. One that is in sight but outside the pane shows on the nearest edge.
    fn draw_monster(&self, monster: &SceneMonster, buffer: &mut Buffer) {
        let look = self.theme.monster(monster);
        if let Some(place) = self.camera.place_of(monster.pos) {
            self.put(look, place, buffer);
        } else if self.scene.known_map.is_in_sight(monster.pos) {
            self.put(
                look.reversed(),
                self.camera.nearest_place(monster.pos),
                buffer,
            );
        }
    }

    /// Colours a cell on which a blow will fall. Whatever is there keeps its glyph, but bare floor.
    fn draw_coming_blow(&self, pos: Pos, buffer: &mut Buffer) {
        let Some(mut look) = self.drawn_at(pos, buffer) else {
            return;
        };
        let glyphs = &self.theme.glyphs;
        let is_bare = [' ', glyphs.floor.char(), glyphs.corridor.char()].contains(&look.glyph);
        // A line under grass is too easily missed, and without colour there is nothing else.
        let needs_glyph =
            self.theme.depth == ColorDepth::None && self.shows_plain_ground(pos, look);
        if is_bare || needs_glyph {
            look.glyph = MARKED_FLOOR_GLYPH;
        }
        look.style = self.theme.marked_on_map(look.style);
        self.put_on_cell(look, pos, buffer);
    }

    /// Whether `drawn` is the ground at `pos`, and that is neither a danger nor a landmark.
    fn shows_plain_ground(&self, pos: Pos, drawn: StyledGlyph) -> bool {
        let tile = self.scene.known_map.tile(pos);
        tile.footing == Footing::Safe
            && !tile.role.is_landmark()
            && drawn.glyph == self.scenery().at(pos).glyph
    }

    /// Draws a mark. It never hides the hero or a monster, but highlights them instead.
    fn draw_mark(&self, kind: MarkKind, pos: Pos, buffer: &mut Buffer) {
        let Some(under) = self.drawn_at(pos, buffer) else {
            return;
        };
        let scene = self.scene;
        let is_occupied =
            pos == scene.hero_pos || scene.monsters.iter().any(|monster| monster.pos == pos);

        let mark = self.theme.mark(kind);
        let look = match mark.glyph {
            Some(glyph) if !is_occupied => StyledGlyph::new(glyph, mark.style),
            _ => {
                let is_block = under.style.add_modifier.contains(Modifier::REVERSED);
                // Without colour, a highlight shows on a solid block only by undoing it.
                let style = if is_block && self.theme.depth == ColorDepth::None {
                    mark.style.bold()
                } else {
                    mark.style.bold().reversed()
                };
                StyledGlyph::new(under.glyph, style)
            }
        };
        self.put_on_cell(look, pos, buffer);
    }

    /// Returns what has been drawn on a cell so far, if the camera shows that cell.
    fn drawn_at(&self, pos: Pos, buffer: &Buffer) -> Option<StyledGlyph> {
        let cell = buffer.cell(self.camera.place_of(pos)?)?;
        Some(StyledGlyph::new(
            cell.symbol().chars().next()?,
            cell.style(),
        ))
    }
}
