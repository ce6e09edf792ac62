//! Pictures of a scene that is written out here, so that no change of the rules touches them.

mod contrast;
mod fight;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::scenery::Shade;
use super::{Renderer, Theme};
use crate::config::settings::ColorDepth;
use crate::config::{Config, ConfigSources};
use crate::grid::Pos;
use crate::input::GameCommand;
use crate::rules::{ItemClass, TerrainCatalog, TerrainRole};
use crate::scene::{
    Attitude, ConditionBadge, HeroStats, MapObject, ObjectSymbol, Scene, SceneMonster,
    TerrainAppearance,
};
use crate::screen::FrontEnd;
use crate::screen::{
    Capabilities, Dashboard, Description, Hint, LogTail, LogView, MenuList, MenuRow, Page,
    PageBody, Screen, Scrollback, Tense, help_blocks,
};
use crate::text::{Log, LogRules, Message, MessageKind};
use crate::world::{Cell, KnownMap, Tile};

/// The widths and heights at which each screen is pictured.
const SIZES: [(u16, u16); 3] = [(40, 12), (80, 24), (120, 36)];
const TURN: u64 = 412;
const HERO: Pos = Pos::new(36, 12);
/// This cell is beyond the edge of the smaller viewports.
const FAR_CELL: Pos = Pos::new(36, 21);

/// Returns the text of each row of a frame.
pub fn rows(buffer: &Buffer) -> Vec<String> {
    let width = buffer.area.width.max(1).into();
    let rows = buffer.content.chunks(width);
    rows.map(|cells| cells.iter().map(|cell| cell.symbol()).collect())
        .collect()
}

/// Returns a lit room, a corridor whose far end is only remembered, and one lit cell far below.
fn known_map(terrain: &TerrainCatalog) -> KnownMap {
    const LIT_COLUMNS: i32 = 14;
    let drawing = [
        "------------       ",
        "|..........|       ",
        "|.<........+####   ",
        "|..........|   #   ",
        "------------   #   ",
    ];
    let tile_for = |glyph: char| {
        let role = match glyph {
            ' ' => TerrainRole::Rock,
            '.' => TerrainRole::Floor,
            '#' => TerrainRole::Corridor,
            '+' => TerrainRole::Doorway,
            '<' => TerrainRole::StairsUp,
            _ => TerrainRole::Wall,
        };
        Tile::from_cell(Cell::bare(terrain.for_role(role)), terrain)
    };

    let mut map = KnownMap::blank(78, 24);
    for (y, row) in (0..).zip(drawing) {
        for (x, glyph) in (0..).zip(row.chars()) {
            let mut tile = tile_for(glyph);
            tile.in_sight = x < LIT_COLUMNS;
            map.set(Pos::new(30 + x, 10 + y), tile);
        }
    }
    let mut far_tile = tile_for('.');
    far_tile.in_sight = true;
    map.set(FAR_CELL, far_tile);
    map
}

fn hunter(name: &str, glyph: char, pos: Pos) -> SceneMonster {
    SceneMonster {
        attitude: Attitude::Hunting,
        name: name.to_owned(),
        glyph: glyph.try_into().unwrap(),
        color: "green".parse().unwrap(),
        state: "hunting".to_owned(),
        health_percent: 45,
        pos,
        is_guardian: false,
        phase: None,
    }
}

fn scene() -> Scene {
    let terrain = TerrainCatalog::plain();
    Scene {
        turn: TURN,
        depth: 3,
        hero_pos: HERO,
        stats: HeroStats {
            hp: 17,
            max_hp: 20,
            gold: 120,
            level: 2,
            strength: 16,
            armor: 4,
        },
        known_map: known_map(&terrain),
        palette: TerrainAppearance::palette(&terrain),
        monsters: vec![
            hunter("orc", 'O', HERO.offset(2, 0)),
            hunter("venus flytrap", 'F', FAR_CELL),
        ],
        things: vec![MapObject {
            name: "murky potion".to_owned(),
            symbol: ObjectSymbol::Item(ItemClass::Potion),
            pos: HERO.offset(3, -1),
        }],
        gear: vec!["mace +1".to_owned(), "ring mail".to_owned()],
        badges: vec![ConditionBadge {
            name: "hasted".to_owned(),
            until: Some(TURN + 7),
            harmful: false,
        }],
        ..Scene::default()
    }
}

fn log() -> Log {
    let identified = "The bubbling potion proves to be a potion of haste self.";
    let mut log = Log::default();
    for (turn, kind, text) in [
        (380, MessageKind::Floor, "You come down to floor 3."),
        (408, MessageKind::Combat, "The orc misses."),
        (409, MessageKind::Combat, "The orc misses."),
        (411, MessageKind::Items, identified),
        (TURN, MessageKind::Gold, "You find 42 gold."),
    ] {
        log.push(Message {
            step: turn,
            turn,
            depth: 3,
            kind,
            text: text.into(),
            facts: Default::default(),
        });
    }
    log
}

/// All that the pictures are made from.
struct Fixture {
    config: Config,
    capabilities: Capabilities,
    scene: Scene,
    log: Log,
}

