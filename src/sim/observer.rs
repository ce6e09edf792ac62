//! Watches one game, action by action, and notes what a report on the balance needs.

use std::collections::BTreeMap;

use super::floors::{FloorVisit, Stage};
use crate::game::{Cause, Culprit, Event, Game, LoggedWound, Means, Outcome, Victim, WoundSource};
use crate::rules::{Id, ItemClass, Rules};

/// What gold was paid for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purchase {
    Item(ItemClass),
    /// A merchant's or a shrine's service of this name.
    Service(String),
    Identification,
}

/// A fight with a guardian. It begins with the first wound on either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuardianFight {
    first_turn: u64,
    /// The floor of its latest wound.
    depth: u32,
    /// The turns until the guardian died, if it did. The first and the last both count.
    pub turns_to_kill: Option<u64>,
    /// Whether the hero died on its floor while it lived.
    pub is_lost: bool,
}

/// All that has been noted of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observations {
    pub floors: BTreeMap<Stage, FloorVisit>,
    pub guardian_fights: BTreeMap<Id, GuardianFight>,
    pub gold_spent: BTreeMap<Purchase, u64>,
    /// The HP that enemies lost, to any cause.
    pub damage_to_enemies: u64,
    /// The part of that which they lost to the ground.
    pub ground_damage: u64,
}

pub struct Observer {
    notes: Observations,
    /// Where the hero was after the last action.
    stage: Stage,
    gold_found: u64,
}

impl Observer {
    pub fn new(game: &Game) -> Self {
        let mut observer = Self {
            notes: Observations::default(),
            stage: Stage {
                depth: game.view().depth(),
                is_climb: false,
            },
            gold_found: 0,
        };
        observer.visit(observer.stage.depth);
        observer
    }

    /// Takes note of the action that `game` has just carried out.
    pub fn note_action(&mut self, game: &Game, events: &[Event]) {
        let view = game.view();
        let gold_found = view.tally().gold_found;
        self.visit(self.stage.depth).gold_found += gold_found - self.gold_found;
        self.gold_found = gold_found;

        // Where taking the prize wins the game, there is no climb.
        if view.outcome() != Some(Outcome::Won) {
            self.stage.is_climb = view.hero().has_prize;
        }
        for event in events {
            self.note_event(event);
        }
        self.stage.depth = view.depth();
        self.visit(self.stage.depth);
        for wound in game.last_wounds() {
            self.note_wound(wound, view.rules());
        }
    }

    /// Ends the notes on a game that has ended or stalled.
    pub fn finish(mut self, outcome: Option<Outcome>) -> Observations {
        if let Some(Outcome::Died(cause)) = outcome {
            let depth = self.stage.depth;
            let visit = self.visit(depth);
            visit.death = Some(cause);
            visit.had_close_call = true;
            for fight in self.notes.guardian_fights.values_mut() {
                fight.is_lost = fight.turns_to_kill.is_none() && fight.depth == depth;
            }
        }
        self.notes
    }

    /// Returns the notes on the floor at `depth`, and counts that floor as reached.
    fn visit(&mut self, depth: u32) -> &mut FloorVisit {
        let stage = Stage {
            depth,
            ..self.stage
        };
        self.notes.floors.entry(stage).or_default()
    }

    fn note_event(&mut self, event: &Event) {
        match event {
            Event::Arrived { depth, .. } => {
                self.visit(*depth);
            }
            Event::Bought(_, item, price) => self.note_purchase(Purchase::Item(item.class), *price),
            Event::Paid { service, price } => {
                self.note_purchase(Purchase::Service(service.clone()), *price);
            }
            Event::PaidFee(fee) => self.note_purchase(Purchase::Identification, *fee),
            _ => {}
        }
    }

    fn note_purchase(&mut self, purchase: Purchase, price: u64) {
        self.visit(self.stage.depth).gold_spent += price;
        *self.notes.gold_spent.entry(purchase).or_default() += price;
    }

    fn note_wound(&mut self, wound: &LoggedWound, rules: &Rules) {
        if let Victim::Enemy(enemy) = wound.victim {
            self.notes.damage_to_enemies += wound.hp_lost as u64;
            if is_from_the_ground(wound.source) {
                self.notes.ground_damage += wound.hp_lost as u64;
            }
            if rules.is_guardian(enemy) {
                self.note_guardians_wound(enemy, wound);
            }
            return;
        }

        let is_under_half = wound.hp_left < wound.max_hp - wound.hp_left;
        if wound.victim == Victim::Hero && is_under_half {
            self.visit(wound.depth).had_close_call = true;
        }
        if let Some(attacker) = monster_behind(wound.source)
            && rules.is_guardian(attacker)
        {
            self.note_guardians_wound(attacker, wound);
        }
    }

    /// Notes a wound that `guardian` took or dealt.
    fn note_guardians_wound(&mut self, guardian: Id, wound: &LoggedWound) {
        let fights = &mut self.notes.guardian_fights;
        let fight = fights.entry(guardian).or_insert(GuardianFight {
            first_turn: wound.turn,
            depth: wound.depth,
            turns_to_kill: None,
            is_lost: false,
        });
        fight.depth = wound.depth;
        if wound.victim == Victim::Enemy(guardian) && wound.hp_left == 0 {
            let turns = wound.turn - fight.first_turn + 1;
            fight.turns_to_kill.get_or_insert(turns);
        }
    }
}

/// Whether terrain, burning, a fall or a collision dealt a wound. A fall hurts as terrain does.
fn is_from_the_ground(source: WoundSource) -> bool {
    matches!(source.cause, Cause::Terrain(_) | Cause::Fire) || source.means == Means::Collision
}

/// Returns the monster that dealt a wound, or set off what did.
fn monster_behind(source: WoundSource) -> Option<Id> {
    match (source.cause, source.culprit) {
        (Cause::Monster(kind), _) | (_, Some(Culprit::Monster(kind))) => Some(kind),
        _ => None,
    }
}
