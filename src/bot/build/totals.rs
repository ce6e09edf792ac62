//! Adds up the stats, talents and abilities that the parts of a build give.

use super::{Build, Piece};
use crate::rules::{Bonuses, Circumstance, Condition, Effect, Rules, Stat, Talent};
use crate::world::EquipSlot;

/// All that the parts of a build give.
pub struct Totals<'a> {
    pub sources: Vec<Bonuses<'a>>,
    has_companion: bool,
    /// Each stat on an average turn of a fight.
    stats: [f64; Stat::ALL.len()],
}

impl<'a> Totals<'a> {
    pub fn of_build(build: &Build<'a>) -> Self {
        let rules = build.view.rules();
        let mut sources = Vec::new();
        let mut has_companion = false;
        if let Some(class) = build.view.class() {
            sources.push(rules.classes[&class].bonuses(class));
            has_companion = rules.classes[&class].companion.is_some();
        }
        for &perk in &build.perks {
            sources.push(rules.perks[&perk].bonuses(perk));
        }
        for piece in build.pieces() {
            sources.extend(piece.item.kind.map(|id| piece.kind.bonuses(id)));
            sources.extend(piece.item.rune.map(|id| rules.runes[&id].bonuses(id)));
        }

        let mut totals = Self {
            sources,
            has_companion,
            stats: [0.0; Stat::ALL.len()],
        };
        totals.add_up_sources();
        for piece in build.pieces() {
            totals.add_enchantment(piece, rules);
        }
        totals
    }

    pub fn of(&self, stat: Stat) -> f64 {
        self.stats[stat as usize]
    }

    fn add(&mut self, stat: Stat, amount: f64) {
        self.stats[stat as usize] += amount;
    }

    fn add_up_sources(&mut self) {
        for index in 0..self.sources.len() {
            let modifiers = self.sources[index].stats;
            let share = self.share_of_turns(self.sources[index].when);
            for stat in Stat::ALL {
                self.add(stat, share * f64::from(modifiers.of(stat)));
            }
        }
    }

    fn add_enchantment(&mut self, piece: &Piece, rules: &Rules) {
        let enchantment = piece.enchantment();
        match piece.place {
            EquipSlot::Weapon => {
                self.add(Stat::Hit, enchantment);
                self.add(Stat::Damage, piece.damage_bonus());
            }
            EquipSlot::Armor => {
                self.add(Stat::Armor, f64::from(piece.kind.armor) + enchantment);
                let placed = piece.item.detail.map_or(0, |detail| detail.enchantments);
                self.add(
                    Stat::Soak,
                    f64::from(placed) * f64::from(rules.enchanting.armor_soak),
                );
            }
            EquipSlot::Ring => {
                if let Some(stat) = piece.kind.boosts {
                    self.add(stat, enchantment);
                }
            }
            EquipSlot::Bow => {}
        }
    }

    /// Estimates the share of a fight's turns on which the circumstance holds for this build.
    pub fn share_of_turns(&self, circumstance: Circumstance) -> f64 {
        let summons = |effect| matches!(effect, Effect::Summon { .. });
        match circumstance {
            Circumstance::Always => 1.0,
            Circumstance::Escorted if self.has_companion || self.has_effect(summons) => 0.45,
            Circumstance::TargetBurning if self.inflicts(|it| it == Condition::Burning) => 0.3,
            Circumstance::TargetHelpless if self.inflicts(Condition::makes_helpless) => 0.25,
            Circumstance::TargetHurt | Circumstance::Moved => 0.35,
            // These are rare, but they hold just when the hero is in trouble.
            Circumstance::Hurt | Circumstance::Surrounded => 0.3,
            Circumstance::Still => 0.22,
            Circumstance::Dark | Circumstance::TargetHelpless | Circumstance::TargetFar => 0.14,
            Circumstance::Wet => 0.05,
            Circumstance::Burning | Circumstance::Escorted | Circumstance::TargetBurning => 0.02,
        }
    }

    fn has_effect(&self, is_wanted: impl Fn(Effect) -> bool) -> bool {
        let mut abilities = self.sources.iter().flat_map(|source| source.abilities);
        abilities.any(|ability| ability.effects.iter().any(|roll| is_wanted(roll.effect)))
    }

    fn inflicts(&self, is_wanted: impl Fn(Condition) -> bool) -> bool {
        self.has_effect(
            |effect| matches!(effect, Effect::Inflict { condition, .. } if is_wanted(condition)),
        )
    }

    /// A talent counts once, however many sources give it.
    pub fn points_for_talents(&self) -> f64 {
        let mut talents = Vec::new();
        for source in &self.sources {
            for &talent in source.talents {
                if !talents.contains(&talent) {
                    talents.push(talent);
                }
            }
        }
        talents.into_iter().map(points_for_talent).sum()
    }
}

fn points_for_talent(talent: Talent) -> f64 {
    match talent {
        Talent::FireEater => 2.6,
        Talent::Fireproof => 2.2,
        Talent::Stealth => 2.0,
        Talent::Cleave | Talent::Lunge | Talent::Reach | Talent::Deflect => 1.2,
        Talent::Pierce | Talent::Rustproof | Talent::SeeInvisible | Talent::Darkvision => 0.8,
        Talent::SustainStrength
        | Talent::Swim
        | Talent::Nimble
        | Talent::Sturdy
        | Talent::Coldproof
        | Talent::Grounded
        | Talent::Breathless => 0.3,
    }
}
