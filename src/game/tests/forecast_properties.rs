//! What must hold of every forecast, over seeded random play with shipped and random content.

use std::collections::BTreeSet;

use super::random_content::{
    Monsters, SHAPES, any_fighting_action, arena, furnish, give_identified, odd_arena, seeds,
    vacant_cell,
};
use super::{Stage, UNDERCROFT, UNDERCROFT_TOML, id, rules};
use crate::game::query::perception;
use crate::game::{Action, Cause, Culprit, Event, Means, Setup, Who};
use crate::grid::Pos;
use crate::rng::Rng;
use crate::rules::{Condition, Id};
use crate::world::ActorId;

/// Sets up a fight with random monsters, terrain and items of `undercroft`.
fn shipped_arena(seed: u64) -> Stage {
    let rng = &mut Rng::new(seed);
    let mut stage = arena(UNDERCROFT.clone(), seed);
    let some_of = |ids: Vec<&'static str>, count: usize, rng: &mut Rng| -> Vec<&'static str> {
        (0..count).map(|_| rng.pick(&ids).unwrap()).collect()
    };
    let names = |ids: Vec<&Id>| ids.into_iter().map(|id| id.as_str()).collect::<Vec<_>>();

    let monsters = some_of(names(UNDERCROFT.monsters.keys().collect()), 4, rng);
    let hazards =
        "lava chasm fire oil oil cask brazier shallow_water shallow_water web poison_gas marsh_gas";
    let terrain = some_of(hazards.split(' ').collect(), 14, rng);
    let trap = some_of(names(UNDERCROFT.traps.keys().collect()), 1, rng);
    furnish(&mut stage, &monsters, &terrain, trap[0], rng);
    let items = some_of(names(UNDERCROFT.items.keys().collect()), 8, rng);
    give_identified(&mut stage, &items);

    let classes: Vec<Id> = UNDERCROFT.classes.keys().copied().collect();
    let perks: Vec<Id> = UNDERCROFT.perks.keys().copied().collect();
    stage.hero().class = rng.pick(&classes);
    stage.hero().perks.extend(rng.pick(&perks));
    stage.hero().perks.extend(rng.pick(&perks));
    stage.hero().perks.dedup();
    stage
}

/// Whether the hero sees the whole arena and all that is in it, as it really is.
fn is_all_in_view(stage: &Stage) -> bool {
    let game = &stage.game;
    let mut open = game
        .level
        .bounds()
        .cells()
        .filter(|&pos| game.level.is_open(pos));
    let mut monsters = game.living_monsters();
    game.level.depth == 1
        && open.all(|pos| game.level.known_map.is_in_sight(pos))
        && monsters.all(|monster| perception::sees(game, monster))
        && !stage.hero_is(Condition::Hallucinating)
}

/// Finds harm to the hero that no monster chose to do during this action.
fn foreseeable_harm(events: &[Event], announced: &[Id]) -> Option<Event> {
    for event in events {
        match *event {
            // From here on, what happens to the hero may be a monster's doing.
            Event::AbilityUsed { who, name, .. }
                if who != Who::Hero && !announced.contains(&name) =>
            {
                return None;
            }
            Event::Attacked { by, .. } if by != Who::Hero => return None,
            Event::Breathed(..) | Event::Gazed(_) => return None,
            Event::TrapSprung(who, _) if who != Who::Hero => return None,
            Event::Hurt {
                who: Who::Hero,
                source,
                ..
            } => {
                let is_by_monster = matches!(source.cause, Cause::Monster(_) | Cause::Unseen)
                    || matches!(source.culprit, Some(Culprit::Monster(_) | Culprit::Unseen));
                let was_announced =
                    matches!(source.means, Means::Ability(name) if announced.contains(&name));
                if was_announced || !is_by_monster {
                    return Some(event.clone());
                }
            }
            Event::TrapSprung(Who::Hero, _) | Event::Fell(Who::Hero) => return Some(event.clone()),
            _ => {}
        }
    }
    None
}

/// How many of the forecasts that could be judged were of each sort.
#[derive(Default)]
struct Forecasts {
    harmless: u32,
    harmful: u32,
}

