//! Sets off every ability of `undercroft` in an arena, and looks for a sign of each of its effects.
//!
//! Abilities depend on chance and on where everybody stands, so each is tried on many seeds, and
//! the seed also varies the layout. One success is enough.

use std::sync::{Arc, LazyLock};

use super::{Stage, UNDERCROFT_TOML, has_event, id, rules};
use crate::game::query::shapes;
use crate::game::{Action, Event, Who};
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{Ability, Circumstance, Effect, Id, ItemClass, Rules, Shape, Trigger};
use crate::world::Mood;

const ARENA: &str = "
    .............
    .............
    .............
    ....@........
    .............
    .............
    .............";
/// Where the hero stands in the arena.
const HERO: Pos = Pos::new(5, 4);
const SEEDS: u64 = 150;
/// How many actions an ability gets to show itself on one seed.
const ACTIONS: usize = 8;
/// The maximum HP of the hero and the moles, which is enough to survive anything.
const MAX_HP: i32 = 3000;

/// Attacks hit about half of the time, so that abilities which answer a miss are set off too.
static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| rules(&format!("{UNDERCROFT_TOML} combat.to_hit = 10")));

/// The hero starts just above a third of full HP, so that one hit counts as a bad wound.
fn arena(seed: u64) -> Stage {
    let mut stage = Stage::with_rules(ARENA, RULES.clone(), seed);
    stage.level().entrance = Pos::new(1, 1);
    let body = &mut stage.hero().body;
    body.max_hp = MAX_HP;
    body.hp = MAX_HP / 3 + 1;
    stage
}

/// Adds a hurt but sturdy mole, and returns its index.
fn add_mole(stage: &mut Stage, pos: Pos) -> usize {
    let index = stage.summon("mole", pos.x, pos.y);
    stage.monster(index).body.hp = MAX_HP / 3;
    stage.monster(index).body.max_hp = MAX_HP;
    index
}

/// Whether the action that led from `before` to `after` shows a sign of the effect.
fn shows_effect(effect: Effect, before: &Stage, after: &Stage) -> bool {
    match effect {
        Effect::Damage { element, .. } => {
            has_event!(after, Event::Hurt { element: felt, .. } if *felt == element)
        }
        Effect::Inflict { condition, .. } => {
            has_event!(after, Event::ConditionBegan(_, began) if *began == condition)
        }
        Effect::Lay { terrain, .. } => {
            let count = |stage: &Stage| stage.count_terrain(terrain.as_str());
            count(after) > count(before) || has_event!(after, Event::Fell(_))
        }
        Effect::Summon { monster, .. } => {
            has_event!(after, Event::Appeared(Who::Monster(kind, _)) if *kind == monster)
        }
        Effect::Swap | Effect::Blink { .. } => has_anyone_moved(before, after, 2),
        // A monster that leaps after a push may have only one cell to go.
        Effect::Leap => has_anyone_moved(before, after, 1),
        Effect::Strike { .. } => {
            has_event!(after, Event::AbilityUsed { .. })
                && has_event!(after, Event::Attacked { .. })
        }
        Effect::Heal { .. } => has_event!(after, Event::Healed(..)),
        Effect::Push { .. } => has_event!(after, Event::Pushed(_)),
        Effect::Pull => has_event!(after, Event::Pulled(_)),
        Effect::Split => has_event!(after, Event::Split(_)),
        Effect::Expire => has_event!(after, Event::Expired(_)),
        Effect::Distract => has_event!(after, Event::LostTrail(_)),
        Effect::Detect { .. } => has_event!(after, Event::Detected(_)),
        Effect::Quicken => {
            let mut monsters = after.game.level.monsters.iter();
            after.view().turn() == before.view().turn() || monsters.any(|it| it.is_quickened)
        }
        Effect::Rouse => sleeper_count(after) < sleeper_count(before),
        Effect::Recharge { .. } => spent_cooldown(after) < spent_cooldown(before),
        Effect::GainGold { .. } => after.game.hero.gold > before.game.hero.gold,
        other => panic!("{other:?} has no sign to look for"),
    }
}

/// Whether the hero or the first monster has moved by at least this many cells.
fn has_anyone_moved(before: &Stage, after: &Stage, cells: i32) -> bool {
    if before.view().pos().distance(after.view().pos()) >= cells {
        return true;
    }
    let monster_before = before.game.level.monsters.iter().next();
    let monster_after = after.game.level.monsters.iter().next();
    match (monster_before, monster_after) {
        (Some(before), Some(after)) => before.body.pos.distance(after.body.pos) >= cells,
        _ => false,
    }
}

fn sleeper_count(stage: &Stage) -> usize {
    let monsters = stage.game.level.monsters.iter();
    monsters
        .filter(|monster| monster.mood == Mood::Asleep)
        .count()
}

/// Returns the cooldown that [`prepare_trigger`] has started under the made-up name "spent".
fn spent_cooldown(stage: &Stage) -> u32 {
    stage.game.hero.body.cooldown(id("spent"))
}

