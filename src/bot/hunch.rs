//! Where an unseen attacker may be standing.

use crate::game::{Event, View, Who};
use crate::grid::Pos;

/// After this many actions without a sign of it, it is taken to be gone.
const MEMORY: u32 = 3;

#[derive(Clone, Debug, Default)]
pub struct Hunch {
    /// A cell is here once for each way in which the attacker could have come to it.
    cells: Vec<Pos>,
    silence: u32,
}

impl Hunch {
    /// `swung_at` is the cell that the hero last walked into or attacked.
    pub fn update(&mut self, view: View, events: &[Event], swung_at: Option<Pos>) {
        let hero = view.pos();
        let open_around = |pos: Pos| {
            pos.neighbors()
                .into_iter()
                .filter(|&pos| view.chart().tile(pos).is_open())
        };
        self.silence += 1;
        self.cells
            .retain(|&cell| cell != hero && cell.distance(hero) <= 2 && self.silence <= MEMORY);
        for cell in self.cells.iter_mut().filter(|cell| cell.distance(hero) > 1) {
            *cell = open_around(*cell)
                .min_by_key(|pos| pos.distance_squared(hero))
                .unwrap_or(*cell);
        }
        self.cells.retain(|cell| cell.distance(hero) == 1);
        for event in events {
            match event {
                Event::Attacked {
                    by: Who::Hero,
                    target: Who::Unseen,
                    ..
                } => {
                    self.cells = swung_at
                        .into_iter()
                        .filter(|cell| cell.distance(hero) == 1)
                        .collect();
                }
                Event::Attacked {
                    by: Who::Unseen,
                    target: Who::Hero,
                    ..
                } if view.unseen_attacker().is_some() => {
                    self.cells = view.unseen_attacker().into_iter().collect();
                }
                Event::Attacked {
                    by: Who::Unseen,
                    target: Who::Hero,
                    ..
                } if self.cells.is_empty() => self.cells.extend(open_around(hero)),
                Event::Attacked {
                    by: Who::Unseen,
                    target: Who::Hero,
                    ..
                } => {}
                Event::Killed(Who::Unseen)
                | Event::Arrived { .. }
                | Event::Teleported(Who::Hero) => self.cells.clear(),
                _ => continue,
            }
            self.silence = 0;
        }
    }

    pub fn likeliest(&self, view: View) -> Option<Pos> {
        let safe = self
            .cells
            .iter()
            .copied()
            .filter(|&cell| !view.knows_trap_at(cell));
        safe.max_by_key(|cell| self.cells.iter().filter(|&other| other == cell).count())
    }
}
