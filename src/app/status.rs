//! Describes the live dashboard, and decides what its status line says after an action.

use unicode_width::UnicodeWidthStr;

use super::state::State;
use crate::input::GameCommand;
use crate::screen::{Dashboard, LogTail, MapMark, MarkKind, Status, StatusTone, Tense};
use crate::text::{Message, MessageKind};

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
        Dashboard {
            status: self.display.status.clone(),
            alert: self.alert(),
            marks: self.marks(),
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
            marks.extend(&flash.marks);
        }
        marks
    }

    /// Gives the tip that applies, if tips are on and it fits on the status line.
    pub fn add_tip(&mut self) {
        let config = &self.config.current;
        if let Some(run) = &self.active.run
            && config.settings.ui.hints
        {
            let display = &mut self.display;
            let width = display.limits.status_width;
            display
                .tips
                .add_to(&mut display.status, width, run.view(), &config.keymap);
        }
    }

    /// Returns the messages of the last action, the latest first.
    pub fn news(&self) -> impl Iterator<Item = &Message> {
        let latest_first = self.run().log().entries().iter().rev();
        latest_first
            .map(|entry| &entry.message)
            .take_while(|message| message.step >= self.display.news_from)
    }

    /// Joins the messages of the last action into a status line, or returns `None` if it had none.
    ///
    /// If not all fit, the least important are left out.
    pub fn headline(&self) -> Option<Status> {
        let mut news: Vec<&Message> = self.news().take(MAX_HEADLINE_MESSAGES).collect();
        news.reverse();
        let kinds = news.iter().map(|message| message.kind);
        let main_kind = kinds.max_by_key(|&kind| importance(kind))?;

        let mut room = self.display.limits.status_width;
        if self.is_hp_low() {
            room = room.saturating_sub(ALERT_WIDTH);
        }
        while news.len() > 1 && joined_width(&news) > room {
            let least_important =
                (0..news.len()).min_by_key(|&index| importance(news[index].kind))?;
            news.remove(least_important);
        }

        let texts: Vec<&str> = news.iter().map(|message| &*message.text).collect();
        Some(Status {
            text: texts.join(" "),
            tone: StatusTone::Message(main_kind),
        })
    }
}

/// Returns the width of some messages with a space before each.
fn joined_width(messages: &[&Message]) -> usize {
    messages
        .iter()
        .map(|message| 1 + message.text.width())
        .sum()
}

/// Ranks the kinds of message for a place on the status line. A higher rank wins.
fn importance(kind: MessageKind) -> u8 {
    match kind {
        MessageKind::Note => 0,
        MessageKind::Info => 1,
        MessageKind::Combat => 2,
        MessageKind::Items => 3,
        MessageKind::Kill => 4,
        MessageKind::Floor => 5,
        MessageKind::Wound => 6,
        MessageKind::Danger => 7,
        MessageKind::Gold => 8,
    }
}
