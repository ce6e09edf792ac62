//! Staged deaths, under rules that fix every number, and the honesty of dealing again.

use std::sync::{Arc, LazyLock};

use super::*;
use crate::bot::{Bot, BotStyle};
use crate::config::test_rules;
use crate::game::tests::{Stage, rules};
use crate::game::{Action, Game, Setup, UnseenAttacks};
use crate::grid::Dir;
use crate::rng::Rng;
use crate::rules::{ItemClass, Rules};
use crate::scene::Scene;
use crate::text::postmortem as words;
use crate::world::{Mood, Slot};

/// The hero's fists do 2 damage, and every attack hits.
static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    rules(
        "hazards.trap_chance = 0
        spawn.count = 0
        spawn.count_per_depth = 0
        items.healing.effects = [{ type = 'heal', amount = 50 }]
        traps.doom = { weight = 0, effects = [{ type = 'damage', amount = 500 }] }
        monsters.brute = { glyph = 'b', hp = 1000, damage = 30, weight = 0 }
        monsters.gambler = { glyph = 'g', hp = 4, damage = '1..100', weight = 0 }
        monsters.nibbler = { glyph = 'n', hp = 40, damage = '0..6', weight = 0 }
        monsters.lurker = { glyph = 'l', hp = 1000, damage = 500, weight = 0, traits = ['invisible'] }

        [monsters.smasher]
        glyph = 's'
        hp = 10
        damage = 0
        weight = 0
        traits = ['stationary']
        abilities = [{ name = 'smash', windup = 1, once = true, effects = [{ type = 'damage', amount = 500 }] }]",
    )
});

/// Stages a fight with a monster of this kind at (1, 1).
fn stage(map: &str, kind: &str, hp: i32, seed: u64) -> Stage {
    let mut stage = Stage::with_rules(map, Arc::clone(&RULES), seed);
    stage.summon(kind, 1, 1);
    stage.hero().body.hp = hp;
    stage
}

/// Attacks to the left until the fight ends. Returns `None` if the hero wins it.
fn fight_to_the_death(stage: &Stage) -> Option<FinalSteps> {
    let mut game = stage.game.clone();
    let mut actions = Vec::new();
    while game.view().outcome().is_none() {
        if game.view().targets().is_empty() {
            return None;
        }
        actions.push((actions.len() as u64, Action::Move(Dir::Left)));
        game.act(Action::Move(Dir::Left)).unwrap();
    }
    let game = stage.game.clone();
    Some(FinalSteps { game, actions })
}

fn review(steps: &FinalSteps) -> Postmortem {
    analyse(steps, &Progress::default()).unwrap()
}

fn review_of(stage: &Stage) -> Postmortem {
    review(&fight_to_the_death(stage).expect("the hero dies"))
}

fn first_finding(postmortem: &Postmortem) -> String {
    words::findings(postmortem).remove(0).text
}

/// Stages a hero who loses to a mole by one blow, and who carries a known potion of healing.
fn with_known_healing(map: &str) -> (Stage, Slot) {
    let mut stage = Stage::with_rules(map, Arc::clone(&RULES), 1);
    stage.consume("healing");
    let slot = stage.give("healing");
    stage.summon("mole", 1, 1);
    stage.hero().body.hp = 10;
    (stage, slot)
}

#[test]
fn staying_on_a_mark_with_a_safe_step_free_is_a_mistake() {
    let postmortem = review_of(&stage(".@.", "smasher", 50, 1));
    assert_eq!(postmortem.verdict, Verdict::Mistake);
    assert_eq!(postmortem.mistakes.len(), 1);
    assert_eq!(
        first_finding(&postmortem),
        "Turn 1: you stayed on a marked cell and attacked the smasher (0% to live). \
         Stepping east off the marked cell gave 100%."
    );
}

#[test]
fn dying_with_a_known_healing_potion_is_a_mistake_and_the_better_line_lives() {
    let (stage, slot) = with_known_healing(".@");
    let postmortem = review_of(&stage);
    assert_eq!(postmortem.verdict, Verdict::Mistake);
    let mistake = &postmortem.mistakes[0];
    assert_eq!(mistake.better, Action::Use(slot));
    assert!(first_finding(&postmortem).contains("Drinking your potion of healing gave 100%."));

    let line = mistake.better_line.as_ref().unwrap();
    let mut game = line.game.clone();
    for action in &line.actions {
        game.act(action.clone()).unwrap();
    }
    assert_eq!(game.view().outcome(), None);
    assert!(game.view().targets().is_empty());
}

#[test]
fn a_hopeless_fight_was_lost_before_it_began() {
    let postmortem = review_of(&stage(".@", "brute", 100, 1));
    assert_eq!(postmortem.verdict, Verdict::AlreadyLost);
    assert_eq!(postmortem.chances, [0.0; 4]);
    assert!(first_finding(&postmortem).contains("with 100 of 100 HP against a brute"));
}

#[test]
fn a_sound_choice_that_the_dice_punished_is_bad_luck() {
    // The gambler gets one blow, which kills 11 times in 100.
    let mut deaths = (1..).filter_map(|seed| fight_to_the_death(&stage(".@", "gambler", 90, seed)));
    let postmortem = review(&deaths.next().unwrap());
    let Verdict::BadLuck { expected, left, .. } = postmortem.verdict else {
        panic!("{:?}", postmortem.verdict);
    };
    assert!((expected - 0.89).abs() < 0.07, "{expected}");
    assert_eq!(left, 0.0);
}