impl Fixture {
    fn new(config_text: &str, colors: ColorDepth) -> Self {
        Self {
            config: ConfigSources::default().load_text(config_text).config,
            capabilities: Capabilities {
                colors,
                unicode: true,
                is_light: false,
            },
            scene: scene(),
            log: log(),
        }
    }

    fn theme(&self) -> Theme {
        Theme::new(&self.config.settings, self.capabilities)
    }

    fn log_tail(&self) -> LogTail<'_> {
        LogTail {
            log: &self.log,
            rules: LogRules::default(),
            news_from: TURN,
            anchor: None,
        }
    }

    fn dashboard(&self) -> Description<'_> {
        let mut dashboard = Dashboard::new(&self.scene, Tense::Present, self.log_tail());
        dashboard.status.text = "You find 42 gold.".to_owned();
        let hints = [(GameCommand::Log, "log"), (GameCommand::Help, "help")];
        Description {
            screen: dashboard.into(),
            backdrop: None,
            hints: Hint::list(&self.config.keymap, &hints),
            sidebar_toggled: false,
            settings: &self.config.settings,
        }
    }

    /// Describes the dashboard, and then another screen without hints to draw over it.
    fn over_dashboard<'a>(&'a self, screen: Screen<'a>) -> [Description<'a>; 2] {
        let on_top = Description {
            screen,
            hints: Vec::new(),
            ..self.dashboard()
        };
        [self.dashboard(), on_top]
    }

    /// Draws the `layers` in one frame, each over the one before.
    fn draw(&self, layers: &[Description], (width, height): (u16, u16)) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut renderer = Renderer::new(self.capabilities);
        let frame = terminal.draw(|frame| {
            for layer in layers {
                renderer.draw(frame, layer);
            }
        });
        frame.unwrap().buffer.clone()
    }

    /// Returns the text of a frame at each of the three sizes.
    fn pictures(&self, layers: &[Description]) -> String {
        let picture_at = |size: (u16, u16)| -> String {
            let rows = rows(&self.draw(layers, size));
            rows.iter()
                .map(|row| format!("{}\n", row.trim_end()))
                .collect()
        };
        SIZES.map(picture_at).join("\n")
    }
}

#[test]
fn dashboard() {
    let fixture = Fixture::new("", ColorDepth::Truecolor);
    insta::assert_snapshot!(fixture.pictures(&[fixture.dashboard()]));
}

#[test]
fn scrollback() {
    let fixture = Fixture::new("", ColorDepth::Truecolor);
    let rules = LogRules::default();
    let scrollback = Scrollback::at(2, &fixture.log, rules);
    let screen = Screen::Log(LogView {
        title: "Log".to_owned(),
        log: &fixture.log,
        rules,
        scrollback: &scrollback,
    });
    insta::assert_snapshot!(fixture.pictures(&fixture.over_dashboard(screen)));
}

#[test]
fn help_page() {
    let fixture = Fixture::new("", ColorDepth::Truecolor);
    let screen = Screen::Page(Page {
        title: "Help",
        body: PageBody::Text {
            blocks: help_blocks(
                &fixture.config.keymap,
                &fixture.config.rules,
                FrontEnd::Drawn,
            ),
            max_width: usize::MAX,
        },
        top: 0,
        scroll_hint: None,
    });
    insta::assert_snapshot!(fixture.pictures(&fixture.over_dashboard(screen)));
}

#[test]
fn picker() {
    let fixture = Fixture::new("", ColorDepth::Truecolor);
    let mace = MenuRow::new("mace +1")
        .letter('a')
        .note("wielded")
        .detail("Damage 2 to 8.");
    let menu = MenuList {
        title: "Drop what?".to_owned(),
        rows: vec![mace, MenuRow::new("ration").letter('b')],
        ..MenuList::default()
    };
    insta::assert_snapshot!(fixture.pictures(&fixture.over_dashboard(Screen::Menu(&menu))));
}

#[test]
fn a_terminal_gets_only_the_colours_it_has_and_sight_shows_without_any() {
    for depth in [ColorDepth::Indexed, ColorDepth::Basic, ColorDepth::None] {
        let fixture = Fixture::new("", depth);
        let is_available = |color: Color| match color {
            Color::Reset => true,
            // Dark gray, which is 8, is invisible on some terminals.
            Color::Indexed(index) if depth == ColorDepth::Basic => index < 16 && index != 8,
            Color::Indexed(_) => depth == ColorDepth::Indexed,
            _ => false,
        };
        for cell in fixture.draw(&[fixture.dashboard()], (120, 36)).content {
            assert!(
                is_available(cell.fg) && is_available(cell.bg),
                "{depth:?} {cell:?}"
            );
        }

        let theme = fixture.theme();
        assert_ne!(
            theme.terrain_style(&TerrainAppearance::default(), Shade::Near),
            theme.terrain_style(&TerrainAppearance::default(), Shade::Remembered),
            "{depth:?}"
        );
    }
}

#[test]
fn all_of_the_dashboard_has_an_ascii_form() {
    let fixture = Fixture::new("theme.glyphs = 'ascii'", ColorDepth::Basic);
    let text = rows(&fixture.draw(&[fixture.dashboard()], (120, 36))).concat();
    assert!(text.is_ascii(), "{text}");
    assert_eq!(
        text.matches('?').count(),
        1,
        "only the key for help is a question mark: {text}"
    );
}
