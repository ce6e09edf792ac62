//! Every ability of `undercroft` is set off in an arena, and each of its effects must show in that action.

use std::sync::{Arc, LazyLock};

use super::{Stage, UNDERCROFT_TOML, id, rules, told};
use crate::game::query::shapes;
use crate::game::{Action, Event, Who};
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{Ability, Circumstance, Class, Effect, Id, Rules, Shape, Trigger};
use crate::world::{Creature, Mood};

/// The hero is at `HERO`. Blows hit about half of the time, so that there are misses to answer.
const ARENA: &str = "............. ............. ............. ....@........ ............. ............. .............";
const HERO: Pos = Pos::new(5, 4);
const SEEDS: u64 = 150;
const TURNS: usize = 8;
const STURDY: i32 = 3000;

static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| rules(&format!("{UNDERCROFT_TOML} combat.to_hit = 10")));

fn arena(seed: u64) -> Stage {
    let mut s = Stage::with_rules(ARENA, RULES.clone(), seed);
    s.level().entrance = Pos::new(1, 1);
    s.hero().body = Creature {
        hp: STURDY / 3 + 1,
        energy: s.hero().body.energy,
        ..Creature::new(HERO, STURDY)
    };
    s
}

fn add_mole(s: &mut Stage, x: i32, y: i32) -> usize {
    let index = s.summon("mole", x, y);
    s.monster(index).body.hp = STURDY / 3;
    s.monster(index).body.max_hp = STURDY;
    index
}

/// Whether the action between the two states had this effect.
fn shows(effect: Effect, before: &Stage, s: &Stage) -> bool {
    let first = |stage: &Stage| {
        stage
            .game
            .level
            .monsters
            .iter()
            .next()
            .map(|it| it.body.pos)
    };
    let has_jumped = |from: Option<Pos>, to: Option<Pos>| {
        from.zip(to).is_some_and(|(from, to)| from.distance(to) > 1)
    };
    let waits = |stage: &Stage| {
        stage
            .game
            .hero
            .body
            .cooldowns
            .iter()
            .map(|it| it.1)
            .sum::<u32>()
    };
    let sleepers = |stage: &Stage| {
        stage
            .game
            .level
            .monsters
            .iter()
            .filter(|it| it.mood == Mood::Asleep)
            .count()
    };
    match effect {
        Effect::Damage { element, .. } => s
            .events
            .iter()
            .any(|it| matches!(it, Event::Hurt { element: felt, .. } if *felt == element)),
        Effect::Inflict { condition, .. } => s
            .events
            .iter()
            .any(|it| matches!(it, Event::ConditionBegan(_, began) if *began == condition)),
        Effect::Lay { terrain, .. } => {
            s.count(terrain.as_str()) > before.count(terrain.as_str()) || told!(s, Event::Fell(_))
        }
        Effect::Summon { monster, .. } => s
            .events
            .iter()
            .any(|it| matches!(it, Event::Appeared(Who::Monster(kind, _)) if *kind == monster)),
        Effect::Leap | Effect::Swap | Effect::Blink { .. } => {
            has_jumped(first(before), first(s))
                || has_jumped(Some(before.view().pos()), Some(s.view().pos()))
        }
        Effect::Strike { .. } => {
            let blows = s
                .events
                .iter()
                .filter(|it| matches!(it, Event::Attacked { .. }))
                .count();
            blows > usize::from(!told!(s, Event::Invoked { .. })) && told!(s, Event::Invoked { .. })
        }
        Effect::Heal { .. } => told!(s, Event::Healed(..)),
        Effect::Push { .. } => told!(s, Event::Pushed(_)),
        Effect::Pull => told!(s, Event::Pulled(_)),
        Effect::Split => told!(s, Event::Split(_)),
        Effect::Expire => told!(s, Event::Expired(_)),
        Effect::Distract => told!(s, Event::LostTrail(_)),
        Effect::Detect { .. } => told!(s, Event::Detected(_)),
        Effect::Quicken => s.view().turn() == before.view().turn(),
        Effect::Rouse => sleepers(s) < sleepers(before),
        Effect::Recharge { .. } => waits(s) < waits(before),
        Effect::GainGold { .. } => s.game.hero.gold > before.game.hero.gold,
        other => panic!("{other:?} has no sign to look for"),
    }
}

/// Plays `action` for some turns, until one of them shows all of the ability's effects.
fn comes_off(ability: &Ability, key: Id, mut s: Stage, action: impl Fn(&Stage) -> Action) -> bool {
    (0..TURNS).any(|_| {
        let before = s.clone();
        s.events = s.game.act(action(&before)).unwrap_or_default();
        let is_named = s
            .events
            .iter()
            .any(|it| matches!(it, Event::Invoked { name, .. } if *name == key));
        let mut effects = ability.effects.iter().chain(&ability.then);
        (is_named || ability.trigger != Trigger::Use)
            && effects.all(|roll| shows(roll.effect, &before, &s))
    })
}

