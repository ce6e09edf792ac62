//! When effects happen and whom they reach, for monsters, powers, perks, runes and terrain alike.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EffectRoll, Element, Id, defaults};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ability {
    /// What it does to each that it reaches.
    pub effects: Vec<EffectRoll>,
    /// What it does to its user afterwards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<EffectRoll>,
    /// Its name. By default, the id of what has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Id>,
    /// What sets it off.
    #[serde(default)]
    pub trigger: Trigger,
    /// What else must hold.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    pub when: Circumstance,
    /// The cells that it reaches.
    #[serde(default)]
    pub shape: Shape,
    /// Whom it affects on those cells.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    pub only: Victims,
    /// How many cells far it can be aimed.
    #[serde(default = "defaults::one::<i32>")]
    #[schemars(range(min = 1, max = 60))]
    pub range: i32,
    /// Radius of a burst or a blast in cells.
    #[serde(default = "defaults::one::<i32>")]
    #[schemars(range(min = 0, max = 12))]
    pub radius: i32,
    /// Percent chance that it happens when it could.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub chance: u32,
    /// Turns until a monster can use it again. For the hero, points of exploring and fighting.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    #[schemars(range(max = 10_000))]
    pub cooldown: u32,
    /// Whether it works only once.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    pub once: bool,
    /// A monster marks the cells first, and strikes after this many of the hero's actions.
    #[serde(default, skip_serializing_if = "defaults::is_default")]
    #[schemars(range(max = 10))]
    pub windup: u32,
    /// What the log says when it is used. For a monster, it follows the name: "hurls a net".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 200))]
    pub message: String,
    /// It stands for `gaze`, `breath` or `on_hit`, whose damage does not follow `spawn.damage_percent`.
    #[serde(skip)]
    pub unscaled: bool,
}

impl Ability {
    /// What one of a monster's `gaze`, `breath` and `on_hit` is short for.
    pub(super) fn shorthand(name: &str, trigger: Trigger, effects: &[EffectRoll]) -> Self {
        Self {
            effects: effects.to_vec(),
            then: Vec::new(),
            name: Some(Id::intern(name)),
            trigger,
            when: Circumstance::Always,
            shape: Shape::Target,
            only: Victims::All,
            range: 1,
            radius: 1,
            chance: 100,
            cooldown: 0,
            once: false,
            windup: 0,
            message: String::new(),
            unscaled: true,
        }
    }

    pub fn element(&self) -> Option<Element> {
        self.effects.iter().find_map(EffectRoll::element)
    }

    /// Cooldowns and the `power` action know it by this.
    pub fn key(&self, owner: Id) -> Id {
        self.name.unwrap_or(owner)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Chosen, for an action: a monster's move, or a power of the hero's.
    #[default]
    Use,
    /// A hunting monster's eyes meet the hero's.
    Gaze,
    /// Its user hits in melee. The target is the one hit.
    Hit,
    /// Its user hits one who was unaware.
    Sneak,
    /// Its user hits with a missile.
    Shot,
    /// Its user kills. The target is the cell of the dead.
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
    /// Its user takes a step. The target is the cell left.
    Step,
    /// The hero has used a power. The target is the cell aimed at.
    Power,
    /// The hero drinks, reads or eats.
    Consume,
    /// The hero comes to a floor for the first time.
    Arrive,
    /// Every turn. Terrain does this while the hero is in line with it.
    Turn,
    /// Terrain is walked into, or hit by a missile.
    Bump,
    /// Terrain catches fire.
    Burn,
}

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// The cell aimed at.
    #[default]
    Target,
    /// The user's own cell.
    User,
    /// The first creature in the line.
    Beam,
    /// Like a beam, but it must hit as a missile does.
    Shot,
    /// Bounces off walls, and passes those who resist.
    Bolt,
    /// Every cell of the line.
    Line,
    /// A quarter circle towards the target.
    Cone,
    /// The cells within `radius` of the user, but not its own.
    Burst,
    /// The cells within `radius` of the target.
    Blast,
    /// The friend in `range` who needs it most.
    Friend,
}

impl Shape {
    pub fn is_aimed(self) -> bool {
        !matches!(self, Self::User | Self::Burst | Self::Friend)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Victims {
    #[default]
    All,
    Foes,
    Friends,
}
