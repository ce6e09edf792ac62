//! The bot that plays to win. Its aims, in order, are to survive, recover, grow and move on.

use super::explorer::{self, Explorer};
use super::fight::{Fight, Plan};
use super::foe::Foe;
use super::hero_state::is_health_below;
use super::items::is_on_ward;
use super::navigator::{Risk, step_or_attack};
use super::progress::Progress;
use super::retreat::Retreat;
use super::unseen_attacker::UnseenAttacker;
use super::{harmful_ground, inventory, tactics};
use crate::game::{Action, Event, HeroView, View, Who};
use crate::grid::Pos;
use crate::rules::Condition;
use crate::world::{HungerLevel, Mood};

/// How many turns to wait for attackers to come before going to them.
const MAX_STANDOFF_TURNS: u32 = 8;
/// How many actions to move on for after being hurt at rest, by something unseen or out of reach.
const ACTIONS_BEFORE_RESTING_AGAIN: u32 = 6;
/// With the pursuer this near, the hero does not stop to fight.
const PURSUER_PANIC_DISTANCE: i32 = 4;
/// The share of a fight's cost that is saved by running on instead.
const SAVED_BY_RUNNING: f64 = 0.8;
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
    /// Whether a pursuer is after the hero, so that there is no time to lose.
    is_pursued: bool,
    /// Where the last shot from out of sight came from.
    shot_from: Option<Pos>,
    /// Whether there was nothing to do with the pack, and nothing has changed that since.
    is_pack_in_order: bool,
}

impl SkilledBot {
    /// Chooses an action, or returns `None` to wait.
    pub fn next(&mut self, view: View, events: &[Event]) -> Option<Action> {
        let hero = view.hero();
        self.observe(view, &hero, events);
        let action = self.choose(view, &hero);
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
            self.shot_from = None;
        }
        self.is_pursued = hero.has_prize && view.rules().climb.pursuer.is_some();
        if let Some(pos) = source_of_unseen_shot(view, events) {
            self.shot_from = Some(pos);
        }

        if (self.is_resting && hero.hp < self.last_hp) || self.shot_from.is_some() {
            self.rest_delay = ACTIONS_BEFORE_RESTING_AGAIN;
        } else {
            self.rest_delay = self.rest_delay.saturating_sub(1);
        }
        self.last_hp = hero.hp;

