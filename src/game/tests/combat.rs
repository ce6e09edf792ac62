//! Melee and missiles: the odds of a hit, damage, kills and death.

use super::stage::{DUMMY_HP, HERO_HP, HP_PER_LEVEL};
use super::{Stage, has_event, id};
use crate::game::{Action, Cause, Event, Odds, Outcome, Refusal, Who};
use crate::grid::Dir;
use crate::rules::Condition;
use crate::world::Mood;

const ROUNDS: u32 = 3000;
/// The hero has an accuracy of 4 (1 for level, 1 for strength, 2 for the mace) and armour 3 + 2.
/// The dummy has an accuracy of 3, which is its level, and armour 6.
const DUEL: &str = "combat = { to_hit = 11, strength_hit = [1], strength_damage = [1] }
    player = { hp = 1000000, kit = [{ item = 'mace', bonus = 2 }, { item = 'ring_mail', bonus = 2 }] }
    items = { mace.damage = '2d4', ring_mail.armor = 3, dart.thrown = '1d3' }
    monsters.dummy = { hp = 1000000, level = 3, armor = 6, damage = '1d6' }";

/// What the formulas of combat give for one side's attacks, worked out by hand.
struct Expected {
    hit_chance: f64,
    mean_damage: f64,
}

/// Asserts that both the `odds` shown to the player and the `hits` of `ROUNDS` attacks agree with
/// the formulas. `hits` holds the damage of each attack that hit.
#[track_caller]
fn assert_agree(odds: Odds, hits: &[i32], expected: Expected) {
    assert_eq!(odds.hit_chance, expected.hit_chance);
    assert_eq!(odds.typical_damage, expected.mean_damage);

    let hit_rate = hits.len() as f64 / f64::from(ROUNDS);
    let mean_damage = f64::from(hits.iter().sum::<i32>()) / hits.len() as f64;
    assert!((hit_rate - expected.hit_chance).abs() < 0.03, "{hit_rate}");
    assert!(
        (mean_damage - expected.mean_damage).abs() < 0.2,
        "{mean_damage}"
    );
}

/// Lists the damage of each melee or missile hit in the last action whose target passes the test.
fn hits_on(stage: &Stage, is_target: fn(Who) -> bool) -> Vec<i32> {
    let mut hits = Vec::new();
    for event in &stage.events {
        if let Event::Attacked { target, damage, .. } | Event::MissileHit { target, damage, .. } =
            *event
            && is_target(target)
            && let Some(damage) = damage
        {
            hits.push(damage);
        }
    }
    hits
}

#[test]
fn the_heros_hit_rate_agrees_with_the_formula_and_the_odds() {
    // The hero needs 11 + 6 - 4 = 13 on a die of 20, or 4 less against the helpless.
    // A hit does 2d4, which is 5 on average, plus 2 for the mace and 1 for strength.
    for (mood, hit_chance) in [(Mood::Hunting, 0.4), (Mood::Asleep, 0.6)] {
        let mut stage = Stage::new("@d", DUEL);
        stage.monster(0).mood = mood;
        let odds = stage.view().odds_against(&stage.view().monsters()[0]);

        let mut hits = Vec::new();
        for _ in 0..ROUNDS {
            stage.monster(0).mood = mood;
            stage.step(Dir::Right);
            hits.extend(hits_on(&stage, |target| target != Who::Hero));
        }
        let expected = Expected {
            hit_chance,
            mean_damage: 8.0,
        };
        assert_agree(odds, &hits, expected);
    }
}

#[test]
fn a_monsters_hit_rate_agrees_with_the_formula_and_the_odds() {
    // The dummy needs 11 + 5 - 3 = 13 on a die of 20, or 4 less against the helpless. It does 1d6.
    for (is_held, hit_chance) in [(false, 0.4), (true, 0.6)] {
        let mut stage = Stage::new("@d", DUEL);
        if is_held {
            stage.hero().body.inflict(Condition::Held, 2 * ROUNDS);
        }
        let odds = stage.view().odds_from(&stage.view().monsters()[0]);

        stage.wait(ROUNDS);
        let hits = hits_on(&stage, |target| target == Who::Hero);
        let expected = Expected {
            hit_chance,
            mean_damage: 3.5,
        };
        assert_agree(odds, &hits, expected);
    }
}

