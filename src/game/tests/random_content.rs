//! Makes rules in which every kind of carrier has random abilities, and plays them in an arena.

use std::sync::Arc;

use super::{Stage, id, rules};
use crate::game::{Action, View};
use crate::grid::{Dir, Pos};
use crate::rng::Rng;
use crate::rules::{Faction, Id, ItemClass, Rules};

const EFFECTS: [&str; 37] = [
    "type = 'damage', amount = 3",
    "type = 'damage', percent = 20",
    "type = 'damage', amount = 3, element = 'fire'",
    "type = 'damage', amount = 3, element = 'cold'",
    "type = 'damage', amount = 3, element = 'lightning'",
    "type = 'heal', amount = 5",
    "type = 'inflict', condition = 'burning', turns = 2",
    "type = 'inflict', condition = 'stunned', turns = 2",
    "type = 'inflict', condition = 'levitating', turns = 2",
    "type = 'inflict', condition = 'slowed', turns = 2",
    "type = 'inflict', condition = 'charmed', turns = 3",
    "type = 'cure', condition = 'levitating'",
    "type = 'drain_max_hp', amount = 1",
    "type = 'drain_life'",
    "type = 'lay', terrain = 'odd_ground', radius = 1",
    "type = 'lay', terrain = 'odd_gas', radius = 2",
    "type = 'lay', terrain = 'fire'",
    "type = 'lay', terrain = 'oil', radius = 2",
    "type = 'transform', from = 'odd_ground', into = 'fire'",
    "type = 'push', cells = 3",
    "type = 'pull'",
    "type = 'swap'",
    "type = 'leap'",
    "type = 'strike', percent = 50",
    "type = 'strike'",
    "type = 'quicken'",
    "type = 'recharge', amount = 9",
    "type = 'summon', monster = 'odd', count = 2",
    "type = 'split'",
    "type = 'expire'",
    "type = 'rouse'",
    "type = 'distract'",
    "type = 'cancel'",
    "type = 'gain_level'",
    "type = 'blink', range = 3",
    "type = 'teleport'",
    "type = 'polymorph'",
];
pub const SHAPES: [&str; 10] = [
    "target", "user", "beam", "shot", "bolt", "line", "cone", "burst", "blast", "friend",
];
/// `use` is listed twice, so that it is drawn more often.
const CREATURE_TRIGGERS: [&str; 15] = [
    "use", "use", "hit", "sneak", "shot", "kill", "struck", "dodge", "collide", "wounded", "death",
    "step", "power", "consume", "turn",
];
const TERRAIN_TRIGGERS: [&str; 3] = ["bump", "burn", "turn"];

fn one_of<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.below(choices.len())]
}

fn effects(rng: &mut Rng) -> String {
    let mut effects = Vec::new();
    for _ in 0..rng.between(1, 3) {
        effects.push(format!("{{ {} }}", one_of(&EFFECTS, rng)));
    }
    format!("[{}]", effects.join(", "))
}

/// `owner` keeps the names of one hero's abilities apart.
fn abilities(owner: &str, triggers: &[&str], rng: &mut Rng) -> String {
    let mut abilities = Vec::new();
    for number in 0..3 {
        let trigger = one_of(triggers, rng);
        let shape = one_of(&SHAPES, rng);
        let effects = effects(rng);
        let radius = rng.between(1, 3);
        let then = if rng.percent(20) {
            self::effects(rng)
        } else {
            "[]".to_owned()
        };
        abilities.push(format!(
            "{{ name = '{owner}_{number}', trigger = '{trigger}', shape = '{shape}', range = 5, \
             radius = {radius}, effects = {effects}, then = {then} }}"
        ));
    }
    format!("[{}]", abilities.join(", "))
}

/// Whether the random monster fights back.
#[derive(Clone, Copy, PartialEq)]
pub enum Monsters {
    Active,
    /// So slow that it never acts in a test, and without abilities.
    Idle,
}

