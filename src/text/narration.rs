//! Turns the events of one action into messages, with one sentence for what one creature did to
//! another: "The ogre swings its club, hitting you for 37, and you are stunned."
//!
//! Events share a sentence only if their facts can be added up. So a message has at most one victim,
//! one source and one sort of amount, and a miss never shares with a hit.

use super::conditions::state_phrase;
use super::events::{Sentence, sentence};
use super::grammar::Noun;
use super::{Message, MessageFacts, MessageKind, listed, names};
use crate::game::{Cause, Culprit, Event, Means, View, Who};
use crate::rules::{Element, Rules};

const THROWN_BACK: &str = "thrown back";
const THROWN_INTO_OBSTACLE: &str = "thrown into an obstacle";

/// A joined message takes the first of these kinds that one of its events has.
const KINDS_BY_WEIGHT: [MessageKind; 3] =
    [MessageKind::Wound, MessageKind::Kill, MessageKind::Danger];

/// Makes the messages for the events of action number `step`. `view` shows the game after it.
pub fn narrate(events: &[Event], view: View, step: u64) -> Vec<Message> {
    let mut drafts: Vec<Draft> = Vec::new();
    for event in events {
        let Some(sentence) = sentence(event, view) else {
            continue;
        };
        let facts = MessageFacts::of(event, view);
        if let Some(draft) = drafts.last_mut()
            && draft.facts.can_join(&facts)
            && draft.try_to_extend(event, view.rules())
        {
            draft.kinds.push(sentence.kind);
            draft.facts.join(facts);
        } else {
            drafts.push(Draft::begin(event, sentence, facts));
        }
    }
    drafts
        .into_iter()
        .map(|draft| draft.into_message(view, step))
        .collect()
}

/// What a sentence has told so far, which decides what may follow in it.
#[derive(Clone, Copy, PartialEq)]
enum Told {
    /// That this creature used an ability.
    Ability(Who),
    /// That the hero caught the victim unawares.
    Surprise,
    /// A hit and its damage, to which more damage can be added.
    Hit,
    /// Something that happened to the victim.
    Effect,
    /// That the victim was thrown into an obstacle, but not yet for how much damage.
    Collision,
    /// All that one sentence can hold.
    Everything,
}

/// How the last part of a sentence refers to the victim.
#[derive(Clone, Copy, PartialEq)]
enum VictimReference {
    /// The victim is the subject of the whole sentence.
    Implied,
    Pronoun,
    Name,
}

/// A sentence that later events may add to.
struct Draft {
    /// The start of the sentence: who did what to whom.
    opening: String,
    told: Told,
    /// The creature in melee with the victim.
    attacker: Option<Who>,
    victim: Option<Who>,
    victim_reference: VictimReference,
    /// What the victim is now, such as "stunned".
    states: Vec<String>,
    is_victim_dead: bool,
    /// The kind of each event in the sentence.
    kinds: Vec<MessageKind>,
    facts: MessageFacts,
}

impl Draft {
    fn begin(event: &Event, sentence: Sentence, facts: MessageFacts) -> Self {
        let mut draft = Self {
            opening: sentence.text,
            told: Told::Everything,
            attacker: None,
            victim: None,
            victim_reference: VictimReference::Pronoun,
            states: Vec::new(),
            is_victim_dead: false,
            kinds: vec![sentence.kind],
            facts,
        };
        match *event {
            Event::AbilityUsed { who, .. } | Event::Breathed(who, _) | Event::Gazed(who) => {
                draft.told = Told::Ability(who);
            }
            Event::Surprised(who) => {
                draft.told = Told::Surprise;
                draft.victim = Some(who);
            }
            Event::Attacked {
                by,
                target,
                damage: Some(damage),
                ..
            } => {
                draft.told = if damage > 0 { Told::Hit } else { Told::Effect };
                draft.attacker = Some(by);
                draft.victim = Some(target);
            }
            Event::MissileHit {
                target,
                damage: Some(_),
                ..
            } => {
                draft.told = Told::Hit;
                draft.victim = Some(target);
            }
            Event::Hurt { who, .. } => {
                draft.told = Told::Effect;
                draft.victim = Some(who);
                draft.victim_reference = VictimReference::Implied;
            }
            _ => {}
        }
        draft
    }

    /// Adds `event` to the sentence if it belongs there, and returns whether it did.
    fn try_to_extend(&mut self, event: &Event, rules: &Rules) -> bool {
        let told = match self.told {
            Told::Everything => None,
            Told::Ability(user) => self.add_first_result(user, event, rules),
            Told::Surprise | Told::Hit | Told::Effect | Told::Collision => {
                self.add_damage(event).or_else(|| self.add_effect(event))
            }
        };
        self.told = told.unwrap_or(self.told);
        told.is_some()
    }

    /// Tells whom an ability reached first, and how.
    fn add_first_result(&mut self, user: Who, event: &Event, rules: &Rules) -> Option<Told> {
        let (victim, damage) = match *event {
            Event::Hurt {
                who,
                damage,
                element,
                source,
                ..
            } if matches!(source.means, Means::Ability(_))
                && source.cause == Culprit::from(user).into() =>
            {
                (who, damage_phrase(damage, element))
            }
            // Only the hero's blow joins an ability's sentence. A monster's may be its next action,
            // and no part of the ability.
            Event::Attacked {
                by: Who::Hero,
                target,
                damage: Some(damage),
                ..
            } if user == Who::Hero => (target, damage.to_string()),
            Event::Dodged(who) if user != Who::Hero => {
                let victim = names::the_creature(who, rules);
                self.append(&format!(", but misses {victim}"));
                return Some(Told::Everything);
            }
            _ => {
                let (victim, state) = new_state(event)?;
                self.victim = Some(victim);
                self.victim_reference = VictimReference::Name;
                self.states.push(state.to_owned());
                return Some(Told::Effect);
            }
        };
        let name = match victim {
            Who::Monster(..) if victim == user => "itself".to_owned(),
            _ => names::the_creature(victim, rules),
        };
        self.append(&format!(", hitting {name} for {damage}"));
        self.victim = Some(victim);
        Some(Told::Hit)
    }

