//! Random actions with every item and monster.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Stage, id};
use crate::config::test_rules;
use crate::game::{Action, Cheat, Event, ItemView, Setup};
use crate::grid::Dir;
use crate::mapgen::spawn;
use crate::rng::Rng;
use crate::rules::{Class, Rules};
use crate::scene::Scene;
use crate::store::state;
use crate::text::{self, Summary, describe};
use crate::world::Slot;

/// The same cases on every run, and no files.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Mostly one that makes sense, for a wizard.
fn any_action(stage: &Stage, rng: &mut Rng) -> Action {
    let view = stage.view();
    let (slot, class) = rng
        .pick(
            &view
                .pack()
                .map(|(slot, it)| (slot, it.class))
                .collect::<Vec<_>>(),
        )
        .unwrap_or((Slot('?'), Class::Food));
    let nearby = view.pos().offset(rng.between(-4, 4), rng.between(-4, 4));
    let target = view
        .monsters()
        .first()
        .map_or(nearby, |monster| monster.pos);
    let kinds = &view.rules().items;
    let powers = view.powers();
    let perks = view.perk_choices();
    let terrain = &view.rules().terrain;
    match (rng.below(46), class) {
        (40..43, _) if !powers.is_empty() => {
            Action::Power(powers[rng.below(powers.len())].name, target)
        }
        (43, _) => Action::Cheat(Cheat::Lay(
            *terrain.keys().nth(rng.below(terrain.len())).unwrap(),
            nearby,
        )),
        (44, _) => [
            Action::Close(Dir::ALL[rng.below(8)]),
            Action::Pay(rng.below(3)),
        ][rng.below(2)]
        .clone(),
        (45, _) if !perks.is_empty() => Action::Perk(perks[0]),
        (0..6, _) => Action::Move(Dir::ALL[rng.below(8)]),
        (6..11, _) => view.pos().toward(target).map_or(Action::Wait, Action::Move),
        (11..18, _) => Action::Cheat(Cheat::Create(
            *kinds.keys().nth(rng.below(kinds.len())).unwrap(),
        )),
        (18..28, Class::Wand) => Action::Zap(slot, target),
        (18..28, _) if class.is_gear() => Action::Equip(slot),
        (18..29, _) => Action::Use(slot),
        (29..31, _) => Action::Throw(slot, target),
        (31, _) => Action::Zap(slot, nearby),
        (32, _) => Action::Unequip(slot),
        (33, _) => Action::Drop(slot),
        (34, _) => Action::Identify(slot),
        (35, _) => Action::Call(slot, Some(id("odd")).filter(|_| rng.percent(50))),
        (36, _) => {
            [Action::Search, Action::PickUp, Action::Buy(rng.below(9))][rng.below(3)].clone()
        }
        (37, _) => [Action::Descend, Action::Ascend][rng.below(2)].clone(),
        (38, _) => Action::Cheat([Cheat::Heal, Cheat::LevelUp, Cheat::Reveal][rng.below(3)]),
        _ if rng.percent(30) => Action::Cheat(Cheat::Jump(
            rng.below(view.rules().dungeon.floors as usize + 2) as u32,
        )),
        _ => Action::Wait,
    }
}

/// Brings about what a random walk seldom would: a monster, a trap, the stall or the way down.
fn meddle(stage: &mut Stage, rng: &mut Rng) {
    let rules = stage.game.shared_rules();
    let pos = stage.view().pos().step(Dir::ALL[rng.below(8)]);
    match rng.below(6) {
        _ if !stage.game.is_vacant(pos) => return,
        0..3 => {
            let kind = *rules
                .monsters
                .keys()
                .nth(rng.below(rules.monsters.len()))
                .unwrap();
            let monster = spawn::monster(&rules, kind, stage.view().depth(), pos, rng);
            stage.level().monsters.add(monster);
        }
        3 if stage.level().trap_at(pos).is_none() => {
            stage.trap(
                rules
                    .traps
                    .keys()
                    .nth(rng.below(rules.traps.len()))
                    .unwrap()
                    .as_str(),
                pos.x,
                pos.y,
                false,
            );
        }
        4 => {
            let exit = stage.level().exit;
            stage.put(exit);
        }
        _ => {
            stage.hero().gold += 500;
            stage
                .view()
                .chart()
                .find(crate::rules::Role::Stall)
                .into_iter()
                .for_each(|stall| stage.put(stall));
        }
    }
    stage.look();
}

