//! The bot that plays to win. Its aims, in order, are to survive, recover, grow and move on.

use super::explorer::{self, Explorer};
use super::foe::Foe;
use super::hero_state::is_health_below;
use super::progress::Progress;
use super::retreat::Retreat;
use super::unseen_attacker::UnseenAttacker;
use super::walker::{Risk, step_or_attack};
use super::{dodging, inventory, magic, tactics};
use crate::game::{Action, Event, HeroView, View};
use crate::grid::Pos;
use crate::rules::{Condition, MonsterTrait};
use crate::world::{HungerLevel, Mood};

/// How many turns to wait for attackers to come before going to them.
const MAX_STANDOFF_TURNS: u32 = 8;
/// How many actions to move on for after being hurt at rest, by something unseen or out of reach.
const ACTIONS_BEFORE_RESTING_AGAIN: u32 = 6;
/// With the pursuer this near, the hero does not even stop to fight adjacent monsters.
const PURSUER_PANIC_DISTANCE: i32 = 3;
/// The hero waits for these to wear off before moving on.
const IMPAIRMENTS: [Condition; 4] = [
    Condition::Confused,
    Condition::Blind,
    Condition::Hallucinating,
    Condition::Levitating,
];

#[derive(Clone, Debug, Default)]
pub struct SkilledBot {
    progress: Progress,
    /// The floor that `explorer` is about.
    depth: u32,
    explorer: Explorer,
    retreat: Retreat,
    unseen_attacker: UnseenAttacker,
    /// The cell that the last action walked into or attacked.
    last_target: Option<Pos>,
    /// The hero's HP before the last action.
    last_hp: i32,
    /// The turns spent waiting for attackers that have not come.
    standoff_turns: u32,
    is_resting: bool,
    /// How many more actions have to pass before the hero may rest.
    rest_delay: u32,
    /// Whether the pursuer, which cannot be killed, has been seen on this floor.
    is_pursued: bool,
    /// Whether there was nothing to do with the pack, and nothing has changed that since.
    is_pack_in_order: bool,
}

impl SkilledBot {
    /// Chooses an action, or returns `None` to wait.
    pub fn next(&mut self, view: View, events: &[Event]) -> Option<Action> {
        let hero = view.hero();
        self.observe(view, &hero, events);
        let foes = self.foes_to_consider(view);
        let marked = view.marked_cells();

        let action = match self.choose(view, &hero, &foes, &marked) {
            Some(action) if !dodging::steps_onto_marked_cell(view, &action, &marked) => {
                Some(action)
            }
            _ => dodging::dodge(view, &marked, &foes),
        };
        self.last_target = match action {
            Some(Action::Move(dir)) => Some(hero.pos.step(dir)),
            _ => None,
        };
        action
    }

    /// Updates the bot's memory from what the last action brought.
    fn observe(&mut self, view: View, hero: &HeroView, events: &[Event]) {
        self.progress.update(view, hero.has_prize);
        if self.progress.has_just_advanced() {
            self.retreat.note_progress();
        }
        if self.depth != view.depth() {
            self.depth = view.depth();
            self.explorer = Explorer::for_new_floor(view, hero);
            self.retreat.cancel();
            self.rest_delay = 0;
            self.is_pursued = false;
        }

        if self.is_resting && hero.hp < self.last_hp {
            self.rest_delay = ACTIONS_BEFORE_RESTING_AGAIN;
        } else {
            self.rest_delay = self.rest_delay.saturating_sub(1);
        }
        self.last_hp = hero.hp;

        // After a kill it may be quiet enough to try an unknown item.
        let calls_for_a_look =
            |event: &Event| explorer::may_change_plans(event) || matches!(event, Event::Killed(..));
        if events.iter().any(calls_for_a_look) {
            self.is_pack_in_order = false;
        }
        self.explorer.observe(events);
        self.unseen_attacker.update(view, events, self.last_target);
    }

