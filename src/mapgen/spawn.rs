//! Rolls single monsters and items, for new floors and during play.

use crate::grid::{Dir, Pos};
use crate::rng::Rng;
use crate::rules::{Id, ItemClass, ItemKind, MonsterKind, MonsterTrait, Rules, gain_at_depth};
use crate::world::{Creature, Item, Loot, Monster};

/// The classes of the fine items that merchants sell and strong monsters drop. A fine item is a
/// sure reward: of a valuable kind, uncursed and identified.
const FINE_CLASSES: [ItemClass; 4] = [
    ItemClass::Weapon,
    ItemClass::Armor,
    ItemClass::Ring,
    ItemClass::Wand,
];
/// A magic item that is worth less gold than this is never chosen as a fine item.
const MIN_FINE_WORTH: u32 = 130;

/// Picks by weight a kind that is `allowed`, appears at `depth`, and lives on dry ground.
pub fn monster_kind(
    rules: &Rules,
    depth: u32,
    allowed: impl Fn(&MonsterKind) -> bool,
    rng: &mut Rng,
) -> Option<Id> {
    let kinds = rules.monsters.iter().filter(|&(&id, kind)| {
        allowed(kind) && rules.allows_monster(id) && !kind.has(MonsterTrait::Aquatic)
    });
    rng.weighted(kinds.map(|(&id, kind)| (id, kind.weight_at(depth))))
}

/// Makes a monster of a random kind that appears at `depth`.
pub fn any_monster(rules: &Rules, depth: u32, pos: Pos, rng: &mut Rng) -> Option<Monster> {
    let id = monster_kind(rules, depth, |_| true, rng)?;
    Some(monster(rules, id, depth, pos, rng))
}

/// Makes a sleeping monster of the kind `id`, with the hit points and loot of `depth`.
pub fn monster(rules: &Rules, id: Id, depth: u32, pos: Pos, rng: &mut Rng) -> Monster {
    let kind = &rules.monsters[&id];
    let hp = rules.monster_hp(kind.hp.roll(rng), depth);
    let mut items = Vec::new();
    if rng.percent(kind.carry_chance) {
        items.extend(any_item(rules, depth, rng));
    }
    let heading = Dir::ALL[rng.below(Dir::ALL.len())];

    let mut monster = Monster::new(id, Creature::new(pos, hp), heading);
    monster.faction = kind.faction;
    if kind.has(MonsterTrait::Disguised) {
        monster.disguise = any_item(rules, depth, rng);
    }
    for _ in 0..kind.fine_items {
        items.extend(any_fine_item(rules, depth, rng));
    }
    monster.loot = items.into_iter().map(Loot::Item).collect();
    monster
}

/// Makes an item of a random class, out of those that have a kind at `depth`.
pub fn any_item(rules: &Rules, depth: u32, rng: &mut Rng) -> Option<Item> {
    let weight_of = |class: ItemClass| {
        let mut kinds = rules.items.values();
        let is_available = kinds.any(|kind| kind.class == class && kind.weight_at(depth) > 0);
        if is_available && !rules.leaves_out(class) {
            rules.loot.weights.of(class)
        } else {
            0
        }
    };
    let choices = ItemClass::ALL.map(|class| (class, weight_of(class)));
    let class = rng.weighted(choices.into_iter())?;
    item_of_class(rules, class, depth, rng)
}

/// Makes an item of a random kind in `class`. It may be enchanted or cursed, or bear a rune.
pub fn item_of_class(rules: &Rules, class: ItemClass, depth: u32, rng: &mut Rng) -> Option<Item> {
    let id = item_kind(rules, depth, |kind| kind.class == class, rng)?;
    let mut item = item(rules, id, rng);
    enchant_or_curse(&mut item, rules, rng);
    if !item.cursed && can_bear_a_rune(&rules.items[&id]) && rng.percent(rules.loot.rune_chance) {
        item.rune = rune(rules, class, rng);
    }
    Some(item)
}

/// Picks by weight a kind that is `allowed` and is found at `depth`.
fn item_kind(
    rules: &Rules,
    depth: u32,
    allowed: impl Fn(&ItemKind) -> bool,
    rng: &mut Rng,
) -> Option<Id> {
    let kinds = rules
        .items
        .iter()
        .filter(|(_, kind)| allowed(kind) && !rules.leaves_out(kind.class));
    rng.weighted(kinds.map(|(&id, kind)| (id, kind.weight_at(depth))))
}

