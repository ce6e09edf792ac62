//! Which creatures and items the hero can make out, and what they appear to be.

use super::stats::{self, Enchantments};
use super::{actors, terrain};
use crate::game::event::Who;
use crate::game::perceived::{ItemDetail, ItemView, LootView};
use crate::game::state::{Game, HERO};
use crate::grid::{Dir, Pos};
use crate::rng::stable_hash;
use crate::rules::{Condition, Id, ItemClass, MonsterTrait, Talent, TerrainFlags};
use crate::world::{ActorId, Item, Loot, Monster};

/// How far a weapon with the `reach` talent strikes.
pub const REACH_RANGE: i32 = 3;
/// How far away an enemy is when a step towards it becomes a lunge.
pub const LUNGE_RANGE: i32 = 2;

/// Whether the hero sees the monster, and sees that it is one.
pub fn sees(game: &Game, monster: &Monster) -> bool {
    game.level.known_map.is_in_sight(monster.body.pos)
        && monster.disguise.is_none()
        && !is_submerged(game, monster)
        && !is_invisible_to_hero(game, monster)
}

/// Whether the monster is a hostile swimmer that hides in deep water. It shows when it is adjacent,
/// and while it announces a blow.
fn is_submerged(game: &Game, monster: &Monster) -> bool {
    let pos = monster.body.pos;
    game.level.map.has_any(pos, TerrainFlags::DEEP)
        && pos.distance(game.hero.body.pos) > 1
        && terrain::swims(game, monster.id)
        && monster.windup.is_none()
        && !monster.is_ally()
}

fn is_invisible_to_hero(game: &Game, monster: &Monster) -> bool {
    let is_invisible = monster.body.is(Condition::Invisible)
        || actors::has_magic_trait(monster, MonsterTrait::Invisible, &game.rules);
    is_invisible
        && !game.hero.body.is(Condition::SeeInvisible)
        && !stats::has_talent(game, HERO, Talent::SeeInvisible)
}

/// Whether the hero sees the monster, or senses it by magic.
pub fn perceives(game: &Game, monster: &Monster) -> bool {
    let senses_it = game.hero.body.is(Condition::SenseMonsters) && monster.disguise.is_none();
    senses_it || sees(game, monster)
}

/// Returns the actor as an event may name it.
pub fn who(game: &Game, actor: ActorId) -> Who {
    let Some(monster) = game.monster(actor) else {
        return Who::Hero;
    };
    if perceives(game, monster) {
        Who::Monster(apparent_kind(game, monster), monster.body.pos)
    } else {
        Who::Unseen
    }
}

/// Returns the monster's kind, or a random one if the hero is hallucinating.
pub fn apparent_kind(game: &Game, monster: &Monster) -> Id {
    let Some(pick) = hallucination_at(game, monster.body.pos) else {
        return monster.kind;
    };
    let kinds = &game.rules.monsters;
    let imagined = kinds.keys().nth(pick % kinds.len());
    imagined.copied().unwrap_or(monster.kind)
}

/// Returns a number that picks what a hallucinating hero sees at `pos`, or `None` for a sober one.
///
/// It is a hash of the turn and the cell, so that looking draws no random number.
fn hallucination_at(game: &Game, pos: Pos) -> Option<usize> {
    if !game.hero.body.is(Condition::Hallucinating) {
        return None;
    }
    let [turn_low, turn_high, ..] = game.turn.to_le_bytes();
    let hash = stable_hash(&[turn_low, pos.x as u8, pos.y as u8, turn_high]) as u32;
    // The lowest bits of the hash are the least well mixed.
    Some((hash >> 8) as usize)
}

/// Lists the hero's enemies within `range` and with a clear line, seen or not, in reading order.
pub fn enemies_in_line(game: &Game, range: i32) -> Vec<ActorId> {
    let hero = game.hero.body.pos;
    let mut found = Vec::new();
    for monster in game.living_monsters() {
        let pos = monster.body.pos;
        if !monster.is_ally() && game.vision.has_line_to(pos) && pos.distance(hero) <= range {
            found.push(monster.id);
        }
    }
    found.sort_unstable_by_key(|&id| game.pos_of(id));
    found
}

/// Returns the first creature within `range` in this direction, if it is an enemy that the hero
/// sees and no obstacle comes before it.
pub fn enemy_ahead(game: &Game, dir: Dir, range: i32) -> Option<ActorId> {
    let mut pos = game.hero.body.pos;
    for _ in 0..range {
        pos = pos.step(dir);
        if game
            .level
            .map
            .has_any(pos, TerrainFlags::SOLID | TerrainFlags::STOPS_SHOTS)
        {
            return None;
        }
        if let Some(id) = game.level.monsters.at(pos) {
            let is_target =
                actors::are_enemies(game, HERO, id) && sees(game, &game.level.monsters[id]);
            return is_target.then_some(id);
        }
    }
    None
}

pub fn item_view(game: &Game, item: &Item) -> ItemView {
    let rules = &game.rules;
    let kind = &rules.items[&item.kind];
    let mut view = ItemView {
        count: item.count,
        gear: item.equipped_in,
        rune: item.rune,
        ..ItemView::of_kind(item.kind, rules)
    };
    if !item.kind_revealed && !game.knowledge.knows(item.kind, rules) {
        view.kind = None;
        view.appearance = game.knowledge.appearances.get(&item.kind).copied();
        view.nickname = game.knowledge.nicknames.get(&item.kind).copied();
    }
    // Items that stack never have a hidden bonus.
    if Enchantments::Known.include(item, rules) || kind.stacks() {
        view.detail = Some(ItemDetail {
            bonus: item.bonus,
            damage_bonus: item.damage_bonus,
            charges: item.charges,
            rustproof: item.rustproof,
            rust: item.rust,
            enchantments: item.enchantments,
        });
    }
    if item.curse_known || !rules.loot.hides(kind.class) {
        view.cursed = Some(item.cursed);
    }
    view
}

pub fn loot_view(game: &Game, loot: &Loot, pos: Pos) -> LootView {
    if *loot != Loot::Prize
        && let Some(pick) = hallucination_at(game, pos)
    {
        return LootView::Illusion(ItemClass::ALL[pick % ItemClass::ALL.len()]);
    }
    match loot {
        Loot::Prize => LootView::Prize,
        Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) => LootView::Gold,
        Loot::Key => LootView::Key,
        Loot::Item(item) => LootView::Item(item_view(game, item)),
    }
}
