//! Rates the hero's build as a whole, so that a perk or an item is worth what it adds to the rest.
//!
//! A rating is the logarithm of how many typical monsters the hero could kill before dying. It is
//! scaled so that one point makes the hero about a tenth stronger.

mod abilities;
mod opponent;
mod totals;

use super::effects::base_damage;
use super::enchanting;
use super::items::{expected_healing, harms_user, kind_of};
use crate::game::{ItemView, View};
use crate::rules::{Effect, Id, ItemKind, Stat};
use crate::world::{EquipSlot, Slot};
use abilities::Melee;
use opponent::Opponent;
use totals::Totals;

const POINTS_PER_LOG: f64 = 10.0;
/// The enchantment assumed for unidentified gear. It is negative because the gear may be cursed.
const UNKNOWN_BONUS: f64 = -0.4;
/// The share of a monster's damage that armor does nothing against, such as that of its spells.
const SHARE_PAST_ARMOR: f64 = 0.15;
/// The share of the hero's blows that fall on an unaware monster.
const SHARE_OF_SNEAK_ATTACKS: f64 = 0.1;
/// Speed counts for more than its share of blows, because a lost turn comes at the worst moments.
const SPEED_WEIGHT: f64 = 3.2;
const POINTS_PER_NOISE: f64 = -0.2;
/// The points for any bow, before its enchantment.
const BOW_POINTS: f64 = 0.6;
/// The points for a perk that has yet to be chosen.
const PERK_POINTS: f64 = 2.0;
const STRENGTH_SPAN: f64 = 3.0;

/// A piece of gear that the hero wears, or might wear.
#[derive(Clone, Copy)]
struct Piece<'a> {
    place: EquipSlot,
    item: ItemView,
    kind: &'a ItemKind,
}

impl Piece<'_> {
    fn enchantment(&self) -> f64 {
        let detail = self.item.detail;
        detail.map_or(UNKNOWN_BONUS, |detail| detail.bonus.into())
    }

    fn damage_bonus(&self) -> f64 {
        let detail = self.item.detail;
        detail.map_or(0.0, |detail| detail.damage_bonus.into())
    }
}

/// A class, perks and gear, with the monster that they are measured against.
#[derive(Clone)]
pub struct Build<'a> {
    view: View<'a>,
    opponent: Opponent,
    /// The hero's strength without the bonuses of the build.
    own_strength: f64,
    perks: Vec<Id>,
    gear: Vec<(Option<Slot>, Piece<'a>)>,
    rating: f64,
}

/// The best way to put on an item.
pub struct GearChange {
    /// The worn item that has to make room, if any.
    pub replaces: Option<Slot>,
    /// The points that the build gains. They are negative if the item is worse.
    pub gain: f64,
}

impl<'a> Build<'a> {
    /// Describes the build that the hero has now.
    pub fn of(view: View<'a>) -> Self {
        let mut gear = Vec::new();
        for (slot, item) in view.equipped() {
            if let Some(kind) = kind_of(&item, view.rules())
                && let Some(place) = item.gear
            {
                gear.push((Some(slot), Piece { place, item, kind }));
            }
        }
        let mut build = Self {
            view,
            opponent: Opponent::lying_ahead(view),
            own_strength: 0.0,
            perks: view.perks().to_vec(),
            gear,
            rating: 0.0,
        };
        build.own_strength =
            f64::from(view.strength()) - Totals::of_build(&build).of(Stat::Strength);
        build.rating = build.rate();
        build
    }

    pub fn gain_from_perk(&self, perk: Id) -> f64 {
        let mut changed = self.clone();
        changed.perks.push(perk);
        changed.rate() - self.rating
    }

    /// Returns `None` if the item is unknown, or the hero has nowhere to wear it.
    pub fn change_to(&self, item: &ItemView) -> Option<GearChange> {
        let kind = kind_of(item, self.view.rules())?;
        let place = EquipSlot::for_kind(kind)?;
        let places = match place {
            EquipSlot::Ring => self.view.rules().player.rings,
            EquipSlot::Weapon | EquipSlot::Bow | EquipSlot::Armor => 1,
        };
        let change = |replaces: Option<Slot>| {
            let mut changed = self.clone();
            changed.gear.retain(|(slot, _)| *slot != replaces);
            let item = *item;
            changed.gear.push((None, Piece { place, item, kind }));
            let gain = changed.rate() - self.rating;
            GearChange { replaces, gain }
        };

        let rivals = || self.gear.iter().filter(|(_, worn)| worn.place == place);
        if rivals().count() < places {
            return Some(change(None));
        }
        rivals()
            .map(|(slot, _)| change(*slot))
            .max_by(|a, b| a.gain.total_cmp(&b.gain))
    }

    /// Returns the points gained by putting on the item, or 0 if it cannot be worn.
    pub fn gain_from_gear(&self, item: &ItemView) -> f64 {
        self.change_to(item).map_or(0.0, |change| change.gain)
    }

