//! The prize of `undercroft`, its pursuer, the short way up and the score.

use std::sync::Arc;

use super::stage::SEED;
use super::{Stage, UNDERCROFT, has_event, id};
use crate::game::{Action, Event, Outcome};
use crate::grid::Dir;
use crate::rules::Condition;
use crate::text::{self, Log};
use crate::world::Creature;

fn with_the_prize() -> Stage {
    with_the_prize_on_seed(SEED)
}

fn with_the_prize_on_seed(seed: u64) -> Stage {
    let mut stage = Stage::at_depth(&UNDERCROFT, seed, UNDERCROFT.dungeon.floors);
    take_the_prize(&mut stage);
    stage
}

/// Clears the last floor of monsters, and takes the prize.
fn take_the_prize(stage: &mut Stage) {
    stage.remove_monsters(|_| true);
    // On the last floor, the prize lies where the stairs down would be.
    let exit = stage.level().exit;
    stage.move_hero(exit);
    stage.act(Action::PickUp);
}

/// Puts the hero on the stairs up, and takes them.
fn climb(stage: &mut Stage) {
    let entrance = stage.level().entrance;
    stage.remove_monsters(|monster| monster.body.pos.distance(entrance) <= 1);
    stage.move_hero(entrance);
    stage.act(Action::Ascend);
}

fn is_here(stage: &Stage, kind: &str) -> bool {
    stage.count_monsters(kind) > 0
}

#[test]
fn the_way_up_leads_through_the_guardians_floors_where_the_spared_are_waiting() {
    let mut stage = with_the_prize();
    for (depth, guardian) in [
        (20, "bone_regent"),
        (15, "brood_mother"),
        (10, "drowned_abbess"),
        (5, "old_tallow"),
    ] {
        climb(&mut stage);
        assert_eq!(stage.view().depth(), depth, "{depth}");
        assert!(is_here(&stage, guardian), "{depth}");
    }
    climb(&mut stage);
    assert_eq!(stage.view().depth(), 1);
    climb(&mut stage);
    assert_eq!(stage.view().outcome(), Some(Outcome::Won));
}

#[test]
fn the_prize_wakes_a_pursuer_who_follows_to_each_floor() {
    let mut stage = with_the_prize();
    stage.hero().body = Creature::new(stage.view().pos(), 100_000);
    for _ in 0..2 {
        assert!(!is_here(&stage, "hollow_king"));
        stage.wait(UNDERCROFT.climb.pursuer_delay + 1);
        assert!(has_event!(stage, Event::Pursued(_)));
        assert!(is_here(&stage, "hollow_king"));
        climb(&mut stage);
    }
}

#[test]
fn getting_far_outscores_a_fortune_near_the_top() {
    let mut rich = Stage::at_depth(&UNDERCROFT, SEED, 3);
    rich.hero().gold = 1500;
    rich.game.tally.gold_found = 1500;
    assert!(with_the_prize().view().score() > rich.view().score());
}

#[test]
fn going_down_and_up_again_does_not_shake_off_the_pursuer() {
    let mut stage = with_the_prize();
    stage.hero().body = Creature::new(stage.view().pos(), 100_000);
    climb(&mut stage);
    stage.remove_monsters(|_| true);
    stage.wait_for(|event| matches!(event, Event::Pursued(_)));

    stage.act(Action::Descend);
    // Much less than the head start that a new floor would give.
    stage.wait(3);
    assert!(is_here(&stage, "hollow_king"));
}

#[test]
fn waiting_at_each_end_of_the_stairs_does_not_escape_the_pursuers_blows_on_any_floor() {
    let mut stage = with_the_prize();
    stage.hero().body = Creature::new(stage.view().pos(), 100_000);
    while stage.view().depth() > 1 {
        climb(&mut stage);
        stage.remove_monsters(|_| true);
        stage.wait_for(|event| matches!(event, Event::Pursued(_)));

        for stairs in [Action::Descend, Action::Ascend] {
            stage.act(stairs);
            stage.remove_monsters(|monster| monster.kind != id("hollow_king"));
            let hp_before = stage.hp();
            stage.wait(1);
            assert!(stage.hp() < hp_before, "{}", stage.log());
        }
    }
}

#[test]
fn the_pursuers_servants_give_no_experience() {
    let mut stage = with_the_prize();
    stage.game.turns_to_wanderer = 1;
    stage.wait(1);
    let servant = stage.game.living_monsters().last().unwrap();
    assert!(servant.is_conjured);
}

