//! What the forecast says of single actions, and which of its dangers are worth a question.

use super::stage::SEED;
use super::{Stage, id, rules};
use crate::game::{Action, Futility, Hazard, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Faction};

/// A monster that hits for 2, and announces a slam for 40 on the hero's cell.
const SLAMMER: &str = "rules = 'undercroft'
    [monsters.slammer]
    glyph = 'S'
    hp = 500
    damage = 2
    weight = 0
    abilities = [{ name = 'slam', windup = 1, range = 3, effects = [{ type = 'damage', amount = 40 }] }]";

fn under_a_slam(map: &str, slammer_x: i32) -> Stage {
    let mut stage = Stage::with_rules(map, rules(SLAMMER), SEED);
    stage.summon("slammer", slammer_x, 1);
    stage.wait(1);
    assert_eq!(stage.view().marked_cells(), [stage.view().pos()]);
    stage
}

fn slam() -> Hazard {
    Hazard::Blow {
        monster: Some(id("slammer")),
        ability: Some(id("slam")),
    }
}

/// Returns the hazard that the player would be asked about.
fn question(stage: &Stage, action: Action) -> Option<Hazard> {
    let view = stage.view();
    let danger = view.danger_to_confirm(&view.forecast(&action))?;
    Some(danger.hazard)
}

fn as_class(class: &str, map: &str, legend: &[(char, &str)]) -> Stage {
    let mut stage = Stage::undercroft(map, legend);
    stage.hero().class = Some(id(class));
    stage
}

fn power(name: &str, x: i32, y: i32) -> Action {
    Action::Power(id(name), Pos::new(x, y))
}

fn add_hound(stage: &mut Stage, x: i32, y: i32) {
    let hound = stage.summon("hound", x, y);
    stage.monster(hound).faction = Faction::Hero;
}

#[test]
fn a_leap_gets_the_same_question_as_a_step() {
    let mut stage = as_class("ranger", "@.L;.. ......", &[('L', "lava"), (';', "chasm")]);
    stage.place_known_trap("gas_trap", 5, 1);
    let lava = Hazard::Terrain(id("lava"));
    assert_eq!(question(&stage, power("vault", 3, 1)), Some(lava));
    let chasm = Hazard::Terrain(id("chasm"));
    assert_eq!(question(&stage, power("vault", 4, 1)), Some(chasm));
    let trap = Hazard::Trap(id("gas_trap"));
    assert_eq!(question(&stage, power("vault", 5, 1)), Some(trap));
    assert_eq!(question(&stage, power("vault", 5, 2)), None);

    stage.step(Dir::Right);
    assert_eq!(question(&stage, Action::Move(Dir::Right)), Some(lava));
}

#[test]
fn a_hidden_trap_is_not_forecast() {
    let mut stage = Stage::undercroft("@..", &[]);
    stage.place_hidden_trap("gas_trap", 2, 1);
    assert!(
        stage
            .view()
            .forecast(&Action::Move(Dir::Right))
            .is_harmless()
    );
}

#[test]
fn gas_stops_unattended_waiting_but_asks_nothing_of_a_hero_who_is_in_it() {
    let mut stage = Stage::undercroft("@...", &[]);
    stage.set_terrain("poison_gas", 1, 1);
    stage.set_terrain("poison_gas", 2, 1);
    let danger = stage.view().danger_if_unattended(&Action::Wait).unwrap();
    assert_eq!(danger.hazard, Hazard::Terrain(id("poison_gas")));
    assert_eq!(question(&stage, Action::Move(Dir::Right)), None);
}

#[test]
fn harm_that_has_just_reached_the_hero_gets_one_question_if_a_step_escapes_it() {
    for terrain in ["fire", "poison_gas", "steam"] {
        let toml = "rules = 'undercroft'
            terrain.fire.fade_chance = 0";
        let mut stage = Stage::with_rules("@....... ........", rules(toml), 1);
        stage.hero().body.gain_max_hp(500);
        stage.move_hero(Pos::new(3, 1));
        stage.set_terrain(terrain, 3, 1);
        let harm = Hazard::Terrain(id(terrain));
        assert_eq!(question(&stage, Action::Wait), Some(harm));
        assert_eq!(question(&stage, Action::Move(Dir::DownRight)), None);

        stage.wait(1);
        assert_eq!(question(&stage, Action::Wait), None, "{terrain}");
    }
}

#[test]
fn a_pull_or_a_swap_with_nowhere_to_land_is_futile() {
    for effect in ["pull", "swap"] {
        let toml = format!(
            "rules = 'undercroft'
            classes.fighter.abilities = [{{ name = 'move', range = 6, effects = ['{effect}'] }}]"
        );
        let mut stage = Stage::with_rules("@.... .....", rules(&toml), 1);
        stage.set_terrain("shallow_water", 4, 1);
        stage.summon("eel", 4, 1);
        let futility = |stage: &Stage| stage.view().forecast(&power("move", 4, 1)).futility;
        assert!(futility(&stage).is_some(), "{effect}");

        stage.move_hero(Pos::new(2, 1));
        stage.set_terrain("shallow_water", 2, 1);
        stage.set_terrain("shallow_water", 3, 1);
        assert_eq!(futility(&stage), None, "{effect}");
    }
}

#[test]
fn every_way_to_stay_under_a_blow_gets_the_same_question() {
    let mut stage = under_a_slam("@... ....", 3);
    // With a whip in hand, a step to the right is an attack that leaves the hero in place.
    let whip = stage.give("whip");
    let dart = stage.give("dart");
    stage.item(whip).equipped_in = Some(crate::world::EquipSlot::Weapon);
    let slammer = Pos::new(3, 1);
    for action in [
        Action::Wait,
        Action::Search,
        Action::Move(Dir::Right),
        Action::Throw(dart, slammer),
    ] {
        assert_eq!(question(&stage, action.clone()), Some(slam()), "{action:?}");
    }
    assert_eq!(question(&stage, Action::Move(Dir::Down)), None);
    assert_eq!(
        stage.view().safe_steps().len(),
        2,
        "down, and down to the right"
    );
}