#[test]
fn a_fight_that_many_small_rolls_lose_slips_away() {
    // The nibbler's 19 blows do 57 damage on average. A death well before the last took many bad ones.
    let mut deaths = (1..).filter_map(|seed| fight_to_the_death(&stage(".@", "nibbler", 62, seed)));
    let early_death = deaths.find(|steps| steps.actions.len() <= 16).unwrap();
    assert_eq!(review(&early_death).verdict, Verdict::SlowDecline);
}

#[test]
fn games_that_differ_only_in_hidden_facts_get_the_same_review() {
    let mut kind = stage(".@.>", "mole", 10, 1);
    kind.give("healing");

    let mut cruel = stage(".@.>", "mole", 10, 2);
    cruel.give("poison");
    cruel.place_hidden_trap("doom", 3, 1);
    let lurker = cruel.summon("lurker", 4, 1);
    cruel.monster(lurker).mood = Mood::Asleep;

    // Each of these would show one of the secrets, if it were not dealt again.
    let [kind, cruel] = [kind, cruel].map(|stage| review_of(&stage));
    for action in [Action::Use(Slot('a')), Action::Move(Dir::Right)] {
        let [in_kind, in_cruel] = [&kind, &cruel].map(|postmortem| {
            let opening = Opening::Forced(&action);
            let progress = Progress::default();
            let moment = &postmortem.moments[1];
            measure(moment, opening, DiceSet::Unused, 0..200, &progress).unwrap()
        });
        assert!(in_kind.lived > 10, "{action:?} {in_kind:?}");
        let difference = (in_kind.chance() - in_cruel.chance()).abs();
        assert!(difference < 0.12, "{action:?} {in_kind:?} {in_cruel:?}");
    }

    assert_eq!(kind.verdict.name(), cruel.verdict.name());
    assert_eq!(kind.chances.len(), cruel.chances.len());
    for (in_kind, in_cruel) in kind.chances.iter().zip(&cruel.chances) {
        assert!((in_kind - in_cruel).abs() < 0.2, "{in_kind} {in_cruel}");
    }
}

#[test]
fn an_unknown_potion_of_healing_is_no_sure_way_out() {
    let mut stage = stage(".@", "mole", 10, 1);
    stage.give("healing");
    let postmortem = review_of(&stage);
    assert!(postmortem.chances.iter().all(|&chance| chance < 0.7));
    let mut mistakes = postmortem.mistakes.iter();
    assert!(mistakes.all(|mistake| mistake.survival_better < 0.7));
}

#[test]
fn a_hunter_round_the_corner_is_not_dealt_away() {
    let mut stage = stage("..@ ##. ...", "brute", 100, 1);
    stage.move_monster(0, 1, 3);
    stage.refresh_view();
    assert!(stage.view().monsters().is_empty());

    stage.game = stage.game.redealt(UnseenAttacks::None, Rng::new(1));
    assert_eq!(stage.monster_pos(0), (1, 3));
}

#[test]
fn an_invisible_monster_stays_only_if_it_has_attacked() {
    let stage = stage(".@", "lurker", 100, 1);
    for (attacks, count) in [(UnseenAttacks::None, 0), (UnseenAttacks::Recent, 1)] {
        let mut dealt = stage.clone();
        dealt.game = stage.game.redealt(attacks, Rng::new(1));
        assert_eq!(dealt.count_monsters("lurker"), count);
    }
}

#[test]
fn a_game_that_is_dealt_again_looks_the_same_to_the_hero() {
    for ruleset in ["undercroft", "amulet"] {
        let rules = test_rules(&format!("rules = '{ruleset}'"));
        let (mut game, mut events) = Game::start(rules, Setup::new("Ada", 3.into()));
        let mut bot = Bot::new(BotStyle::Routine);
        for step in 0..900 {
            events = game.act(bot.next(game.view(), &events)).unwrap_or_default();
            // What an unknown ring does may show, before the hero has worked out what it is.
            let mut worn = game.view().equipped();
            let wears_a_ring = worn.any(|(_, item)| item.class == ItemClass::Ring);
            if step % 10 == 0 && !wears_a_ring {
                let dealt = game.redealt(UnseenAttacks::None, Rng::new(step));
                let is_same = Scene::of(dealt.view()) == Scene::of(game.view());
                assert!(is_same, "{ruleset}, step {step}");
                assert!(dealt.view().pack().eq(game.view().pack()));
            }
        }
    }
}

#[test]
fn the_review_is_the_same_on_any_number_of_threads() {
    let mut stage = stage(".@", "mole", 4, 1);
    stage.give("poison");
    let steps = fight_to_the_death(&stage).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let postmortem = pool.build().unwrap().install(|| review(&steps));
        (words::findings(&postmortem), postmortem.chances)
    });
    assert_eq!(one, three);
}

#[test]
fn a_review_can_be_stopped() {
    let steps = fight_to_the_death(&stage(".@", "brute", 100, 1)).unwrap();
    let progress = Progress::default();
    progress.stop();
    assert_eq!(analyse(&steps, &progress).err(), Some(Stopped));
}
