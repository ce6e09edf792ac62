//! `undercroft bestiary`: prints the monsters as they will be met.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::charts::{ChartStyle, REPORT_WIDTH};
use super::common::{Common, require_floor};
use super::numbers::count_of;
use super::output;
use crate::config::dotted_key;
use crate::rules::{Rules, suggest};
use crate::sim::{BestiaryEntry, FloorCensus, bestiary};
use crate::text::figures::{abilities_in_words, average, floor_span};
use crate::text::{fitted_to_width, wrap};

/// A longer key gets a line of its own.
const MAX_KEY_WIDTH: usize = 26;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only this floor's monsters, commonest first
    #[arg(long, visible_alias = "floor", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Print a JSON list
    #[arg(long)]
    json: bool,
}

/// A monster, with its share of a floor's monsters if a floor was asked for.
struct Row {
    entry: BestiaryEntry,
    share: Option<f64>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.load_config()?.config;
    let rules = &config.rules;

    let mut rows = Vec::new();
    let title = if let Some(depth) = args.depth {
        require_floor(rules, depth)?;
        let census = FloorCensus::take(rules, depth, &common.first_seed());
        let title = floor_title(&census, depth, rules);
        for (entry, share) in census.kinds {
            let share = Some(share);
            rows.push(Row { entry, share });
        }
        title
    } else {
        let entries = bestiary(rules).into_iter();
        rows.extend(entries.map(|entry| Row { entry, share: None }));
        format!(
            "{}: each monster on the first of its floors",
            config.title()
        )
    };

    if args.json {
        let list: Value = rows.iter().map(|row| to_json(row, rules)).collect();
        output::json(&list)?;
        return Ok(());
    }
    let style = ChartStyle::for_charset(config.settings.theme.glyphs);
    let mut lines = vec![style.elided(&title, REPORT_WIDTH), String::new()];
    if rows.is_empty() {
        lines.push("There are no monsters.".to_owned());
    } else {
        lines.extend(table(&rows, rules));
        lines.push(String::new());
        lines.extend(advice(&rows[0].entry, args.depth, rules));
    }
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    output::line(lines.join("\n"))?;
    Ok(())
}

fn floor_title(census: &FloorCensus, depth: u32, rules: &Rules) -> String {
    let mut place = format!("Floor {depth}");
    if let Some(floor_region) = rules.region_at(depth) {
        place += &format!(", {}", floor_region.region.name);
    }
    let monsters = average(census.monsters_counted as f64 / census.floors_counted as f64);
    let seeds = count_of(census.floors_counted, "seed");
    format!("{place}: {monsters} monsters, on average over {seeds}")
}

fn to_json(row: &Row, rules: &Rules) -> Value {
    let entry = &row.entry;
    let rounded = |mean: f64| (mean * 1000.0).round() / 1000.0;
    let mut fields = json!({
        "id": entry.id,
        "name": rules.monsters[&entry.id].name,
        "hp": rounded(entry.hp),
        "damage": rounded(entry.damage),
        "speed": entry.speed,
        "min_depth": entry.floors.start(),
        "max_depth": entry.floors.end(),
        "abilities": abilities_in_words(entry, rules),
    });
    if let Some(share) = row.share {
        fields["share"] = share.into();
    }
    fields
}

fn key_of(entry: &BestiaryEntry) -> String {
    dotted_key(&["monsters".to_owned(), entry.id.to_string()])
}

fn table(rows: &[Row], rules: &Rules) -> Vec<String> {
    let widest_key = rows.iter().map(|row| key_of(&row.entry).width()).max();
    let key_width = widest_key.unwrap_or(0).min(MAX_KEY_WIDTH);
    let has_shares = rows.iter().any(|row| row.share.is_some());
    let columns = |key: &str, [share, hp, damage, speed, floors]: [&str; 5]| {
        let mut line = fitted_to_width(key, key_width);
        if has_shares {
            line += &format!(" {share:>5}");
        }
        format!("{line} {hp:>4} {damage:>6} {speed:>5} {floors:>6}  ")
    };

    let titles = columns("Key", ["Share", "HP", "Damage", "Speed", "Floors"]);
    let indent = " ".repeat(titles.width());
    let mut lines = vec![format!("{titles}Abilities")];
    for row in rows {
        let entry = &row.entry;
        let mut key = key_of(entry);
        if key.width() > key_width {
            lines.push(std::mem::take(&mut key));
        }
        let figures = columns(
            &key,
            [
                &row.share.map(share_in_percent).unwrap_or_default(),
                &average(entry.hp),
                &average(entry.damage),
                &entry.speed.to_string(),
                &floor_span(&entry.floors),
            ],
        );

        let remarks = remarks(entry, rules);
        let mut remarks = wrap(&remarks, REPORT_WIDTH - indent.len()).into_iter();
        lines.push(figures + remarks.next().unwrap_or_default());
        lines.extend(remarks.map(|rest| format!("{indent}{rest}")));
    }
    lines
}

fn share_in_percent(share: f64) -> String {
    if share < 0.01 {
        "<1%".to_owned()
    } else {
        format!("{:.0}%", 100.0 * share)
    }
}

/// Lists a monster's abilities, after its name if its key does not give that away.
fn remarks(entry: &BestiaryEntry, rules: &Rules) -> String {
    let name = &rules.monsters[&entry.id].name;
    let mut remarks = Vec::new();
    if !suggest::normalized(name).contains(entry.id.as_str()) {
        remarks.push(format!("\"{name}\""));
    }
    if rules.is_guardian(entry.id) {
        remarks.push("guardian".to_owned());
    }
    remarks.extend(abilities_in_words(entry, rules));
    remarks.join(", ")
}

/// Explains the columns, and says which keys change them.
fn advice(example: &BestiaryEntry, depth: Option<u32>, rules: &Rules) -> Vec<String> {
    let mut paragraphs = vec![
        "HP and damage are averages after all scaling. Damage is for a round in which every attack \
         hits, and the number after an ability is its damage. The hero's speed is 100. A monster \
         can also appear outside its floors, in a vault or a pack."
            .to_owned(),
        format!(
            "Change a monster with its hp, damage, speed, min_depth, max_depth or weight:\n  \
             undercroft config set {}.hp '*2'",
            key_of(example)
        ),
    ];
    let scope = match depth.and_then(|depth| rules.region_at(depth)) {
        Some(floor_region) => format!(
            "Change all of this region's with regions.{}.hp_percent, damage_percent or \
             count_percent.",
            floor_region.id
        ),
        None => "Change them all with spawn.hp_percent, damage_percent or count.".to_owned(),
    };
    paragraphs.push(scope);

    let lines = paragraphs.iter().flat_map(|paragraph| paragraph.lines());
    let wrapped = lines.flat_map(|line| wrap(line, REPORT_WIDTH));
    wrapped.map(str::to_owned).collect()
}
