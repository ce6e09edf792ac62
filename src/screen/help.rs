//! Builds the help page from the keys and the rules as they are now.

use super::capabilities::FrontEnd;
use super::page::{Compass, Icon, KeyHelp, LegendEntry, PageBlock, Tone};
use crate::grid::Dir;
use crate::input::{Command, GameCommand, Key, KeyContext, Keymap};
use crate::rules::{
    Generator, Id, ItemClass, Rules, TerrainKind, TerrainLayer, TerrainRole, TerrainTrait,
    WinCondition,
};
use crate::scene::{ObjectSymbol, TerrainAppearance};
use crate::text::{listed, names};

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
pub fn help_blocks(keymap: &Keymap, rules: &Rules, front_end: FrontEnd) -> Vec<PageBlock> {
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

    if front_end == FrontEnd::Drawn {
        add_section("The map", PageBlock::Legend(legend(rules)));
        add_section(
            "The mouse",
            PageBlock::Paragraph(MOUSE_HELP.to_owned(), Tone::Plain),
        );
    }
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
        "Find {} on floor {}{way_back}. {}",
        names::the_prize(rules),
        rules.dungeon.floors,
        scoring(rules)
    )
}

/// Says what the score counts.
fn scoring(rules: &Rules) -> String {
    let score = &rules.score;
    let mut parts = Vec::new();
    if score.per_floor > 0 {
        parts.push("depth");
    }
    if score.per_guardian > 0 {
        parts.push("guardians");
    }
    parts.push(if score.gold_found {
        "all gold found"
    } else {
        "the gold that you keep"
    });
    if score.prize_taken > 0 || rules.prize.worth > 0 {
        parts.push("the prize");
    }
    format!("Your score counts {}.", listed(&parts, "and"))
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
        .iter()
        .filter(|&(&id, kind)| is_in_legend(id, kind, rules))
        .map(|(_, kind)| kind)
        .collect();
    // Landmarks come first, then the walls, and then the rest from the ground up.
    terrain.sort_by_key(|kind| {
        (
            !kind.role.is_landmark(),
            !kind.role.is_wall(),
            kind.layer as u8,
        )
    });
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
    if has_traps(rules) {
        add(Icon::Thing(ObjectSymbol::Trap), "trap");
    }
    for class in ItemClass::ALL {
        if has_items_of(class, rules) {
            add(
                Icon::Thing(ObjectSymbol::Item(class)),
                names::item_class(class),
            );
        }
    }
    if has_announced_blows {
        add(Icon::ComingBlow, "a coming blow");
    }
    if has_locks {
        add(Icon::Thing(ObjectSymbol::Key), "key");
    }
    for &kind in &terrain {
        if let Some(name) = name_in_legend(kind, &terrain) {
            add(Icon::Terrain(TerrainAppearance::of(kind)), name);
        }
    }
    entries
}

/// Returns `None` if another of `all` stands for this kind. Scenery that has no description and
/// shares a glyph, such as each region's floor, gets only one entry.
fn name_in_legend<'a>(kind: &'a TerrainKind, all: &[&TerrainKind]) -> Option<&'a str> {
    let looks_the_same = |other: &&&TerrainKind| {
        other.glyph == kind.glyph && (kind.glyph.is_some() || other.role == kind.role)
    };
    let alike: Vec<_> = all.iter().filter(looks_the_same).collect();
    if alike.len() == 1 || !kind.description.is_empty() {
        return Some(&kind.name);
    }
    // One with a description stands for the others, or else the one with the shortest name.
    let representative = alike
        .into_iter()
        .min_by_key(|other| (other.description.is_empty(), other.name.len()))?;
    if !std::ptr::eq(*representative, kind) {
        return None;
    }
    Some(match (kind.layer, kind.role) {
        (TerrainLayer::Ground, TerrainRole::Floor | TerrainRole::Corridor) => "ground",
        (_, TerrainRole::Wall) => "wall",
        _ => &kind.name,
    })
}

fn has_traps(rules: &Rules) -> bool {
    let mut legends = rules
        .vaults
        .values()
        .flat_map(|vault| vault.legend.values());
    rules.hazards.trap_chance > 0 || legends.any(|entry| entry.trap.is_some())
}

/// Whether items of this class are found, or are in the hero's kit.
fn has_items_of(class: ItemClass, rules: &Rules) -> bool {
    let mut kinds = rules.items.values();
    let mut kit = rules.player.kit.iter();
    let is_generated = rules.loot.weights.of(class) > 0 && !rules.leaves_out(class);
    kinds.any(|kind| kind.class == class && kind.weight > 0 && is_generated)
        || kit.any(|entry| rules.items[&entry.item].class == class)
}

/// Whether a kind of terrain can be seen in the dungeon.
fn is_in_legend(id: Id, kind: &TerrainKind, rules: &Rules) -> bool {
    let mut built_in = TerrainRole::BUILT_IN.iter();
    let is_built_in = built_in.any(|&(_, name)| name == id.as_str());
    match kind.role {
        TerrainRole::Rock => false,
        _ if !is_built_in => true,
        TerrainRole::StairsUp => true,
        TerrainRole::StairsDown => rules.dungeon.floors > 1,
        TerrainRole::Stall => rules.merchant.every > 0,
        // Regions replace the plain terrain with their own.
        _ if !rules.regions.is_empty() => rules.regions.values().any(|region| {
            [region.wall, region.floor, region.corridor].contains(&id) || region.door == Some(id)
        }),
        TerrainRole::CaveWall => has_caves(rules),
        _ => true,
    }
}

fn has_caves(rules: &Rules) -> bool {
    let generators = &rules.generators;
    if !generators.order.is_empty() {
        return generators.order.contains(&Generator::Cave);
    }
    let mut weights = (1..=rules.dungeon.floors).flat_map(|depth| generators.weights(depth));
    weights.any(|(generator, weight)| generator == Generator::Cave && weight > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::test_rules;

    fn names(config: &str) -> Vec<String> {
        let entries = legend(&test_rules(config)).into_iter();
        entries.map(|entry| entry.name).collect()
    }

    #[test]
    fn the_legend_has_what_the_rules_in_play_have() {
        let rules = test_rules("rules = 'undercroft'");
        let entries = legend(&rules);
        for region in rules.regions.values() {
            let features = region.features.iter().map(|feature| feature.terrain);
            for id in features.chain([region.wall, region.floor]) {
                let glyph = rules.terrain[&id].glyph;
                let explains_it = |entry: &LegendEntry| matches!(entry.icon, Icon::Terrain(look) if look.glyph == glyph);
                assert!(entries.iter().any(explains_it), "{id}");
            }
        }
        for name in ["open door", "torch", "wall", "ground"] {
            assert!(entries.iter().any(|entry| entry.name == name), "{name}");
        }

        // This builds on `amulet`, whose doors do not open or shut.
        let bare = names("hazards.trap_chance = 0\nloot.weights.ring = 0");
        let has = |name: &str| bare.contains(&name.to_owned());
        assert!(has("wall") && has("wand"));
        assert!(!has("trap") && !has("ring") && !has("open door"));
    }

    #[test]
    fn the_goal_says_what_the_score_counts() {
        let goal = |config: &str| goal(&test_rules(config));
        assert!(goal("").ends_with("counts the gold that you keep and the prize."));
        let by_progress = goal("score = { gold_found = true, per_floor = 1, per_guardian = 1 }");
        assert!(by_progress.ends_with("counts depth, guardians, all gold found and the prize."));
    }
}
