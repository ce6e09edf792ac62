use super::{Stage, id, told};
use crate::game::{Action, Event, Who};
use crate::grid::{Dir, Pos};
use crate::rules::Role;
use crate::rules::{Condition, Effect};

/// What holds just after a hero in ring mail has stepped on the trap, one turn after the start.
type Scenario = (&'static str, fn(&mut Stage));

const SCENARIOS: &[Scenario] = &[
    ("arrow_trap", |s| {
        assert!(s.hp() < 100 && s.view().strength() == 10)
    }),
    ("bear_trap", |s| {
        for _ in 0..turns_of(s, "bear_trap") {
            s.step(Dir::Left);
            assert!(told!(s, Event::Struggled));
        }
        s.step(Dir::Left);
        assert_eq!(s.pos(), (1, 1));
    }),
    ("dart_trap", |s| {
        assert!(s.hp() < 100 && s.view().strength() < 10)
    }),
    ("gas_trap", |s| {
        assert_eq!(s.view().turn(), 1 + turns_of(s, "gas_trap"))
    }),
    ("mystery_trap", |s| {
        assert_eq!(s.events, [Event::TrapSprung(Who::Hero, id("mystery_trap"))])
    }),
    ("rust_trap", |s| assert_eq!(s.view().armor(), 2)),
    ("teleport_trap", |s| assert_ne!(s.pos(), (2, 1))),
    ("trapdoor", |s| assert_eq!(s.view().depth(), 2)),
];

const RULES: &str = "player.kit = ['ring_mail']
    items.ring_mail.armor = 3
    traps.bear_trap.effects = [{ type = 'inflict', condition = 'held', turns = 3 }]
    traps.gas_trap.effects = [{ type = 'inflict', condition = 'asleep', turns = 5 }]";

fn turns_of(stage: &Stage, trap: &str) -> u64 {
    let Effect::Inflict { turns, .. } = stage.view().rules().traps[&id(trap)].effects[0].effect
    else {
        panic!()
    };
    turns.max() as u64
}

fn before(trap: &str, toml: &str) -> Stage {
    let mut stage = Stage::new("@...", toml);
    stage.trap(trap, 2, 1, false);
    stage
}

#[test]
fn each_trap_has_its_result() {
    for (trap, scenario) in SCENARIOS {
        println!("{trap}");
        let mut stage = before(trap, RULES);
        stage.step(Dir::Right);
        assert_eq!(stage.events[0], Event::TrapSprung(Who::Hero, id(trap)));
        scenario(&mut stage);
    }
}

#[test]
fn every_trap_has_a_scenario() {
    let rules = super::rules("");
    let covered: Vec<_> = SCENARIOS.iter().map(|scenario| id(scenario.0)).collect();
    assert_eq!(rules.traps.keys().copied().collect::<Vec<_>>(), covered);
}

#[test]
fn a_trap_that_attacks_can_miss_and_is_then_known() {
    let mut stage = before("arrow_trap", "combat.to_hit = 1000");
    stage.step(Dir::Right);
    assert!(told!(stage, Event::Dodged(Who::Hero)) && stage.hp() == 100);
    assert_eq!(stage.view().traps(), [(Pos::new(2, 1), id("arrow_trap"))]);
}

#[test]
fn a_levitating_hero_springs_nothing() {
    let mut stage = before("trapdoor", "");
    stage.hero().body.inflict(Condition::Levitating, 9);
    stage.step(Dir::Right);
    assert_eq!((stage.view().depth(), stage.view().traps().len()), (1, 0));
}

#[test]
fn searching_finds_only_what_is_adjacent() {
    let mut stage = Stage::new("=@..=", "");
    stage.trap("gas_trap", 3, 1, false);
    stage.trap("gas_trap", 4, 1, false);
    stage.act(Action::Search);
    assert_eq!(
        stage.events,
        [Event::FoundDoor, Event::FoundTrap(id("gas_trap"))]
    );
    assert_eq!(
        stage.view().chart().tile(Pos::new(1, 1)).role,
        Role::Doorway
    );
}

#[test]
fn blindness_hinders_searching() {
    let mut stage = Stage::new("@=", "hazards.impaired_search_percent = 0");
    stage.hero().body.inflict(Condition::Blind, 9);
    stage.act(Action::Search);
    assert_eq!(stage.events, []);
}