fn check(stage: &Stage) {
    let view = stage.view();
    let level = &stage.game.level;
    for (index, event) in stage.events.iter().enumerate() {
        assert_eq!(
            text::sentence(event, view).is_none(),
            matches!(event, Event::Flew { .. }),
            "{event:?}"
        );
        assert!(!matches!(event, Event::Ended(_)) || index + 1 == stage.events.len());
    }
    let mut places: Vec<_> = level
        .monsters
        .iter()
        .map(|it| it.body.pos)
        .chain([view.pos()])
        .collect();
    places.sort();
    assert!(
        places.is_sorted_by(|a, b| a < b) && places.iter().all(|&pos| level.is_open(pos)),
        "each has open ground"
    );
    assert!(
        level
            .monsters
            .iter()
            .all(|it| (1..=it.body.max_hp).contains(&it.body.hp))
    );
    let hero = view.hero();
    assert!(hero.hp <= hero.max_hp && (hero.hp > 0 || view.outcome().is_some()));
    assert!(
        view.monsters()
            .iter()
            .take(3)
            .all(|monster| describe::monster(view, monster).len() >= 2)
    );
    assert!(view.pack().take(3).all(|(_, item)| {
        describe::item(view, &item)
            .iter()
            .all(|line| !line.is_empty())
    }));
}

/// Plays beside a twin that now and then is saved and loaded, and must not drift from it.
pub fn play(rules: &Arc<Rules>, seed: u64, actions: usize) {
    let rng = &mut Rng::new(seed);
    let depth = 1 + rng.below(rules.dungeon.floors as usize) as u32;
    let class = rng.pick(&Vec::from_iter(rules.classes.keys().copied()));
    let mut stage = Stage::generated(
        rules,
        Setup {
            wizard: true,
            depth,
            class,
            ..Setup::new("Ada", seed.into())
        },
    );
    let mut twin = stage.clone();
    for _ in 0..actions {
        if rng.percent(10) {
            meddle(&mut twin, &mut rng.clone());
            meddle(&mut stage, rng);
        }
        if rng.percent(2) {
            twin.game = state::decode(&state::encode(&twin.game)).unwrap();
        }
        let action = any_action(&stage, rng);
        // The twin is spared what is refused, so a refusal that changed anything would part them.
        match stage.game.act(action.clone()) {
            Ok(events) => {
                twin.events = twin.game.act(action).unwrap();
                stage.events = events;
                assert_eq!(twin.events, stage.events);
                check(&stage);
            }
            Err(refusal) => assert!(text::refusal(&refusal, rules).ends_with('.')),
        }
        assert_eq!(Scene::of(twin.view()), Scene::of(stage.view()));
        if let Some(summary) = Summary::of(stage.view()) {
            assert!(summary.to_string().contains("Score"));
            break;
        }
    }
    assert!(twin.state() == stage.state());
}

#[test]
fn random_play_stays_sound_and_a_loaded_save_goes_on_exactly_like_it() {
    let rulesets = [
        "",
        "dungeon.persistent = false",
        "rules = 'descent'",
        "rules = 'orb'",
        "rules = 'undercroft'",
    ];
    let rules = rulesets.map(|toml| test_rules(&format!("{toml} \n player.hp = 1500")));
    proptest!(seeded(40), |(seed: u64, ruleset in 0..rules.len())| play(&rules[ruleset], seed, 500));
    proptest!(seeded(40), |(seed: u64)| play(&rules[4], seed, 500));
}

#[test]
fn every_item_monster_and_trap_has_a_description() {
    let stage = Stage::undercroft("@.d", &[]);
    let view = stage.view();
    let dummy = stage.view().monsters()[0];
    let rules = view.rules();
    let items = rules
        .items
        .keys()
        .map(|&kind| describe::item(view, &ItemView::of_kind(kind, rules)));
    let monsters = rules
        .monsters
        .keys()
        .map(|&kind| describe::monster(view, &crate::game::SeenMonster { kind, ..dummy }));
    for lines in items
        .chain(monsters)
        .chain(rules.traps.keys().map(|&kind| describe::trap(kind, rules)))
    {
        assert!(
            !lines.is_empty() && lines.iter().all(|line| line.ends_with('.')),
            "{lines:?}"
        );
    }
}
