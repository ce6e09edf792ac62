//! Has the bots play whole games, and checks what they did in them.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::bot::{Bot, BotStyle, Progress};
use crate::config::test_rules;
use crate::game::tests::id;
use crate::game::{Action, Event, Game, Outcome, Setup, Who};
use crate::rules::{ItemClass, Rules};

/// What happened in one game.
struct PlayedGame {
    outcome: Outcome,
    actions: Vec<Action>,
    events: Vec<Event>,
    /// Whether the hero had full HP when the bot last had a choice.
    was_at_full_health: bool,
}

impl PlayedGame {
    fn uses_a_power(&self) -> bool {
        self.actions
            .iter()
            .any(|action| matches!(action, Action::Power(..)))
    }

    fn takes_a_perk(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, Event::PerkTaken(_)))
    }

    fn has_a_kill(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, Event::Killed(..)))
    }
}

/// Plays a game to its end. It fails if the bot stalls, or if the game refuses one of its actions.
fn play(rules: &Arc<Rules>, seed: u64, style: BotStyle) -> PlayedGame {
    let (mut game, mut last_events) =
        Game::start(Arc::clone(rules), Setup::new("Bot", seed.into()));
    let mut bot = Bot::new(style);
    let mut progress = Progress::default();
    let mut actions = Vec::new();
    let mut events = Vec::new();
    let mut was_at_full_health = true;
    loop {
        let view = game.view();
        if let Some(outcome) = view.outcome() {
            return PlayedGame {
                outcome,
                actions,
                events,
                was_at_full_health,
            };
        }
        let hero = view.hero();
        progress.update(view, hero.has_prize);
        assert!(!progress.has_stalled(rules), "seed {seed} has stalled");
        if !view.must_wait() {
            was_at_full_health = hero.hp == hero.max_hp;
        }

        let action = bot.next(view, &last_events);
        last_events = match game.act(action.clone()) {
            Ok(events) => events,
            Err(refusal) => panic!("seed {seed}: {action:?} is refused: {refusal:?}"),
        };
        actions.push(action);
        events.extend_from_slice(&last_events);
    }
}

fn assert_can_be_won_and_lost(ruleset: &str) {
    let rules = test_rules(&format!("rules = '{ruleset}'"));
    let skilled_wins = |seed| play(&rules, seed, BotStyle::Skilled).outcome == Outcome::Won;
    let careless_dies = |seed| {
        matches!(
            play(&rules, seed, BotStyle::Careless).outcome,
            Outcome::Died(_)
        )
    };
    // The search ends at the first seed that shows it.
    const MAX_SEEDS: u64 = 40;
    assert!((1..=MAX_SEEDS).any(skilled_wins));
    assert!((1..=MAX_SEEDS).any(careless_dies));
}

#[test]
fn undercroft_can_be_won_and_lost() {
    assert_can_be_won_and_lost("undercroft");
}

#[test]
fn amulet_can_be_won_and_lost() {
    assert_can_be_won_and_lost("amulet");
}

#[test]
fn descent_can_be_won_and_lost() {
    assert_can_be_won_and_lost("descent");
}

#[test]
fn orb_can_be_won_and_lost() {
    assert_can_be_won_and_lost("orb");
}

/// Names the feature of the game that `event` shows to have been used.
fn feature_used(event: &Event) -> Option<&'static str> {
    match event {
        Event::Used(item) if item.class == ItemClass::Food => Some("eat"),
        Event::Used(item) if item.class == ItemClass::Potion => Some("drink"),
        Event::Used(item) if item.class == ItemClass::Scroll => Some("read"),
        Event::Used(item) if item.class == ItemClass::Wand => Some("zap"),
        Event::Equipped(_) => Some("equip"),
        Event::Identified { .. } => Some("identify"),
        Event::MissileHit { .. } => Some("shoot"),
        Event::Bought(..) => Some("buy"),
        Event::Arrived {
            from_above: false, ..
        } => Some("climb"),
        _ => None,
    }
}

fn assert_skilled_bot_uses_every_feature(toml: &str) {
    let rules = test_rules(toml);
    let mut unused = BTreeSet::from([
        "eat", "drink", "read", "zap", "equip", "identify", "shoot", "buy", "climb",
    ]);
    for seed in 1..=20 {
        let game = play(&rules, seed, BotStyle::Skilled);
        for feature in game.events.iter().filter_map(feature_used) {
            unused.remove(feature);
        }
        if unused.is_empty() {
            return;
        }
    }
    panic!("the bot never used {unused:?}");
}

#[test]
fn the_skilled_bot_uses_all_that_undercroft_offers() {
    assert_skilled_bot_uses_every_feature("rules = 'undercroft'\nhunger.enabled = true");
}

#[test]
fn the_skilled_bot_uses_all_that_amulet_offers() {
    assert_skilled_bot_uses_every_feature("rules = 'amulet'\ndungeon.floors = 13");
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
    let mut used = BTreeSet::new();
    let mut killed = BTreeSet::new();
    for seed in 1..=10 {
        for event in play(&rules, seed, BotStyle::Skilled).events {
            match event {
                Event::Equipped(item) | Event::Used(item) => used.extend(item.kind),
                Event::Killed(Who::Monster(kind, _), _) => {
                    killed.insert(kind);
                }
                _ => {}
            }
        }
    }
    assert!(used.contains(&id("cleaver")), "{used:?}");
    assert!(used.contains(&id("tonic")), "{used:?}");
    assert!(!used.contains(&id("bane")));
    assert!(killed.contains(&id("mole")), "{killed:?}");
}

#[test]
fn each_class_uses_its_powers_and_perks_and_never_dies_from_full_health() {
    for class in ["fighter", "thief", "ranger", "mage"] {
        let rules = test_rules(&format!(
            "rules = 'undercroft'\ngrowth.default_class = '{class}'\ndungeon.floors = 10"
        ));
        let mut games = Vec::new();
        for seed in 1..=4 {
            let game = play(&rules, seed, BotStyle::Skilled);
            let died_from_full_health = game.outcome != Outcome::Won && game.was_at_full_health;
            assert!(!died_from_full_health, "{class}, seed {seed}");
            games.push(game);
        }
        assert!(games.iter().any(PlayedGame::uses_a_power), "{class}");
        assert!(games.iter().any(PlayedGame::takes_a_perk), "{class}");
    }
}

#[test]
fn the_routine_bot_fights_and_takes_perks_but_uses_no_power() {
    let rules = test_rules("rules = 'undercroft'");
    let games = [1, 2, 3, 4].map(|seed| play(&rules, seed, BotStyle::Routine));
    assert!(games.iter().any(PlayedGame::has_a_kill));
    assert!(games.iter().any(PlayedGame::takes_a_perk));
    assert!(!games.iter().any(PlayedGame::uses_a_power));
}
