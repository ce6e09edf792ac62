//! What a finished run can teach: the sections below the score, on the end screen and in the summary.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{Amount, Entry, Kind, Log, Totals, capitalized, describe, names, wrap};
use crate::game::{Cause, FloorTally, ItemView, Outcome, View};
use crate::rules::{Class, Condition, Delivery, Effect, ItemKind};
use crate::world::Slot;

const LAST_LINES: usize = 6;
const MAX_SOURCES: usize = 8;
const FILE_WIDTH: usize = 72;

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: &'static str,
    pub explains_a_death: bool,
    pub rows: Vec<ReviewRow>,
}

/// A text that wraps beside its label.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewRow {
    pub label: String,
    pub text: String,
    /// Of the message that it is, or is like.
    pub kind: Option<Kind>,
}

impl ReviewRow {
    fn new(label: impl ToString, text: impl Into<String>) -> Self {
        Self {
            label: label.to_string(),
            text: text.into(),
            kind: None,
        }
    }
}

impl Section {
    /// Each line's label, of equal width and blank where a row goes on, then its text and its kind.
    pub fn lines(&self, width: usize) -> Vec<(String, &str, Option<Kind>)> {
        let gutter = self
            .rows
            .iter()
            .map(|row| row.label.len())
            .max()
            .unwrap_or(0);
        let mut lines = Vec::new();
        for row in &self.rows {
            let labels = [row.label.as_str()]
                .into_iter()
                .chain(std::iter::repeat(""));
            let parts = wrap(&row.text, width.saturating_sub(gutter + 2));
            lines.extend(
                labels
                    .zip(parts)
                    .map(|(label, part)| (format!("{label:>gutter$}  "), part, row.kind)),
            );
        }
        lines
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{}", self.title)?;
        self.lines(FILE_WIDTH)
            .iter()
            .try_for_each(|(label, text, _)| writeln!(f, "{label}{text}"))
    }
}

/// Sections with nothing to say are left out.
pub fn review(view: View, log: &Log) -> Vec<Section> {
    let died = matches!(view.outcome(), Some(Outcome::Died(_)));
    let section = |title, explains_a_death, rows| Section {
        title,
        explains_a_death,
        rows,
    };
    let mut sections = vec![
        section("The last turns", died, last_turns(log)),
        section("Left unused", died, unused(view)),
        section("Damage taken", false, damage_by_source(view, log)),
        section("The build", false, build(view)),
        section("The pack", false, pack(view)),
        section("Floors", false, floors(view, log)),
    ];
    sections.retain(|section| !section.rows.is_empty());
    sections
}

fn last_turns(log: &Log) -> Vec<ReviewRow> {
    // The very last line is the ending, which stands above.
    let telling = log
        .entries()
        .iter()
        .rev()
        .skip(1)
        .filter(|entry| !entry.message.gist.is_miss);
    let row = |entry: &Entry| ReviewRow {
        kind: Some(entry.message.kind),
        ..ReviewRow::new(
            entry.message.turn,
            format!("{}{}", entry.text(), entry.aside()),
        )
    };
    let mut rows: Vec<ReviewRow> = telling.take(LAST_LINES).map(row).collect();
    rows.reverse();
    rows
}

/// What might have saved a hero who died.
fn unused(view: View) -> Vec<ReviewRow> {
    let Some(Outcome::Died(cause)) = view.outcome() else {
        return Vec::new();
    };
    let row = |(slot, item): (Slot, ItemView)| {
        let kind = &view.rules().items[&item.kind?];
        let is_spent =
            kind.class == Class::Wand && item.detail.is_some_and(|detail| detail.charges == 0);
        let helps = if cause == Cause::Hunger {
            kind.class == Class::Food
        } else {
            helps_in_a_fight(kind)
        };
        let text = format!(
            "{}. {}",
            capitalized(&name_with_look(slot, &item, view)),
            describe::item(view, &item).first()?
        );
        (helps && !is_spent).then(|| ReviewRow {
            kind: Some(Kind::Items),
            ..ReviewRow::new(slot.0, text)
        })
    };
    let ready = view
        .powers()
        .into_iter()
        .filter(|power| power.needed == 0 && cause != Cause::Hunger);
    let powers = ready.map(|power| {
        ReviewRow::new(
            "",
            format!("Your power {} was ready.", names::ability(power.name)),
        )
    });
    let perk = (!view.perk_choices().is_empty())
        .then(|| ReviewRow::new("", "A perk was waiting to be chosen."));
    view.pack_revealed()
        .into_iter()
        .filter_map(row)
        .chain(powers)
        .chain(perk)
        .collect()
}

