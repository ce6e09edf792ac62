//! Presents the app's descriptions as plain lines, for a screen reader or a script.
//!
//! Lines are only ever added, and speech is slow. So the [`Speaker`] remembers what it has said, and
//! tells only what has changed.

mod death_review;
mod log;
mod menu;
mod news;
mod page;
mod past;
mod reading;
mod turn;
mod words;

use std::collections::BTreeMap;

use self::past::PastSpeaker;
use self::reading::Reading;
use self::turn::TurnSpeaker;
use crate::input::{GameCommand, Key, KeyCode, Keymap};
use crate::screen::{Dashboard, Description, Hint, Screen, ScrollWindow, Tense};
use crate::text::surroundings;

/// The keys of a screen are named this many times, and after that only on request.
const TIMES_TO_NAME_KEYS: u32 = 2;

/// What is to be said now.
#[derive(Default)]
pub struct Speech {
    pub lines: Vec<String>,
    /// The part of a page that has been read out.
    pub window: Option<ScrollWindow>,
}

/// Why the speaker is asked to speak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    /// The player has pressed a key. If that changed nothing on a screen, the screen says where it stands.
    Key,
    /// The player has pressed Space. If that changed nothing, the present row is read in full.
    Space,
    Other,
}

impl Occasion {
    pub fn of_key(key: Key) -> Self {
        if key == Key::plain(KeyCode::Char(' ')) {
            Self::Space
        } else {
            Self::Key
        }
    }
}

#[derive(Default)]
pub struct Speaker {
    turns: TurnSpeaker,
    past: PastSpeaker,
    /// The screen that lay over the map when it last spoke.
    reading: Option<Reading>,
    /// What it last said about the map's cursor or the hero's class.
    caption: Option<String>,
    map_keys: Option<String>,
    times_keys_were_named: BTreeMap<String, u32>,
    has_greeted: bool,
}

impl Speaker {
    pub fn speak(&mut self, shown: &Description, keymap: &Keymap, occasion: Occasion) -> Speech {
        let mut speech = Speech::default();
        if let Some(Screen::Dashboard(dashboard)) = &shown.backdrop
            && dashboard.tense == Tense::Present
        {
            speech.lines.extend(self.turns.tell(dashboard));
        }

        let reading = match &shown.screen {
            Screen::Title => None,
            Screen::Dashboard(dashboard) => {
                speech.lines = self.tell_map(dashboard, &shown.hints, keymap);
                // A step past either end of a recording would otherwise be silent.
                let is_in_recording = dashboard.tense == Tense::Past && dashboard.cursor.is_none();
                if is_in_recording && speech.lines.is_empty() && occasion != Occasion::Other {
                    speech.lines.push(past::moment(dashboard));
                }
                None
            }
            Screen::Overview(scene) => Some(page::overview(scene)),
            Screen::Log(view) => Some(log::reading(view, keymap)),
            Screen::Menu(list) => Some(menu::reading(list, keymap)),
            Screen::Prompt(prompt) => Some(menu::prompt(prompt)),
            Screen::Page(page) => Some(page::reading(page, keymap)),
            Screen::DeathReview(review) => Some(death_review::reading(review)),
            Screen::Scores(scores) => Some(menu::scores(scores)),
        };
        match reading {
            Some(reading) => {
                self.past = PastSpeaker::default();
                // A cursor that lies beneath is told of again on the way back.
                if self.map_keys.take().is_some() {
                    self.caption = None;
                }
                speech.window = reading.window;
                speech
                    .lines
                    .extend(self.read(reading, &shown.hints, occasion));
            }
            None => {
                if self.reading.take().is_some() && speech.lines.is_empty() {
                    speech.lines.push("Closed.".to_owned());
                }
            }
        }

        speech.lines = speech
            .lines
            .iter()
            .map(|line| words::for_the_ear(line))
            .collect();
        speech.lines.retain(|line| !line.is_empty());
        speech
    }

