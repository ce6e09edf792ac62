//! Finds the last fight of a run, and the moments in it at which the player had a choice.

use crate::game::{Action, Cause, Event, Game, Outcome, UnseenAttacks, View, Who};
use crate::rules::Condition;
use crate::world::{HungerLevel, Mood};

/// A fight is over after this many actions in a row without danger.
pub(super) const CALM_ACTIONS: usize = 10;
/// The hero suspects an unseen attacker for this many turns after its last attack.
const UNSEEN_ATTACK_MEMORY: u64 = 5;
/// Of a long fight, this many moments at the end are all kept...
const LATE_MOMENTS: usize = 32;
/// ...and at most this many, evenly spaced, of those before.
const EARLY_MOMENTS: usize = 16;

/// The end of a run.
pub struct FinalSteps {
    /// The game before the first of the `actions`.
    pub game: Game,
    /// Each action, with the number of steps that the run had taken before it.
    pub actions: Vec<(u64, Action)>,
}

impl FinalSteps {
    /// A review looks back this many steps at most.
    pub const LENGTH: u64 = 400;
}

/// The game as it was when the player chose an action.
#[derive(Debug)]
pub struct Moment {
    /// The number of steps taken before it.
    pub step: u64,
    pub played: Action,
    /// Whether the player's next choice is the next moment. A long fight has some left out.
    pub(super) leads_to_next: bool,
    pub(super) game: Game,
    pub(super) unseen_attacks: UnseenAttacks,
}

impl Moment {
    pub fn view(&self) -> View<'_> {
        self.game.view()
    }
}

pub(super) struct LastFight {
    pub moments: Vec<Moment>,
    pub last_turn: u64,
    pub outcome: Option<Outcome>,
}

/// One of the final steps at which the player had a choice.
struct Choice {
    /// Its index among the final steps' actions.
    index: usize,
    is_dangerous: bool,
    unseen_attacks: UnseenAttacks,
}

pub(super) fn last_fight(steps: &FinalSteps) -> LastFight {
    let (choices, end) = list_choices(steps);
    let fight = &choices[start_of_fight(&choices)..];

    let mut moments = Vec::new();
    let mut game = steps.game.clone();
    let mut actions_taken = 0;
    let kept = thinned(fight.len());
    for &position in &kept {
        let choice = &fight[position];
        for (_, action) in &steps.actions[actions_taken..choice.index] {
            // The recording has shown that none of these is refused.
            let _ = game.act(action.clone());
        }
        actions_taken = choice.index;

        let (step, played) = steps.actions[choice.index].clone();
        moments.push(Moment {
            step,
            played,
            leads_to_next: position + 1 == fight.len() || kept.contains(&(position + 1)),
            game: game.clone(),
            unseen_attacks: choice.unseen_attacks,
        });
    }
    LastFight {
        moments,
        last_turn: end.view().turn(),
        outcome: end.view().outcome(),
    }
}

/// Plays the final steps, and returns the choices among them and the game at their end.
fn list_choices(steps: &FinalSteps) -> (Vec<Choice>, Game) {
    let mut game = steps.game.clone();
    let mut choices: Vec<Choice> = Vec::new();
    let mut suspects_until = None;
    for (index, (_, action)) in steps.actions.iter().enumerate() {
        let before = game.view();
        let saw_an_enemy = !before.targets().is_empty();
        if !before.must_wait() && is_a_move(action) {
            let unseen_attacks = if Some(before.turn()) <= suspects_until {
                UnseenAttacks::Recent
            } else {
                UnseenAttacks::None
            };
            choices.push(Choice {
                index,
                is_dangerous: is_in_danger(before),
                unseen_attacks,
            });
        }

        let events = game.act(action.clone()).unwrap_or_default();
        let after = game.view();
        if events.iter().any(is_unseen_attack) {
            suspects_until = Some(after.turn() + UNSEEN_ATTACK_MEMORY);
        }
        // Waking a sleeper that was in plain sight is part of the fight.
        let has_started_a_fight = saw_an_enemy && is_in_danger(after);
        if let Some(choice) = choices.last_mut() {
            choice.is_dangerous |= has_started_a_fight || events.iter().any(harms_hero);
        }
    }
    (choices, game)
}

/// Whether the action is one that a review can judge and advise.
fn is_a_move(action: &Action) -> bool {
    !matches!(
        action,
        Action::Call(..) | Action::Abandon | Action::Cheat(_) | Action::ApplyRules(_)
    )
}

/// Returns the position of the first dangerous choice that no long calm parts from the last one.
fn start_of_fight(choices: &[Choice]) -> usize {
    let mut start = choices.len().saturating_sub(1);
    for (position, choice) in choices.iter().enumerate().rev() {
        if position + CALM_ACTIONS < start {
            break;
        }
        if choice.is_dangerous {
            start = position;
        }
    }
    start
}

/// Lists the positions to keep in a fight of this length. The first and the last are among them.
fn thinned(length: usize) -> Vec<usize> {
    let first_late = length.saturating_sub(LATE_MOMENTS);
    let spacing = first_late.div_ceil(EARLY_MOMENTS).max(1);
    let early = (0..first_late).step_by(spacing);
    early.chain(first_late..length).collect()
}

/// Whether the hero can tell that something may do harm soon.
pub(super) fn is_in_danger(view: View) -> bool {
    let mut enemies = view.targets().into_iter();
    enemies.any(|enemy| !matches!(enemy.mood, Mood::Asleep | Mood::Captive))
        || view.must_wait()
        || view.is(Condition::Burning)
        || view.hero().hunger == HungerLevel::Fainting
        || view.is_hero_marked()
}

/// Whether the event is an attack on the hero, or a wound.
pub(super) fn harms_hero(event: &Event) -> bool {
    matches!(
        event,
        Event::Attacked {
            target: Who::Hero,
            ..
        } | Event::Hurt { who: Who::Hero, .. }
            | Event::Dodged(Who::Hero)
    )
}

fn is_unseen_attack(event: &Event) -> bool {
    match event {
        Event::Attacked { by, target, .. } => *by == Who::Unseen && *target == Who::Hero,
        Event::Hurt { who, source, .. } => *who == Who::Hero && source.blamed() == Cause::Unseen,
        _ => false,
    }
}