fn helps_in_a_fight(kind: &ItemKind) -> bool {
    let saves_the_user = |effect: Effect| {
        matches!(
            effect,
            Effect::Heal { .. }
                | Effect::Teleport
                | Effect::Fall
                | Effect::GainLevel
                | Effect::DrainLife
                | Effect::Blink { .. }
                | Effect::Summon { .. }
                | Effect::Distract
        ) || matches!(
            effect,
            Effect::Inflict {
                condition: Condition::Hasted | Condition::Invisible | Condition::ConfusingTouch,
                ..
            }
        )
    };
    let hinders_a_foe = |effect: Effect| {
        matches!(
            effect,
            Effect::Damage { .. }
                | Effect::Teleport
                | Effect::Polymorph
                | Effect::Cancel
                | Effect::Push { .. }
                | Effect::Lay { .. }
        ) || matches!(effect, Effect::Inflict { condition, .. } if condition.is_harmful())
    };
    let helps = |effect| {
        if kind.delivery == Delivery::User {
            saves_the_user(effect)
        } else {
            hinders_a_foe(effect)
        }
    };
    !kind.class.is_gear() && (kind.scares || kind.effects.iter().any(|it| helps(it.effect)))
}

/// "potion of healing (your murky potion)".
fn name_with_look(slot: Slot, item: &ItemView, view: View) -> String {
    let name = names::item(item, view.rules());
    match view.item(slot).filter(|known| known.kind.is_none()) {
        Some(known) => format!("{name} (your {})", names::bare_item(known, view.rules())),
        None => name,
    }
}

/// Version 1.0 did not count by floor or by source, so for a run begun there the log has to do.
fn is_tally_whole(view: View) -> bool {
    view.tally()
        .floors
        .values()
        .map(|floor| floor.turns)
        .sum::<u64>()
        >= view.turn()
}

fn damage_by_source(view: View, log: &Log) -> Vec<ReviewRow> {
    let mut by_name: BTreeMap<String, u64> = BTreeMap::new();
    if is_tally_whole(view) {
        for (&cause, damage) in &view.tally().damage_taken {
            *by_name
                .entry(names::cause(cause, view.rules()))
                .or_default() += damage;
        }
    } else {
        for entry in log
            .entries()
            .iter()
            .filter(|it| matches!(it.message.gist.amount, Some(Amount::Taken(1..))))
        {
            let name = entry
                .message
                .gist
                .subject
                .as_deref()
                .unwrap_or("traps, magic and the unseen");
            *by_name.entry(name.to_owned()).or_default() += Totals::of([entry]).taken;
        }
    }
    let mut sources: Vec<(u64, &str)> = by_name
        .iter()
        .map(|(name, &damage)| (damage, name.as_str()))
        .collect();
    sources.sort_by_key(|&(damage, _)| Reverse(damage));
    if sources.len() > MAX_SOURCES {
        let rest = sources
            .drain(MAX_SOURCES - 1..)
            .map(|(damage, _)| damage)
            .sum();
        sources.push((rest, "all others"));
    }
    let most = sources.iter().map(|&(damage, _)| damage).max().unwrap_or(1);
    let row = |(damage, name): (u64, &str)| {
        let bar = "=".repeat((u128::from(damage) * 20).div_ceil(most.into()) as usize);
        ReviewRow {
            kind: Some(Kind::Wound),
            ..ReviewRow::new(damage, format!("{bar:<20} {name}"))
        }
    };
    sources.into_iter().map(row).collect()
}

