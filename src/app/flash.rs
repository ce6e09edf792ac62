//! Marks hits and missiles on the map for a moment.

use std::time::{Duration, Instant};

use crate::game::{Event, Who};
use crate::grid::Pos;
use crate::screen::{MapMark, MarkKind};

const DURATION: Duration = Duration::from_millis(110);

/// Marks that go away by themselves, or with the next key. Nothing ever waits for them.
pub struct Flash {
    pub marks: Vec<MapMark>,
    pub until: Instant,
}

impl Flash {
    /// Returns the flash for the events of one action, or `None` if there is nothing to mark.
    pub fn for_events(events: &[Event], hero: Pos, now: Instant) -> Option<Self> {
        let marks: Vec<MapMark> = events
            .iter()
            .flat_map(|event| marks_for(event, hero))
            .collect();
        if marks.is_empty() {
            return None;
        }
        let until = now + DURATION;
        Some(Self { marks, until })
    }
}

fn marks_for(event: &Event, hero: Pos) -> Vec<MapMark> {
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
        } => mark_victim(target, MarkKind::MonsterHit, hero),
        Event::Hurt { who, .. } => mark_victim(who, MarkKind::MonsterHurt, hero),
        Event::Flew { ref path, element } => {
            let kind = MarkKind::Missile(element);
            path.iter().map(|&pos| MapMark { pos, kind }).collect()
        }
        _ => Vec::new(),
    }
}

/// Marks whoever took damage, if the hero sees them. `monster_mark` is used unless it is the hero.
fn mark_victim(victim: Who, monster_mark: MarkKind, hero: Pos) -> Vec<MapMark> {
    match victim {
        Who::Hero => vec![MapMark {
            pos: hero,
            kind: MarkKind::HeroHurt,
        }],
        Who::Monster(_, pos) => vec![MapMark {
            pos,
            kind: monster_mark,
        }],
        Who::Unseen => Vec::new(),
    }
}
