//! The numbers of an attack, and its rolls.

use crate::game::actors::{self, HERO};
use crate::game::stats::{self, Counts, stat_against};
use crate::game::{Game, effects, mind};
use crate::rng::Dice;
use crate::rules::{Rules, SavingThrow, Stat, scaled};
use crate::world::{ActorId, Gear, Item, Mood};

#[derive(Clone, Copy, Debug)]
pub struct Strike<'a> {
    pub attacker: ActorId,
    pub accuracy: i32,
    /// One roll to hit for each.
    pub dice: &'a [Dice],
    pub bonus: i32,
    pub percent: u32,
    /// It cannot miss.
    pub is_sure: bool,
}

impl<'a> Strike<'a> {
    /// `rules` are the game's own, passed apart so that the strike does not borrow the game.
    pub fn melee(
        game: &Game,
        rules: &'a Rules,
        attacker: ActorId,
        target: Option<ActorId>,
        counts: Counts,
    ) -> Self {
        let mut strike = match game.monster(attacker) {
            Some(monster) => Self::plain(game, attacker, &rules.monsters[&monster.kind].damage),
            None => {
                let weapon = game.hero.pack.worn(Gear::Weapon).map(|(_, item)| item);
                let dice =
                    weapon.map_or(&rules.player.fists, |item| &rules.items[&item.kind].damage);
                Self::of_hero(game, dice, weapon.into_iter().filter(|item| counts(item)))
            }
        };
        strike.accuracy += stat_against(game, attacker, Stat::Hit, target, counts);
        strike.bonus += stat_against(game, attacker, Stat::Damage, target, counts);
        strike.sneaking_on(game, target)
    }

    /// The hero's. A missile that needs a bow does only its melee damage without one.
    pub fn missile(
        game: &Game,
        rules: &'a Rules,
        missile: &Item,
        target: Option<ActorId>,
        counts: Counts,
    ) -> Self {
        let items = &rules.items;
        let fires_it = |bow: &&Item| items[&bow.kind].fires == Some(missile.kind);
        let bow = game
            .hero
            .pack
            .worn(Gear::Bow)
            .map(|(_, bow)| bow)
            .filter(fires_it);
        let needs_bow =
            bow.is_none() && items.values().any(|kind| kind.fires == Some(missile.kind));
        let dice = if needs_bow {
            &items[&missile.kind].damage
        } else {
            &items[&missile.kind].thrown
        };
        let mut strike = Self::of_hero(
            game,
            dice,
            std::iter::once(missile)
                .chain(bow)
                .filter(|item| counts(item)),
        );
        strike.bonus += stat_against(game, HERO, Stat::MissileDamage, target, counts);
        // From afar, surprise makes a hit sure but no harder.
        Self {
            percent: 100,
            ..strike.sneaking_on(game, target)
        }
    }

    fn plain(game: &Game, attacker: ActorId, dice: &'a [Dice]) -> Self {
        Self {
            attacker,
            accuracy: stats::level(game, attacker),
            dice,
            bonus: 0,
            percent: 100,
            is_sure: false,
        }
    }

    fn of_hero<'b>(game: &Game, dice: &'a Dice, items: impl Iterator<Item = &'b Item>) -> Self {
        let mut strike = Self::plain(game, HERO, std::slice::from_ref(dice));
        let (hit, damage) = game.rules.combat.strength_bonus(stats::strength(game));
        strike.accuracy += hit;
        strike.bonus = damage;
        for item in items {
            strike.accuracy += item.bonus;
            strike.bonus += item.damage_bonus;
        }
        strike
    }

    fn sneaking_on(self, game: &Game, target: Option<ActorId>) -> Self {
        if !target.is_some_and(|target| is_sneak(game, self.attacker, target)) {
            return self;
        }
        let extra =
            game.rules.stealth.sneak_percent + stats::stat(game, self.attacker, Stat::Sneak);
        Self {
            is_sure: true,
            percent: (100 + extra).max(100) as u32,
            ..self
        }
    }

    /// The damage of a hit whose die showed `roll`, before might and soak.
    pub fn blow(&self, game: &Game, roll: i32) -> i32 {
        let base = if self.attacker == HERO {
            roll
        } else {
            game.rules.spawn.damage(roll, game.level.depth)
        };
        scaled(base.saturating_add(self.bonus).max(0), self.percent)
    }

    /// The damage of all its dice that hit, or `None` for a miss. Either way the target is roused.
    pub fn roll(&self, game: &mut Game, target: ActorId) -> Option<i32> {
        let mut damage = None;
        for dice in self.dice {
            if self.is_sure || lands(game, self.accuracy, target) {
                let roll = dice.roll(&mut game.rng);
                damage = Some(self.blow(game, roll).saturating_add(damage.unwrap_or(0)));
            }
        }
        if self.attacker == HERO || target == HERO {
            game.hero.quiet_turns = 0;
        }
        let damage =
            damage.map(|damage| super::harm::adjusted(game, damage, Some(self.attacker), target));
        mind::provoke(game, target, effects::Origin::of(game, self.attacker));
        damage
    }
}

/// Whether the target does not know of the hero, where the rules reward that.
pub fn is_sneak(game: &Game, attacker: ActorId, target: ActorId) -> bool {
    let is_unaware = game
        .monster(target)
        .is_some_and(|monster| matches!(monster.mood, Mood::Asleep | Mood::Wandering));
    attacker == HERO
        && game.rules.stealth.range > 0
        && is_unaware
        && actors::are_foes(game, attacker, target)
}

/// The lowest roll that hits `target`.
pub fn roll_needed(game: &Game, accuracy: i32, target: ActorId) -> i32 {
    let is_helpless = game.body(target).is_helpless()
        || game
            .monster(target)
            .is_some_and(|it| it.mood == Mood::Asleep);
    game.rules.combat.roll_to_hit(
        accuracy,
        stats::stat(game, target, Stat::Armor),
        is_helpless,
    )
}

pub fn lands(game: &mut Game, accuracy: i32, target: ActorId) -> bool {
    game.rng.between(1, game.rules.combat.die) >= roll_needed(game, accuracy, target)
}

pub fn resists(game: &mut Game, target: ActorId, save: SavingThrow) -> bool {
    let level = stats::level(game, target);
    let protection = stats::stat(game, target, Stat::Protection);
    game.rng.between(1, game.rules.combat.die)
        >= game.rules.combat.roll_to_resist(save, level, protection)
}
