//! Puts the review of a death into words.

use super::actions::ActionPhrase;
use super::grammar::with_commas;
use super::{capitalized, counted, listed, names, outcome_phrase};
use crate::game::{Action, Who};
use crate::postmortem::{Line, Mistake, Moment, Postmortem, Verdict};
use crate::world::{HungerLevel, Mood};

/// The words for a better line name this many of its actions, with repeats counted as one.
const NAMED_ACTIONS: usize = 4;
/// In a better line, this stands for a step in any direction.
const MOVED: &str = "moved";
/// The words for the start of a fight name this many enemies.
const NAMED_ENEMIES: usize = 3;

/// One thing that the review has to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The index of the moment that it is about.
    pub moment: usize,
    pub text: String,
}

/// Sums the verdict up in a few words.
pub fn headline(postmortem: &Postmortem) -> String {
    match postmortem.verdict {
        Verdict::Mistake => counted(postmortem.mistakes.len(), "mistake"),
        Verdict::SlowDecline => "The fight slipped away".to_owned(),
        Verdict::BadLuck { .. } => "Bad luck".to_owned(),
        Verdict::AlreadyLost => "Lost before it began".to_owned(),
        Verdict::NoDeath => "This run did not end in death".to_owned(),
    }
}

/// Says how, where and when the hero died. It is `None` if there was no fight to review.
pub fn death(postmortem: &Postmortem) -> Option<String> {
    let view = postmortem.moments.last()?.view();
    let ending = outcome_phrase(postmortem.outcome?, view.rules());
    let turn = with_commas(postmortem.last_turn);
    Some(format!("{ending} on floor {}, turn {turn}.", view.depth()))
}

