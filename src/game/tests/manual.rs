//! Plays the examples of `docs/modding.md`, to show that they do what the manual says.

use std::sync::Arc;

use super::stage::SEED;
use super::{Stage, has_event, id};
use crate::config::{ConfigSources, RULESETS, test_rules};
use crate::game::{Action, Cheat, Event, Who};
use crate::grid::{Dir, Pos};
use crate::mapgen;
use crate::rules::{Condition, Rules};
use crate::world::{Level, Loot};

/// Returns the manual's first TOML example that contains `words`.
fn example_with(words: &str) -> &'static str {
    let manual = include_str!("../../../docs/modding.md");
    for after_fence in manual.split("```toml").skip(1) {
        let (example, _) = after_fence.split_once("```").unwrap();
        if example.contains(words) {
            return example;
        }
    }
    panic!("no example contains {words}");
}

#[test]
fn the_new_monster_and_the_new_potion_appear_in_the_dungeon() {
    let rules = test_rules(example_with("cave_spider"));
    assert!(floors(&rules, 2, 200).any(|level| count_monsters(&level, "cave_spider") > 0));
    assert!(floors(&rules, 2, 200).any(|level| has_item(&level, "antidote")));
}

#[test]
fn the_new_monster_poisons_and_the_new_potion_cures() {
    let mut stage = Stage::new("@..s", example_with("cave_spider"));
    stage.wait_for(|event| *event == Event::ConditionBegan(Who::Hero, Condition::Poisoned));
    assert!(stage.log().contains("The cave spider hits you"));
    stage.remove_monsters(|_| true);
    stage.consume("antidote");
    assert!(!stage.hero_is(Condition::Poisoned));
    assert!(has_event!(stage, Event::Healed(Who::Hero, 1..)));
    assert!(stage.log().ends_with("proves to be a potion of antidote."));
}

/// Loads the example that contains `words`, over the default ruleset unless it names another.
fn rules_with(words: &str) -> Arc<Rules> {
    let loaded = ConfigSources::default().load_text(example_with(words));
    assert_eq!(loaded.problems, []);
    loaded.config.rules
}

/// Generates the floor at `depth` for each of the first `seeds` seeds.
fn floors(rules: &Rules, depth: u32, seeds: u64) -> impl Iterator<Item = Level> {
    (0..seeds).map(move |seed| mapgen::generate_floor(rules, &seed.into(), depth, 0))
}

fn count_monsters(level: &Level, kind: &str) -> usize {
    level
        .monsters
        .iter()
        .filter(|monster| monster.kind.as_str() == kind)
        .count()
}

fn has_item(level: &Level, kind: &str) -> bool {
    level
        .loot
        .iter()
        .any(|placed| matches!(placed.loot, Loot::Item(item) if item.kind.as_str() == kind))
}

/// Starts a hero of this class, with cheats allowed, in a bare hall, with one monster two cells away.
fn duel(rules: &Rules, class: &str, monster: &str) -> Stage {
    let mut rules = rules.clone();
    rules.growth.default_class = Some(id(class));
    rules.player.hp = 1000;
    let mut stage = Stage::with_rules("........ .@...... ........", Arc::new(rules), SEED);
    stage.game.setup.wizard = true;
    stage.act(Action::Cheat(Cheat::Summon(id(monster), Pos::new(4, 2))));
    stage
}

#[test]
fn the_unique_comes_at_most_once() {
    let rules = rules_with("orc_chief");
    let chiefs_in_run = |seed: u64| -> usize {
        let levels = (1..=14).map(|depth| mapgen::generate_floor(&rules, &seed.into(), depth, 0));
        levels
            .map(|level| count_monsters(&level, "orc_chief"))
            .sum()
    };
    assert_eq!((0..8).map(chiefs_in_run).max(), Some(1));
}

