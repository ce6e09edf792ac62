//! The shipped monsters' abilities and traits. Their plain blows do no damage here.

use std::collections::BTreeSet;

use super::{Stage, id, rules, told};
use crate::config::schema;
use crate::game::{Action, Event, LootView, Refusal, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Element, Id, MonsterKind};
use crate::world::{Loot, Mood};

const RULES: &str = "spawn.damage_percent = 0
    player.fists = 10000
    combat.freeze_limit = 1000
    monsters.kestrel.speed = 100
    monsters.ice_monster.speed = 10
    monsters.troll.speed = 100";

/// The trait or kind shown, the map, and the scenario.
type Scenario = (&'static str, &'static str, fn(&mut Stage));

const TRAITS: &[Scenario] = &[
    ("mean", "H..@..m", |s| {
        s.monster(0).mood = Mood::Asleep;
        s.monster(1).mood = Mood::Asleep;
        s.wait(2);
        assert_eq!(
            (s.monster(0).mood, s.monster(1).mood),
            (Mood::Hunting, Mood::Asleep)
        );
    }),
    ("flying", "@...K", |s| {
        s.wait(1);
        assert_eq!(s.monster(0).body.pos.x, 3);
        s.wait(1);
        assert!(s.monster(0).body.pos.x == 2 && !told!(s, Event::Attacked { .. }));
    }),
    ("greedy", "@.....O.*", |s| {
        s.wait_for(|event| matches!(event, Event::TookGold(_)));
        assert_eq!(s.level().loot, []);
        s.wait_for(|event| matches!(event, Event::Attacked { .. }));
        s.step(Dir::Right);
        assert!(s.view().loot().any(|it| it.loot == LootView::Gold));
    }),
    ("invisible", "@P", |s| {
        s.wait_for(|event| {
            matches!(
                event,
                Event::Attacked {
                    by: Who::Unseen,
                    ..
                }
            )
        });
        assert_eq!(s.view().monsters(), []);
        s.consume("see_invisible");
        assert_eq!(s.view().monsters().len(), 1);
    }),
    ("regenerates", "@T", |s| {
        s.monster(0).body.hp = 1;
        s.monster(0).body.max_hp = 9;
        s.wait(3);
        assert_eq!(s.monster(0).body.hp, 4);
    }),
    ("stationary", "@..F", |s| {
        s.wait(9);
        assert_eq!(s.monster(0).body.pos.x, 4);
    }),
    ("timid", "@C....", |s| {
        s.monster(0).body.hp = 10_001;
        s.monster(0).body.max_hp = 10_001;
        s.step(Dir::Right);
        assert!(told!(s, Event::Fled(_)));
        s.wait(9);
        assert_eq!(
            (s.monster(0).mood, s.monster(0).body.pos.x),
            (Mood::Fleeing, 6)
        );
    }),
    ("disguised", "@X", |s| {
        s.wait(9);
        assert_eq!((s.view().monsters().len(), s.view().loot_count()), (0, 1));
        s.step(Dir::Right);
        assert!(told!(s, Event::Unmasked(_)) && !told!(s, Event::Attacked { by: Who::Hero, .. }));
        assert_eq!((s.view().monsters().len(), s.view().loot_count()), (1, 0));
    }),
    ("resident", "@#........ .#........ .#........", |s| {
        let mut rules = s.view().rules().clone();
        rules.spawn.wanderer_turns = "1".parse().unwrap();
        let weight = |kind: &Id| u32::from(["nymph", "mole"].contains(&kind.as_str()));
        let kinds = rules.monsters.iter().map(|(id, it)| {
            (
                *id,
                MonsterKind {
                    min_depth: 1,
                    weight: weight(id),
                    ..it.clone()
                },
            )
        });
        rules.monsters = kinds.collect();
        s.act(Action::ApplyRules(Box::new(rules)));
        s.wait(15);
        assert_eq!(
            s.level()
                .monsters
                .iter()
                .map(|it| it.kind)
                .collect::<Vec<_>>(),
            [id("mole"); 15]
        );
    }),
    ("beast", "@.", |s| {
        for (kind, gets_through) in [("rat", false), ("orc", true)] {
            *s = Stage::undercroft("@.|..", &[('|', "door")]);
            s.summon(kind, 5, 1);
            s.wait(5);
            assert_eq!(s.has("open_door", 3, 1), gets_through, "{kind}");
        }
    }),
    ("aquatic", "@.", |s| {
        *s = Stage::undercroft("@......~~~", &[('~', "shallow_water")]);
        s.summon("eel", 10, 1);
        s.wait(10);
        assert!(s.place_of(0).0 >= 8);
    }),
    ("skirmisher", "@.", |s| {
        *s = Stage::undercroft("@.........", &[]);
        s.summon("kobold_slinger", 10, 1);
        s.wait(20);
        assert!(s.place_of(0).0 > 4 && s.hp() < 100);
    }),
    ("relentless", "@.", |s| {
        *s = Stage::undercroft("@.", &[]);
        s.summon("hollow_king", 2, 1);
        s.step(Dir::Right);
        s.zap("magic_missile", 2, 1);
        assert!(!s.is_hurt(0));
    }),
];

