//! Tells what has changed in a live run, the urgent first.

use std::collections::BTreeSet;

use super::news::{self, Bookmark, NewsItem};
use super::words::with_full_stop;
use crate::game::{SeenMonster, View};
use crate::grid::Pos;
use crate::rules::{Id, TerrainKind, TerrainRole};
use crate::scene::Scene;
use crate::screen::{Dashboard, StatusTone};
use crate::text::surroundings::{self, Listed};
use crate::text::{MessageKind, capitalized, names};
use crate::world::Mood;

/// At most this many new monsters, and as many new things, are told with their places.
const MAX_SIGHTINGS: usize = 3;
/// The moves of this many of the nearest enemies are told.
const MAX_FOLLOWED_ENEMIES: usize = 2;

/// What the listener has been told of the run.
#[derive(Default)]
pub struct TurnSpeaker {
    bookmark: Option<Bookmark>,
    floor: FloorMemory,
    unready_powers: Vec<Id>,
    alert: Option<&'static str>,
    harm: Option<(u64, String)>,
    /// The ways in which enemies have missed the hero in this fight.
    misses: BTreeSet<String>,
    tips: BTreeSet<String>,
}

/// What the listener has been told of the present floor.
#[derive(Default)]
struct FloorMemory {
    depth: u32,
    monsters: Vec<SeenMonster>,
    hero_pos: Pos,
    /// The cells of the items and landmarks.
    things: BTreeSet<Pos>,
    ground: Option<String>,
}

