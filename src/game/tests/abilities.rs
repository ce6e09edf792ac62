//! One scenario for each monster trait, and for each classic monster with a special ability.
//! The monsters' plain attacks do no damage here.

use std::collections::BTreeSet;

use super::stage::{HERO_HP, HERO_STRENGTH, SEED};
use super::{Stage, has_event, id, rules};
use crate::config::schema;
use crate::game::{Action, Event, LootView, Refusal, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Element};
use crate::world::{Loot, Mood};

/// The hero kills anything with one blow. The ice monster is slow, so that its frost can wear off.
const RULES: &str = "spawn.damage_percent = 0
    player.fists = 10000
    combat.freeze_limit = 1000
    monsters.kestrel.speed = 100
    monsters.ice_monster.speed = 10
    monsters.troll.speed = 100";

/// The id of the trait or monster, the map to start on, and the test to run there.
type Scenario = (&'static str, &'static str, fn(&mut Stage));

const TRAITS: &[Scenario] = &[
    ("watchful", "@", |stage| {
        *stage = Stage::new(
            "@....m",
            "stealth.range = 2\nmonsters.mole.traits = ['watchful']",
        );
        stage.put_monsters_to_sleep();
        stage.wait(1);
        assert_eq!(stage.monster(0).mood, Mood::Hunting);
    }),
    ("mean", "H..@..m", |stage| {
        stage.monster(0).mood = Mood::Asleep;
        stage.monster(1).mood = Mood::Asleep;
        stage.wait(2);
        assert_eq!(stage.monster(0).mood, Mood::Hunting);
        assert_eq!(stage.monster(1).mood, Mood::Asleep);
    }),
    ("flying", "@...K", |stage| {
        // It flies two cells a turn, from 5 to 3, but stops beside the hero.
        stage.wait(1);
        assert_eq!(stage.monster(0).body.pos.x, 3);
        stage.wait(1);
        assert_eq!(stage.monster(0).body.pos.x, 2);
        assert!(!has_event!(stage, Event::Attacked { .. }));
    }),
    ("greedy", "@.....O.*", |stage| {
        stage.wait_for(|event| matches!(event, Event::TookGold(_)));
        assert_eq!(stage.level().loot, []);
        stage.wait_for(|event| matches!(event, Event::Attacked { .. }));
        stage.step(Dir::Right);
        assert!(stage.view().loot().any(|seen| seen.loot == LootView::Gold));
    }),
    ("invisible", "@P", |stage| {
        stage.wait_for(|event| {
            matches!(
                event,
                Event::Attacked {
                    by: Who::Unseen,
                    ..
                }
            )
        });
        assert_eq!(stage.view().monsters(), []);
        stage.consume("see_invisible");
        assert_eq!(stage.view().monsters().len(), 1);
    }),
    ("regenerates", "@T", |stage| {
        stage.monster(0).body.hp = 1;
        stage.monster(0).body.max_hp = 9;
        stage.wait(3);
        assert_eq!(stage.monster(0).body.hp, 1 + 3, "one HP each turn");
    }),
    ("stationary", "@..F", |stage| {
        stage.wait(9);
        assert_eq!(stage.monster(0).body.pos.x, 4);
    }),
    ("timid", "@C....", |stage| {
        // The hero's blow of 10,000 leaves it 1 HP.
        stage.monster(0).body.hp = 10_001;
        stage.monster(0).body.max_hp = 10_001;
        stage.step(Dir::Right);
        assert!(has_event!(stage, Event::Fled(_)));
        stage.wait(9);
        assert_eq!(stage.monster(0).mood, Mood::Fleeing);
        assert_eq!(stage.monster(0).body.pos.x, 6);
    }),
    ("disguised", "@X", |stage| {
        stage.wait(9);
        assert_eq!(stage.view().monsters().len(), 0);
        assert_eq!(stage.view().loot_count(), 1);
        stage.step(Dir::Right);
        assert!(has_event!(stage, Event::Unmasked(_)));
        assert!(!has_event!(stage, Event::Attacked { by: Who::Hero, .. }));
        assert_eq!(stage.view().monsters().len(), 1);
        assert_eq!(stage.view().loot_count(), 0);
    }),
    ("resident", "@#........ .#........ .#........", |stage| {
        let mut rules = stage.view().rules().clone();
        rules.spawn.wanderer_turns = "1".parse().unwrap();
        // Only the mole and the nymph could wander in, and the nymph is a resident.
        let mut kinds = Vec::new();
        for (&name, kind) in rules.monsters.iter() {
            let mut kind = kind.clone();
            kind.min_depth = 1;
            kind.weight = if name == id("nymph") || name == id("mole") {
                1
            } else {
                0
            };
            kinds.push((name, kind));
        }
        rules.monsters = kinds.into_iter().collect();
        stage.act(Action::ApplyRules(Box::new(rules)));
        stage.wait(15);
        assert_eq!(stage.level().monsters.len(), 15);
        assert_eq!(stage.count_monsters("mole"), 15);
    }),
    // The remaining traits belong to `undercroft`, so their scenarios set up stages of their own.
    ("beast", "@.", |stage| {
        for (kind, gets_through) in [("rat", false), ("orc", true)] {
            *stage = Stage::undercroft("@.|..", &[('|', "door")]);
            stage.summon(kind, 5, 1);
            stage.wait(5);
            assert_eq!(stage.has_terrain("open_door", 3, 1), gets_through, "{kind}");
        }
    }),
    ("aquatic", "@.", |stage| {
        *stage = Stage::undercroft("@......~~~", &[('~', "shallow_water")]);
        stage.summon("eel", 10, 1);
        stage.wait(10);
        let (x, y) = stage.monster_pos(0);
        assert!(stage.has_terrain("shallow_water", x, y));
    }),
    ("skirmisher", "@.", |stage| {
        *stage = Stage::undercroft("@.........", &[]);
        stage.summon("kobold_slinger", 10, 1);
        stage.wait(20);
        assert!(stage.monster_pos(0).0 > 4, "it keeps its distance");
        assert!(stage.hp() < HERO_HP);
    }),
    ("relentless", "@.", |stage| {
        *stage = Stage::undercroft("@.", &[]);
        stage.summon("hollow_king", 2, 1);
        stage.step(Dir::Right);
        stage.zap("magic_missile", 2, 1);
        assert!(!stage.is_hurt(0));
    }),
];

