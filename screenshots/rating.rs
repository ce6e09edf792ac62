//! Rates how well a turn of a run would do for each sort of picture.

use std::collections::BTreeSet;

use undercroft::internals::game::{Event, Who};
use undercroft::internals::scene::{Attitude, Scene, SceneMonster};
use undercroft::internals::session::Run;
use undercroft::internals::text::MessageKind;
use undercroft::internals::world::Tile;

/// A picture of a hero with less of their HP would be mostly warnings.
const MIN_HP_PERCENT: i32 = 40;
/// A fight within this distance of the hero is all on a small screen.
const FIGHT_DISTANCE: i32 = 6;
/// The log pane of a small screen has room for this many sentences.
const SMALL_LOG_LINES: usize = 3;

/// A run just after an action, with what the action brought.
pub struct Turn<'a> {
    pub run: &'a Run,
    pub events: &'a [Event],
}

impl Turn<'_> {
    pub fn is_presentable(&self) -> bool {
        let stats = self.scene().stats;
        !self.run.is_over() && stats.hp * 100 >= stats.max_hp * MIN_HP_PERCENT
    }

    fn scene(&self) -> &Scene {
        self.run.scene()
    }

    fn enemies(&self) -> impl Iterator<Item = &SceneMonster> {
        let scene = self.scene();
        scene.monsters.iter().filter(|monster| {
            monster.attitude != Attitude::Ally && scene.known_map.is_in_sight(monster.pos)
        })
    }

    fn near_enemies(&self) -> impl Iterator<Item = &SceneMonster> {
        let hero = self.scene().hero_pos;
        self.enemies()
            .filter(move |enemy| enemy.pos.distance(hero) <= FIGHT_DISTANCE)
    }

    /// Counts the sorts of enemy in sight, up to as many as a reader can take in.
    fn cast(&self) -> usize {
        let names: BTreeSet<&str> = self.enemies().map(|enemy| enemy.name.as_str()).collect();
        names.len().min(4)
    }

    fn news(&self) -> Vec<MessageKind> {
        let latest_first = self.run.log().entries().iter().rev();
        latest_first
            .take_while(|entry| entry.message.step == self.run.step())
            .map(|entry| entry.message.kind)
            .collect()
    }

    /// Rates the ground: how much is explored, and how much is in sight, lit and varied.
    fn scenery(&self) -> usize {
        let map = &self.scene().known_map;
        let tiles = map.bounds().cells().map(|pos| map.tile(pos));
        let known: Vec<Tile> = tiles.filter(|tile| tile.is_known()).collect();
        let in_sight = known.iter().filter(|tile| tile.in_sight);

        let layers = in_sight.clone().flat_map(|tile| tile.cell.layers());
        let kinds: BTreeSet<_> = layers.map(|layer| layer.0).collect();
        let glowing = in_sight.clone().filter(|tile| tile.glow.level > 0).count();
        known.len() / 3 + in_sight.count() + glowing.min(120) + 15 * kinds.len()
    }

    /// Rates what moves on the screen in this turn.
    fn motion(&self) -> usize {
        let points = |event: &Event| match event {
            Event::Covered { cells, .. } => 40 + 4 * cells.len().min(15),
            Event::Killed(Who::Monster(..), ..) => 90,
            Event::Pushed(..) => 60,
            Event::Flew { path, .. } => 20 + 5 * path.len().min(8),
            Event::Hurt {
                who: Who::Monster(..),
                ..
            } => 15,
            _ => 0,
        };
        self.events.iter().map(points).sum::<usize>().min(200)
    }

    /// Rates the marks of a coming blow. They should show a shape, and leave a way out.
    fn marks(&self) -> Option<usize> {
        let scene = self.scene();
        let is_dodgeable = scene.is_hero_marked()
            && scene.marked_cells.len() >= 4
            && !self.run.view().safe_steps().is_empty();
        is_dodgeable.then(|| 8 * scene.marked_cells.len().min(14))
    }
}

/// A fight on the way down through the region with this id.
pub fn region(turn: &Turn, id: &str) -> Option<usize> {
    let view = turn.run.view();
    let region = &view.rules().regions[&id.parse().unwrap()];
    let is_there = turn.scene().region.starts_with(&region.name) && !view.hero().has_prize;
    if !is_there || turn.cast() == 0 {
        return None;
    }
    Some(turn.scenery() + 50 * turn.cast() + turn.marks().unwrap_or(0))
}

/// A wounded guardian, whose blow is about to fall on the hero.
pub fn guardians_blow(turn: &Turn) -> Option<usize> {
    let mut guardians = turn.enemies().filter(|enemy| enemy.is_guardian);
    guardians.find(|it| it.attitude == Attitude::Striking && it.health_percent < 90)?;
    Some(2 * turn.marks()? + turn.scenery() + 30 * turn.cast())
}

/// A turn with all that the manual explains: a wound, a blow of the hero's and a coming one.
pub fn whole_fight(turn: &Turn) -> Option<usize> {
    let news = turn.news();
    let has_both_sides = news.contains(&MessageKind::Wound)
        && (news.contains(&MessageKind::Combat) || news.contains(&MessageKind::Kill));
    if !has_both_sides || news.len() > SMALL_LOG_LINES || turn.enemies().count() > 3 {
        return None;
    }
    Some(turn.marks()? + turn.scenery() + 60 * turn.cast())
}

/// An enemy worth a look, early in a run.
pub fn encounter(turn: &Turn) -> Option<usize> {
    let is_early = (3..=9).contains(&turn.scene().depth) && !turn.run.view().hero().has_prize;
    let nearest = turn.near_enemies().next()?;
    (is_early && nearest.attitude == Attitude::Hunting).then(|| turn.scenery() + 60 * turn.cast())
}

/// A moment by which the log is long enough to be worth a search.
pub fn long_log(turn: &Turn) -> Option<usize> {
    (turn.scene().depth == 8 && !turn.run.view().hero().has_prize)
        .then(|| turn.run.log().entries().len())
}

/// One turn of the animation. Much should move, and little enough be said that it can be read.
pub fn action(turn: &Turn) -> Option<usize> {
    let motion = turn.motion();
    if turn.near_enemies().next().is_none() && motion == 0 {
        return None;
    }
    let unread = turn.news().len().saturating_sub(SMALL_LOG_LINES + 1);
    let rating = motion + turn.marks().unwrap_or(0) + turn.scenery() / 3 + 15 * turn.cast();
    Some(rating.saturating_sub(40 * unread))
}