#[test]
fn a_shove_that_breaks_the_blow_is_harmless() {
    let stage = under_a_slam("@.... .....", 2);
    assert!(stage.view().forecast(&power("shove", 2, 1)).is_harmless());
}

#[test]
fn a_blow_that_no_step_escapes_gets_no_question() {
    let stage = under_a_slam("@.", 2);
    assert!(!stage.view().forecast(&Action::Wait).is_harmless());
    assert_eq!(question(&stage, Action::Move(Dir::Right)), None);
}

#[test]
fn the_marks_of_an_unseen_caster_count_too() {
    let mut stage = under_a_slam("@... ....", 3);
    stage.monster(0).body.inflict(Condition::Invisible, 9);
    let unknown = Hazard::Blow {
        monster: None,
        ability: None,
    };
    assert_eq!(question(&stage, Action::Wait), Some(unknown));
}

#[test]
fn a_shot_passes_an_ally_but_a_line_of_flame_does_not() {
    let mut stage = as_class("mage", "@...d", &[]);
    add_hound(&mut stage, 3, 1);
    let dart = stage.give("dart");
    let dummy = Pos::new(5, 1);
    let shot = stage.view().forecast(&Action::Throw(dart, dummy));
    assert_eq!(shot.struck, [dummy]);
    assert!(shot.is_harmless());

    let flame = stage.view().forecast(&power("flame", 5, 1));
    assert_eq!(flame.struck, [Pos::new(3, 1), dummy]);
    let danger = stage.view().danger_to_confirm(&flame).unwrap();
    assert_eq!(danger.victim, Who::Monster(id("hound"), Pos::new(3, 1)));
    assert_eq!(danger.hazard, Hazard::OwnAttack);
}

#[test]
fn setting_fire_to_the_oil_underfoot_gets_a_question() {
    let mut stage = as_class("mage", "@oood", &[('o', "oil")]);
    stage.set_terrain("oil", 1, 1);
    let fire = Hazard::Terrain(id("fire"));
    assert_eq!(question(&stage, power("flame", 5, 1)), Some(fire));
}

#[test]
fn swapping_an_ally_into_a_chasm_gets_a_question() {
    let mut stage = Stage::undercroft("@..", &[]);
    stage.hero().body.inflict(Condition::Levitating, 9);
    stage.set_terrain("chasm", 1, 1);
    add_hound(&mut stage, 2, 1);
    let chasm = Hazard::Terrain(id("chasm"));
    assert_eq!(question(&stage, Action::Move(Dir::Right)), Some(chasm));
}

#[test]
fn a_confused_step_beside_lava_gets_a_question() {
    let mut stage = Stage::undercroft("L@.", &[('L', "lava")]);
    stage.hero().body.inflict(Condition::Confused, 9);
    let forecast = stage.view().forecast(&Action::Move(Dir::Right));
    let danger = stage.view().danger_to_confirm(&forecast).unwrap();
    assert!(danger.needs_stumble);
}

#[test]
fn what_a_monster_is_known_to_be_immune_to_is_futile() {
    let mut stage = Stage::undercroft("@....", &[]);
    stage.hero().perks.push(id("beguile"));
    stage.summon("old_tallow", 3, 1);
    let futility = stage.view().forecast(&power("beguile", 3, 1)).futility;
    assert!(
        matches!(futility, Some(Futility::Immune { monster, .. }) if monster == id("old_tallow"))
    );

    stage.summon("rat", 2, 1);
    assert_eq!(
        stage.view().forecast(&power("beguile", 2, 1)).futility,
        None
    );
}

#[test]
fn striking_the_hollow_king_is_futile_but_shoving_him_is_not() {
    let mut stage = Stage::undercroft("@....", &[]);
    stage.summon("hollow_king", 2, 1);
    assert!(
        stage
            .view()
            .forecast(&Action::Move(Dir::Right))
            .futility
            .is_some()
    );
    assert_eq!(stage.view().forecast(&power("shove", 2, 1)).futility, None);
}

#[test]
fn paying_to_mend_what_is_whole_is_futile() {
    let mut stage = Stage::undercroft("@&", &[]);
    stage.hero().gold = 1000;
    stage.step(Dir::Right);
    let mend = Action::Pay(0);
    assert_eq!(
        stage.view().forecast(&mend).futility,
        Some(Futility::NotNeeded)
    );
    stage.hero().strength -= 1;
    assert_eq!(stage.view().forecast(&mend).futility, None);
}

#[test]
fn announced_lightning_marks_the_water_that_it_will_run_through() {
    let toml = SLAMMER
        .replace("windup = 1", "windup = 2")
        .replace("amount = 40", "amount = 40, element = 'lightning'");
    let mut stage = Stage::with_rules("....@...", rules(&toml), SEED);
    for x in 3..=5 {
        stage.set_terrain("shallow_water", x, 1);
    }
    stage.summon("slammer", 8, 1);
    stage.wait(1);
    let pool = [Pos::new(3, 1), Pos::new(4, 1), Pos::new(5, 1)];
    assert_eq!(stage.view().marked_cells(), pool);

    // The cell that the blow is aimed at is now behind the hero.
    stage.step(Dir::Left);
    assert!(stage.view().is_hero_marked());
    let warned_of = stage.view().max_damage_of_marks();
    let hp_before = stage.hp();
    stage.wait(1);
    assert!(warned_of > 0);
    assert_eq!(hp_before - stage.hp(), warned_of);
}
