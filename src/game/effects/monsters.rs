//! Effects that make, rouse or change monsters, and those that only a monster can cause.

use super::{Origin, announce, motion};
use crate::game::actors::{self, HERO};
use crate::game::fight::harm;
use crate::game::hero::{growth, loot};
use crate::game::{Event, Game, Who, floors, ground, mind, senses};
use crate::grid::Pos;
use crate::mapgen::spawn;
use crate::rng::Dice;
use crate::rules::{Condition, Faction, Id, MAX_MONSTERS, Trait};
use crate::world::{ActorId, Item, Loot, Monster, Mood, Placed, Slot};

/// The most that one summoner has at a time, and that one side has on a floor.
const MAX_SUMMONED: usize = 4;
const MAX_CONJURED: usize = 24;
/// How far from the spot a summoned monster may appear.
const SUMMON_RANGE: i32 = 3;

pub fn create(game: &mut Game, beside: Pos) -> bool {
    let spots: Vec<Pos> = beside
        .neighbors()
        .into_iter()
        .filter(|&pos| game.is_vacant(pos))
        .collect();
    let spot = game
        .rng
        .pick(&spots)
        .filter(|_| game.level.monsters.len() < MAX_MONSTERS);
    let monster =
        spot.and_then(|pos| spawn::any_monster(&game.rules, game.level.depth, pos, &mut game.rng));
    monster.is_some_and(|monster| appear(game, monster, Event::Appeared))
}

fn appear(game: &mut Game, mut monster: Monster, event: fn(Who) -> Event) -> bool {
    mind::alert(&mut monster, game.rules.ai.trail_turns);
    let id = game.level.monsters.add(Monster {
        disguise: None,
        loot: Vec::new(),
        ..monster
    });
    let spotted = senses::tell_of(game, id, event);
    game.level.monsters[id].spotted = spotted;
    if spotted && !game.hero.body.is(Condition::Hallucinating) {
        game.tally.met.insert(game.level.monsters[id].kind);
    }
    spotted
}

/// Whether `maker` may bring one more into being.
pub fn has_room_for_more(game: &Game, maker: Option<ActorId>) -> bool {
    let side = maker.map(|maker| actors::side(game, maker));
    let conjured = || {
        game.level
            .monsters
            .iter()
            .filter(|it| it.conjured && it.body.is_alive())
    };
    game.level.monsters.len() < MAX_MONSTERS
        && conjured()
            .filter(|it| side.is_none_or(|side| it.faction == side))
            .count()
            < MAX_CONJURED
        && conjured()
            .filter(|it| {
                if maker == Some(HERO) {
                    it.is_ally()
                } else {
                    it.leader == maker
                }
            })
            .count()
            < MAX_SUMMONED
}

pub fn summon(
    game: &mut Game,
    origin: Origin,
    near: Pos,
    kind: Id,
    count: Dice,
    turns: u32,
) -> bool {
    let rules = game.rules();
    let mut noticed = false;
    for _ in 0..count.roll(&mut game.rng) {
        let may_come = !rules.monsters[&kind].unique && has_room_for_more(game, origin.actor);
        let Some(pos) = actors::room_near(game, near, SUMMON_RANGE).filter(|_| may_come) else {
            break;
        };
        let mut monster = spawn::monster(&rules, kind, game.level.depth, pos, &mut game.rng);
        monster.conjured = true;
        monster.leader = origin.actor;
        if let Some(summoner) = origin.actor {
            monster.faction = actors::side(game, summoner);
            monster.regrade(
                game.monster(summoner)
                    .map_or_else(|| growth::ally_grade(game), |it| it.grade),
            );
        }
        if turns > 0 {
            monster.body.inflict(Condition::Fading, turns);
        }
        noticed |= appear(game, monster, Event::Appeared);
    }
    noticed
}

pub fn split(game: &mut Game, id: ActorId) -> bool {
    let whole = &game.level.monsters[id];
    let half = whole.body.hp / 2;
    let root = whole.leader.filter(|_| whole.conjured).unwrap_or(id);
    let may_split = half > 0
        && !game.rules.monsters[&whole.kind].unique
        && has_room_for_more(game, Some(id).filter(|_| root == id));
    let Some(pos) = actors::room_near(game, whole.body.pos, 1).filter(|_| may_split) else {
        return false;
    };
    let mut twin = Monster {
        conjured: true,
        leader: Some(root),
        windup: None,
        grip: 0,
        ..whole.clone()
    };
    twin.body.pos = pos;
    twin.body.hp = half;
    twin.body.energy = 0;
    game.level.monsters[id].body.hp -= half;
    appear(game, twin, Event::Split)
}

