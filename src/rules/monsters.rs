//! The kinds of monster and pack, and the settings for how monsters appear and behave.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{
    Ability, Bonuses, CatalogEntry, Condition, EffectRoll, Element, Feature, Glyph, Id, KindColor,
    Modifiers, Phase, Shape, Talent, Trigger,
};
use crate::rng::Dice;

/// A gaze reaches as far as any hero can see.
const GAZE_RANGE: i32 = 60;

/// The number and strength of monsters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spawn {
    /// Floor 1 has this many monsters.
    #[schemars(range(min = 0, max = 1000))]
    pub count: f64,
    /// Each floor has this many more monsters than the one above.
    #[schemars(range(min = 0, max = 1000))]
    pub count_per_depth: f64,
    /// Each monster gains this many hit points for each floor below the first.
    #[schemars(range(min = 0, max = 1000))]
    pub hp_per_depth: f64,
    /// Each monster's hit gains this much damage for each floor below the first.
    #[schemars(range(min = 0, max = 1000))]
    pub damage_per_depth: f64,
    /// All monsters have this percent of their usual hit points.
    #[schemars(range(min = 1, max = 10_000), extend("unit" = "percent"))]
    pub hp_percent: u32,
    /// All monsters' hits do this percent of their usual damage.
    #[schemars(range(max = 10_000), extend("unit" = "percent"))]
    pub damage_percent: u32,
    /// A floor's monster starts asleep with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub asleep_chance: u32,
    /// A new monster wanders in after this many turns. With 0, none does.
    pub wanderer_turns: Dice,
    /// No wanderer comes while a floor has this many monsters.
    #[schemars(range(max = 1000))]
    pub wanderer_limit: usize,
    /// While the hero has the prize, a new monster wanders in after this many turns. With 0, none
    /// does.
    pub chase_turns: Dice,
    /// While the hero has the prize, wanderers are of kinds from this many floors deeper.
    #[schemars(range(max = 1000))]
    pub chase_depth: u32,
    /// If this lists any ids of monsters, no other kinds are generated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<Id>,
    /// Each floor has this many encounters among its monsters. An encounter is a pack that has `ground`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 20))]
    pub encounters: u32,
    /// If false, killing a wanderer gives no experience, so that waiting for them does not pay.
    #[serde(default = "defaults::yes", skip_serializing_if = "defaults::is_true")]
    pub wanderer_xp: bool,
}

/// How monsters notice, hunt and flee.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ai {
    /// A monster can notice the hero from this many cells away.
    #[schemars(range(min = 1, max = 60))]
    pub notice_radius: i32,
    /// A sleeping monster that could notice the hero wakes with this percent chance each turn.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub wake_chance: u32,
    /// A mean or greedy monster wakes with this percent chance instead.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub mean_wake_chance: u32,
    /// A monster goes on hunting for this many turns after losing sight of the hero.
    #[schemars(range(min = 1, max = 10_000))]
    pub trail_turns: u32,
    /// A monster follows a path of at most this many steps to the hero or to gold.
    #[schemars(range(min = 1, max = 500))]
    pub path_limit: i32,
    /// A timid monster flees below this percent of its hit points.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub flee_percent: u32,
}

/// A kind of monster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MonsterKind {
    /// The game calls it by this name. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The map shows it as this character.
    pub glyph: Glyph,
    /// The map shows it in this colour.
    pub color: KindColor,
    /// It has this many hit points, before depth adds to them.
    pub hp: Dice,
    /// It attacks once for each entry, and a hit does that much damage.
    #[schemars(length(min = 1, max = 10))]
    pub damage: Vec<Dice>,
    /// Its level is added to its attack rolls, and half of it to its saving throws.
    #[schemars(range(min = 0, max = 100))]
    pub level: i32,
    /// It acts this many times in 100 turns. The hero's usual speed is 100.
    #[schemars(range(min = 1, max = 1000))]
    pub speed: i32,
    /// The higher its armour, the harder it is to hit.
    #[schemars(range(min = -100, max = 100))]
    pub armor: i32,
    /// Killing it gives this many experience points.
    #[schemars(range(max = 1_000_000))]
    pub xp: u32,
    /// It appears from this floor on.
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// It appears down to this floor.
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// The higher its weight, the more often it is chosen among a floor's kinds. With 0, it never
    /// is.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// These traits change how it behaves.
    pub traits: Vec<MonsterTrait>,
    /// This percent of its steps are random.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub erratic: u32,
    /// These elements do it no harm.
    pub immune: Vec<Element>,
    /// Its victim suffers these effects, once in each round in which it hits.
    pub on_hit: Vec<EffectRoll>,
    /// The hero suffers these effects once, on meeting its eyes while it hunts.
    pub gaze: Vec<EffectRoll>,
    /// It can breathe a bouncing bolt that has these effects.
    pub breath: Vec<EffectRoll>,
    /// It breathes with this percent chance on a turn when its target is in range.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub breath_chance: u32,
    /// Its breath flies this many cells.
    #[schemars(range(min = 1, max = 60))]
    pub breath_range: i32,
    /// It carries an item with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub carry_chance: u32,
    /// It drops as much gold as this many stashes hold.
    #[schemars(range(max = 100))]
    pub gold_stashes: u32,
    /// Look mode shows this text before its numbers.
    #[schemars(length(max = 300))]
    pub description: String,
    /// It fights on this side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Faction,
    /// If true, a run has at most one. Its name then takes no article, and its weight is the
    /// percent of runs that have it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unique: bool,
    /// These amounts are added to its own numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// It has these special talents.
    #[serde(default, skip_serializing_if = "is_default")]
    pub powers: Vec<Talent>,
    /// It cannot be given these conditions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resists: Vec<Condition>,
    /// It has these abilities, and tries them in this order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// Its fight goes through these phases, in this order.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 9))]
    pub phases: Vec<Phase>,
    /// It drops this many fine items, which are identified and of high quality.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 10))]
    pub fine_items: u32,
    /// This goes before its name, in place of "a" or "an".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
    /// This is its name for more than one, if the usual English plural is wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 60))]
    pub plural: Option<String>,
    /// The abilities that `gaze`, `breath` and `on_hit` stand for, followed by `abilities`.
    #[serde(skip)]
    pub all_abilities: Vec<Ability>,
}

