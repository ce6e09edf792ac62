//! The examples of `docs/modding.md`.

use super::{Stage, told};
use crate::config::test_rules;
use crate::game::{Event, Who};
use crate::mapgen;
use crate::rules::Condition;
use crate::world::Loot;

fn examples() -> impl Iterator<Item = &'static str> {
    let blocks = include_str!("../../../docs/modding.md").split("```toml").skip(1);
    blocks.map(|block| block.split("```").next().unwrap())
}

#[test]
fn the_new_monster_and_the_new_potion_appear_in_the_dungeon() {
    let rules = test_rules(examples().next().unwrap());
    let floors = || (0..200).map(|seed| mapgen::floor(&rules, &seed.into(), 2, 0));
    assert!(floors().flat_map(|level| level.monsters.to_vec()).any(|monster| monster.kind.as_str() == "cave_spider"));
    let is_antidote = |loot: Loot| matches!(loot, Loot::Item(item) if item.kind.as_str() == "antidote");
    assert!(floors().flat_map(|level| level.loot).any(|placed| is_antidote(placed.loot)));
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
