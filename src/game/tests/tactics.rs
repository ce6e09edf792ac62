//! Announced attacks, packs, stealth and the rules of fairness.

use super::stage::{DUMMY_HP, FIST_DAMAGE, HERO_HP, SEED};
use super::{Stage, UNDERCROFT, UNDERCROFT_TOML, has_event, id, rules};
use crate::game::{Action, Event, Who};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::world::Mood;

/// Waits until a crossbowman has announced a shot at the hero.
fn under_the_crossbow() -> Stage {
    let mut stage = Stage::undercroft("@...... .......", &[]);
    stage.summon("crossbowman", 7, 1);
    stage.wait_for(|event| matches!(event, Event::Announced { .. }));
    assert!(stage.view().marked_cells().contains(&Pos::new(1, 1)));
    assert_eq!(stage.hp(), HERO_HP);
    stage
}

#[test]
fn an_announced_attack_falls_on_its_cells_after_the_heros_next_action() {
    let mut stays = under_the_crossbow();
    let mut steps = under_the_crossbow();
    stays.wait(1);
    steps.step(Dir::Down);
    assert!(stays.hp() < HERO_HP);
    assert_eq!(steps.hp(), HERO_HP);
    assert!(steps.view().marked_cells().is_empty());
}

#[test]
fn a_stun_breaks_an_announced_attack() {
    let mut stage = under_the_crossbow();
    stage.hero().perks.push(id("grapnel"));
    stage.use_power("grapnel", 7, 1);
    assert_eq!(stage.hp(), HERO_HP);
    assert!(stage.view().marked_cells().is_empty());
}

#[test]
fn a_pack_waits_outside_a_corridor_but_not_for_ever() {
    let mut stage = Stage::undercroft("####...m .@...... ####...m", &[]);
    let leader = stage.monster(0).id;
    stage.monster(0).leader = Some(leader);
    stage.monster(1).leader = Some(leader);
    stage.wait(10);
    assert_eq!(stage.hp(), HERO_HP);
    stage.wait(20);
    assert!(stage.hp() < HERO_HP);
}

#[test]
fn an_archer_in_a_corridor_lets_a_fighter_by() {
    let mut stage = Stage::undercroft("@.....m", &[]);
    stage.summon("kobold_slinger", 6, 1);
    stage.wait(8);
    assert_eq!(stage.monster_pos(0), (2, 1));
}

#[test]
fn stealth_follows_stillness_cover_armour_and_light() {
    // The range starts at 6. Waiting takes off 2, the mail adds 1, foliage takes off 3, and the
    // light of a flame adds 2.
    let mut stage = Stage::undercroft("@.7.", &[('7', "foliage")]);
    assert_eq!(stage.view().stealth(), Some(6));
    stage.wait(1);
    assert_eq!(stage.view().stealth(), Some(6 - 2));
    stage.wear("chain_mail");
    stage.step(Dir::Right);
    assert_eq!(stage.view().stealth(), Some(6 + 1));
    stage.step(Dir::Right);
    assert_eq!(stage.view().stealth(), Some(6 + 1 - 3));
    stage.set_terrain("brazier", 4, 1);
    assert_eq!(stage.view().stealth(), Some(6 + 1 - 3 + 2));
}

#[test]
fn an_attack_on_the_unaware_always_hits_as_hard_as_look_mode_says() {
    let mut stage = Stage::with_rules(
        "@d",
        rules(&format!("{UNDERCROFT_TOML} combat.to_hit = 100")),
        SEED,
    );
    stage.monster(0).mood = Mood::Asleep;
    stage.refresh_view();
    let odds = stage.view().odds_against(&stage.view().monsters()[0]);
    assert_eq!(odds.hit_chance, 1.0);
    assert_eq!(odds.max_damage, 2 * FIST_DAMAGE);
    // The first blow wakes it, so the second has to roll, and misses.
    stage.step(Dir::Right);
    stage.step(Dir::Right);
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 2 * FIST_DAMAGE);
}

#[test]
fn nobody_dies_from_full_health_without_a_turn() {
    let mut stage = Stage::undercroft(".@.", &[]);
    stage.hero().body.hp = 5;
    stage.hero().body.max_hp = 5;
    stage.summon("iron_golem", 1, 1);
    stage.summon("jabberwock", 3, 1);
    stage.wait_for(|event| *event == Event::LastStand);
    assert_eq!(stage.hp(), 1);
    assert_eq!(stage.view().outcome(), None);
}

#[test]
fn helplessness_does_not_pile_up_and_is_followed_by_immunity() {
    let mut stage = Stage::undercroft("I@I", &[]);
    stage.wait_for(|event| *event == Event::ConditionBegan(Who::Hero, Condition::Frozen));
    let turn = stage.view().turn();
    // `wait_for` returns once the hero can act again, which two ice monsters must not put off.
    assert!(turn < 6);
    assert!(stage.hero_is(Condition::Steady));
    stage.wait(2);
    assert_eq!(stage.view().turn(), turn + 2);
}

#[test]
fn a_teleport_lands_out_of_sight() {
    for seed in 0..20 {
        let mut stage = Stage::with_rules(
            "@................ ################. .................",
            UNDERCROFT.clone(),
            seed,
        );
        stage.consume("teleportation");
        assert!(
            !stage.view().known_map().is_in_sight(Pos::new(1, 1)),
            "{seed}"
        );
    }
}

#[test]
fn poison_stops_regeneration() {
    let mut stage = Stage::undercroft("@#.", &[]);
    stage.summon("troll", 3, 1);
    stage.monster(0).body.hp = 1;
    stage.monster(0).body.inflict(Condition::Poisoned, 5);
    stage.wait(4);
    assert_eq!(stage.monster(0).body.hp, 1);
    stage.wait(4);
    assert!(stage.monster(0).body.hp > 1);
}

#[test]
fn summons_and_splits_are_bounded() {
    let toml = "monsters.breeder = { glyph = 'b', hp = 999, damage = 0, weight = 0, abilities = [
        { shape = 'user', effects = [{ type = 'summon', monster = 'breeder', count = 3 }, { type = 'split' }] }] }";
    let mut rows = vec![".".repeat(40); 13];
    rows[0].replace_range(..2, "@b");
    let mut stage = Stage::new(&rows.join(" "), toml);
    stage.wait(60);
    // It has bred, but has come nowhere near filling the 520 cells.
    assert!((2..100).contains(&stage.level().monsters.iter().count()));
}

#[test]
fn a_missile_that_hits_nothing_is_reported() {
    let mut stage = Stage::new("@....", "");
    stage.throw("dart", 4, 1);
    assert!(has_event!(stage, Event::Landed(_)));
}

#[test]
fn more_frost_is_reported() {
    let mut stage = Stage::new("@I", "combat.freeze_limit = 1000");
    stage.hero().body.inflict(Condition::Frozen, 3);
    stage.events = stage.game.act(Action::Wait).unwrap();
    assert!(has_event!(stage, Event::FrostThickened(Who::Hero)));
}

#[test]
fn a_kill_while_hallucinating_counts_as_its_true_kind() {
    let mut stage = Stage::new("@m", "player.fists = 99");
    stage.hero().body.inflict(Condition::Hallucinating, 99);
    stage.step(Dir::Right);
    assert_eq!(
        Vec::from_iter(stage.view().tally().kills.keys()),
        [&id("mole")]
    );
}
