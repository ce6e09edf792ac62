//! Says in words what an action is, as the hero sees things just before taking it.

use std::cmp::Ordering;

use super::names;
use crate::game::{Action, EnchantTarget, Hazard, ItemView, SeenMonster, View, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Id, ItemClass, TerrainFlags};
use crate::world::Slot;

/// A verb in the two forms that a review needs.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Verb {
    past: &'static str,
    gerund: &'static str,
}

const fn verb(past: &'static str, gerund: &'static str) -> Verb {
    Verb { past, gerund }
}

const STEP: Verb = verb("stepped", "stepping");
const ATTACK: Verb = verb("attacked", "attacking");
const ENCHANT: Verb = verb("enchanted", "enchanting");
const TAKE: Verb = verb("took", "taking");

/// An action in words, such as "attacked the ogre" or "attacking the ogre".
#[derive(Clone, Debug, PartialEq)]
pub struct ActionPhrase {
    verb: Verb,
    /// What follows the verb. It may be empty.
    rest: String,
}

impl ActionPhrase {
    pub fn of(action: &Action, view: View) -> Self {
        let item = |slot: &Slot| item_name(*slot, view);
        match action {
            Action::Move(dir) | Action::Walk(dir, _) => step_or_attack(*dir, view),
            Action::Wait => Self::new(verb("waited", "waiting"), ""),
            Action::Search => Self::new(verb("searched", "searching"), ""),
            Action::Close(dir) => {
                let door = format!("the door to the {}", compass(*dir));
                Self::new(verb("shut", "shutting"), door)
            }
            Action::PickUp => Self::new(verb("picked", "picking"), "up what lay there"),
            Action::Descend => Self::new(TAKE, "the stairs down"),
            Action::Ascend => Self::new(TAKE, "the stairs up"),
            Action::Use(slot) => Self::new(verb_of_use(view.item(*slot)), item(slot)),
            Action::Equip(slot) => Self::new(verb("equipped", "equipping"), item(slot)),
            Action::Unequip(slot) => Self::new(TAKE, format!("off {}", item(slot))),
            Action::Drop(slot) => Self::new(verb("dropped", "dropping"), item(slot)),
            Action::Throw(slot, aim) if view.ammunition() == Some(*slot) => {
                Self::new(verb("fired", "firing"), item(slot)).with_target("at", *aim, view)
            }
            Action::Throw(slot, aim) => {
                Self::new(verb("threw", "throwing"), item(slot)).with_target("at", *aim, view)
            }
            Action::Zap(slot, aim) => {
                Self::new(verb("zapped", "zapping"), item(slot)).with_target("at", *aim, view)
            }
            Action::Power(name, aim) => use_of_power(*name, *aim, view),
            Action::Perk(perk) => {
                let name = view.rules().perks.get(perk).map_or("", |perk| &perk.name);
                Self::new(TAKE, format!("the perk {name}"))
            }
            Action::Enchant(EnchantTarget::Item(slot)) => Self::new(ENCHANT, item(slot)),
            Action::Enchant(EnchantTarget::Power(name)) => {
                Self::new(ENCHANT, names::ability(*name))
            }
            Action::Call(slot, _) => Self::new(verb("named", "naming"), item(slot)),
            Action::Identify(slot) => Self::new(verb("identified", "identifying"), item(slot)),
            Action::Buy(_) => Self::new(verb("bought", "buying"), "an item"),
            Action::Pay(_) => Self::new(verb("paid", "paying"), "for a service"),
            Action::Abandon => Self::new(verb("gave", "giving"), "up"),
            Action::Cheat(_) => Self::new(verb("cheated", "cheating"), ""),
            Action::ApplyRules(_) => Self::new(verb("changed", "changing"), "the rules"),
        }
    }

    fn new(verb: Verb, rest: impl Into<String>) -> Self {
        let rest = rest.into();
        Self { verb, rest }
    }

    /// Adds who or what is aimed at, unless that is the hero.
    fn with_target(mut self, preposition: &str, aim: Pos, view: View) -> Self {
        if let Some(monster) = monster_name(aim, view) {
            self.rest += &format!(" {preposition} {monster}");
        } else if aim != view.pos() {
            self.rest += &format!(" {}", offset_name(view.pos(), aim));
        }
        self
    }

    pub fn is_step(&self) -> bool {
        self.verb == STEP
    }

    pub fn past(&self) -> String {
        self.with_verb(self.verb.past)
    }

    pub fn gerund(&self) -> String {
        self.with_verb(self.verb.gerund)
    }

    fn with_verb(&self, verb: &str) -> String {
        format!("{verb} {}", self.rest).trim_end().to_owned()
    }
}

