//! Holds the contrast figures of the manual, over every theme, region and kind of terrain.

use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::*;
use crate::rules::{Hue, KindColor, Rules, TerrainId};
use crate::screen::{Icon, PageBlock};
use crate::ui::camera::{Cameras, CellWidth};
use crate::ui::color;
use crate::ui::panes::MapPane;
use crate::world::Glow;

/// Each theme, with the least contrast of its terrain.
const THEMES: [(&str, f64); 3] = [("dark", 3.0), ("light", 3.0), ("high_contrast", 4.5)];
const TEXT: f64 = 4.5;
/// The patch of terrain that is drawn. All of it is near a hero who stands in its middle.
const PATCH: Rect = Rect::new(0, 0, 7, 5);
const MIDDLE: Pos = Pos::new(3, 2);

/// Returns the contrast ratio of two colours, as WCAG defines it.
fn contrast(a: Color, b: Color) -> f64 {
    let a = relative_luminance(a) + 0.05;
    let b = relative_luminance(b) + 0.05;
    a.max(b) / a.min(b)
}

fn relative_luminance(color: Color) -> f64 {
    let [red, green, blue] = color::exact(color).unwrap().map(|channel| {
        let share = f64::from(channel) / 255.0;
        if share <= 0.04045 {
            share / 12.92
        } else {
            ((share + 0.055) / 1.055).powf(2.4)
        }
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// Calls `check` for each theme, in truecolor and in 256 colours, with its figure for terrain.
fn for_each_theme(check: impl Fn(&Fixture, f64)) {
    for (name, terrain_contrast) in THEMES {
        for depth in [ColorDepth::Truecolor, ColorDepth::Indexed] {
            println!("{name} in {depth:?}");
            check(
                &Fixture::new(&format!("theme.name = '{name}'"), depth),
                terrain_contrast,
            );
        }
    }
}

#[test]
fn text_is_readable_on_the_background_and_under_a_cursor() {
    for_each_theme(|fixture, _| {
        let theme = fixture.theme();
        let mut styles = vec![theme.base, theme.strong, theme.muted, theme.accent];
        styles.extend(Hue::NAMED.map(|(hue, _)| theme.hue(hue)));
        for style in styles {
            for background in [theme.base.bg, theme.selected.bg] {
                let ratio = contrast(style.fg.unwrap(), background.unwrap());
                assert!(ratio >= TEXT, "{style:?} on {background:?}: {ratio}");
            }
        }
    });
}

/// Returns a scene with a monster of each hue and an item of each class, and no terrain yet.
fn crowd(rules: &Rules) -> Scene {
    let mut scene = Scene {
        known_map: KnownMap::blank(PATCH.width.into(), PATCH.height.into()),
        palette: TerrainAppearance::palette(&rules.terrain),
        ..Scene::default()
    };
    let mut cells = scene
        .known_map
        .bounds()
        .cells()
        .filter(|&pos| pos != MIDDLE);
    for ((hue, _), pos) in Hue::NAMED.into_iter().zip(&mut cells) {
        scene.monsters.push(SceneMonster {
            color: KindColor::Hue(hue),
            ..hunter("orc", 'O', pos)
        });
    }
    for (class, pos) in ItemClass::ALL.into_iter().zip(cells) {
        let symbol = ObjectSymbol::Item(class);
        scene.things.push(MapObject {
            name: String::new(),
            symbol,
            pos,
        });
    }
    scene
}

fn cover_with(scene: &mut Scene, tile: Tile) {
    for pos in scene.known_map.bounds().cells() {
        scene.known_map.set(pos, tile);
    }
}

fn assert_readable(scene: &Scene, fixture: &Fixture, theme: &Theme, terrain_contrast: f64) {
    let dashboard = Dashboard::new(scene, Tense::Present, fixture.log_tail());
    let camera = Cameras::default().aim(&dashboard, PATCH, CellWidth::Single, 0);
    let mut buffer = Buffer::empty(PATCH);
    MapPane {
        scene,
        camera: &camera,
        marks: &[],
        theme,
    }
    .render(PATCH, &mut buffer);

    for pos in scene.known_map.bounds().cells() {
        let is_occupied = pos == scene.hero_pos
            || scene.monsters.iter().any(|monster| monster.pos == pos)
            || scene.things.iter().any(|thing| thing.pos == pos);
        let least = if is_occupied { TEXT } else { terrain_contrast };
        let cell = &buffer[camera.place_of(pos).unwrap()];
        let ratio = contrast(cell.fg, cell.bg);
        assert!(ratio >= least, "{cell:?} in {}: {ratio}", scene.region);
    }
}

#[test]
fn all_that_is_in_view_is_readable_on_every_terrain_in_every_region() {
    for_each_theme(|fixture, terrain_contrast| {
        let rules = &fixture.config.rules;
        let terrain = &rules.terrain;
        let theme = fixture.theme();
        let floor = Cell::bare(terrain.for_role(TerrainRole::Floor));
        let lava: TerrainId = terrain.index_of("lava".parse().unwrap());
        let check = |scene: &Scene| assert_readable(scene, fixture, &theme, terrain_contrast);

        for (&id, kind) in terrain.iter() {
            let mut scene = crowd(rules);
            let mut tile = Tile::from_cell(floor.with(kind.layer, terrain.index_of(id)), terrain);
            tile.in_sight = true;
            cover_with(&mut scene, tile);
            for region in rules.regions.values() {
                scene.region = region.name.clone();
                scene.light = region.light;
                for hero_pos in [Pos::new(100, 100), MIDDLE] {
                    scene.hero_pos = hero_pos;
                    check(&scene);
                }
            }

            tile.glow = Glow {
                source: lava,
                level: Glow::BRIGHTEST,
            };
            cover_with(&mut scene, tile);
            check(&scene);
            scene.marked_cells = scene.known_map.bounds().cells().collect();
            check(&scene);
        }
    });
}

#[test]
fn no_two_kinds_of_terrain_in_the_legend_differ_only_in_colour() {
    let fixture = Fixture::new("", ColorDepth::None);
    let theme = fixture.theme();
    let mut glyphs = vec![theme.icon(Icon::ComingBlow).glyph];
    for block in help_blocks(
        &fixture.config.keymap,
        &fixture.config.rules,
        FrontEnd::Drawn,
    ) {
        let PageBlock::Legend(entries) = block else {
            continue;
        };
        for entry in entries {
            if matches!(entry.icon, Icon::Terrain(_)) {
                let glyph = theme.icon(entry.icon).glyph;
                assert!(
                    !glyphs.contains(&glyph),
                    "{} is not the only {glyph}",
                    entry.name
                );
                glyphs.push(glyph);
            }
        }
    }
    assert!(glyphs.len() > 20);
}

#[test]
fn a_light_terminal_gets_the_light_theme_unless_another_is_chosen() {
    let background_with = |config: &str, colors: &str| {
        let mut fixture = Fixture::new(config, ColorDepth::Truecolor);
        let variable = |name: &str| (name == "COLORFGBG").then(|| colors.to_owned());
        fixture.capabilities.is_light = Capabilities::detect(variable).is_light;
        fixture.theme().base.bg
    };
    let light = background_with("theme.name = 'light'", "15;0");
    let dark = background_with("theme.name = 'dark'", "0;15");
    assert_ne!(light, dark);
    for (colors, wanted) in [
        ("0;15", light),
        ("0;default;7", light),
        ("15;0", dark),
        ("7;8", dark),
        ("junk", dark),
    ] {
        assert_eq!(background_with("", colors), wanted, "{colors}");
    }
}