/// Plays random actions, checks those that were forecast as harmless, and adds to `counts`.
fn check_harmless_actions(mut stage: Stage, seed: u64, counts: &mut Forecasts) {
    let rng = &mut Rng::new(seed);

    for _ in 0..25 {
        stage.hero().body.heal(1000);
        stage.hero().body.cooldowns.clear();
        stage.refresh_view();
        let view = stage.view();
        let action = any_fighting_action(view, rng);
        let forecast = view.forecast(&action);
        let is_judged = is_all_in_view(&stage) && !view.must_wait();
        let intents = view.monsters().into_iter().filter_map(|seen| seen.intent);
        let announced: Vec<Id> = intents.map(|intent| intent.ability).collect();

        let Ok(events) = stage.game.act(action.clone()) else {
            continue;
        };
        if !is_judged || forecast.destination.is_none() {
            continue;
        }
        if forecast.is_harmless() {
            let harm = foreseeable_harm(&events, &announced);
            assert_eq!(harm, None, "seed {seed}, {action:?}: {events:?}");
            counts.harmless += 1;
        } else {
            counts.harmful += 1;
        }
    }
}

fn assert_harmless_means_harmless(make_stage: fn(u64) -> Stage, usual_seeds: u64) {
    let mut counts = Forecasts::default();
    for seed in seeds(usual_seeds) {
        check_harmless_actions(make_stage(seed), seed, &mut counts);
    }
    // With few of either sort, the test would prove little.
    let Forecasts { harmless, harmful } = counts;
    assert!(harmless > 150 && harmful > 50, "{harmless} and {harmful}");
}

#[test]
fn what_is_forecast_as_harmless_does_no_harm_with_shipped_content() {
    assert_harmless_means_harmless(shipped_arena, 300);
}

/// A mage whose kills explode, among enemies of which a blow or a spell kills only some.
fn wildfire_arena(seed: u64) -> Stage {
    let mut stage = shipped_arena(seed);
    stage.hero().class = Some(id("mage"));
    stage.hero().perks = vec![id("wildfire")];
    let rng = &mut Rng::new(seed);
    for monster in stage.game.level.monsters.iter_mut() {
        monster.body.hp = monster.body.hp.min(rng.between(1, 12));
    }
    stage
}

#[test]
fn what_is_forecast_as_harmless_does_no_harm_when_kills_set_off_fires() {
    assert_harmless_means_harmless(wildfire_arena, 100);
}

#[test]
fn what_is_forecast_as_harmless_does_no_harm_with_random_content() {
    assert_harmless_means_harmless(|seed| odd_arena(Monsters::Idle, seed), 60);
}

#[test]
fn the_cells_and_creatures_that_are_previewed_are_those_struck() {
    let mut creatures_struck = 0;
    // A power of the shape `user` is not aimed, so it has nothing to preview.
    for shape in SHAPES.into_iter().filter(|&shape| shape != "user") {
        let rules = rules(&format!(
            "rules = 'undercroft'
            growth.default_class = 'odd'
            classes.odd.abilities = [{{ name = 'zap', shape = '{shape}', range = 6, radius = 2, effects = [{{ type = 'damage', amount = 1, element = 'lightning' }}] }}]"
        ));
        for seed in seeds(40) {
            let rng = &mut Rng::new(seed);
            let mut stage = arena(rules.clone(), seed);
            let terrain = [
                "statue",
                "statue",
                "shallow_water",
                "shallow_water",
                "shallow_water",
            ];
            furnish(&mut stage, &["dummy"; 9], &terrain, "gas_trap", rng);
            stage.refresh_view();
            let aim = rng.pick(&stage.view().monsters()).unwrap().pos;
            let action = Action::Power(id("zap"), aim);
            let forecast = stage.view().forecast(&action);
            let before = stage.clone();
            if !is_all_in_view(&stage) || stage.game.take_action(action).is_err() {
                continue;
            }

            let wounded = wounded_since(&before, &stage);
            let previewed: BTreeSet<Pos> = forecast.struck.iter().copied().collect();
            assert_eq!(previewed, wounded, "{shape}, seed {seed}");
            for event in &stage.game.events {
                if let Event::Flew { path, .. } | Event::Covered { cells: path, .. } = event {
                    let crossed: BTreeSet<&Pos> = path.iter().collect();
                    assert_eq!(crossed, forecast.cells.iter().collect(), "{shape}, {seed}");
                }
            }
            creatures_struck += wounded.len();
        }
    }
    assert!(
        creatures_struck > 100,
        "only {creatures_struck} were struck"
    );
}

fn wounded_since(before: &Stage, after: &Stage) -> BTreeSet<Pos> {
    let monsters = before.game.living_monsters().map(|monster| monster.id);
    monsters
        .chain([ActorId::HERO])
        .filter(|&actor| after.game.body(actor).hp < before.game.body(actor).hp)
        .map(|actor| before.game.pos_of(actor))
        .collect()
}

