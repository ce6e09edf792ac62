//! Shows the missiles, blasts, pushes, hits and deaths of one action in brief motion.
//!
//! The game has moved on already, and this only lays marks over the new scene. The next key ends it.

use std::time::{Duration, Instant};

use crate::game::{Event, View, Who};
use crate::grid::Pos;
use crate::rules::{Element, Id};
use crate::screen::{MapMark, MarkKind};

/// The time that a missile takes to cross a cell. Everything begins and ends on a multiple of it.
const FRAME: Duration = Duration::from_millis(16);

// The times below are in frames.
const MISSILE_TAIL: u32 = 2;
const BOLT_TAIL: u32 = 6;
const BLAST_STEP: u32 = 2;
const BLAST_LIFE: u32 = 7;
const HIT_LIFE: u32 = 7;
const DEATH_LIFE: u32 = 12;
/// However much happened, nothing begins later than this.
const LAST_START: u32 = 24;

/// A mark, and the frames on which it shows.
#[derive(Clone, Copy)]
struct TimedMark {
    mark: MapMark,
    start: u32,
    end: u32,
}

/// Marks that come and go by themselves. Nothing ever waits for them.
pub struct Flash {
    marks: Vec<TimedMark>,
    began: Instant,
}

impl Flash {
    /// Returns the motion for the events of one action, or `None` if there is nothing to show.
    pub fn for_events(events: &[Event], view: View, now: Instant) -> Option<Self> {
        let mut builder = FlashBuilder {
            view,
            marks: Vec::new(),
            clock: 0,
            actor: view.pos(),
        };
        for event in events {
            builder.add_event(event);
        }
        if builder.marks.is_empty() {
            return None;
        }
        Some(Self {
            marks: builder.marks,
            began: now,
        })
    }

    pub fn marks_at(&self, now: Instant) -> impl Iterator<Item = MapMark> {
        let frame = self.frame_at(now);
        let marks = self.marks.iter();
        marks
            .filter(move |timed| (timed.start..timed.end).contains(&frame))
            .map(|timed| timed.mark)
    }

    /// Returns when a mark next comes or goes, or `None` if all have gone.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        let frame = self.frame_at(now);
        let changes = self.marks.iter().flat_map(|timed| [timed.start, timed.end]);
        let next = changes.filter(|&change| change > frame).min()?;
        Some(self.began + FRAME * next)
    }

    fn frame_at(&self, now: Instant) -> u32 {
        let frames = now.saturating_duration_since(self.began).as_millis() / FRAME.as_millis();
        u32::try_from(frames).unwrap_or(u32::MAX)
    }
}

/// Puts the marks of an action in the order of its events, so that a hit follows its missile.
struct FlashBuilder<'a> {
    view: View<'a>,
    marks: Vec<TimedMark>,
    /// The frame on which the next event begins.
    clock: u32,
    /// The cell of whoever acted last, from which a blast spreads and a push comes.
    actor: Pos,
}