/// Returns `undercroft` with random abilities on a monster, a class, a perk, a rune, gear, a potion,
/// a wand, a trap and terrain. Their ids all start with "odd".
pub fn random_rules(monsters: Monsters, rng: &mut Rng) -> Arc<Rules> {
    let mut toml = String::from("rules = 'undercroft'\ngrowth.default_class = 'odd'\n");
    toml += "spawn.only = ['odd']\n";
    let mut add = |line: String| toml += &format!("{line}\n");

    let behavior = if monsters == Monsters::Active {
        let abilities = abilities("odd", &CREATURE_TRIGGERS, rng);
        let on_hit = one_of(&["{ type = 'grab', amount = 1 }", "'steal_item'", ""], rng);
        let phase = format!("hp_percent = 50, effects = {}", effects(rng));
        format!("abilities = {abilities}, on_hit = [{on_hit}], phases = [{{ {phase} }}]")
    } else {
        "speed = 1".to_owned()
    };
    add(format!(
        "monsters.odd = {{ glyph = 'o', hp = 12, damage = 1, weight = 1, {behavior} }}"
    ));
    for (table, fields) in [
        ("classes.odd", "name = 'odd'"),
        ("perks.odd_perk", "weight = 1000"),
        ("runes.odd_rune", "class = 'weapon'"),
        ("items.odd_armor", "class = 'armor'"),
    ] {
        let owner = table.replace('.', "_");
        let abilities = abilities(&owner, &CREATURE_TRIGGERS, rng);
        add(format!("{table} = {{ {fields}, abilities = {abilities} }}"));
    }
    for (table, fields) in [
        ("items.odd_weapon", "class = 'weapon', damage = 3"),
        ("items.odd_potion", "class = 'potion'"),
        (
            "items.odd_wand",
            "class = 'wand', delivery = 'bolt', charges = 9",
        ),
        ("traps.odd_trap", "name = 'odd trap'"),
    ] {
        let effects = effects(rng);
        add(format!("{table} = {{ {fields}, effects = {effects} }}"));
    }
    add(format!(
        "terrain.odd_ground = {{ layer = 'surface', burn_chance = 100, burns_to = 'fire', on_enter = {}, abilities = {} }}",
        effects(rng),
        abilities("ground", &TERRAIN_TRIGGERS, rng)
    ));
    add(format!(
        "terrain.odd_gas = {{ layer = 'gas', lasts = 4, each_turn = {} }}",
        effects(rng)
    ));
    rules(&toml)
}

const ARENA: &str = "......... ......... ......... ....@.... ......... ......... .........";

/// Returns a small lit room with the hero in the middle, and all kinds of item known.
pub fn arena(rules: Arc<Rules>, seed: u64) -> Stage {
    let mut stage = Stage::with_rules(ARENA, rules, seed);
    let kinds: Vec<Id> = stage.view().rules().items.keys().copied().collect();
    stage.game.knowledge.identified.extend(kinds);
    stage
}

/// Returns a random cell of the arena with nobody on it.
pub fn vacant_cell(stage: &Stage, rng: &mut Rng) -> Option<Pos> {
    let mut cells: Vec<Pos> = stage.game.level.bounds().cells().collect();
    cells.retain(|&pos| stage.game.is_vacant(pos));
    rng.pick(&cells)
}

/// Scatters these kinds over the arena. The first monster is the hero's ally.
pub fn furnish(stage: &mut Stage, monsters: &[&str], terrain: &[&str], trap: &str, rng: &mut Rng) {
    for (index, kind) in monsters.iter().enumerate() {
        if let Some(pos) = vacant_cell(stage, rng) {
            let added = stage.summon(kind, pos.x, pos.y);
            if index == 0 {
                stage.monster(added).faction = Faction::Hero;
            }
        }
    }
    for kind in terrain {
        if let Some(pos) = vacant_cell(stage, rng) {
            stage.set_terrain(kind, pos.x, pos.y);
        }
    }
    if let Some(pos) = vacant_cell(stage, rng) {
        stage.place_known_trap(trap, pos.x, pos.y);
    }
}