/// Makes a fine weapon, armour, ring or wand.
pub fn any_fine_item(rules: &Rules, depth: u32, rng: &mut Rng) -> Option<Item> {
    let class = rng.pick(&FINE_CLASSES)?;
    fine_item(rules, class, depth, rng)
}

/// Makes a fine item of `class`: one of a valuable kind, uncursed and identified.
pub fn fine_item(rules: &Rules, class: ItemClass, depth: u32, rng: &mut Rng) -> Option<Item> {
    let is_good = |kind: &ItemKind| match class {
        ItemClass::Weapon | ItemClass::Armor => can_bear_a_rune(kind),
        ItemClass::Ring | ItemClass::Wand | ItemClass::Potion | ItemClass::Scroll => {
            kind.worth >= MIN_FINE_WORTH
        }
        ItemClass::Food => true,
    };
    let allowed = |kind: &ItemKind| kind.class == class && !kind.cursed && is_good(kind);
    let id = item_kind(rules, depth, allowed, rng)?;
    Some(make_fine(rules, item(rules, id, rng), depth, rng))
}

/// Returns `item` identified. A weapon or armour also gets an enchantment and a rune.
pub fn make_fine(rules: &Rules, mut item: Item, depth: u32, rng: &mut Rng) -> Item {
    let kind = &rules.items[&item.kind];
    if can_bear_a_rune(kind) {
        item.bonus = 1 + gain_at_depth(rules.loot.fine_bonus_per_depth, depth);
        item.damage_bonus = if kind.class == ItemClass::Weapon {
            item.bonus
        } else {
            0
        };
        item.rune = rune(rules, kind.class, rng);
    }
    Item {
        identified: true,
        curse_known: true,
        kind_revealed: true,
        ..item
    }
}

/// Returns whether a kind is armour or a melee weapon. Missiles and bows bear no runes.
fn can_bear_a_rune(kind: &ItemKind) -> bool {
    matches!(kind.class, ItemClass::Weapon | ItemClass::Armor)
        && !kind.stacks()
        && kind.fires.is_none()
}

/// Picks by weight a rune for an item of `class`.
pub fn rune(rules: &Rules, class: ItemClass, rng: &mut Rng) -> Option<Id> {
    let runes = rules.runes.iter().filter(|(_, rune)| rune.class == class);
    rng.weighted(runes.map(|(&id, rune)| (id, rune.weight)))
}

/// Makes an item of the kind `id`, and rolls its count, its charges or a ring's bonus. A weapon or
/// armour is left without enchantment.
pub fn item(rules: &Rules, id: Id, rng: &mut Rng) -> Item {
    let kind = &rules.items[&id];
    let mut item = Item::plain(id);
    item.cursed = kind.cursed;
    if kind.stacks() {
        item.count = kind.bundle.roll(rng).max(1) as u32;
    }
    if kind.class == ItemClass::Wand {
        item.charges = kind.charges.roll(rng) as u32;
    }
    if kind.boosts.is_some() {
        item.bonus = rules.loot.ring_bonus.roll(rng);
    }
    item
}

/// Rolls whether a piece of gear is cursed or enchanted. Other items are left as they are.
pub fn enchant_or_curse(item: &mut Item, rules: &Rules, rng: &mut Rng) {
    let kind = &rules.items[&item.kind];
    let loot = &rules.loot;
    let (curse_chance, enchant_chance) = match kind.class {
        ItemClass::Weapon if !kind.stacks() => {
            (loot.weapon_curse_chance, loot.weapon_enchant_chance)
        }
        ItemClass::Armor => (loot.armor_curse_chance, loot.armor_enchant_chance),
        ItemClass::Ring if kind.boosts.is_some() => (loot.ring_curse_chance, 0),
        _ => return,
    };
    if rng.percent(curse_chance) {
        item.cursed = true;
        item.bonus = if kind.class == ItemClass::Ring {
            -1
        } else {
            -loot.enchantment.roll(rng)
        };
    } else if rng.percent(enchant_chance) {
        item.bonus = loot.enchantment.roll(rng);
    }
}
