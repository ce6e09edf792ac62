//! A monster's choice among its abilities, and the blows that it announces.

use crate::game::actors::{self, HERO};
use crate::game::effects::{self, Origin, abilities};
use crate::game::fight::flight;
use crate::game::{Event, Game, senses, stats};
use crate::rules::{Ability, Circumstance, Condition, Effect, Id, Shape, Trigger};
use crate::world::{ActorId, MonsterList, Windup};

/// Returns whether it used one.
pub fn try_any(game: &mut Game, id: ActorId, foe: ActorId) -> bool {
    let monster = &game.level.monsters[id];
    if monster.cancelled || game.rules.monsters[&monster.kind].all_abilities.is_empty() {
        return false;
    }
    let kind = monster.kind;
    let rules = game.rules();
    for ability in &rules.monsters[&kind].all_abilities {
        let key = ability.key(kind);
        if matches!(ability.trigger, Trigger::Use | Trigger::Gaze)
            && game.body(id).cooldown(key) == 0
            && let Some(target) = target_for(game, id, ability, foe)
            && stats::holds(game, id, Some(target), ability.when)
            && game.rng.percent(ability.chance)
        {
            begin(game, id, key, ability, target);
            return true;
        }
    }
    false
}

/// Whether any of its abilities could reach `foe` from where it stands, ready or not.
pub fn has_one_in_reach(game: &Game, id: ActorId, foe: ActorId) -> bool {
    let monster = &game.level.monsters[id];
    let gap = game.body(id).pos.distance(game.body(foe).pos);
    let reaches = |ability: &Ability| match ability.shape {
        Shape::Friend | Shape::User => {
            gap <= ability.range.max(4) && stats::holds(game, id, None, Circumstance::Escorted)
        }
        _ => target_for(game, id, ability, foe).is_some(),
    };
    let mut abilities = game.rules.monsters[&monster.kind].all_abilities.iter();
    !monster.cancelled
        && abilities
            .any(|ability| ability.trigger == Trigger::Use && !ability.once && reaches(ability))
}

fn target_for(game: &Game, id: ActorId, ability: &Ability, foe: ActorId) -> Option<ActorId> {
    let user = &game.level.monsters[id];
    let at = game.body(foe).pos;
    let pos = user.body.pos;
    let gap = user.body.pos.distance(at);
    let is_in_reach = match ability.shape {
        _ if ability.trigger == Trigger::Gaze => {
            foe == HERO
                && gap <= ability.range
                && senses::sees(game, user)
                && !game.hero.body.is(Condition::Hallucinating)
        }
        Shape::User => return Some(id).filter(|_| is_of_use(game, ability, id, id)),
        Shape::Friend => {
            let is_friend =
                |other: ActorId| other != id && actors::side(game, other) == user.side();
            let near = game
                .level
                .monsters
                .iter()
                .filter(|it| it.body.is_alive() && it.body.pos.distance(pos) <= ability.range);
            let friends = near
                .map(|it| it.id)
                .chain(Some(HERO).filter(|_| game.hero.body.pos.distance(pos) <= ability.range));
            let needy = friends.filter(|&it| is_friend(it) && is_of_use(game, ability, id, it));
            return needy.min_by_key(|&it| {
                (
                    game.body(it).health_percent(),
                    game.body(it).pos.distance(at),
                )
            });
        }
        Shape::Beam | Shape::Shot => {
            gap <= ability.range
                && flight::fly(game, Origin::of(game, id), at, gap).victim == Some(foe)
        }
        Shape::Line | Shape::Cone => {
            gap <= ability.range && abilities::cells(game, ability, pos, at).contains(&at)
        }
        Shape::Burst => at.within(ability.radius, pos),
        Shape::Target | Shape::Bolt | Shape::Blast => gap <= ability.range,
    };
    let is_aimed_at_foe = !matches!(ability.shape, Shape::Burst) && !ability.unscaled;
    (is_in_reach && (!is_aimed_at_foe || is_of_use(game, ability, id, foe))).then_some(foe)
}

/// So that it does not heal the healthy, or curse the cursed.
fn is_of_use(game: &Game, ability: &Ability, user: ActorId, target: ActorId) -> bool {
    let body = game.body(target);
    ability
        .effects
        .first()
        .is_none_or(|roll| match roll.effect {
            Effect::Heal { .. } => body.health_percent() < 70,
            Effect::Inflict { condition, .. } => !body.is(condition) && !body.is(Condition::Steady),
            Effect::Summon { .. } => effects::has_room_for_more(game, Some(user)),
            Effect::Pull | Effect::Leap => body.pos.distance(game.body(user).pos) > 1,
            _ => true,
        })
}

fn begin(game: &mut Game, id: ActorId, key: Id, ability: &Ability, target: ActorId) {
    abilities::spend(game.body_mut(id), key, ability);
    if ability.windup > 0 {
        let cells = abilities::cells(game, ability, game.body(id).pos, game.body(target).pos);
        if cells.iter().any(|&pos| game.level.chart.is_lit(pos)) {
            game.tell(Event::Announced {
                who: senses::who(game, id),
                name: key,
            });
        }
        game.level.monsters[id].windup = Some(Windup {
            ability: key,
            cells,
            actions_left: ability.windup,
        });
        return;
    }
    abilities::announce(game, id, key, ability);
    let noticed = abilities::perform(
        game,
        ability,
        abilities::origin(game, id, ability),
        target.into(),
    );
    if ability.trigger == Trigger::Gaze && !noticed {
        senses::tell_of(game, target, Event::Resisted);
    }
}

/// The hero has had an action to get out of the way in.
pub fn count_down_windups(monsters: &mut MonsterList) {
    for windup in monsters
        .iter_mut()
        .filter_map(|monster| monster.windup.as_mut())
    {
        windup.actions_left = windup.actions_left.saturating_sub(1);
    }
}

pub fn follow_through(game: &mut Game, id: ActorId) {
    let rules = game.rules();
    let monster = &mut game.level.monsters[id];
    let Some(windup) = monster.windup.take_if(|windup| windup.actions_left == 0) else {
        return;
    };
    let kind = monster.kind;
    if let Some(ability) = rules.monsters[&kind]
        .all_abilities
        .iter()
        .find(|it| it.key(kind) == windup.ability)
    {
        abilities::announce(game, id, windup.ability, ability);
        abilities::land(
            game,
            ability,
            abilities::origin(game, id, ability),
            &windup.cells,
        );
    }
}
