//! One action, from the game to the disk to what the screen says about it.

use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use super::State;
use crate::game::{Action, Event, Events, Who};
use crate::grid::Pos;
use crate::rules::{Element, Hue};
use crate::session::{Autosave, Run};
use crate::text::{self, Kind, Message};
use crate::ui::panes::{Mark, Status, Tone};

const MAX_HEADLINES: usize = 50;
const FLASH: Duration = Duration::from_millis(110);
/// Cells of the status line that are kept free for an alert.
const ALERT_ROOM: usize = 12;
/// However long the rules keep a hero helpless, a key returns after this many steps.
const MAX_HELPLESS_STEPS: usize = 200;

/// Marks that go away by themselves, or with the next key. Nothing ever waits for them.
pub struct Flash {
    pub marks: Vec<Mark>,
    pub until: Instant,
}

impl State {
    /// `None` if the game refused; the status line then says why.
    pub fn act(&mut self, action: Action) -> Option<Events> {
        let (hp, had_trouble) = (self.run.scene().stats.hp, self.is_saving_in_trouble());
        let mut events = match self.run.act(action) {
            Ok(events) => events,
            Err(refusal) => {
                self.say(text::refusal(&refusal, self.run.view().rules()));
                return None;
            }
        };
        self.news_from = self.run.step();
        self.record();
        // The game pauses at each piece of news while the hero is helpless, and otherwise only after a very long time.
        let mut told = 0;
        for _ in 0..MAX_HELPLESS_STEPS {
            if !self.run.view().must_wait() || std::mem::replace(&mut told, events.len()) == events.len() {
                break;
            }
            events.extend(self.run.act(Action::Wait).unwrap_or_default());
            self.record();
        }
        if let Some(status) = self.headline() {
            self.status = status;
        }
        self.tell_of_saving(had_trouble);
        self.requests.drop_keys |= self.run.scene().stats.hp < hp && (self.is_hp_low() || self.run.is_over());
        if self.config.settings.ui.effects {
            let marks: Vec<Mark> = events.iter().flat_map(|event| self.marks_for(event)).collect();
            self.flash = (!marks.is_empty()).then(|| Flash { marks, until: self.now + FLASH });
        }
        Some(events)
    }

    fn record(&mut self) {
        if let Some(save) = &mut self.save {
            save.record(&mut self.run);
        }
    }

    pub fn is_saving_in_trouble(&self) -> bool {
        self.save.as_ref().is_some_and(|save| save.trouble().is_some())
    }

    /// Does something with the save, and tells the player when saving stops or starts working.
    pub fn watching_the_disk(&mut self, work: impl FnOnce(&mut Autosave, &mut Run)) {
        let Some(save) = &mut self.save else { return };
        let had_trouble = save.trouble().is_some();
        work(save, &mut self.run);
        self.tell_of_saving(had_trouble);
    }

    fn tell_of_saving(&mut self, had_trouble: bool) {
        match (had_trouble, self.save.as_ref().and_then(Autosave::trouble).map(ToString::to_string)) {
            (false, Some(cause)) => self.warn(format!("Cannot save: {cause}. You can play on.")),
            (true, None) => self.say("Saving works again, and nothing was lost."),
            _ => {}
        }
    }

    /// The messages of the last action: as many as fit, of those that matter most.
    pub fn headline(&self) -> Option<Status> {
        let entries = self.run.log().entries().iter().rev().map(|entry| &entry.message);
        let mut news: Vec<&Message> =
            entries.take_while(|message| message.step >= self.news_from).take(MAX_HEADLINES).collect();
        news.reverse();
        let weight = |kind: Kind| {
            [Kind::Info, Kind::Combat, Kind::Items, Kind::Kill, Kind::Floor, Kind::Wound, Kind::Danger, Kind::Gold]
                .iter()
                .position(|&it| it == kind)
        };
        let kind = news.iter().max_by_key(|message| weight(message.kind))?.kind;
        let room = usize::from(self.width).saturating_sub(if self.is_hp_low() { ALERT_ROOM } else { 0 });
        while news.len() > 1 && news.iter().map(|message| message.text.width() + 1).sum::<usize>() > room {
            news.remove((0..news.len()).min_by_key(|&index| weight(news[index].kind))?);
        }
        let text = news.iter().map(|message| &*message.text).collect::<Vec<_>>().join(" ");
        Some(Status { text, tone: Tone::Message(kind) })
    }

    fn marks_for(&self, event: &Event) -> Vec<Mark> {
        let hit = |who: Who, hue: Hue| {
            let pos = match who {
                Who::Hero => self.run.scene().hero,
                Who::Monster(_, pos) => pos,
                Who::Unseen => return Vec::new(),
            };
            vec![Mark { pos, glyph: None, style: self.theme.hue(if who == Who::Hero { Hue::Red } else { hue }) }]
        };
        match *event {
            Event::Attacked { target, damage: Some(1..), .. } | Event::MissileHit { target, damage: Some(_), .. } => {
                hit(target, Hue::White)
            }
            Event::Hurt { who, .. } => hit(who, Hue::Orange),
            Event::Flew { ref path, element } => {
                let (glyph, hue) = match element {
                    None => ('•', Hue::White),
                    Some(Element::Fire) => ('*', Hue::Orange),
                    Some(Element::Cold) => ('*', Hue::Cyan),
                    Some(Element::Lightning) => ('*', Hue::Yellow),
                };
                path.iter().map(|&pos: &Pos| Mark { pos, glyph: Some(glyph), style: self.theme.hue(hue) }).collect()
            }
            _ => Vec::new(),
        }
    }
}