    /// Lists the monsters that may be fought, nearest first. The pursuer is walked round instead.
    fn foes_to_consider<'a>(&mut self, view: View<'a>) -> Vec<Foe<'a>> {
        let mut foes = Foe::all_in_sight(view);
        if let Some(pos) = self.unseen_attacker.likeliest_pos(view)
            && let Some(unseen) = Foe::unseen(view, pos)
        {
            foes.insert(0, unseen);
        }

        let is_pursuer = |foe: &Foe| foe.kind.has(MonsterTrait::Relentless);
        let Some(pursuer) = foes.iter().copied().find(is_pursuer) else {
            return foes;
        };
        self.is_pursued = true;
        self.explorer.walker.go_round(pursuer.pos());
        if pursuer.distance <= PURSUER_PANIC_DISTANCE {
            return Vec::new();
        }
        // There is no time for monsters that are not in the way.
        foes.retain(|foe| foe.is_adjacent() && !is_pursuer(foe));
        foes
    }

    fn choose(
        &mut self,
        view: View,
        hero: &HeroView,
        foes: &[Foe],
        marked: &[Pos],
    ) -> Option<Action> {
        let urgent = inventory::choose_perk(view)
            .or_else(|| self.explorer.walker.keep_wading(view))
            .or_else(|| dodging::leave_harmful_ground(view));
        if urgent.is_some() {
            return urgent;
        }

        let attackers: Vec<Foe> = foes.iter().copied().filter(Foe::is_attacking).collect();
        if self.progress.is_overdue(view.rules()) {
            self.hurry(view, hero, &attackers)
        } else if attackers.is_empty() {
            self.act_in_peace(view, hero, foes)
        } else {
            self.fight(view, hero, &attackers, marked)
        }
    }

    /// Follows the advice of `tactics`, but does not wait for ever for the attackers to come.
    fn fight(
        &mut self,
        view: View,
        hero: &HeroView,
        attackers: &[Foe],
        marked: &[Pos],
    ) -> Option<Action> {
        let nearest = attackers[0];
        let advice = tactics::fight(view, hero, attackers, marked, &mut self.retreat);
        match advice {
            None if !nearest.is_adjacent() => self.standoff_turns += 1,
            Some(Action::Move(_)) if !nearest.is_adjacent() => {}
            _ => self.standoff_turns = 0,
        }

        // After a long standoff the advice is to shuffle about, which is needed only to dodge.
        let is_out_of_patience = self.standoff_turns > MAX_STANDOFF_TURNS;
        let mut action = if is_out_of_patience && marked.is_empty() {
            None
        } else {
            advice
        };
        if action.is_none() {
            action = inventory::eat_if_hungry(view, hero);
        }
        if action.is_none() && self.is_pursued {
            return self.explorer.walker.head_for_exit(view, hero);
        }

        let will_not_come = action.is_none() && attackers.iter().all(Foe::keeps_away);
        if (will_not_come || is_out_of_patience) && !magic::is_on_ward(view) {
            let is_goal = |pos| pos == nearest.pos();
            let approach = self.explorer.walker.step(view, Risk::Monsters, is_goal);
            return approach.or_else(|| self.explorer.next(view, hero, &[]));
        }
        action
    }

    /// Chooses an action while none of the monsters in sight, the `bystanders`, is attacking.
    fn act_in_peace(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        let action = sneak_attack(view, bystanders)
            .or_else(|| self.retreat.resume(view))
            .or_else(|| inventory::eat_if_hungry(view, hero));
        if action.is_some() {
            return action;
        }

        if !self.is_pack_in_order {
            if let Some(action) = inventory::manage(view, hero) {
                return Some(action);
            }
            self.is_pack_in_order = true;
        }

        // A pursued hero cannot rest, so potions have to do instead.
        if self.is_pursued
            && hero.hp < hero.max_hp / 3
            && let Some(action) = magic::heal(view, hero, 0.0)
        {
            return Some(action);
        }
        if self.should_rest(view, hero) {
            self.is_resting = true;
            return None;
        }
        if self.is_resting {
            self.is_resting = false;
            // The rest may have made the hero healthy enough to try an unknown item.
            self.is_pack_in_order = false;
        }
        self.explorer.next(view, hero, bystanders)
    }

    fn should_rest(&self, view: View, hero: &HeroView) -> bool {
        if self.rest_delay > 0 || self.is_pursued {
            return false;
        }
        let can_heal = view.rules().healing.interval_at(hero.level) > 0;
        let is_hurt = is_health_below(hero, self.rest_threshold_percent(hero));
        let is_impaired = IMPAIRMENTS.into_iter().any(|condition| view.is(condition));
        (can_heal && is_hurt) || is_impaired
    }

    /// Returns the health below which to rest. A rest that has begun goes on to a higher level.
    fn rest_threshold_percent(&self, hero: &HeroView) -> i64 {
        let (to_begin, to_go_on) = if hero.has_prize {
            (65, 85)
        } else if hero.hunger == HungerLevel::Fed {
            (85, 100)
        } else {
            // A hungry hero would have eaten by now, and so has no food to spend on resting.
            (40, 40)
        };
        if self.is_resting { to_go_on } else { to_begin }
    }

    /// Leaves a floor that has taken too long, and fights only what is adjacent and dangerous.
    fn hurry(&mut self, view: View, hero: &HeroView, attackers: &[Foe]) -> Option<Action> {
        let threat = attackers
            .iter()
            .find(|foe| foe.is_adjacent() && foe.damage_per_turn > 0.0 && foe.can_be_killed());
        if let Some(threat) = threat {
            return step_or_attack(view, threat.pos());
        }
        inventory::eat_if_hungry(view, hero)
            .or_else(|| self.explorer.walker.head_for_exit(view, hero))
    }
}

/// Attacks an adjacent monster that is unaware of the hero, as it will never be easier to hit.
fn sneak_attack(view: View, bystanders: &[Foe]) -> Option<Action> {
    let victim = bystanders
        .iter()
        .find(|foe| foe.is_adjacent() && foe.seen.mood == Mood::Wandering && foe.can_be_killed())?;
    step_or_attack(view, victim.pos())
}