const ABILITIES: &[Scenario] = &[
    ("aquator", "@A", |stage| {
        let mail = stage.wear("plate_mail");
        assert!(has_event!(stage, Event::Rusted(_)));
        assert!(stage.item(mail).bonus < 0);
        let leather = stage.wear("leather_armor");
        assert!(has_event!(stage, Event::RustResisted(_)));
        assert_eq!(stage.item(leather).bonus, 0);
    }),
    ("bat", "... @B. ...", moves_at_random),
    ("dragon", "@#... ....D", |stage| {
        stage.move_hero(Pos::new(1, 2));
        stage.wait_for(|event| matches!(event, Event::Breathed(_, Some(Element::Fire))));
        assert!(has_event!(
            stage,
            Event::Hurt {
                who: Who::Hero,
                element: Some(Element::Fire),
                ..
            }
        ));
        assert!(stage.hp() < HERO_HP);
    }),
    ("ice_monster", "@I", |stage| {
        stage.wait_for(|event| *event == Event::ConditionBegan(Who::Hero, Condition::Frozen));
        assert!(has_event!(
            stage,
            Event::ConditionEnded(Who::Hero, Condition::Frozen)
        ));
        assert!(stage.view().turn() > 10, "its first hit takes ten turns");
    }),
    ("leprechaun", "@L.", |stage| {
        stage.hero().gold = 5;
        stage.wait_for(|event| matches!(event, Event::StoleGold(_, 5)));
        // It has teleported to the only free cell. One step gets there, and the next kills it.
        for _ in 0..2 {
            stage.step(Dir::Right);
        }
        // It drops what it stole, and a stash of its own, which holds 10 gold or more.
        let dropped: Vec<Loot> = stage
            .level()
            .loot
            .iter()
            .map(|placed| placed.loot)
            .collect();
        assert!(
            matches!(dropped[..], [Loot::Stolen(5), Loot::Coins(10..)]),
            "{dropped:?}"
        );
    }),
    ("medusa", "@....M", |stage| {
        stage.wait_for(|event| matches!(event, Event::Gazed(_)));
        assert!(stage.hero_is(Condition::Confused));
        stage.wait(100);
        assert!(!has_event!(stage, Event::Gazed(_)));
    }),
    ("nymph", "@N.", |stage| {
        stage.give("healing");
        stage.wait_for(|event| matches!(event, Event::StoleItem(..)));
        assert_eq!(stage.view().pack().count(), 0);
        assert_eq!(stage.monster(0).body.pos.x, 3, "it teleports away");
    }),
    ("phantom", "... @P. ...", moves_at_random),
    ("rattlesnake", "@R", |stage| {
        stage.wait_for(|event| matches!(event, Event::StrengthChanged(..0)));
        assert!(stage.view().strength() < HERO_STRENGTH);
    }),
    ("vampire", "@V", |stage| {
        stage.wait_for(|event| matches!(event, Event::MaxHpChanged(..0)));
        assert!(stage.view().hero().max_hp < HERO_HP);
    }),
    ("venus_flytrap", ".@F", |stage| {
        stage.set_terrain("stairs_down", 2, 1);
        stage.wait_for(|event| matches!(event, Event::Grabbed(_)));
        assert_eq!(stage.refusal(Action::Descend), Refusal::Held);
        stage.step(Dir::Right);
        assert!(!stage.hero_is(Condition::Held), "its death lets go");
    }),
    ("wraith", "@W", |stage| {
        stage.hero().level = 3;
        stage.hero().xp = 250;
        let drained = Event::LevelChanged {
            level: 2,
            up: false,
        };
        stage.wait_for(|event| *event == drained);
        assert_eq!(stage.hero().xp, 100, "where level 2 begins");
    }),
    ("yeti", "@..Y", |stage| {
        stage.zap("cold", 4, 1);
        assert!(has_event!(stage, Event::Resisted(Who::Monster(..))));
        assert_eq!(stage.monster(0).body.health_percent(), 100);
    }),
];

