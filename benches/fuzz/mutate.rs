//! Random changes to JSON, to lines and to bytes, which favour the edges of ranges.

use serde_json::{Value, json};
use undercroft::internals::rng::Rng;

const EDGE_NUMBERS: [i64; 19] = [
    0,
    1,
    -1,
    2,
    100,
    101,
    250,
    255,
    1000,
    100_000,
    1_000_000,
    -1_000_000,
    1 << 30,
    2_000_000_000,
    i32::MAX as i64,
    -i32::MAX as i64,
    i32::MIN as i64,
    u32::MAX as i64,
    1 << 54,
];
const ODD_TEXTS: [&str; 7] = [
    "",
    " ",
    "nothing9",
    "\x1b[2J",
    "e\u{301}\u{301}",
    "漢字",
    "../x",
];

pub fn pick<'a, T>(choices: &'a [T], rng: &mut Rng) -> &'a T {
    &choices[rng.below(choices.len())]
}

/// Changes one value somewhere in `tree`.
pub fn json(tree: &mut Value, rng: &mut Rng) {
    // A value from elsewhere in the file is often an id or a position that is valid, but not here.
    let donor = random_node(tree, rng).clone();
    let node = random_node(tree, rng);
    if rng.percent(10) {
        *node = donor;
        return;
    }
    match node {
        Value::Null => *node = pick(&[json!(2), json!({"x": 0, "y": 0}), donor], rng).clone(),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) => *node = other_number(number.as_i64().unwrap_or(0), rng),
        Value::String(_) if donor.is_string() => *node = donor,
        Value::String(_) => *node = json!(pick(&ODD_TEXTS, rng)),
        Value::Array(entries) => list(entries, rng),
        Value::Object(fields) => {
            let doomed = fields.keys().nth(rng.below(fields.len())).cloned();
            fields.remove(&doomed.unwrap_or_default());
        }
    }
}

/// Walks down from `node` at random, mostly as far as a leaf.
fn random_node<'a>(node: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let children = match node {
        Value::Array(entries) => entries.len(),
        Value::Object(fields) => fields.len(),
        _ => 0,
    };
    if children == 0 || rng.percent(6) {
        return node;
    }
    let index = rng.below(children);
    match node {
        Value::Array(entries) => random_node(&mut entries[index], rng),
        Value::Object(fields) => random_node(fields.values_mut().nth(index).unwrap(), rng),
        leaf => leaf,
    }
}

fn other_number(old: i64, rng: &mut Rng) -> Value {
    match rng.below(10) {
        0 => json!(u64::MAX),
        1..4 => json!(old.saturating_add(rng.between(-20, 20).into())),
        _ => json!(pick(&EDGE_NUMBERS, rng)),
    }
}

/// Empties a list, shortens it, reorders it or repeats an entry.
pub fn list<T: Clone>(entries: &mut Vec<T>, rng: &mut Rng) {
    if entries.is_empty() {
        return;
    }
    let index = rng.below(entries.len());
    let other_index = rng.below(entries.len());
    match rng.below(6) {
        0 => entries.clear(),
        1 => entries.truncate(index),
        2 => drop(entries.remove(index)),
        3 => entries.swap(index, other_index),
        4 => entries.insert(other_index, entries[index].clone()),
        _ => entries.extend(vec![entries[index].clone(); 60]),
    }
}

/// Changes a few bytes. A run of 0xff makes a huge number in postcard.
pub fn bytes(bytes: &mut Vec<u8>, rng: &mut Rng) {
    if bytes.is_empty() {
        return;
    }
    // Lengths and sizes come first, so the start is hit more often.
    let reach = if rng.percent(30) { 16 } else { usize::MAX };
    let index = rng.below(bytes.len().min(reach));
    match rng.below(5) {
        0 => list(bytes, rng),
        1 => drop(bytes.splice(index..index, vec![0xff; 1 + rng.below(9)])),
        2 => bytes[index] = bytes[index].wrapping_add(1),
        _ => bytes[index] = rng.below(256) as u8,
    }
}

/// Changes the JSON that one of the lines ends with, or else the lines themselves.
pub fn lines(lines: &mut Vec<String>, rng: &mut Rng) {
    if lines.is_empty() || rng.percent(10) {
        list(lines, rng);
        return;
    }
    // The first frame of a chunk holds the whole scene.
    let index = if rng.percent(30) {
        0
    } else {
        rng.below(lines.len())
    };
    let line = &mut lines[index];
    let start = line.find(['{', '[', '"']).unwrap_or(0);
    if let Ok(mut tree) = serde_json::from_str(&line[start..]) {
        json(&mut tree, rng);
        line.replace_range(start.., &tree.to_string());
    }
}
