//! Rolls single monsters and items, for new floors and during play.

use crate::grid::{Dir, Pos};
use crate::rng::Rng;
use crate::rules::{Class, Id, ItemKind, MonsterKind, Rules, Trait, growth};
use crate::world::{Creature, Item, Loot, Monster};

/// The classes of the good items that merchants keep and the mighty drop.
pub const FINE_CLASSES: [Class; 4] = [Class::Weapon, Class::Armor, Class::Ring, Class::Wand];
/// A magic item that is worth less than this is a nuisance, and never a good one.
const LEAST_FINE_WORTH: u32 = 130;

/// A kind that lives on dry ground at `depth` and is `allowed`.
pub fn monster_kind(
    rules: &Rules,
    depth: u32,
    allowed: impl Fn(&MonsterKind) -> bool,
    rng: &mut Rng,
) -> Option<Id> {
    let kinds = rules
        .monsters
        .iter()
        .filter(|&(&id, kind)| allowed(kind) && rules.admits(id) && !kind.has(Trait::Aquatic));
    rng.weighted(kinds.map(|(&id, kind)| (id, kind.weight_at(depth))))
}

pub fn any_monster(rules: &Rules, depth: u32, pos: Pos, rng: &mut Rng) -> Option<Monster> {
    monster_kind(rules, depth, |_| true, rng).map(|id| monster(rules, id, depth, pos, rng))
}

/// A sleeping monster with the hit points of `depth`.
pub fn monster(rules: &Rules, id: Id, depth: u32, pos: Pos, rng: &mut Rng) -> Monster {
    let kind = &rules.monsters[&id];
    let body = Creature::new(pos, rules.spawn.hp(kind.hp.roll(rng), depth));
    let carried = if rng.percent(kind.carry_chance) {
        any_item(rules, depth, rng)
    } else {
        None
    };
    let mut monster = Monster::new(id, body, Dir::ALL[rng.below(Dir::ALL.len())]);
    monster.faction = kind.faction;
    monster.disguise = if kind.has(Trait::Disguised) {
        any_item(rules, depth, rng)
    } else {
        None
    };
    let fine =
        (0..kind.fine_items).filter_map(|_| fine_item(rules, rng.pick(&FINE_CLASSES)?, depth, rng));
    monster.loot = carried.into_iter().chain(fine).map(Loot::Item).collect();
    monster
}

pub fn any_item(rules: &Rules, depth: u32, rng: &mut Rng) -> Option<Item> {
    let exists = |class: Class| {
        rules
            .items
            .values()
            .any(|kind| kind.class == class && kind.weight_at(depth) > 0)
    };
    let classes = Class::ALL.map(|class| {
        (
            class,
            if exists(class) {
                rules.loot.weights.of(class)
            } else {
                0
            },
        )
    });
    let class = rng.weighted(classes.into_iter())?;
    item_of_class(rules, class, depth, rng)
}

pub fn item_of_class(rules: &Rules, class: Class, depth: u32, rng: &mut Rng) -> Option<Item> {
    let id = item_kind(rules, depth, |kind| kind.class == class, rng)?;
    let mut item = item(rules, id, rng);
    enchant_or_curse(&mut item, rules, rng);
    if !item.cursed && can_bear_a_rune(&rules.items[&id]) && rng.percent(rules.loot.rune_chance) {
        item.rune = rune(rules, class, rng);
    }
    Some(item)
}

fn item_kind(
    rules: &Rules,
    depth: u32,
    allowed: impl Fn(&ItemKind) -> bool,
    rng: &mut Rng,
) -> Option<Id> {
    rng.weighted(
        rules
            .items
            .iter()
            .filter(|(_, kind)| allowed(kind))
            .map(|(&id, kind)| (id, kind.weight_at(depth))),
    )
}

/// One that is worth a detour.
pub fn fine_item(rules: &Rules, class: Class, depth: u32, rng: &mut Rng) -> Option<Item> {
    let is_good = |kind: &ItemKind| match class {
        Class::Weapon | Class::Armor => can_bear_a_rune(kind),
        Class::Ring | Class::Wand | Class::Potion | Class::Scroll => kind.worth >= LEAST_FINE_WORTH,
        Class::Food => true,
    };
    let id = item_kind(
        rules,
        depth,
        |kind| kind.class == class && !kind.cursed && is_good(kind),
        rng,
    )?;
    Some(refined(rules, item(rules, id, rng), depth, rng))
}

/// Known for what it is. A weapon or armour is enchanted, and has a rune.
pub fn refined(rules: &Rules, mut item: Item, depth: u32, rng: &mut Rng) -> Item {
    let kind = &rules.items[&item.kind];
    if can_bear_a_rune(kind) {
        item.bonus = 1 + growth(rules.loot.fine_bonus_per_depth, depth);
        item.damage_bonus = if kind.class == Class::Weapon {
            item.bonus
        } else {
            0
        };
        item.rune = rune(rules, kind.class, rng);
    }
    Item {
        identified: true,
        tried: true,
        labelled: true,
        ..item
    }
}

fn can_bear_a_rune(kind: &ItemKind) -> bool {
    matches!(kind.class, Class::Weapon | Class::Armor) && !kind.stacks() && kind.fires.is_none()
}

pub fn rune(rules: &Rules, class: Class, rng: &mut Rng) -> Option<Id> {
    rng.weighted(
        rules
            .runes
            .iter()
            .filter(|(_, rune)| rune.class == class)
            .map(|(&id, rune)| (id, rune.weight)),
    )
}

/// As it leaves the workshop: charged, but no weapon or armour is enchanted.
pub fn item(rules: &Rules, id: Id, rng: &mut Rng) -> Item {
    let kind = &rules.items[&id];
    Item {
        count: if kind.stacks() {
            kind.bundle.roll(rng).max(1) as u32
        } else {
            1
        },
        charges: if kind.class == Class::Wand {
            kind.charges.roll(rng) as u32
        } else {
            0
        },
        bonus: if kind.boosts.is_some() {
            rules.loot.ring_bonus.roll(rng)
        } else {
            0
        },
        cursed: kind.cursed,
        ..Item::plain(id)
    }
}

fn enchant_or_curse(item: &mut Item, rules: &Rules, rng: &mut Rng) {
    let kind = &rules.items[&item.kind];
    let loot = &rules.loot;
    let (curse_chance, enchant_chance) = match kind.class {
        Class::Weapon if !kind.stacks() => (loot.weapon_curse_chance, loot.weapon_enchant_chance),
        Class::Armor => (loot.armor_curse_chance, loot.armor_enchant_chance),
        Class::Ring if kind.boosts.is_some() => (loot.ring_curse_chance, 0),
        _ => return,
    };
    if rng.percent(curse_chance) {
        item.cursed = true;
        item.bonus = if kind.class == Class::Ring {
            -1
        } else {
            -loot.enchantment.roll(rng)
        };
    } else if rng.percent(enchant_chance) {
        item.bonus = loot.enchantment.roll(rng);
    }
}
