//! What the hero perceives, and remembers.

use super::{Actor, Event, Game, Who};
use crate::grid::{Dir, Grid, Pos, Rect, field_of_view};
use crate::rng::stable_hash;
use crate::rules::{Condition, Id, Power, Trait};
use crate::world::{Loot, Monster, Placed, Tile};

/// The cells with a clear line to the hero, lit or not. Sight is symmetric, so this also tells
/// which monsters could see the hero.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    clear: Grid<bool>,
    cells: Vec<Pos>,
    /// The hero's position and blindness when this was worked out.
    valid_for: Option<(Pos, bool)>,
}

impl Sight {
    pub fn in_line(&self, pos: Pos) -> bool {
        self.clear.get(pos) == Some(true)
    }

    pub fn invalidate(&mut self) {
        self.valid_for = None;
    }
}

impl Game {
    /// Does nothing unless the hero has moved, or something has changed what can be seen.
    pub(super) fn update_sight(&mut self) {
        let (hero, blind) = (self.hero.body.pos, self.hero.body.is(Condition::Blind));
        if self.sight.valid_for == Some((hero, blind)) {
            return;
        }
        self.close_eyes();
        let (sight, level, rules) = (&mut self.sight, &mut self.level, &self.rules);
        if sight.clear.bounds() != level.tiles.bounds() {
            sight.clear = Grid::new(level.tiles.width(), level.tiles.height(), false);
        }
        let radius = rules.sight.radius.max(rules.ai.notice_radius);
        let reveal = |pos: Pos| {
            if sight.clear.get(pos) == Some(false) {
                sight.clear[pos] = true;
                sight.cells.push(pos);
            }
        };
        field_of_view(hero, radius, |pos| !level.is_open(pos), reveal);
        sight.valid_for = Some((hero, blind));

        let near = |area: &Rect| area.center().distance(hero) <= radius + area.width.max(area.height) / 2 + 1;
        let dark: Vec<Rect> = level.rooms.iter().filter(|room| room.dark).map(|room| room.area).filter(near).collect();
        for &pos in &sight.cells {
            let in_the_dark = !pos.within(rules.sight.dark_radius, hero) && dark.iter().any(|area| area.contains(pos));
            if blind && pos.distance(hero) <= 1 {
                level.chart.learn(pos, level.tiles[pos]);
            } else if !blind && !in_the_dark && pos.within(rules.sight.radius, hero) {
                level.chart.light(pos, level.tiles[pos]);
            }
        }
        self.learn_doors_in_lit_walls();
    }

    /// A door seen at a slant is out of the line of sight, and would show as a hole in its wall.
    fn learn_doors_in_lit_walls(&mut self) {
        let level = &mut self.level;
        for &wall in self.sight.cells.iter().filter(|&&pos| !level.tiles[pos].is_open()) {
            for along in [Dir::Right, Dir::Down] {
                let (door, chart) = (wall.step(along), &mut level.chart);
                if level.tiles.get(door) == Some(Tile::Door) && chart.is_lit(wall) && chart.is_lit(door.step(along)) {
                    chart.learn(door, Tile::Door);
                }
            }
        }
    }

    /// Leaves nothing on this floor's chart lit.
    pub(super) fn close_eyes(&mut self) {
        for pos in self.sight.cells.drain(..) {
            self.sight.clear[pos] = false;
            self.level.chart.darken(pos);
        }
        self.sight.invalidate();
    }

    /// Ends an action: takes in the loot and monsters that are in sight now.
    pub(super) fn look_around(&mut self) {
        self.update_sight();
        let hero = self.hero.body.pos;
        let level = &mut self.level;
        let in_sight = |placed: &Placed| level.chart.is_lit(placed.pos) || placed.pos == hero;
        level.remembered.retain(|placed| !in_sight(placed));
        level.remembered.extend(apparent_loot(&level.loot, &level.monsters).filter(in_sight));
        level.remembered.sort_by_key(|placed| placed.pos);

        let is_new = |&index: &usize| !self.level.monsters[index].spotted && self.sees(&self.level.monsters[index]);
        let mut new: Vec<usize> =
            (0..self.level.monsters.len()).filter(|_| self.hero.body.can_act()).filter(is_new).collect();
        new.sort_by_key(|&index| self.level.monsters[index].body.pos);
        for index in new {
            self.level.monsters[index].spotted = true;
            if self.outcome.is_none() {
                self.tell(Event::Spotted(self.who(Actor::Monster(index))));
            }
        }
    }