/// Lists the mistakes, the worst first, or else gives the one explanation that takes their place.
pub fn findings(postmortem: &Postmortem) -> Vec<Finding> {
    let finding = |moment, text| vec![Finding { moment, text }];
    match postmortem.verdict {
        Verdict::Mistake => {
            let describe = |mistake: &Mistake| Finding {
                moment: mistake.moment,
                text: mistake_sentence(mistake, &postmortem.moments),
            };
            postmortem.mistakes.iter().map(describe).collect()
        }
        Verdict::BadLuck {
            moment,
            expected,
            left,
        } => finding(moment, bad_luck(postmortem, moment, expected, left)),
        Verdict::SlowDecline => finding(best_moment(postmortem), slow_decline(postmortem)),
        Verdict::AlreadyLost if !postmortem.moments.is_empty() => {
            finding(0, already_lost(postmortem))
        }
        Verdict::AlreadyLost | Verdict::NoDeath => Vec::new(),
    }
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

fn turn_of(moment: &Moment) -> String {
    with_commas(moment.view().turn())
}

/// Says what the player did: "stayed on a marked cell and attacked the ogre".
pub fn played(moment: &Moment) -> String {
    let view = moment.view();
    let phrase = ActionPhrase::of(&moment.played, view);
    let past = phrase.past();
    if phrase.is_step() {
        past
    } else if view.is_hero_marked() {
        format!("stayed on a marked cell and {past}")
    } else if let Some(terrain) = view.harm_at(view.pos()) {
        let terrain = &view.rules().terrain[&terrain].name;
        format!("stayed in the {terrain} and {past}")
    } else {
        past
    }
}

/// Says what would have been better: "drinking your potion of healing".
pub fn better(mistake: &Mistake, moment: &Moment) -> String {
    ActionPhrase::of(&mistake.better, moment.view()).gerund()
}

fn mistake_sentence(mistake: &Mistake, moments: &[Moment]) -> String {
    let moment = &moments[mistake.moment];
    let mut sentence = format!(
        "Turn {}: you {} ({} to live). {} gave {}.",
        turn_of(moment),
        played(moment),
        percent(mistake.survival_played),
        capitalized(&better(mistake, moment)),
        percent(mistake.survival_better),
    );
    if let Some(&last) = mistake.repeats.last() {
        let turn = turn_of(&moments[last]);
        sentence += &format!(" It would have helped on turn {turn} too.");
    }
    sentence
}

/// Says how the bot went on after the better action in one try, unless it only walked away.
pub fn sequel(line: &Line) -> Option<String> {
    let mut game = line.game.clone();
    let mut parts: Vec<(String, usize)> = Vec::new();
    for (index, action) in line.actions.iter().enumerate() {
        let view = game.view();
        // The first action is the better one, which the finding names already.
        let is_choice = index > 0 && !view.must_wait();
        // Waiting with no enemy in view means that the fight is over.
        if is_choice && view.targets().is_empty() && *action == Action::Wait {
            break;
        }
        if is_choice {
            let phrase = ActionPhrase::of(action, view);
            let words = if phrase.is_step() {
                MOVED.to_owned()
            } else {
                phrase.past()
            };
            match parts.last_mut() {
                Some((last, count)) if *last == words => *count += 1,
                _ => parts.push((words, 1)),
            }
        }
        // The line was played in this very game, so nothing in it is refused.
        let _ = game.act(action.clone());
    }

    let with_count = |(words, count): &(String, usize)| match count {
        1 => words.clone(),
        2 => format!("{words} twice"),
        _ => format!("{words} {count} times"),
    };
    if parts.iter().all(|(words, _)| words == MOVED) {
        return None;
    }
    let parts: Vec<String> = parts.iter().take(NAMED_ACTIONS).map(with_count).collect();
    Some(format!(
        "In one try, the bot then {}.",
        listed(&parts, "and")
    ))
}

fn bad_luck(postmortem: &Postmortem, index: usize, expected: f64, left: f64) -> String {
    let moment = &postmortem.moments[index];
    let result = match postmortem.moments.get(index + 1) {
        Some(next) => format!(
            "What followed left you {} HP and {}.",
            next.view().hero().hp,
            percent(left)
        ),
        None => "What followed killed you.".to_owned(),
    };
    format!(
        "Turn {}: you {} at {} HP ({} to live), and nothing was found that is clearly better. {result}",
        turn_of(moment),
        played(moment),
        moment.view().hero().hp,
        percent(expected),
    )
}

/// Returns the index of the last moment with the best chance.
fn best_moment(postmortem: &Postmortem) -> usize {
    let chances = &postmortem.chances;
    let best = (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
    best.unwrap_or(0)
}

fn slow_decline(postmortem: &Postmortem) -> String {
    let index = best_moment(postmortem);
    let moment = &postmortem.moments[index];
    let turns = postmortem.last_turn - moment.view().turn();
    format!(
        "Turn {}: you had {} to live, {}. That slipped away over {}, and no one action or roll decided it.",
        turn_of(moment),
        percent(postmortem.chances[index]),
        situation(moment),
        counted(turns, "turn"),
    )
}

fn already_lost(postmortem: &Postmortem) -> String {
    let moment = &postmortem.moments[0];
    format!(
        "Turn {}: you had only {} to live when it began, {}. No way out was found, so the cause lies earlier.",
        turn_of(moment),
        percent(postmortem.chances[0]),
        situation(moment),
    )
}

/// Says how things stood: "with 12 of 40 HP against an ogre and a rat".
fn situation(moment: &Moment) -> String {
    let view = moment.view();
    let hero = view.hero();
    let mut words = format!("with {} of {} HP", hero.hp, hero.max_hp);
    if hero.hunger >= HungerLevel::Weak {
        words += &format!(" and {} from hunger", names::hunger(hero.hunger));
    }

    let mut enemies = view.targets();
    enemies.retain(|enemy| enemy.mood != Mood::Captive);
    let named = enemies.iter().take(NAMED_ENEMIES);
    let mut parts: Vec<String> = named
        .map(|enemy| names::a_creature(Who::Monster(enemy.kind, enemy.pos), view.rules()))
        .collect();
    if enemies.len() > NAMED_ENEMIES {
        parts.push(format!("{} more", enemies.len() - NAMED_ENEMIES));
    }
    if !parts.is_empty() {
        words += &format!(" against {}", listed(&parts, "and"));
    }
    words
}

/// Describes one moment of the fight: "Turn 9: your chance was 64%, and then you attacked the ogre."
pub fn moment_summary(postmortem: &Postmortem, index: usize) -> String {
    let moment = &postmortem.moments[index];
    format!(
        "Turn {}: your chance was {}, and then you {}.",
        turn_of(moment),
        percent(postmortem.chances[index]),
        played(moment)
    )
}
