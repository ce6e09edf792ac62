//! Classes, powers, the choice of perks, and gold.

use super::{Stage, UNDERCROFT, UNDERCROFT_TOML, id, rules, told};
use crate::game::{Action, Cheat, Event, Refusal, Setup};
use crate::grid::{Dir, Pos};
use crate::rules::{Circumstance, Condition, Stat};
use crate::world::{Creature, Loot, Placed, Stance};

#[test]
fn each_class_starts_with_its_own_kit_on_the_same_floor() {
    let start = |class: &str| {
        Stage::generated(
            &UNDERCROFT,
            Setup {
                class: Some(id(class)),
                ..Setup::new("Ada", 1.into())
            },
        )
    };
    let ranger = start("ranger");
    let mage = start("mage");
    assert!(
        ranger
            .view()
            .monsters()
            .iter()
            .any(|it| it.is_ally && it.kind == id("hound"))
    );
    assert!(
        mage.view()
            .equipped()
            .any(|(_, item)| item.kind == Some(id("staff")))
    );
    assert_eq!(ranger.game.level.map.tiles(), mage.game.level.map.tiles());
    assert_eq!(ranger.game.level.loot, mage.game.level.loot);
}

#[test]
fn a_power_that_cannot_be_used_says_why_and_costs_nothing() {
    let mut s = Stage::undercroft("@d.d", &[]);
    let shove = |x: i32| Action::Power(id("shove"), Pos::new(x, 1));
    assert_eq!(
        s.refusal(Action::Power(id("flame"), Pos::new(2, 1))),
        Refusal::NoSuchPower
    );
    assert_eq!(s.refusal(shove(4)), Refusal::TooFar { range: 1 });
    s.act(shove(2));
    assert!(matches!(
        s.refusal(shove(2)),
        Refusal::NotReady {
            needed: Some(1..),
            ..
        }
    ));
}

#[test]
fn powers_come_back_by_fighting_and_exploring_and_never_by_rest() {
    let far = ".".repeat(70);
    let mut s = Stage::with_rules(
        &format!("d@{far} {far}.. {far}.."),
        rules("rules = 'undercroft'"),
        1,
    );
    s.power("shove", 1, 1);
    let needed = |s: &Stage| s.view().powers()[0].needed;
    let spent = needed(&s);
    s.wait(200);
    assert_eq!(needed(&s), spent);
    s.step(Dir::Left);
    assert_eq!(needed(&s), spent - 1);
    (0..40).for_each(|_| s.step(Dir::Right));
    assert!(needed(&s) < spent - 1);
}

#[test]
fn every_second_level_offers_three_perks_that_wait() {
    let mut s = Stage::generated(
        &UNDERCROFT,
        Setup {
            wizard: true,
            ..Setup::new("Ada", 1.into())
        },
    );
    s.act(Action::Cheat(Cheat::LevelUp));
    let choices = s.view().perk_choices();
    s.wait(3);
    assert!(choices.len() == 3 && s.view().perk_choices() == choices);
    assert_eq!(s.refusal(Action::Perk(id("fireball"))), Refusal::NotOffered);
    s.act(Action::Perk(choices[1]));
    s.act(Action::Cheat(Cheat::LevelUp));
    assert_eq!(
        (s.view().perks(), s.view().perk_choices()),
        (&choices[1..2], Vec::new())
    );
}

/// Look mode's odds come from the formulas that decide a fight.
#[test]
fn each_perk_and_rune_with_numbers_changes_the_odds_when_its_circumstance_holds() {
    let rules = rules(&format!(
        "{UNDERCROFT_TOML} player.fists = 100 \n combat.to_hit = 10 \n monsters.mole.damage = 100"
    ));
    let figures = |s: &Stage| {
        let view = s.view();
        let mole = s.view().enemies()[0];
        format!(
            "{:?}",
            (
                view.odds_against(&mole),
                view.odds_from(&mole),
                view.stealth()
            )
        )
    };
    for (&name, perk) in rules
        .perks
        .iter()
        .filter(|(_, perk)| Stat::ALL.iter().any(|&it| perk.stats.of(it) != 0))
    {
        let mut without = Stage::with_rules(".@m. ....", rules.clone(), 1);
        let with = |stage: &Stage| {
            let mut stage = stage.clone();
            stage.hero().perks.push(name);
            figures(&stage)
        };
        if perk.when != Circumstance::Always {
            assert_eq!(with(&without), figures(&without), "{name} counts too soon");
        }
        bring_about(&mut without, perk.when);
        if perk.stats.of(Stat::Sneak) != 0 {
            without.monster(0).mood = crate::world::Mood::Asleep;
        }
        assert_ne!(with(&without), figures(&without), "{name}");
    }
}

fn bring_about(s: &mut Stage, circumstance: Circumstance) {
    match circumstance {
        Circumstance::Always => {}
        Circumstance::Hurt => s.hero().body.hp = 10,
        Circumstance::Wet => s.cover("shallow_water", 2, 1),
        Circumstance::Burning => s.hero().body.inflict(Condition::Burning, 9),
        Circumstance::Dark => s.level().rooms[0].dark = true,
        Circumstance::Surrounded => _ = s.summon("mole", 1, 2),
        Circumstance::Escorted => _ = s.summon("hound", 1, 2),
        Circumstance::Moved => s.hero().stance = Stance::Moved,
        Circumstance::Still => s.hero().stance = Stance::Still,
        Circumstance::TargetHelpless => s.monster(0).body.inflict(Condition::Stuck, 9),
        Circumstance::TargetHurt => {
            s.monster(0).body = Creature {
                hp: 1,
                ..Creature::new(Pos::new(3, 1), 10)
            }
        }
        Circumstance::TargetBurning => s.monster(0).body.inflict(Condition::Burning, 9),
        Circumstance::TargetFar => s.move_monster(0, 4, 1),
    }
}

#[test]
fn a_shrine_takes_gold_once() {
    let mut s = Stage::undercroft("@!", &[('!', "vigor_shrine")]);
    s.step(Dir::Right);
    let price = s.view().offers()[0].price;
    assert_eq!(s.refusal(Action::Pay(0)), Refusal::TooPoor { price });
    s.hero().gold = price + 1;
    s.act(Action::Pay(0));
    assert!(s.hero().gold == 1 && s.hero().body.max_hp > 100 && s.view().offers().is_empty());
}

#[test]
fn taking_one_lent_item_withdraws_the_others() {
    let mut s = Stage::undercroft("@..", &[]);
    let room = s.level().rooms[0];
    s.level().vaults.push((id("armory"), room));
    for (kind, x) in [("axe", 2), ("whip", 3)] {
        let loot = Loot::Item(s.make(kind));
        s.level().loot.push(Placed {
            lent: true,
            ..Placed::new(Pos::new(x, 1), loot)
        });
    }
    s.step(Dir::Right);
    assert_eq!(s.level().loot.len(), 2, "a step does not choose");
    s.act(Action::PickUp);
    assert!(
        told!(s, Event::Withdrawn) && s.level().loot.is_empty() && s.view().pack().count() == 1
    );
}

#[test]
fn with_domino_a_shove_goes_on_through_the_next_foe() {
    let mut s = Stage::undercroft("@mm....", &[]);
    s.hero().perks.push(id("domino"));
    s.power("shove", 2, 1);
    assert!(s.place_of(1) == (5, 1) && s.monster(1).body.is(Condition::Stunned));
}