    fn read(&mut self, reading: Reading, hints: &[Hint], occasion: Occasion) -> Vec<String> {
        let keys = format!("{} {}", reading.instructions, words::keys(hints));
        let mut lines;
        match self.reading.take() {
            Some(before) if before.title == reading.title => {
                lines = reading.changes_since(&before);
                let is_unchanged = lines.is_empty() && reading.typed == before.typed;
                match (occasion, &reading.focus) {
                    _ if !is_unchanged => {}
                    (Occasion::Other, _) => {}
                    (Occasion::Space, Some(focus)) => lines.push(focus.in_full()),
                    // The player may have lost track of which screen is open, and of the way out.
                    (Occasion::Key, Some(focus)) => {
                        let title = words::with_full_stop(&reading.title);
                        let row = words::with_full_stop(&focus.text);
                        let way_out = words::keys(&hints[hints.len().saturating_sub(1)..]);
                        lines.push(format!("{title} {row} {way_out}"));
                    }
                    (_, None) => lines.push(keys),
                }
            }
            _ => {
                lines = reading.in_full();
                lines.extend(self.unless_known(keys));
            }
        }
        self.reading = Some(reading);
        lines
    }

    fn tell_map(&mut self, dashboard: &Dashboard, hints: &[Hint], keymap: &Keymap) -> Vec<String> {
        let mut lines = Vec::new();
        match dashboard.tense {
            Tense::Present => {
                self.past = PastSpeaker::default();
                lines.extend(self.turns.tell(dashboard));
            }
            Tense::Past => lines.extend(self.past.tell(dashboard)),
        }

        let caption = caption(dashboard);
        if caption != self.caption {
            let is_cursor_gone = caption.is_none() && self.map_keys.is_some();
            if is_cursor_gone && lines.is_empty() {
                lines.push("Closed.".to_owned());
            }
            lines.extend(caption.clone());
            self.caption = caption;
        }

        // In play, tips name the keys. Only a cursor or a recording has keys of its own.
        let is_in_play = dashboard.tense == Tense::Present && dashboard.cursor.is_none();
        let keys = (!is_in_play).then(|| words::keys(hints));
        if keys != self.map_keys {
            lines.extend(keys.clone().and_then(|keys| self.unless_known(keys)));
            self.map_keys = keys;
        }
        if is_in_play && !std::mem::replace(&mut self.has_greeted, true) {
            lines.extend(greeting(dashboard, keymap));
        }
        if is_in_play {
            lines.extend(self.turns.new_tip(dashboard));
        }
        lines
    }

    fn unless_known(&mut self, keys: String) -> Option<String> {
        let times = self.times_keys_were_named.entry(keys.clone()).or_default();
        *times += 1;
        (*times <= TIMES_TO_NAME_KEYS).then_some(keys)
    }
}

/// Tells of the cursor's cell, or else of the class that is being introduced.
fn caption(dashboard: &Dashboard) -> Option<String> {
    if let Some(cursor) = &dashboard.cursor {
        let offset = surroundings::offset(dashboard.scene.hero_pos, cursor.pos);
        return Some(format!("{}, {offset}. {}", cursor.title, cursor.text));
    }
    let card = dashboard.class_card.as_ref()?;
    let keys = words::keys(&card.hints);
    Some(format!("{}. {} {keys}", card.name, card.description))
}

/// Names the keys that a listener needs first, at the start of a run.
fn greeting(dashboard: &Dashboard, keymap: &Keymap) -> Option<String> {
    if dashboard.scene.turn > 0 {
        return None;
    }
    let commands = [
        (GameCommand::Explore, "explore"),
        (GameCommand::DescribeEnemies, "enemies"),
        (GameCommand::DescribeItems, "items"),
        (GameCommand::DescribePlaces, "places"),
        (GameCommand::DescribeSafeSteps, "safe steps"),
        (GameCommand::DescribeStatus, "status"),
        (GameCommand::Menu, "menu and help"),
    ];
    Some(words::keys_of(&commands, keymap))
}
