//! Walking, healing, hunger and conditions.

use super::stage::{HERO_HP, MOLE_DAMAGE};
use super::{Stage, has_event};
use crate::game::{Action, Cause, Event, Outcome, Refusal, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, TerrainRole};
use crate::world::HungerLevel;

#[test]
fn a_wall_costs_no_turn_and_a_diagonal_gap_can_be_passed() {
    let mut stage = Stage::new("@# #.", "");
    assert_eq!(stage.refusal(Action::Move(Dir::Right)), Refusal::Wall);
    stage.step(Dir::DownRight);
    assert_eq!(stage.pos(), (2, 2));
    assert_eq!(stage.view().turn(), 1);
}

#[test]
fn a_confused_hero_staggers_at_the_cost_of_a_turn() {
    let mut stage = Stage::new("@", "");
    stage.hero().body.inflict(Condition::Confused, 9);
    stage.step(Dir::Up);
    assert_eq!(stage.events, [Event::Stumbled]);
    assert_eq!(stage.view().turn(), 1);
}

#[test]
fn sight_reaches_ten_cells_and_what_was_seen_is_remembered() {
    // The gold is ten cells from the hero. It is taken away while it is out of sight.
    let mut stage = Stage::new(".@.........*.", "");
    assert!(!stage.view().known_map().tile(Pos::new(13, 1)).is_known());
    stage.step(Dir::Left);
    stage.level().loot.clear();
    stage.wait(1);
    let known_map = stage.view().known_map();
    let edge = Pos::new(12, 1);
    assert_eq!(known_map.tile(edge).role, TerrainRole::Floor);
    assert!(!known_map.is_in_sight(edge));
    assert_eq!(stage.view().loot_count(), 1);
    stage.step(Dir::Right);
    assert_eq!(stage.view().loot_count(), 0);
}

#[test]
fn healing_takes_quiet_turns() {
    // One HP comes back every 5 turns at level 1, and every 2 turns from level 2 on. The dummy's
    // attacks do no damage, but they are not quiet.
    for (map, level, poisoned, healed) in [
        ("@", 1, false, 20 / 5),
        ("@", 5, false, 20 / 2),
        ("@d", 1, false, 0),
        ("@", 1, true, 0),
    ] {
        let mut stage = Stage::new(map, "healing.interval = [5, 2]");
        stage.hero().body.hp = 10;
        stage.hero().level = level;
        if poisoned {
            stage.hero().body.inflict(Condition::Poisoned, 99);
        }
        stage.wait(20);
        assert_eq!(stage.hp() - 10, healed, "{map} {level} {poisoned}");
    }
}

#[test]
fn hunger_warns_then_causes_fainting_then_kills() {
    let toml = "hunger = { enabled = true, start = 10, hungry = 6, weak = 3, starve_after = 20, faint_chance = 100, faint_turns = 4 }";
    let mut stage = Stage::new("@", toml);
    // Each turn eats 1 of the 10. The levels begin below 6, below 3, and at 0.
    for (hunger, turn) in [
        (HungerLevel::Hungry, 5),
        (HungerLevel::Weak, 8),
        (HungerLevel::Fainting, 10),
    ] {
        stage.wait_for(|event| *event == Event::HungerChanged(hunger));
        assert_eq!(stage.view().turn(), turn);
    }
    stage.wait(1);
    assert!(has_event!(
        stage,
        Event::ConditionBegan(Who::Hero, Condition::Fainted)
    ));
    stage.wait_for(|event| matches!(event, Event::Ended(_)));
    assert_eq!(stage.view().outcome(), Some(Outcome::Died(Cause::Hunger)));
    assert_eq!(stage.view().turn(), 10 + 20 + 1, "once food is below -20");
}

