//! One scenario for each [`Effect`](crate::rules::Effect).

use super::stage::{DUMMY_HP, FIST_DAMAGE, HERO_HP, HERO_STRENGTH, HP_PER_LEVEL};
use super::{Stage, has_event, id};
use crate::config::schema;
use crate::game::{Action, Cause, Event, Outcome, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, TerrainRole};
use crate::world::{FOOD_PER_TURN, Loot, Mood};

/// The effect's `type`, its other fields in TOML, the map to start on, and the test to run there.
/// [`stage_with_effect`] gives the effect to the potion `brew`, the wand `rod` or the imp `i`, and
/// defines `mail`, which has 3 armour.
type Scenario = (&'static str, &'static str, &'static str, fn(&mut Stage));

/// The gold in every stash.
const STASH: u64 = 20;

const SCENARIOS: &[Scenario] = &[
    ("damage", "amount = 7", "@.d", |stage| {
        stage.consume("brew");
        stage.zap("rod", 3, 1);
        assert_eq!(stage.hp(), HERO_HP - 7);
        assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 7);
    }),
    (
        "heal",
        "amount = 10, per_level = 3, overflow = 2",
        "@",
        |stage| {
            stage.hero().body.hp = 80;
            stage.hero().level = 2;
            stage.consume("brew");
            assert_eq!(stage.hp(), 80 + 10 + 2 * 3);
            assert_eq!(stage.view().hero().max_hp, HERO_HP);
            // The second heals more than is missing, so the overflow is added.
            stage.consume("brew");
            assert_eq!(stage.hp(), HERO_HP + 2);
            assert_eq!(stage.view().hero().max_hp, HERO_HP + 2);
        },
    ),
    (
        "inflict",
        "condition = 'confused', turns = 3",
        "@",
        |stage| {
            stage.consume("brew");
            stage.wait(2);
            assert!(stage.hero_is(Condition::Confused));
            stage.wait(1);
            assert!(!stage.hero_is(Condition::Confused));
            assert!(has_event!(
                stage,
                Event::ConditionEnded(Who::Hero, Condition::Confused)
            ));
        },
    ),
    ("cure", "condition = 'blind'", "@.d", |stage| {
        stage.hero().body.inflict(Condition::Blind, 99);
        stage.wait(1);
        assert_eq!(stage.view().monsters(), []);
        stage.consume("brew");
        assert_eq!(stage.view().monsters().len(), 1);
    }),
    ("gain_strength", "amount = 6", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.view().strength(), HERO_STRENGTH + 6);
        stage.consume("brew");
        assert_eq!(stage.view().strength(), 20, "the upper limit");
    }),
    ("lose_strength", "amount = 4", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.view().strength(), HERO_STRENGTH - 4);
        stage.consume("brew");
        assert_eq!(stage.view().strength(), 3, "the lower limit");
        assert_eq!(stage.view().hero().strength_lost, HERO_STRENGTH - 3);
    }),
    ("restore_strength", "", "@", |stage| {
        stage.hero().strength = 4;
        stage.consume("brew");
        assert_eq!(stage.view().strength(), HERO_STRENGTH);
    }),
    // Levels 2, 3 and 4 begin at 100, 200 and 400 points of experience.
    ("gain_xp", "amount = 250", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.hero().xp, 250);
        assert_eq!(stage.hero().level, 3);
        assert_eq!(stage.hp(), HERO_HP + 2 * HP_PER_LEVEL);
    }),
    ("gain_level", "", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.hero().xp, 100);
        assert_eq!(stage.hero().level, 2);
        for _ in 0..4 {
            stage.consume("brew");
        }
        assert_eq!(stage.hero().level, 4, "the table ends there");
    }),
    ("drain_level", "", "@", |stage| {
        stage.hero().xp = 300;
        stage.hero().level = 3;
        stage.consume("brew");
        assert_eq!(stage.hero().xp, 100);
        assert_eq!(stage.hero().level, 2);
        assert_eq!(stage.hero().body.max_hp, HERO_HP - HP_PER_LEVEL);
    }),
    ("drain_max_hp", "amount = 60", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.hp(), HERO_HP - 60);
        assert_eq!(stage.view().hero().max_hp, HERO_HP - 60);
        stage.consume("brew");
        assert_eq!(
            stage.view().outcome(),
            Some(Outcome::Died(Cause::Item(id("brew"))))
        );
    }),
    ("nourish", "amount = 1200", "@", |stage| {
        stage.hero().food = -5000;
        stage.consume("brew");
        assert_eq!(stage.hero().food, 1200 * FOOD_PER_TURN);
        stage.consume("brew");
        assert_eq!(stage.hero().food, 2000 * FOOD_PER_TURN, "a full stomach");
    }),
    ("detect", "what = 'food'", "@#..", |stage| {
        stage.place_item("ration", 3, 1);
        stage.place_item("healing", 4, 1);
        stage.consume("brew");
        assert_eq!(
            stage
                .view()
                .loot()
                .map(|seen| seen.pos.x)
                .collect::<Vec<_>>(),
            [3]
        );
    }),
    ("detect", "what = 'magic'", "@#...$", |stage| {
        stage.place_item("ration", 3, 1);
        stage.place_item("healing", 4, 1);
        stage.place_item("mace", 5, 1);
        stage.consume("brew");
        assert_eq!(
            stage
                .view()
                .loot()
                .map(|seen| seen.pos.x)
                .collect::<Vec<_>>(),
            [4, 6]
        );
    }),
    ("map_floor", "", "@.=.>", |stage| {
        stage.place_hidden_trap("bear_trap", 4, 1);
        stage.consume("brew");
        assert_eq!(
            [3, 5].map(|x| stage.view().known_map().tile(Pos::new(x, 1)).role),
            [TerrainRole::Doorway, TerrainRole::StairsDown]
        );
        assert_eq!(stage.view().traps().len(), 1);
    }),
    ("search", "", "@=.=", |stage| {
        stage.consume("brew");
        assert_eq!(stage.level().secret_doors, [Pos::new(4, 1)]);
    }),
    ("light", "", "@...d", |stage| {
        stage.level().rooms[0].dark = true;
        stage.refresh_view();
        assert_eq!(stage.view().monsters(), []);
        stage.consume("brew");
        assert_eq!(stage.view().monsters().len(), 1);
    }),
    ("identify", "", "@", |stage| {
        let wand = stage.give("fire");
        stage.consume("brew");
        stage.act(Action::Identify(wand));
        assert!(stage.view().item(wand).unwrap().is_fully_known());
        assert_eq!(stage.hero().free_identifications, 0);
    }),
    ("enchant", "", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.view().hero().enchantments_due, 1);
    }),
    ("reclaim_enchantments", "", "@", |stage| {
        let spare = stage.give("mail");
        stage.item(spare).enchantments = 2;
        stage.consume("brew");
        assert_eq!(stage.view().hero().enchantments_due, 2);
    }),
    ("enchant_weapon", "", "@", |stage| {
        let mace = stage.wear("mace");
        stage.item(mace).cursed = true;
        for _ in 0..20 {
            stage.consume("brew");
        }
        let mace = stage.item(mace);
        assert!(!mace.cursed);
        assert_eq!(mace.bonus + mace.damage_bonus, 20);
        assert!(mace.bonus > 0 && mace.damage_bonus > 0);
    }),
    ("enchant_armor", "", "@", |stage| {
        stage.consume("brew");
        assert!(has_event!(stage, Event::NothingHappened));
        let mail = stage.wear("mail");
        stage.item(mail).cursed = true;
        stage.consume("brew");
        assert_eq!(stage.view().armor(), 3 + 1);
        assert!(!stage.item(mail).cursed);
    }),
    ("protect_armor", "", "@.", |stage| {
        stage.wear("mail");
        stage.consume("brew");
        stage.place_hidden_trap("rust_trap", 2, 1);
        stage.step(Dir::Right);
        assert!(has_event!(stage, Event::RustResisted(_)));
        assert_eq!(stage.view().armor(), 3);
    }),
    ("remove_curse", "", "@", |stage| {
        let worn = stage.wear("mace");
        let spare = stage.give("mail");
        stage.item(worn).cursed = true;
        stage.item(spare).cursed = true;
        stage.consume("brew");
        assert!(!stage.item(worn).cursed);
        assert!(stage.item(spare).cursed);
    }),
    ("rust", "", "@", |stage| {
        stage.wear("mail");
        // The mail starts at 3, and rust never takes its last point.
        for armor in [2, 1, 1] {
            stage.consume("brew");
            assert_eq!(stage.view().armor(), armor);
        }
    }),
    ("teleport", "", "@*.=...", |stage| {
        stage.hero().body.inflict(Condition::Held, 9);
        stage.consume("brew");
        assert_eq!(
            stage.pos(),
            (3, 1),
            "only a bare cell this side of any secret"
        );
        assert!(!stage.hero_is(Condition::Held));
    }),
    ("pull", "", "@....m", |stage| {
        stage.zap("rod", 6, 1);
        assert_eq!(stage.monster(0).body.pos, Pos::new(2, 1));
    }),
    ("fall", "", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.view().depth(), 2);
    }),
    ("create_monster", "", "@...", |stage| {
        stage.consume("brew");
        assert!(has_event!(
            stage,
            Event::Appeared(Who::Monster(_, Pos { x: 2, y: 1 }))
        ));
        assert_eq!(stage.level().monsters.len(), 1);
    }),
    ("aggravate", "", "@#m", |stage| {
        stage.monster(0).mood = Mood::Asleep;
        stage.consume("brew");
        assert_eq!(stage.monster(0).mood, Mood::Hunting);
    }),
    ("polymorph", "", "@.....d", |stage| {
        stage.monster(0).loot = vec![Loot::Coins(9)];
        stage.zap("rod", 7, 1);
        assert!(stage.monster(0).kind != id("dummy"));
        assert_eq!(stage.monster(0).loot, [Loot::Coins(9)]);
    }),
    // `P` is a phantom, which is invisible.
    ("cancel", "", "@.....P", |stage| {
        assert_eq!(stage.view().monsters(), []);
        stage.zap("rod", 7, 1);
        assert_eq!(stage.view().monsters().len(), 1);
    }),
    ("drain_life", "", "d.@.d#d", |stage| {
        stage.consume("brew");
        assert_eq!(stage.hp(), HERO_HP / 2);
        // The two in sight share the 50 that the hero has lost.
        assert_eq!(
            [0, 1, 2].map(|index| stage.monster(index).body.hp),
            [DUMMY_HP - 25, DUMMY_HP - 25, DUMMY_HP]
        );
    }),
    ("grab", "amount = 2", ".@i", |stage| {
        stage.wait(2);
        stage.step(Dir::Left);
        assert_eq!(stage.pos(), (2, 1));
        assert_eq!(stage.hp(), HERO_HP - 2 - 4 - 6);
    }),
    ("steal_gold", "stashes = 2", "@i.", |stage| {
        stage.hero().gold = 50;
        stage.wait(1);
        assert_eq!(stage.hero().gold, 50 - 2 * STASH);
        assert_eq!(stage.monster(0).body.pos.x, 3);
        assert_eq!(stage.monster(0).loot, [Loot::Stolen(2 * STASH)]);
    }),
    ("steal_item", "", "@i.", |stage| {
        // It takes only magic that is not worn: the potion, and not the mace or the ring.
        let kept = [stage.give("mace"), stage.wear("stealth")];
        stage.give("healing");
        stage.wait(1);
        assert_eq!(
            stage
                .view()
                .pack()
                .map(|(slot, _)| slot)
                .collect::<Vec<_>>(),
            kept
        );
        assert!(
            matches!(stage.monster(0).loot[..], [Loot::Item(item)] if item.kind == id("healing"))
        );
    }),
    ("lay", "terrain = 'moss', radius = 1", "@....", |stage| {
        stage.consume("brew");
        assert!(stage.has_terrain("moss", 1, 1));
        assert!(stage.has_terrain("moss", 2, 1));
        assert!(!stage.has_terrain("moss", 3, 1));
    }),
    (
        "transform",
        "from = 'moss', into = 'slime'",
        "@....",
        |stage| {
            stage.set_terrain("moss", 5, 1);
            stage.consume("brew");
            assert_eq!(stage.count_terrain("moss"), 0);
            assert!(stage.has_terrain("slime", 5, 1));
        },
    ),
    ("push", "cells = 2", "@m.....", |stage| {
        stage.monster(0).body.inflict(Condition::Stunned, 9);
        stage.zap("rod", 2, 1);
        assert_eq!(stage.monster_pos(0), (4, 1));
    }),
    ("leap", "", "@...d", |stage| {
        stage.zap("rod", 5, 1);
        assert_eq!(stage.pos(), (4, 1));
    }),
    ("swap", "", "@...m", |stage| {
        stage.monster(0).body.inflict(Condition::Stunned, 9);
        stage.zap("rod", 5, 1);
        assert_eq!(stage.pos(), (5, 1));
        assert_eq!(stage.monster_pos(0), (1, 1));
    }),
    ("blink", "range = 3", "d@.......", |stage| {
        stage.consume("brew");
        assert!((4..=5).contains(&stage.pos().0));
    }),
    ("strike", "percent = 300", "@..d", |stage| {
        stage.zap("rod", 4, 1);
        assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 3 * FIST_DAMAGE);
    }),
    (
        "summon",
        "monster = 'mole', count = 2, turns = 3",
        ".@.",
        |stage| {
            stage.consume("brew");
            assert_eq!(
                stage
                    .view()
                    .monsters()
                    .iter()
                    .filter(|monster| monster.is_ally)
                    .count(),
                2
            );
            stage.wait(4);
            assert_eq!(stage.view().monsters(), []);
        },
    ),
    ("split", "", "@..d.", |stage| {
        stage.zap("rod", 4, 1);
        assert_eq!(stage.monster(0).body.hp, DUMMY_HP / 2);
        assert_eq!(stage.monster(1).body.hp, DUMMY_HP / 2);
    }),
    ("distract", "", "@...........d", |stage| {
        // The rod reaches 9 cells, and a monster notices the hero again only within 8.
        stage.move_monster(0, 10, 1);
        stage.zap("rod", 10, 1);
        assert_eq!(stage.monster(0).mood, Mood::Wandering);
    }),
    ("rouse", "", "@..d", |stage| {
        stage.monster(0).mood = Mood::Asleep;
        stage.zap("rod", 4, 1);
        assert_eq!(stage.monster(0).mood, Mood::Hunting);
    }),
    ("expire", "", "@..m", |stage| {
        stage.zap("rod", 4, 1);
        assert_eq!(stage.view().monsters().len(), 0);
        assert_eq!(stage.hero().xp, 0);
    }),
    ("quicken", "", "@m", |stage| {
        stage.consume("brew");
        assert_eq!(stage.hp(), HERO_HP);
        assert_eq!(stage.view().turn(), 0);
    }),
    ("recharge", "amount = 4", "@", |stage| {
        stage.hero().body.cooldowns.push((id("shove"), 9));
        stage.consume("brew");
        assert_eq!(stage.hero().body.cooldown(id("shove")), 9 - 4);
    }),
    ("mend", "", "@", |stage| {
        stage.hero().strength = 5;
        stage.hero().drained_max_hp = 10;
        stage.hero().body.max_hp = 90;
        stage.hero().body.hp = 90;
        stage.consume("brew");
        assert_eq!(stage.hero().strength, HERO_STRENGTH);
        assert_eq!(stage.hero().body.max_hp, HERO_HP);
    }),
    ("refill", "amount = 2", "@", |stage| {
        let rod = stage.give("rod");
        stage.consume("brew");
        assert_eq!(stage.item(rod).charges, 5 + 2, "it starts with 5");
    }),
    ("gain_max_hp", "amount = 6", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.hp(), HERO_HP + 6);
        assert_eq!(stage.hero().body.max_hp, HERO_HP + 6);
    }),
    ("gain_perk", "", "@", |stage| {
        assert_eq!(stage.view().perk_choices(), []);
        stage.consume("brew");
        assert_eq!(stage.view().perk_choices(), [id("grit")]);
    }),
    ("gain_gold", "stashes = 2", "@", |stage| {
        stage.consume("brew");
        assert_eq!(stage.hero().gold, 2 * STASH);
    }),
    ("inscribe_weapon", "", "@", |stage| {
        let mace = stage.give("mace");
        stage.act(Action::Equip(mace));
        stage.consume("brew");
        assert_eq!(stage.item(mace).rune, Some(id("edge")));
    }),
    ("inscribe_armor", "", "@", |stage| {
        let mail = stage.wear("mail");
        stage.consume("brew");
        assert_eq!(stage.item(mail).rune, Some(id("hide")));
    }),
];

