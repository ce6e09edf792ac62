//! Says whether the hero's cell is safe, and which steps are.

use super::{direction, notable_ground, offset};
use crate::game::{Action, Hazard, View};
use crate::grid::{Dir, Pos};
use crate::text::capitalized;

/// The directions, clockwise from north.
const COMPASS: [Dir; 8] = [
    Dir::Up,
    Dir::UpRight,
    Dir::Right,
    Dir::DownRight,
    Dir::Down,
    Dir::DownLeft,
    Dir::Left,
    Dir::UpLeft,
];

/// How a hero who stands on a mark or on harmful ground can get away.
#[derive(Clone, Debug, PartialEq)]
pub enum WayOut {
    /// These steps are safe. The first leads furthest from the harm.
    Steps(Vec<Dir>),
    /// No step is safe, and this is the nearest clear ground.
    Refuge(Pos),
    None,
}

/// Finds the best way out of the hero's cell. Steps onto clear ground come before those onto a
/// cell whose blow falls later.
pub fn way_out(view: View) -> WayOut {
    let marked = view.marked_cells();
    let steps = sort_steps(&view.safe_steps(), &marked, view);
    if !steps.clear.is_empty() {
        WayOut::Steps(steps.clear)
    } else if !steps.still_marked.is_empty() {
        WayOut::Steps(steps.still_marked)
    } else {
        nearest_refuge(&marked, view).map_or(WayOut::None, WayOut::Refuge)
    }
}

/// Says what threatens the hero's cell and how to leave it, or returns `None` if nothing does.
pub fn harm_here(view: View) -> Option<String> {
    let harm = if view.max_damage_of_marks() >= view.hero().hp.max(1) {
        "You are on a mark, and the blow could kill you.".to_owned()
    } else if view.is_hero_marked() {
        "You are on a mark.".to_owned()
    } else {
        let terrain = view.harm_at(view.pos())?;
        format!("You are in {}.", view.rules().terrain[&terrain].name)
    };
    Some(format!("{harm} {}", ways_out(&view.safe_steps(), view)))
}

/// Says what each of the eight steps would meet. Walls go without saying.
pub fn safe_steps(view: View) -> String {
    let safe = view.safe_steps();
    let mut sentences = vec![harm_here(view).unwrap_or_else(|| ways_out(&safe, view))];

    let mut obstacles: Vec<(String, Vec<Dir>)> = Vec::new();
    for dir in COMPASS.into_iter().filter(|dir| !safe.contains(dir)) {
        let Some(name) = obstacle(dir, view) else {
            continue;
        };
        match obstacles.iter_mut().find(|(known, _)| *known == name) {
            Some((_, dirs)) => dirs.push(dir),
            None => obstacles.push((name, vec![dir])),
        }
    }
    for (name, dirs) in obstacles {
        sentences.push(format!("{}: {}.", capitalized(&name), directions(&dirs)));
    }
    sentences.join(" ")
}

/// Lists the `safe` steps in two groups: those that leave the marked cells, and those that
/// stay under a blow which is not yet due.
fn ways_out(safe: &[Dir], view: View) -> String {
    let marked = view.marked_cells();
    let SortedSteps {
        clear,
        still_marked,
    } = sort_steps(safe, &marked, view);

    let mut sentences = Vec::new();
    if !clear.is_empty() {
        sentences.push(format!("Safe: {}.", directions(&clear)));
    }
    if !still_marked.is_empty() {
        sentences.push(format!("Marked for later: {}.", directions(&still_marked)));
    }
    if safe.is_empty() {
        sentences.push("No step is safe.".to_owned());
    }
    if clear.is_empty()
        && is_in_harm(view)
        && let Some(refuge) = nearest_refuge(&marked, view)
    {
        sentences.push(format!("Clear ground: {}.", offset(view.pos(), refuge)));
    }
    sentences.join(" ")
}

fn is_in_harm(view: View) -> bool {
    view.is_hero_marked() || view.harm_at(view.pos()).is_some()
}

/// Safe steps in two groups, each in the order in which to offer them.
struct SortedSteps {
    /// These leave the marked cells.
    clear: Vec<Dir>,
    /// These stay under a blow which is not yet due.
    still_marked: Vec<Dir>,
}

fn sort_steps(safe: &[Dir], marked: &[Pos], view: View) -> SortedSteps {
    let mut steps = COMPASS.to_vec();
    steps.retain(|dir| safe.contains(dir));
    // Fire and gas spread, so the step that leads furthest from the harm comes first.
    if is_in_harm(view) {
        steps.sort_by_key(|&dir| harm_around(view.pos().step(dir), marked, view));
    }
    let is_marked = |dir: &Dir| marked.contains(&view.pos().step(*dir));
    let (still_marked, clear) = steps.into_iter().partition(is_marked);
    SortedSteps {
        clear,
        still_marked,
    }
}

/// Counts the marked and harmful cells beside `pos`.
fn harm_around(pos: Pos, marked: &[Pos], view: View) -> usize {
    let is_harmful = |cell: &Pos| marked.contains(cell) || view.harm_at(*cell).is_some();
    pos.neighbors().into_iter().filter(is_harmful).count()
}

fn directions(dirs: &[Dir]) -> String {
    if dirs.len() == COMPASS.len() {
        return "every way".to_owned();
    }
    let names: Vec<&str> = dirs.iter().copied().map(direction).collect();
    names.join(", ")
}

/// Returns the nearest free cell in sight that is neither marked nor harmful. The adjacent
/// cells are left out, since none of them is a safe step.
fn nearest_refuge(marked: &[Pos], view: View) -> Option<Pos> {
    let monsters = view.monsters();
    let is_refuge = |pos: &Pos| {
        pos.distance(view.pos()) > 1
            && view.known_map().is_in_sight(*pos)
            && view.is_safe_ground(*pos)
            && !marked.contains(pos)
            && monsters.iter().all(|monster| monster.pos != *pos)
    };
    let cells = view.known_map().bounds().cells();
    cells
        .filter(is_refuge)
        .min_by_key(|pos| (pos.distance(view.pos()), pos.distance_squared(view.pos())))
}

/// Names what makes a step unsafe or impossible, unless that is a wall.
fn obstacle(dir: Dir, view: View) -> Option<String> {
    let rules = view.rules();
    let pos = view.pos().step(dir);
    if let Some(monster) = view.monsters().iter().find(|monster| monster.pos == pos) {
        return Some(rules.monsters[&monster.kind].name.clone());
    }
    if view.known_map().tile(pos).is_open() {
        let forecast = view.forecast(&Action::Move(dir));
        // The step would not move the hero, so there is nothing to name.
        if forecast.destination == Some(view.pos()) {
            return None;
        }
        for danger in forecast.dangers {
            match danger.hazard {
                _ if danger.needs_stumble => return Some("you may stumble into harm".to_owned()),
                Hazard::Terrain(id) => return Some(rules.terrain[&id].name.clone()),
                Hazard::Trap(id) => return Some(rules.traps[&id].name.clone()),
                Hazard::Blow { .. } => return Some("marked".to_owned()),
                Hazard::OwnAttack | Hazard::SideEffect | Hazard::Burning | Hazard::Hunger => {}
            }
        }
    }
    notable_ground(pos, view).map(|kind| kind.name.clone())
}
