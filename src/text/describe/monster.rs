use super::effect::effects;
use crate::game::{Odds, SeenMonster, View};
use crate::grid::Pos;
use crate::rules::{Class, MonsterKind, Trait};
use crate::text::{counted, listed, names};
use crate::world::Slot;

/// The odds of throwing the item in `slot` at the monster on `pos`, if there is one.
pub fn shot(view: View, slot: Slot, pos: Pos) -> Option<String> {
    let target = view.monsters().into_iter().find(|monster| monster.pos == pos)?;
    let is_potion = view.item(slot)?.class == Class::Potion;
    Some(if is_potion {
        "The potion would shatter on it.".to_owned()
    } else {
        format!("This shot hits {}.", odds(view.missile_odds(slot, &target)?))
    })
}

/// Sentences about a monster: the odds first, then its ways.
pub fn monster(view: View, monster: &SeenMonster) -> Vec<String> {
    let kind = &view.rules().monsters[&monster.kind];
    let (ours, theirs) = (view.odds_against(monster), view.odds_from(kind));
    let mut lines = vec![format!("You hit it {}.", odds(ours))];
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
        lines.push(format!("It touches you {:.0}% of the time.", theirs.hit_chance * 100.0));
    }
    lines.extend(abilities(kind));
    lines.extend(Some(kind.description.clone()).filter(|text| !text.is_empty()));
    lines
}

fn odds(odds: Odds) -> String {
    format!("{:.0}% of the time, for about {:.0}", odds.hit_chance * 100.0, odds.typical_damage)
}

fn abilities(kind: &MonsterKind) -> Vec<String> {
    let mut ways: Vec<String> = kind.traits.iter().filter_map(|&it| habit(it)).map(str::to_owned).collect();
    if kind.speed != 100 {
        ways.push(format!("acts at {}% of your speed", kind.speed));
    }
    if kind.erratic > 0 {
        ways.push(format!("moves at random {}% of the time", kind.erratic));
    }
    ways.extend(kind.immune.iter().map(|&element| format!("is immune to {}", names::element(element))));
    let mut lines = Vec::from_iter((!ways.is_empty()).then(|| format!("It {}.", listed(&ways, "and"))));
    let breath = format!("Its breath, within {} cells,", kind.breath_range);
    for (subject, list) in [("Its hit", &kind.on_hit), ("Its gaze", &kind.gaze), (breath.as_str(), &kind.breath)] {
        lines.extend(effects(subject, list));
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
        Trait::Resident => return None,
    })
}