fn build(view: View) -> Vec<ReviewRow> {
    let hero = view.hero();
    let numbers = format!(
        "Level {}, {} HP, strength {}, armor {}",
        hero.level,
        hero.max_hp,
        view.strength(),
        view.armor()
    );
    let equipped = view
        .pack_revealed()
        .into_iter()
        .filter(|(_, item)| item.gear.is_some());
    let gear: Vec<String> = equipped
        .map(|(_, item)| names::item(&item, view.rules()))
        .collect();
    let rules = view.rules();
    let class = view
        .class()
        .map(|class| format!("{}. ", capitalized(&rules.classes[&class].name)))
        .unwrap_or_default();
    let perks: Vec<String> = view
        .perks()
        .iter()
        .map(|perk| rules.perks[perk].name.clone())
        .collect();
    let powers: Vec<String> = view
        .powers()
        .iter()
        .map(|power| names::ability(power.name))
        .collect();
    let lists = [
        ("Hero", vec![class + &numbers]),
        ("Gear", gear),
        ("Powers", powers),
        ("Perks", perks),
    ];
    lists
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(label, list)| ReviewRow::new(label, list.join(", ")))
        .collect()
}

fn pack(view: View) -> Vec<ReviewRow> {
    view.pack_revealed()
        .into_iter()
        .map(|(slot, item)| ReviewRow::new(slot.0, name_with_look(slot, &item, view)))
        .collect()
}

/// Each floor's figures as the log tells them, with the lowest HP after a wound.
fn floors_in(log: &Log) -> BTreeMap<u32, (FloorTally, Option<i32>)> {
    let mut floors: BTreeMap<u32, (FloorTally, Option<i32>)> = BTreeMap::new();
    for (index, entry) in log.entries().iter().enumerate() {
        let message = &entry.message;
        let totals = Totals::of([entry]);
        let (floor, lowest_hp) = floors.entry(message.depth).or_default();
        floor.turns += log
            .entries()
            .get(index + 1)
            .map_or(0, |next| next.message.turn.saturating_sub(message.turn));
        floor.gold = floor.gold.saturating_add(totals.gold_found);
        floor.damage_taken = floor.damage_taken.saturating_add(totals.taken);
        // A new level is told as a kill too, but is about no monster.
        if message.kind == Kind::Kill && message.gist.subject.is_some() {
            floor.kills += entry.count;
        }
        *lowest_hp = lowest_hp.iter().copied().chain(message.gist.hp_left).min();
    }
    floors
}

fn floors(view: View, log: &Log) -> Vec<ReviewRow> {
    let columns = |cells: [String; 5]| cells.map(|cell| format!("{cell:>7}")).join(" ");
    let heading = columns(["Turns", "Kills", "Gold", "Damage", "Low HP"].map(String::from));
    let counted = is_tally_whole(view).then_some(&view.tally().floors);
    let row = |(depth, (told, lowest_hp)): (u32, (FloorTally, Option<i32>))| {
        let FloorTally {
            turns,
            kills,
            gold,
            damage_taken,
        } = *counted.and_then(|it| it.get(&depth)).unwrap_or(&told);
        let [turns, kills, gold, damage] =
            [turns, kills.into(), gold, damage_taken].map(|number| number.to_string());
        let lowest_hp = lowest_hp.map_or("-".to_owned(), |hp| hp.to_string());
        let region = view
            .rules()
            .region_at(depth)
            .map(|it| format!("  {}", it.region.name))
            .unwrap_or_default();
        ReviewRow::new(
            depth,
            columns([turns, kills, gold, damage, lowest_hp]) + &region,
        )
    };
    let heading = ReviewRow {
        kind: Some(Kind::Info),
        ..ReviewRow::new("", heading)
    };
    [heading]
        .into_iter()
        .chain(floors_in(log).into_iter().map(row))
        .collect()
}
