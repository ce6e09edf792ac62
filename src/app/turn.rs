//! One action, from the game to the disk to what the screen says about it.

use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use super::flash::Flash;
use super::repeat::Deed;
use super::state::{Alarm, State};
use crate::game::{Action, Events, Refusal};
use crate::session::{Autosave, Run};
use crate::text::{self, Kind, Message};
use crate::ui::panes::{Status, Tone};

const MAX_HEADLINES: usize = 50;
/// Cells of the status line that are kept free for an alert.
const ALERT_ROOM: usize = 12;
/// Work that can go on for long gives way to frames, keys and signals after this.
pub const TIME_SLICE: Duration = Duration::from_millis(30);

/// A wound after this many turns without one begins a new fight.
const LULL: u64 = 10;

/// What an action's outcome is compared with.
#[derive(Clone, Copy)]
struct Outlook {
    hp: i32,
    sees_enemy: bool,
    had_trouble: bool,
}

impl State {
    /// `None` if the game refused; the status line then says why.
    pub fn act(&mut self, action: Action) -> Option<Events> {
        let before = self.outlook();
        let deed = Deed::of_action(&action, self.view());
        let mut events = match self.step(action) {
            Ok(events) => events,
            Err(refusal) => {
                self.say(text::refusal(&refusal, self.view().rules()));
                return None;
            }
        };
        self.last_deed = deed.or(self.last_deed.take());
        self.news_from = self.run().step();
        events.extend(self.pass_helpless_time());
        self.report(&events, before);
        Some(events)
    }

    pub fn note(&mut self, text: &str) {
        let Some(run) = &mut self.run else { return };
        run.note(text);
        self.news_from = run.step();
        self.log_anchor = None;
        self.watching_the_disk(Autosave::record);
    }

    /// Whether a line of the last action is one that `[[log.rules]]` says to stop for.
    pub fn has_news_to_stop_for(&self) -> bool {
        let log = self.run().log();
        let mut news = log
            .entries()
            .iter()
            .rev()
            .take_while(|entry| entry.message.step >= self.news_from);
        news.any(|entry| self.log_rules().stops(&entry.message, log))
    }

    /// Goes on with an action that has left the hero helpless for longer than one slice of time.
    pub fn wait_on(&mut self) -> Events {
        let before = self.outlook();
        let events = self.pass_helpless_time();
        self.report(&events, before);
        events
    }

    /// The game pauses at each piece of news while the hero is helpless, so that each has its moment.
    fn pass_helpless_time(&mut self) -> Events {
        let began = Instant::now();
        let mut events = Events::new();
        while self.view().must_wait() && began.elapsed() < TIME_SLICE {
            events.extend(self.step(Action::Wait).unwrap_or_default());
        }
        events
    }

    #[allow(clippy::result_large_err, reason = "as in `game`")]
    fn step(&mut self, action: Action) -> Result<Events, Refusal> {
        let run = self.run.as_mut().ok_or(Refusal::GameOver)?;
        let events = run.act(action)?;
        self.memory.observe(run.view(), &events);
        if let Some(save) = &mut self.save {
            save.record(run);
        }
        Ok(events)
    }

    fn outlook(&self) -> Outlook {
        let view = self.view();
        Outlook {
            hp: view.hero().hp,
            sees_enemy: !view.enemies().is_empty(),
            had_trouble: self.is_saving_in_trouble(),
        }
    }

    fn alarm_since(&mut self, before: Outlook) -> Option<Alarm> {
        let now = self.outlook();
        let turn = self.view().turn();
        if now.hp >= before.hp {
            return (now.sees_enemy && !before.sees_enemy).then_some(Alarm::Startled);
        }
        let last_wound = self.wounded_at.replace(turn);
        if self.is_hp_low() || self.run().is_over() {
            Some(Alarm::BadlyHurt)
        } else {
            last_wound
                .is_none_or(|at| turn > at + LULL)
                .then_some(Alarm::Startled)
        }
    }

    fn report(&mut self, events: &Events, before: Outlook) {
        if let Some(status) = self.headline() {
            self.status = status;
        }
        self.tell_of_saving(before.had_trouble);
        let by_rule = self.has_news_to_stop_for().then_some(Alarm::Startled);
        self.requests.drop_keys = self
            .alarm_since(before)
            .or(by_rule)
            .or(self.requests.drop_keys);
        if self.config.settings.ui.effects {
            self.flash = Flash::of(events, self.view().pos(), &self.theme, self.now);
        }
    }

    /// Does something with the save, and tells the player when saving stops or starts working.
    pub fn watching_the_disk(&mut self, work: impl FnOnce(&mut Autosave, &mut Run)) {
        let (Some(save), Some(run)) = (&mut self.save, &mut self.run) else {
            return;
        };
        let had_trouble = save.trouble().is_some();
        work(save, run);
        self.tell_of_saving(had_trouble);
    }

    fn tell_of_saving(&mut self, had_trouble: bool) {
        match (
            had_trouble,
            self.save
                .as_ref()
                .and_then(Autosave::trouble)
                .map(ToString::to_string),
        ) {
            (false, Some(cause)) => self.warn(format!("Cannot save: {cause}. You can play on.")),
            (true, None) => self.say("Saving works again, and nothing was lost."),
            _ => {}
        }
        if let Some(news) = self.save.as_mut().and_then(Autosave::take_news) {
            self.warn(news);
        }
    }

    /// The messages of the last action: as many as fit, of those that matter most.
    pub fn headline(&self) -> Option<Status> {
        let entries = self
            .run()
            .log()
            .entries()
            .iter()
            .rev()
            .map(|entry| &entry.message);
        let mut news: Vec<&Message> = entries
            .take_while(|message| message.step >= self.news_from)
            .take(MAX_HEADLINES)
            .collect();
        news.reverse();
        let weight = |kind: Kind| {
            [
                Kind::Info,
                Kind::Combat,
                Kind::Items,
                Kind::Kill,
                Kind::Floor,
                Kind::Wound,
                Kind::Danger,
                Kind::Gold,
            ]
            .iter()
            .position(|&it| it == kind)
        };
        let kind = news.iter().max_by_key(|message| weight(message.kind))?.kind;
        let room = usize::from(self.screen.width).saturating_sub(if self.is_hp_low() {
            ALERT_ROOM
        } else {
            0
        });
        while news.len() > 1
            && news
                .iter()
                .map(|message| message.text.width() + 1)
                .sum::<usize>()
                > room
        {
            news.remove((0..news.len()).min_by_key(|&index| weight(news[index].kind))?);
        }
        let text = news
            .iter()
            .map(|message| &*message.text)
            .collect::<Vec<_>>()
            .join(" ");
        Some(Status {
            text,
            tone: Tone::Message(kind),
        })
    }
}