fn step_or_attack(dir: Dir, view: View) -> ActionPhrase {
    let to = view.pos().step(dir);
    if let Some(enemy) = enemy_struck(dir, view) {
        return ActionPhrase::new(ATTACK, monster_name(enemy, view).unwrap_or_default());
    }
    if view.unseen_attacker() == Some(to) {
        return ActionPhrase::new(ATTACK, format!("something to the {}", compass(dir)));
    }

    let is_onto_mark = view.marked_cells().contains(&to);
    let ground = if let Some(terrain) = view.harm_at(to) {
        format!(" into the {}", view.rules().terrain[&terrain].name)
    } else if view.would_spring_trap_at(to) {
        " onto a trap".to_owned()
    } else if is_onto_mark && view.is_hero_marked() {
        between_marked_cells(dir, view)
    } else if is_onto_mark {
        " onto a marked cell".to_owned()
    } else if view.is_hero_marked() {
        " off the marked cell".to_owned()
    } else if let Some(terrain) = view.harm_at(view.pos()) {
        format!(" out of the {}", view.rules().terrain[&terrain].name)
    } else {
        relative_to_nearest_enemy(to, view)
    };
    let is_wet = |pos| view.terrain_flags(pos).contains(TerrainFlags::WET);
    let water = match (is_wet(view.pos()), is_wet(to)) {
        (false, true) if view.harm_at(to).is_none() => ", into the water",
        (true, false) => ", out of the water",
        _ => "",
    };
    ActionPhrase::new(STEP, format!("{}{ground}{water}", compass(dir)))
}

/// Where marks overlap, a step can leave one blow and stay under another.
fn between_marked_cells(dir: Dir, view: View) -> String {
    let after_step = view.forecast(&Action::Move(dir)).dangers;
    for danger in view.forecast(&Action::Wait).dangers {
        if let Hazard::Blow {
            ability: Some(ability),
            ..
        } = danger.hazard
            && danger.victim == Who::Hero
            && !after_step.contains(&danger)
        {
            return format!(" out of the way of the {}", names::ability(ability));
        }
    }
    " onto another marked cell".to_owned()
}

/// Returns where the enemy stands that a step this way attacks.
fn enemy_struck(dir: Dir, view: View) -> Option<Pos> {
    let hero = view.pos();
    let reaches_ahead = view.strikes_ahead(dir);
    let mut enemies = view.targets().into_iter().map(|enemy| enemy.pos);
    enemies.find(|&pos| {
        let is_in_line =
            pos.x == hero.x || pos.y == hero.y || (pos.x - hero.x).abs() == (pos.y - hero.y).abs();
        let is_ahead = is_in_line && hero.toward(pos) == Some(dir);
        is_ahead && (reaches_ahead || hero.distance(pos) == 1)
    })
}

fn relative_to_nearest_enemy(to: Pos, view: View) -> String {
    let Some(&enemy) = view.targets().first() else {
        return String::new();
    };
    let name = plain_name(&enemy, view);
    match to.distance(enemy.pos).cmp(&view.pos().distance(enemy.pos)) {
        Ordering::Less => format!(" towards {name}"),
        Ordering::Equal => String::new(),
        Ordering::Greater => format!(" away from {name}"),
    }
}

fn use_of_power(name: Id, aim: Pos, view: View) -> ActionPhrase {
    let phrase = ActionPhrase::new(verb("used", "using"), names::ability(name));
    let mut powers = view.powers().into_iter();
    if powers.any(|power| power.name == name && power.ability.shape.is_aimed()) {
        phrase.with_target("on", aim, view)
    } else {
        phrase
    }
}

fn verb_of_use(item: Option<ItemView>) -> Verb {
    match item.map(|item| item.class) {
        Some(ItemClass::Potion) => verb("drank", "drinking"),
        Some(ItemClass::Scroll) => verb("read", "reading"),
        _ => verb("ate", "eating"),
    }
}

fn item_name(slot: Slot, view: View) -> String {
    let Some(item) = view.item(slot) else {
        return "an item".to_owned();
    };
    let name = names::single_item(item, view.rules());
    if item.kind.is_some() {
        format!("your {name}")
    } else {
        format!("the unknown {name}")
    }
}

/// Names the monster at `pos`, with where it stands if there is another of its kind.
fn monster_name(pos: Pos, view: View) -> Option<String> {
    let monsters = view.monsters();
    let monster = monsters.iter().find(|monster| monster.pos == pos)?;
    let name = plain_name(monster, view);
    let of_its_kind = monsters.iter().filter(|other| other.kind == monster.kind);
    if of_its_kind.count() > 1 {
        Some(format!("{name} {}", offset_name(view.pos(), pos)))
    } else {
        Some(name)
    }
}

fn plain_name(monster: &SeenMonster, view: View) -> String {
    names::the_creature(Who::Monster(monster.kind, monster.pos), view.rules())
}

/// Says "to the north-east" for an adjacent cell, and "3 north, 1 east" for any other.
fn offset_name(from: Pos, to: Pos) -> String {
    if from.distance(to) == 1
        && let Some(dir) = from.toward(to)
    {
        return format!("to the {}", compass(dir));
    }
    let distances = [
        (from.y - to.y, Dir::Up),
        (to.y - from.y, Dir::Down),
        (to.x - from.x, Dir::Right),
        (from.x - to.x, Dir::Left),
    ];
    let parts: Vec<String> = distances
        .into_iter()
        .filter(|&(cells, _)| cells > 0)
        .map(|(cells, dir)| format!("{cells} {}", compass(dir)))
        .collect();
    parts.join(" and ")
}

/// "Up" and "down" would be taken for stairs, so directions have the names of the compass.
fn compass(dir: Dir) -> &'static str {
    match dir {
        Dir::Left => "west",
        Dir::Right => "east",
        Dir::Up => "north",
        Dir::Down => "south",
        Dir::UpLeft => "north-west",
        Dir::UpRight => "north-east",
        Dir::DownLeft => "south-west",
        Dir::DownRight => "south-east",
    }
}