impl TurnSpeaker {
    /// Returns one line, or `None` if nothing is worth telling.
    pub fn tell(&mut self, dashboard: &Dashboard) -> Option<String> {
        let view = dashboard.view?;
        let is_same_run = self
            .bookmark
            .as_ref()
            .is_some_and(|mark| mark.is_in(dashboard.log));
        if !is_same_run {
            *self = Self {
                tips: std::mem::take(&mut self.tips),
                ..Self::default()
            };
        }
        let has_arrived = self.floor.depth != view.depth();
        if has_arrived {
            self.floor = FloorMemory {
                depth: view.depth(),
                ..FloorMemory::default()
            };
        }
        let mut news = news::since(self.bookmark.as_ref(), dashboard.log);
        self.bookmark = Bookmark::at_end(dashboard.log);
        // A sighting is told below, with its place.
        news.retain(|item| !item.is_sighting());

        let mut sentences = Vec::new();
        let status = &dashboard.status;
        let is_resumed = !is_same_run && view.turn() > 0;
        if is_resumed {
            news.clear();
            sentences.push(status.text.clone());
            sentences.push(dashboard.scene.status_in_words());
        }

        sentences.extend(take_health_changes(&mut news, view));
        sentences.extend(self.new_alert(dashboard));
        sentences.extend(take_texts(&mut news, MessageKind::Floor));
        if view.outcome().is_some() {
            sentences.extend(news.iter().map(NewsItem::text));
        } else {
            sentences.extend(self.new_harm(view));
            if view.is_hero_marked() {
                sentences.extend(take_texts(&mut news, MessageKind::Danger));
            }
            let monsters = monsters_to_follow(view);
            // After a kill, a newcomer who was told first would be taken for the one who died.
            let newcomers = self.floor.new_monsters(&monsters, view);
            let has_kill = news
                .iter()
                .any(|item| item.message.kind == MessageKind::Kill);
            let gold = news::take_gold(&mut news);
            let known_misses = self.take_known_misses(&mut news, &monsters);
            let told = news.iter().map(NewsItem::text);
            if has_kill {
                sentences.extend(told.chain(newcomers));
            } else {
                sentences.extend(newcomers.into_iter().chain(told));
            }
            sentences.extend(gold);
            sentences.extend(self.floor.last_enemy_gone(&monsters, view));
            sentences.extend(
                self.floor
                    .changed_monsters(&monsters, view, dashboard.scene),
            );
            sentences.extend(self.newly_ready_powers(view));
            // Silence would suggest that the fight is over.
            if sentences.is_empty() {
                sentences.extend(known_misses);
            }
            let is_quiet = sentences.is_empty() && status.text.is_empty();
            if let Some(ground) = self.floor.new_ground(view) {
                let is_worth_telling = match ground.role {
                    TerrainRole::Doorway => is_quiet,
                    TerrainRole::StairsUp => !has_arrived,
                    _ => true,
                };
                if is_worth_telling {
                    sentences.push(format!("{} here.", capitalized(&ground.name)));
                }
            }
            sentences.extend(self.floor.new_things(&monsters, view));
            self.floor.monsters = monsters;
            self.floor.hero_pos = view.pos();
        }

        // The status line may only repeat the log, and at the start only the welcome.
        let is_repeat = matches!(status.tone, StatusTone::Message(_))
            || sentences.iter().any(|said| said.contains(&status.text));
        if !is_repeat && !status.text.is_empty() {
            sentences.push(status.text.clone());
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Returns the dashboard's tip, unless it has been heard already.
    pub fn new_tip(&mut self, dashboard: &Dashboard) -> Option<String> {
        let tip = dashboard.tip.as_ref()?;
        self.tips.insert(tip.clone()).then(|| tip.clone())
    }

    fn new_alert(&mut self, dashboard: &Dashboard) -> Option<String> {
        let before = std::mem::replace(&mut self.alert, dashboard.alert);
        let alert = self.alert.filter(|&alert| Some(alert) != before)?;
        // Synthesizers spell out words in capitals.
        let words = capitalized(&alert.to_lowercase().replace("hp", "health"));
        Some(format!("{words}!"))
    }

    /// Warns of a mark or of harmful ground, once for each turn.
    fn new_harm(&mut self, view: View) -> Option<String> {
        let harm = surroundings::harm_here(view).map(|warning| (view.turn(), warning));
        if harm == self.harm {
            return None;
        }
        self.harm = harm;
        self.harm.as_ref().map(|(_, warning)| warning.clone())
    }

    /// Takes the misses that have been heard already in this fight out of `news`.
    fn take_known_misses(
        &mut self,
        news: &mut Vec<NewsItem>,
        monsters: &[SeenMonster],
    ) -> Vec<String> {
        if monsters.is_empty() {
            self.misses.clear();
        }
        let known = news.extract_if(.., |item| {
            item.is_miss_of_hero() && !self.misses.insert(item.message.text.to_string())
        });
        known.map(|item| item.text()).collect()
    }

    fn newly_ready_powers(&mut self, view: View) -> Vec<String> {
        let mut sentences = Vec::new();
        let were_unready = std::mem::take(&mut self.unready_powers);
        for power in view.powers() {
            if power.recharge_needed > 0 {
                self.unready_powers.push(power.name);
            } else if were_unready.contains(&power.name) {
                sentences.push(capitalized(&format!(
                    "{} ready.",
                    names::ability(power.name)
                )));
            }
        }
        sentences
    }
}

impl FloorMemory {
    fn as_last_told(&self, monster: &SeenMonster) -> Option<&SeenMonster> {
        self.monsters.iter().find(|known| known.id == monster.id)
    }

    fn new_monsters(&self, monsters: &[SeenMonster], view: View) -> Vec<String> {
        let new = monsters
            .iter()
            .filter(|monster| self.as_last_told(monster).is_none());
        sightings(
            new.map(|monster| surroundings::monster(monster, view))
                .collect(),
        )
    }

    /// Tells where the nearest waking enemies have got to, whose health has changed much, and who
    /// has begun a new phase.
    fn changed_monsters(&self, monsters: &[SeenMonster], view: View, scene: &Scene) -> Vec<String> {
        let is_nearest_gone = self
            .monsters
            .first()
            .is_some_and(|nearest| monsters.iter().all(|monster| monster.id != nearest.id));
        let mut sentences = Vec::new();
        let mut followed = 0;
        for monster in monsters.iter().filter(|monster| !monster.is_ally) {
            let is_awake = monster.mood != Mood::Asleep;
            let is_adjacent = monster.pos.distance(view.pos()) == 1;
            // A sleeper matters only as the nearest thing to creep up on.
            let is_followed =
                is_adjacent || followed == 0 || (is_awake && followed < MAX_FOLLOWED_ENEMIES);
            let is_next_in_line = is_nearest_gone && followed == 0;
            followed += usize::from(is_followed);
            let Some(before) = self.as_last_told(monster) else {
                continue;
            };

            let offset = surroundings::offset(view.pos(), monster.pos);
            let has_moved = offset != surroundings::offset(self.hero_pos, before.pos);
            let health = surroundings::health(monster.health_percent);
            let is_health_new =
                health.is_some() && health != surroundings::health(before.health_percent);
            let has_twin = monsters
                .iter()
                .any(|other| other.kind == monster.kind && other.id != monster.id);

            let mut changes = Vec::new();
            if is_next_in_line || (is_followed && has_moved) || (is_health_new && has_twin) {
                changes.push(offset);
            }
            if is_health_new {
                changes.extend(health.map(str::to_owned));
            }
            if monster.phases_begun != before.phases_begun {
                changes.extend(phase_at(monster.pos, scene));
            }
            if !changes.is_empty() {
                let name = capitalized(&view.rules().monsters[&monster.kind].name);
                sentences.push(format!("{name}, {}.", changes.join(", ")));
            }
        }
        sentences
    }

    /// After a long walk it goes without saying that the enemies are left behind.
    fn last_enemy_gone(&self, monsters: &[SeenMonster], view: View) -> Option<String> {
        let has_enemy = |monsters: &[SeenMonster]| monsters.iter().any(|monster| !monster.is_ally);
        let is_gone = has_enemy(&self.monsters) && !has_enemy(monsters);
        let has_walked_far = view.pos().distance(self.hero_pos) > 1;
        (is_gone && !has_walked_far).then(|| "No enemy in view.".to_owned())
    }

    /// Returns the ground that the hero has stepped onto, unless it is plain or harmful.
    fn new_ground<'a>(&mut self, view: View<'a>) -> Option<&'a TerrainKind> {
        let ground = surroundings::notable_ground(view.pos(), view);
        let name = ground.map(|kind| kind.name.clone());
        let before = std::mem::replace(&mut self.ground, name);
        if self.ground == before || view.harm_at(view.pos()).is_some() {
            return None;
        }
        ground
    }