/// Repeats `action`, and says whether one repeat showed all the effects of `owner`'s ability.
fn action_sets_off(mut stage: Stage, action: &Action, owner: Id, ability: &Ability) -> bool {
    for _ in 0..ACTIONS {
        let before = stage.clone();
        // A refused action has no events.
        stage.events = stage.game.act(action.clone()).unwrap_or_default();

        let is_passive = ability.trigger != Trigger::Use;
        let was_used =
            has_event!(stage, Event::AbilityUsed { name, .. } if *name == ability.key(owner));
        let mut rolls = ability.effects.iter().chain(&ability.then);
        if (is_passive || was_used) && rolls.all(|roll| shows_effect(roll.effect, &before, &stage))
        {
            return true;
        }
    }
    false
}

/// Puts a monster of `kind` east of the hero, in a state that suits the ability, and tries it.
fn works_for_monster(kind: Id, phases_begun: u32, ability: &Ability, seed: u64) -> bool {
    let answers_an_attack = matches!(
        ability.trigger,
        Trigger::Struck | Trigger::Dodge | Trigger::Death | Trigger::Wounded
    );
    let (action, distance) = if answers_an_attack {
        (Action::Move(Dir::Right), 1)
    } else {
        (Action::Wait, 1 + seed as i32 % 4)
    };
    let pos = HERO.offset(distance, 0);

    let mut stage = arena(seed);
    // At a high level the hero can hit even a monster in heavy armour.
    stage.hero().level = 14;
    // An eel has to stand in water. For the others it only lies nearby.
    let water = if kind == id("eel") {
        pos
    } else {
        pos.offset(0, 3)
    };
    stage.set_terrain("shallow_water", water.x, water.y);
    stage.summon(kind.as_str(), pos.x, pos.y);
    stage.monster(0).phases_begun = phases_begun;
    // Higher up, a pursuer would go on to a later phase.
    let phase = RULES.monsters[&kind].phase(phases_begun);
    if let Some(depth) = phase.and_then(|phase| phase.max_depth) {
        stage.game.level.depth = depth;
    }
    // A guardian's other moves would keep it from ever getting to this one.
    for other in RULES.monsters[&kind]
        .phases
        .iter()
        .flat_map(|phase| &phase.abilities)
    {
        if other != ability {
            stage.monster(0).body.cooldowns.push((other.key(kind), 99));
        }
    }
    let body = &mut stage.monster(0).body;
    // One hit kills it, or takes it below a third of its HP. Otherwise it is only somewhat hurt.
    body.hp = match ability.trigger {
        Trigger::Death => 1,
        Trigger::Wounded => body.max_hp / 3 + 2,
        _ => body.max_hp - body.max_hp / 4,
    };

    // Every fifth seed has a sleeping friend, for abilities that raise the alarm.
    if seed % 5 == 4 {
        let friend = add_mole(&mut stage, pos.offset(1, 1));
        stage.monster(friend).mood = Mood::Asleep;
    } else if ability.shape == Shape::Friend || ability.when == Circumstance::Escorted {
        add_mole(&mut stage, pos.offset(1, 1));
    }
    action_sets_off(stage, &action, kind, ability)
}

#[test]
fn every_ability_of_a_monster_has_its_result() {
    let mut failed = Vec::new();
    for (&kind, monster) in RULES.monsters.iter() {
        let last_phase = monster.phases.len() as u32;
        let mut abilities: Vec<(u32, &Ability)> = monster
            .abilities
            .iter()
            .map(|it| (last_phase, it))
            .collect();
        for (number, phase) in (1..).zip(&monster.phases) {
            abilities.extend(phase.abilities.iter().map(|it| (number, it)));
        }
        for (phase, ability) in abilities {
            if !(0..SEEDS).any(|seed| works_for_monster(kind, phase, ability, seed)) {
                failed.push(format!("{kind}: {}", ability.key(kind)));
            }
        }
    }
    assert!(failed.is_empty(), "{failed:?}");
}

/// Whether `owner`'s ability works on some seed, after `grant` has given it to the hero.
fn works_for_the_hero(owner: Id, ability: &Ability, grant: &dyn Fn(&mut Stage)) -> bool {
    (0..SEEDS).any(|seed| {
        let mut stage = arena(seed);
        grant(&mut stage);
        let target = add_targets(&mut stage, ability.trigger, seed);
        let action = prepare_trigger(&mut stage, owner, ability, target);
        action_sets_off(stage, &action, owner, ability)
    })
}

/// Adds a mole to the east of the hero, and returns its cell. Half of the seeds also get one
/// behind it, and one to the south of the hero.
fn add_targets(stage: &mut Stage, trigger: Trigger, seed: u64) -> Pos {
    let may_need_range = matches!(trigger, Trigger::Use | Trigger::Shot);
    // Odd seeds put the target at a distance.
    let distance = if may_need_range && seed % 2 == 1 {
        3
    } else {
        1
    };
    let target = HERO.offset(distance, 0);
    add_mole(stage, target);
    if seed % 4 < 2 {
        add_mole(stage, target.offset(1, 0));
        add_mole(stage, HERO.offset(0, 1));
    }
    target
}

