//! Hits and missiles, marked on the map for a moment.

use std::time::{Duration, Instant};

use crate::game::{Event, Who};
use crate::grid::Pos;
use crate::rules::{Element, Hue};
use crate::ui::Theme;
use crate::ui::panes::Mark;

const DURATION: Duration = Duration::from_millis(110);

/// Marks that go away by themselves, or with the next key. Nothing ever waits for them.
pub struct Flash {
    pub marks: Vec<Mark>,
    pub until: Instant,
}

impl Flash {
    pub fn of(events: &[Event], hero: Pos, theme: &Theme, now: Instant) -> Option<Self> {
        let marks: Vec<Mark> = events
            .iter()
            .flat_map(|event| marks_for(event, hero, theme))
            .collect();
        (!marks.is_empty()).then(|| Self {
            marks,
            until: now + DURATION,
        })
    }
}

fn marks_for(event: &Event, hero: Pos, theme: &Theme) -> Vec<Mark> {
    let hit = |who: Who, hue: Hue| {
        let pos = match who {
            Who::Hero => hero,
            Who::Monster(_, pos) => pos,
            Who::Unseen => return Vec::new(),
        };
        vec![Mark {
            pos,
            glyph: None,
            style: theme.hue(if who == Who::Hero { Hue::Red } else { hue }),
        }]
    };
    match *event {
        Event::Attacked {
            target,
            damage: Some(1..),
            ..
        }
        | Event::MissileHit {
            target,
            damage: Some(_),
            ..
        } => hit(target, Hue::White),
        Event::Hurt { who, .. } => hit(who, Hue::Orange),
        Event::Flew { ref path, element } => {
            let (glyph, hue) = match element {
                None => ('•', Hue::White),
                Some(Element::Fire) => ('*', Hue::Orange),
                Some(Element::Cold) => ('*', Hue::Cyan),
                Some(Element::Lightning) => ('*', Hue::Yellow),
                Some(Element::Poison) => ('*', Hue::Green),
            };
            path.iter()
                .map(|&pos: &Pos| Mark {
                    pos,
                    glyph: Some(glyph),
                    style: theme.hue(hue),
                })
                .collect()
        }
        _ => Vec::new(),
    }
}
