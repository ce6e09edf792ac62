//! Pictures of a scene that is written out here, so that no change of rules touches them.

use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;
use ratatui::{Frame, Terminal};

use super::overlays::{MenuRow, Page, Picker, Scrollback, help};
use super::panes::Status;
use super::scenery::{Scenery, Shade};
use super::*;
use crate::config::settings::ColorDepth;
use crate::config::{Config, Sources};
use crate::grid::Pos;
use crate::input::GameCommand;
use crate::rules::{Class, Hue};
use crate::rules::{Role, Terrains};
use crate::scene::{Badge, Figure, Look, Scene, Stats, Symbol, Thing};
use crate::text::{Kind, Log, LogRules, Message};
use crate::world::{Cell, KnownMap, Tile};

const SIZES: [(u16, u16); 3] = [(40, 12), (80, 24), (120, 36)];

pub fn rows(buffer: &Buffer) -> Vec<String> {
    let row = |cells: &[ratatui::buffer::Cell]| cells.iter().map(|cell| cell.symbol()).collect();
    buffer
        .content
        .chunks(buffer.area.width.max(1).into())
        .map(row)
        .collect()
}

fn scene() -> Scene {
    let drawn = [
        "r----------7       ",
        "|..........|       ",
        "|.<........+####   ",
        "|..........|   #   ",
        "L----------J   #   ",
    ];
    let mut chart = KnownMap::blank(78, 24);
    let hero = Pos::new(36, 12);
    let terrain = Terrains::plain();
    let tile = |glyph: char, lit: bool| {
        let roles = [
            (' ', Role::Rock),
            ('.', Role::Floor),
            ('#', Role::Corridor),
            ('+', Role::Doorway),
            ('<', Role::StairsUp),
        ];
        let role = roles
            .iter()
            .find(|entry| entry.0 == glyph)
            .map_or(Role::Wall, |entry| entry.1);
        Tile {
            lit,
            ..Tile::of(Cell::bare(terrain.for_role(role)), &terrain)
        }
    };
    for (y, row) in (0..).zip(drawn) {
        (0..)
            .zip(row.chars())
            .for_each(|(x, glyph)| chart.set(Pos::new(30 + x, 10 + y), tile(glyph, x < 14)));
    }
    chart.set(Pos::new(36, 21), tile('.', true));
    let figure = |name: &str, glyph: char, pos: Pos| Figure {
        attitude: crate::scene::Attitude::Hunting,
        name: name.to_owned(),
        glyph: glyph.try_into().unwrap(),
        color: "green".parse().unwrap(),
        state: "hunting".to_owned(),
        health_percent: 45,
        pos,
    };
    Scene {
        turn: 412,
        depth: 3,
        hero,
        stats: Stats {
            hp: 17,
            max_hp: 20,
            gold: 120,
            level: 2,
            strength: 16,
            armor: 4,
        },
        chart,
        palette: Look::palette(&terrain),
        // The second is beyond the edge of the smaller viewports.
        monsters: vec![
            figure("orc", 'O', hero.offset(2, 0)),
            figure("venus flytrap", 'F', Pos::new(36, 21)),
        ],
        things: vec![Thing {
            name: "murky potion".to_owned(),
            symbol: Symbol::Item(Class::Potion),
            pos: hero.offset(3, -1),
        }],
        gear: vec!["mace +1".to_owned(), "ring mail".to_owned()],
        badges: vec![Badge {
            name: "hasted".to_owned(),
            until: Some(419),
            harmful: false,
        }],
        ..Scene::default()
    }
}

fn log() -> Log {
    let mut log = Log::default();
    for (turn, kind, text) in [
        (380, Kind::Floor, "You come down to floor 3."),
        (408, Kind::Combat, "The orc misses."),
        (409, Kind::Combat, "The orc misses."),
        (
            411,
            Kind::Items,
            "The bubbling potion proves to be a potion of haste self.",
        ),
        (412, Kind::Gold, "You find 42 gold."),
    ] {
        log.push(Message {
            step: turn,
            turn,
            depth: 3,
            kind,
            text: text.into(),
            gist: Default::default(),
        });
    }
    log
}

fn themed(config: &str, colors: ColorDepth) -> (Config, Theme) {
    let config = Sources::default().load_text(config).config;
    let theme = Theme::new(
        &config.settings,
        Capabilities {
            colors,
            unicode: true,
        },
    );
    (config, theme)
}

fn draw_dashboard(frame: &mut Frame, config: &Config, theme: &Theme) -> Room {
    let scene = &scene();
    let log = &log();
    let layout = &config.settings.layout;
    let screen = frame.area();
    let status = &Status {
        text: "You find 42 gold.".to_owned(),
        ..Status::default()
    };
    let panes = Panes::new(screen, layout, false, 24);
    let camera = &Camera::default().following(scene.hero, scene, &panes, layout);
    let dashboard = Dashboard {
        log_rules: LogRules::default(),
        scene,
        log,
        step: 412,
        log_anchor: None,
        status,
        alert: None,
        marks: &[],
        sidebar_key: None,
        panes,
        camera,
        layout,
        theme,
    };
    frame.render_widget(dashboard, screen);
    let hints = Hint::list(
        &config.keymap,
        &[(GameCommand::Log, "log"), (GameCommand::Help, "help")],
    );
    HintBar::new(panes.hint_window(), hints).render(frame.buffer_mut(), theme);
    Room::new(screen, &panes)
}

