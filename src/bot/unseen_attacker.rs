//! Keeps track of where an attacker that cannot be seen may be standing.

use crate::game::{Event, View, Who};
use crate::grid::Pos;

/// After this many actions without a sign of the attacker, it is taken to be gone.
const MAX_QUIET_ACTIONS: u32 = 3;

#[derive(Clone, Debug, Default)]
pub struct UnseenAttacker {
    /// The cells where it may be. A cell is listed once for each way that it could have got there.
    candidates: Vec<Pos>,
    /// The hero's actions since the last sign of it.
    quiet_actions: u32,
}

impl UnseenAttacker {
    /// Updates the guess after an action. `last_target` is the cell that the action walked into
    /// or attacked, if it did.
    pub fn update(&mut self, view: View, events: &[Event], last_target: Option<Pos>) {
        self.quiet_actions += 1;
        if self.quiet_actions > MAX_QUIET_ACTIONS {
            self.candidates.clear();
        }
        self.follow_hero(view);

        for event in events {
            match event {
                Event::Attacked {
                    by: Who::Hero,
                    target: Who::Unseen,
                    ..
                } => {
                    self.candidates.clear();
                    if let Some(pos) = last_target
                        && pos.distance(view.pos()) == 1
                    {
                        self.candidates.push(pos);
                    }
                }
                Event::Attacked {
                    by: Who::Unseen,
                    target: Who::Hero,
                    ..
                } => self.note_attack_on_hero(view),
                Event::Killed(Who::Unseen, _)
                | Event::Arrived { .. }
                | Event::Teleported(Who::Hero) => self.candidates.clear(),
                _ => continue,
            }
            self.quiet_actions = 0;
        }
    }

    /// Moves each candidate as the attacker would to stay beside the hero, and drops those that
    /// could not keep up.
    fn follow_hero(&mut self, view: View) {
        let hero = view.pos();
        for cell in &mut self.candidates {
            if cell.distance(hero) == 2 {
                let nearer =
                    open_neighbors(view, *cell).min_by_key(|pos| pos.distance_squared(hero));
                *cell = nearer.unwrap_or(*cell);
            }
        }
        self.candidates.retain(|cell| cell.distance(hero) == 1);
    }

    fn note_attack_on_hero(&mut self, view: View) {
        if let Some(pos) = view.unseen_attacker() {
            self.candidates = vec![pos];
        } else if self.candidates.is_empty() {
            self.candidates.extend(open_neighbors(view, view.pos()));
        }
    }

    /// Returns the likeliest cell. It leaves out traps, because an
    /// attack on an empty cell is a step.
    pub fn likeliest_pos(&self, view: View) -> Option<Pos> {
        let times_listed = |cell: Pos| {
            self.candidates
                .iter()
                .filter(|&&other| other == cell)
                .count()
        };
        self.candidates
            .iter()
            .copied()
            .filter(|&cell| !view.knows_trap_at(cell))
            .max_by_key(|&cell| times_listed(cell))
    }
}

fn open_neighbors(view: View, center: Pos) -> impl Iterator<Item = Pos> {
    let neighbors = center.neighbors().into_iter();
    neighbors.filter(move |&pos| view.known_map().tile(pos).is_open())
}