/// Arranges the stage so that the returned action sets off the ability's trigger.
fn prepare_trigger(stage: &mut Stage, owner: Id, ability: &Ability, target: Pos) -> Action {
    // These give the effects something to recharge and something to detect.
    stage.hero().body.cooldowns.push((id("spent"), 99));
    stage.place_item("healing", 1, 1);
    let dart = stage.give("dart");
    let potion = stage.give("restore_strength");

    match ability.trigger {
        Trigger::Use => Action::Power(ability.key(owner), target),
        Trigger::Power | Trigger::Collide => Action::Power(stage.view().powers()[0].name, target),
        Trigger::Shot => Action::Throw(dart, target),
        Trigger::Consume => Action::Use(potion),
        Trigger::Arrive => {
            stage.set_terrain("stairs_down", HERO.x, HERO.y);
            Action::Descend
        }
        Trigger::Hit => Action::Move(Dir::Right),
        Trigger::Kill => {
            stage.monster(0).body.hp = 1;
            Action::Move(Dir::Right)
        }
        Trigger::Sneak => {
            stage.monster(0).mood = Mood::Asleep;
            Action::Move(Dir::Right)
        }
        _ => Action::Wait,
    }
}

#[test]
fn every_ability_of_a_class_perk_rune_or_piece_of_gear_has_its_result() {
    let mut failed = Vec::new();
    let mut check = |owner: Id, abilities: &[Ability], grant: &dyn Fn(&mut Stage)| {
        for ability in abilities {
            if !works_for_the_hero(owner, ability, grant) {
                failed.push(format!("{owner}: {}", ability.key(owner)));
            }
        }
    };
    for (&name, class) in RULES.classes.iter() {
        check(name, &class.abilities, &|stage| {
            stage.hero().class = Some(name)
        });
    }
    for (&name, perk) in RULES.perks.iter() {
        check(name, &perk.abilities, &|stage| {
            stage.hero().perks.push(name)
        });
    }
    for (&name, rune) in RULES.runes.iter() {
        let gear = if rune.class == ItemClass::Weapon {
            "mace"
        } else {
            "ring_mail"
        };
        check(name, &rune.abilities, &|stage| {
            let slot = stage.wear(gear);
            stage.item(slot).rune = Some(name);
        });
    }
    for (&name, item) in RULES.items.iter() {
        check(name, &item.abilities, &|stage| {
            stage.wear(name.as_str());
        });
    }
    assert!(failed.is_empty(), "{failed:?}");
}

/// This shows that the test above can fail.
#[test]
fn without_the_perk_its_result_does_not_show() {
    let grant_nothing = |_: &mut Stage| {};
    for name in [
        "momentum",
        "bloodthirst",
        "kindler",
        "alchemist",
        "shadow_dance",
    ] {
        let ability = &RULES.perks[&id(name)].abilities[0];
        assert!(
            !works_for_the_hero(id(name), ability, &grant_nothing),
            "{name}"
        );
    }
}

/// Whether a hero on open ground can leave the marked cells before the attack falls.
fn can_escape(ability: &Ability, attacker: Pos, hero: Pos) -> bool {
    let nothing_blocks = |_| false;
    let marked = shapes::cells(ability, attacker, hero, nothing_blocks);
    let mut in_walking_range = Rect::around(hero, ability.windup as i32).cells();
    in_walking_range.any(|pos| pos != attacker && !marked.contains(&pos))
}

#[test]
fn every_announced_attack_can_be_escaped_on_open_ground() {
    let attacker = Pos::new(30, 30);
    for (&kind, monster) in RULES.monsters.iter() {
        for ability in monster
            .abilities
            .iter()
            .filter(|ability| ability.windup > 0)
        {
            let name = ability.key(kind);
            let reach = match ability.shape {
                Shape::Burst => ability.radius,
                _ => ability.range,
            };
            for hero in Rect::around(attacker, reach).cells() {
                if hero != attacker {
                    assert!(
                        can_escape(ability, attacker, hero),
                        "{kind}: {name} at {hero:?}"
                    );
                }
            }
        }
    }
}

/// A vault that comes by chance leaves out a monster of weight 0, and would then be empty.
#[test]
fn every_monster_that_a_random_vault_names_can_appear_in_it() {
    let rules = rules(UNDERCROFT_TOML);
    for (vault_id, vault) in rules.vaults.iter() {
        if vault.floor.is_some() || vault.weight == 0 {
            continue;
        }
        for monster in vault.legend.values().filter_map(|entry| entry.monster) {
            let kind = &rules.monsters[&monster];
            assert!(kind.weight > 0 && !kind.unique, "{monster} in {vault_id}");
        }
    }
}