impl FlashBuilder<'_> {
    fn add_event(&mut self, event: &Event) {
        match *event {
            Event::Attacked {
                by, target, damage, ..
            } => {
                self.note_actor(by);
                if damage.is_some_and(|damage| damage > 0) {
                    self.add_hit(target, MarkKind::MonsterHit);
                }
            }
            Event::MissileHit {
                target,
                damage: Some(_),
                ..
            } => self.add_hit(target, MarkKind::MonsterHit),
            Event::Hurt { who, .. } => self.add_hit(who, MarkKind::MonsterHurt),
            Event::AbilityUsed { who, .. } | Event::Breathed(who, _) => self.note_actor(who),
            Event::Flew { ref path, element } => self.add_missile(path, element),
            Event::Covered { ref cells, element } => self.add_blast(cells, element),
            Event::Pushed(who, ..) => self.add_push(who),
            Event::Killed(who, ..) => self.add_death(who),
            _ => {}
        }
    }

    fn cell_of(&self, who: Who) -> Option<Pos> {
        match who {
            Who::Hero => Some(self.view.pos()),
            Who::Monster(_, pos) => Some(pos),
            Who::Unseen => None,
        }
    }

    fn note_actor(&mut self, who: Who) {
        self.actor = self.cell_of(who).unwrap_or(self.actor);
    }

    /// Adds a mark that begins `delay` frames after the clock, and lasts for `life` frames.
    fn add(&mut self, pos: Pos, kind: MarkKind, delay: u32, life: u32) {
        let start = (self.clock + delay).min(LAST_START);
        let mark = MapMark { pos, kind };
        self.marks.push(TimedMark {
            mark,
            start,
            end: start + life,
        });
    }

    fn advance(&mut self, frames: u32) {
        self.clock = (self.clock + frames).min(LAST_START);
    }

    /// Marks whoever took damage. `monster_mark` is used unless it is the hero.
    fn add_hit(&mut self, victim: Who, monster_mark: MarkKind) {
        let kind = if victim == Who::Hero {
            MarkKind::HeroHurt
        } else {
            monster_mark
        };
        if let Some(pos) = self.cell_of(victim) {
            self.add(pos, kind, 0, HIT_LIFE);
        }
    }

    fn add_missile(&mut self, path: &[Pos], element: Option<Element>) {
        let tail = if element.is_some() {
            BOLT_TAIL
        } else {
            MISSILE_TAIL
        };
        for (delay, &pos) in (0..).zip(path) {
            self.add(pos, MarkKind::Missile(element), delay, tail);
        }
        self.advance(path.len() as u32);
    }

    /// Spreads from the actor if the blast touches the actor's cell, and otherwise from its middle.
    fn add_blast(&mut self, cells: &[Pos], element: Option<Element>) {
        let touches_actor = cells.iter().any(|pos| pos.distance(self.actor) <= 1);
        let origin = if touches_actor {
            self.actor
        } else {
            middle_of(cells)
        };
        let mut last_delay = 0;
        for &pos in cells {
            let delay = BLAST_STEP * pos.distance(origin) as u32;
            self.add(pos, MarkKind::Blast(element), delay, BLAST_LIFE);
            last_delay = last_delay.max(delay);
        }
        self.advance(last_delay);
    }

    /// Draws a trail to where the one who was pushed stands now.
    fn add_push(&mut self, who: Who) {
        let (from, to) = match who {
            // The event does not say where the hero stood, so the trail begins at the pusher.
            Who::Hero => (self.actor, self.view.pos()),
            Who::Monster(kind, from) => (from, self.nearest_of_kind(kind, from).unwrap_or(from)),
            Who::Unseen => return,
        };
        let mut pos = from;
        while let Some(dir) = pos.toward(to) {
            self.add(pos, MarkKind::PushTrail, 0, BLAST_LIFE);
            self.advance(BLAST_STEP);
            pos = pos.step(dir);
        }
    }

    /// An event gives no monster's identity, so one that has moved is taken to be the nearest of its kind.
    fn nearest_of_kind(&self, kind: Id, from: Pos) -> Option<Pos> {
        let monsters = self.view.monsters().into_iter();
        monsters
            .filter(|monster| monster.kind == kind)
            .map(|monster| monster.pos)
            .min_by_key(|pos| pos.distance(from))
    }

    fn add_death(&mut self, who: Who) {
        let Who::Monster(kind, pos) = who else {
            return;
        };
        let kind = &self.view.rules().monsters[&kind];
        let victim = MapMark {
            pos,
            kind: MarkKind::Victim {
                glyph: kind.glyph,
                color: kind.color,
            },
        };
        // The scene lacks the monster already, so it is drawn in until the moment of its death.
        self.marks.push(TimedMark {
            mark: victim,
            start: 0,
            end: self.clock,
        });
        self.add(pos, MarkKind::Death, 0, DEATH_LIFE);
    }
}

fn middle_of(cells: &[Pos]) -> Pos {
    let count = cells.len().max(1) as i32;
    let x: i32 = cells.iter().map(|pos| pos.x).sum();
    let y: i32 = cells.iter().map(|pos| pos.y).sum();
    Pos::new(x / count, y / count)
}
