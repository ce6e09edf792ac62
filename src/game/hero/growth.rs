//! Experience, perks, the recharging of powers, and the companion who grows with the hero.

use crate::game::{Cost, Event, FREE, Game, Refusal, actors, stats};
use crate::mapgen::spawn;
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Faction, Id, MAX_MONSTERS, PerkKind, Rules, Trigger};
use crate::world::{Hero, Monster, Mood};

/// Keeps the streams of perks apart from those of other fates.
const PERK_FATES: u64 = 1 << 32;

pub fn gain_xp(game: &mut Game, xp: u32) {
    let rules = game.rules();
    game.hero.xp = game.hero.xp.saturating_add(xp);
    while game.outcome.is_none()
        && rules
            .player
            .xp_for(game.hero.level + 1)
            .is_some_and(|needed| game.hero.xp >= needed)
    {
        game.hero.level += 1;
        game.hero
            .body
            .grow(rules.player.hp_per_level.roll(&mut game.rng));
        game.tell(Event::LevelChanged {
            level: game.hero.level,
            up: true,
        });
        if game.hero.level > game.hero.peak_level {
            game.hero.peak_level = game.hero.level;
            if (game.hero.level as u32).is_multiple_of(rules.growth.perk_every) {
                grant_perk(game);
            }
            let grade = ally_grade(game);
            let companion = companion(game);
            for ally in game
                .level
                .monsters
                .iter_mut()
                .filter(|it| Some(it.kind) == companion && it.body.is_alive())
            {
                ally.regrade(grade);
            }
        }
    }
}

pub fn gain_level(game: &mut Game) -> bool {
    let Some(needed) = game.rules.player.xp_for(game.hero.level + 1) else {
        return false;
    };
    gain_xp(game, needed.saturating_sub(game.hero.xp));
    true
}

pub fn grant_perk(game: &mut Game) -> bool {
    game.hero.perks_due += 1;
    let has_choice = !perk_choices(&game.hero, &game.rules, &game.setup.seed).is_empty();
    if has_choice {
        game.tell(Event::PerkDue);
    }
    has_choice
}

/// They follow from the seed and the perks taken, so neither waiting nor fighting changes them.
pub fn perk_choices(hero: &Hero, rules: &Rules, seed: &Seed) -> Vec<Id> {
    if hero.perks_due == 0 {
        return Vec::new();
    }
    let number = hero.perks.len() as u32 + 1;
    let is_open = |id: &Id, perk: &PerkKind| {
        let suits = perk.classes.is_empty()
            || hero
                .class
                .is_some_and(|class| perk.classes.contains(&class));
        suits
            && !hero.perks.contains(id)
            && perk.min_level as u32 <= number * rules.growth.perk_every.max(1)
    };
    let mut open: Vec<(Id, u32)> = rules
        .perks
        .iter()
        .filter(|(id, perk)| is_open(id, perk))
        .map(|(&id, perk)| (id, perk.weight))
        .collect();
    let fate = &mut Rng::stream(seed, Stream::Fate(PERK_FATES + u64::from(number)));
    let draw = || {
        let drawn = fate.weighted(open.iter().copied())?;
        open.retain(|&(id, _)| id != drawn);
        Some(drawn)
    };
    std::iter::from_fn(draw)
        .take(rules.growth.perk_choices)
        .collect()
}

pub fn take_perk(game: &mut Game, perk: Id) -> Result<Cost, Refusal> {
    if !perk_choices(&game.hero, &game.rules, &game.setup.seed).contains(&perk) {
        return Err(Refusal::NotOffered);
    }
    game.hero.perks.push(perk);
    game.hero.perks_due -= 1;
    game.vision.invalidate();
    game.tell(Event::PerkTaken(perk));
    Ok(FREE)
}

pub fn recharge(game: &mut Game, points: u32) {
    for ready in game.hero.body.recharge(points) {
        let mut is_power = false;
        stats::each_hero_boon(&game.hero, &game.rules, |boon| {
            is_power |= boon
                .abilities
                .iter()
                .any(|it| it.trigger == Trigger::Use && it.key(boon.id) == ready);
        });
        if is_power {
            game.tell(Event::PowerReady(ready));
        }
    }
}

/// Powers come back by exploring, so that waiting for them is never the best play.
pub fn explore(game: &mut Game, cells: u32) {
    let per_point = game.rules.growth.cells_per_recharge;
    if per_point > 0 && cells > 0 {
        let seen = game.hero.cells_seen + cells;
        game.hero.cells_seen = seen % per_point;
        recharge(game, seen / per_point);
    }
}

pub fn ally_grade(game: &Game) -> u32 {
    100 + game.rules.growth.ally_percent_per_level * (game.hero.peak_level as u32 - 1)
}

fn companion(game: &Game) -> Option<Id> {
    game.rules.classes[&game.hero.class?].companion
}

/// Brings the class's companion to the hero's side, unless it is on this floor.
pub fn call_companion(game: &mut Game) -> Option<()> {
    let kind = companion(game).filter(|&kind| {
        !game
            .level
            .monsters
            .iter()
            .any(|it| it.kind == kind && it.is_ally())
    })?;
    let pos = actors::room_near(game, game.hero.body.pos, 5)
        .filter(|_| game.level.monsters.len() < MAX_MONSTERS)?;
    let mut ally = spawn::monster(&game.rules, kind, 1, pos, &mut game.rng);
    ally.regrade(ally_grade(game));
    game.level.monsters.add(Monster {
        faction: Faction::Hero,
        mood: Mood::Wandering,
        disguise: None,
        ..ally
    });
    Some(())
}
