//! Reads all that the game says about the shipped content. With `--nocapture` the tests print it,
//! for a proofreader.

use std::collections::BTreeMap;

use super::{Amount, Log, LogQuery, Message, describe, narrate};
use crate::bot::{Bot, BotStyle};
use crate::config::test_rules;
use crate::game::tests::{Stage, id, rules};
use crate::game::{Event, ItemView, SeenMonster};
use crate::grid::Dir;
use crate::text::MessageFacts;

/// Signs that a template shows through a sentence.
const FLAWS: [&str; 9] = [
    "  ", "..", " .", " ,", "_", "()", "does 0", " 1 turns", " 1 cells",
];

#[track_caller]
fn assert_reads_well(text: &str) {
    let flaw = FLAWS.iter().find(|&flaw| text.contains(flaw));
    assert_eq!(flaw, None, "{text}");
    assert!(text.ends_with(['.', '!', '"']), "{text}");
    assert!(!text.starts_with(char::is_lowercase), "{text}");
    // More would be a run of sentences that should be one list.
    assert!(text.matches("cannot be").count() <= 2, "{text}");
}

#[test]
fn every_description_of_shipped_content_reads_well() {
    for ruleset in ["undercroft", "amulet", "orb", "descent"] {
        let rules = test_rules(&format!("rules = '{ruleset}'"));
        let stage = Stage::at_depth(&rules, 1, 1);
        let view = stage.view();

        let mut descriptions = Vec::new();
        for &id in rules.monsters.keys() {
            let monster = SeenMonster::imagined(id, view.pos());
            descriptions.push((id, describe::monster(view, &monster)));
        }
        for &id in rules.items.keys() {
            descriptions.push((id, describe::item(view, &ItemView::of_kind(id, &rules))));
        }
        for &rune in rules.runes.keys() {
            let mut weapon = ItemView::of_kind(id("mace"), &rules);
            weapon.rune = Some(rune);
            descriptions.push((rune, describe::item(view, &weapon)));
        }
        for &id in rules.terrain.keys() {
            descriptions.push((id, describe::terrain(id, 1, &rules)));
        }
        for &id in rules.traps.keys() {
            descriptions.push((id, describe::trap(id, &rules)));
        }
        for &id in rules.classes.keys() {
            descriptions.push((id, describe::hero_class(id, &rules)));
        }
        for &id in rules.perks.keys() {
            descriptions.push((id, describe::perk_effects(id, &rules)));
        }

        for (id, sentences) in descriptions {
            println!("{ruleset} {id}: {}", sentences.join(" "));
            for sentence in sentences {
                assert_reads_well(&sentence);
            }
        }
    }
}

fn total_amount(facts: impl Iterator<Item = Option<Amount>>) -> u64 {
    facts.flatten().map(Amount::number).sum()
}

#[test]
fn joined_sentences_read_well_and_keep_every_amount_and_miss() {
    let rules = test_rules("rules = 'undercroft'\nplayer.hp = 400");
    let mut times_said: BTreeMap<Box<str>, u32> = BTreeMap::new();
    for depth in [1, 5, 10, 15, 20, 25] {
        let mut stage = Stage::at_depth(&rules, depth.into(), depth);
        let mut bot = Bot::new(BotStyle::Routine);
        let mut events: Vec<Event> = Vec::new();
        for step in 0..400 {
            if stage.view().outcome().is_some() {
                break;
            }
            let action = bot.next(stage.view(), &events);
            events = stage.game.act(action).unwrap_or_default();

            let view = stage.view();
            let messages = narrate(&events, view, step);
            let apart: Vec<MessageFacts> = events
                .iter()
                .map(|event| MessageFacts::of(event, view))
                .collect();
            let joined = || messages.iter().map(|message| &message.facts);
            assert_eq!(
                total_amount(joined().map(|facts| facts.amount)),
                total_amount(apart.iter().map(|facts| facts.amount))
            );
            assert_eq!(
                joined().filter(|facts| facts.is_miss).count(),
                apart.iter().filter(|facts| facts.is_miss).count()
            );
            for message in messages {
                *times_said.entry(message.text).or_default() += 1;
            }
        }
    }
    assert!(times_said.keys().any(|text| text.contains(", and it dies")));
    for (text, count) in times_said {
        println!("{count:>4} {text}");
        assert_reads_well(&text);
    }
}

fn only_message(stage: &Stage) -> Message {
    let mut messages = narrate(&stage.events, stage.view(), 1);
    assert_eq!(messages.len(), 1, "{messages:?}");
    messages.remove(0)
}

#[test]
fn a_blow_and_its_effects_are_one_line_that_each_query_finds() {
    let toml =
        "monsters.dummy.abilities = [{ name = 'slam', range = 5, message = 'stamps', effects = [
        { type = 'damage', amount = 3 },
        { type = 'damage', amount = 2, element = 'cold' },
        { type = 'inflict', condition = 'weakened', turns = 5 },
    ] }]";
    let mut stage = Stage::new("@..d", toml);
    stage.wait(1);
    let message = only_message(&stage);
    assert_eq!(
        &*message.text,
        "The dummy stamps, hitting you for 3 plus 2 cold damage, and you are weakened."
    );
    assert_eq!(message.facts.amount, Some(Amount::DamageTaken(5)));
    assert_eq!(message.facts.hp_left, Some(stage.hp()));

    for query in ["kind:wound", "kind:danger", "kind:combat", "source:dummy"] {
        let parsed: LogQuery = query.parse().unwrap();
        assert!(parsed.matches(&message, &Log::default()), "{query}");
    }
}

#[test]
fn two_attackers_of_one_kind_get_a_sentence_each() {
    // A stage's mole always hits, for 3.
    let mut stage = Stage::new("m@m", "");
    stage.wait(1);
    assert_eq!(
        stage.log(),
        "The mole hits you for 3. The mole hits you for 3."
    );
}

#[test]
fn a_fatal_blow_is_a_kill_and_counts_its_damage() {
    let mut stage = Stage::new("@d", "monsters.dummy.hp = 1");
    while stage.count_monsters("dummy") > 0 {
        stage.step(Dir::Right);
    }
    let message = &narrate(&stage.events, stage.view(), 1)[0];
    assert!(message.text.ends_with(", and it dies."), "{message:?}");
    assert!(matches!(message.facts.amount, Some(Amount::DamageDealt(_))));
    let kills: LogQuery = "kind:kill".parse().unwrap();
    assert!(kills.matches(message, &Log::default()));
}

#[test]
fn an_announcement_is_the_contents_own_if_it_has_one() {
    for (field, expected) in [
        ("", "Look out for the dummy's roots!"),
        ("announcement = 'kneels',", "The dummy kneels!"),
    ] {
        let toml = format!(
            "monsters.dummy.abilities = [{{ name = 'roots', range = 5, windup = 1, {field} effects = [{{ type = 'damage', amount = 3 }}] }}]"
        );
        let mut stage = Stage::with_rules("@..d", rules(&toml), 1);
        stage.wait(1);
        assert_eq!(&*only_message(&stage).text, expected);
    }
}

#[test]
fn a_deflected_missile_is_not_called_a_miss() {
    let mut stage = Stage::new("@..d", "monsters.dummy.powers = ['deflect']");
    stage.throw("dart", 4, 1);
    assert_eq!(
        stage.log(),
        "The dummy turns the dart aside, as it will any missile."
    );
}