/// Gives the effect to the potion `brew` and the wand `rod`. If the map has the imp `i`, only its
/// hit has the effect, because some effects are not allowed on items.
fn stage_with_effect(name: &str, fields: &str, map: &str) -> Stage {
    let effects = if fields.is_empty() {
        format!("[{{ type = '{name}' }}]")
    } else {
        format!("[{{ type = '{name}', {fields} }}]")
    };
    let item_effects = if map.contains('i') { "[]" } else { &effects };
    let toml = format!(
        "gold = {{ min = {STASH}, max = {STASH} }}
        terrain = {{ moss.layer = 'surface', slime.layer = 'surface' }}
        growth.perk_choices = 3
        perks.grit.stats.armor = 1
        runes = {{ edge = {{ class = 'weapon', stats.hit = 1 }}, hide = {{ class = 'armor', stats.armor = 1 }} }}
        items.mail = {{ class = 'armor', armor = 3 }}
        items.brew = {{ class = 'potion', effects = {item_effects} }}
        items.rod = {{ class = 'wand', delivery = 'beam', range = 9, charges = 5, effects = {item_effects} }}
        monsters.imp = {{ glyph = 'i', hp = 9, damage = 0, weight = 0, on_hit = {effects} }}"
    );
    Stage::new(map, &toml)
}

