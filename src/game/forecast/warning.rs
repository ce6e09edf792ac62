//! Decides which dangers are worth interrupting the player for.

use super::{Danger, Forecast, Hazard, known_game};
use crate::game::action::Action;
use crate::game::event::Who;
use crate::game::view::View;
use crate::grid::Dir;

impl View<'_> {
    /// Returns the danger in `forecast` that a careful player would want to be asked about.
    ///
    /// That leaves out what the player is suffering already, has chosen knowingly, or cannot avoid.
    pub fn danger_to_confirm(self, forecast: &Forecast) -> Option<Danger> {
        let mut dangers = forecast.dangers.iter().copied();
        let danger = dangers.find(|&danger| self.is_worth_asking_about(danger));
        if danger.is_none() && forecast.lingers_on_mark && self.needs_several_steps_off_marks() {
            return Some(self.blow_marking_hero());
        }
        danger
    }

    /// Whether the hero can move, but not off the marks in one step. Then there is no turn to spare.
    fn needs_several_steps_off_marks(self) -> bool {
        let marked = self.marked_cells();
        let steps = self.safe_steps();
        !steps.is_empty()
            && steps
                .iter()
                .all(|&dir| marked.contains(&self.pos().step(dir)))
    }

    fn is_worth_asking_about(self, danger: Danger) -> bool {
        if danger.victim != Who::Hero {
            return true;
        }
        match danger.hazard {
            Hazard::Trap(_) | Hazard::OwnAttack => true,
            Hazard::SideEffect | Hazard::Burning | Hazard::Hunger => false,
            Hazard::Terrain(terrain) => {
                let staying = self.forecast(&Action::Wait).dangers;
                if !staying.iter().any(|other| other.hazard == danger.hazard) {
                    return true;
                }
                // A hero who suffers from gas already must be free to fight in it, or to wade out.
                // But fire that has only just spread to the hero's cell can still be escaped.
                !self.game.terrain_suffered.contains(&terrain) && !self.safe_steps().is_empty()
            }
            Hazard::Blow { .. } => !self.safe_steps().is_empty(),
        }
    }

    /// Lists the directions in which a step takes the hero away without new harm.
    pub fn safe_steps(self) -> Vec<Dir> {
        let is_safe = |dir: &Dir| {
            let forecast = self.forecast(&Action::Move(*dir));
            let has_moved = forecast.destination == Some(self.pos().step(*dir));
            has_moved
                && forecast
                    .dangers
                    .iter()
                    .all(|danger| danger.hazard.follows_hero())
        };
        Dir::ALL.into_iter().filter(is_safe).collect()
    }

    /// Returns the danger that must stop an action which the player is not attending to, such as one
    /// of a count or a macro. A mark under the hero counts even before its blow is due.
    pub fn danger_if_unattended(self, action: &Action) -> Option<Danger> {
        if self.is_hero_marked() {
            return Some(self.blow_marking_hero());
        }
        let forecast = self.forecast(action);
        if !matches!(action, Action::Wait | Action::Search) {
            return self.danger_to_confirm(&forecast);
        }
        // Doing nothing is never worth any harm, not even harm that is going on already.
        let mut dangers = forecast.dangers.into_iter();
        dangers.find(|danger| danger.hazard != Hazard::SideEffect)
    }

    fn blow_marking_hero(self) -> Danger {
        let mut monsters = self.game.living_monsters();
        let announced = monsters.find_map(|monster| {
            let windup = monster.windup.as_ref()?;
            let is_known = known_game::has_known_blow(self, monster);
            let marks_hero = self.cells_marked_by(monster).contains(&self.pos());
            (is_known && marks_hero).then_some((monster.kind, windup.ability))
        });
        Danger {
            victim: Who::Hero,
            hazard: Hazard::Blow {
                monster: announced.map(|(kind, _)| kind),
                ability: announced.map(|(_, ability)| ability),
            },
            needs_stumble: false,
        }
    }
}

impl Hazard {
    /// Whether the hero suffers it wherever the hero goes.
    pub fn follows_hero(self) -> bool {
        matches!(self, Self::SideEffect | Self::Burning | Self::Hunger)
    }
}
