//! Announced blows, packs, stealth and the rules of fairness.

use super::{Stage, UNDERCROFT_TOML, id, rules, told};
use crate::game::{Action, Event, Who};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::world::Mood;

fn under_the_crossbow() -> Stage {
    let mut s = Stage::undercroft("@...... .......", &[]);
    s.summon("crossbowman", 7, 1);
    s.wait_for(|event| matches!(event, Event::Announced { .. }));
    assert!(s.view().marked_cells().contains(&Pos::new(1, 1)) && s.hp() == 100);
    s
}

#[test]
fn an_announced_blow_falls_on_its_cells_after_the_heros_next_action() {
    let mut stays = under_the_crossbow();
    let mut steps = under_the_crossbow();
    stays.wait(1);
    steps.step(Dir::Down);
    assert!(stays.hp() < 100 && steps.hp() == 100 && steps.view().marked_cells().is_empty());
}

#[test]
fn a_stun_breaks_an_announced_blow() {
    let mut s = under_the_crossbow();
    s.hero().perks.push(id("grapnel"));
    s.power("grapnel", 7, 1);
    assert!(s.hp() == 100 && s.view().marked_cells().is_empty());
}

#[test]
fn a_pack_waits_outside_a_corridor_but_not_for_ever() {
    let mut s = Stage::undercroft("####...m .@...... ####...m", &[]);
    let leader = s.monster(0).id;
    (s.monster(0).leader, s.monster(1).leader) = (Some(leader), Some(leader));
    s.wait(10);
    assert_eq!(s.hp(), 100);
    s.wait(20);
    assert!(s.hp() < 100);
}

#[test]
fn an_archer_in_a_corridor_lets_a_fighter_by() {
    let mut s = Stage::undercroft("@.....m", &[]);
    s.summon("kobold_slinger", 6, 1);
    s.wait(8);
    assert_eq!(s.place_of(0), (2, 1));
}

#[test]
fn stealth_follows_stillness_cover_armour_and_light() {
    let mut s = Stage::undercroft("@.7.", &[('7', "foliage")]);
    assert_eq!(s.view().stealth(), Some(6));
    s.wait(1);
    assert_eq!(s.view().stealth(), Some(4));
    s.wear("chain_mail");
    s.step(Dir::Right);
    assert_eq!(s.view().stealth(), Some(7));
    s.step(Dir::Right);
    assert_eq!(s.view().stealth(), Some(4));
    s.cover("brazier", 4, 1);
    assert_eq!(s.view().stealth(), Some(6));
}

#[test]
fn a_blow_on_the_unaware_always_hits_and_hard_as_look_mode_says() {
    let mut s = Stage::with_rules(
        "@d",
        rules(&format!("{UNDERCROFT_TOML} combat.to_hit = 100")),
        1,
    );
    s.monster(0).mood = Mood::Asleep;
    s.look();
    let odds = s.view().odds_against(&s.view().monsters()[0]);
    assert_eq!((odds.hit_chance, odds.max_damage), (1.0, 4));
    s.step(Dir::Right);
    s.step(Dir::Right);
    assert_eq!(s.monster(0).body.hp, 46);
}

#[test]
fn nobody_dies_from_full_health_without_a_turn() {
    let mut s = Stage::undercroft(".@.", &[]);
    s.hero().body.hp = 5;
    s.hero().body.max_hp = 5;
    s.summon("iron_golem", 1, 1);
    s.summon("jabberwock", 3, 1);
    s.wait_for(|event| *event == Event::Endured);
    assert_eq!((s.hp(), s.view().outcome()), (1, None));
}

#[test]
fn helplessness_does_not_pile_up_and_is_followed_by_immunity() {
    let mut s = Stage::undercroft("I@I", &[]);
    s.wait_for(|event| *event == Event::ConditionBegan(Who::Hero, Condition::Frozen));
    let turn = s.view().turn();
    assert!(turn < 6 && s.is(Condition::Steady));
    s.wait(2);
    assert_eq!(s.view().turn(), turn + 2);
}

#[test]
fn a_teleport_lands_out_of_sight() {
    for seed in 0..20 {
        let mut s = Stage::with_rules(
            "@................ ################. .................",
            super::UNDERCROFT.clone(),
            seed,
        );
        s.consume("teleportation");
        assert!(!s.view().chart().is_lit(Pos::new(1, 1)), "{seed}");
    }
}

#[test]
fn poison_stops_regeneration() {
    let mut s = Stage::undercroft("@#.", &[]);
    s.summon("troll", 3, 1);
    s.monster(0).body.hp = 1;
    s.monster(0).body.inflict(Condition::Poisoned, 5);
    s.wait(4);
    assert_eq!(s.monster(0).body.hp, 1);
    s.wait(4);
    assert!(s.monster(0).body.hp > 1);
}

#[test]
fn summons_and_splits_are_bounded() {
    let toml = "monsters.breeder = { glyph = 'b', hp = 999, damage = 0, weight = 0, abilities = [
        { shape = 'user', effects = [{ type = 'summon', monster = 'breeder', count = 3 }, { type = 'split' }] }] }";
    let mut s = Stage::new(
        &format!(
            "@b{} {}",
            ".".repeat(38),
            format!("{} ", ".".repeat(40)).repeat(12)
        ),
        toml,
    );
    s.wait(60);
    assert!((2..100).contains(&s.level().monsters.iter().count()));
}

#[test]
fn a_miss_and_more_frost_are_told() {
    let mut s = Stage::new("@....", "");
    s.throw("dart", 4, 1);
    assert!(told!(s, Event::Landed(_)));
    let mut s = Stage::new("@I", "combat.freeze_limit = 1000");
    s.hero().body.inflict(Condition::Frozen, 3);
    s.events = s.game.act(Action::Wait).unwrap();
    assert!(told!(s, Event::FrostThickened(Who::Hero)));
}

#[test]
fn a_kill_while_hallucinating_counts_as_its_true_kind() {
    let mut s = Stage::new("@m", "player.fists = 99");
    s.hero().body.inflict(Condition::Hallucinating, 99);
    s.step(Dir::Right);
    assert_eq!(Vec::from_iter(s.view().tally().kills.keys()), [&id("mole")]);
}