    /// Tells of more damage to the same victim.
    fn add_damage(&mut self, event: &Event) -> Option<Told> {
        match *event {
            Event::Attacked {
                by,
                target,
                damage: Some(damage),
                ..
            } if self.victim == Some(target) => {
                if self.told == Told::Surprise && by == Who::Hero {
                    self.append(&format!(" for {damage}"));
                } else if self.told == Told::Hit && self.attacker == Some(by) {
                    self.append(&format!(" and again for {damage}"));
                } else {
                    return None;
                }
                Some(Told::Hit)
            }
            Event::Hurt {
                who,
                damage,
                element,
                source,
                ..
            } if self.victim == Some(who) => {
                if self.told == Told::Collision && source.means == Means::Collision {
                    *self.states.last_mut()? += &format!(" for {damage}");
                    Some(Told::Effect)
                } else if self.told == Told::Hit
                    // A creature did it directly, and not through terrain or a trap.
                    && source.culprit.map(Cause::from) == Some(source.cause)
                {
                    self.append(&format!(" plus {}", damage_phrase(damage, element)));
                    Some(Told::Hit)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// Tells what else has become of the victim.
    fn add_effect(&mut self, event: &Event) -> Option<Told> {
        match *event {
            Event::Killed(who, _) if self.victim == Some(who) => {
                self.is_victim_dead = true;
                Some(Told::Everything)
            }
            // A collision follows its own push, which may have moved the victim.
            Event::Collided(who) if self.states.last().is_some_and(|last| last == THROWN_BACK) => {
                self.victim = Some(who);
                *self.states.last_mut()? = THROWN_INTO_OBSTACLE.to_owned();
                Some(Told::Collision)
            }
            _ => {
                let (who, state) = new_state(event)?;
                if self.victim != Some(who) {
                    return None;
                }
                self.states.push(state.to_owned());
                Some(Told::Effect)
            }
        }
    }

    /// Adds words to the opening, in place of its full stop.
    fn append(&mut self, words: &str) {
        let length = self.opening.trim_end_matches(['.', '!']).len();
        self.opening.truncate(length);
        self.opening += words;
    }

    /// Says what has become of the victim, as in "it is stunned and dies".
    fn victims_fate(&self, rules: &Rules) -> Option<String> {
        let victim = self.victim?;
        let mut predicates = Vec::new();
        if !self.states.is_empty() {
            let verb = if victim == Who::Hero { "are" } else { "is" };
            predicates.push(format!("{verb} {}", listed(&self.states, "and")));
        }
        if self.is_victim_dead {
            predicates.push("dies".to_owned());
        }
        if predicates.is_empty() {
            return None;
        }

        let predicate = listed(&predicates, "and");
        let subject = match (self.victim_reference, victim) {
            (VictimReference::Implied, _) => return Some(predicate),
            (VictimReference::Pronoun, Who::Unseen) => "it".to_owned(),
            (VictimReference::Pronoun, Who::Monster(kind, _))
                if !Noun::monster(&rules.monsters[&kind]).is_proper() =>
            {
                "it".to_owned()
            }
            _ => names::the_creature(victim, rules),
        };
        Some(format!("{subject} {predicate}"))
    }

    fn into_message(mut self, view: View, step: u64) -> Message {
        if let Some(fate) = self.victims_fate(view.rules()) {
            self.append(&format!(", and {fate}"));
        }
        // A sentence that has been added to has lost its full stop.
        if self.kinds.len() > 1 {
            self.append(".");
        }

        let mut weighty_kinds = KINDS_BY_WEIGHT.into_iter();
        let kind = weighty_kinds
            .find(|kind| self.kinds.contains(kind))
            .unwrap_or(self.kinds[0]);
        // `kind:combat` finds wounds and kills too, so they need not list `Combat` as another
        // kind.
        let is_combat = matches!(kind, MessageKind::Wound | MessageKind::Kill);
        for other in self.kinds {
            let is_covered = other == kind || (is_combat && other == MessageKind::Combat);
            if !is_covered && !self.facts.other_kinds.contains(&other) {
                self.facts.other_kinds.push(other);
            }
        }

        Message {
            step,
            turn: view.turn(),
            depth: view.depth(),
            kind,
            text: self.opening.into(),
            facts: self.facts,
        }
    }
}

/// "5", or "5 fire damage".
fn damage_phrase(damage: i32, element: Option<Element>) -> String {
    match element {
        Some(element) => format!("{damage} {} damage", names::element(element)),
        None => damage.to_string(),
    }
}

/// Returns the creature that `event` leaves in a new state, and the words for that state.
fn new_state(event: &Event) -> Option<(Who, &'static str)> {
    match *event {
        Event::Pushed(who) => Some((who, THROWN_BACK)),
        Event::Pulled(who) => Some((who, "hauled in")),
        Event::Healed(who @ Who::Monster(..), _) => Some((who, "healed")),
        // What helps the hero has a sentence of its own, which explains it.
        Event::ConditionBegan(who, condition) if who != Who::Hero || condition.is_harmful() => {
            Some((who, state_phrase(condition)))
        }
        _ => None,
    }
}
