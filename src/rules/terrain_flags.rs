//! The properties of terrain as bits, so that a cell's layers can be combined and tested quickly.

use super::terrain::Blockable;
use super::{Effect, Modifiers, TerrainKind, TerrainLayer, TerrainTrait, Trigger};

bitflags::bitflags! {
    /// What the rules ask about a cell at every step. Rules test these flags, and never the name of
    /// a kind.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TerrainFlags: u32 {
        /// It blocks walking.
        const SOLID = 1;
        /// It blocks sight.
        const OPAQUE = 1 << 1;
        const STOPS_SHOTS = 1 << 2;
        const STOPS_GAS = 1 << 3;
        const STOPS_BEASTS = 1 << 4;
        // The flags from here to `LOCKED` match the variants of `TerrainTrait`.
        const WET = 1 << 5;
        const DEEP = 1 << 6;
        const HOT = 1 << 7;
        const BARE = 1 << 8;
        const COVERS = 1 << 9;
        const FIXED = 1 << 10;
        const FLARES = 1 << 11;
        const LOCKED = 1 << 12;
        /// Whoever enters it falls to the floor below.
        const PIT = 1 << 13;
        /// It is a gas that harms, other than by heat.
        const FUMES = 1 << 14;
        /// It is ground or a surface that harms, other than by heat or a fall.
        const SNARE = 1 << 15;
        /// It changes by itself, by drifting or fading.
        const RESTLESS = 1 << 16;
        /// It has an ability with the trigger `turn`.
        const VENTS = 1 << 17;
        /// It has an ability with the trigger `bump`.
        const FRAGILE = 1 << 18;
        /// It gives light.
        const GLOWS = 1 << 19;
        /// It has effects on whoever is in it, or changes when trodden on.
        const ACTS = 1 << 20;
        /// Fire or cold changes it.
        const REACTS = 1 << 21;
        /// It adds to the numbers of whoever is in it.
        const MODIFIES = 1 << 22;
        /// It is solid, deep or harmful, and will not go away by itself.
        const OBSTACLE = 1 << 23;

        /// All the flags that make a cell harmful.
        const HARM = Self::HOT.bits() | Self::PIT.bits() | Self::FUMES.bits() | Self::SNARE.bits();
        /// All the flags that a wall must have.
        const WALL = Self::SOLID.bits() | Self::OPAQUE.bits() | Self::STOPS_SHOTS.bits() | Self::STOPS_GAS.bits();
    }
}

impl TerrainFlags {
    /// Works out the flags of one kind of terrain from its settings.
    pub(super) fn for_kind(kind: &TerrainKind) -> Self {
        let mut flags = harm_of(kind);
        for blocked in &kind.blocks {
            flags |= match blocked {
                Blockable::Walking => Self::SOLID,
                Blockable::Sight => Self::OPAQUE,
                Blockable::Shots => Self::STOPS_SHOTS,
                Blockable::Gas => Self::STOPS_GAS,
                Blockable::Beasts => Self::STOPS_BEASTS,
            };
        }
        for terrain_trait in &kind.traits {
            flags |= match terrain_trait {
                TerrainTrait::Wet => Self::WET,
                TerrainTrait::Deep => Self::DEEP,
                TerrainTrait::Hot => Self::HOT,
                TerrainTrait::Bare => Self::BARE,
                TerrainTrait::Covers => Self::COVERS,
                TerrainTrait::Fixed => Self::FIXED,
                TerrainTrait::Flares => Self::FLARES,
                TerrainTrait::Locked => Self::LOCKED,
                TerrainTrait::Lingers => Self::empty(),
            };
        }
        if kind.role.is_landmark() {
            flags |= Self::FIXED;
        }

        let has_trigger = |trigger: Trigger| {
            kind.abilities
                .iter()
                .any(|ability| ability.trigger == trigger)
        };
        let drifts = kind.layer == TerrainLayer::Gas && !kind.has(TerrainTrait::Lingers);
        let has_effects = !kind.on_enter.is_empty() || !kind.each_turn.is_empty();
        flags.set(Self::RESTLESS, drifts || kind.fade_chance > 0);
        flags.set(Self::VENTS, has_trigger(Trigger::Turn));
        flags.set(Self::FRAGILE, has_trigger(Trigger::Bump));
        flags.set(Self::GLOWS, kind.light > 0);
        flags.set(Self::ACTS, has_effects || kind.trodden_to.is_some());
        flags.set(
            Self::REACTS,
            kind.burns_to.is_some() || kind.freezes_to.is_some(),
        );
        flags.set(Self::MODIFIES, kind.stats != Modifiers::default());

        let hinders = flags.intersects(Self::SOLID | Self::HARM | Self::DEEP);
        flags.set(Self::OBSTACLE, hinders && !flags.contains(Self::RESTLESS));
        flags
    }
}

/// Returns the flag for the harm that a kind's effects do, if any. Hot terrain already has `HOT`.
fn harm_of(kind: &TerrainKind) -> TerrainFlags {
    let rolls = kind.on_enter.iter().chain(&kind.each_turn);
    let effects: Vec<Effect> = rolls.map(|roll| roll.effect).collect();
    let is_harmful = effects.iter().any(|effect| effect.is_harmful());
    if effects.contains(&Effect::Fall) {
        TerrainFlags::PIT
    } else if !is_harmful || kind.has(TerrainTrait::Hot) {
        TerrainFlags::empty()
    } else if kind.layer == TerrainLayer::Gas {
        TerrainFlags::FUMES
    } else {
        TerrainFlags::SNARE
    }
}
