use super::{Stage, id, told};
use crate::game::{Action, Cause, Event, Outcome, Refusal, Who};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::world::Mood;

const ROUNDS: u32 = 3000;
/// The hero has accuracy 1 + 1 + 2 and armour 3 + 2; the dummy has level 3 and armour 6.
const DUEL: &str = "combat = { to_hit = 11, strength_hit = [1], strength_damage = [1] }
    player = { hp = 1000000, kit = [{ item = 'mace', bonus = 2 }, { item = 'ring_mail', bonus = 2 }] }
    items = { mace.damage = '2d4', ring_mail.armor = 3, dart.thrown = '1d3' }
    monsters.dummy = { hp = 1000000, level = 3, armor = 6, damage = '1d6' }";

/// The share of `ROUNDS` that hit and their mean damage.
fn measure(
    stage: &mut Stage,
    round: impl Fn(&mut Stage),
    blow: fn(&Event) -> Option<i32>,
) -> (f64, f64) {
    let mut blows = Vec::new();
    for _ in 0..ROUNDS {
        round(stage);
        blows.extend(stage.events.iter().filter_map(blow));
    }
    (
        blows.len() as f64 / f64::from(ROUNDS),
        f64::from(blows.iter().sum::<i32>()) / blows.len() as f64,
    )
}

#[track_caller]
fn agree(measured: (f64, f64), odds: crate::game::Odds, formula: (f64, f64)) {
    assert_eq!((odds.hit_chance, odds.typical_damage), formula);
    assert!(
        (measured.0 - formula.0).abs() < 0.03 && (measured.1 - formula.1).abs() < 0.2,
        "{measured:?}"
    );
}

#[test]
fn the_heros_hit_rate_agrees_with_the_formula_and_the_odds() {
    for (mood, chance) in [(Mood::Hunting, 0.4), (Mood::Asleep, 0.6)] {
        let mut stage = Stage::new("@d", DUEL);
        stage.monster(0).mood = mood;
        let odds = stage.view().odds_against(&stage.view().monsters()[0]);
        let round = |stage: &mut Stage| {
            stage.monster(0).mood = mood;
            stage.step(Dir::Right);
        };
        let blow = |event: &Event| {
            if let Event::Attacked {
                by: Who::Hero,
                damage,
                ..
            } = event
            {
                *damage
            } else {
                None
            }
        };
        agree(measure(&mut stage, round, blow), odds, (chance, 8.0));
    }
}

#[test]
fn a_monsters_hit_rate_agrees_with_the_formula_and_the_odds() {
    for (held, chance) in [(false, 0.4), (true, 0.6)] {
        let mut stage = Stage::new("@d", DUEL);
        if held {
            stage.hero().body.inflict(Condition::Held, 2 * ROUNDS);
        }
        let odds = stage.view().odds_from(&stage.view().monsters()[0]);
        let blow = |event: &Event| {
            if let Event::Attacked { damage, .. } = event {
                *damage
            } else {
                None
            }
        };
        agree(
            measure(&mut stage, |stage| stage.wait(1), blow),
            odds,
            (chance, 3.5),
        );
    }
}

#[test]
fn a_missiles_hit_rate_agrees_with_the_formula_and_the_odds() {
    let mut stage = Stage::new("@.d", DUEL);
    let darts = stage.give("dart");
    stage.item(darts).count = ROUNDS;
    let odds = stage
        .view()
        .missile_odds(darts, &stage.view().monsters()[0])
        .unwrap();
    let round = |stage: &mut Stage| {
        stage.level().loot.clear();
        stage.act(Action::Throw(darts, Pos::new(3, 1)));
    };
    let blow = |event: &Event| {
        if let Event::MissileHit { damage, .. } = event {
            *damage
        } else {
            None
        }
    };
    agree(measure(&mut stage, round, blow), odds, (0.3, 3.0));
}

#[test]
fn a_kill_gives_experience_and_a_level_gives_hit_points() {
    let mut stage = Stage::new(
        "@m",
        "player = { fists = 10, xp_levels = [12, 13] } \n combat.xp_percent_of_hp = [50]",
    );
    stage.step(Dir::Right);
    assert_eq!(
        stage.log(),
        "You hit the mole for 10. The mole dies. You reach level 2!"
    );
    assert_eq!(
        (
            stage.hero().xp,
            stage.hp(),
            stage.view().tally().kills[&id("mole")]
        ),
        (12, 105, 1)
    );
    assert_eq!((stage.pos(), stage.level().monsters.len()), ((1, 1), 0));
}

#[test]
fn a_round_adds_up_its_attacks_and_grows_with_depth() {
    let toml = "monsters.mole.damage = [3, 5, 0] \n spawn = { damage_per_depth = 0.5, damage_percent = 200 }";
    let mut stage = Stage::new("@m", toml);
    stage.level().depth = 4;
    stage.wait(1);
    assert_eq!(stage.hp(), 100 - 2 * (3 + 1) - 2 * (5 + 1));
}

#[test]
fn death_names_its_cause_and_ends_all_action() {
    let mut stage = Stage::new("m@m", "player.hp = 3");
    stage.wait(1);
    assert_eq!(stage.log(), "The mole hits you for 3. Killed by a mole.");
    assert_eq!(
        stage.view().outcome(),
        Some(Outcome::Died(Cause::Monster(id("mole"))))
    );
    assert_eq!(stage.refusal(Action::Wait), Refusal::GameOver);
}

#[test]
fn a_confusing_touch_passes_to_the_next_monster_hit() {
    let mut stage = Stage::new("@d", "");
    stage.consume("monster_confusion");
    stage.step(Dir::Right);
    assert!(stage.monster(0).body.is(Condition::Confused) && !stage.is(Condition::ConfusingTouch));
}

#[test]
fn a_weapons_effects_reach_what_it_hits() {
    let mut stage = Stage::new(
        "@d",
        "items.mace = { damage = 1, effects = [{ type = 'damage', amount = 9 }] }",
    );
    stage.wear("mace");
    stage.step(Dir::Right);
    assert!(told!(stage, Event::Hurt { damage: 9, .. }));
    assert_eq!((stage.monster(0).body.hp, stage.hp()), (40, 100));
}
