//! Tells a moment of a recording.

use super::news;
use super::words::with_full_stop;
use crate::screen::Dashboard;
use crate::text::capitalized;

const MAX_MONSTERS: usize = 3;

/// Remembers what it last said, to say each part again only when it has changed.
#[derive(Default)]
pub struct PastSpeaker {
    step: Option<u64>,
    speed: String,
    status: String,
}

impl PastSpeaker {
    pub fn tell(&mut self, dashboard: &Dashboard) -> Vec<String> {
        let mut lines = Vec::new();
        if dashboard.status.text != self.status {
            self.status.clone_from(&dashboard.status.text);
            lines.push(self.status.clone());
        }
        if let Some(timeline) = &dashboard.timeline
            && timeline.speed != self.speed
        {
            self.speed.clone_from(&timeline.speed);
            lines.push(with_full_stop(&capitalized(&self.speed)));
        }
        let step = Some(dashboard.log.news_from);
        if step != self.step {
            self.step = step;
            lines.push(moment(dashboard));
        }
        lines
    }
}

pub fn moment(dashboard: &Dashboard) -> String {
    let scene = dashboard.scene;
    let mut sentences = vec![format!("Turn {}.", scene.turn)];
    sentences.extend(
        news::since(None, dashboard.log)
            .iter()
            .map(|item| item.text()),
    );
    sentences.extend(situation(dashboard));
    sentences.join(" ")
}

/// Tells of the hero's health and the nearest monsters, unless all was calm.
pub fn situation(dashboard: &Dashboard) -> Vec<String> {
    let scene = dashboard.scene;
    let mut sentences = Vec::new();
    if !scene.monsters.is_empty() || scene.is_hero_in_harm() || dashboard.damage_taken > 0 {
        sentences.push(format!("{} of {} HP.", scene.stats.hp, scene.stats.max_hp));
    }
    if scene.is_hero_marked() {
        sentences.push("You were on a mark.".to_owned());
    }
    if let Some(hazard) = &scene.hazard {
        sentences.push(format!("You were in {hazard}."));
    }
    let nearest = scene.monsters.iter().take(MAX_MONSTERS);
    sentences.extend(nearest.map(|monster| scene.monster_in_words(monster)));
    sentences
}
