//! Classes, powers, the choice of perks, and gold.

use super::stage::{HERO_HP, SEED};
use super::{Stage, UNDERCROFT, UNDERCROFT_TOML, has_event, id, rules};
use crate::game::{Action, Cheat, Event, Refusal, Setup};
use crate::grid::{Dir, Pos};
use crate::rules::{Circumstance, Condition, Id, Stat};
use crate::world::{Loot, Mood, PlacedLoot, Stance};

#[test]
fn each_class_starts_with_its_own_kit_on_the_same_floor() {
    let start = |class: &str| {
        let mut setup = Setup::new("Ada", 1.into());
        setup.class = Some(id(class));
        Stage::generated(&UNDERCROFT, setup)
    };
    let ranger = start("ranger");
    let mage = start("mage");

    let near_ranger = ranger.view().monsters();
    assert!(
        near_ranger
            .iter()
            .any(|monster| monster.is_ally && monster.kind == id("hound"))
    );
    let mut gear_of_mage = mage.view().equipped();
    assert!(gear_of_mage.any(|(_, item)| item.kind == Some(id("staff"))));
    assert_eq!(ranger.game.level.map.tiles(), mage.game.level.map.tiles());
    assert_eq!(ranger.game.level.loot, mage.game.level.loot);
}

#[test]
fn a_power_that_cannot_be_used_says_why_and_costs_nothing() {
    let mut stage = Stage::undercroft("@d.d", &[]);
    let shove = |x: i32| Action::Power(id("shove"), Pos::new(x, 1));
    assert_eq!(
        stage.refusal(Action::Power(id("flame"), Pos::new(2, 1))),
        Refusal::NoSuchPower
    );
    assert_eq!(stage.refusal(shove(4)), Refusal::TooFar { range: 1 });
    stage.act(shove(2));
    assert!(matches!(
        stage.refusal(shove(2)),
        Refusal::NotReady {
            needed: Some(1..),
            ..
        }
    ));
}

#[test]
fn powers_come_back_by_fighting_and_exploring_and_never_by_rest() {
    let far = ".".repeat(70);
    let mut stage = Stage::with_rules(
        &format!("d@{far} {far}.. {far}.."),
        rules("rules = 'undercroft'"),
        SEED,
    );
    stage.use_power("shove", 1, 1);
    let needed = |stage: &Stage| stage.view().powers()[0].recharge_needed;
    let after_use = needed(&stage);
    stage.wait(200);
    assert_eq!(needed(&stage), after_use);
    // A hit on the dummy recharges one point.
    stage.step(Dir::Left);
    assert_eq!(needed(&stage), after_use - 1);
    for _ in 0..40 {
        stage.step(Dir::Right);
    }
    assert!(needed(&stage) < after_use - 1);
}

#[test]
fn every_second_level_offers_three_perks_that_wait() {
    let mut stage = Stage::generated(
        &UNDERCROFT,
        Setup {
            wizard: true,
            ..Setup::new("Ada", 1.into())
        },
    );
    stage.act(Action::Cheat(Cheat::LevelUp));
    let choices = stage.view().perk_choices();
    stage.wait(3);
    assert_eq!(choices.len(), 3);
    assert_eq!(stage.view().perk_choices(), choices);
    // This perk exists, but is not among the three.
    assert_eq!(
        stage.refusal(Action::Perk(id("fireball"))),
        Refusal::NotOffered
    );
    stage.act(Action::Perk(choices[1]));
    stage.act(Action::Cheat(Cheat::LevelUp));
    assert_eq!(stage.view().perks(), &choices[1..2]);
    assert_eq!(stage.view().perk_choices(), Vec::new());
}

/// Prints the odds against the nearest enemy and the hero's stealth. They come from the formulas
/// that decide a fight.
fn odds_and_stealth(stage: &Stage) -> String {
    let view = stage.view();
    let mole = view.enemies()[0];
    let odds = [view.odds_against(&mole), view.odds_from(&mole)];
    format!("{odds:?} {:?}", view.stealth())
}

fn perk_changes_the_odds(stage: &Stage, perk: Id) -> bool {
    let mut with_perk = stage.clone();
    with_perk.hero().perks.push(perk);
    odds_and_stealth(&with_perk) != odds_and_stealth(stage)
}

