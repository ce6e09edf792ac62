//! A player for tests and fixtures: the bot, with a wizard's random cheats and powers mixed in.
//!
//! `examples/make_fixtures.rs` includes this file too, so it uses only what that program can import.

use crate::bot::{Bot, BotStyle};
use crate::game::{Action, Cheat, Events, View};
use crate::rng::Rng;
use crate::rules::Id;
use crate::session::Run;

/// The default ruleset, with a hero who survives what the wizard summons.
pub const STURDY_HERO_CONFIG: &str = "rules = 'undercroft' \n player.hp = 3000";
const RANDOM_ACTION_PERCENT: u32 = 20;

/// In a game without a wizard, it plays exactly as the bot does.
pub struct RandomWizard {
    bot: Bot,
    rng: Rng,
    /// The events of the last action, which the bot reacts to.
    pub events: Events,
}

impl RandomWizard {
    pub fn new(seed: u64) -> Self {
        Self {
            bot: Bot::new(BotStyle::Skilled),
            rng: Rng::new(seed),
            events: Events::new(),
        }
    }

    /// Chooses an action, which the game may refuse.
    pub fn choose_action(&mut self, view: View) -> Action {
        if view.setup().wizard
            && self.rng.percent(RANDOM_ACTION_PERCENT)
            && let Some(action) = self.random_action(view)
        {
            return action;
        }
        self.bot.next(view, &self.events)
    }

    /// Returns `None` if the kind of action that was drawn has nothing to choose from.
    fn random_action(&mut self, view: View) -> Option<Action> {
        let rules = view.rules();
        let rng = &mut self.rng;
        let nearby = view.pos().offset(rng.between(-3, 3), rng.between(-3, 3));
        let target = view.enemies().first().map_or(nearby, |enemy| enemy.pos);
        let choice = rng.below(16);
        let depth = 1 + rng.below(rules.dungeon.floors as usize) as u32;

        // The width of each range is that action's chance in 16.
        let action = match choice {
            0..3 => Action::Cheat(Cheat::Lay(
                pick(rng, rules.terrain.keys().copied())?,
                nearby,
            )),
            3..5 => Action::Cheat(Cheat::Summon(
                pick(rng, rules.monsters.keys().copied())?,
                nearby,
            )),
            5..7 => Action::Cheat(Cheat::Create(pick(rng, rules.items.keys().copied())?)),
            7..11 => Action::Power(
                pick(rng, view.powers().iter().map(|power| power.name))?,
                target,
            ),
            11..13 => Action::Perk(pick(rng, view.perk_choices())?),
            13 => Action::Cheat(Cheat::LevelUp),
            14 => Action::Cheat(Cheat::Heal),
            _ => Action::Cheat(Cheat::Jump(depth)),
        };
        Some(action)
    }

    /// Plays one action that the game accepts, and returns it.
    pub fn play_one_step(&mut self, run: &mut Run) -> Action {
        loop {
            let action = self.choose_action(run.view());
            if let Ok(events) = run.act(action.clone()) {
                self.events = events;
                return action;
            }

            // Half of the refusals lead to a wait, so that a stubborn bot cannot loop for ever.
            let tries_again = self.rng.percent(50);
            if !tries_again {
                self.events = run.act(Action::Wait).unwrap();
                return Action::Wait;
            }
            self.events.clear();
        }
    }
}

fn pick(rng: &mut Rng, ids: impl IntoIterator<Item = Id>) -> Option<Id> {
    let ids: Vec<Id> = ids.into_iter().collect();
    rng.pick(&ids)
}
