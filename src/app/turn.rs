//! Takes one action: plays it in the game, saves it, and tells the player what came of it.

use std::time::{Duration, Instant};

use super::repeat::RepeatableAction;
use super::state::{Alarm, State};
use crate::game::{Action, Events, Refusal};
use crate::session::{Autosave, Run};
use crate::text;

/// Work that can go on for long gives way to frames, keys and signals after this time.
pub const TIME_SLICE: Duration = Duration::from_millis(30);

/// A wound after more than this many turns without one begins a new fight.
const TURNS_BETWEEN_FIGHTS: u64 = 10;

/// How things stood before an action, to compare its result with.
#[derive(Clone, Copy)]
struct BeforeAction {
    hp: i32,
    saw_enemy: bool,
    was_marked: bool,
    was_saving_broken: bool,
}

impl State {
    /// Takes an action. Returns `None` if the game refused it, and the status line then says why.
    pub fn act(&mut self, action: Action) -> Option<Events> {
        let before = self.before_action();
        let repeatable = RepeatableAction::from_action(&action, self.view());
        let mut events = match self.play_and_record(action) {
            Ok(events) => events,
            Err(refusal) => {
                // The rest of a macro or a count was meant to follow this action.
                self.controls.queue = None;
                self.say(text::refusal_message(&refusal, self.view().rules()));
                return None;
            }
        };
        if repeatable.is_some() {
            self.controls.last_action = repeatable;
        }

        self.display.news_from = self.run().step();
        self.display.damage_taken = 0;
        events.extend(self.wait_while_helpless());
        self.report(&events, before);
        Some(events)
    }

    /// Goes on with an action that has left the hero helpless for longer than one slice of time.
    pub fn continue_waiting(&mut self) -> Events {
        let before = self.before_action();
        let events = self.wait_while_helpless();
        self.report(&events, before);
        events
    }

    /// Writes the player's note in the log. It takes no turn.
    pub fn write_note(&mut self, text: &str) {
        let Some(run) = &mut self.active.run else {
            return;
        };
        run.note(text);
        self.display.news_from = run.step();
        self.display.log_anchor = None;
        self.with_save(Autosave::record_step);
    }

    /// Whether the last action brought a message that `[[log.rules]]` says to stop for.
    pub fn has_news_to_stop_for(&self) -> bool {
        let log = self.run().log();
        let rules = self.log_rules();
        self.news().any(|message| rules.stops(message, log))
    }

    /// Does some work on the save, if there is one, and tells the player if saving stops or resumes.
    pub fn with_save(&mut self, work: impl FnOnce(&mut Autosave, &mut Run)) {
        let was_saving_broken = self.is_saving_broken();
        if let Some(save) = &mut self.active.save
            && let Some(run) = &mut self.active.run
        {
            work(save, run);
            self.report_on_saving(was_saving_broken);
        }
    }

    /// Starts the syncs and snapshots that are due, and returns when to call this again.
    pub fn maintain_save(&mut self, now: Instant) -> Option<Instant> {
        // The last turns before practice began must reach the disk too.
        if let Some(parked) = &mut self.parked {
            let save = parked.save.as_mut()?;
            save.maintain(parked.run.as_mut()?, now);
            return save.wakes_at(now);
        }
        self.with_save(|save, run| save.maintain(run, now));
        self.active.save.as_ref()?.wakes_at(now)
    }

    /// Lets time pass while the hero cannot act, for up to one slice of time.
    ///
    /// The game pauses at each piece of news meanwhile, so that the recording has a moment for each.
    fn wait_while_helpless(&mut self) -> Events {
        let began = Instant::now();
        let mut events = Events::new();
        while self.view().must_wait() && began.elapsed() < TIME_SLICE {
            events.extend(self.play_and_record(Action::Wait).unwrap_or_default());
        }
        events
    }

    #[allow(
        clippy::result_large_err,
        reason = "a refusal is rare, and is put into words at once"
    )]
    fn play_and_record(&mut self, action: Action) -> Result<Events, Refusal> {
        let run = self.active.run.as_mut().ok_or(Refusal::GameOver)?;
        let events = run.act(action)?;
        self.controls.memory.observe(run.view(), &events);
        if let Some(save) = &mut self.active.save {
            save.record_step(run);
        }
        Ok(events)
    }

    fn before_action(&self) -> BeforeAction {
        let view = self.view();
        BeforeAction {
            hp: view.hero().hp,
            saw_enemy: !view.enemies().is_empty(),
            was_marked: view.is_hero_marked(),
            was_saving_broken: self.is_saving_broken(),
        }
    }

    /// Updates the status line and the flash, and raises an alarm if the action calls for one.
    fn report(&mut self, events: &Events, before: BeforeAction) {
        if let Some(status) = self.headline() {
            self.display.status = status;
        }
        self.report_on_saving(before.was_saving_broken);

        if let Some(alarm) = self.check_for_danger(before) {
            self.requests.drop_keys = Some(alarm);
        } else if self.has_news_to_stop_for() {
            self.requests.drop_keys = Some(Alarm::Startled);
        }
        self.show_effects(events);
    }

    /// Returns the alarm that a wound, a mark or a first enemy calls for, and notes the turn of a wound.
    fn check_for_danger(&mut self, before: BeforeAction) -> Option<Alarm> {
        let view = self.view();
        let turn = view.turn();
        let is_wounded = view.hero().hp < before.hp;
        let is_newly_marked = view.is_hero_marked() && !before.was_marked;
        if !is_wounded {
            let sees_first_enemy = !before.saw_enemy && !view.enemies().is_empty();
            return (sees_first_enemy || is_newly_marked).then_some(Alarm::Startled);
        }

        let previous_wound = self.controls.wounded_at.replace(turn);
        let is_new_fight = previous_wound.is_none_or(|at| turn > at + TURNS_BETWEEN_FIGHTS);
        if self.is_hp_low() || self.run().is_over() {
            Some(Alarm::BadlyHurt)
        } else if is_new_fight || is_newly_marked {
            Some(Alarm::Startled)
        } else {
            None
        }
    }

    fn report_on_saving(&mut self, was_broken: bool) {
        let Some(save) = &mut self.active.save else {
            return;
        };
        let trouble = save.error().map(ToString::to_string);
        let news = save.take_notice();

        match trouble {
            Some(cause) if !was_broken => {
                self.warn(format!("Cannot save: {cause}. You can play on."));
            }
            None if was_broken => self.say("Saving works again, and nothing was lost."),
            _ => {}
        }
        if let Some(news) = news {
            self.warn(news);
        }
    }
}
