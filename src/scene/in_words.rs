//! Tells a scene in words, for a player who cannot see the dashboard.

use super::{Attitude, Scene, SceneMonster};
use crate::text::{capitalized, counted, surroundings};

impl Scene {
    /// Tells what the stats bar shows, the most urgent first.
    pub fn status_in_words(&self) -> String {
        let stats = self.stats;
        let mut sentences = vec![format!("{} of {} HP", stats.hp, stats.max_hp)];
        for badge in &self.badges {
            sentences.push(match badge.until {
                Some(until) => {
                    let turns = counted(until.saturating_sub(self.turn), "turn");
                    format!("{} for {turns}", badge.name)
                }
                None => badge.name.clone(),
            });
        }
        for meter in &self.meters {
            sentences.push(format!("{} {}", meter.name, meter.value));
        }
        sentences.push(format!(
            "floor {}, level {}, {} gold, armor {}, strength {}, turn {}",
            self.depth, stats.level, stats.gold, stats.armor, stats.strength, self.turn
        ));
        let sentences: Vec<String> = sentences.iter().map(|text| capitalized(text)).collect();
        sentences.join(". ") + "."
    }

    /// "Goblin, 3 north 1 east, hunting, half health."
    pub fn monster_in_words(&self, monster: &SceneMonster) -> String {
        let offset = surroundings::offset(self.hero_pos, monster.pos);
        let state = match monster.attitude {
            Attitude::Striking => "about to strike",
            _ => &monster.state,
        };
        let mut parts = vec![monster.name.as_str(), &offset, state];
        parts.extend(surroundings::health(monster.health_percent));
        capitalized(&parts.join(", ")) + "."
    }
}