const ABILITIES: &[Scenario] = &[
    ("aquator", "@A", |s| {
        let mail = s.wear("plate_mail");
        assert!(told!(s, Event::Rusted(_)) && s.item(mail).bonus < 0);
        let leather = s.wear("leather_armor");
        assert!(told!(s, Event::RustResisted(_)) && s.item(leather).bonus == 0);
    }),
    ("bat", "... @B. ...", strays),
    ("dragon", "@#... ....D", |s| {
        s.put(Pos::new(1, 2));
        s.wait_for(|event| matches!(event, Event::Breathed(_, Some(Element::Fire))));
        assert!(
            told!(
                s,
                Event::Hurt {
                    who: Who::Hero,
                    element: Some(Element::Fire),
                    ..
                }
            ) && s.hp() < 100
        );
    }),
    ("ice_monster", "@I", |s| {
        s.wait_for(|event| *event == Event::ConditionBegan(Who::Hero, Condition::Frozen));
        assert!(
            told!(s, Event::ConditionEnded(Who::Hero, Condition::Frozen)) && s.view().turn() > 10
        );
    }),
    ("leprechaun", "@L.", |s| {
        s.hero().gold = 5;
        s.wait_for(|event| matches!(event, Event::StoleGold(_, 5)));
        (0..2).for_each(|_| s.step(Dir::Right));
        let dropped: Vec<Loot> = s.level().loot.iter().map(|it| it.loot).collect();
        assert!(
            matches!(dropped[..], [Loot::Stolen(5), Loot::Coins(10..)]),
            "{dropped:?}"
        );
    }),
    ("medusa", "@....M", |s| {
        s.wait_for(|event| matches!(event, Event::Gazed(_)));
        assert!(s.is(Condition::Confused));
        s.wait(100);
        assert!(!told!(s, Event::Gazed(_)));
    }),
    ("nymph", "@N.", |s| {
        s.give("healing");
        s.wait_for(|event| matches!(event, Event::StoleItem(..)));
        assert_eq!((s.view().pack().count(), s.monster(0).body.pos.x), (0, 3));
    }),
    ("phantom", "... @P. ...", strays),
    ("rattlesnake", "@R", |s| {
        s.wait_for(|event| matches!(event, Event::StrengthChanged(..0)));
        assert!(s.view().strength() < 10);
    }),
    ("vampire", "@V", |s| {
        s.wait_for(|event| matches!(event, Event::MaxHpChanged(..0)));
        assert!(s.view().hero().max_hp < 100);
    }),
    ("venus_flytrap", ".@F", |s| {
        s.cover("stairs_down", 2, 1);
        s.wait_for(|event| matches!(event, Event::Grabbed(_)));
        assert_eq!(s.refusal(Action::Descend), Refusal::Held);
        s.step(Dir::Right);
        assert!(!s.is(Condition::Held), "its death lets go");
    }),
    ("wraith", "@W", |s| {
        s.hero().level = 3;
        s.hero().xp = 250;
        s.wait_for(|event| {
            *event
                == Event::LevelChanged {
                    level: 2,
                    up: false,
                }
        });
        assert_eq!(s.hero().xp, 100);
    }),
    ("yeti", "@..Y", |s| {
        s.zap("cold", 4, 1);
        assert!(
            told!(s, Event::Resisted(Who::Monster(..)))
                && s.monster(0).body.health_percent() == 100
        );
    }),
];

/// A hunter that is beside the hero has no other reason to move.
fn strays(stage: &mut Stage) {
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
        scenario(&mut Stage::with_rules(map, rules.clone(), 1));
    }
}

#[test]
fn every_trait_and_ability_has_a_scenario() {
    let names = |scenarios: &[Scenario]| {
        scenarios
            .iter()
            .map(|scenario| scenario.0)
            .collect::<BTreeSet<_>>()
    };
    let schema = schema::canonical();
    let traits =
        &schema["properties"]["monsters"]["additionalProperties"]["properties"]["traits"]["items"];
    assert_eq!(BTreeSet::from_iter(schema::choices(traits)), names(TRAITS));
    for (id, it) in rules("").monsters.iter() {
        let has_ability = it.on_hit.len() + it.gaze.len() + it.breath.len() + it.immune.len() > 0
            || it.erratic > 0;
        assert!(
            !has_ability || names(ABILITIES).contains(id.as_str()),
            "{id}"
        );
    }
}

#[test]
fn a_cancelled_monster_has_only_its_blows() {
    for map in ["@R", "@M", "@D", "@F"] {
        let mut stage = Stage::new(map, RULES);
        stage.zap("cancellation", 2, 1);
        stage.wait(50);
        assert!(
            stage
                .events
                .iter()
                .all(|event| matches!(event, Event::Attacked { .. })),
            "{map}"
        );
    }
}

#[test]
fn a_blind_hero_meets_no_gaze() {
    let mut stage = Stage::new("@..M", RULES);
    stage.hero().body.inflict(Condition::Blind, 99);
    stage.wait(9);
    assert!(!told!(stage, Event::Gazed(_)));
}
