//! Reads pages of text, a part at a time. Charts, glyphs and the map's legend are left out.

use super::reading::Reading;
use super::words::with_full_stop;
use crate::input::{Keymap, LogCommand, Scroll};
use crate::scene::Scene;
use crate::screen::{Compass, Ending, KeyHelp, Page, PageBlock, PageBody, ScrollWindow, TextSpan};
use crate::text::{capitalized, surroundings};

/// This many lines are read before the player is asked whether to go on.
const LINES_PER_PART: usize = 16;

pub fn reading(page: &Page, keymap: &Keymap) -> Reading {
    let mut lines = match &page.body {
        PageBody::Text { blocks, .. } => blocks.iter().flat_map(block_lines).collect(),
        PageBody::Ending(ending) => ending_lines(ending),
        PageBody::InView(scene) => scene_lines(scene),
    };
    lines.retain(|line| !line.trim().is_empty());
    let window = ScrollWindow {
        top: page.top,
        shown: LINES_PER_PART,
        total: lines.len(),
    };

    let mut reading = Reading::titled(page.title);
    let part = lines.iter().skip(window.top).take(window.shown);
    reading.body = part.map(|line| with_full_stop(line)).collect();
    if window.top < window.last_top() {
        let key = keymap.key_to_speak(LogCommand::Scroll(Scroll::PageDown));
        reading.more = key.map(|key| format!("Press {} for more.", key.spoken_name()));
    }
    reading.window = Some(window);
    reading
}

fn block_lines(block: &PageBlock) -> Vec<String> {
    match block {
        PageBlock::Gap | PageBlock::Legend(_) => Vec::new(),
        PageBlock::Line(spans) => vec![spans.iter().map(span_text).collect()],
        PageBlock::Paragraph(text, _) | PageBlock::IconParagraph(_, text) => vec![text.clone()],
        PageBlock::Compasses(compasses) => compasses.iter().map(compass_line).collect(),
        PageBlock::Keys(commands) => commands.iter().filter_map(key_line).collect(),
    }
}

fn span_text(span: &TextSpan) -> &str {
    match span {
        TextSpan::Text(text, _) => text,
        TextSpan::Icon(_) => "",
    }
}

fn compass_line(compass: &Compass) -> String {
    let keys: Vec<String> = compass
        .keys
        .iter()
        .map(|&(dir, key)| format!("{} {}", surroundings::direction(dir), key.spoken_name()))
        .collect();
    format!("{}: {}", capitalized(compass.title), keys.join(", "))
}

fn key_line(command: &KeyHelp) -> Option<String> {
    let suitable = command.keys.iter().find(|key| key.suits_screen_reader());
    let key = suitable.or(command.keys.first())?;
    Some(format!("{}: {}", command.description, key.spoken_name()))
}

fn ending_lines(ending: &Ending) -> Vec<String> {
    let summary = &ending.summary;
    let mut score = format!("Score {}", summary.score);
    if !ending.rank.is_empty() {
        score += &format!(", {}", ending.rank);
    }
    let mut lines = vec![summary.ending.clone(), score, summary.facts.clone()];
    for section in &ending.review {
        lines.push(format!("{}:", section.title));
        lines.extend(section.rows_in_words());
    }
    lines.extend([summary.kills.clone(), ending.note.clone()]);
    lines
}

fn scene_lines(scene: &Scene) -> Vec<String> {
    let monsters = scene.monsters.iter();
    let mut lines: Vec<String> = monsters
        .map(|monster| scene.monster_in_words(monster))
        .collect();
    let mut things: Vec<_> = scene.things.iter().collect();
    things.retain(|thing| scene.known_map.is_in_sight(thing.pos));
    things.sort_by_key(|thing| thing.pos.distance(scene.hero_pos));
    for thing in things {
        let offset = surroundings::offset(scene.hero_pos, thing.pos);
        lines.push(format!("{}, {offset}", capitalized(&thing.name)));
    }
    lines.push(format!("Your gear: {}", scene.gear.join(", ")));
    lines
}

/// Says how far the known part of the floor reaches, in place of a picture of it.
pub fn overview(scene: &Scene) -> Reading {
    let known_map = &scene.known_map;
    let hero = scene.hero_pos;
    let mut reach = [0; 4];
    for pos in known_map.bounds().cells() {
        if known_map.tile(pos).is_open() {
            let distances = [
                hero.y - pos.y,
                pos.x - hero.x,
                pos.y - hero.y,
                hero.x - pos.x,
            ];
            for (furthest, distance) in reach.iter_mut().zip(distances) {
                *furthest = distance.max(*furthest);
            }
        }
    }
    let [north, east, south, west] = reach;
    let mut reading = Reading::titled(&format!("Floor {}", scene.depth));
    reading.body.push(format!(
        "What you know of it reaches {north} north, {east} east, {south} south and {west} west."
    ));
    reading
}
