//! An actor's stats, talents and immunities, added up from gear, class, perks, conditions and terrain.

use super::actors;
use crate::game::state::{Game, HERO};
use crate::grid::{Pos, Rect};
use crate::rules::{
    Ability, Bonuses, Circumstance, Condition, Element, Id, MonsterKind, MonsterTrait, Rules, Stat,
    Talent, TerrainFlags, Trigger, percent_of,
};
use crate::world::{ActorId, EquipSlot, Hero, Item, Level, Stance};

/// A creature counts as hurt below this percent of its HP.
const HURT_PERCENT: u32 = 50;
/// An ally within this many cells counts as an escort.
const ESCORT_RANGE: i32 = 2;
/// A monster's armour stops growing at this strength, in percent of what is usual for its kind.
const MAX_STRENGTH_FOR_ARMOR: u32 = 400;
/// A monster's level stops growing at this strength.
const MAX_STRENGTH_FOR_LEVEL: u32 = 1000;

/// Which enchantments of the hero's items a sum includes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Enchantments {
    /// All of them, as the rules need.
    All,
    /// Only those that the hero has identified, so that shown odds give nothing away.
    Known,
}

impl Enchantments {
    pub fn include(self, item: &Item, rules: &Rules) -> bool {
        self == Self::All || item.identified || !rules.loot.hides(rules.items[&item.kind].class)
    }
}

/// Calls `visit` with the bonuses of the hero's class, and of each perk, piece of gear and rune.
pub fn for_each_hero_bonus<'a>(hero: &Hero, rules: &'a Rules, mut visit: impl FnMut(Bonuses<'a>)) {
    if let Some(class) = hero.class {
        visit(rules.classes[&class].bonuses(class));
    }
    for &perk in &hero.perks {
        visit(rules.perks[&perk].bonuses(perk));
    }
    for (_, item) in hero.pack.equipped() {
        visit(rules.items[&item.kind].bonuses(item.kind));
        if let Some(rune) = item.rune {
            visit(rules.runes[&rune].bonuses(rune));
        }
    }
}

/// Calls `visit` with each source of the actor's bonuses.
///
/// `rules` are the game's own. They are passed separately so that the bonuses do not borrow the game.
fn for_each_bonus<'a>(
    game: &Game,
    rules: &'a Rules,
    actor: ActorId,
    mut visit: impl FnMut(Bonuses<'a>),
) {
    let Some(monster) = game.monster(actor) else {
        for_each_hero_bonus(&game.hero, rules, visit);
        return;
    };
    let kind = &rules.monsters[&monster.kind];
    if let Some(phase) = kind.phase(monster.phases_begun) {
        visit(phase.bonuses(monster.kind));
    }
    visit(kind.bonuses(monster.kind));
}

/// An ability with the name by which its cooldown is kept.
#[derive(Clone, Copy, Debug)]
pub struct NamedAbility<'a> {
    pub name: Id,
    pub ability: &'a Ability,
}

/// Lists the actor's abilities that have this trigger, ready or not.
pub fn abilities_with<'a>(
    game: &Game,
    rules: &'a Rules,
    actor: ActorId,
    trigger: Trigger,
) -> Vec<NamedAbility<'a>> {
    let mut found = Vec::new();
    let mut consider = |ability: &'a Ability, owner: Id| {
        if ability.trigger == trigger {
            let name = ability.key(owner);
            found.push(NamedAbility { name, ability });
        }
    };
    match game.monster(actor) {
        Some(monster) if monster.is_cancelled => {}
        Some(monster) => {
            let kind = &rules.monsters[&monster.kind];
            for ability in kind.abilities_in_phase(monster.phases_begun) {
                consider(ability, monster.kind);
            }
        }
        None => for_each_hero_bonus(&game.hero, rules, |bonuses| {
            for ability in bonuses.abilities {
                consider(ability, bonuses.id);
            }
        }),
    }
    found
}

