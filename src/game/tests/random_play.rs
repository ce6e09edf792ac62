//! Plays random actions with every item and monster, and checks what must always hold.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Stage, id};
use crate::config::test_rules;
use crate::game::Who;
use crate::game::{Action, Cheat, Event, ItemView, SeenMonster, Setup, View};
use crate::grid::Dir;
use crate::mapgen::spawn;
use crate::rng::Rng;
use crate::rules::{Id, ItemClass, Rules, TerrainRole};
use crate::scene::Scene;
use crate::store::state;
use crate::text::{self, RunSummary, describe};
use crate::world::Slot;

/// Configures a property test to run the same `cases` every time, and to write no files.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

fn one_of<T: Clone>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.below(choices.len())].clone()
}

fn any_id<'a>(ids: impl Iterator<Item = &'a Id>, rng: &mut Rng) -> Id {
    let ids: Vec<Id> = ids.copied().collect();
    one_of(&ids, rng)
}

/// Chooses an action for a wizard. Most of them make sense, and the rest test the refusals.
fn any_action(view: View, rng: &mut Rng) -> Action {
    let rules = view.rules();
    let pack: Vec<(Slot, ItemClass)> = view.pack().map(|(slot, item)| (slot, item.class)).collect();
    let (slot, class) = rng.pick(&pack).unwrap_or((Slot('?'), ItemClass::Food));
    let nearby = view.pos().offset(rng.between(-4, 4), rng.between(-4, 4));
    let target = view
        .monsters()
        .first()
        .map_or(nearby, |monster| monster.pos);
    let powers = view.powers();
    let perks = view.perk_choices();

    // The width of each range is the weight of its action.
    match rng.below(46) {
        0..6 => Action::Move(one_of(&Dir::ALL, rng)),
        6..11 => view.pos().toward(target).map_or(Action::Wait, Action::Move),
        11..18 => Action::Cheat(Cheat::Create(any_id(rules.items.keys(), rng))),
        18..28 if class == ItemClass::Wand => Action::Zap(slot, target),
        18..28 if class.is_gear() => Action::Equip(slot),
        18..29 => Action::Use(slot),
        29..31 => Action::Throw(slot, target),
        31 => Action::Zap(slot, nearby),
        32 => Action::Unequip(slot),
        33 => Action::Drop(slot),
        34 => Action::Identify(slot),
        35 => Action::Call(slot, rng.percent(50).then_some(id("odd"))),
        36 => one_of(
            &[Action::Search, Action::PickUp, Action::Buy(rng.below(9))],
            rng,
        ),
        37 => one_of(&[Action::Descend, Action::Ascend], rng),
        38 => Action::Cheat(one_of(&[Cheat::Heal, Cheat::LevelUp, Cheat::Reveal], rng)),
        40..43 if !powers.is_empty() => Action::Power(one_of(&powers, rng).name, target),
        43 => Action::Cheat(Cheat::Lay(any_id(rules.terrain.keys(), rng), nearby)),
        44 => {
            let close = Action::Close(one_of(&Dir::ALL, rng));
            let pay = Action::Pay(rng.below(3));
            one_of(&[close, pay], rng)
        }
        45 if !perks.is_empty() => Action::Perk(perks[0]),
        _ => jump_or_wait(rules, rng),
    }
}

/// A jump may aim at floor 0 or one past the last, which must be refused.
fn jump_or_wait(rules: &Rules, rng: &mut Rng) -> Action {
    if rng.percent(30) {
        let depth = rng.below(rules.dungeon.floors as usize + 2);
        Action::Cheat(Cheat::Jump(depth as u32))
    } else {
        Action::Wait
    }
}

/// Brings about what a random walk seldom would: a monster, a trap, the stall or the way down.
fn add_encounter(stage: &mut Stage, rng: &mut Rng) {
    let rules = stage.game.shared_rules();
    let pos = stage.view().pos().step(one_of(&Dir::ALL, rng));
    let roll = rng.below(6);
    if !stage.game.is_vacant(pos) {
        return;
    }
    match roll {
        0..3 => {
            let kind = any_id(rules.monsters.keys(), rng);
            let monster = spawn::monster(&rules, kind, stage.view().depth(), pos, rng);
            stage.level().monsters.add(monster);
        }
        3 if stage.level().trap_at(pos).is_none() => {
            let kind = any_id(rules.traps.keys(), rng);
            stage.place_hidden_trap(kind.as_str(), pos.x, pos.y);
        }
        4 => {
            let exit = stage.level().exit;
            stage.move_hero(exit);
        }
        _ => {
            stage.hero().gold += 500;
            if let Some(stall) = stage.view().known_map().find_landmark(TerrainRole::Stall) {
                stage.move_hero(stall);
            }
        }
    }
    stage.refresh_view();
}