pub fn expire(game: &mut Game, id: ActorId) -> bool {
    let noticed = senses::tell_of(game, id, Event::Expired);
    let gone = game.level.monsters.dismiss(id);
    for loot in gone.loot {
        ground::drop_loot(game, Placed::new(gone.body.pos, loot));
    }
    noticed
}

pub fn aggravate(game: &mut Game, quietly: bool) -> bool {
    let trail = game
        .rules
        .ai
        .trail_turns
        .max(game.rules.ai.path_limit as u32);
    for monster in game
        .level
        .monsters
        .iter_mut()
        .filter(|monster| monster.disguise.is_none())
    {
        mind::alert(monster, trail);
    }
    !quietly && announce(game, Event::Aggravated, false)
}

pub fn polymorph(game: &mut Game, id: ActorId) -> bool {
    let rules = game.rules();
    let from = senses::who(game, id);
    let old = game.level.monsters[id].kind;
    if rules.monsters[&old].unique {
        return senses::tell_of(game, id, Event::Resisted);
    }
    let others = rules
        .monsters
        .iter()
        .filter(|&(&other, kind)| other != old && !kind.unique && rules.admits(other));
    let Some(kind) = game
        .rng
        .weighted(others.map(|(&other, kind)| (other, kind.weight)))
    else {
        return false;
    };
    let monster = &mut game.level.monsters[id];
    let fresh = spawn::monster(
        &rules,
        kind,
        game.level.depth,
        monster.body.pos,
        &mut game.rng,
    );
    let Monster {
        faction,
        conjured,
        spotted,
        ..
    } = *monster;
    *monster = Monster {
        id,
        loot: std::mem::take(&mut monster.loot),
        disguise: None,
        faction,
        conjured,
        spotted,
        ..fresh
    };
    mind::alert(monster, rules.ai.trail_turns);
    let to = senses::who(game, id);
    (from != Who::Unseen || to != Who::Unseen)
        && announce(game, Event::Polymorphed { from, to }, false)
}

pub fn cancel(game: &mut Game, id: ActorId) -> bool {
    let kind = &game.rules.monsters[&game.level.monsters[id].kind];
    if kind.unique || kind.has(Trait::Relentless) {
        return senses::tell_of(game, id, Event::Resisted);
    }
    mind::unmask(game, id);
    let monster = &mut game.level.monsters[id];
    monster.body.cure(Condition::Invisible);
    monster.cancelled = true;
    monster.grip = 0;
    monster.windup = None;
    senses::tell_of(game, id, Event::Cancelled)
}

pub fn grab(game: &mut Game, id: ActorId, amount: Dice) -> bool {
    game.level.monsters[id].grip += 1;
    let grip = game.level.monsters[id].grip;
    if grip == 1 {
        game.tell(Event::Grabbed(senses::who(game, id)));
    }
    let damage = amount.roll(&mut game.rng).saturating_mul(grip);
    harm::hurt(game, HERO, damage, None, Origin::of(game, id))
}

pub fn steal_gold(game: &mut Game, thief: ActorId, stashes: u32) -> bool {
    let amount = loot::roll_gold(game, stashes).min(game.hero.gold);
    if amount > 0 {
        game.hero.gold -= amount;
        game.tell(Event::StoleGold(senses::who(game, thief), amount));
        make_off_with(game, thief, Loot::Stolen(amount));
    }
    amount > 0
}

pub fn steal_item(game: &mut Game, thief: ActorId) -> bool {
    let tempting =
        |item: &Item| item.gear.is_none() && game.rules.items[&item.kind].class.is_magic();
    let slots: Vec<Slot> = game
        .hero
        .pack
        .iter()
        .filter(|(_, item)| tempting(item))
        .map(|(slot, _)| slot)
        .collect();
    let Some(item) = game
        .rng
        .pick(&slots)
        .and_then(|slot| game.hero.pack.take(slot, 1))
    else {
        return false;
    };
    game.tell(Event::StoleItem(
        senses::who(game, thief),
        senses::item_view(game, &item),
    ));
    make_off_with(game, thief, Loot::Item(item));
    true
}

/// The thief dozes off elsewhere on the floor, where it can be hunted down.
fn make_off_with(game: &mut Game, thief: ActorId, loot: Loot) {
    game.level.monsters[thief].loot.push(loot);
    if let Some(pos) = floors::landing_spot(game, |_, _| true) {
        motion::whisk(game, thief, pos);
    }
    let thief = &mut game.level.monsters[thief];
    if thief.side() != Faction::Hero {
        thief.mood = Mood::Asleep;
        thief.spotted = false;
    }
}
