//! Tells which gear is not worth picking up.

use super::View;
use crate::game::perceived::{ItemDetail, ItemView};
use crate::rules::{ItemKind, Stat};
use crate::world::EquipSlot;

impl View<'_> {
    /// Whether the hero carries a weapon, bow or armour that is at least as good in every way.
    pub fn is_plainly_worse(self, item: &ItemView) -> bool {
        let Some(new) = Gear::of(item, self) else {
            return false;
        };
        if item.rune.is_some() {
            return false;
        }
        let mut carried = self.pack().filter_map(|(_, item)| Gear::of(&item, self));
        carried.any(|old| old.slot == new.slot && old.is_as_good_as(&new))
    }
}

/// A weapon, bow or armour whose numbers the hero knows. They leave out the enchantments that the
/// player has placed, since those can be moved to a new item.
struct Gear<'a> {
    slot: EquipSlot,
    kind: &'a ItemKind,
    /// A weapon's mean damage, or the protection of armour.
    main_number: f64,
    /// A weapon's bonus to hit. It is 0 for armour.
    hit_bonus: i32,
}

impl<'a> Gear<'a> {
    fn of(item: &ItemView, view: View<'a>) -> Option<Self> {
        let rules = view.rules();
        let kind = &rules.items[&item.kind?];
        let slot = EquipSlot::for_kind(kind)?;
        if kind.stacks() || slot == EquipSlot::Ring || item.cursed == Some(true) {
            return None;
        }

        let ItemDetail {
            bonus,
            damage_bonus,
            enchantments,
            ..
        } = item.detail?;
        let placed = enchantments as i32;
        let gains = &rules.enchanting;
        if slot == EquipSlot::Armor {
            return Some(Self {
                slot,
                kind,
                main_number: f64::from(kind.armor + bonus - placed * gains.armor),
                hit_bonus: 0,
            });
        }
        let damage_bonus = f64::from(damage_bonus - placed * gains.weapon_damage);
        Some(Self {
            slot,
            kind,
            main_number: kind.damage.mean() + damage_bonus,
            hit_bonus: bonus - placed * gains.weapon_hit,
        })
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        let mine = self.kind;
        let theirs = other.kind;
        let has_its_numbers =
            self.main_number >= other.main_number && self.hit_bonus >= other.hit_bonus;
        let has_its_stats = Stat::ALL.into_iter().all(|stat| {
            let lead = mine.stats.of(stat) - theirs.stats.of(stat);
            // Noise is the one stat of which less is better.
            if stat == Stat::Noise {
                lead <= 0
            } else {
                lead >= 0
            }
        });
        let has_its_features = theirs.powers.iter().all(|it| mine.powers.contains(it))
            && theirs
                .abilities
                .iter()
                .all(|it| mine.abilities.contains(it))
            && theirs.effects == mine.effects
            && theirs.fires == mine.fires;
        has_its_numbers && has_its_stats && has_its_features
    }
}
