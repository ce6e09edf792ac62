//! The ground of `undercroft`. It treats the hero and monsters alike.

use super::{Stage, id, told};
use crate::game::resolve::effects::terrain_change;
use crate::game::{Action, Event, Refusal, Who};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::world::{Loot, Placed};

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

fn stage(map: &str) -> Stage {
    Stage::undercroft(map, LEGEND)
}

fn is_on_fire(stage: &mut Stage, index: usize) -> bool {
    stage.monster(index).body.is(Condition::Burning)
}

#[test]
fn a_door_blocks_sight_until_opened_and_can_be_shut() {
    let mut s = stage("@|.d");
    assert_eq!(s.view().monsters(), []);
    s.step(Dir::Right);
    s.step(Dir::Left);
    assert_eq!(s.view().monsters().len(), 1);
    s.act(Action::Close(Dir::Right));
    assert_eq!(s.view().monsters(), []);
    assert_eq!(
        s.refusal(Action::Close(Dir::Right)),
        Refusal::NothingToClose
    );
}

#[test]
fn a_door_stops_gas_and_burns() {
    let mut s = stage("@....|..");
    s.cover("poison_gas", 7, 1);
    s.wait(4);
    assert!(s.has("poison_gas", 8, 1) && !s.has("poison_gas", 5, 1));
    s.hero().class = Some(id("mage"));
    s.power("flame", 6, 1);
    s.wait(60);
    assert!(!s.has("door", 6, 1));
}

#[test]
fn foliage_blocks_sight_but_not_walking_until_anyone_treads_it() {
    let mut s = stage("@7.d");
    assert_eq!(s.view().monsters(), []);
    s.step(Dir::Right);
    s.step(Dir::Left);
    assert_eq!(s.view().monsters().len(), 1);
    let mut s = stage("@..7m");
    s.wait(2);
    assert!(s.has("trampled_foliage", 4, 1));
}