/// Asserts that the monster moves. A hunter beside the hero would otherwise stand and fight.
fn moves_at_random(stage: &mut Stage) {
    let mut places = BTreeSet::new();
    for _ in 0..200 {
        stage.wait(1);
        places.insert(stage.monster(0).body.pos);
    }
    assert!(places.len() > 1);
}

#[test]
fn each_trait_and_ability_has_its_result() {
    let rules = rules(RULES);
    for (name, map, scenario) in TRAITS.iter().chain(ABILITIES) {
        println!("{name}");
        scenario(&mut Stage::with_rules(map, rules.clone(), SEED));
    }
}

fn names(scenarios: &[Scenario]) -> BTreeSet<&'static str> {
    scenarios.iter().map(|&(name, ..)| name).collect()
}

#[test]
fn every_trait_and_ability_has_a_scenario() {
    let schema = schema::canonical();
    let monster_schema = &schema["properties"]["monsters"]["additionalProperties"];
    let traits = schema::choices(&monster_schema["properties"]["traits"]["items"]);
    assert_eq!(BTreeSet::from_iter(traits), names(TRAITS));

    for (id, kind) in rules("").monsters.iter() {
        let is_plain = kind.on_hit.is_empty()
            && kind.gaze.is_empty()
            && kind.breath.is_empty()
            && kind.immune.is_empty()
            && kind.erratic == 0;
        assert!(is_plain || names(ABILITIES).contains(id.as_str()), "{id}");
    }
}

#[test]
fn a_cancelled_monster_has_only_its_plain_attack() {
    // The rattlesnake, the medusa, the dragon and the flytrap.
    for map in ["@R", "@M", "@D", "@F"] {
        let mut stage = Stage::new(map, RULES);
        stage.zap("cancellation", 2, 1);
        stage.wait(50);
        for event in &stage.events {
            assert!(matches!(event, Event::Attacked { .. }), "{map}: {event:?}");
        }
    }
}

#[test]
fn a_blind_hero_meets_no_gaze() {
    let mut stage = Stage::new("@..M", RULES);
    stage.hero().body.inflict(Condition::Blind, 99);
    stage.wait(9);
    assert!(!has_event!(stage, Event::Gazed(_)));
}
