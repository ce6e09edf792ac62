//! One scenario for each [`Talent`](crate::rules::Talent), which
//! includes the weapons' attack patterns.

use super::stage::{DUMMY_HP, FIST_DAMAGE, HERO_HP, HERO_STRENGTH, SEED};
use super::{Stage, UNDERCROFT_TOML, has_event, id, rules};
use crate::config::schema;
use crate::game::Event;
use crate::grid::Dir;
use crate::world::Mood;

/// The id of the talent, the map to start on, and a test that passes
/// with the talent but not without.
type Scenario = (&'static str, &'static str, fn(&mut Stage) -> bool);

const SCENARIOS: &[Scenario] = &[
    ("sustain_strength", "@", |stage| {
        stage.consume("sap");
        stage.hero().strength == HERO_STRENGTH
    }),
    ("see_invisible", "@..", |stage| {
        stage.summon("phantom", 3, 1);
        stage.view().monsters().len() == 1
    }),
    ("stealth", "@.H", |stage| {
        stage.monster(0).mood = Mood::Asleep;
        stage.wait(3);
        stage.monster(0).mood == Mood::Asleep
    }),
    // `A` is an aquator, whose hits rust armour.
    ("rustproof", "@A", |stage| {
        let mail = stage.wear("ring_mail");
        stage.wait(20);
        stage.item(mail).bonus >= 0
    }),
    ("pierce", "@dd", |stage| {
        stage.step(Dir::Right);
        stage.is_hurt(0) && stage.is_hurt(1)
    }),
    ("cleave", "d@d", |stage| {
        stage.step(Dir::Right);
        stage.is_hurt(0) && stage.is_hurt(1)
    }),
    ("lunge", "@.d", |stage| {
        stage.step(Dir::Right);
        stage.pos() == (2, 1) && stage.monster(0).body.hp == DUMMY_HP - 2 * FIST_DAMAGE
    }),
    ("reach", "@..d", |stage| {
        stage.step(Dir::Right);
        stage.pos() == (1, 1) && stage.monster(0).body.hp == DUMMY_HP - FIST_DAMAGE
    }),
    ("swim", "@.", |stage| {
        enter(stage, "deep_water").view().turn() == 1
    }),
    ("nimble", "@.", |stage| {
        enter(stage, "thorns").hp() == HERO_HP
    }),
    // `Q` is a quagga, which pushes.
    ("sturdy", "..@Q", |stage| {
        stage.wait(12);
        has_event!(stage, Event::StoodFast(_))
    }),
    // `k` is a kobold that shoots.
    ("deflect", "@....k", |stage| {
        stage.wait(10);
        stage.hp() == HERO_HP
    }),
    ("fireproof", "@.", |stage| {
        enter(stage, "lava").hp() == HERO_HP
    }),
    ("fire_eater", "@.", |stage| {
        stage.hero().body.hp = 50;
        enter(stage, "lava").hp() > 50
    }),
    ("coldproof", "@", |stage| {
        stage.consume("chill");
        stage.hp() == HERO_HP
    }),
    ("grounded", "@", |stage| {
        stage.consume("shock");
        stage.hp() == HERO_HP
    }),
    ("breathless", "@.", |stage| {
        enter(stage, "poison_gas").hp() == HERO_HP
    }),
    ("darkvision", "@....d", |stage| {
        stage.level().rooms[0].dark = true;
        stage.forget_and_look();
        stage.view().monsters().len() == 1
    }),
];

/// Lays the terrain beside the hero, and steps into it.
fn enter<'a>(stage: &'a mut Stage, terrain: &str) -> &'a mut Stage {
    stage.set_terrain(terrain, 2, 1);
    stage.step(Dir::Right);
    stage
}

#[test]
fn each_talent_has_its_result() {
    let perks: String = SCENARIOS
        .iter()
        .map(|(talent, ..)| format!("perks.has_{talent}.powers = ['{talent}']\n"))
        .collect();
    let rules = rules(&format!(
        "{UNDERCROFT_TOML}{perks}
        items.sap = {{ class = 'potion', effects = [{{ type = 'lose_strength', amount = 1 }}] }}
        items.chill = {{ class = 'potion', effects = [{{ type = 'damage', amount = 1, element = 'cold' }}] }}
        items.shock = {{ class = 'potion', effects = [{{ type = 'damage', amount = 1, element = 'lightning' }}] }}
        monsters.bombardier.glyph = 'x'
        monsters.quagga.damage = 1"
    ));
    for (talent, map, happens) in SCENARIOS {
        let mut with = Stage::with_rules(map, rules.clone(), SEED);
        let mut without = Stage::with_rules(map, rules.clone(), SEED);
        with.hero().perks.push(id(&format!("has_{talent}")));
        assert!(happens(&mut with), "{talent} does nothing");
        assert!(!happens(&mut without), "{talent} is not needed");
    }
}

#[test]
fn every_talent_has_a_scenario() {
    let schema = schema::canonical();
    let talents =
        &schema["properties"]["perks"]["additionalProperties"]["properties"]["powers"]["items"];
    assert_eq!(
        Vec::from_iter(schema::choices(talents)),
        Vec::from_iter(SCENARIOS.iter().map(|&(talent, ..)| talent))
    );
}

#[test]
fn weapons_bring_their_patterns() {
    let hits_first_and_last = |weapon: &str, map: &str| {
        let mut stage = Stage::undercroft(map, &[]);
        stage.wear(weapon);
        stage.step(Dir::Right);
        let last = stage.view().monsters().len() - 1;
        stage.is_hurt(0) && stage.is_hurt(last)
    };
    let patterns = [
        ("axe", "battle_axe", "d@d"),
        ("spear", "pike", "@dd"),
        ("rapier", "estoc", "@.d"),
        ("whip", "chain_whip", "@..d"),
    ];
    for (weapon, better_weapon, map) in patterns {
        assert!(hits_first_and_last(weapon, map), "{weapon}");
        assert!(hits_first_and_last(better_weapon, map), "{weapon}");
        assert!(!hits_first_and_last("mace", map), "{weapon}");
    }
}

#[test]
fn a_dagger_does_triple_damage_to_a_sleeper() {
    for dagger in ["dagger", "stiletto"] {
        let mut stage = Stage::undercroft("@d", &[]);
        stage.wear(dagger);
        let awake = stage
            .view()
            .odds_against(&stage.view().monsters()[0])
            .max_damage;
        stage.monster(0).mood = Mood::Asleep;
        let asleep = stage
            .view()
            .odds_against(&stage.view().monsters()[0])
            .max_damage;
        assert!(asleep >= 3 * awake, "{dagger}");
    }
}
