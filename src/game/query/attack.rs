//! The numbers of an attack: how likely it is to hit, and how hard.

use super::actors;
use super::stats::{self, Enchantments};
use crate::game::state::{Game, HERO};
use crate::rng::Dice;
use crate::rules::{MonsterTrait, Rules, Stat, Talent, percent_of};
use crate::world::{ActorId, EquipSlot, Item, Mood};

/// The largest percent of damage that the `soak` stat can take off.
const MAX_SOAK: i32 = 90;

/// A melee blow or a missile, before any die is rolled.
#[derive(Clone, Copy, Debug)]
pub struct Attack<'a> {
    pub attacker: ActorId,
    pub accuracy: i32,
    /// The damage of each part of the attack. Each part has its own roll to hit.
    pub dice: &'a [Dice],
    pub damage_bonus: i32,
    pub damage_percent: u32,
    pub always_hits: bool,
}

impl<'a> Attack<'a> {
    /// Works out the attacker's usual melee blow.
    ///
    /// `rules` are the game's own. They are passed separately so that the attack does not borrow
    /// the game.
    pub fn melee(
        game: &Game,
        rules: &'a Rules,
        attacker: ActorId,
        target: Option<ActorId>,
        enchantments: Enchantments,
    ) -> Self {
        let mut attack = match game.monster(attacker) {
            Some(monster) => Self::base(game, attacker, &rules.monsters[&monster.kind].damage),
            None => Self::with_wielded_weapon(game, rules, enchantments),
        };
        let stat = |stat: Stat| stats::total_against(game, attacker, stat, target, enchantments);
        attack.accuracy += stat(Stat::Hit);
        attack.damage_bonus += stat(Stat::Damage);

        if target.is_some_and(|target| is_sneak_attack(game, attacker, target)) {
            let extra = rules.stealth.sneak_percent + stats::total(game, attacker, Stat::Sneak);
            attack.damage_percent = (100 + extra).max(100) as u32;
            attack.always_hits = true;
        }
        attack
    }

    /// Works out the hero's attack with a thrown or fired item.
    pub fn missile(
        game: &Game,
        rules: &'a Rules,
        missile: &Item,
        target: Option<ActorId>,
        enchantments: Enchantments,
    ) -> Self {
        let readied_bow = game.hero.pack.worn(EquipSlot::Bow).map(|(_, bow)| bow);
        let bow = readied_bow.filter(|bow| rules.items[&bow.kind].fires == Some(missile.kind));
        let kind = &rules.items[&missile.kind];
        // An arrow that is thrown by hand does only its melee damage.
        let dice = if bow.is_none() && super::items::is_ammunition(rules, missile.kind) {
            &kind.damage
        } else {
            &kind.thrown
        };

        let mut attack = Self::by_hero(game, dice);
        attack.add_enchantment(missile, rules, enchantments);
        if let Some(bow) = bow {
            attack.add_enchantment(bow, rules, enchantments);
        }
        attack.damage_bonus +=
            stats::total_against(game, HERO, Stat::MissileDamage, target, enchantments);
        // From a distance, surprise makes a hit certain but no harder.
        attack.always_hits = target.is_some_and(|target| is_sneak_attack(game, HERO, target));
        attack
    }

    fn base(game: &Game, attacker: ActorId, dice: &'a [Dice]) -> Self {
        Self {
            attacker,
            accuracy: stats::level(game, attacker),
            dice,
            damage_bonus: 0,
            damage_percent: 100,
            always_hits: false,
        }
    }

    /// Starts an attack of the hero's, with the bonuses for strength.
    fn by_hero(game: &Game, dice: &'a Dice) -> Self {
        let mut attack = Self::base(game, HERO, std::slice::from_ref(dice));
        let strength = stats::hero_strength(game);
        let (to_hit, to_damage) = game.rules.combat.strength_bonus(strength);
        attack.accuracy += to_hit;
        attack.damage_bonus += to_damage;
        attack
    }

    fn with_wielded_weapon(game: &Game, rules: &'a Rules, enchantments: Enchantments) -> Self {
        let Some((_, weapon)) = game.hero.pack.worn(EquipSlot::Weapon) else {
            return Self::by_hero(game, &rules.player.fists);
        };
        let mut attack = Self::by_hero(game, &rules.items[&weapon.kind].damage);
        attack.add_enchantment(weapon, rules, enchantments);
        attack
    }

