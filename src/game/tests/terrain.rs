//! The terrain of `undercroft`, which treats the hero and monsters alike.

use super::stage::HERO_HP;
use super::{Stage, has_event, id};
use crate::game::resolve::effects::terrain_change;
use crate::game::{Action, Cause, Event, Refusal, Victim, Who};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::world::{Creature, Loot, PlacedLoot};

/// The glyphs of these tests' maps. `-` is a bridge over a chasm.
const LEGEND: &[(char, &str)] = &[
    ('|', "door"),
    ('"', "straw"),
    ('7', "foliage"),
    ('~', "shallow_water"),
    ('{', "deep_water"),
    (';', "chasm"),
    ('-', "chasm"),
    ('-', "bridge"),
    ('}', "lava"),
    ('%', "web"),
    ('`', "oil"),
    ('(', "cask"),
    ('!', "brazier"),
    ('2', "spore_pod"),
    ('5', "marsh_gas"),
    ('1', "locked_door"),
    ('3', "portcullis"),
    ('/', "lever"),
];

fn stage_on(map: &str) -> Stage {
    Stage::undercroft(map, LEGEND)
}

/// Whether the terrain wounded this victim during the last action.
fn was_wounded_by(stage: &Stage, terrain: &str, victim: Victim) -> bool {
    let cause = Cause::Terrain(id(terrain));
    let mut wounds = stage.game.last_wounds().iter();
    wounds.any(|wound| wound.victim == victim && wound.source.cause == cause)
}

fn is_on_fire(stage: &mut Stage, index: usize) -> bool {
    stage.monster(index).body.is(Condition::Burning)
}

#[test]
fn a_door_blocks_sight_until_opened_and_can_be_shut() {
    let mut stage = stage_on("@|.d");
    assert_eq!(stage.view().monsters(), []);
    stage.step(Dir::Right);
    stage.step(Dir::Left);
    assert_eq!(stage.view().monsters().len(), 1);
    stage.act(Action::Close(Dir::Right));
    assert_eq!(stage.view().monsters(), []);
    assert_eq!(
        stage.refusal(Action::Close(Dir::Right)),
        Refusal::NothingToClose
    );
}

#[test]
fn a_door_stops_gas_and_burns() {
    let mut stage = stage_on("@....|..");
    stage.set_terrain("poison_gas", 7, 1);
    stage.wait(4);
    assert!(stage.has_terrain("poison_gas", 8, 1));
    assert!(!stage.has_terrain("poison_gas", 5, 1));
    stage.hero().class = Some(id("mage"));
    stage.use_power("flame", 6, 1);
    stage.wait(60);
    assert!(!stage.has_terrain("door", 6, 1));
}

#[test]
fn foliage_blocks_sight_but_not_walking_until_anyone_treads_it() {
    let mut stage = stage_on("@7.d");
    assert_eq!(stage.view().monsters(), []);
    stage.step(Dir::Right);
    stage.step(Dir::Left);
    assert_eq!(stage.view().monsters().len(), 1);
    let mut stage = stage_on("@..7m");
    stage.wait(2);
    assert!(stage.has_terrain("trampled_foliage", 4, 1));
}