        // After a kill it may be quiet enough to try an unknown item.
        let has_killed = events
            .iter()
            .any(|event| matches!(event, Event::Killed(..)));
        let may_try_item = has_killed && inventory::item_to_try(view).is_some();
        if may_try_item || events.iter().any(explorer::may_change_plans) {
            self.is_pack_in_order = false;
        }
        self.explorer.observe(events);
        self.unseen_attacker.update(view, events, self.last_target);
    }

    /// Lists the monsters in sight and the one that may be striking unseen, nearest first.
    fn list_foes<'a>(&self, view: View<'a>) -> Vec<Foe<'a>> {
        let mut foes = Foe::all_in_sight(view);
        if let Some(pos) = self.unseen_attacker.likeliest_pos(view)
            && let Some(unseen) = Foe::unseen(view, pos)
        {
            foes.insert(0, unseen);
        }
        foes
    }

    fn choose(&mut self, view: View, hero: &HeroView) -> Option<Action> {
        let urgent =
            inventory::choose_perk(view).or_else(|| self.explorer.navigator.keep_wading(view));
        if urgent.is_some() {
            return urgent;
        }

        let foes = self.list_foes(view);
        // A cornered hero could otherwise dodge one blow after another for ever.
        if self.progress.is_deadlocked(view.rules()) {
            return match foes
                .iter()
                .find(|foe| foe.is_adjacent() && foe.can_be_harmed())
            {
                Some(foe) => step_or_attack(view, foe.pos()),
                None => {
                    let unharmable = foes.iter().find(|foe| !foe.can_be_harmed());
                    self.run_for_exit(view, hero, unharmable)
                }
            };
        }
        let mut attackers = Vec::new();
        if foes.iter().any(Foe::is_attacking) {
            let takes_part = |foe: &&Foe| foe.is_attacking() || is_easy_victim(foe);
            attackers.extend(foes.iter().filter(takes_part));
            self.is_resting = false;
            self.shot_from = None;
        }
        let marked = view.marked_cells();
        let way_out = harmful_ground::leave(view);
        let is_in_danger = !attackers.is_empty()
            || !marked.is_empty()
            || way_out.is_some()
            || view.is(Condition::Burning)
            || self.rest_delay > 0
            || (self.is_pursued && is_health_below(hero, 50));
        if !is_in_danger {
            return self.act_in_peace(view, hero, &foes);
        }

        let fight = Fight::new(view, hero, &attackers, &marked);
        let plan = if way_out.is_some() {
            way_out.map(Plan::modest)
        } else if attackers.is_empty() {
            self.act_in_peace(view, hero, &foes).map(Plan::modest)
        } else {
            self.plan_fight(view, hero, &attackers, fight.hp_to_spend())
        };
        let action = fight.best_action(plan);

        let is_idle = matches!(action, Action::Wait | Action::Move(_));
        if is_idle && attackers.first().is_some_and(|foe| !foe.is_adjacent()) {
            self.standoff_turns += 1;
        } else if attackers.first().is_some_and(Foe::is_adjacent) {
            self.standoff_turns = 0;
        }
        Some(action)
    }

    /// Decides whether to run, to fall back or to advance. `None` means to stand and fight.
    fn plan_fight(
        &mut self,
        view: View,
        hero: &HeroView,
        attackers: &[Foe],
        hp_to_spend: f64,
    ) -> Option<Plan> {
        let nearest = attackers[0];
        let unharmable = attackers.iter().find(|foe| !foe.can_be_harmed());
        let must_run = unharmable.is_some_and(|foe| foe.distance <= PURSUER_PANIC_DISTANCE);
        let is_in_a_hurry =
            self.is_pursued || unharmable.is_some() || self.progress.is_overdue(view.rules());
        if must_run || (is_in_a_hurry && !is_worth_stopping_for(&nearest)) {
            let action = self.run_for_exit(view, hero, unharmable)?;
            return Some(Plan {
                action,
                share_saved: SAVED_BY_RUNNING,
            });
        }
        if is_in_a_hurry {
            return None;
        }

        let is_out_of_patience = self.standoff_turns > MAX_STANDOFF_TURNS;
        if !is_out_of_patience
            && let Some(plan) = tactics::plan(view, hero, attackers, hp_to_spend, &mut self.retreat)
        {
            return Some(plan);
        }
        if nearest.is_adjacent() {
            return None;
        }
        if let Some(action) = inventory::eat_if_hungry(view, hero) {
            return Some(Plan::modest(action));
        }

        let will_not_come = attackers.iter().all(Foe::keeps_away);
        if !(will_not_come || is_out_of_patience) || is_on_ward(view) {
            return None;
        }
        let is_goal = |pos| pos == nearest.pos();
        let approach = self.explorer.navigator.step(view, Risk::Monsters, is_goal);
        let action = approach.or_else(|| self.explorer.next(view, hero, &[]))?;
        // The longer that a standoff lasts, the more it is worth to end it.
        let turns_over = self.standoff_turns.saturating_sub(MAX_STANDOFF_TURNS);
        Some(Plan {
            action,
            share_saved: (f64::from(turns_over) / 10.0).min(SAVED_BY_RUNNING),
        })
    }

    /// Heads for the exit, round the monster that cannot be harmed if there is one.
    fn run_for_exit(
        &mut self,
        view: View,
        hero: &HeroView,
        unharmable: Option<&Foe>,
    ) -> Option<Action> {
        let navigator = &mut self.explorer.navigator;
        inventory::eat_if_hungry(view, hero).or_else(|| match unharmable {
            Some(foe) => navigator.head_for_exit_round(view, hero, foe.pos()),
            None => navigator.head_for_exit(view, hero),
        })
    }

    /// Chooses an action while none of the monsters in sight, the `bystanders`, is attacking.
    fn act_in_peace(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        self.standoff_turns = self.standoff_turns.saturating_sub(1);
        if self.progress.is_overdue(view.rules()) {
            return self.run_for_exit(view, hero, None);
        }
        let action = sneak_attack(view, bystanders)
            .or_else(|| self.seek_unseen_shooter(view))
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

    /// Walks towards where a shot came from, since standing in the dark under fire is no use.
    fn seek_unseen_shooter(&mut self, view: View) -> Option<Action> {
        let source = self.shot_from.take()?;
        if self.is_pursued || source == view.pos() {
            return None;
        }
        let action = self
            .explorer
            .navigator
            .step(view, Risk::None, |pos| pos == source)?;
        self.shot_from = Some(source);
        Some(action)
    }
}

/// Whether a hero who is in a hurry has to turn and fight this foe.
fn is_worth_stopping_for(foe: &Foe) -> bool {
    foe.is_adjacent() && foe.damage_per_turn > 0.0 && foe.can_be_killed()
}

/// Whether the foe is adjacent and unaware of the hero. It will never be easier to hit.
fn is_easy_victim(foe: &Foe) -> bool {
    foe.is_adjacent() && foe.seen.mood == Mood::Wandering && foe.can_be_killed()
}

fn sneak_attack(view: View, bystanders: &[Foe]) -> Option<Action> {
    let victim = bystanders.iter().find(|foe| is_easy_victim(foe))?;
    step_or_attack(view, victim.pos())
}

/// Returns the first cell in sight that a shot crossed, if something unseen has shot at the hero.
fn source_of_unseen_shot(view: View, events: &[Event]) -> Option<Pos> {
    let mut is_shooter_unseen = false;
    for event in events {
        match event {
            Event::AbilityUsed { who, .. } => is_shooter_unseen = *who == Who::Unseen,
            Event::Flew { path, .. } if is_shooter_unseen && path.contains(&view.pos()) => {
                return path.first().copied();
            }
            _ => {}
        }
    }
    None
}