#[test]
fn the_boulder_is_announced() {
    let mut stage = duel(&rules_with("stone_thrower"), "fighter", "stone_thrower");
    while !stage.view().marked_cells().contains(&stage.view().pos()) {
        assert!(stage.view().turn() < 200, "no boulder is announced");
        stage.act(Action::Wait);
    }
    let hp = stage.hp();
    stage.act(Action::Wait);
    assert!(stage.hp() < hp);
}

#[test]
fn the_nettles_grow_where_the_potion_breaks_and_sting() {
    let mut stage = Stage::with_rules("...... .@.... ......", rules_with("nettles"), SEED);
    let potion = stage.give("nettle_seed");
    let hp = stage.hp();
    stage.act(Action::Throw(potion, Pos::new(4, 2)));
    assert!((3..=6).any(|x| stage.has_terrain("nettles", x, 2)));
    stage.set_terrain("nettles", 3, 2);
    stage.step(Dir::Right);
    assert!(stage.hp() < hp);
}

#[test]
fn the_counting_house_appears_with_a_key_on_its_floor() {
    let rules = rules_with("counting_house");
    let has_counting_house = |level: &Level| {
        level
            .vaults
            .iter()
            .any(|(vault, _)| vault.as_str() == "counting_house")
    };
    let level = floors(&rules, 3, 100).find(has_counting_house).unwrap();
    assert!(level.loot.iter().any(|placed| placed.loot == Loot::Key));
}

#[test]
fn the_monk_sweeps_and_is_offered_the_perk_that_heals_on_a_kill() {
    let mut rules = (*rules_with("classes.monk")).clone();
    // With no other perks, this one is sure to be offered.
    rules.perks = rules
        .perks
        .iter()
        .filter(|(id, _)| id.as_str() == "second_breath")
        .map(|(&id, perk)| (id, perk.clone()))
        .collect();
    let mut stage = duel(&rules, "monk", "orc");
    stage.move_monster(0, 3, 2);
    stage.act(Action::Power(id("sweep"), Pos::new(2, 2)));
    assert!(has_event!(stage, Event::Pushed(_)));
    assert!(stage.monster(0).body.pos.x > 3);

    stage.act(Action::Cheat(Cheat::LevelUp));
    stage.act(Action::Perk(id("second_breath")));
    stage.hero().body.hp = 500;
    stage.monster(0).body.hp = 1;
    while stage.count_monsters("orc") > 0 {
        assert!(stage.view().turn() < 100, "the orc is never hit");
        stage.move_monster(0, 3, 2);
        stage.step(Dir::Right);
    }
    assert!(has_event!(stage, Event::Healed(Who::Hero, 3)));
}

#[test]
fn the_mod_lies_over_every_ruleset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, example_with("Gold rush")).unwrap();
    for ruleset in RULESETS {
        let config = ConfigSources::default()
            .for_run(ruleset.name, &[file.path().display().to_string()])
            .load()
            .config;
        assert!(config.title().ends_with("+ Gold rush"), "{}", ruleset.name);
        assert_eq!(config.rules.gold.percent, 300, "{}", ruleset.name);
    }
}

#[test]
fn the_mine_has_its_own_monsters_deep_pickaxes_and_the_king_beside_the_prize() {
    let rules = rules_with("The Goblin Mine");
    for depth in 1..=5 {
        for level in floors(&rules, depth, 10) {
            let kings = count_monsters(&level, "grak");
            let others = count_monsters(&level, "bat")
                + count_monsters(&level, "miner")
                + count_monsters(&level, "orc");
            assert_eq!(kings + others, level.monsters.len());
            assert_eq!(kings, if depth == 5 { 1 } else { 0 });
        }
        assert_eq!(
            floors(&rules, depth, 100).any(|level| has_item(&level, "pickaxe")),
            depth >= 3
        );
    }

    let mut stage = Stage::at_depth(&rules, SEED, 5);
    let level = stage.level();
    let prize = level.loot.iter().find(|placed| placed.loot == Loot::Prize);
    let king = level
        .monsters
        .iter()
        .find(|monster| monster.kind == id("grak"));
    assert_eq!(king.unwrap().body.pos.distance(prize.unwrap().pos), 1);
}