/// Returns the actor's total for a stat, outside any fight.
pub fn total(game: &Game, actor: ActorId, stat: Stat) -> i32 {
    total_against(game, actor, stat, None, Enchantments::All)
}

/// Returns the actor's total for a stat, with the bonuses that count only against this opponent.
pub fn total_against(
    game: &Game,
    actor: ActorId,
    stat: Stat,
    opponent: Option<ActorId>,
    enchantments: Enchantments,
) -> i32 {
    let rules = &*game.rules;
    let body = game.body(actor);
    let mut sum = match game.monster(actor) {
        Some(monster) => monster_base(
            &rules.monsters[&monster.kind],
            monster.strength_percent,
            stat,
        ),
        None => from_armor_and_rings(&game.hero, rules, stat, enchantments),
    };

    for_each_bonus(game, rules, actor, |bonuses| {
        let bonus = bonuses.stats.of(stat);
        if bonus != 0 && circumstance_holds(game, actor, opponent, bonuses.when) {
            sum += bonus;
        }
    });

    for &(condition, _) in &body.conditions {
        if let Some(modifiers) = rules.tactics.modifiers(condition) {
            sum += modifiers.of(stat);
        }
    }

    let map = &game.level.map;
    if map.has_any(body.pos, TerrainFlags::MODIFIES) {
        for (_, terrain) in map.cell(body.pos).exposed(&rules.terrain) {
            sum += terrain.stats.of(stat);
        }
    }
    sum
}

/// Returns what a monster has before its `stats`. `strength_percent` is 100 for an ordinary one.
fn monster_base(kind: &MonsterKind, strength_percent: u32, stat: Stat) -> i32 {
    if stat == Stat::Armor {
        // Armour grows half as fast as strength, and stops at a limit, so that a strong monster can
        // still be hit. The average of its strength and 100 percent is that halved growth.
        let counted_percent = strength_percent.min(MAX_STRENGTH_FOR_ARMOR) as i32;
        kind.armor * (counted_percent + 100) / 200
    } else if stat == Stat::Might {
        strength_percent as i32 - 100
    } else {
        0
    }
}

/// Returns what the worn armour and the enchantments of rings add to a stat.
fn from_armor_and_rings(hero: &Hero, rules: &Rules, stat: Stat, enchantments: Enchantments) -> i32 {
    if stat == Stat::Soak {
        let armor = hero.pack.worn(EquipSlot::Armor);
        let placed = armor.map_or(0, |(_, armor)| armor.enchantments);
        return placed as i32 * rules.enchanting.armor_soak;
    }
    // A ring that boosts armour also protects against magic.
    let boost = if stat == Stat::Protection {
        Stat::Armor
    } else {
        stat
    };
    if !Stat::BOOSTED_BY_RINGS.contains(&boost) {
        return 0;
    }
    let mut sum = 0;
    for (_, item) in hero.pack.equipped() {
        let kind = &rules.items[&item.kind];
        if item.equipped_in == Some(EquipSlot::Armor) && stat == Stat::Armor {
            sum += kind.armor + item.bonus;
        }
        let is_boosting_ring =
            item.equipped_in == Some(EquipSlot::Ring) && kind.boosts == Some(boost);
        if is_boosting_ring && enchantments.include(item, rules) {
            sum += item.bonus;
        }
    }
    sum
}

/// Returns the actor's experience level. A monster's grows with its strength.
pub fn level(game: &Game, actor: ActorId) -> i32 {
    match game.monster(actor) {
        Some(monster) => {
            let kind = &game.rules.monsters[&monster.kind];
            percent_of(
                kind.level,
                monster.strength_percent.min(MAX_STRENGTH_FOR_LEVEL),
            )
        }
        None => game.hero.level,
    }
}

