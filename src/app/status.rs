//! Describes the live dashboard, and decides what its status line says after an action.

use unicode_width::UnicodeWidthStr;

use super::flash::Flash;
use super::state::State;
use super::tips::{knows_way_down, sees_enemy_to_fight};
use crate::autopilot::StopReason;
use crate::game::{Event, Who};
use crate::input::GameCommand;
use crate::screen::{
    Dashboard, LogTail, MapMark, MarkKind, Status, StatusTone, Tense, importance,
    keep_most_important,
};
use crate::text::{self, LogEntry, Message, surroundings, with_wounds_summed};

/// A headline is chosen from at most this many of the latest messages.
const MAX_HEADLINE_MESSAGES: usize = 50;
/// The columns of the status line that are kept free for the alert of low HP.
const ALERT_WIDTH: usize = 12;

impl State {
    /// Describes the active run, with its flashes and the places where enemies may be.
    pub fn dashboard(&self) -> Dashboard<'_> {
        let run = self.run();
        let log = LogTail {
            log: run.log(),
            rules: self.log_rules(),
            news_from: self.display.news_from,
            anchor: self.display.log_anchor,
        };
        let is_in_harm = run.scene().is_hero_in_harm() && !run.is_over();
        Dashboard {
            view: Some(run.view()),
            status: self.display.status.clone(),
            alert: self.alert(),
            marks: self.marks(),
            damage_taken: self.display.damage_taken,
            way_out: is_in_harm.then(|| surroundings::way_out(run.view())),
            damage_coming: if is_in_harm {
                run.view().max_damage_of_marks()
            } else {
                0
            },
            sidebar_key: self.keymap().keys(GameCommand::Sidebar).first().copied(),
            ..Dashboard::new(run.scene(), Tense::Present, log)
        }
    }

    /// Returns the most pressing of the lasting warnings.
    fn alert(&self) -> Option<&'static str> {
        if self.is_saving_broken() {
            Some("NOT SAVED")
        } else if self.is_practising() {
            Some("PRACTICE")
        } else if self.is_hp_low() && !self.run().is_over() {
            Some("LOW HP")
        } else if self.config.has_errors() {
            Some("CONFIG ERROR")
        } else {
            None
        }
    }

    fn marks(&self) -> Vec<MapMark> {
        let mut marks = Vec::new();
        if let Some(pos) = self.controls.memory.last_seen() {
            let kind = MarkKind::LostEnemy;
            marks.push(MapMark { pos, kind });
        }
        if let Some(pos) = self.controls.memory.unseen_enemy() {
            let kind = MarkKind::UnseenEnemy;
            marks.push(MapMark { pos, kind });
        }
        if let Some(flash) = &self.display.flash {
            marks.extend(flash.marks_at(self.now));
        }
        marks
    }

    /// Adds the hero's wounds among the `events` to the action's total, and sets their motion going.
    pub fn show_effects(&mut self, events: &[Event]) {
        self.display.damage_taken += events.iter().map(damage_to_hero).sum::<u64>();
        if self.settings().ui.effects && !self.is_spoken() {
            self.display.flash = Flash::for_events(events, self.view(), self.now);
        }
    }

    /// Says why the autopilot stopped or would not start, and names the key that leads on.
    pub fn stop_message(&self, stop: StopReason) -> String {
        let view = self.view();
        let reason = text::stop_message(stop, view.rules());
        // A hero in harm should step away, and neither fight nor rest.
        if matches!(stop, StopReason::Enemy(_) | StopReason::Rested)
            && let Some(harm) = surroundings::harm_here(view)
        {
            return harm;
        }
        let (command, purpose) = match stop {
            StopReason::Enemy(_) if sees_enemy_to_fight(view) => (GameCommand::Fight, "fight it"),
            StopReason::NoEnemy => (GameCommand::Explore, "explore"),
            StopReason::Explored if view.hero().has_prize => (GameCommand::Ascend, "go up"),
            StopReason::Explored | StopReason::LootLeft(..) if knows_way_down(view) => {
                (GameCommand::Descend, "go down")
            }
            StopReason::Explored => (GameCommand::Search, "search for a secret door"),
            _ => return reason,
        };
        match self.key_name(command) {
            Some(key) => format!("{reason} Press {key} to {purpose}."),
            None => reason,
        }
    }

    /// Returns the messages of the last action, the latest first.
    pub fn news(&self) -> impl Iterator<Item = &Message> {
        self.news_entries().map(|entry| &entry.message)
    }

    fn news_entries(&self) -> impl Iterator<Item = &LogEntry> {
        let latest_first = self.run().log().entries().iter().rev();
        latest_first.take_while(|entry| entry.message.step >= self.display.news_from)
    }

    /// Joins the messages of the last action into a status line, or returns `None` if it had none.
    ///
    /// If not all fit, the hero's wounds are summed up, and then the least important are left out.
    pub fn headline(&self) -> Option<Status> {
        let mut news: Vec<&LogEntry> = self.news_entries().take(MAX_HEADLINE_MESSAGES).collect();
        news.reverse();
        let rank = |entry: &&LogEntry| importance(&entry.message);
        let main_kind = news.iter().copied().max_by_key(rank)?.message.kind;

        let mut room = self.display.limits.status_width;
        if self.is_hp_low() {
            room = room.saturating_sub(ALERT_WIDTH);
        }
        let width_with_space = |entry: &&LogEntry| 1 + entry.message.text.width();
        let summed = with_wounds_summed(&news);
        if news.iter().map(width_with_space).sum::<usize>() > room && !self.is_spoken() {
            news = summed.iter().collect();
        }
        keep_most_important(&mut news, room, width_with_space, rank);

        let texts: Vec<&str> = news.iter().map(|entry| &*entry.message.text).collect();
        Some(Status {
            text: texts.join(" "),
            tone: StatusTone::Message(main_kind),
        })
    }
}

fn damage_to_hero(event: &Event) -> u64 {
    match *event {
        Event::Attacked {
            target: Who::Hero,
            damage: Some(damage),
            ..
        }
        | Event::MissileHit {
            target: Who::Hero,
            damage: Some(damage),
            ..
        }
        | Event::Hurt {
            who: Who::Hero,
            damage,
            ..
        } => damage.max(0) as u64,
        _ => 0,
    }
}
