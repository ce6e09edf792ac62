//! One scenario for each [`Effect`](crate::rules::Effect).

use super::{Stage, id, told};
use crate::config::schema;
use crate::game::{Action, Cause, Event, Outcome, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Role};
use crate::world::{Loot, Mood};

/// The effect's type, its other fields, the map, and the scenario.
///
/// The effect is that of the potion `brew`, the beam wand `rod`, and a hit of the imp `i`.
type Scenario = (&'static str, &'static str, &'static str, fn(&mut Stage));

const SCENARIOS: &[Scenario] = &[
    ("damage", "amount = 7", "@.d", |s| {
        s.consume("brew");
        s.zap("rod", 3, 1);
        assert_eq!((s.hp(), s.monster(0).body.hp), (93, 43));
    }),
    (
        "heal",
        "amount = 10, per_level = 3, overflow = 2",
        "@",
        |s| {
            s.hero().body.hp = 80;
            s.hero().level = 2;
            s.consume("brew");
            assert_eq!((s.hp(), s.view().hero().max_hp), (96, 100));
            s.consume("brew");
            assert_eq!((s.hp(), s.view().hero().max_hp), (102, 102));
        },
    ),
    ("inflict", "condition = 'confused', turns = 3", "@", |s| {
        s.consume("brew");
        s.wait(2);
        assert!(s.is(Condition::Confused));
        s.wait(1);
        assert!(
            !s.is(Condition::Confused)
                && told!(s, Event::ConditionEnded(Who::Hero, Condition::Confused))
        );
    }),
    ("cure", "condition = 'blind'", "@.d", |s| {
        s.hero().body.inflict(Condition::Blind, 99);
        s.wait(1);
        assert_eq!(s.view().monsters(), []);
        s.consume("brew");
        assert_eq!(s.view().monsters().len(), 1);
    }),
    ("gain_strength", "amount = 6", "@", |s| {
        s.consume("brew");
        assert_eq!(s.view().strength(), 16);
        s.consume("brew");
        assert_eq!(s.view().strength(), 20);
    }),
    ("lose_strength", "amount = 4", "@", |s| {
        s.consume("brew");
        assert_eq!(s.view().strength(), 6);
        s.consume("brew");
        assert_eq!((s.view().strength(), s.view().hero().strength_lost), (3, 7));
    }),
    ("restore_strength", "", "@", |s| {
        s.hero().strength = 4;
        s.consume("brew");
        assert_eq!(s.view().strength(), 10);
    }),
    ("gain_xp", "amount = 250", "@", |s| {
        s.consume("brew");
        assert_eq!((s.hero().xp, s.hero().level, s.hp()), (250, 3, 110));
    }),
    ("gain_level", "", "@", |s| {
        s.consume("brew");
        assert_eq!((s.hero().xp, s.hero().level), (100, 2));
        (0..4).for_each(|_| s.consume("brew"));
        assert_eq!(s.hero().level, 4, "the table ends there");
    }),
    ("drain_level", "", "@", |s| {
        s.hero().xp = 300;
        s.hero().level = 3;
        s.consume("brew");
        assert_eq!(
            (s.hero().xp, s.hero().level, s.hero().body.max_hp),
            (100, 2, 95)
        );
    }),
    ("drain_max_hp", "amount = 60", "@", |s| {
        s.consume("brew");
        assert_eq!((s.hp(), s.view().hero().max_hp), (40, 40));
        s.consume("brew");
        assert_eq!(
            s.view().outcome(),
            Some(Outcome::Died(Cause::Item(id("brew"))))
        );
    }),
    ("nourish", "amount = 1200", "@", |s| {
        s.hero().food = -5000;
        s.consume("brew");
        assert_eq!(s.hero().food, 1200 * 100);
        s.consume("brew");
        assert_eq!(s.hero().food, 2000 * 100);
    }),
    ("detect", "what = 'food'", "@#..", |s| {
        s.lay("ration", 3, 1);
        s.lay("healing", 4, 1);
        s.consume("brew");
        assert_eq!(s.view().loot().map(|it| it.pos.x).collect::<Vec<_>>(), [3]);
    }),
    ("detect", "what = 'magic'", "@#...$", |s| {
        (3..)
            .zip(["ration", "healing", "mace"])
            .for_each(|(x, kind)| s.lay(kind, x, 1));
        s.consume("brew");
        assert_eq!(
            s.view().loot().map(|it| it.pos.x).collect::<Vec<_>>(),
            [4, 6]
        );
    }),
    ("map_floor", "", "@.=.>", |s| {
        s.trap("bear_trap", 4, 1, false);
        s.consume("brew");
        assert_eq!(
            [3, 5].map(|x| s.view().chart().tile(Pos::new(x, 1)).role),
            [Role::Doorway, Role::StairsDown]
        );
        assert_eq!(s.view().traps().len(), 1);
    }),
    ("search", "", "@=.=", |s| {
        s.consume("brew");
        assert_eq!(s.level().secret_doors, [Pos::new(4, 1)]);
    }),
    ("light", "", "@...d", |s| {
        s.level().rooms[0].dark = true;
        s.look();
        assert_eq!(s.view().monsters(), []);
        s.consume("brew");
        assert_eq!(s.view().monsters().len(), 1);
    }),
    ("identify", "", "@", |s| {
        let wand = s.give("fire");
        s.consume("brew");
        s.act(Action::Identify(wand));
        assert!(s.view().item(wand).unwrap().is_fully_known());
        assert_eq!(s.hero().insights, 0);
    }),
    ("enchant_weapon", "", "@", |s| {
        let mace = s.wear("mace");
        s.item(mace).cursed = true;
        (0..20).for_each(|_| s.consume("brew"));
        let mace = s.item(mace);
        assert!(
            !mace.cursed
                && mace.bonus + mace.damage_bonus == 20
                && mace.bonus * mace.damage_bonus > 0
        );
    }),
    ("enchant_armor", "", "@", |s| {
        s.consume("brew");
        assert!(told!(s, Event::NothingHappened));
        let mail = s.wear("mail");
        s.item(mail).cursed = true;
        s.consume("brew");
        assert_eq!((s.view().armor(), s.item(mail).cursed), (4, false));
    }),
    ("protect_armor", "", "@.", |s| {
        s.wear("mail");
        s.consume("brew");
        s.trap("rust_trap", 2, 1, false);
        s.step(Dir::Right);
        assert!(told!(s, Event::RustResisted(_)) && s.view().armor() == 3);
    }),
    ("remove_curse", "", "@", |s| {
        let slots = [s.wear("mace"), s.give("mail")];
        slots
            .into_iter()
            .for_each(|slot| s.item(slot).cursed = true);
        s.consume("brew");
        assert_eq!(slots.map(|slot| s.item(slot).cursed), [false, true]);
    }),
    ("rust", "", "@", |s| {
        s.wear("mail");
        let armor = [(); 3].map(|()| {
            s.consume("brew");
            s.view().armor()
        });
        assert_eq!(armor, [2, 1, 1]);
    }),
    ("teleport", "", "@*.=...", |s| {
        s.hero().body.inflict(Condition::Held, 9);
        s.consume("brew");
        assert_eq!(s.pos(), (3, 1), "only a bare cell this side of any secret");
        assert!(!s.is(Condition::Held));
    }),
    ("pull", "", "@....d", |s| {
        s.zap("rod", 6, 1);
        assert_eq!(s.monster(0).body.pos, Pos::new(2, 1));
    }),
    ("fall", "", "@", |s| {
        s.consume("brew");
        assert_eq!(s.view().depth(), 2);
    }),
    ("create_monster", "", "@...", |s| {
        s.consume("brew");
        assert!(
            told!(s, Event::Appeared(Who::Monster(_, Pos { x: 2, y: 1 })))
                && s.level().monsters.len() == 1
        );
    }),
    ("aggravate", "", "@#m", |s| {
        s.monster(0).mood = Mood::Asleep;
        s.consume("brew");
        assert_eq!(s.monster(0).mood, Mood::Hunting);
    }),
    ("polymorph", "", "@.....d", |s| {
        s.monster(0).loot = vec![Loot::Coins(9)];
        s.zap("rod", 7, 1);
        assert!(s.monster(0).kind != id("dummy") && s.monster(0).loot == [Loot::Coins(9)]);
    }),
    ("cancel", "", "@.....P", |s| {
        assert_eq!(s.view().monsters(), []);
        s.zap("rod", 7, 1);
        assert_eq!(s.view().monsters().len(), 1);
    }),
    ("drain_life", "", "d.@.d#d", |s| {
        s.consume("brew");
        assert_eq!(
            (s.hp(), [0, 1, 2].map(|index| s.monster(index).body.hp)),
            (50, [25, 25, 50])
        );
    }),
    ("grab", "amount = 2", ".@i", |s| {
        s.wait(2);
        s.step(Dir::Left);
        assert_eq!((s.pos(), s.hp()), ((2, 1), 100 - 2 - 4 - 6));
    }),
    ("steal_gold", "stashes = 2", "@i.", |s| {
        s.hero().gold = 50;
        s.wait(1);
        assert_eq!((s.hero().gold, s.monster(0).body.pos.x), (10, 3));
        assert_eq!(s.monster(0).loot, [Loot::Stolen(40)]);
    }),
    ("steal_item", "", "@i.", |s| {
        let kept = [s.give("mace"), s.wear("stealth")];
        s.give("healing");
        s.wait(1);
        assert_eq!(
            s.view().pack().map(|(slot, _)| slot).collect::<Vec<_>>(),
            kept
        );
        assert!(matches!(s.monster(0).loot[..], [Loot::Item(item)] if item.kind == id("healing")));
    }),
    ("lay", "terrain = 'moss', radius = 1", "@....", |s| {
        s.consume("brew");
        assert!(s.has("moss", 1, 1) && s.has("moss", 2, 1) && !s.has("moss", 3, 1));
    }),
    ("transform", "from = 'moss', into = 'slime'", "@....", |s| {
        s.cover("moss", 5, 1);
        s.consume("brew");
        assert_eq!((s.count("moss"), s.has("slime", 5, 1)), (0, true));
    }),
    ("push", "cells = 2", "@m.....", |s| {
        s.monster(0).body.inflict(Condition::Stunned, 9);
        s.zap("rod", 2, 1);
        assert_eq!(s.place_of(0), (4, 1));
    }),
    ("leap", "", "@...d", |s| {
        s.zap("rod", 5, 1);
        assert_eq!(s.pos(), (4, 1));
    }),
    ("swap", "", "@...m", |s| {
        s.monster(0).body.inflict(Condition::Stunned, 9);
        s.zap("rod", 5, 1);
        assert_eq!((s.pos(), s.place_of(0)), ((5, 1), (1, 1)));
    }),
    ("blink", "range = 3", "d@.......", |s| {
        s.consume("brew");
        assert!((4..=5).contains(&s.pos().0));
    }),
    ("strike", "percent = 300", "@..d", |s| {
        s.zap("rod", 4, 1);
        assert_eq!(s.monster(0).body.hp, 44);
    }),
    (
        "summon",
        "monster = 'mole', count = 2, turns = 3",
        ".@.",
        |s| {
            s.consume("brew");
            assert_eq!(
                s.view().monsters().iter().filter(|it| it.is_ally).count(),
                2
            );
            s.wait(4);
            assert_eq!(s.view().monsters(), []);
        },
    ),
    ("split", "", "@..d.", |s| {
        s.zap("rod", 4, 1);
        assert_eq!((s.monster(0).body.hp, s.monster(1).body.hp), (25, 25));
    }),
    ("distract", "", "@...........d", |s| {
        s.move_monster(0, 10, 1);
        s.zap("rod", 10, 1);
        assert_eq!(s.monster(0).mood, Mood::Wandering);
    }),
    ("rouse", "", "@..d", |s| {
        s.monster(0).mood = Mood::Asleep;
        s.zap("rod", 4, 1);
        assert_eq!(s.monster(0).mood, Mood::Hunting);
    }),
    ("expire", "", "@..m", |s| {
        s.zap("rod", 4, 1);
        assert_eq!((s.view().monsters().len(), s.hero().xp), (0, 0));
    }),
    ("quicken", "", "@m", |s| {
        s.consume("brew");
        assert_eq!((s.hp(), s.view().turn()), (100, 0));
    }),
    ("recharge", "amount = 4", "@", |s| {
        s.hero().body.cooldowns.push((id("shove"), 9));
        s.consume("brew");
        assert_eq!(s.hero().body.cooldown(id("shove")), 5);
    }),
    ("mend", "", "@", |s| {
        s.hero().strength = 5;
        s.hero().drained = 10;
        s.hero().body.max_hp = 90;
        s.hero().body.hp = 90;
        s.consume("brew");
        assert_eq!((s.hero().strength, s.hero().body.max_hp), (10, 100));
    }),
    ("refill", "amount = 2", "@", |s| {
        let rod = s.give("rod");
        s.consume("brew");
        assert_eq!(s.item(rod).charges, 7);
    }),
    ("gain_max_hp", "amount = 6", "@", |s| {
        s.consume("brew");
        assert_eq!((s.hp(), s.hero().body.max_hp), (106, 106));
    }),
    ("gain_perk", "", "@", |s| {
        assert_eq!(s.view().perk_choices(), []);
        s.consume("brew");
        assert_eq!(s.view().perk_choices(), [id("grit")]);
    }),
    ("gain_gold", "stashes = 2", "@", |s| {
        s.consume("brew");
        assert_eq!(s.hero().gold, 40);
    }),
    ("inscribe_weapon", "", "@", |s| {
        let mace = s.give("mace");
        s.act(Action::Equip(mace));
        s.consume("brew");
        assert_eq!(s.item(mace).rune, Some(id("edge")));
    }),
    ("inscribe_armor", "", "@", |s| {
        let mail = s.wear("mail");
        s.consume("brew");
        assert_eq!(s.item(mail).rune, Some(id("hide")));
    }),
];

fn stage(name: &str, fields: &str, map: &str) -> Stage {
    let effects = format!(
        "[{{ type = '{name}'{}{fields} }}]",
        if fields.is_empty() { "" } else { ", " }
    );
    let of_items = if map.contains('i') { "[]" } else { &effects };
    let toml = format!(
        "gold = {{ min = 20, max = 20 }}
        terrain = {{ moss.layer = 'surface', slime.layer = 'surface' }}
        growth.perk_choices = 3
        perks.grit.stats.armor = 1
        runes = {{ edge = {{ class = 'weapon', stats.hit = 1 }}, hide = {{ class = 'armor', stats.armor = 1 }} }}
        items.mail = {{ class = 'armor', armor = 3 }}
        items.brew = {{ class = 'potion', effects = {of_items} }}
        items.rod = {{ class = 'wand', delivery = 'beam', range = 9, charges = 5, effects = {of_items} }}
        monsters.imp = {{ glyph = 'i', hp = 9, damage = 0, weight = 0, on_hit = {effects} }}"
    );
    Stage::new(map, &toml)
}

#[test]
fn each_effect_has_its_result() {
    for (name, fields, map, scenario) in SCENARIOS {
        println!("{name}");
        scenario(&mut stage(name, fields, map));
    }
}

#[test]
fn every_effect_has_a_scenario() {
    let schema = schema::canonical();
    let effect =
        &schema["properties"]["traps"]["additionalProperties"]["properties"]["effects"]["items"];
    let names = schema::variants(effect)
        .iter()
        .map(|variant| variant["properties"]["type"]["const"].as_str().unwrap());
    let mut covered: Vec<&str> = SCENARIOS.iter().map(|scenario| scenario.0).collect();
    covered.dedup();
    assert_eq!(names.collect::<Vec<_>>(), covered);
}

#[test]
fn a_failed_chance_or_a_passed_save_avoids_an_effect() {
    let mut stage = stage("damage", "amount = 1, chance = 0", "@");
    stage.consume("brew");
    assert_eq!(stage.hp(), 100);
    let toml = "combat.poison_save = 0
        items.brew = { class = 'potion', effects = [
            { type = 'damage', amount = 1, save = 'poison' }, { type = 'damage', amount = 10, save = 'magic' }] }";
    let mut stage = Stage::new("@", toml);
    stage.consume("brew");
    assert_eq!(stage.hp(), 90);
}

#[test]
fn a_drain_of_nothing_is_not_told_as_a_gain() {
    let mut stage = stage("drain_max_hp", "amount = 0", "@");
    stage.consume("brew");
    assert!(!told!(stage, Event::MaxHpChanged(_)));
}
