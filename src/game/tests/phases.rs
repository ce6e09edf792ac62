//! Monsters whose fight changes as they are wounded, and damage that goes by maximum HP.

use super::stage::HERO_HP;
use super::{Stage, has_event, id};
use crate::game::{Action, Event};
use crate::grid::Dir;
use crate::scene::Scene;
use crate::world::Mood;

const THREE_PHASES: &str = "
player.fists = 1000
terrain.moss = { layer = 'surface', glyph = ',' }
[monsters.dummy]
hp = 100
phases = [
  { name = 'Calm', effects = [{ type = 'lay', terrain = 'moss', radius = 1 }] },
  { name = 'Cross', hp_percent = 60, message = 'It growls.', abilities = [{ name = 'bite', effects = [{ type = 'damage', amount = 7 }] }] },
  { name = 'Wild', hp_percent = 30, stats = { soak = 50 } },
]";

/// Returns the number of the phase, the count of phases, and the name of the phase.
fn phase_on_screen(stage: &Stage) -> (u32, u32, String) {
    let phase = Scene::without_map(stage.view()).monsters[0].phase.clone();
    let phase = phase.unwrap();
    (phase.number, phase.count, phase.name)
}

#[test]
fn no_blow_skips_a_phase_and_each_brings_its_own_abilities() {
    let mut stage = Stage::new("@d.", THREE_PHASES);
    assert_eq!(phase_on_screen(&stage), (1, 3, "Calm".to_owned()));
    stage.wait(1);
    assert!(stage.has_terrain("moss", 3, 1));
    assert_eq!(stage.hp(), HERO_HP);

    stage.step(Dir::Right);
    assert_eq!(stage.monster(0).body.hp, 60);
    assert!(stage.log().contains("It growls."));
    assert_eq!(phase_on_screen(&stage), (2, 3, "Cross".to_owned()));
    assert_eq!(stage.hp(), HERO_HP - 7);
    let seen = stage.view().monsters()[0];
    assert_eq!(stage.view().worst_attack(&seen).ability, Some(id("bite")));

    stage.step(Dir::Right);
    assert_eq!(stage.monster(0).body.hp, 30);
    assert_eq!(
        stage.hp(),
        HERO_HP - 7,
        "the bite belongs to the second phase"
    );

    stage.step(Dir::Right);
    assert_eq!(stage.count_monsters("dummy"), 0);
}

#[test]
fn an_ability_of_a_phase_replaces_the_monsters_own_of_that_name() {
    let toml = "[monsters.dummy]
        abilities = [{ name = 'thorns', trigger = 'struck', effects = [{ type = 'damage', amount = 20 }] }]
        phases = [{ abilities = [{ name = 'thorns', trigger = 'struck', effects = [{ type = 'damage', amount = 7 }] }] }]";
    let mut stage = Stage::new("@d", toml);
    stage.step(Dir::Right);
    assert_eq!(stage.hp(), 100 - 7);
}

#[test]
fn a_first_phase_that_needs_a_wound_is_the_second_on_screen() {
    let toml = "player.fists = 30\nmonsters.dummy.phases = [{ hp_percent = 50 }]";
    let mut stage = Stage::new("@d", toml);
    assert_eq!(phase_on_screen(&stage), (1, 2, String::new()));
    stage.step(Dir::Right);
    assert!(has_event!(stage, Event::PhaseBegan { .. }));
    assert_eq!(phase_on_screen(&stage), (2, 2, String::new()));
}

#[test]
fn damage_by_percent_follows_the_victim_and_is_less_for_a_guardian() {
    let rod = "items.rod = { class = 'wand', delivery = 'beam', range = 9, charges = 5, \
               effects = [{ type = 'damage', amount = 1, percent = 10 }] }
               tactics.guardian_resistance = 75
               monsters.dummy.hp = 400";
    let mut stage = Stage::new("@.d", rod);
    stage.zap("rod", 3, 1);
    assert_eq!(stage.monster(0).body.hp, 400 - (1 + 40));

    let region = "regions.all = { max_depth = 26, wall = 'wall', floor = 'floor', \
                  corridor = 'corridor', rooms = ['plain'], guardian = 'dummy' }";
    let mut stage = Stage::new("@.d", &format!("{rod}\n{region}"));
    stage.zap("rod", 3, 1);
    // The guardian resists three quarters of the 40.
    assert_eq!(stage.monster(0).body.hp, 400 - (1 + 10));
}

#[test]
fn only_the_best_stealth_catches_a_watchful_monster_unaware() {
    for (stealth, is_caught) in [(2, false), (1, true)] {
        let toml = format!("stealth.range = {stealth}\nmonsters.dummy.traits = ['watchful']");
        let mut stage = Stage::new("@......d", &toml);
        stage.put_monsters_to_sleep();
        let mut was_surprised = false;
        while !stage.is_hurt(0) {
            stage.step(Dir::Right);
            was_surprised |= has_event!(stage, Event::Surprised(_));
        }
        assert_eq!(was_surprised, is_caught, "stealth {stealth}");
    }
}

#[test]
fn an_announced_blow_leaves_a_way_out_of_a_corridor() {
    for shape in ["blast", "line", "cone", "burst"] {
        let toml = format!(
            "fairness.way_out = true
             monsters.dummy.abilities = [{{ name = 'boom', shape = '{shape}', range = 6, radius = 3, \
             windup = 1, cooldown = 9, effects = [{{ type = 'damage', amount = 9 }}] }}]"
        );
        let mut stage = Stage::new("....@d", &toml);
        stage.wait(1);
        assert!(stage.view().is_hero_marked(), "{shape}");
        assert_eq!(stage.view().safe_steps(), [Dir::Left], "{shape}");
        stage.step(Dir::Left);
        assert_eq!(stage.hp(), HERO_HP, "{shape}");
    }
}

#[test]
fn a_pack_can_stand_together() {
    let mut stage = Stage::new("@m.....m", "tactics.packs_stand_together = true");
    stage.put_monsters_to_sleep();
    let leader = stage.monster(0).id;
    stage.monster(0).leader = Some(leader);
    stage.monster(1).leader = Some(leader);
    stage.act(Action::Move(Dir::Right));
    assert_eq!(stage.monster(1).mood, Mood::Hunting);
}

#[test]
fn a_monster_that_is_left_alone_heals_to_where_its_phase_began() {
    let mut stage = Stage::new("@#d", THREE_PHASES);
    stage.monster(0).phases_begun = 2;
    stage.monster(0).body.hp = 40;
    stage.wait(90);
    assert_eq!(stage.monster(0).body.hp, 60);
}