/// Returns the hero's strength with all bonuses, within the rules' limits.
pub fn hero_strength(game: &Game) -> i32 {
    let player = &game.rules.player;
    let strength = game.hero.strength + total(game, HERO, Stat::Strength);
    strength.max(player.strength_min).min(player.strength_max)
}

pub fn has_talent(game: &Game, actor: ActorId, talent: Talent) -> bool {
    let mut found = false;
    for_each_bonus(game, &game.rules, actor, |bonuses| {
        found |= bonuses.talents.contains(&talent);
    });
    found
}

pub fn is_immune(game: &Game, actor: ActorId, element: Element) -> bool {
    let kind = game.monster_kind(actor);
    if kind.is_some_and(|kind| kind.immune.contains(&element)) {
        return true;
    }
    let talents = Talent::proof_against(element);
    talents
        .iter()
        .any(|&talent| has_talent(game, actor, talent))
}

/// Whether the `when` of an ability or a perk is true for this user and target.
pub fn circumstance_holds(
    game: &Game,
    user: ActorId,
    target: Option<ActorId>,
    circumstance: Circumstance,
) -> bool {
    let body = game.body(user);
    let map = &game.level.map;
    let target = target.map(|target| game.body(target));
    match circumstance {
        Circumstance::Always => true,
        Circumstance::Hurt => body.health_percent() < HURT_PERCENT,
        Circumstance::Wet => map.has_any(body.pos, TerrainFlags::WET),
        Circumstance::Burning => {
            body.is(Condition::Burning) || map.has_any(body.pos, TerrainFlags::HOT)
        }
        Circumstance::Dark => is_dark(&game.level, body.pos),
        Circumstance::Surrounded => actors::adjacent_enemies(game, user).count() >= 2,
        Circumstance::Escorted => has_escort(game, user),
        Circumstance::Moved => game.hero.stance == Stance::Moved,
        Circumstance::Still => game.hero.stance == Stance::Still,
        Circumstance::TargetHelpless => {
            target.is_some_and(|target| target.is_helpless() || target.is(Condition::Stuck))
        }
        Circumstance::TargetHurt => {
            target.is_some_and(|target| target.health_percent() < HURT_PERCENT)
        }
        Circumstance::TargetBurning => target.is_some_and(|target| target.is(Condition::Burning)),
        Circumstance::TargetFar => target.is_some_and(|target| target.pos.distance(body.pos) > 1),
    }
}

fn has_escort(game: &Game, actor: ActorId) -> bool {
    Rect::around(game.pos_of(actor), ESCORT_RANGE)
        .cells()
        .filter_map(|pos| game.actor_at(pos))
        .any(|other| other != actor && !actors::are_enemies(game, actor, other))
}

/// Whether `pos` is in a dark room, with no light falling on it.
pub fn is_dark(level: &Level, pos: Pos) -> bool {
    level.map.tile(pos).glow.level == 0 && level.dark_areas().any(|area| area.contains(pos))
}

/// Whether the actor cannot be given this condition now.
pub fn resists_condition(game: &Game, actor: ActorId, condition: Condition) -> bool {
    if let Some(kind) = game.monster_kind(actor) {
        let cannot_be_won_over =
            condition == Condition::Charmed && kind.has(MonsterTrait::Relentless);
        if cannot_be_won_over || kind.resists.contains(&condition) {
            return true;
        }
    }
    let body = game.body(actor);
    match condition {
        Condition::Burning => {
            is_immune(game, actor, Element::Fire)
                || game.level.map.has_any(body.pos, TerrainFlags::WET)
        }
        Condition::Poisoned => is_immune(game, actor, Element::Poison),
        // Webs do not add up, so that a creature in one always gets free.
        Condition::Stuck => body.is(Condition::Stuck) || body.is(Condition::Steady),
        Condition::Charmed | Condition::Afraid | Condition::Fading => actor == HERO,
        // Being steady is no protection against fainting from hunger.
        Condition::Fainted => false,
        _ => condition.stops_acting() && body.is(Condition::Steady),
    }
}