#[test]
fn fire_spreads_through_straw_burns_whoever_is_in_it_and_dies_to_ash() {
    let mut stage = stage_on(r#"@""d"" """""" """""""#);
    stage.set_terrain("straw", 1, 1);
    stage.set_terrain("straw", 4, 1);
    stage.set_terrain("fire", 6, 3);
    // The hero has to live to see the fire die down.
    stage.hero().body.inflict(Condition::Shielded, 99);
    stage.wait(12);
    assert!(stage.hp() < HERO_HP);
    assert!(stage.count_monsters("dummy") == 0 || stage.is_hurt(0));
    stage.wait(60);
    assert_eq!(stage.count_terrain("fire"), 0);
    assert!(stage.count_terrain("ash") > 12, "most of the 18 cells");
}

#[test]
fn fire_lights_the_dark() {
    let mut stage = stage_on("@.........d");
    stage.level().rooms[0].dark = true;
    stage.forget_and_look();
    assert_eq!(stage.view().monsters(), []);
    stage.set_terrain("fire", 10, 1);
    assert_eq!(stage.view().monsters().len(), 1);
}

#[test]
fn water_puts_out_whoever_burns() {
    let mut stage = stage_on("@~~m");
    stage.hero().body.inflict(Condition::Burning, 50);
    stage.monster(0).body.inflict(Condition::Burning, 50);
    stage.step(Dir::Right);
    assert!(!stage.hero_is(Condition::Burning));
    assert!(!is_on_fire(&mut stage, 0));
}

#[test]
fn water_boils_to_steam_that_scalds() {
    let mut stage = stage_on("@~d");
    stage.set_terrain("shallow_water", 3, 1);
    stage.hero().class = Some(id("mage"));
    stage.use_power("flame", 3, 1);
    let hp = stage.monster(0).body.hp;
    assert!(stage.has_terrain("steam", 3, 1));
    assert!(stage.has_terrain("shallow_water", 3, 1));
    stage.wait(3);
    assert!(stage.monster(0).body.hp < hp);
    assert!(stage.hp() < HERO_HP);
}

#[test]
fn a_vent_gives_warning_before_it_scalds() {
    let mut stage = stage_on("@.");
    stage.set_terrain("vent", 1, 1);
    while !stage.has_terrain("hiss", 1, 1) {
        assert!(stage.view().turn() < 500, "the vent never hisses");
        stage.wait(1);
    }
    stage.wait(1);
    assert_eq!(stage.hp(), HERO_HP);
    stage.wait_for(|event| matches!(event, Event::Hurt { who: Who::Hero, .. }));
    assert!(stage.has_terrain("steam", 1, 1));
}

#[test]
fn nothing_carries_the_hero_behind_bars() {
    let mut stage = stage_on(".@3..");
    stage.hero().class = Some(id("ranger"));
    assert_eq!(
        stage.refusal(Action::Power(id("vault"), Pos::new(4, 1))),
        Refusal::NoWayBack
    );
    stage.hero().perks.push(id("blink"));
    stage.use_power("blink", 2, 1);
    assert!(stage.pos().0 < 3);
    for kind in ["drowned_monk", "chain_devil"] {
        let mut stage = stage_on("@3..");
        stage.summon(kind, 4, 1);
        stage.wait_for(|event| matches!(event, Event::AbilityUsed { .. }));
        assert_eq!(stage.pos(), (1, 1), "{kind}");
    }
}

#[test]
fn cold_makes_ice_of_water_and_stone_of_lava() {
    let mut stage = stage_on("@{.}");
    stage.hero().class = Some(id("mage"));
    stage.use_power("frost", 4, 1);
    assert!(stage.has_terrain("ice", 2, 1));
    assert!(stage.has_terrain("obsidian", 4, 1));
    let turn = stage.view().turn();
    for _ in 0..3 {
        stage.step(Dir::Right);
    }
    assert_eq!(stage.view().turn() - turn, 3);
    assert_eq!(stage.hp(), HERO_HP);
}

#[test]
fn lightning_runs_through_water_to_all_who_stand_in_it() {
    let mut stage = stage_on("@~d ~~~ d.d");
    for (x, y) in [(1, 1), (3, 1), (1, 3)] {
        stage.set_terrain("shallow_water", x, y);
    }
    stage.hero().perks.push(id("thunderclap"));
    stage.use_power("thunderclap", 3, 1);
    assert!(stage.hp() < HERO_HP);
    assert!(stage.is_hurt(0));
    assert!(stage.is_hurt(1));
    assert!(!stage.is_hurt(2), "it stands on dry ground");
}

#[test]
fn deep_water_is_slow_for_hero_and_monster_and_hides_swimmers() {
    let mut stage = stage_on("@{.");
    stage.step(Dir::Right);
    assert_eq!(stage.view().turn(), 2);
    let mut stage = stage_on("@.{{{{m");
    stage.wait(4);
    assert_eq!(stage.monster_pos(0), (5, 1), "two steps in four turns");
    let mut stage = stage_on("@.......{{");
    stage.summon("eel", 10, 1);
    assert_eq!(stage.view().monsters(), []);
}

#[test]
fn a_chasm_drops_the_hero_a_floor_and_rids_the_hero_of_a_foe() {
    let mut stage = stage_on("@m;");
    stage.use_power("shove", 2, 1);
    assert!(has_event!(stage, Event::Fell(Who::Monster(..))));
    assert!(stage.view().monsters().is_empty());
    stage.step(Dir::Right);
    stage.step(Dir::Right);
    assert_eq!(stage.view().depth(), 2);
    assert!(stage.hp() < HERO_HP);
}

#[test]
fn a_burnt_bridge_drops_whoever_is_on_it() {
    let mut stage = stage_on("@.---.");
    stage.summon("dummy", 4, 1);
    stage.throw("wildfire", 4, 1);
    stage.wait(30);
    assert!(stage.view().monsters().is_empty());
    assert!(!stage.has_terrain("bridge", 4, 1));
}

#[test]
fn lava_burns_hero_and_monster_and_monsters_go_round_it() {
    let mut stage = stage_on("@m}");
    stage.monster(0).body = Creature::new(Pos::new(2, 1), 90);
    stage.use_power("shove", 2, 1);
    assert!(was_wounded_by(&stage, "lava", Victim::Enemy(id("mole"))));
    assert!(is_on_fire(&mut stage, 0));
    let mut stage = stage_on("@}}m ....");
    stage.wait(2);
    assert!(!stage.is_hurt(0));
    assert_eq!(stage.monster_pos(0), (2, 2));
    stage.step(Dir::Right);
    assert!(was_wounded_by(&stage, "lava", Victim::Hero));
    assert!(stage.hero_is(Condition::Burning));
}

#[test]
fn levitation_crosses_anything() {
    let mut stage = stage_on("@};{.");
    stage.consume("levitation");
    for _ in 0..4 {
        stage.step(Dir::Right);
    }
    assert_eq!(stage.pos(), (5, 1));
    assert_eq!(stage.view().depth(), 1);
    assert_eq!(stage.view().turn(), 1 + 4, "the potion and four steps");
}

#[test]
fn a_web_holds_hero_and_monster() {
    let mut stage = stage_on("@%..");
    stage.step(Dir::Right);
    stage.step(Dir::Right);
    assert!(has_event!(stage, Event::Struggled));
    assert_eq!(stage.pos(), (2, 1));
    let mut stage = stage_on("@m..%#");
    stage.monster(0).body = Creature::new(Pos::new(2, 1), 90);
    stage.use_power("shove", 2, 1);
    assert!(stage.monster(0).body.is(Condition::Stuck));
}

#[test]
fn a_struck_cask_spills_oil_that_flares_all_at_once() {
    let mut stage = stage_on("@....(.d");
    stage.throw("dart", 6, 1);
    assert_eq!(stage.count_terrain("oil"), 5);
    stage.hero().class = Some(id("mage"));
    stage.move_hero(Pos::new(1, 1));
    stage.use_power("flame", 4, 1);
    assert_eq!(stage.count_terrain("oil"), 0);
    assert!(is_on_fire(&mut stage, 0));
}

#[test]
fn a_cask_in_a_fire_explodes() {
    let mut stage = stage_on("@...(. .....d");
    stage.hero().class = Some(id("mage"));
    stage.use_power("flame", 5, 1);
    assert!(stage.log().contains("explodes"));
    assert!(was_wounded_by(&stage, "cask", Victim::Enemy(id("dummy"))));
}

#[test]
fn a_brazier_tips_away_from_whoever_knocks_it() {
    let mut stage = stage_on("@!d");
    stage.step(Dir::Right);
    assert!(stage.is_hurt(0));
    assert_eq!(stage.hp(), HERO_HP);
    assert!(!stage.has_terrain("brazier", 2, 1));
}

#[test]
fn a_pod_bursts_into_spores_that_confuse_hero_and_monster() {
    let mut stage = stage_on("@2d");
    stage.step(Dir::Right);
    assert!(stage.hero_is(Condition::Confused));
    assert!(stage.monster(0).body.is(Condition::Confused));
}

#[test]
fn poison_gas_spreads_hurts_hero_and_monster_and_thins_out() {
    let mut stage = stage_on("@...d ..... .....");
    stage.throw("poison", 3, 1);
    stage.wait(8);
    assert!(stage.hp() < HERO_HP);
    assert!(stage.is_hurt(0));
    stage.wait(20);
    assert_eq!(stage.count_terrain("poison_gas"), 0);
}

#[test]
fn smoke_blocks_sight_both_ways() {
    let mut stage = stage_on("@......");
    stage.summon("kobold_slinger", 7, 1);
    stage.monster(0).body.inflict(Condition::Stuck, 9);
    stage.set_terrain("smoke", 4, 1);
    stage.wait(3);
    assert!(stage.view().monsters().is_empty());
    assert_eq!(stage.hp(), HERO_HP);
}

#[test]
fn marsh_gas_lingers_and_explodes() {
    let mut stage = stage_on("@555555555d");
    stage.set_terrain("marsh_gas", 11, 1);
    stage.set_terrain("marsh_gas", 1, 1);
    stage.wait(50);
    assert_eq!(stage.count_terrain("marsh_gas"), 11);
    assert_eq!(stage.hp(), HERO_HP);
    stage.hero().class = Some(id("mage"));
    stage.use_power("flame", 2, 1);
    assert_eq!(stage.count_terrain("marsh_gas"), 0);
    assert!(was_wounded_by(&stage, "marsh_gas", Victim::Hero));
    assert!(stage.is_hurt(0));
}

#[test]
fn a_key_opens_a_lock_and_a_lever_raises_a_portcullis() {
    let mut stage = stage_on("/@1.3");
    assert_eq!(
        stage.refusal(Action::Move(Dir::Right)),
        Refusal::Locked(id("locked_door"))
    );
    stage.hero().keys = 1;
    stage.step(Dir::Right);
    assert!(stage.has_terrain("open_door", 3, 1));
    assert_eq!(stage.hero().keys, 0);
    stage.step(Dir::Left);
    assert_eq!(stage.count_terrain("portcullis"), 0);
}

#[test]
fn keys_and_the_prize_cannot_be_lost_to_the_ground() {
    for (ground, loot) in [
        ("chasm", Loot::Key),
        ("lava", Loot::Prize),
        ("deep_water", Loot::Key),
    ] {
        let mut stage = stage_on("@.... ..... .....");
        stage
            .level()
            .loot
            .push(PlacedLoot::new(Pos::new(3, 2), loot));
        terrain_change::lay(&mut stage.game, Pos::new(3, 2), id(ground));
        assert!(stage.has_terrain(ground, 3, 2));
        assert!(
            matches!(stage.level().loot[..], [placed] if placed.loot == loot && placed.pos != Pos::new(3, 2)),
            "{ground}"
        );
    }
}

#[test]
fn a_monster_springs_a_trap() {
    let mut stage = stage_on("@...m");
    stage.place_hidden_trap("net_trap", 4, 1);
    stage.wait(1);
    assert!(has_event!(stage, Event::TrapSprung(Who::Monster(..), _)));
    assert!(stage.monster(0).body.is(Condition::Stuck));
}

#[test]
fn terrain_that_feeds_itself_does_not_hang_a_turn() {
    let toml = "terrain.blight = { layer = 'surface', burn_chance = 100, burns_to = 'blight', traits = ['flares'], abilities = [
        { trigger = 'burn', shape = 'burst', radius = 3, effects = [{ type = 'damage', amount = 0, element = 'fire' }] }] }";
    let mut stage = Stage::new("@....... ........ ........", toml);
    for x in 2..9 {
        for y in 1..4 {
            stage.set_terrain("blight", x, y);
        }
    }
    stage.zap("fire", 8, 3);
    assert_eq!(stage.view().turn(), 1);
    assert_eq!(stage.count_terrain("blight"), 7 * 3);
}
