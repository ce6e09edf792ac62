use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{
    Ability, Bonuses, Condition, EffectRoll, Element, Glyph, Id, Kind, Modifiers, Paint, Shape,
    Talent, Trigger,
};
use super::{growth, scaled};
use crate::rng::Dice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spawn {
    /// Monsters on floor 1.
    #[schemars(range(min = 0, max = 1000))]
    pub count: f64,
    /// Monsters added with each floor below the first.
    #[schemars(range(min = 0, max = 1000))]
    pub count_per_depth: f64,
    /// Hit points added to each monster with each floor below the first.
    #[schemars(range(min = 0, max = 1000))]
    pub hp_per_depth: f64,
    /// Damage added to each hit with each floor below the first.
    #[schemars(range(min = 0, max = 1000))]
    pub damage_per_depth: f64,
    /// Hit points of all monsters, in percent.
    #[schemars(range(min = 1, max = 10_000), extend("unit" = "percent"))]
    pub hp_percent: u32,
    /// Damage of all monsters' hits, in percent.
    #[schemars(range(max = 10_000), extend("unit" = "percent"))]
    pub damage_percent: u32,
    /// Percent chance that a floor's monster starts asleep.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub asleep_chance: u32,
    /// Turns between wanderers; 0 is never.
    pub wanderer_turns: Dice,
    /// No wanderer comes while a floor has this many monsters.
    #[schemars(range(max = 1000))]
    pub wanderer_limit: usize,
    /// Turns between wanderers while the hero has the prize; 0 is never.
    pub chase_turns: Dice,
    /// How many floors deeper those wanderers come from.
    #[schemars(range(max = 1000))]
    pub chase_depth: u32,
    /// Ids of monsters. If there are any, no other kinds are generated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<Id>,
}

impl Spawn {
    pub fn count_at(&self, depth: u32) -> usize {
        growth(
            self.count + self.count_per_depth * f64::from(depth.saturating_sub(1)),
            2,
        ) as usize
    }

    /// The hit points of a monster that rolled `roll`.
    pub fn hp(&self, roll: i32, depth: u32) -> i32 {
        scaled(roll + growth(self.hp_per_depth, depth), self.hp_percent).max(1)
    }