    /// Returns the points gained from an effect that lasts, such as an enchantment.
    pub fn gain_from_effect(&self, effect: Effect) -> f64 {
        let mut changed = self.clone();
        match effect {
            // It raises either the chance to hit or the damage.
            Effect::EnchantWeapon => {
                changed.enchant(EquipSlot::Weapon);
                (changed.rate() - self.rating) / 2.0
            }
            Effect::EnchantArmor => {
                changed.enchant(EquipSlot::Armor);
                changed.rate() - self.rating
            }
            Effect::GainStrength { amount } => {
                // Only some points of strength give a bonus, so this takes the average of several.
                changed.own_strength += STRENGTH_SPAN;
                amount.mean() * (changed.rate() - self.rating) / STRENGTH_SPAN
            }
            Effect::GainMaxHp { amount } => {
                let max_hp = f64::from(self.view.hero().max_hp);
                POINTS_PER_LOG * (amount.mean() / max_hp).ln_1p()
            }
            Effect::Enchant => self
                .gain_from_enchanting(EquipSlot::Weapon)
                .max(self.gain_from_enchanting(EquipSlot::Armor)),
            Effect::GainPerk | Effect::GainLevel => PERK_POINTS,
            Effect::InscribeWeapon => self.gain_from_random_rune(EquipSlot::Weapon),
            Effect::InscribeArmor => self.gain_from_random_rune(EquipSlot::Armor),
            _ => 0.0,
        }
    }

    /// Returns the points gained by placing an enchantment on what is worn at `place`.
    pub fn gain_from_enchanting(&self, place: EquipSlot) -> f64 {
        let mut changed = self.clone();
        for (_, piece) in changed.gear.iter_mut().filter(|(_, it)| it.place == place) {
            piece.item = enchanting::with_more(piece.item, 1, self.view.rules());
        }
        changed.rate() - self.rating
    }

    fn enchant(&mut self, place: EquipSlot) {
        for (_, piece) in self.gear.iter_mut().filter(|(_, it)| it.place == place) {
            let detail = piece.item.detail.get_or_insert_default();
            detail.bonus += 1;
            detail.damage_bonus += 1;
        }
    }

    fn gain_from_random_rune(&self, place: EquipSlot) -> f64 {
        let Some(index) = self.gear.iter().position(|(_, piece)| piece.place == place) else {
            return 0.0;
        };
        let mut changed = self.clone();
        let mut total_gain = 0.0;
        let mut total_weight = 0.0;
        for (&id, rune) in self.view.rules().runes.iter() {
            if rune.class == self.gear[index].1.kind.class {
                changed.gear[index].1.item.rune = Some(id);
                total_gain += f64::from(rune.weight) * (changed.rate() - self.rating);
                total_weight += f64::from(rune.weight);
            }
        }
        total_gain / f64::max(total_weight, 1.0)
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece<'a>> {
        self.gear.iter().map(|(_, piece)| piece)
    }

    fn rate(&self) -> f64 {
        let totals = Totals::of_build(self);
        let melee = self.melee(&totals);
        let tempo = 1.0 + abilities::turns_gained_per_turn(self.view, &totals, &melee);
        let sneak_bonus = SHARE_OF_SNEAK_ATTACKS * totals.of(Stat::Sneak) / 100.0;
        let damage_dealt = melee.damage_per_turn() * tempo * (1.0 + sneak_bonus);
        let speed = (1.0 + totals.of(Stat::Speed) / 100.0).max(0.25);

        let fighting = (damage_dealt / melee.damage_taken).ln() + SPEED_WEIGHT * speed.ln();
        let other_gear: f64 = self.pieces().map(points_outside_melee).sum();
        POINTS_PER_LOG * fighting
            + POINTS_PER_NOISE * totals.of(Stat::Noise)
            + totals.points_for_talents()
            + other_gear
    }

    /// Works out an exchange of blows with the opponent.
    fn melee(&self, totals: &Totals) -> Melee {
        let rules = self.view.rules();
        let combat = &rules.combat;
        let chance_to_hit = |accuracy: f64, armor: f64| {
            let misses = f64::from(combat.to_hit - 1) + armor - accuracy;
            (1.0 - misses / f64::from(combat.die)).clamp(0.02, 1.0)
        };

        let strength = (self.own_strength + totals.of(Stat::Strength)).round() as i32;
        let (strength_hit, strength_damage) = combat.strength_bonus(strength.max(1));
        let weapon = self.pieces().find(|piece| piece.place == EquipSlot::Weapon);
        let roll = weapon.map_or(rules.player.fists.mean(), |weapon| {
            weapon.kind.damage.mean() + base_damage(&weapon.kind.effects)
        });
        let might = (1.0 + totals.of(Stat::Might) / 100.0).max(0.1);
        let blow = (roll + f64::from(strength_damage) + totals.of(Stat::Damage)).max(0.5);
        let accuracy = f64::from(self.view.hero().level + strength_hit) + totals.of(Stat::Hit);

        let chance_to_be_hit = chance_to_hit(self.opponent.level, totals.of(Stat::Armor));
        let share_felt = SHARE_PAST_ARMOR + (1.0 - SHARE_PAST_ARMOR) * chance_to_be_hit;
        let share_unsoaked = (1.0 - totals.of(Stat::Soak) / 100.0).max(0.1);
        Melee {
            blow: blow * might,
            might,
            chance_to_hit: chance_to_hit(accuracy, self.opponent.armor),
            chance_to_be_hit,
            damage_taken: self.opponent.damage * share_felt * share_unsoaked,
            opponent_hp: self.opponent.hp,
        }
    }
}

/// Rates what a piece does besides changing the exchange of blows.
fn points_outside_melee(piece: &Piece) -> f64 {
    match piece.place {
        EquipSlot::Weapon => 0.0,
        EquipSlot::Bow => BOW_POINTS + 0.3 * (piece.enchantment() + piece.damage_bonus()),
        EquipSlot::Armor | EquipSlot::Ring if harms_user(piece.kind) => -POINTS_PER_LOG,
        EquipSlot::Armor | EquipSlot::Ring => {
            let food_saved = if piece.kind.hunger < 0 { 0.4 } else { 0.0 };
            2.0 * expected_healing(piece.kind, 1) + food_saved
        }
    }
}
