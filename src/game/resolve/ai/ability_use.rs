//! A monster's choice among its abilities, and the blows that it announces before they fall.

use crate::game::query::stats::{self, NamedAbility};
use crate::game::query::{monster_abilities, perception, shapes, way_out};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::effects::abilities;
use crate::game::{Event, Game};
use crate::rules::Trigger;
use crate::world::{ActorId, MonsterList, Windup};

/// Uses the monster's first ability that is ready, has a target and passes its chance. Returns
/// whether there was one.
pub fn try_any(game: &mut Game, id: ActorId, enemy: ActorId) -> bool {
    let monster = &game.level.monsters[id];
    let kind = monster.kind;
    let phases_begun = monster.phases_begun;
    let has_abilities = game.rules.monsters[&kind]
        .abilities_in_phase(phases_begun)
        .next()
        .is_some();
    if monster.is_cancelled || !has_abilities {
        return false;
    }
    let rules = game.shared_rules();
    for ability in rules.monsters[&kind].abilities_in_phase(phases_begun) {
        let name = ability.key(kind);
        if matches!(ability.trigger, Trigger::Use | Trigger::Gaze)
            && game.body(id).cooldown(name) == 0
            && let Some(target) = monster_abilities::target_for(game, id, ability, enemy)
            && stats::circumstance_holds(game, id, Some(target), ability.when)
            && game.rng.percent(ability.chance)
        {
            use_ability(game, id, NamedAbility { name, ability }, target);
            return true;
        }
    }
    false
}

fn use_ability(game: &mut Game, id: ActorId, named: NamedAbility, target: ActorId) {
    abilities::start_cooldown(game.body_mut(id), named);
    if named.ability.windup > 0 {
        announce_blow(game, id, named, target);
        return;
    }
    let noticed = abilities::use_now(game, id, named, target.into());
    if named.ability.trigger == Trigger::Gaze && noticed == Noticed::No {
        report::if_seen(game, target, Event::Resisted);
    }
}

/// Marks the cells on which the ability will fall.
fn announce_blow(game: &mut Game, id: ActorId, named: NamedAbility, target: ActorId) {
    let from = game.pos_of(id);
    let mut cells = shapes::cells_on_map(&game.level.map, named.ability, from, game.pos_of(target));
    if game.rules.fairness.way_out {
        way_out::spare_a_cell(game, named.ability, from, &mut cells);
    }
    let known_map = &game.level.known_map;
    let is_any_mark_seen = cells.iter().any(|&pos| known_map.is_in_sight(pos));
    game.level.monsters[id].windup = Some(Windup {
        ability: named.name,
        cells,
        actions_left: named.ability.windup,
    });
    // This comes last, because a swimmer surfaces with its windup, and can then be named.
    if is_any_mark_seen {
        game.report(Event::Announced {
            who: perception::who(game, id),
            name: named.name,
        });
    }
}

/// Brings every announced blow one action nearer. They count the hero's actions and not turns, so
/// that a slow hero has as many chances to dodge as a quick one.
pub fn count_down_windups(monsters: &mut MonsterList) {
    for monster in monsters.iter_mut() {
        if let Some(windup) = &mut monster.windup {
            windup.actions_left = windup.actions_left.saturating_sub(1);
        }
    }
}

/// Lands the monster's announced blow if it is due. Until then the monster does nothing else.
pub fn continue_windup(game: &mut Game, id: ActorId) {
    let rules = game.shared_rules();
    let monster = &mut game.level.monsters[id];
    let Some(windup) = monster.windup.take_if(|windup| windup.actions_left == 0) else {
        return;
    };
    let kind = monster.kind;
    let name = windup.ability;
    // The ability may be gone, if the rules were changed after it was announced.
    let mut all_abilities = rules.monsters[&kind].abilities_in_phase(monster.phases_begun);
    if let Some(ability) = all_abilities.find(|ability| ability.key(kind) == name) {
        abilities::land_announced(game, id, NamedAbility { name, ability }, &windup.cells);
    }
}
