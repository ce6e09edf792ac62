use super::boon::{self, Bearer};
use super::effect::Scale;
use crate::game::{Odds, SeenMonster, View};
use crate::grid::Pos;
use crate::rules::{Bonuses, Class, Rules, Trait, scaled};
use crate::text::{counted, listed, names};
use crate::world::{Mood, Slot};

/// The odds of throwing the item in `slot` at the monster on `pos`, if there is one.
pub fn shot(view: View, slot: Slot, pos: Pos) -> Option<String> {
    let target = view
        .monsters()
        .into_iter()
        .find(|monster| monster.pos == pos)?;
    let is_potion = view.item(slot)?.class == Class::Potion;
    Some(if is_potion {
        "The potion would shatter on it.".to_owned()
    } else {
        format!(
            "This shot hits {}.",
            odds(view.missile_odds(slot, &target)?)
        )
    })
}

/// Sentences about a monster: the odds first, then its ways.
pub fn monster(view: View, monster: &SeenMonster) -> Vec<String> {
    let kind = &view.rules().monsters[&monster.kind];
    let mut lines = match monster.mood {
        Mood::Captive => vec!["Walk into it to set it free, and it will fight for you.".to_owned()],
        _ if monster.is_ally => {
            vec!["It fights for you. Walk into it to change places.".to_owned()]
        }
        Mood::Asleep | Mood::Wandering | Mood::Hunting | Mood::Fleeing => fight(view, monster),
    };
    lines.extend(abilities(monster, view.rules()));
    lines.extend(Some(kind.description.clone()).filter(|text| !text.is_empty()));
    lines
}

fn fight(view: View, monster: &SeenMonster) -> Vec<String> {
    let kind = &view.rules().monsters[&monster.kind];
    let ours = view.odds_against(monster);
    let theirs = view.odds_from(monster);
    let warning = monster.intent.map(|it| {
        format!(
            "Its {} will fall on the marked cells.",
            names::ability(it.ability)
        )
    });
    let mut lines = Vec::from_iter(warning);
    lines.push(format!("You hit it {}.", odds(ours)));
    if theirs.max_damage > 0 {
        let (attacks, round) = match kind.damage.len() {
            1 => (String::new(), "hit"),
            count => (format!(" with each of {count} attacks"), "round"),
        };
        let fewest = (view.hero().hp.max(1) as u32).div_ceil(theirs.max_damage as u32);
        let total = if attacks.is_empty() { "" } else { " in all" };
        lines.push(format!("It hits you{attacks} {}{total}.", odds(theirs)));
        lines.push(format!("It could kill you in {}.", counted(fewest, round)));
    } else {
        lines.push(format!(
            "It touches you {:.0}% of the time.",
            theirs.hit_chance * 100.0
        ));
    }
    lines
}

fn odds(odds: Odds) -> String {
    format!(
        "{:.0}% of the time, for about {:.0}",
        odds.hit_chance * 100.0,
        odds.typical_damage
    )
}

fn abilities(monster: &SeenMonster, rules: &Rules) -> Vec<String> {
    let kind = &rules.monsters[&monster.kind];
    let mut ways: Vec<String> = kind
        .traits
        .iter()
        .filter_map(|&it| habit(it))
        .map(str::to_owned)
        .collect();
    if kind.speed != 100 {
        ways.push(format!("acts at {}% of your speed", kind.speed));
    }
    if kind.erratic > 0 {
        ways.push(format!("moves at random {}% of the time", kind.erratic));
    }
    ways.extend(
        kind.immune
            .iter()
            .map(|&element| format!("is immune to {}", names::element(element))),
    );
    ways.extend(
        kind.resists
            .iter()
            .map(|&condition| format!("cannot be {}", names::condition(condition))),
    );
    let mut lines =
        Vec::from_iter((!ways.is_empty()).then(|| format!("It {}.", listed(&ways, "and"))));
    lines.extend(boon::boon(
        Bonuses {
            abilities: &[],
            ..kind.boon(monster.kind)
        },
        Bearer::Other,
        Scale::PLAIN,
        rules,
    ));
    for ability in &kind.all_abilities {
        let percent = if ability.unscaled {
            100
        } else {
            rules.spawn.damage_percent
        };
        let scale = Scale {
            level: Some(scaled(kind.level, monster.grade)),
            percent: scaled(percent as i32, monster.grade) as u32,
        };
        lines.push(boon::ability(
            ability,
            ability.key(monster.kind),
            Bearer::Other,
            scale,
            rules,
        ));
    }
    lines
}

fn habit(habit: Trait) -> Option<&'static str> {
    Some(match habit {
        Trait::Mean => "sleeps lightly",
        Trait::Flying => "flies two cells at a time",
        Trait::Greedy => "makes for gold",
        Trait::Invisible => "is invisible",
        Trait::Regenerates => "regenerates",
        Trait::Stationary => "cannot move",
        Trait::Timid => "flees when hurt",
        Trait::Disguised => "poses as an item",
        Trait::Beast => "cannot open doors",
        Trait::Aquatic => "never leaves the water, and hides in the deep",
        Trait::Skirmisher => "keeps its distance",
        Trait::Relentless => "cannot be harmed or shaken off",
        Trait::Resident => return None,
    })
}
