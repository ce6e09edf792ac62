//! The effects that create, change or remove a monster.

use super::report::{self, Noticed};
use super::source::EffectSource;
use super::{awareness, placement, sight};
use crate::game::query::{actors, movement, perception, perks};
use crate::game::{Event, Game, Who};
use crate::grid::Pos;
use crate::mapgen::spawn;
use crate::rng::Dice;
use crate::rules::{Condition, Id, MonsterTrait};
use crate::world::{ActorId, Monster, PlacedLoot};

/// How many steps from the aimed cell a summoned monster may appear.
const SUMMON_RANGE: i32 = 3;

/// Creates a random monster of this floor beside `center`.
pub fn create_beside(game: &mut Game, center: Pos) -> Noticed {
    let mut vacant = center.neighbors().to_vec();
    vacant.retain(|&pos| game.is_vacant(pos));
    if let Some(pos) = game.rng.pick(&vacant)
        && !actors::is_floor_full(game)
        && let Some(monster) = spawn::any_monster(&game.rules, game.level.depth, pos, &mut game.rng)
        && movement::suits_kind(game, monster.kind, pos)
    {
        add_hunting(game, monster, Event::Appeared)
    } else {
        Noticed::No
    }
}

/// Adds a monster that is hunting, undisguised and carrying nothing, and reports `event` about it.
fn add_hunting(game: &mut Game, mut monster: Monster, event: fn(Who) -> Event) -> Noticed {
    awareness::alert(&mut monster, game.rules.ai.trail_turns);
    monster.disguise = None;
    monster.loot.clear();
    monster.is_spotted = false;
    let id = game.level.monsters.add(monster);
    let noticed = report::if_seen(game, id, event);
    if noticed == Noticed::Yes {
        sight::mark_as_spotted(game, id);
    }
    noticed
}

/// The fields of the `summon` effect.
pub struct Summoning {
    pub kind: Id,
    pub count: Dice,
    /// How long the monsters stay; 0 means for good.
    pub turns: u32,
}

/// Calls monsters to cells near `center`. They take the side and the strength of their summoner.
pub fn summon(game: &mut Game, summoning: Summoning, center: Pos, source: EffectSource) -> Noticed {
    let rules = game.shared_rules();
    let kind = summoning.kind;
    let mut noticed = Noticed::No;
    for _ in 0..summoning.count.roll(&mut game.rng) {
        if rules.monsters[&kind].unique || !actors::can_summon_more(game, source.actor) {
            break;
        }
        let Some(pos) = movement::free_cell_for(game, kind, center, SUMMON_RANGE) else {
            break;
        };
        let mut monster = spawn::monster(&rules, kind, game.level.depth, pos, &mut game.rng);
        monster.is_conjured = true;
        monster.leader = source.actor;
        if let Some(summoner) = source.actor {
            monster.faction = actors::side(game, summoner);
            monster.set_strength_percent(match game.monster(summoner) {
                Some(summoner) => summoner.strength_percent,
                None => perks::ally_power_percent(&game.hero, &rules),
            });
        }
        if summoning.turns > 0 {
            monster.body.inflict(Condition::Fading, summoning.turns);
        }
        noticed |= add_hunting(game, monster, Event::Appeared);
    }
    noticed
}

/// Moves half of a monster's HP into a copy beside it.
pub fn split(game: &mut Game, id: ActorId) -> Noticed {
    let monster = &game.level.monsters[id];
    let half = monster.body.hp / 2;
    // Every copy, and every copy of a copy, is led by the monster that split first.
    let original = match monster.leader {
        Some(leader) if monster.is_conjured => leader,
        _ => id,
    };
    // The original counts as the summoner of its copies. A copy that splits again has no limit
    // of its own, and shares that of terrain and traps.
    let summoner = if original == id { Some(id) } else { None };
    let is_unique = game.rules.monsters[&monster.kind].unique;
    if half == 0 || is_unique || !actors::can_summon_more(game, summoner) {
        return Noticed::No;
    }
    let Some(pos) = movement::free_cell_for(game, monster.kind, monster.body.pos, 1) else {
        return Noticed::No;
    };

    let mut copy = monster.clone();
    copy.is_conjured = true;
    copy.leader = Some(original);
    copy.windup = None;
    copy.grab_hits = 0;
    copy.body.pos = pos;
    copy.body.hp = half;
    copy.body.energy = 0;
    game.level.monsters[id].body.hp -= half;
    add_hunting(game, copy, Event::Split)
}

/// Removes a monster without killing it. It leaves what it carried, but gives no experience.
pub fn vanish(game: &mut Game, id: ActorId) -> Noticed {
    let noticed = report::if_seen(game, id, Event::Expired);
    let gone = game.level.monsters.remove(id);
    for loot in gone.loot {
        placement::drop_loot(&mut game.level, PlacedLoot::new(gone.body.pos, loot));
    }
    noticed
}

/// Turns a monster into a random other kind that can live where it is. It keeps its side and what it carries.
pub fn polymorph(game: &mut Game, id: ActorId) -> Noticed {
    let rules = game.shared_rules();
    let old_kind = game.level.monsters[id].kind;
    if rules.monsters[&old_kind].unique {
        return report::if_seen(game, id, Event::Resisted);
    }
    let pos = game.pos_of(id);
    let kinds = rules.monsters.iter();
    let candidates = kinds
        .filter(|&(&other, kind)| other != old_kind && !kind.unique && rules.allows_monster(other))
        .filter(|&(&other, _)| movement::suits_kind(game, other, pos))
        .map(|(&other, kind)| (other, kind.weight))
        .collect::<Vec<(Id, u32)>>();
    let Some(new_kind) = game.rng.weighted(candidates.into_iter()) else {
        return Noticed::No;
    };

    let from = perception::who(game, id);
    let mut new = spawn::monster(&rules, new_kind, game.level.depth, pos, &mut game.rng);
    let old = &mut game.level.monsters[id];
    new.id = id;
    new.loot = std::mem::take(&mut old.loot);
    new.disguise = None;
    new.faction = old.faction;
    new.is_conjured = old.is_conjured;
    new.is_spotted = old.is_spotted;
    awareness::alert(&mut new, rules.ai.trail_turns);
    *old = new;

    let to = perception::who(game, id);
    if from == Who::Unseen && to == Who::Unseen {
        return Noticed::No;
    }
    report::always(game, Event::Polymorphed { from, to })
}

/// Takes away a monster's abilities, invisibility and disguise for good.
pub fn cancel(game: &mut Game, id: ActorId) -> Noticed {
    let kind = &game.rules.monsters[&game.level.monsters[id].kind];
    if kind.unique || kind.has(MonsterTrait::Relentless) {
        return report::if_seen(game, id, Event::Resisted);
    }
    awareness::unmask(game, id);
    let monster = &mut game.level.monsters[id];
    monster.body.cure(Condition::Invisible);
    monster.is_cancelled = true;
    monster.grab_hits = 0;
    monster.windup = None;
    report::if_seen(game, id, Event::Cancelled)
}