    /// Learns where the `wanted` loot of this floor lies. Returns whether there is any.
    pub(super) fn remember_loot(&mut self, wanted: impl Fn(&Loot) -> bool) -> bool {
        let level = &mut self.level;
        let found: Vec<Placed> = apparent_loot(&level.loot, &level.monsters).filter(|it| wanted(&it.loot)).collect();
        level.remembered.retain(|placed| !wanted(&placed.loot));
        level.remembered.extend(&found);
        !found.is_empty()
    }

    /// With the hero's own eyes, and for what it is.
    pub(super) fn sees(&self, monster: &Monster) -> bool {
        self.level.chart.is_lit(monster.body.pos) && monster.disguise.is_none() && !self.is_hidden(monster)
    }

    fn is_hidden(&self, monster: &Monster) -> bool {
        let invisible = monster.body.is(Condition::Invisible) || self.has_trait(monster, Trait::Invisible);
        invisible
            && !self.hero.body.is(Condition::SeeInvisible)
            && !self.hero.has_power(Power::SeeInvisible, &self.rules)
    }

    pub(super) fn perceives(&self, monster: &Monster) -> bool {
        self.sees(monster) || (self.hero.body.is(Condition::SenseMonsters) && monster.disguise.is_none())
    }

    pub(super) fn has_trait(&self, monster: &Monster, wanted: Trait) -> bool {
        // Cancellation ends what is magic about a monster, not its shape or its temper.
        let is_magic = matches!(wanted, Trait::Invisible | Trait::Regenerates | Trait::Disguised);
        !(is_magic && monster.cancelled) && self.rules.monsters[&monster.kind].has(wanted)
    }

    pub(super) fn who(&self, actor: Actor) -> Who {
        let Actor::Monster(index) = actor else { return Who::Hero };
        let monster = &self.level.monsters[index];
        if self.perceives(monster) { Who::Monster(self.apparent_kind(monster), monster.body.pos) } else { Who::Unseen }
    }

    /// Tells an event about `actor` if the hero can perceive it. Returns whether it was told.
    pub(super) fn tell_of(&mut self, actor: Actor, event: impl FnOnce(Who) -> Event) -> bool {
        let who = self.who(actor);
        if who != Who::Unseen {
            self.tell(event(who));
        }
        who != Who::Unseen
    }

    pub(super) fn apparent_kind(&self, monster: &Monster) -> Id {
        let kinds = &self.rules.monsters;
        let illusion = self.hallucination(monster.body.pos).and_then(|noise| kinds.keys().nth(noise % kinds.len()));
        illusion.copied().unwrap_or(monster.kind)
    }

    /// Noise for what a hallucinating hero sees at `pos`. It leaves the random state alone.
    pub(super) fn hallucination(&self, pos: Pos) -> Option<usize> {
        let noise = || stable_hash(&[self.turn as u8, pos.x as u8, pos.y as u8, (self.turn >> 8) as u8]) as u32 >> 8;
        self.hero.body.is(Condition::Hallucinating).then(|| noise() as usize)
    }
}

/// The loot of a floor as it seems, with disguised monsters among it.
fn apparent_loot(loot: &[Placed], monsters: &[Monster]) -> impl Iterator<Item = Placed> {
    let decoys =
        monsters.iter().filter_map(|monster| Some(Placed::new(monster.body.pos, Loot::Item(monster.disguise?))));
    loot.iter().copied().chain(decoys)
}