impl CatalogEntry for MonsterKind {
    fn compile(&mut self) {
        let gaze = Ability {
            once: true,
            range: GAZE_RANGE,
            ..Ability::shorthand("gaze", Trigger::Gaze, &self.gaze)
        };
        let breath = Ability {
            shape: Shape::Bolt,
            range: self.breath_range,
            chance: self.breath_chance,
            ..Ability::shorthand("breath", Trigger::Use, &self.breath)
        };
        let on_hit = Ability::shorthand("hit", Trigger::Hit, &self.on_hit);

        self.all_abilities = vec![gaze, breath, on_hit];
        self.all_abilities
            .retain(|ability| !ability.effects.is_empty());
        self.all_abilities.extend_from_slice(&self.abilities);
    }
}

impl MonsterKind {
    /// Returns what a monster gets from being of this kind, whose id is `id`.
    pub fn bonuses(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.all_abilities)
    }

    /// Returns its own abilities, and then those of each phase.
    pub fn abilities_in_any_phase(&self) -> impl Iterator<Item = &Ability> {
        let of_phases = self.phases.iter().flat_map(|phase| &phase.abilities);
        self.all_abilities.iter().chain(of_phases)
    }

    /// Returns the kinds that its abilities and phases summon.
    pub fn summoned_monsters(&self) -> impl Iterator<Item = Id> {
        let abilities = self.abilities_in_any_phase();
        let of_abilities =
            abilities.flat_map(|ability| ability.effects.iter().chain(&ability.then));
        let of_phases = self.phases.iter().flat_map(|phase| &phase.effects);
        of_abilities
            .chain(of_phases)
            .filter_map(|roll| roll.effect.summoned_monster())
    }

    pub fn has(&self, wanted: MonsterTrait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Returns its weight among the random monsters of a floor. Uniques are placed in another way,
    /// and have none.
    pub fn weight_at(&self, depth: u32) -> u32 {
        if (self.min_depth..=self.max_depth).contains(&depth) && !self.unique {
            self.weight
        } else {
            0
        }
    }
}

/// A trait that changes how a monster behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MonsterTrait {
    /// It wakes easily.
    Mean,
    /// It crosses any ground, and takes a second step when the first does not reach the hero.
    Flying,
    /// It wakes easily, goes for gold and carries it off.
    Greedy,
    /// It cannot be seen without magic.
    Invisible,
    /// It heals every turn.
    Regenerates,
    /// It never moves.
    Stationary,
    /// It flees when badly hurt.
    Timid,
    /// It looks like an item until it is touched.
    Disguised,
    /// It never arrives as a wanderer.
    Resident,
    /// It cannot open doors.
    Beast,
    /// It never leaves the water.
    Aquatic,
    /// It keeps its distance, and fights with its abilities.
    Skirmisher,
    /// It cannot be harmed, and always knows where the hero is.
    Relentless,
    /// It notices the hero at once and from afar, unless the hero's stealth is at its best.
    Watchful,
}

/// A side that creatures fight on. Each faction is hostile to the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Faction {
    /// It fights the hero, the hero's allies and wild monsters.
    #[default]
    Dungeon,
    /// It fights for the hero.
    Hero,
    /// It fights everyone but other wild monsters.
    Wild,
}

/// A group of monsters that appear together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PackKind {
    /// This is the id of the monster that the others follow.
    pub leader: Id,
    /// These are the ids of its followers. They are used in this order, and repeat if `count` is
    /// higher.
    #[schemars(length(min = 1, max = 20))]
    pub followers: Vec<Id>,
    /// The leader has this many followers.
    pub count: Dice,
    /// It appears from this floor on.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// It appears down to this floor.
    #[serde(default = "defaults::max_depth")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// The higher its weight, the more often it is chosen among a floor's packs and single
    /// monsters. With 0, it never is.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// If this lists any features, the pack is an encounter. It holds a room of its own, where they
    /// are laid, and comes only by `spawn.encounters`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 9))]
    pub ground: Vec<Feature>,
}

impl CatalogEntry for PackKind {}

impl PackKind {
    pub fn is_encounter(&self) -> bool {
        !self.ground.is_empty()
    }
}