fn assert_events_are_sound(stage: &Stage) {
    for (index, event) in stage.events.iter().enumerate() {
        let is_wordless = matches!(
            event,
            Event::Flew { .. }
                | Event::Covered { .. }
                | Event::Quickened
                | Event::PowerReady(_)
                | Event::Healed(Who::Hero, 0)
        );
        let sentence = text::sentence(event, stage.view());
        assert_eq!(sentence.is_none(), is_wordless, "{event:?}");
        if let Event::Ended(_) = event {
            assert_eq!(
                index + 1,
                stage.events.len(),
                "the ending is the last event"
            );
        }
    }
}

fn assert_creatures_are_sound(stage: &Stage) {
    let level = &stage.game.level;
    let hero = stage.view().hero();
    assert!(level.is_open(hero.pos));
    assert!(hero.hp <= hero.max_hp);
    assert!(hero.hp > 0 || stage.view().outcome().is_some());

    let mut occupied = BTreeSet::from([hero.pos]);
    for monster in level.monsters.iter() {
        let body = &monster.body;
        assert!(occupied.insert(body.pos), "two creatures share a cell");
        assert!(level.is_open(body.pos));
        assert!((1..=body.max_hp).contains(&body.hp));
    }
}

/// Only a few things are described each time, to keep the test quick.
fn assert_descriptions_are_sound(view: View) {
    for monster in view.monsters().iter().take(3) {
        assert!(describe::monster(view, monster).len() >= 2);
    }
    for (_, item) in view.pack().take(3) {
        let lines = describe::item(view, &item);
        assert!(lines.iter().all(|line| !line.is_empty()));
    }
}

/// Plays random actions in two copies of a game. The twin is now and then saved and loaded, and
/// must stay exactly like the other copy.
pub fn play(rules: &Arc<Rules>, seed: u64, actions: usize) {
    let rng = &mut Rng::new(seed);
    let classes: Vec<Id> = rules.classes.keys().copied().collect();
    let mut setup = Setup::new("Ada", seed.into());
    setup.wizard = true;
    setup.depth = 1 + rng.below(rules.dungeon.floors as usize) as u32;
    setup.class = rng.pick(&classes);
    let mut stage = Stage::generated(rules, setup);
    let mut twin = stage.clone();

    for _ in 0..actions {
        if rng.percent(10) {
            // The twin gets a copy of the dice, so that both meet the same.
            add_encounter(&mut twin, &mut rng.clone());
            add_encounter(&mut stage, rng);
        }
        if rng.percent(2) {
            twin.game = state::decode(&state::encode(&twin.game)).unwrap();
        }

        // The twin skips refused actions, so a refusal that changed anything would part the two.
        let action = any_action(stage.view(), rng);
        match stage.game.act(action.clone()) {
            Ok(events) => {
                stage.events = events;
                twin.events = twin.game.act(action).unwrap();
                assert_eq!(twin.events, stage.events);
                assert_events_are_sound(&stage);
                assert_creatures_are_sound(&stage);
                assert_descriptions_are_sound(stage.view());
            }
            Err(refusal) => assert!(text::refusal_message(&refusal, rules).ends_with('.')),
        }
        assert_eq!(Scene::of(twin.view()), Scene::of(stage.view()));

        if let Some(summary) = RunSummary::of(stage.view()) {
            assert!(summary.to_string().contains("Score"));
            break;
        }
    }
    assert!(
        twin.saved_state() == stage.saved_state(),
        "the twin has drifted"
    );
}

#[test]
fn random_play_stays_sound_and_a_loaded_save_goes_on_exactly_like_it() {
    const GAMES: u32 = 40;
    const ACTIONS_PER_GAME: usize = 500;

    let with_sturdy_hero = |toml: &str| test_rules(&format!("{toml} \n player.hp = 1500"));
    let undercroft = with_sturdy_hero("rules = 'undercroft'");
    let rulesets = [
        with_sturdy_hero("rules = 'amulet'"),
        with_sturdy_hero("rules = 'amulet' \n dungeon.persistent = false"),
        with_sturdy_hero("rules = 'descent'"),
        with_sturdy_hero("rules = 'orb'"),
        undercroft.clone(),
    ];
    proptest!(seeded(GAMES), |(seed: u64, index in 0..rulesets.len())| {
        play(&rulesets[index], seed, ACTIONS_PER_GAME); });
    // The default ruleset has most content, so it gets more games.
    proptest!(seeded(GAMES), |(seed: u64)| play(&undercroft, seed, ACTIONS_PER_GAME));
}

#[test]
fn every_item_monster_and_trap_has_a_description() {
    let stage = Stage::undercroft("@.d", &[]);
    let view = stage.view();
    let rules = view.rules();
    let dummy = view.monsters()[0];

    let mut descriptions = Vec::new();
    for &kind in rules.items.keys() {
        descriptions.push(describe::item(view, &ItemView::of_kind(kind, rules)));
    }
    for &kind in rules.monsters.keys() {
        descriptions.push(describe::monster(view, &SeenMonster { kind, ..dummy }));
    }
    for &kind in rules.traps.keys() {
        descriptions.push(describe::trap(kind, rules));
    }

    for lines in descriptions {
        assert!(!lines.is_empty());
        assert!(lines.iter().all(|line| line.ends_with('.')), "{lines:?}");
    }
}