#[test]
fn a_missiles_hit_rate_agrees_with_the_formula_and_the_odds() {
    let mut stage = Stage::new("@.d", DUEL);
    let darts = stage.give("dart");
    stage.item(darts).count = ROUNDS;
    let dummy = stage.view().monsters()[0];
    let odds = stage.view().missile_odds(darts, &dummy).unwrap();

    let mut hits = Vec::new();
    for _ in 0..ROUNDS {
        stage.level().loot.clear();
        stage.act(Action::Throw(darts, dummy.pos));
        hits.extend(hits_on(&stage, |target| target != Who::Hero));
    }
    // Without the mace's bonus the hero needs 11 + 6 - 2 = 15. A hit does 1d3 plus 1 for strength.
    let expected = Expected {
        hit_chance: 0.3,
        mean_damage: 3.0,
    };
    assert_agree(odds, &hits, expected);
}

#[test]
fn a_kill_gives_experience_and_a_level_gives_hit_points() {
    let mut stage = Stage::new(
        "@m",
        "player = { fists = 10, xp_levels = [12, 13] } \n combat.xp_percent_of_hp = [50]",
    );
    stage.step(Dir::Right);
    assert_eq!(
        stage.log(),
        "You hit the mole for 10, and it dies. You reach level 2!"
    );
    assert_eq!(stage.hero().xp, 7 + 5, "the mole's own, and half of its HP");
    assert_eq!(stage.hp(), HERO_HP + HP_PER_LEVEL);
    assert_eq!(stage.view().tally().kills[&id("mole")], 1);
    assert_eq!(stage.pos(), (1, 1));
    assert_eq!(stage.level().monsters.len(), 0);
}

#[test]
fn a_round_adds_up_its_attacks_and_grows_with_depth() {
    let toml = "monsters.mole.damage = [3, 5, 0] \n spawn = { damage_per_depth = 0.5, damage_percent = 200 }";
    let mut stage = Stage::new("@m", toml);
    stage.level().depth = 4;
    stage.wait(1);
    // Three floors down add 1 to each attack, rounded down from 1.5, and then it is doubled. An
    // attack of 0 stays 0.
    assert_eq!(stage.hp(), HERO_HP - 2 * (3 + 1) - 2 * (5 + 1));
}

#[test]
fn death_names_its_cause_and_ends_all_action() {
    let mut stage = Stage::new("m@m", "player.hp = 3");
    stage.wait(1);
    assert_eq!(stage.log(), "The mole hits you for 3. Killed by a mole.");
    assert_eq!(
        stage.view().outcome(),
        Some(Outcome::Died(Cause::Monster(id("mole"))))
    );
    assert_eq!(stage.refusal(Action::Wait), Refusal::GameOver);
}

#[test]
fn a_confusing_touch_passes_to_the_next_monster_hit() {
    let mut stage = Stage::new("@d", "");
    stage.consume("monster_confusion");
    stage.step(Dir::Right);
    assert!(stage.monster(0).body.is(Condition::Confused));
    assert!(!stage.hero_is(Condition::ConfusingTouch));
}

#[test]
fn a_weapons_effects_reach_what_it_hits() {
    let mut stage = Stage::new(
        "@d",
        "items.mace = { damage = 1, effects = [{ type = 'damage', amount = 9 }] }",
    );
    stage.wear("mace");
    stage.step(Dir::Right);
    assert!(has_event!(stage, Event::Hurt { damage: 9, .. }));
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 1 - 9);
    assert_eq!(stage.hp(), HERO_HP);
}
