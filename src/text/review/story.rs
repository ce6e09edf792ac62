//! Tells the story of a run, with a chapter for each region and one for the way back.

use super::section::ReviewRow;
use crate::game::{Cause, CloseCall, FloorTally, Outcome, View};
use crate::rules::{Id, Region, Rules};
use crate::text::grammar::Noun;
use crate::text::{capitalized, counted, listed, names};

/// A wound is worth telling of if it left the hero under this percent of full health.
const CLOSE_CALL_PERCENT: i64 = 50;

/// The floors of one region that the hero has been on.
struct Chapter<'a> {
    region: Option<&'a Region>,
    floors: Vec<(u32, FloorTally)>,
}

pub fn chapters(view: View) -> Vec<ReviewRow> {
    let mut rows = Vec::new();
    for chapter in split_by_region(view) {
        let first = chapter.floors[0].0;
        let last = chapter.floors[chapter.floors.len() - 1].0;
        let label = if first == last {
            first.to_string()
        } else {
            format!("{first}-{last}")
        };
        let text = chapter.tell(view);
        let in_words = format!("From floor {first}: {text}");
        rows.push(ReviewRow::new(label, text).spoken_as(in_words));
    }
    rows.extend(way_back(view).map(|text| ReviewRow::new("Up", text)));
    rows
}

fn split_by_region(view: View<'_>) -> Vec<Chapter<'_>> {
    let rules = view.rules();
    let region_of = |depth: u32| rules.region_at(depth).map(|span| span.id);
    let floors: Vec<(u32, FloorTally)> = view.tally().floors.clone().into_iter().collect();
    floors
        .chunk_by(|(above, _), (below, _)| region_of(*above) == region_of(*below))
        .map(|floors| Chapter {
            region: rules.region_at(floors[0].0).map(|span| span.region),
            floors: floors.to_vec(),
        })
        .collect()
}

impl Chapter<'_> {
    fn tell(&self, view: View) -> String {
        let rules = view.rules();
        let mut sentences = Vec::new();
        sentences.extend(self.region.map(|region| format!("{}.", region.name)));
        sentences.extend(self.ways_sentence(rules));
        sentences.push(self.kills_sentence(view));
        sentences.extend(
            self.closest_call()
                .and_then(|call| close_call_sentence(call, rules)),
        );
        sentences.extend(self.guardian(view));
        sentences.join(" ")
    }

    /// "You took the flooded and unlit ways."
    fn ways_sentence(&self, rules: &Rules) -> Option<String> {
        let mut names: Vec<&str> = Vec::new();
        for id in self.floors.iter().filter_map(|(_, floor)| floor.floor_type) {
            let name = rules.floor_types[&id].name.as_str();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        match names.len() {
            0 => None,
            1 => Some(format!("You took the {} way.", names[0])),
            _ => Some(format!("You took the {} ways.", listed(&names, "and"))),
        }
    }

    /// "You killed 31 monsters, among them Old Pike."
    fn kills_sentence(&self, view: View) -> String {
        let kills: u32 = self.floors.iter().map(|(_, floor)| floor.kills).sum();
        if kills == 0 {
            return "You killed nothing.".to_owned();
        }
        let rules = view.rules();
        let lived_here = |id: Id| {
            let kind = &rules.monsters[&id];
            let is_home = |(depth, _): &(u32, FloorTally)| *depth == kind.min_depth;
            kind.unique && !rules.is_guardian(id) && self.floors.iter().any(is_home)
        };
        let killed = view.tally().kills.keys();
        let uniques: Vec<String> = killed
            .filter(|&&id| lived_here(id))
            .map(|id| Noun::monster(&rules.monsters[id]).definite())
            .collect();

        let kills = counted(kills, "monster");
        if uniques.is_empty() {
            format!("You killed {kills}.")
        } else {
            format!(
                "You killed {kills}, among them {}.",
                listed(&uniques, "and")
            )
        }
    }

    fn closest_call(&self) -> Option<CloseCall> {
        let calls = self
            .floors
            .iter()
            .filter_map(|(_, floor)| floor.closest_call);
        calls.reduce(|a, b| if b.is_closer_than(a) { b } else { a })
    }

    /// Says what became of the region's guardian, if the hero is known to have dealt with it.
    fn guardian(&self, view: View) -> Option<String> {
        let id = self.region?.guardian?;
        let name = Noun::monster(&view.rules().monsters[&id]).definite();
        let is_dead = view.tally().guardians_killed.contains(&id);
        if is_dead || view.tally().kills.contains_key(&id) {
            return Some(capitalized(&format!("{name} fell.")));
        }
        let (last_depth, _) = self.floors.last()?;
        let has_gone_on = view.tally().deepest > *last_depth || view.hero().has_prize;
        has_gone_on.then(|| format!("You left {name} alive."))
    }
}

/// "On floor 7, a crossbowman left you with 3 of your 52 HP."
fn close_call_sentence(call: CloseCall, rules: &Rules) -> Option<String> {
    if i64::from(call.hp) * 100 >= i64::from(call.max_hp) * CLOSE_CALL_PERCENT {
        return None;
    }
    let cause = match call.cause {
        Cause::Monster(id) => Noun::monster(&rules.monsters[&id]).indefinite(),
        Cause::Trap(id) => Noun::trap(&rules.traps[&id]).indefinite(),
        other => names::cause(other, rules),
    };
    Some(format!(
        "On floor {}, {cause} left you with {} of your {} HP.",
        call.depth, call.hp, call.max_hp
    ))
}

fn way_back(view: View) -> Option<String> {
    let rules = view.rules();
    let prize_turn = view.tally().prize_turn?;
    let prize = names::the_prize(rules);
    let mut sentences = vec![format!("You took {prize} on turn {prize_turn}.")];

    let turns = view.turn().saturating_sub(prize_turn);
    if turns > 0 {
        let turns = counted(turns, "turn");
        sentences.push(match rules.climb.pursuer {
            Some(id) => {
                let pursuer = Noun::monster(&rules.monsters[&id]).definite();
                capitalized(&format!("{pursuer} hunted you for {turns}."))
            }
            None => format!("You carried it for {turns}."),
        });
        let close_call = view.tally().closest_with_prize;
        sentences.extend(close_call.and_then(|call| close_call_sentence(call, rules)));
        if view.outcome() == Some(Outcome::Won) {
            let hp = view.hero().hp;
            sentences.push(format!("You came out into the daylight with {hp} HP."));
            if let Some(id) = rules.climb.pursuer {
                let pursuer = Noun::monster(&rules.monsters[&id]).definite();
                sentences.push(capitalized(&format!(
                    "{pursuer} stopped where the light began, and is waiting there still."
                )));
            }
        }
    }
    Some(sentences.join(" "))
}
