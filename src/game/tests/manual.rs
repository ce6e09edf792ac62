//! The examples of `docs/modding.md`.

use std::sync::Arc;

use super::{Stage, id, told};
use crate::config::test_rules;
use crate::game::{Action, Cheat, Event, Setup, Who};
use crate::grid::{Dir, Pos};
use crate::mapgen;
use crate::rules::{Condition, Rules};
use crate::world::{Level, Loot};

fn examples() -> impl Iterator<Item = &'static str> {
    let blocks = include_str!("../../../docs/modding.md")
        .split("```toml")
        .skip(1);
    blocks.map(|block| block.split("```").next().unwrap())
}

#[test]
fn the_new_monster_and_the_new_potion_appear_in_the_dungeon() {
    let rules = test_rules(examples().next().unwrap());
    let floors = || (0..200).map(|seed| mapgen::floor(&rules, &seed.into(), 2, 0));
    assert!(
        floors()
            .flat_map(|level| level.monsters.to_vec())
            .any(|monster| monster.kind.as_str() == "cave_spider")
    );
    let is_antidote =
        |loot: Loot| matches!(loot, Loot::Item(item) if item.kind.as_str() == "antidote");
    assert!(
        floors()
            .flat_map(|level| level.loot)
            .any(|placed| is_antidote(placed.loot))
    );
}

#[test]
fn the_new_monster_poisons_and_the_new_potion_cures() {
    let mut stage = Stage::new("@..s", examples().next().unwrap());
    stage.wait_for(|event| *event == Event::ConditionBegan(Who::Hero, Condition::Poisoned));
    assert!(stage.log().contains("The cave spider hits you"));
    stage.remove_monsters(|_| true);
    stage.consume("antidote");
    assert!(!stage.is(Condition::Poisoned) && told!(stage, Event::Healed(Who::Hero, 1..)));
    assert!(stage.log().ends_with("proves to be a potion of antidote."));
}

/// The rules of the example that has these words. They build on the default ruleset unless it names one.
fn rules_with(words: &str) -> Arc<Rules> {
    let loaded = crate::config::Sources::default()
        .load_text(examples().find(|text| text.contains(words)).unwrap());
    assert_eq!(loaded.problems, []);
    loaded.config.rules
}

fn floors(rules: &Rules, depth: u32, seeds: u64) -> impl Iterator<Item = Level> {
    (0..seeds).map(move |seed| mapgen::floor(rules, &seed.into(), depth, 0))
}

fn count(level: &Level, kind: &str) -> usize {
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

/// A wizard of this class in a bare hall, with one monster two cells away.
fn duel(rules: &Rules, class: &str, monster: &str) -> Stage {
    let mut rules = rules.clone();
    rules.growth.default_class = Some(id(class));
    rules.player.hp = 1000;
    let mut stage = Stage::with_rules("........ .@...... ........", Arc::new(rules), 1);
    stage.game.setup.wizard = true;
    stage.act(Action::Cheat(Cheat::Summon(id(monster), Pos::new(4, 2))));
    stage
}

#[test]
fn the_unique_comes_at_most_once_and_the_boulder_is_announced() {
    let rules = rules_with("orc_chief");
    let in_run = |seed: u64| {
        (1..=14)
            .map(|depth| count(&mapgen::floor(&rules, &seed.into(), depth, 0), "orc_chief"))
            .sum()
    };
    assert_eq!((0..8).map(in_run).max(), Some(1_usize));

    let mut stage = duel(&rules_with("stone_thrower"), "fighter", "stone_thrower");
    let is_marked = |stage: &mut Stage| {
        stage.act(Action::Wait);
        stage.view().marked_cells().contains(&stage.view().pos())
    };
    assert!((0..200).any(|_| is_marked(&mut stage)));
    let hp = stage.hp();
    stage.act(Action::Wait);
    assert!(stage.hp() < hp);
}

#[test]
fn the_nettles_grow_where_the_potion_breaks_and_sting() {
    let mut stage = Stage::with_rules("...... .@.... ......", rules_with("nettles"), 1);
    let seed = stage.give("nettle_seed");
    let hp = stage.hp();
    stage.act(Action::Throw(seed, Pos::new(4, 2)));
    assert!((3..=6).any(|x| stage.terrain(x, 2).contains(&"nettles")));
    stage.cover("nettles", 3, 2);
    stage.step(Dir::Right);
    assert!(stage.hp() < hp);
}

#[test]
fn the_counting_house_appears_with_a_key_on_its_floor() {
    let rules = rules_with("counting_house");
    let has_it = |level: &Level| {
        level
            .vaults
            .iter()
            .any(|(vault, _)| vault.as_str() == "counting_house")
    };
    let level = floors(&rules, 3, 100).find(has_it).unwrap();
    assert!(level.loot.iter().any(|placed| placed.loot == Loot::Key));
}

#[test]
fn the_monk_sweeps_and_is_offered_the_perk_that_heals_on_a_kill() {
    let mut rules = (*rules_with("classes.monk")).clone();
    rules.perks = rules
        .perks
        .iter()
        .filter(|(id, _)| id.as_str() == "second_breath")
        .map(|(&id, perk)| (id, perk.clone()))
        .collect();
    let mut stage = duel(&rules, "monk", "orc");
    stage.move_monster(0, 3, 2);
    stage.act(Action::Power(id("sweep"), Pos::new(2, 2)));
    assert!(told!(stage, Event::Pushed(_)) && stage.monster(0).body.pos.x > 3);

    stage.act(Action::Cheat(Cheat::LevelUp));
    stage.act(Action::Perk(id("second_breath")));
    stage.hero().body.hp = 500;
    stage.monster(0).body.hp = 1;
    let kills = |stage: &mut Stage| {
        stage.move_monster(0, 3, 2);
        stage.step(Dir::Right);
        stage.level().monsters.iter().count() == 0
    };
    assert!((0..100).any(|_| kills(&mut stage)) && told!(stage, Event::Healed(Who::Hero, 3)));
}

#[test]
fn the_mod_lies_over_every_ruleset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        examples().find(|text| text.contains("Gold rush")).unwrap(),
    )
    .unwrap();
    for ruleset in crate::config::RULESETS {
        let config = crate::config::Sources::default()
            .with_rules(ruleset.name, &[file.path().display().to_string()])
            .load()
            .config;
        assert!(
            config.title().ends_with("+ Gold rush") && config.rules.gold.percent == 300,
            "{}",
            ruleset.name
        );
    }
}

#[test]
fn the_mine_has_its_own_monsters_deep_pickaxes_and_the_king_beside_the_prize() {
    let rules = rules_with("The Goblin Mine");
    for depth in 1..=5 {
        for level in floors(&rules, depth, 10) {
            let known: usize = ["bat", "miner", "orc", "grak"]
                .map(|kind| count(&level, kind))
                .iter()
                .sum();
            assert_eq!(
                (known, count(&level, "grak")),
                (level.monsters.iter().count(), usize::from(depth == 5))
            );
        }
        assert_eq!(
            floors(&rules, depth, 100).any(|level| has_item(&level, "pickaxe")),
            depth >= 3
        );
    }
    let mut stage = Stage::generated(
        &rules,
        Setup {
            depth: 5,
            ..Setup::new("Ada", 1.into())
        },
    );
    let prize = stage
        .level()
        .loot
        .iter()
        .find(|placed| placed.loot == Loot::Prize)
        .unwrap()
        .pos;
    assert!(
        stage
            .level()
            .monsters
            .iter()
            .any(|it| it.kind == id("grak") && it.body.pos.distance(prize) == 1)
    );
}