    /// The damage of a hit that rolled `roll`. A harmless touch stays harmless.
    pub fn damage(&self, roll: i32, depth: u32) -> i32 {
        if roll == 0 {
            0
        } else {
            scaled(
                roll + growth(self.damage_per_depth, depth),
                self.damage_percent,
            )
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ai {
    /// How many cells far a monster notices the hero.
    #[schemars(range(min = 1, max = 60))]
    pub notice_radius: i32,
    /// Percent chance each turn that a sleeper who could notice the hero wakes.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub wake_chance: u32,
    /// The same chance, in percent, for mean and greedy monsters.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub mean_wake_chance: u32,
    /// Turns that a monster hunts after losing sight of the hero.
    #[schemars(range(min = 1, max = 10_000))]
    pub trail_turns: u32,
    /// The longest path, in steps, that a monster follows to the hero or to gold.
    #[schemars(range(min = 1, max = 500))]
    pub path_limit: i32,
    /// A timid monster flees below this percent of its hit points.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub flee_percent: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MonsterKind {
    /// Its name. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Its glyph.
    pub glyph: Glyph,
    /// Its colour.
    pub color: Paint,
    /// Hit points.
    pub hp: Dice,
    /// Damage, one entry for each attack in a round.
    #[schemars(length(min = 1, max = 10))]
    pub damage: Vec<Dice>,
    /// Added to its attack rolls, and half of it to its saving throws.
    #[schemars(range(min = 0, max = 100))]
    pub level: i32,
    /// Actions in 100 turns. The hero has 100.
    #[schemars(range(min = 1, max = 1000))]
    pub speed: i32,
    /// Makes it harder to hit; higher is better.
    #[schemars(range(min = -100, max = 100))]
    pub armor: i32,
    /// Experience points for killing it.
    #[schemars(range(max = 1_000_000))]
    pub xp: u32,
    /// The first floor that it appears on.
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// The last floor that it appears on.
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// Relative chance among the kinds of a floor; 0 is never.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Its habits.
    pub traits: Vec<Trait>,
    /// Percent of its steps that are random.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub erratic: u32,
    /// Elements that do it no harm.
    pub immune: Vec<Element>,
    /// Effects on the hero, once in each round in which it hits.
    pub on_hit: Vec<EffectRoll>,
    /// Effects on the hero, once, when it hunts and their eyes meet.
    pub gaze: Vec<EffectRoll>,
    /// Effects of the bouncing bolt that it can breathe.
    pub breath: Vec<EffectRoll>,
    /// Percent chance to breathe on a turn when the hero is in range.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub breath_chance: u32,
    /// Cells that its breath flies.
    #[schemars(range(min = 1, max = 60))]
    pub breath_range: i32,
    /// Percent chance that it carries an item.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub carry_chance: u32,
    /// Stashes' worth of gold that it drops.
    #[schemars(range(max = 100))]
    pub gold_stashes: u32,
    /// Shown in look mode, before its numbers.
    #[schemars(length(max = 300))]
    pub description: String,
    /// Whose side it is on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Faction,
    /// Whether a run has at most one. Its name takes no article, and its weight is the percent of runs that have it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unique: bool,
    /// What it adds to its own numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// Its knacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub powers: Vec<Talent>,
    /// Conditions that it cannot be given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resists: Vec<Condition>,
    /// Its abilities, in the order in which it tries them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// Good items that it drops.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 10))]
    pub fine_items: u32,
    /// What goes before its name, where that is not "a" or "an" as English suggests.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
    /// Its name for more than one, where English cannot be guessed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 60))]
    pub plural: Option<String>,
    /// `gaze`, `breath`, `on_hit` and `abilities` together.
    #[serde(skip)]
    pub all_abilities: Vec<Ability>,
}

impl Kind for MonsterKind {
    fn compile(&mut self) {
        let gaze = Ability {
            once: true,
            range: 60,
            ..Ability::shorthand("gaze", Trigger::Gaze, &self.gaze)
        };
        let breath = Ability {
            shape: Shape::Bolt,
            range: self.breath_range,
            chance: self.breath_chance,
            ..Ability::shorthand("breath", Trigger::Use, &self.breath)
        };
        let shorthands = [
            gaze,
            breath,
            Ability::shorthand("hit", Trigger::Hit, &self.on_hit),
        ];
        let written = shorthands
            .into_iter()
            .filter(|ability| !ability.effects.is_empty());
        self.all_abilities = written.chain(self.abilities.iter().cloned()).collect();
    }
}

impl MonsterKind {
    pub fn boon(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.all_abilities)
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Among the common kinds.
    pub fn weight_at(&self, depth: u32) -> u32 {
        if (self.min_depth..=self.max_depth).contains(&depth) && !self.unique {
            self.weight
        } else {
            0
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    /// Wakes easily.
    Mean,
    /// Takes a second step when the first does not reach the hero, and crosses any ground.
    Flying,
    /// Wakes easily, makes for gold and carries it.
    Greedy,
    /// Cannot be seen without magic.
    Invisible,
    /// Heals every turn.
    Regenerates,
    /// Never moves.
    Stationary,
    /// Flees when badly hurt.
    Timid,
    /// Looks like an item until touched.
    Disguised,
    /// Never arrives as a wanderer.
    Resident,
    /// Cannot open doors.
    Beast,
    /// Never leaves the water.
    Aquatic,
    /// Keeps its distance, and fights with its abilities.
    Skirmisher,
    /// Cannot be harmed, and always knows where the hero is.
    Relentless,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Faction {
    /// Fights the hero, and the other two.
    #[default]
    Dungeon,
    /// Fights for the hero.
    Hero,
    /// Fights all but the wild.
    Wild,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PackKind {
    /// The id of the monster that the others follow.
    pub leader: Id,
    /// Ids of its followers. The first always come; with `count` above their number, they repeat.
    #[schemars(length(min = 1, max = 20))]
    pub followers: Vec<Id>,
    /// How many followers.
    pub count: Dice,
    /// The first floor that it appears on.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// The last.
    #[serde(default = "defaults::deepest")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// Relative chance among the packs and kinds of a floor; 0 is never.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
}

impl Kind for PackKind {}
