use std::collections::BTreeSet;
use std::sync::Arc;

use super::*;
use crate::config::test_rules;
use crate::game::tests::Stage;
use crate::game::{Game, Outcome, Setup, Who};
use crate::rules::Class::{Food, Potion, Scroll, Wand};
use crate::rules::Rules;

/// More actions than any game of these tests takes.
const MAX_ACTIONS: usize = 100_000;

/// Plays to the end, shows each event to `see`, and fails on any action that the game refuses.
fn watch(rules: &Arc<Rules>, seed: u64, style: Style, mut see: impl FnMut(&Event)) -> Outcome {
    let (mut game, mut events) = Game::start(Arc::clone(rules), Setup::new("Bot", seed.into()));
    let mut bot = Bot::new(style);
    for _ in 0..MAX_ACTIONS {
        let action = bot.next(game.view(), &events);
        events = game
            .act(action.clone())
            .unwrap_or_else(|refusal| panic!("seed {seed}: {action:?}: {refusal:?}"));
        events.iter().for_each(&mut see);
        if let Some(outcome) = game.view().outcome() {
            return outcome;
        }
    }
    panic!("seed {seed} does not end");
}

fn can_be_won_and_lost(ruleset: &str) {
    let rules = test_rules(&format!("rules = '{ruleset}'"));
    assert!((1..=40).any(|seed| watch(&rules, seed, Style::Skilled, |_| ()) == Outcome::Won));
    assert!((1..=40).any(|seed| matches!(
        watch(&rules, seed, Style::Careless, |_| ()),
        Outcome::Died(_)
    )));
}

#[test]
fn amulet_can_be_won_and_lost() {
    can_be_won_and_lost("amulet");
}

#[test]
fn descent_can_be_won_and_lost() {
    can_be_won_and_lost("descent");
}

#[test]
fn orb_can_be_won_and_lost() {
    can_be_won_and_lost("orb");
}

#[test]
fn the_skilled_bot_uses_all_that_the_game_offers() {
    let rules = test_rules("dungeon.floors = 13");
    let mut missing = vec![
        "eat", "drink", "read", "zap", "equip", "identify", "shoot", "buy", "climb",
    ];
    for seed in 1..=20 {
        watch(&rules, seed, Style::Skilled, |event| {
            let deed = match event {
                Event::Used(item) if item.class == Food => "eat",
                Event::Used(item) if item.class == Potion => "drink",
                Event::Used(item) if item.class == Scroll => "read",
                Event::Used(item) if item.class == Wand => "zap",
                Event::Equipped(_) => "equip",
                Event::Identified { .. } => "identify",
                Event::MissileHit { .. } => "shoot",
                Event::Bought(..) => "buy",
                Event::Arrived {
                    from_above: false, ..
                } => "climb",
                _ => return,
            };
            missing.retain(|&other| other != deed);
        });
        if missing.is_empty() {
            break;
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn new_monsters_and_items_are_judged_by_their_numbers() {
    let rules = test_rules(
        r#"
        rules = "orb"
        player.kit = [{ item = "mace" }, { item = "cleaver" }, { item = "tonic", count = 3 }, { item = "bane" }]
        monsters.marauder.weight = 0
        monsters.mole = { glyph = "m", hp = 25, damage = "2d6", level = 8, traits = ["mean"] }
        items.cleaver = { class = "weapon", damage = "4d6", weight = 0 }
        items.tonic = { class = "potion", weight = 0, effects = [{ type = "heal", amount = 50 }] }
        items.bane = { class = "potion", weight = 0, effects = [{ type = "damage", amount = 50 }] }
        "#,
    );
    let mut seen = BTreeSet::new();
    for seed in 1..=10 {
        watch(&rules, seed, Style::Skilled, |event| match event {
            Event::Equipped(item) | Event::Used(item) => {
                seen.extend(item.kind.map(|id| id.to_string()))
            }
            Event::Killed(Who::Monster(id, _)) => _ = seen.insert(id.to_string()),
            _ => {}
        });
    }
    assert!(
        ["cleaver", "tonic", "mole"]
            .iter()
            .all(|&id| seen.contains(id)),
        "{seen:?}"
    );
    assert!(!seen.contains("bane"));
}

#[test]
fn each_class_uses_its_powers_and_perks_and_never_dies_from_full_health() {
    for class in ["fighter", "thief", "ranger", "mage"] {
        let rules = test_rules(&format!(
            "rules = 'undercroft'\ngrowth.default_class = '{class}'\ndungeon.floors = 10"
        ));
        let mut powers = 0;
        let mut perks = 0;
        for seed in 1..=4 {
            let (mut game, mut events) =
                Game::start(Arc::clone(&rules), Setup::new("Bot", seed.into()));
            let mut bot = Bot::new(Style::Skilled);
            let mut progress = Progress::default();
            let mut was_whole = true;
            while game.view().outcome().is_none() {
                let view = game.view();
                let hero = game.view().hero();
                progress.update(view, hero.has_prize);
                assert!(!progress.has_stalled(&rules), "{class}, seed {seed}");
                was_whole = if view.must_wait() {
                    was_whole
                } else {
                    hero.hp == hero.max_hp
                };
                let action = bot.next(view, &events);
                powers += u32::from(matches!(action, Action::Power(..)));
                perks += u32::from(matches!(action, Action::Perk(_)));
                events = game.act(action).unwrap_or_default();
            }
            assert!(
                !was_whole || game.view().outcome() == Some(Outcome::Won),
                "{class}, seed {seed}"
            );
        }
        assert!(powers > 0 && perks > 0, "{class}");
    }
}

#[test]
fn the_routine_bot_fights_and_takes_perks_but_uses_no_power() {
    let rules = test_rules("rules = 'undercroft'");
    let mut kills = 0;
    let mut perks = 0;
    for seed in 1..=4 {
        watch(&rules, seed, Style::Routine, |event| {
            assert!(
                !matches!(event, Event::Invoked { who: Who::Hero, message, .. } if message.contains("shoulder"))
            );
            kills += u32::from(matches!(event, Event::Killed(_)));
            perks += u32::from(matches!(event, Event::PerkTaken(_)));
        });
    }
    assert!(kills > 0 && perks > 0);
}

#[test]
fn a_marooned_bot_jumps_or_wades_through_fire() {
    for moat in ["chasm", "lava"] {
        let mut stage = Stage::undercroft("@}}.>", &[('}', moat)]);
        let mut bot = Bot::new(Style::Skilled);
        let gets_away = (0..20).any(|_| {
            stage.act(bot.next(stage.view(), &[]));
            stage.view().depth() == 2
        });
        assert!(gets_away, "{moat}");
    }
}
