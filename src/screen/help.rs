//! Builds the help page from the keys and the rules as they are now.

use super::page::{Compass, Icon, KeyHelp, LegendEntry, PageBlock, Tone};
use crate::grid::Dir;
use crate::input::{Command, GameCommand, Key, KeyContext, Keymap};
use crate::rules::{ItemClass, Rules, TerrainKind, TerrainRole, TerrainTrait, WinCondition};
use crate::scene::{ObjectSymbol, TerrainAppearance};
use crate::text::names;

const ARROWS_HELP: &str = "The arrow keys move you, and so do these:";
const MOUSE_HELP: &str = "Click a place to go there, a monster to attack it, or yourself to take \
    stairs, pick up or wait. Right-click for all commands. Click a key's hint to press it.";

/// The screens besides the dashboard whose keys are listed.
const OTHER_CONTEXTS: [KeyContext; 4] = [
    KeyContext::Log,
    KeyContext::Target,
    KeyContext::Replay,
    KeyContext::Global,
];

/// Returns the contents of the help page.
pub fn help_blocks(keymap: &Keymap, rules: &Rules) -> Vec<PageBlock> {
    let mut blocks = vec![
        PageBlock::Paragraph(goal(rules), Tone::Plain),
        PageBlock::Gap,
    ];
    if keymap.arrows_move() {
        blocks.push(PageBlock::Paragraph(ARROWS_HELP.to_owned(), Tone::Plain));
    }
    blocks.extend([
        PageBlock::Compasses(compasses(keymap)),
        PageBlock::Gap,
        PageBlock::Keys(keys_of(KeyContext::Game, keymap)),
    ]);
    let mut add_section = |title: &str, body: PageBlock| {
        blocks.extend([PageBlock::Gap, PageBlock::line(title, Tone::Strong), body]);
    };

    add_section("The map", PageBlock::Legend(legend(rules)));
    add_section(
        "The mouse",
        PageBlock::Paragraph(MOUSE_HELP.to_owned(), Tone::Plain),
    );
    for context in OTHER_CONTEXTS {
        add_section(context.title(), PageBlock::Keys(keys_of(context, keymap)));
    }
    blocks
}

fn goal(rules: &Rules) -> String {
    let way_back = if rules.prize.win == WinCondition::CarryOut {
        ", and carry it up the stairs of floor 1"
    } else {
        ""
    };
    format!(
        "Find the {} on floor {}{way_back}. Gold is your score.",
        rules.prize.name, rules.dungeon.floors
    )
}

/// Returns a compass for the move keys, one for the number pad, and one for running.
fn compasses(keymap: &Keymap) -> Vec<Compass> {
    let is_digit = |key: &Key| key.typed_char().is_some_and(|c| c.is_ascii_digit());
    let is_not_digit = |key: &Key| !is_digit(key);

    let mut compasses = vec![
        compass("Move or attack", GameCommand::Move, is_not_digit, keymap),
        compass("or", GameCommand::Move, is_digit, keymap),
        compass("Run", GameCommand::Run, is_not_digit, keymap),
    ];
    compasses.retain(|compass| !compass.keys.is_empty());
    compasses
}

/// Collects, for each direction, the first key of its command that `is_wanted`.
fn compass(
    title: &'static str,
    command_for: fn(Dir) -> GameCommand,
    is_wanted: impl Fn(&Key) -> bool,
    keymap: &Keymap,
) -> Compass {
    let mut keys = Vec::new();
    for dir in Dir::ALL {
        let bound = keymap.keys(command_for(dir));
        if let Some(key) = bound.iter().copied().find(&is_wanted) {
            keys.push((dir, key));
        }
    }
    Compass { title, keys }
}

/// Lists the commands of one context, except those that the compasses show.
fn keys_of(context: KeyContext, keymap: &Keymap) -> Vec<KeyHelp> {
    let is_in_a_compass = |command: Command| {
        matches!(
            command,
            Command::Game(GameCommand::Move(_) | GameCommand::Run(_))
        )
    };
    context
        .commands()
        .filter(|entry| !is_in_a_compass(entry.command))
        .map(|entry| KeyHelp {
            keys: keymap.keys(entry.command).to_vec(),
            description: entry.description,
        })
        .collect()
}

/// Lists the glyphs that can appear under these rules.
fn legend(rules: &Rules) -> Vec<LegendEntry> {
    let mut terrain: Vec<&TerrainKind> = rules
        .terrain
        .values()
        .filter(|kind| is_in_legend(kind, rules))
        .collect();
    // Landmarks come first, and then the rest from the ground up.
    terrain.sort_by_key(|kind| (!kind.role.is_landmark(), kind.layer as u8));
    let has_locks = terrain.iter().any(|kind| kind.has(TerrainTrait::Locked));
    let has_announced_blows = rules
        .monsters
        .values()
        .flat_map(|kind| &kind.abilities)
        .any(|ability| ability.windup > 0);

    let mut entries = Vec::new();
    let mut add = |icon: Icon, name: &str| {
        let name = name.to_owned();
        entries.push(LegendEntry { icon, name });
    };
    add(Icon::Hero, "you");
    add(Icon::AnyMonster, "monsters");
    add(Icon::LostEnemy, "lost enemy");
    add(Icon::Thing(ObjectSymbol::Gold), "gold");
    add(Icon::Thing(ObjectSymbol::prize(rules)), "the prize");
    add(Icon::Thing(ObjectSymbol::Trap), "trap");
    for class in ItemClass::ALL {
        add(
            Icon::Thing(ObjectSymbol::Item(class)),
            names::item_class(class),
        );
    }
    if has_announced_blows {
        add(Icon::ComingBlow, "a coming blow");
    }
    if has_locks {
        add(Icon::Thing(ObjectSymbol::Key), "key");
    }
    for kind in terrain {
        add(Icon::Terrain(TerrainAppearance::of(kind)), &kind.name);
    }
    entries
}

/// Whether a kind of terrain occurs in the dungeon, and needs explaining.
fn is_in_legend(kind: &TerrainKind, rules: &Rules) -> bool {
    match kind.role {
        TerrainRole::StairsDown => rules.dungeon.floors > 1,
        TerrainRole::Stall => rules.merchant.every > 0,
        TerrainRole::StairsUp => true,
        TerrainRole::Rock | TerrainRole::CaveWall | TerrainRole::Wall => false,
        TerrainRole::Floor
        | TerrainRole::Corridor
        | TerrainRole::Doorway
        | TerrainRole::Landmark => rules.regions.is_empty() || !kind.description.is_empty(),
    }
}