/// Gives the hero these items, identified and uncursed.
pub fn give_identified(stage: &mut Stage, kinds: &[&str]) {
    for kind in kinds {
        let slot = stage.give(kind);
        let item = stage.item(slot);
        item.identified = true;
        item.curse_known = true;
        item.cursed = false;
    }
}

/// Sets up an arena with all the odd things of [`random_rules`].
pub fn odd_arena(monsters: Monsters, seed: u64) -> Stage {
    let rng = &mut Rng::new(seed);
    let mut stage = arena(random_rules(monsters, rng), seed);
    let terrain = [
        "odd_ground",
        "odd_ground",
        "odd_gas",
        "oil",
        "cask",
        "shallow_water",
    ];
    furnish(&mut stage, &["odd"; 5], &terrain, "odd_trap", rng);
    give_identified(
        &mut stage,
        &["odd_weapon", "odd_armor", "odd_potion", "odd_wand"],
    );
    stage.hero().perks.push(id("odd_perk"));
    for item in stage.hero().pack.items_mut() {
        if item.kind == id("odd_weapon") {
            item.rune = Some(id("odd_rune"));
        }
    }
    stage
}

/// Chooses any action that a player might take in a fight.
pub fn any_fighting_action(view: View, rng: &mut Rng) -> Action {
    let monsters: Vec<Pos> = view.monsters().iter().map(|monster| monster.pos).collect();
    let nearby = view.pos().offset(rng.between(-3, 3), rng.between(-3, 3));
    let aim = match rng.pick(&monsters) {
        Some(pos) if rng.percent(70) => pos,
        _ => nearby,
    };
    let items: Vec<_> = view.pack().collect();
    let item = rng.pick(&items);
    let power = rng.pick(&view.powers());

    // The width of each range is the weight of its action. Without a power or an item, it is a step.
    match (rng.below(10), item, power) {
        (0..3, _, Some(power)) => Action::Power(power.name, aim),
        (3..5, Some((slot, item)), _) => match item.class {
            ItemClass::Wand => Action::Zap(slot, aim),
            ItemClass::Weapon | ItemClass::Armor | ItemClass::Ring if item.count == 1 => {
                Action::Equip(slot)
            }
            ItemClass::Potion | ItemClass::Scroll if rng.percent(50) => Action::Use(slot),
            _ => Action::Throw(slot, aim),
        },
        (5, _, _) => Action::Wait,
        (6..8, _, _) => view.pos().toward(aim).map_or(Action::Wait, Action::Move),
        _ => Action::Move(one_of(&Dir::ALL, rng)),
    }
}

/// How many seeds a property is tried with. `UNDERCROFT_SEEDS` raises it for a longer soak.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let wanted = std::env::var("UNDERCROFT_SEEDS").ok();
    0..wanted.map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn random_abilities_on_every_carrier_let_each_turn_end() {
    let mut turns_played = 0;
    for seed in seeds(40) {
        let mut stage = odd_arena(Monsters::Active, seed);
        let rng = &mut Rng::new(seed);
        for _ in 0..40 {
            stage.hero().body.heal(1000);
            let action = any_fighting_action(stage.view(), rng);
            // The forecast must come to an end too.
            stage.view().forecast(&action);
            let Ok(events) = stage.game.act(action) else {
                continue;
            };
            assert!(events.len() < 1_000_000, "seed {seed}");
        }
        turns_played += stage.view().turn();
    }
    assert!(turns_played > 500, "only {turns_played} turns were played");
}

#[test]
fn a_weapon_that_strikes_again_with_each_hit_comes_to_an_end() {
    let toml = "items.mace.effects = [{ type = 'strike', percent = 50 }]\nmonsters.dummy.hp = 9000";
    let mut stage = Stage::new("@d", toml);
    stage.wear("mace");
    stage.step(Dir::Right);
    // It has been hit, but only a few times over.
    assert!((8000..9000).contains(&stage.monster(0).body.hp));
}
