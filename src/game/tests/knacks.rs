//! One scenario for each [`Talent`](crate::rules::Knack), the patterns of weapons among them.

use super::{Stage, UNDERCROFT_TOML, id, rules, told};
use crate::config::schema;
use crate::game::Event;
use crate::grid::Dir;
use crate::world::Mood;

/// The knack, the map, and what happens with it but not without.
type Scenario = (&'static str, &'static str, fn(&mut Stage) -> bool);

const SCENARIOS: &[Scenario] = &[
    ("sustain_strength", "@", |s| {
        s.consume("sap");
        s.hero().strength == 10
    }),
    ("see_invisible", "@..", |s| {
        s.summon("phantom", 3, 1);
        s.view().monsters().len() == 1
    }),
    ("stealth", "@.H", |s| {
        s.monster(0).mood = Mood::Asleep;
        s.wait(3);
        s.monster(0).mood == Mood::Asleep
    }),
    ("rustproof", "@A", |s| {
        let mail = s.wear("ring_mail");
        s.wait(20);
        s.item(mail).bonus >= 0
    }),
    ("pierce", "@dd", |s| {
        s.step(Dir::Right);
        s.is_hurt(0) && s.is_hurt(1)
    }),
    ("cleave", "d@d", |s| {
        s.step(Dir::Right);
        s.is_hurt(0) && s.is_hurt(1)
    }),
    ("lunge", "@.d", |s| {
        s.step(Dir::Right);
        s.pos() == (2, 1) && s.monster(0).body.hp == 46
    }),
    ("reach", "@..d", |s| {
        s.step(Dir::Right);
        s.pos() == (1, 1) && s.monster(0).body.hp == 48
    }),
    ("swim", "@.", |s| enter(s, "deep_water").view().turn() == 1),
    ("nimble", "@.", |s| enter(s, "thorns").hp() == 100),
    ("sturdy", "..@Q", |s| {
        s.wait(12);
        told!(s, Event::StoodFast(_))
    }),
    ("deflect", "@....k", |s| {
        s.wait(10);
        s.hp() == 100
    }),
    ("fireproof", "@.", |s| enter(s, "lava").hp() == 100),
    ("fire_eater", "@.", |s| {
        s.hero().body.hp = 50;
        enter(s, "lava").hp() > 50
    }),
    ("coldproof", "@", |s| {
        s.consume("chill");
        s.hp() == 100
    }),
    ("grounded", "@", |s| {
        s.consume("shock");
        s.hp() == 100
    }),
    ("breathless", "@.", |s| enter(s, "poison_gas").hp() == 100),
    ("darkvision", "@....d", |s| {
        s.level().rooms[0].dark = true;
        s.look_afresh();
        s.view().monsters().len() == 1
    }),
];

fn enter<'a>(stage: &'a mut Stage, terrain: &str) -> &'a mut Stage {
    stage.cover(terrain, 2, 1);
    stage.step(Dir::Right);
    stage
}

#[test]
fn each_knack_has_its_result() {
    let perks: String = SCENARIOS
        .iter()
        .map(|(knack, ..)| format!("perks.has_{knack}.powers = ['{knack}']\n"))
        .collect();
    let rules = rules(&format!(
        "{UNDERCROFT_TOML}{perks}
        items.sap = {{ class = 'potion', effects = [{{ type = 'lose_strength', amount = 1 }}] }}
        items.chill = {{ class = 'potion', effects = [{{ type = 'damage', amount = 1, element = 'cold' }}] }}
        items.shock = {{ class = 'potion', effects = [{{ type = 'damage', amount = 1, element = 'lightning' }}] }}
        monsters.bombardier.glyph = 'x'
        monsters.quagga.damage = 1"
    ));
    for (knack, map, happens) in SCENARIOS {
        let mut with = Stage::with_rules(map, rules.clone(), 1);
        let mut without = Stage::with_rules(map, rules.clone(), 1);
        with.hero().perks.push(id(&format!("has_{knack}")));
        assert_eq!(
            (happens(&mut with), happens(&mut without)),
            (true, false),
            "{knack}"
        );
    }
}

#[test]
fn every_knack_has_a_scenario() {
    let schema = schema::canonical();
    let knacks =
        &schema["properties"]["perks"]["additionalProperties"]["properties"]["powers"]["items"];
    assert_eq!(
        Vec::from_iter(schema::choices(knacks)),
        Vec::from_iter(SCENARIOS.iter().map(|it| it.0))
    );
}

#[test]
fn weapons_bring_their_patterns() {
    let wielding = |weapon: &str, map: &str| {
        let mut s = Stage::undercroft(map, &[]);
        s.wear(weapon);
        s.step(Dir::Right);
        let last = s.view().monsters().len() - 1;
        s.is_hurt(0) && s.is_hurt(last)
    };
    let patterns = [
        ("axe", "battle_axe", "d@d"),
        ("spear", "pike", "@dd"),
        ("rapier", "estoc", "@.d"),
        ("whip", "chain_whip", "@..d"),
    ];
    for (plain, deep, map) in patterns {
        assert!(
            wielding(plain, map) && wielding(deep, map) && !wielding("mace", map),
            "{plain}"
        );
    }
    for dagger in ["dagger", "stiletto"] {
        let mut s = Stage::undercroft("@d", &[]);
        s.wear(dagger);
        let awake = s.view().odds_against(&s.view().monsters()[0]).max_damage;
        s.monster(0).mood = Mood::Asleep;
        assert!(s.view().odds_against(&s.view().monsters()[0]).max_damage >= 3 * awake);
    }
}