    /// Names new landmarks and items. In a fight they wait until it is over.
    fn new_things(&mut self, monsters: &[SeenMonster], view: View) -> Vec<String> {
        if monsters
            .iter()
            .any(|monster| !monster.is_ally && monster.mood == Mood::Hunting)
        {
            return Vec::new();
        }
        let mut things = surroundings::landmarks(view);
        things.extend(surroundings::items(view));
        let cells = things.iter().map(|thing| thing.pos).collect();
        let known = std::mem::replace(&mut self.things, cells);
        things.retain(|thing| !known.contains(&thing.pos) && thing.pos != view.pos());
        things.dedup_by(|next, thing| next.text == thing.text);
        sightings(things)
    }
}

/// Returns the enemies and captives in view, nearest first.
fn monsters_to_follow(view: View) -> Vec<SeenMonster> {
    let mut monsters = view.targets();
    let all = view.monsters().into_iter();
    monsters.extend(all.filter(|seen| seen.is_ally && seen.in_sight && seen.mood == Mood::Captive));
    monsters
}

/// "phase 2 of 3".
fn phase_at(pos: Pos, scene: &Scene) -> Option<String> {
    let monster = scene.monsters.iter().find(|monster| monster.pos == pos)?;
    let phase = monster.phase.as_ref()?;
    Some(format!("phase {} of {}", phase.number, phase.count))
}

fn sightings(new: Vec<Listed>) -> Vec<String> {
    let named = new.iter().take(MAX_SIGHTINGS);
    let mut sentences: Vec<String> = named
        .map(|thing| with_full_stop(&capitalized(&thing.text)))
        .collect();
    if new.len() > MAX_SIGHTINGS {
        let mut names: Vec<&str> = new[MAX_SIGHTINGS..]
            .iter()
            .map(|thing| thing.name.as_str())
            .collect();
        names.sort_unstable();
        names.dedup();
        sentences.push(format!("Further off: {}.", names.join(", ")));
    }
    sentences
}

/// Takes the wounds and the healing out of `news`, and ends them with the health that they leave.
fn take_health_changes(news: &mut Vec<NewsItem>, view: View) -> Vec<String> {
    // What led to the healing stays before it, so that the sum is heard in its order.
    let last_healing = news.iter().rposition(NewsItem::is_healing);
    let up_to_healing = news.drain(..last_healing.map_or(0, |index| index + 1));
    let mut sentences: Vec<String> = up_to_healing.map(|item| item.text()).collect();
    sentences.extend(take_texts(news, MessageKind::Wound));
    if !sentences.is_empty() {
        sentences.push(format!("{} HP left.", view.hero().hp.max(0)));
    }
    sentences
}

/// Takes the messages of one kind out of `news`.
fn take_texts(news: &mut Vec<NewsItem>, kind: MessageKind) -> Vec<String> {
    let taken = news.extract_if(.., |item| item.message.kind == kind);
    taken.map(|item| item.text()).collect()
}
