//! Every wound knows what dealt it, and who is behind that.

use super::stage::{MOLE_DAMAGE, SEED};
use super::{Stage, id, rules};
use crate::bot::{Bot, BotStyle};
use crate::config::test_rules;
use crate::game::{Action, Cause, Culprit, Event, Means, Outcome, Who, WoundSource};
use crate::grid::{Dir, Pos};
use crate::text::{self, Log, LogQuery, LogTotals};

fn wounds_of_monsters(stage: &Stage) -> Vec<WoundSource> {
    let wounds = stage.events.iter().filter_map(|event| match *event {
        Event::Hurt { who, source, .. } if who != Who::Hero => Some(source),
        _ => None,
    });
    wounds.collect()
}

#[test]
fn the_hero_answers_for_a_fire_wherever_it_spreads_but_not_for_another() {
    let mut stage = Stage::undercroft("@oooooooood", &[('o', "oil")]);
    stage.hero().class = Some(id("mage"));
    stage.set_terrain("oil", 11, 1);
    stage.use_power("flame", 3, 1);
    let wounds = wounds_of_monsters(&stage);
    assert_eq!(wounds[0].cause, Cause::Terrain(id("fire")));
    assert_eq!(wounds[0].culprit, Some(Culprit::Hero));

    let mut stage = Stage::undercroft("@...d", &[]);
    stage.set_terrain("fire", 5, 1);
    stage.wait(1);
    assert_eq!(wounds_of_monsters(&stage)[0].culprit, None);
}

#[test]
fn the_hero_answers_for_the_ground_that_a_shove_ends_on() {
    let mut stage = Stage::undercroft("@mL", &[('L', "lava")]);
    // It must outlive the shove and the collision to be burnt.
    stage.monster(0).body.gain_max_hp(500);
    stage.use_power("shove", 2, 1);
    let wounds = wounds_of_monsters(&stage);
    assert_eq!(wounds[0].means, Means::Ability(id("shove")));
    assert!(wounds.iter().any(|wound| wound.means == Means::Collision));
    let lava = wounds
        .iter()
        .find(|wound| wound.cause == Cause::Terrain(id("lava")));
    assert_eq!(lava.unwrap().culprit, Some(Culprit::Hero));
}

#[test]
fn a_monster_answers_for_the_burns_that_it_starts() {
    let toml = "rules = 'undercroft'
        monsters.dummy.abilities = [{ name = 'spark', range = 5, once = true, effects = [{ type = 'inflict', condition = 'burning', turns = 3 }] }]";
    let mut stage = Stage::with_rules("@..d", rules(toml), SEED);
    stage.wait(3);
    let taken = &stage.view().tally().damage_taken;
    assert_eq!(
        taken.keys().collect::<Vec<_>>(),
        [&Cause::Monster(id("dummy"))]
    );
}

#[test]
fn the_blows_of_an_invisible_monster_are_not_counted_under_its_name() {
    let mut stage = Stage::new("@m", "monsters.mole.traits = ['invisible']");
    stage.wait(1);
    assert_eq!(
        stage.view().tally().damage_taken[&Cause::Unseen],
        MOLE_DAMAGE as u64
    );
}

#[test]
fn each_blow_of_the_fatal_turn_knows_the_hp_that_it_left() {
    let mut stage = Stage::new("m@m .m.", "player.hp = 7");
    stage.wait(1);
    let hp_left = stage.events.iter().filter_map(|event| match *event {
        Event::Attacked { hp_left, .. } => hp_left,
        _ => None,
    });
    assert_eq!(
        hp_left.collect::<Vec<i32>>(),
        [7 - MOLE_DAMAGE, 7 - 2 * MOLE_DAMAGE, 0]
    );
}

#[test]
fn a_hero_whose_full_health_is_1_hp_has_no_last_stand() {
    let mut stage = Stage::new("@m", "player.hp = 1\nfairness.last_stand = true");
    stage.step(Dir::Right);
    let killer = Cause::Monster(id("mole"));
    assert_eq!(stage.view().outcome(), Some(Outcome::Died(killer)));
}

#[test]
fn the_log_and_the_tally_agree_on_every_source() {
    let rules = test_rules("rules = 'undercroft'\nplayer.hp = 400");
    let mut sources_seen = 0;
    for (seed, depth) in [(1, 3), (2, 8), (3, 13), (4, 18), (5, 23), (6, 25)] {
        let mut stage = Stage::at_depth(&rules, seed, depth);
        let mut bot = Bot::new(BotStyle::Routine);
        let mut log = Log::default();
        let mut events = Vec::new();
        for step in 0..500 {
            if stage.view().outcome().is_some() {
                break;
            }
            let action = bot.next(stage.view(), &events);
            events = stage.game.act(action).unwrap_or_default();
            for message in text::narrate(&events, stage.view(), step) {
                log.push(message);
            }
        }

        for (&cause, &damage) in &stage.view().tally().damage_taken {
            let name = text::names::cause(cause, &rules);
            let entries = log.entries().iter();
            let of_source =
                entries.filter(|entry| entry.message.facts.source.as_deref() == Some(&name));
            assert_eq!(LogTotals::of(of_source).damage_taken, damage, "{name}");

            let query: LogQuery = format!("kind:wound source:{}", name.replace(' ', "_"))
                .parse()
                .unwrap();
            assert!(!query.matching_indices(&log).is_empty(), "{name}");
            sources_seen += 1;
        }
    }
    assert!(sources_seen > 10, "too few wounds to prove anything");
}

#[test]
fn the_log_does_not_repeat_that_the_hero_lit_an_enemys_fire() {
    let mut stage = Stage::undercroft("@.ooood", &[('o', "oil")]);
    stage.hero().class = Some(id("mage"));
    stage.set_terrain("oil", 7, 1);
    stage.use_power("flame", 3, 1);
    let log = stage.log();
    assert!(log.contains("damage from the fire"), "{log}");
    assert!(!log.contains("caused"), "{log}");
}

#[test]
fn a_wand_that_kills_out_of_sight_is_not_said_to_do_nothing() {
    let toml = "monsters.dummy = { hp = 1, traits = ['invisible', 'stationary'] }";
    let mut stage = Stage::new("@.d", toml);
    let wand = stage.give("magic_missile");
    stage.act(Action::Zap(wand, Pos::new(3, 1)));
    let log = stage.log();
    assert!(
        log.contains("is killed") && !log.contains("Nothing"),
        "{log}"
    );
}

#[test]
fn a_swimmer_that_surfaces_to_announce_a_blow_is_named() {
    let mut stage = Stage::undercroft("@..~", &[('~', "deep_water")]);
    stage.summon("eel", 4, 1);
    stage.wait_for(|event| matches!(event, Event::Announced { .. }));
    assert!(stage.log().contains("eel's jolt"), "{}", stage.log());
}

#[test]
fn a_wound_from_an_ability_names_its_monster() {
    let toml = "monsters.dummy.abilities = [{ name = 'slam', range = 5, effects = [{ type = 'damage', amount = 3 }] }]";
    let mut stage = Stage::new("@..d", toml);
    stage.wait(1);
    assert!(
        stage
            .log()
            .contains("The dummy uses slam, hitting you for 3"),
        "{}",
        stage.log()
    );
}

#[test]
fn an_item_that_enchants_twice_gives_one_message() {
    let mut stage = Stage::new(
        "@",
        "items.enchant_weapon.effects = ['enchant_weapon', 'enchant_weapon']",
    );
    stage.wear("mace");
    stage.consume("enchant_weapon");
    assert_eq!(stage.log().matches("shines").count(), 1);
}
