//! `undercroft config search`: prints the settings that some plain words find.

use anyhow::ensure;

use super::charts::REPORT_WIDTH;
use super::common::Common;
use super::output;
use crate::config::{SettingEntry, SettingsIndex, SettingsSearch, dotted_key, schema};
use crate::text::{truncated, wrap};

const MAX_SHOWN: usize = 12;
/// A longer value is left to `config show`.
const MAX_VALUE_WIDTH: usize = 40;
const INDENT: &str = "    ";

/// A setting that was found, and how many other kinds have the same one.
struct Hit<'a> {
    entry: &'a SettingEntry,
    other_kinds: usize,
}

pub fn run(query: &str, common: &Common) -> anyhow::Result<()> {
    common.load_config()?;
    let mut entries = SettingsIndex::new(&common.sources()).searchable(&[]);
    entries.retain(|entry| entry.field.is_some());

    let found = SettingsSearch::new(&entries).find(query);
    let hits = fold_kinds(found.iter().map(|&position| &entries[position]));
    ensure!(
        !hits.is_empty(),
        "no setting matches `{query}`; try fewer words, or others"
    );

    for hit in hits.iter().take(MAX_SHOWN) {
        output::line(describe(hit))?;
    }
    let mut advice = "Change one with `undercroft config set KEY VALUE`.".to_owned();
    if hits.len() > MAX_SHOWN {
        advice += &format!(" Add a word to reach {} more.", hits.len() - MAX_SHOWN);
    }
    output::line(format_args!("\n{advice}"))?;
    Ok(())
}

/// Keeps only the first of the settings that differ in nothing but their kind, such as each
/// monster's `hp`.
fn fold_kinds<'a>(entries: impl Iterator<Item = &'a SettingEntry>) -> Vec<Hit<'a>> {
    let mut hits: Vec<Hit> = Vec::new();
    for entry in entries {
        let is_same_field = |hit: &&mut Hit| match (&hit.entry.path[..], &entry.path[..]) {
            ([catalog, _, field @ ..], [other_catalog, _, other_field @ ..]) => {
                catalog == other_catalog && field == other_field && schema::is_catalog(catalog)
            }
            _ => false,
        };
        match hits.iter_mut().find(is_same_field) {
            Some(hit) => hit.other_kinds += 1,
            None => hits.push(Hit {
                entry,
                other_kinds: 0,
            }),
        }
    }
    hits
}

/// Writes a line with the key and the value, and the meaning under it.
fn describe(hit: &Hit) -> String {
    let entry = hit.entry;
    let mut text = dotted_key(&entry.path);
    let mut meaning = entry.description.clone();
    if let Some(field) = &entry.field {
        let first_line = field.value.lines().next().unwrap_or("(not set)");
        let shown = truncated(first_line, MAX_VALUE_WIDTH);
        let dots = if shown.len() < field.value.len() {
            "..."
        } else {
            ""
        };
        text += &format!(" = {shown}{dots}");
        meaning += &format!(" Takes {}.", field.allowed_values);
    }
    if hit.other_kinds > 0 {
        meaning += &format!(
            " It is also in {} more of the [{}].",
            hit.other_kinds, entry.path[0]
        );
    }
    for line in wrap(meaning.trim(), REPORT_WIDTH - INDENT.len()) {
        text += &format!("\n{INDENT}{line}");
    }
    text
}