/// Changes all that the hero does not know: the dice, unseen cells, monsters and traps, and what
/// the unidentified items are.
fn change_secrets(stage: &mut Stage, rng: &mut Rng) {
    let game = &stage.game;
    // An unseen monster that marks cells, passes for an item or grips the hero does show.
    let unseen: Vec<ActorId> = game
        .living_monsters()
        .filter(|monster| !perception::perceives(game, monster) && monster.windup.is_none())
        .filter(|monster| monster.disguise.is_none() && monster.grab_hits == 0)
        .map(|monster| monster.id)
        .collect();
    stage.remove_monsters(|monster| unseen.contains(&monster.id));
    for pos in stage.view().pos().neighbors() {
        if stage.level().trap_at(pos).is_none() {
            stage.place_hidden_trap("gas_trap", pos.x, pos.y);
        }
    }

    let game = &mut stage.game;
    game.rng = Rng::new(rng.below(1000) as u64);
    let lava = crate::world::Cell::bare(game.rules.terrain.index_of(id("lava")));
    for pos in game.level.bounds().inner().cells() {
        if !game.level.known_map.tile(pos).is_known() {
            game.level.map.set(pos, lava, &game.rules.terrain);
        }
    }
    for monster in game.level.monsters.iter_mut() {
        monster.body.energy = rng.between(-99, 99);
    }
    for item in game.hero.pack.items_mut() {
        let class = game.rules.items[&item.kind].class;
        let kinds = game.rules.items.iter();
        let unknown: Vec<Id> = kinds
            .filter(|&(&other, kind)| {
                kind.class == class && !game.knowledge.knows(other, &game.rules)
            })
            .map(|(&other, _)| other)
            .collect();
        if unknown.contains(&item.kind) && item.equipped_in.is_none() && !item.kind_revealed {
            item.kind = rng.pick(&unknown).unwrap();
        }
        if !item.identified && game.rules.loot.hides(class) {
            item.charges = rng.below(3) as u32;
        }
    }
}

/// Plays on generated floors, with unknown items and new monsters, and calls `check` before each action.
fn play_generated_floors(mut check: impl FnMut(&Stage, &Action, &mut Rng)) {
    let items: Vec<&str> = UNDERCROFT.items.keys().map(|id| id.as_str()).collect();
    let monsters: Vec<&str> = UNDERCROFT.monsters.keys().map(|id| id.as_str()).collect();
    let classes: Vec<Id> = UNDERCROFT.classes.keys().copied().collect();
    let rules = rules(&format!("{UNDERCROFT_TOML} loot.gear_known = false"));
    for seed in seeds(rules.dungeon.floors.into()) {
        let rng = &mut Rng::new(seed);
        let mut setup = Setup::new("Ada", seed.into());
        setup.depth = seed as u32 % rules.dungeon.floors + 1;
        setup.class = rng.pick(&classes);
        let mut stage = Stage::generated(&rules, setup);
        for _ in 0..6 {
            stage.give(rng.pick(&items).unwrap());
        }
        for step in 0..60 {
            stage.hero().body.heal(1000);
            // Now and then the hero is put somewhere else, half of the time with a monster nearby.
            if step % 12 == 0
                && let Some(pos) = vacant_cell(&stage, rng)
                && stage.game.level.is_walkable(pos)
            {
                stage.move_hero(pos);
                let beside = pos.offset(2, 0);
                if stage.game.is_vacant(beside) && rng.percent(50) {
                    stage.summon(rng.pick(&monsters).unwrap(), beside.x, beside.y);
                }
            }
            let action = any_fighting_action(stage.view(), rng);
            check(&stage, &action, rng);
            // A refused action is as good as any other here.
            stage.game.act(action).ok();
        }
    }
}

#[test]
fn a_forecast_is_the_same_whatever_the_hero_does_not_know() {
    play_generated_floors(|stage, action, rng| {
        let mut twin = stage.clone();
        change_secrets(&mut twin, rng);
        assert_eq!(
            stage.view().forecast(action),
            twin.view().forecast(action),
            "{action:?} on seed {:?}",
            stage.view().setup().seed
        );
    });
}

#[test]
fn the_shortcut_agrees_with_a_rehearsal() {
    play_generated_floors(|stage, action, _| {
        let view = stage.view();
        if !view.must_wait() && view.outcome().is_none() {
            let rehearsed = view.rehearsed_forecast(action);
            assert_eq!(view.forecast(action), rehearsed, "{action:?}");
        }
    });
}