    fn add_enchantment(&mut self, item: &Item, rules: &Rules, enchantments: Enchantments) {
        if enchantments.include(item, rules) {
            self.accuracy += item.bonus;
            self.damage_bonus += item.damage_bonus;
        }
    }

    /// Returns the damage of a hit whose dice showed `roll`, before [`after_might_and_soak`].
    pub fn damage_for_roll(&self, game: &Game, roll: i32) -> i32 {
        let base = if self.attacker == HERO {
            roll
        } else {
            game.rules.monster_damage(roll, game.level.depth)
        };
        let with_bonus = base.saturating_add(self.damage_bonus).max(0);
        percent_of(with_bonus, self.damage_percent)
    }
}

/// Whether the hero attacks an enemy that is unaware, under rules that reward it.
pub fn is_sneak_attack(game: &Game, attacker: ActorId, target: ActorId) -> bool {
    let is_unaware = game
        .monster(target)
        .is_some_and(|monster| matches!(monster.mood, Mood::Asleep | Mood::Wandering));
    attacker == HERO
        && game.rules.stealth.range > 0
        && is_unaware
        && actors::are_enemies(game, attacker, target)
}

/// Returns the lowest roll with which an attack of this accuracy hits `target`.
pub fn roll_needed_to_hit(game: &Game, accuracy: i32, target: ActorId) -> i32 {
    let is_asleep = game
        .monster(target)
        .is_some_and(|monster| monster.mood == Mood::Asleep);
    let is_helpless = game.body(target).is_helpless() || is_asleep;
    let armor = stats::total(game, target, Stat::Armor);
    game.rules
        .combat
        .roll_needed_to_hit(accuracy, armor, is_helpless)
}

/// Scales `damage` by the `might` of whoever deals it and the `soak` of whoever takes it.
pub fn after_might_and_soak(
    game: &Game,
    damage: i32,
    attacker: Option<ActorId>,
    target: ActorId,
) -> i32 {
    if actors::has_trait(game, target, MonsterTrait::Relentless) {
        return 0;
    }
    let might = attacker.map_or(0, |attacker| {
        stats::total_against(game, attacker, Stat::Might, Some(target), Enchantments::All)
    });
    let soak = stats::total_against(game, target, Stat::Soak, attacker, Enchantments::All);
    if might == 0 && soak == 0 {
        return damage;
    }
    let dealt = percent_of(damage, (100 + might).max(0) as u32);
    let taken = percent_of(dealt, (100 - soak.min(MAX_SOAK)) as u32);
    // Rounding never turns a wound into nothing.
    let least = damage.min(1);
    taken.max(least)
}

/// Returns the damage that this percent of the target's maximum HP comes to.
pub fn share_of_max_hp(game: &Game, target: ActorId, percent: u32) -> i32 {
    if percent == 0 {
        return 0;
    }
    let mut damage = percent_of(game.body(target).max_hp, percent);
    if game
        .monster(target)
        .is_some_and(|monster| game.rules.is_guardian(monster.kind))
    {
        damage = percent_of(damage, 100 - game.rules.tactics.guardian_resistance);
    }
    damage.max(1)
}

/// Lists the other enemies that a blow at `target` also strikes, with a weapon that cleaves or pierces.
pub fn extra_melee_targets(game: &Game, attacker: ActorId, target: ActorId) -> Vec<ActorId> {
    let mut extra = Vec::new();
    if stats::has_talent(game, attacker, Talent::Cleave) {
        let adjacent = actors::adjacent_enemies(game, attacker);
        extra.extend(adjacent.filter(|&other| other != target));
    }
    let target_pos = game.pos_of(target);
    if stats::has_talent(game, attacker, Talent::Pierce)
        && let Some(dir) = game.pos_of(attacker).toward(target_pos)
        && let Some(behind) = game.actor_at(target_pos.step(dir))
        && actors::are_enemies(game, attacker, behind)
    {
        extra.push(behind);
    }
    extra
}