#[test]
fn a_last_stand_gives_a_starving_hero_a_turn_to_eat() {
    let toml = "hunger = { enabled = true, start = 1, starve_after = 5, faint_chance = 0 }\nfairness.last_stand = true";
    let mut stage = Stage::new("@", toml);
    stage.wait_for(|event| *event == Event::LastStand);
    assert_eq!(stage.view().outcome(), None);
    assert_eq!(stage.view().hero().hp, 1);
    stage.wait(1);
    assert_eq!(stage.view().outcome(), Some(Outcome::Died(Cause::Hunger)));
}

#[test]
fn a_fainting_hero_comes_round_in_time_to_eat() {
    let toml = "hunger = { enabled = true, start = 1, starve_after = 100, faint_chance = 100, faint_turns = 4 }";
    let mut stage = Stage::new("@", toml);
    stage.wait(2);
    assert_eq!(stage.view().turn(), 2 + 4, "two waits and one faint");
    stage.consume("ration");
    assert_eq!(stage.view().outcome(), None);
    assert_eq!(stage.view().hero().hunger, HungerLevel::Fed);
}

#[test]
fn the_prize_spares_food() {
    let mut stage = Stage::new("@$", "hunger = { enabled = true, prize_feeds = true }");
    let food_at_start = stage.hero().food;
    stage.step(Dir::Right);
    stage.wait(9);
    assert_eq!(stage.hero().food, food_at_start);
}

#[test]
fn haste_halves_the_turns_and_slowness_doubles_them() {
    for (condition, turns) in [(Condition::Hasted, 5), (Condition::Slowed, 20)] {
        let mut stage = Stage::new("@", "");
        stage.hero().body.inflict(condition, 99);
        stage.wait(10);
        assert_eq!(stage.view().turn(), turns);
    }
}

#[test]
fn haste_undoes_slowness() {
    let mut stage = Stage::new("@", "");
    stage.hero().body.inflict(Condition::Slowed, 99);
    stage.consume("haste_self");
    assert_eq!(stage.view().conditions().count(), 0);
}

#[test]
fn one_turn_of_sleep_from_a_monster_costs_one_action() {
    let mut stage = Stage::new(
        "@m",
        "monsters.mole.on_hit = [{ type = 'inflict', condition = 'asleep', turns = 1 }]",
    );
    stage.wait(1);
    assert_eq!(stage.view().turn(), 2);
    assert_eq!(stage.hp(), HERO_HP - 2 * MOLE_DAMAGE);
}

#[test]
fn frost_piles_up_until_it_kills() {
    let mut stage = Stage::new(
        "@d",
        "monsters.dummy.on_hit = [{ type = 'inflict', condition = 'frozen', turns = 2 }]",
    );
    stage.wait(1);
    assert_eq!(stage.view().outcome(), Some(Outcome::Died(Cause::Cold)));
    let freeze_limit = stage.view().rules().combat.freeze_limit;
    assert_eq!(stage.view().turn(), u64::from(freeze_limit) + 1);
}

#[test]
fn an_endless_sleep_still_returns_to_the_player() {
    let mut stage = Stage::new(
        "@.",
        "items.sleep.effects = [{ type = 'inflict', condition = 'asleep', turns = 1000000 }]",
    );
    stage.consume("sleep");
    stage.step(Dir::Right);
    // Reading takes a turn. The wait that follows and the step each pass 2,000 turns at most.
    assert!(stage.view().turn() <= 1 + 2 * 2000);
    assert_eq!(stage.pos(), (1, 1));
    stage.act(Action::Abandon);
    assert_eq!(stage.view().outcome(), Some(Outcome::Abandoned));
}

#[test]
fn in_a_crowd_an_endless_sleep_returns_to_the_player_sooner() {
    let toml =
        "items.sleep.effects = [{ type = 'inflict', condition = 'asleep', turns = 1000000 }]";
    let mut stage = Stage::new(&format!("@#{}", "m".repeat(200)), toml);
    stage.consume("sleep");
    // Control returns after 10,000 turns of single monsters, which 200 of them take in 50 turns.
    assert!((1..100).contains(&stage.view().turn()));
}