#[test]
fn each_effect_has_its_result() {
    for (name, fields, map, scenario) in SCENARIOS {
        println!("{name}");
        scenario(&mut stage_with_effect(name, fields, map));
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
    let mut covered: Vec<&str> = SCENARIOS.iter().map(|&(name, ..)| name).collect();
    covered.dedup();
    assert_eq!(names.collect::<Vec<_>>(), covered);
}

#[test]
fn a_failed_chance_or_a_passed_save_avoids_an_effect() {
    let mut stage = stage_with_effect("damage", "amount = 1, chance = 0", "@");
    stage.consume("brew");
    assert_eq!(stage.hp(), HERO_HP);
    let toml = "combat.poison_save = 0
        items.brew = { class = 'potion', effects = [
            { type = 'damage', amount = 1, save = 'poison' }, { type = 'damage', amount = 10, save = 'magic' }] }";
    let mut stage = Stage::new("@", toml);
    stage.consume("brew");
    assert_eq!(stage.hp(), HERO_HP - 10, "only the poison is resisted");
}

#[test]
fn a_drain_of_nothing_is_not_told_as_a_gain() {
    let mut stage = stage_with_effect("drain_max_hp", "amount = 0", "@");
    stage.consume("brew");
    assert!(!has_event!(stage, Event::MaxHpChanged(_)));
}