#[test]
fn each_perk_with_numbers_changes_the_odds_when_its_circumstance_holds() {
    let rules = rules(&format!(
        "{UNDERCROFT_TOML} player.fists = 100 \n combat.to_hit = 10 \n monsters.mole.damage = 100"
    ));
    for (&name, perk) in rules.perks.iter() {
        if Stat::ALL.iter().all(|&stat| perk.stats.of(stat) == 0) {
            continue;
        }
        let mut stage = Stage::with_rules(".@m. ....", rules.clone(), SEED);
        if perk.when != Circumstance::Always {
            assert!(
                !perk_changes_the_odds(&stage, name),
                "{name} counts too soon"
            );
        }

        bring_about(&mut stage, perk.when);
        if perk.stats.of(Stat::Sneak) != 0 {
            stage.monster(0).mood = Mood::Asleep;
        }
        assert!(perk_changes_the_odds(&stage, name), "{name}");
    }
}

/// Makes the circumstance hold for the hero at (2, 1) and the mole beside it.
fn bring_about(stage: &mut Stage, circumstance: Circumstance) {
    match circumstance {
        Circumstance::Always => {}
        Circumstance::Hurt => stage.hero().body.hp = 10,
        Circumstance::Wet => stage.set_terrain("shallow_water", 2, 1),
        Circumstance::Burning => stage.hero().body.inflict(Condition::Burning, 9),
        Circumstance::Dark => stage.level().rooms[0].dark = true,
        Circumstance::Surrounded => {
            stage.summon("mole", 1, 2);
        }
        Circumstance::Escorted => {
            stage.summon("hound", 1, 2);
        }
        Circumstance::Moved => stage.hero().stance = Stance::Moved,
        Circumstance::Still => stage.hero().stance = Stance::Still,
        Circumstance::TargetHelpless => stage.monster(0).body.inflict(Condition::Stuck, 9),
        Circumstance::TargetHurt => stage.monster(0).body.hp = 1,
        Circumstance::TargetBurning => stage.monster(0).body.inflict(Condition::Burning, 9),
        Circumstance::TargetFar => stage.move_monster(0, 4, 1),
    }
}

#[test]
fn a_shrine_takes_gold_once() {
    let mut stage = Stage::undercroft("@!", &[('!', "vigor_shrine")]);
    stage.step(Dir::Right);
    let price = stage.view().offers()[0].price;
    assert_eq!(stage.refusal(Action::Pay(0)), Refusal::TooPoor { price });
    stage.hero().gold = price + 1;
    stage.act(Action::Pay(0));
    assert_eq!(stage.hero().gold, 1);
    assert!(stage.hero().body.max_hp > HERO_HP);
    assert!(stage.view().offers().is_empty());
}

#[test]
fn taking_one_item_of_a_choice_withdraws_the_others() {
    let mut stage = Stage::undercroft("@..", &[]);
    let room = stage.level().rooms[0];
    stage.level().vaults.push((id("armory"), room));
    for (kind, x) in [("axe", 2), ("whip", 3)] {
        let loot = Loot::Item(stage.make_item(kind));
        stage.level().loot.push(PlacedLoot {
            lent: true,
            ..PlacedLoot::new(Pos::new(x, 1), loot)
        });
    }
    stage.step(Dir::Right);
    assert_eq!(stage.level().loot.len(), 2, "a step does not choose");
    stage.act(Action::PickUp);
    assert!(has_event!(stage, Event::OtherChoicesVanished));
    assert!(stage.level().loot.is_empty());
    assert_eq!(stage.view().pack().count(), 1);
}

#[test]
fn with_domino_a_shove_goes_on_through_the_next_foe() {
    let mut stage = Stage::undercroft("@mm....", &[]);
    stage.hero().perks.push(id("domino"));
    stage.use_power("shove", 2, 1);
    assert_eq!(stage.monster_pos(1), (5, 1));
    assert!(stage.monster(1).body.is(Condition::Stunned));
}

#[test]
fn a_new_rune_is_never_the_one_that_the_gear_has() {
    let mut stage = Stage::new(
        "@",
        "items.enchant_weapon.effects = ['inscribe_weapon']
         runes = { sun.class = 'weapon', moon.class = 'weapon' }",
    );
    let mace = stage.wear("mace");
    for _ in 0..20 {
        let before = stage.item(mace).rune;
        stage.consume("enchant_weapon");
        assert_ne!(stage.item(mace).rune, before);
    }
}