#[test]
fn fire_spreads_through_straw_burns_whoever_is_in_it_and_dies_to_ash() {
    let mut s = stage(r#"@""d"" """""" """""""#);
    s.cover("straw", 1, 1);
    s.cover("straw", 4, 1);
    s.cover("fire", 6, 3);
    s.wait(12);
    assert!(s.hp() < 100 && s.is_hurt(0));
    s.wait(60);
    assert!(s.count("fire") == 0 && s.count("ash") > 12);
}

#[test]
fn fire_lights_the_dark() {
    let mut s = stage("@.........d");
    s.level().rooms[0].dark = true;
    s.look_afresh();
    assert_eq!(s.view().monsters(), []);
    s.cover("fire", 10, 1);
    assert_eq!(s.view().monsters().len(), 1);
}

#[test]
fn water_puts_out_whoever_burns() {
    let mut s = stage("@~~m");
    s.hero().body.inflict(Condition::Burning, 50);
    s.monster(0).body.inflict(Condition::Burning, 50);
    s.step(Dir::Right);
    assert!(!s.is(Condition::Burning) && !is_on_fire(&mut s, 0));
}

#[test]
fn water_boils_to_steam_that_scalds() {
    let mut s = stage("@~d");
    s.cover("shallow_water", 3, 1);
    s.hero().class = Some(id("mage"));
    s.power("flame", 3, 1);
    let hp = s.monster(0).body.hp;
    assert!(s.has("steam", 3, 1) && s.has("shallow_water", 3, 1));
    s.wait(3);
    assert!(s.monster(0).body.hp < hp && s.hp() < 100);
}

#[test]
fn a_vent_gives_warning_before_it_scalds() {
    let mut s = stage("@.");
    s.cover("vent", 1, 1);
    assert!((0..500).any(|_| {
        s.wait(1);
        s.has("hiss", 1, 1)
    }));
    s.wait(1);
    assert_eq!(s.hp(), 100);
    s.wait_for(|event| matches!(event, Event::Hurt { who: Who::Hero, .. }));
    assert!(s.has("steam", 1, 1));
}

#[test]
fn nothing_carries_the_hero_behind_bars() {
    let mut s = stage(".@3..");
    s.hero().class = Some(id("ranger"));
    assert_eq!(
        s.refusal(Action::Power(id("vault"), Pos::new(4, 1))),
        Refusal::NoWayBack
    );
    s.hero().perks.push(id("blink"));
    s.power("blink", 2, 1);
    assert!(s.pos().0 < 3);
    for kind in ["drowned_monk", "chain_devil"] {
        let mut s = stage("@3..");
        s.summon(kind, 4, 1);
        s.wait_for(|event| matches!(event, Event::Invoked { .. }));
        assert_eq!(s.pos(), (1, 1), "{kind}");
    }
}

#[test]
fn cold_makes_ice_of_water_and_stone_of_lava() {
    let mut s = stage("@{.}");
    s.hero().class = Some(id("mage"));
    s.power("frost", 4, 1);
    assert!(s.has("ice", 2, 1) && s.has("obsidian", 4, 1));
    let turn = s.view().turn();
    (0..3).for_each(|_| s.step(Dir::Right));
    assert_eq!((s.view().turn() - turn, s.hp()), (3, 100));
}

#[test]
fn lightning_runs_through_water_to_all_who_stand_in_it() {
    let mut s = stage("@~d ~~~ d.d");
    [(1, 1), (3, 1), (1, 3)]
        .into_iter()
        .for_each(|(x, y)| s.cover("shallow_water", x, y));
    s.hero().perks.push(id("thunderclap"));
    s.power("thunderclap", 3, 1);
    assert_eq!(
        (s.hp() < 100, s.is_hurt(0), s.is_hurt(1), s.is_hurt(2)),
        (true, true, true, false)
    );
}

#[test]
fn deep_water_is_slow_for_both_and_hides_swimmers() {
    let mut s = stage("@{.");
    s.step(Dir::Right);
    assert_eq!(s.view().turn(), 2);
    let mut s = stage("@.{{{{m");
    s.wait(4);
    assert_eq!(s.place_of(0), (5, 1));
    let mut s = stage("@.......{{");
    s.summon("eel", 10, 1);
    assert_eq!(s.view().monsters(), []);
}

#[test]
fn a_chasm_drops_the_hero_a_floor_and_rids_the_hero_of_a_foe() {
    let mut s = stage("@m;");
    s.power("shove", 2, 1);
    assert!(told!(s, Event::Fell(Who::Monster(..))) && s.view().monsters().is_empty());
    s.step(Dir::Right);
    s.step(Dir::Right);
    assert!(s.view().depth() == 2 && s.hp() < 100);
}

#[test]
fn a_burnt_bridge_drops_whoever_is_on_it() {
    let mut s = stage("@.---.");
    s.summon("dummy", 4, 1);
    s.throw("wildfire", 4, 1);
    s.wait(30);
    assert!(s.view().monsters().is_empty() && !s.has("bridge", 4, 1));
}

#[test]
fn lava_burns_both_and_monsters_go_round_it() {
    let mut s = stage("@m}");
    s.monster(0).body = crate::world::Creature::new(Pos::new(2, 1), 90);
    s.power("shove", 2, 1);
    assert!(s.monster(0).body.hp < 82 && is_on_fire(&mut s, 0));
    let mut s = stage("@}}m ....");
    s.wait(2);
    assert!(!s.is_hurt(0) && s.place_of(0) == (2, 2));
    s.step(Dir::Right);
    assert!(s.hp() <= 92 && s.is(Condition::Burning));
}

#[test]
fn levitation_crosses_anything() {
    let mut s = stage("@};{.");
    s.consume("levitation");
    (0..4).for_each(|_| s.step(Dir::Right));
    assert_eq!((s.pos(), s.view().depth(), s.view().turn()), ((5, 1), 1, 5));
}

#[test]
fn a_web_holds_both() {
    let mut s = stage("@%..");
    s.step(Dir::Right);
    s.step(Dir::Right);
    assert!(told!(s, Event::Struggled) && s.pos() == (2, 1));
    let mut s = stage("@m..%#");
    s.monster(0).body = crate::world::Creature::new(Pos::new(2, 1), 90);
    s.power("shove", 2, 1);
    assert!(s.monster(0).body.is(Condition::Stuck));
}

#[test]
fn a_struck_cask_spills_oil_that_flares_all_at_once() {
    let mut s = stage("@....(.d");
    s.throw("dart", 6, 1);
    assert_eq!(s.count("oil"), 5);
    s.hero().class = Some(id("mage"));
    s.put(Pos::new(1, 1));
    s.power("flame", 4, 1);
    assert!(s.count("oil") == 0 && is_on_fire(&mut s, 0));
}

#[test]
fn a_cask_in_a_fire_explodes() {
    let mut s = stage("@...(. .....d");
    s.hero().class = Some(id("mage"));
    s.power("flame", 5, 1);
    assert!(s.log().contains("explodes") && s.monster(0).body.hp <= 45);
}

#[test]
fn a_brazier_tips_away_from_whoever_knocks_it() {
    let mut s = stage("@!d");
    s.step(Dir::Right);
    assert!(s.is_hurt(0) && s.hp() == 100 && !s.has("brazier", 2, 1));
}

#[test]
fn a_pod_bursts_into_spores_that_confuse_both() {
    let mut s = stage("@2d");
    s.step(Dir::Right);
    assert!(s.is(Condition::Confused) && s.monster(0).body.is(Condition::Confused));
}

#[test]
fn poison_gas_spreads_hurts_both_and_thins_out() {
    let mut s = stage("@...d ..... .....");
    s.throw("poison", 3, 1);
    s.wait(8);
    assert!(s.hp() < 100 && s.is_hurt(0));
    s.wait(20);
    assert_eq!(s.count("poison_gas"), 0);
}

#[test]
fn smoke_blocks_sight_both_ways() {
    let mut s = stage("@......");
    s.summon("kobold_slinger", 7, 1);
    s.monster(0).body.inflict(Condition::Stuck, 9);
    s.cover("smoke", 4, 1);
    s.wait(3);
    assert!(s.view().monsters().is_empty() && s.hp() == 100);
}

#[test]
fn marsh_gas_lingers_and_explodes() {
    let mut s = stage("@555555555d");
    s.cover("marsh_gas", 11, 1);
    s.cover("marsh_gas", 1, 1);
    s.wait(50);
    assert_eq!((s.count("marsh_gas"), s.hp()), (11, 100));
    s.hero().class = Some(id("mage"));
    s.power("flame", 2, 1);
    assert!(s.count("marsh_gas") == 0 && s.hp() <= 95 && s.is_hurt(0));
}

#[test]
fn a_key_opens_a_lock_and_a_lever_raises_a_portcullis() {
    let mut s = stage("/@1.3");
    assert_eq!(
        s.refusal(Action::Move(Dir::Right)),
        Refusal::Locked(id("locked_door"))
    );
    s.hero().keys = 1;
    s.step(Dir::Right);
    assert!(s.has("open_door", 3, 1) && s.hero().keys == 0);
    s.step(Dir::Left);
    assert_eq!(s.count("portcullis"), 0);
}

#[test]
fn keys_and_the_prize_cannot_be_lost_to_the_ground() {
    for (ground, loot) in [
        ("chasm", Loot::Key),
        ("lava", Loot::Prize),
        ("deep_water", Loot::Key),
    ] {
        let mut s = stage("@.... ..... .....");
        s.level().loot.push(Placed::new(Pos::new(3, 2), loot));
        terrain_change::lay(&mut s.game, Pos::new(3, 2), id(ground));
        assert!(s.has(ground, 3, 2));
        assert!(
            matches!(s.level().loot[..], [it] if it.loot == loot && it.pos != Pos::new(3, 2)),
            "{ground}"
        );
    }
}

#[test]
fn a_monster_springs_a_trap() {
    let mut s = stage("@...m");
    s.trap("net_trap", 4, 1, false);
    s.wait(1);
    assert!(
        told!(s, Event::TrapSprung(Who::Monster(..), _)) && s.monster(0).body.is(Condition::Stuck)
    );
}

#[test]
fn terrain_that_feeds_itself_does_not_hang_a_turn() {
    let toml = "terrain.blight = { layer = 'surface', burn_chance = 100, burns_to = 'blight', traits = ['flares'], abilities = [
        { trigger = 'burn', shape = 'burst', radius = 3, effects = [{ type = 'damage', amount = 0, element = 'fire' }] }] }";
    let mut s = Stage::new("@....... ........ ........", toml);
    (2..9).for_each(|x| (1..4).for_each(|y| s.cover("blight", x, y)));
    s.zap("fire", 8, 3);
    assert_eq!((s.view().turn(), s.count("blight")), (1, 21));
}
