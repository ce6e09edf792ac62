//! Every way to move a creature respects what it is and where it lands.

use super::stage::SEED;
use super::{Stage, UNDERCROFT_TOML, id, rules};
use crate::grid::Dir;
use crate::rules::{Condition, Faction};

const MOVERS: [&str; 5] = ["push", "pull", "swap", "teleport", "blink"];

/// Starts a game in which the hero has a power for each way to move or change a monster.
fn with_powers(map: &str) -> Stage {
    let toml = format!(
        "{UNDERCROFT_TOML}
        monsters.rock = {{ glyph = 'R', hp = 50, damage = 0, weight = 0, speed = 1, powers = ['sturdy'] }}
        monsters.fish = {{ glyph = 'f', hp = 50, damage = 0, weight = 10000, speed = 1, traits = ['aquatic'] }}
        classes.fighter.abilities = [
            {{ name = 'push', range = 9, effects = [{{ type = 'push', cells = 3 }}] }},
            {{ name = 'pull', range = 9, effects = ['pull'] }},
            {{ name = 'swap', range = 9, effects = ['swap'] }},
            {{ name = 'teleport', range = 9, effects = ['teleport'] }},
            {{ name = 'blink', range = 9, effects = [{{ type = 'blink', range = 3 }}] }},
            {{ name = 'polymorph', range = 9, effects = ['polymorph'] }},
        ]"
    );
    let mut stage = Stage::with_rules(map, rules(&toml), SEED);
    // A teleport lands only where one can walk to from the entrance.
    stage.level().entrance = stage.view().pos();
    stage
}

#[test]
fn the_sturdy_and_the_stationary_cannot_be_pushed_pulled_or_swapped() {
    for kind in ["rock", "dummy"] {
        for power in ["push", "pull", "swap"] {
            let mut stage = with_powers("@......");
            stage.summon(kind, 4, 1);
            stage.use_power(power, 4, 1);
            assert_eq!(stage.monster_pos(0), (4, 1), "{power} at {kind}");
            assert!(stage.log().contains("does not budge"), "{}", stage.log());
        }
    }
}

#[test]
fn nothing_moves_an_aquatic_monster_out_of_the_water() {
    for power in MOVERS {
        let mut stage = with_powers("@....... ........");
        stage.set_terrain("shallow_water", 4, 1);
        stage.set_terrain("shallow_water", 5, 1);
        stage.summon("fish", 4, 1);
        stage.use_power(power, 4, 1);
        let (x, y) = stage.monster_pos(0);
        assert!(stage.has_terrain("shallow_water", x, y), "{power}");
    }
}

#[test]
fn nothing_on_land_is_turned_into_an_aquatic_monster() {
    // By its huge weight, the fish would nearly always be picked if it were allowed.
    let mut stage = with_powers("@....");
    stage.summon("rock", 4, 1);
    stage.use_power("polymorph", 4, 1);
    assert_eq!(stage.count_monsters("rock"), 0);
    assert_eq!(stage.count_monsters("fish"), 0);
}

#[test]
fn a_pulled_monster_springs_the_trap_that_it_lands_on() {
    let mut stage = with_powers("@....m");
    stage.place_hidden_trap("gas_trap", 2, 1);
    stage.use_power("pull", 6, 1);
    assert!(stage.view().knows_trap_at(crate::grid::Pos::new(2, 1)));
}

#[test]
fn an_ally_that_changes_places_with_the_hero_meets_the_ground() {
    let mut stage = Stage::undercroft("@..", &[]);
    stage.set_terrain("web", 1, 1);
    let hound = stage.summon("hound", 2, 1);
    stage.monster(hound).faction = Faction::Hero;
    stage.step(Dir::Right);
    assert!(stage.monster(hound).body.is(Condition::Stuck));
}

#[test]
fn the_hero_cannot_change_places_with_a_stationary_ally() {
    let mut stage = Stage::undercroft("@d.", &[]);
    stage.monster(0).faction = Faction::Hero;
    stage.step(Dir::Right);
    assert_eq!(stage.pos(), (1, 1));
    assert_eq!(stage.monster(0).kind, id("dummy"));
}