fn drawn((width, height): (u16, u16), draw: impl FnOnce(&mut Frame)) -> Buffer {
    Terminal::new(TestBackend::new(width, height))
        .unwrap()
        .draw(draw)
        .unwrap()
        .buffer
        .clone()
}

/// At each of the three sizes, over the dashboard.
fn pictures(draw: impl Fn(&mut Frame, Room, &Config, &Theme)) -> String {
    let (config, theme) = themed("", ColorDepth::Truecolor);
    let picture = |size: (u16, u16)| {
        let buffer = drawn(size, |frame| {
            let room = draw_dashboard(frame, &config, &theme);
            draw(frame, room, &config, &theme);
        });
        rows(&buffer)
            .iter()
            .map(|row| format!("{}\n", row.trim_end()))
            .collect::<String>()
    };
    SIZES.map(picture).join("\n")
}

#[test]
fn dashboard() {
    insta::assert_snapshot!(pictures(|_, _, _, _| ()));
}

#[test]
fn scrollback() {
    insta::assert_snapshot!(pictures(|frame, _, _, theme| {
        Scrollback::at(2, &log(), LogRules::default()).draw(
            frame,
            "Log",
            &log(),
            LogRules::default(),
            theme,
        )
    }));
}

#[test]
fn help_page() {
    insta::assert_snapshot!(pictures(|frame, room, config, theme| {
        let lines = help(&config.keymap, &config.rules, Page::text_width(room), theme);
        Page::default().draw(frame, room, "Help", &lines, theme);
    }));
}

#[test]
fn picker() {
    insta::assert_snapshot!(pictures(|frame, room, _, theme| {
        let mut list = Picker::default();
        list.title = "Drop what?".to_owned();
        list.rows = vec![
            MenuRow::new("mace +1")
                .letter('a')
                .note("wielded")
                .detail("Damage 2 to 8."),
            MenuRow::new("ration").letter('b'),
        ];
        list.draw(frame, room, theme);
    }));
}

/// As WCAG defines it.
fn contrast(a: Option<Color>, b: Option<Color>) -> f64 {
    let luminance = |color: Option<Color>| {
        let Some(Color::Rgb(r, g, b)) = color else {
            panic!("{color:?}")
        };
        let [r, g, b] = [r, g, b].map(|part| ((f64::from(part) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    };
    (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
}

#[test]
fn every_hue_is_readable_on_the_background_and_in_the_light() {
    for name in ["dark", "light", "high_contrast"] {
        let (_, theme) = themed(&format!("theme.name = '{name}'"), ColorDepth::Truecolor);
        for (hue, _) in Hue::NAMED {
            for ground in [
                theme.base.bg,
                Scenery {
                    scene: &scene(),
                    theme: &theme,
                }
                .at(scene().hero)
                .1
                .bg,
            ] {
                assert!(contrast(theme.hue(hue).fg, ground) >= 4.0, "{name} {hue:?}");
            }
        }
        assert!(contrast(theme.muted.fg, theme.base.bg) >= 4.5, "{name}");
    }
}

#[test]
fn a_terminal_gets_only_the_colours_it_has_and_sight_shows_without_any() {
    for depth in [ColorDepth::Indexed, ColorDepth::Basic, ColorDepth::None] {
        let (config, theme) = themed("", depth);
        let buffer = drawn((120, 36), |frame| {
            _ = draw_dashboard(frame, &config, &theme)
        });
        let is_available = |color: Color| {
            matches!(
                (depth, color),
                (ColorDepth::Indexed, Color::Indexed(_))
                    | (ColorDepth::Basic, Color::Indexed(..=7 | 9..=15))
                    | (_, Color::Reset)
            )
        };
        assert!(
            buffer
                .content
                .iter()
                .all(|cell| is_available(cell.fg) && is_available(cell.bg)),
            "{depth:?}"
        );
        assert_ne!(
            theme.terrain_ink(&Look::default(), Shade::Near, false),
            theme.terrain_ink(&Look::default(), Shade::Remembered, false),
            "{depth:?}"
        );
    }
}

#[test]
fn all_of_the_dashboard_has_an_ascii_form() {
    let (config, theme) = themed("theme.glyphs = 'ascii'", ColorDepth::Basic);
    let buffer = drawn((120, 36), |frame| {
        draw_dashboard(frame, &config, &theme);
        frame.render_widget(ToAscii, frame.area());
    });
    let text = rows(&buffer).concat();
    assert!(
        text.is_ascii() && text.matches('?').count() == 1,
        "only the key for help is a question mark: {text}"
    );
}
