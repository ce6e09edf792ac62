//! Rolls single monsters and items, for new floors and during play.

use crate::grid::{Dir, Pos};
use crate::rng::Rng;
use crate::rules::{Class, Id, MonsterKind, Rules, Trait};
use crate::world::{Creature, Item, Loot, Monster, Mood};

/// A kind that lives at `depth` and is `allowed`.
pub fn monster_kind(rules: &Rules, depth: u32, allowed: fn(&MonsterKind) -> bool, rng: &mut Rng) -> Option<Id> {
    let kinds = rules.monsters.iter().filter(|(_, kind)| allowed(kind));
    rng.weighted(kinds.map(|(&id, kind)| (id, kind.weight_at(depth))))
}

pub fn any_monster(rules: &Rules, depth: u32, pos: Pos, rng: &mut Rng) -> Option<Monster> {
    monster_kind(rules, depth, |_| true, rng).map(|id| monster(rules, id, depth, pos, rng))
}

/// A sleeping monster with the hit points of `depth`.
pub fn monster(rules: &Rules, id: Id, depth: u32, pos: Pos, rng: &mut Rng) -> Monster {
    let kind = &rules.monsters[&id];
    let body = Creature::new(pos, rules.spawn.hp(kind.hp.roll(rng), depth));
    let carried = if rng.percent(kind.carry_chance) { any_item(rules, rng) } else { None };
    Monster {
        kind: id,
        body,
        mood: Mood::Asleep,
        trail: 0,
        heading: Dir::ALL[rng.below(Dir::ALL.len())],
        loot: carried.map(Loot::Item).into_iter().collect(),
        disguise: if kind.has(Trait::Disguised) { any_item(rules, rng) } else { None },
        grip: 0,
        guard: false,
        cancelled: false,
        has_gazed: false,
        spotted: false,
    }
}

pub fn any_item(rules: &Rules, rng: &mut Rng) -> Option<Item> {
    let exists = |class: Class| rules.items.values().any(|kind| kind.class == class && kind.weight > 0);
    let classes = Class::ALL.map(|class| (class, if exists(class) { rules.loot.weights.of(class) } else { 0 }));
    let class = rng.weighted(classes.into_iter())?;
    item_of_class(rules, class, rng)
}

pub fn item_of_class(rules: &Rules, class: Class, rng: &mut Rng) -> Option<Item> {
    let kinds = rules.items.iter().filter(|(_, kind)| kind.class == class);
    let id = rng.weighted(kinds.map(|(&id, kind)| (id, kind.weight)))?;
    let mut item = item(rules, id, rng);
    enchant_or_curse(&mut item, rules, rng);
    Some(item)
}

/// As it leaves the workshop: charged, but no weapon or armour is enchanted.
pub fn item(rules: &Rules, id: Id, rng: &mut Rng) -> Item {
    let kind = &rules.items[&id];
    Item {
        count: if kind.stacks() { kind.bundle.roll(rng).max(1) as u32 } else { 1 },
        charges: if kind.class == Class::Wand { kind.charges.roll(rng) as u32 } else { 0 },
        bonus: if kind.boosts.is_some() { rules.loot.ring_bonus.roll(rng) } else { 0 },
        cursed: kind.cursed,
        ..Item::plain(id)
    }
}

fn enchant_or_curse(item: &mut Item, rules: &Rules, rng: &mut Rng) {
    let (kind, loot) = (&rules.items[&item.kind], &rules.loot);
    let (curse_chance, enchant_chance) = match kind.class {
        Class::Weapon if !kind.stacks() => (loot.weapon_curse_chance, loot.weapon_enchant_chance),
        Class::Armor => (loot.armor_curse_chance, loot.armor_enchant_chance),
        Class::Ring if kind.boosts.is_some() => (loot.ring_curse_chance, 0),
        _ => return,
    };
    if rng.percent(curse_chance) {
        item.cursed = true;
        item.bonus = if kind.class == Class::Ring { -1 } else { -loot.enchantment.roll(rng) };
    } else if rng.percent(enchant_chance) {
        item.bonus = loot.enchantment.roll(rng);
    }
}