#[test]
fn a_fallen_companion_is_replaced_on_the_way_up() {
    let mut stage = with_the_prize();
    stage.hero().class = Some(id("ranger"));
    climb(&mut stage);
    assert!(is_here(&stage, "hound"));
}

#[test]
fn a_win_tells_the_story_of_the_run() {
    let mut stage = with_the_prize();
    while stage.view().outcome().is_none() {
        climb(&mut stage);
    }
    let sections = text::review(stage.view(), &Log::default());
    let story = sections[0]
        .to_string()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(story.starts_with("The story"), "{story}");
    assert!(
        story.contains("The Sanctum. You killed nothing. You left the Keeper alive."),
        "{story}"
    );
    assert!(
        story.contains("You took the Amulet of Yendor on turn 0."),
        "{story}"
    );
}

#[test]
fn the_pursuer_arrives_in_the_phase_of_each_floor_and_tells_of_no_other() {
    let mut stage = with_the_prize();
    stage.hero().body = Creature::new(stage.view().pos(), 100_000);
    let king = &UNDERCROFT.monsters[&id("hollow_king")];
    for phase in &king.phases {
        stage.remove_monsters(|_| true);
        stage.wait_for(|event| matches!(event, Event::Pursued(_)));
        let told: Vec<&str> = stage
            .events
            .iter()
            .filter_map(|event| match event {
                Event::PhaseBegan { message, .. } => Some(message.as_str()),
                _ => None,
            })
            .collect();
        assert_eq!(told, [&phase.message]);
        let mut monsters = stage.level().monsters.iter();
        let pursuer = monsters.find(|it| it.kind == id("hollow_king")).unwrap();
        assert_eq!(king.phase(pursuer.phases_begun), Some(phase));
        climb(&mut stage);
    }
    assert_eq!(stage.view().outcome(), Some(Outcome::Won));
}

#[test]
fn each_floor_of_the_way_up_gets_its_posts_once_and_can_still_be_crossed() {
    for seed in 0..5 {
        let mut stage = with_the_prize_on_seed(seed);
        stage.hero().body = Creature::new(stage.view().pos(), 100_000);
        while stage.view().outcome().is_none() {
            let place = format!("seed {seed}, floor {}", stage.view().depth());
            let pillars = stage.count_terrain("cracked_pillar");
            assert!(pillars > 0, "{place}");
            let hero = stage.view().pos();
            let distances = stage.level().distances_from_entrance();
            assert!(distances.get(hero).is_some(), "{place}");
            stage.wait(1);
            assert_eq!(stage.count_terrain("cracked_pillar"), pillars, "{place}");
            climb(&mut stage);
        }
    }
}

#[test]
fn a_post_stands_at_its_share_of_the_way_and_as_far_aside_as_it_asks() {
    let mut rules = (**UNDERCROFT).clone();
    let post = "{ percent = 50, aside = 2, monsters = ['orc'], strength_percent = 300 }";
    let stages = vec![toml::from_str(&format!("posts = [{post}]")).unwrap()];
    let regions = rules.regions.iter().map(|(&id, region)| {
        let mut region = region.clone();
        region.climb = stages.clone();
        (id, region)
    });
    rules.regions = regions.collect();
    let mut stage = Stage::at_depth(&Arc::new(rules), 1, 26);
    take_the_prize(&mut stage);

    let hero = stage.view().pos();
    let way = stage.level().distances_from_entrance().path_back(hero);
    let orc = stage.level().monsters.iter().last().unwrap();
    assert_eq!(orc.kind, id("orc"));
    assert_eq!(orc.strength_percent, 300);
    assert!(way.iter().all(|cell| cell.distance(orc.body.pos) >= 2));
    assert!(way[way.len() / 2].distance(orc.body.pos) <= 5);
}

#[test]
fn a_falling_pillar_pins_the_pursuer() {
    let mut stage = Stage::undercroft("@|....", &[('|', "cracked_pillar")]);
    let king = stage.summon("hollow_king", 6, 1);
    stage.step(Dir::Right);
    stage.wait(4);
    assert_eq!(stage.monster_pos(king), (6, 1));
    assert!(stage.monster(king).body.is(Condition::Stunned));
    stage.wait(4);
    assert!(!stage.monster(king).body.is(Condition::Stunned));
}
