//! Makes a scene from what the hero knows of a running game.

use super::Phase;
use super::{
    Attitude, ConditionBadge, HeroStats, MapObject, Meter, ObjectSymbol, Scene, SceneMonster,
};
use crate::game::{ItemView, SeenMonster, View};
use crate::rules::MonsterKind;
use crate::rules::Rules;
use crate::text::{counted, names};
use crate::world::{HungerLevel, Mood};

impl Scene {
    pub fn of(view: View) -> Self {
        Self {
            known_map: view.known_map().clone(),
            ..Self::without_map(view)
        }
    }

    /// Captures everything but the known map, which is large and seldom needs to be copied whole.
    pub fn without_map(view: View) -> Self {
        let rules = view.rules();
        let monsters = view.monsters();
        let mut floor = Self::empty_floor(view.depth(), rules);
        floor.add_floor_type(view.floor_type(), rules);
        Self {
            turn: view.turn(),
            hero_pos: view.pos(),
            stats: hero_stats(view),
            monsters: monsters.iter().map(|seen| monster(seen, rules)).collect(),
            things: traps_and_loot(view),
            gear: gear_names(view),
            badges: badges(view),
            marked_cells: view.marked_cells(),
            unseen_blows: view
                .unseen_blows()
                .into_iter()
                .map(names::ability)
                .collect(),
            hazard: hazard(view),
            meters: meters(view),
            ..floor
        }
    }
}

fn hero_stats(view: View) -> HeroStats {
    let hero = view.hero();
    HeroStats {
        hp: hero.hp,
        max_hp: hero.max_hp,
        gold: hero.gold,
        level: hero.level,
        strength: view.strength(),
        armor: view.armor(),
    }
}

fn monster(seen: &SeenMonster, rules: &Rules) -> SceneMonster {
    let kind = &rules.monsters[&seen.kind];
    SceneMonster {
        name: kind.name.clone(),
        glyph: kind.glyph,
        color: kind.color,
        state: names::monster_state(seen),
        attitude: attitude(seen),
        health_percent: seen.health_percent,
        pos: seen.pos,
        is_guardian: rules.is_guardian(seen.kind),
        phase: phase(kind, seen.phases_begun),
    }
}

fn phase(kind: &MonsterKind, phases_begun: u32) -> Option<Phase> {
    // If the first listed phase begins only below full health, the fight before it counts as
    // one more phase.
    let unlisted = u32::from(!kind.phases.first()?.is_opening());
    let current = kind.phase(phases_begun);
    Some(Phase {
        number: (phases_begun + unlisted).max(1),
        count: kind.phases.len() as u32 + unlisted,
        name: current.map(|phase| phase.name.clone()).unwrap_or_default(),
    })
}

fn hazard(view: View) -> Option<String> {
    let terrain = view.harm_at(view.pos())?;
    Some(view.rules().terrain[&terrain].name.clone())
}

fn attitude(monster: &SeenMonster) -> Attitude {
    if monster.is_ally {
        Attitude::Ally
    } else if monster.intent.is_some() {
        Attitude::Striking
    } else if monster.mood == Mood::Hunting && !monster.is_helpless() {
        Attitude::Hunting
    } else {
        Attitude::Unaware
    }
}

fn traps_and_loot(view: View) -> Vec<MapObject> {
    let rules = view.rules();
    let traps = view.traps().into_iter().map(|(pos, id)| MapObject {
        name: rules.traps[&id].name.clone(),
        symbol: ObjectSymbol::Trap,
        pos,
    });
    let loot = view.loot().map(|seen| MapObject {
        name: names::loot(&seen.loot, rules),
        symbol: ObjectSymbol::of(&seen.loot, rules),
        pos: seen.pos,
    });
    traps.chain(loot).collect()
}

fn gear_names(view: View) -> Vec<String> {
    let rules = view.rules();
    let hero = view.hero();
    let mut items: Vec<ItemView> = view.equipped().map(|(_, item)| item).collect();
    items.sort_by_key(|item| item.gear);
    if let Some(ammunition) = view.ammunition().and_then(|slot| view.item(slot)) {
        items.push(ammunition);
    }

    let mut gear: Vec<String> = items.iter().map(|item| names::item(item, rules)).collect();
    if hero.keys > 0 {
        gear.push(counted(hero.keys, "key"));
    }
    if hero.has_prize {
        gear.push(rules.prize.name.clone());
    }
    gear
}

fn meters(view: View) -> Vec<Meter> {
    let mut meters = Vec::new();
    if !view.perk_choices().is_empty() {
        meters.push(Meter {
            name: "perk".to_owned(),
            value: "due".to_owned(),
            ready: true,
        });
    }
    for power in view.powers() {
        meters.push(Meter {
            name: names::ability(power.name),
            value: names::readiness(power),
            ready: power.recharge_needed == 0,
        });
    }
    if let Some(range) = view.stealth() {
        meters.push(plain_meter("stealth", range.to_string()));
    }
    if view.class().is_some()
        && let Some(percent) = percent_to_next_level(view)
    {
        meters.push(plain_meter("XP", format!("{percent}%")));
    }
    let keys = view.hero().keys;
    if keys > 0 {
        meters.push(plain_meter("keys", keys.to_string()));
    }
    meters
}

/// Makes a meter that only informs, and so is never ready.
fn plain_meter(name: &str, value: String) -> Meter {
    Meter {
        name: name.to_owned(),
        value,
        ready: false,
    }
}

/// Returns how far the hero is towards the next level, or `None` at the highest one.
fn percent_to_next_level(view: View) -> Option<u64> {
    let hero = view.hero();
    let player = &view.rules().player;
    let this_level_xp = player.xp_for_level(hero.level)?;
    let next_level_xp = player.xp_for_level(hero.level + 1)?;
    let gained = u64::from(hero.xp.saturating_sub(this_level_xp));
    let needed = u64::from(next_level_xp - this_level_xp);
    // 100% would say that the level has been reached.
    Some((gained * 100 / needed).min(99))
}

fn badges(view: View) -> Vec<ConditionBadge> {
    let mut badges = Vec::new();
    let hunger = view.hero().hunger;
    if hunger != HungerLevel::Fed {
        badges.push(ConditionBadge {
            name: names::hunger(hunger).to_owned(),
            until: None,
            harmful: true,
        });
    }
    for (condition, turns_left) in view.conditions() {
        badges.push(ConditionBadge {
            name: names::condition(condition).to_owned(),
            until: turns_left.map(|turns| view.turn() + u64::from(turns)),
            harmful: condition.is_harmful(),
        });
    }
    // The harmful ones come first.
    badges.sort_by_key(|badge| !badge.harmful);
    badges
}
