//! Describes a monster, and the odds of fighting it.

use super::ability::{Owner, ability_sentence};
use super::bonuses::bonus_sentences;
use super::effect::DamageScale;
use super::push_flavor_text;
use crate::game::{Odds, SeenMonster, View};
use crate::grid::Pos;
use crate::rules::{Bonuses, ItemClass, MonsterKind, MonsterTrait, percent_of};
use crate::text::conditions::condition_noun;
use crate::text::{counted, listed, names};
use crate::world::{Mood, Slot};

/// Gives the odds of throwing the item in `slot` at the monster on `pos`, if there is one.
pub fn shot_odds(view: View, slot: Slot, pos: Pos) -> Option<String> {
    let target = view
        .monsters()
        .into_iter()
        .find(|monster| monster.pos == pos)?;
    if view.item(slot)?.class == ItemClass::Potion {
        return Some("The potion would shatter on it.".to_owned());
    }
    let odds = view.missile_odds(slot, &target)?;
    Some(format!("This shot hits {}.", odds_phrase(odds)))
}

/// Describes a monster: first the odds of a fight, and then what it can do.
pub fn monster(view: View, monster: &SeenMonster) -> Vec<String> {
    let kind = &view.rules().monsters[&monster.kind];
    let mut lines = if monster.mood == Mood::Captive {
        vec!["Walk into it to set it free, and it will fight for you.".to_owned()]
    } else if monster.is_ally {
        vec!["It fights for you. Walk into it to change places.".to_owned()]
    } else {
        odds_of_fight(view, monster)
    };
    lines.extend(traits_sentence(kind));
    lines.extend(bonuses_and_abilities(view, monster));
    push_flavor_text(&mut lines, &kind.description);
    lines
}

fn odds_of_fight(view: View, monster: &SeenMonster) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(intent) = monster.intent {
        let attack = names::ability(intent.ability);
        lines.push(format!("Its {attack} will fall on the marked cells."));
    }
    let odds_of_hero = odds_phrase(view.odds_against(monster));
    lines.push(format!("You hit it {odds_of_hero}."));

    let odds = view.odds_from(monster);
    let attacks = view.rules().monsters[&monster.kind].damage.len();
    let odds_of_monster = odds_phrase(odds);
    lines.push(if odds.max_damage <= 0 {
        let percent = odds.hit_chance * 100.0;
        format!("It touches you {percent:.0}% of the time.")
    } else if attacks == 1 {
        format!("It hits you {odds_of_monster}.")
    } else {
        format!("Each of its {attacks} attacks hits you {odds_of_monster} in all.")
    });
    lines.extend(worst_case_sentence(view, monster));
    lines
}

/// Says how soon the monster could kill the hero with the worst that it can do.
fn worst_case_sentence(view: View, monster: &SeenMonster) -> Option<String> {
    let worst = view.worst_attack(monster);
    if worst.damage <= 0 {
        return None;
    }
    let hero_hp = view.hero().hp.max(1) as u32;
    let hits_to_kill = hero_hp.div_ceil(worst.damage as u32);
    let has_one_attack = view.rules().monsters[&monster.kind].damage.len() == 1;
    Some(match worst.ability {
        Some(ability) => {
            // An ability without a name of its own goes by the id of its monster.
            let name = if ability == monster.kind {
                "ability".to_owned()
            } else {
                names::ability(ability)
            };
            let hits = counted(hits_to_kill, "hit");
            format!(
                "Its {name} can do up to {} damage in all, and could kill you in {hits}.",
                worst.damage
            )
        }
        None if has_one_attack => format!("It could kill you in {}.", counted(hits_to_kill, "hit")),
        None => format!("It could kill you in {}.", counted(hits_to_kill, "round")),
    })
}

fn odds_phrase(odds: Odds) -> String {
    let percent = odds.hit_chance * 100.0;
    let damage = odds.typical_damage;
    format!("{percent:.0}% of the time, for about {damage:.0}")
}

/// Lists the kind's traits, speed and immunities in one sentence, if any is worth a mention.
fn traits_sentence(kind: &MonsterKind) -> Option<String> {
    let mut phrases = Vec::new();
    for &monster_trait in &kind.traits {
        if let Some(phrase) = trait_phrase(monster_trait) {
            phrases.push(phrase.to_owned());
        }
    }
    // Speed is in percent of the hero's.
    if kind.speed != 100 {
        phrases.push(format!("acts at {}% of your speed", kind.speed));
    }
    if kind.erratic > 0 {
        phrases.push(format!("moves at random {}% of the time", kind.erratic));
    }
    let elements = kind.immune.iter().map(|&element| names::element(element));
    let conditions = kind
        .resists
        .iter()
        .map(|&condition| condition_noun(condition));
    let immunities: Vec<&str> = elements.chain(conditions).collect();
    if !immunities.is_empty() {
        phrases.push(format!("is immune to {}", listed(&immunities, "and")));
    }

    if phrases.is_empty() {
        return None;
    }
    Some(format!("It {}.", listed(&phrases, "and")))
}

fn trait_phrase(monster_trait: MonsterTrait) -> Option<&'static str> {
    match monster_trait {
        MonsterTrait::Mean => Some("sleeps lightly"),
        MonsterTrait::Flying => Some("flies two cells at a time"),
        MonsterTrait::Greedy => Some("goes after gold"),
        MonsterTrait::Invisible => Some("is invisible"),
        MonsterTrait::Regenerates => Some("regenerates"),
        MonsterTrait::Stationary => Some("cannot move"),
        MonsterTrait::Timid => Some("flees when hurt"),
        MonsterTrait::Disguised => Some("poses as an item"),
        MonsterTrait::Beast => Some("cannot open doors"),
        MonsterTrait::Aquatic => Some("lurks in water that it never leaves"),
        MonsterTrait::Skirmisher => Some("keeps its distance"),
        MonsterTrait::Relentless => Some("cannot be harmed or shaken off"),
        MonsterTrait::Watchful => Some("keeps watch, so only the best stealth gets past it"),
        MonsterTrait::Resident => None,
    }
}

fn bonuses_and_abilities(view: View, monster: &SeenMonster) -> Vec<String> {
    let rules = view.rules();
    let kind = &rules.monsters[&monster.kind];
    // The abilities are described apart, because their damage depends on this monster's strength.
    let without_abilities = Bonuses {
        abilities: &[],
        ..kind.bonuses(monster.kind)
    };
    let mut lines = bonus_sentences(without_abilities, Owner::Other, rules);

    if let Some(phase) = kind.phase(monster.phases_begun) {
        let of_phase = Bonuses {
            abilities: &[],
            ..phase.bonuses(monster.kind)
        };
        lines.extend(bonus_sentences(of_phase, Owner::Other, rules));
    }
    let mut to_come = kind.phases.iter().skip(monster.phases_begun as usize);
    if let Some(next) = to_come.find(|phase| !phase.is_opening()) {
        lines.push(format!(
            "The fight changes when it is down to {}% health.",
            next.hp_percent
        ));
    }

    for ability in kind.abilities_in_phase(monster.phases_begun) {
        let percent = if ability.ignores_damage_scaling {
            100
        } else {
            rules.monster_damage_percent(view.depth())
        };
        let scale = DamageScale {
            level: Some(percent_of(kind.level, monster.power_percent)),
            percent: percent_of(percent as i32, monster.power_percent) as u32,
        };
        lines.push(ability_sentence(
            ability,
            monster.kind,
            Owner::Other,
            scale,
            rules,
        ));
    }
    lines
}