#[test]
fn every_ability_of_a_monster_has_its_result() {
    let mut failed = Vec::new();
    for (&kind, monster) in RULES.monsters.iter() {
        for ability in &monster.abilities {
            let attacks = matches!(
                ability.trigger,
                Trigger::Struck | Trigger::Dodge | Trigger::Death | Trigger::Wounded
            );
            let works = (0..SEEDS).any(|seed| {
                let mut s = arena(seed);
                let x = HERO.x + if attacks { 1 } else { 1 + seed as i32 % 4 };
                s.hero().level = 14;
                s.cover(
                    "shallow_water",
                    x,
                    HERO.y + i32::from(kind != id("eel")) * 3,
                );
                s.summon(kind.as_str(), x, HERO.y);
                let body = &mut s.monster(0).body;
                body.hp = match ability.trigger {
                    Trigger::Death => 1,
                    Trigger::Wounded => body.max_hp / 3 + 2,
                    _ => body.max_hp - body.max_hp / 4,
                };
                if ability.shape == Shape::Friend
                    || ability.when == Circumstance::Escorted
                    || seed % 5 == 4
                {
                    let friend = add_mole(&mut s, x + 1, HERO.y + 1);
                    s.monster(friend).mood = if seed % 5 == 4 {
                        Mood::Asleep
                    } else {
                        Mood::Hunting
                    };
                }
                comes_off(ability, ability.key(kind), s, |_| {
                    if attacks {
                        Action::Move(Dir::Right)
                    } else {
                        Action::Wait
                    }
                })
            });
            failed.extend((!works).then(|| format!("{kind}: {}", ability.key(kind))));
        }
    }
    assert_eq!(failed, [""; 0]);
}

/// The hero has three moles to work on: two in a row to the east, and one to the south.
fn works_for_the_hero(owner: Id, ability: &Ability, grant: &dyn Fn(&mut Stage)) -> bool {
    (0..SEEDS).any(|seed| {
        let mut s = arena(seed);
        grant(&mut s);
        let gap = if matches!(ability.trigger, Trigger::Use | Trigger::Shot) {
            1 + seed as i32 % 2 * 2
        } else {
            1
        };
        for (x, y) in [(gap, 0), (gap + 1, 0), (0, 1)]
            .into_iter()
            .take(if seed % 4 < 2 { 3 } else { 1 })
        {
            add_mole(&mut s, HERO.x + x, HERO.y + y);
        }
        s.hero().body.cooldowns.push((id("spent"), 99));
        s.lay("healing", 1, 1);
        let dart = s.give("dart");
        let potion = s.give("restore_strength");
        let aim = HERO.offset(gap, 0);
        let action = match ability.trigger {
            Trigger::Use => Action::Power(ability.key(owner), aim),
            Trigger::Power | Trigger::Collide => Action::Power(s.view().powers()[0].name, aim),
            Trigger::Shot => Action::Throw(dart, aim),
            Trigger::Consume => Action::Use(potion),
            Trigger::Arrive => Action::Descend,
            Trigger::Hit | Trigger::Kill | Trigger::Sneak => Action::Move(Dir::Right),
            _ => Action::Wait,
        };
        match ability.trigger {
            Trigger::Kill => s.monster(0).body.hp = 1,
            Trigger::Sneak => s.monster(0).mood = Mood::Asleep,
            Trigger::Arrive => s.cover("stairs_down", HERO.x, HERO.y),
            _ => {}
        }
        comes_off(ability, ability.key(owner), s, |_| action.clone())
    })
}

#[test]
fn every_ability_of_a_class_perk_rune_or_piece_of_gear_has_its_result() {
    let mut failed = Vec::new();
    let mut check = |owner: Id, abilities: &[Ability], grant: &dyn Fn(&mut Stage)| {
        let fails = |ability: &&Ability| !works_for_the_hero(owner, ability, grant);
        failed.extend(
            abilities
                .iter()
                .filter(fails)
                .map(|it| format!("{owner}: {}", it.key(owner))),
        );
    };
    for (&name, class) in RULES.classes.iter() {
        check(name, &class.abilities, &|s| s.hero().class = Some(name));
    }
    for (&name, perk) in RULES.perks.iter() {
        check(name, &perk.abilities, &|s| s.hero().perks.push(name));
    }
    for (&name, rune) in RULES.runes.iter() {
        check(name, &rune.abilities, &|s| {
            let slot = s.wear(if rune.class == Class::Weapon {
                "mace"
            } else {
                "ring_mail"
            });
            s.item(slot).rune = Some(name);
        });
    }
    for (&name, item) in RULES.items.iter() {
        check(name, &item.abilities, &|s| _ = s.wear(name.as_str()));
    }
    assert_eq!(failed, [""; 0]);
}

#[test]
fn without_the_perk_its_result_does_not_show() {
    for name in [
        "momentum",
        "bloodthirst",
        "kindler",
        "alchemist",
        "shadow_dance",
    ]
    .map(id)
    {
        assert!(
            !works_for_the_hero(name, &RULES.perks[&name].abilities[0], &|_| ()),
            "{name}"
        );
    }
}

#[test]
fn every_announced_blow_can_be_escaped_on_open_ground() {
    let (from, around) = (Pos::new(30, 30), |pos: Pos, steps: i32| {
        Rect::around(pos, steps).cells()
    });
    for (kind, monster) in RULES.monsters.iter() {
        for ability in monster
            .abilities
            .iter()
            .filter(|ability| ability.windup > 0)
        {
            let reach = if ability.shape == Shape::Burst {
                ability.radius
            } else {
                ability.range
            };
            for hero in around(from, reach).filter(|&pos| pos != from) {
                let marked = shapes::cells(ability, from, hero, |_| false);
                let is_clear = |pos: Pos| pos != from && !marked.contains(&pos);
                assert!(
                    around(hero, ability.windup as i32).any(is_clear),
                    "{kind}: {:?} at {hero:?}",
                    ability.name
                );
            }
        }
    }
}
