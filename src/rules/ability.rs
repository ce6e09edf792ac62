//! Abilities, which say when effects happen and whom they reach. Monsters, classes, perks, runes,
//! gear and terrain all have them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EffectRoll, Element, Id, defaults};

/// A list of effects, with when they happen and whom they reach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ability {
    /// These effects happen to each target that it reaches.
    pub effects: Vec<EffectRoll>,
    /// These effects happen to its user afterwards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<EffectRoll>,
    /// The game calls it by this name. By default, that is the id of the kind that has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Id>,
    /// This event sets it off.
    #[serde(default)]
    pub trigger: Trigger,
    /// It works only in this circumstance.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    pub when: Circumstance,
    /// This decides which cells it reaches.
    #[serde(default)]
    pub shape: Shape,
    /// This decides whom it affects on those cells.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    pub only: TargetFilter,
    /// It can be aimed this many cells far.
    #[serde(default = "defaults::one::<i32>")]
    #[schemars(range(min = 1, max = 60))]
    pub range: i32,
    /// A burst or a blast has a radius of this many cells.
    #[serde(default = "defaults::one::<i32>")]
    #[schemars(range(min = 0, max = 12))]
    pub radius: i32,
    /// It happens with this percent chance when it could.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub chance: u32,
    /// A monster waits this many turns to use it again. The hero needs this many points of
    /// recharge, which come from exploring and fighting.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    #[schemars(range(max = 10_000))]
    pub cooldown: u32,
    /// If true, it works only once.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    pub once: bool,
    /// A monster marks the cells first, and strikes after this many of the hero's actions.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    #[schemars(range(max = 10))]
    pub windup: u32,
    /// The log shows this text when it is used. For a monster, the text follows its name, as in
    /// "hurls a net".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 200))]
    pub message: String,
    /// The log shows this text after a monster's name when it marks the cells, as in "raises its
    /// club". Without it, the log warns of the ability by its name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 200))]
    pub announcement: String,
    /// Whether it stands for a monster's `gaze`, `breath` or `on_hit`, whose damage does not follow
    /// `spawn.damage_percent`.
    #[serde(skip)]
    pub ignores_damage_scaling: bool,
}

impl Ability {
    /// Builds the ability that a monster's `gaze`, `breath` or `on_hit` is short for.
    pub(super) fn shorthand(name: &str, trigger: Trigger, effects: &[EffectRoll]) -> Self {
        Self {
            effects: effects.to_vec(),
            then: Vec::new(),
            name: Some(Id::intern(name)),
            trigger,
            when: Circumstance::Always,
            shape: Shape::Target,
            only: TargetFilter::All,
            range: 1,
            radius: 1,
            chance: 100,
            cooldown: 0,
            once: false,
            windup: 0,
            message: String::new(),
            announcement: String::new(),
            ignores_damage_scaling: true,
        }
    }

    /// Returns the element of its first effect that has one.
    pub fn element(&self) -> Option<Element> {
        self.effects.iter().find_map(EffectRoll::element)
    }

    /// Returns the id by which cooldowns and the `power` action refer to it. `owner` is the id of
    /// the kind that has it.
    pub fn key(&self, owner: Id) -> Id {
        self.name.unwrap_or(owner)
    }
}

/// An event that sets off an ability.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Its user chooses it as an action. For the hero, that makes it a power.
    #[default]
    Use,
    /// A hunting monster's eyes meet the hero's.
    Gaze,
    /// Its user hits in melee. The target is the one hit.
    Hit,
    /// Its user hits a target who was unaware.
    Sneak,
    /// Its user hits with a missile.
    Shot,
    /// Its user kills. The target is the cell where the victim stood.
    Kill,
    /// Its user is hit in melee, and lives. The target is the attacker.
    Struck,
    /// Its user is missed in melee. The target is the attacker.
    Dodge,
    /// Its user pushes one creature into another, who is the target.
    Collide,
    /// Its user falls below a third of full health.
    Wounded,
    /// Its user dies.
    Death,
    /// Its user takes a step. The target is the cell that was left.
    Step,
    /// The hero has used a power. The target is the cell aimed at.
    Power,
    /// The hero drinks, reads or eats.
    Consume,
    /// The hero comes to a floor for the first time.
    Arrive,
    /// A turn passes. For terrain, the hero must be in line with it.
    Turn,
    /// Terrain is walked into, or hit by a missile.
    Bump,
    /// Terrain catches fire.
    Burn,
}

/// Something that must be true for an ability or a perk to work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Circumstance {
    #[default]
    Always,
    /// The user is below half health.
    Hurt,
    /// The user stands in water.
    Wet,
    /// The user is on fire.
    Burning,
    /// The user stands in the dark.
    Dark,
    /// Two or more foes are beside the user.
    Surrounded,
    /// An ally is within two cells of the user.
    Escorted,
    /// The hero's last action was a step.
    Moved,
    /// The hero's last action was to wait.
    Still,
    /// The target cannot act or cannot walk.
    TargetHelpless,
    /// The target is below half health.
    TargetHurt,
    /// The target is on fire.
    TargetBurning,
    /// The target is not beside the user.
    TargetFar,
}

/// The cells that an ability reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// It reaches the cell aimed at.
    #[default]
    Target,
    /// It reaches the user's own cell.
    User,
    /// It reaches the first creature in the line of aim.
    Beam,
    /// It flies like a beam, but must hit as a missile does.
    Shot,
    /// It flies in a line, bounces off walls, and passes those who resist.
    Bolt,
    /// It reaches every cell in the line of aim.
    Line,
    /// It reaches a quarter circle towards the target.
    Cone,
    /// It reaches the cells within `radius` of the user, but not the user's own.
    Burst,
    /// It reaches the cells within `radius` of the target.
    Blast,
    /// It reaches the friend within `range` who needs it most.
    Friend,
}

impl Shape {
    /// Returns whether it goes out in a direction, which confusion can change.
    pub fn takes_direction(self) -> bool {
        matches!(
            self,
            Self::Beam | Self::Shot | Self::Bolt | Self::Line | Self::Cone
        )
    }

    /// Returns whether the user must choose a target.
    pub fn is_aimed(self) -> bool {
        !matches!(self, Self::User | Self::Burst | Self::Friend)
    }
}

/// Which of the creatures that an ability reaches are affected by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetFilter {
    #[default]
    All,
    Foes,
    Friends,
}
