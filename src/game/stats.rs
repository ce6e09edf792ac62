//! An actor's numbers, knacks and abilities, gathered from gear, class, perks, conditions and ground.

use super::actors::{self, HERO};
use super::{Game, senses};
use crate::grid::{Pos, Rect};
use crate::rules::{
    Bonuses, Boost, Circumstance, Condition, Element, Flags, MonsterKind, Rules, Stat, Talent,
    scaled,
};
use crate::world::{ActorId, Gear, Hero, Item, Stance};

/// Which of the hero's items count. Odds leave out what the hero does not know.
pub type Counts<'a> = &'a dyn Fn(&Item) -> bool;
pub const ALL: Counts = &|_| true;

/// Calls `visit` with all that gives the hero anything.
pub fn each_hero_boon<'a>(hero: &Hero, rules: &'a Rules, mut visit: impl FnMut(Bonuses<'a>)) {
    if let Some(class) = hero.class {
        visit(rules.classes[&class].boon(class));
    }
    for &perk in &hero.perks {
        visit(rules.perks[&perk].boon(perk));
    }
    for (_, item) in hero.pack.equipped() {
        visit(rules.items[&item.kind].boon(item.kind));
        if let Some(rune) = item.rune {
            visit(rules.runes[&rune].boon(rune));
        }
    }
}

/// `rules` are the game's own, passed apart so that a boon does not borrow the game.
pub fn each_boon<'a>(
    game: &Game,
    rules: &'a Rules,
    actor: ActorId,
    mut visit: impl FnMut(Bonuses<'a>),
) {
    match game.monster(actor) {
        None => each_hero_boon(&game.hero, rules, visit),
        Some(monster) => {
            let boon = rules.monsters[&monster.kind].boon(monster.kind);
            visit(if monster.cancelled {
                Bonuses {
                    abilities: &[],
                    ..boon
                }
            } else {
                boon
            });
        }
    }
}

pub fn stat(game: &Game, actor: ActorId, stat: Stat) -> i32 {
    stat_against(game, actor, stat, None, ALL)
}

/// With what counts only against `target`, and without the enchantments that do not pass `counts`.
pub fn stat_against(
    game: &Game,
    actor: ActorId,
    stat: Stat,
    target: Option<ActorId>,
    counts: Counts,
) -> i32 {
    let rules = &*game.rules;
    let body = game.body(actor);
    let map = &game.level.map;
    let mut sum = match game.monster(actor) {
        Some(monster) => of_kind(&rules.monsters[&monster.kind], monster.grade, stat),
        None => of_gear(&game.hero, rules, stat, counts),
    };
    each_boon(game, rules, actor, |boon| {
        let bonus = boon.stats.of(stat);
        if bonus != 0 && holds(game, actor, target, boon.when) {
            sum += bonus;
        }
    });
    sum += body
        .conditions
        .iter()
        .filter_map(|&(held, _)| rules.tactics.modifiers(held))
        .map(|it| it.of(stat))
        .sum::<i32>();
    if map.has(body.pos, Flags::MODIFIES) {
        sum += map
            .cell(body.pos)
            .exposed(&rules.terrain)
            .map(|(_, kind)| kind.stats.of(stat))
            .sum::<i32>();
    }
    sum
}

/// What a monster of this kind and grade has before its `stats`.
pub fn of_kind(kind: &MonsterKind, grade: u32, stat: Stat) -> i32 {
    match stat {
        Stat::Armor if grade == 100 => kind.armor,
        Stat::Armor => kind.armor * (grade.min(400) as i32 + 100) / 200,
        Stat::Might => grade as i32 - 100,
        Stat::Hit
        | Stat::Damage
        | Stat::MissileDamage
        | Stat::Protection
        | Stat::Soak
        | Stat::Strength => 0,
        Stat::Speed | Stat::Noise | Stat::Sneak | Stat::Gold => 0,
    }
}

/// The worn armour, and the enchantments of rings.
fn of_gear(hero: &Hero, rules: &Rules, stat: Stat, counts: Counts) -> i32 {
    let boost = match stat {
        Stat::Hit => Boost::Hit,
        Stat::Damage => Boost::Damage,
        Stat::Armor | Stat::Protection => Boost::Armor,
        Stat::Strength => Boost::Strength,
        Stat::MissileDamage
        | Stat::Soak
        | Stat::Speed
        | Stat::Noise
        | Stat::Sneak
        | Stat::Gold
        | Stat::Might => {
            return 0;
        }
    };
    let of_item = |item: &Item| match item.gear {
        Some(Gear::Armor) if stat == Stat::Armor => rules.items[&item.kind].armor + item.bonus,
        Some(Gear::Ring) if rules.items[&item.kind].boosts == Some(boost) && counts(item) => {
            item.bonus
        }
        _ => 0,
    };
    hero.pack.equipped().map(|(_, item)| of_item(item)).sum()
}

pub fn level(game: &Game, actor: ActorId) -> i32 {
    match game.monster(actor) {
        None => game.hero.level,
        Some(monster) => scaled(
            game.rules.monsters[&monster.kind].level,
            monster.grade.min(1000),
        ),
    }
}

pub fn strength(game: &Game) -> i32 {
    let player = &game.rules.player;
    (game.hero.strength + stat(game, HERO, Stat::Strength))
        .max(player.strength_min)
        .min(player.strength_max)
}

pub fn has_knack(game: &Game, actor: ActorId, knack: Talent) -> bool {
    let mut has = false;
    each_boon(game, &game.rules, actor, |boon| {
        has |= boon.knacks.contains(&knack)
    });
    has
}

pub fn is_immune(game: &Game, actor: ActorId, element: Element) -> bool {
    let has = |knack: Talent| has_knack(game, actor, knack);
    actors::kind(game, actor).is_some_and(|kind| kind.immune.contains(&element))
        || match element {
            Element::Fire => has(Talent::Fireproof) || has(Talent::FireEater),
            Element::Cold => has(Talent::Coldproof),
            Element::Lightning => has(Talent::Grounded),
            Element::Poison => has(Talent::Breathless),
        }
}

pub fn holds(
    game: &Game,
    user: ActorId,
    target: Option<ActorId>,
    circumstance: Circumstance,
) -> bool {
    let body = game.body(user);
    let other = target.map(|target| game.body(target));
    let is_friend = |pos: Pos| {
        game.actor_at(pos)
            .is_some_and(|it| it != user && !actors::are_foes(game, user, it))
    };
    match circumstance {
        Circumstance::Always => true,
        Circumstance::Hurt => body.health_percent() < 50,
        Circumstance::Wet => game.level.map.has(body.pos, Flags::WET),
        Circumstance::Burning => {
            body.is(Condition::Burning) || game.level.map.has(body.pos, Flags::HOT)
        }
        Circumstance::Dark => senses::is_in_the_dark(&game.level, body.pos),
        Circumstance::Surrounded => actors::foes_beside(game, user).count() >= 2,
        Circumstance::Escorted => Rect::around(body.pos, 2).cells().any(is_friend),
        Circumstance::Moved => game.hero.stance == Stance::Moved,
        Circumstance::Still => game.hero.stance == Stance::Still,
        Circumstance::TargetHelpless => {
            other.is_some_and(|it| it.is_helpless() || it.is(Condition::Stuck))
        }
        Circumstance::TargetHurt => other.is_some_and(|it| it.health_percent() < 50),
        Circumstance::TargetBurning => other.is_some_and(|it| it.is(Condition::Burning)),
        Circumstance::TargetFar => other.is_some_and(|it| it.pos.distance(body.pos) > 1),
    }
}
