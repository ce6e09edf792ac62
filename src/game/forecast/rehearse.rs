//! Plays an action on the known game, and reads the forecast from the notes.

use std::collections::BTreeSet;

use super::{Danger, Forecast, Futility, Hazard, known_game};
use crate::game::action::Action;
use crate::game::event::{Cause, Means, Who};
use crate::game::query::{perception, projectiles, stats};
use crate::game::state::{Game, HERO, Harm, Luck, Rehearsal};
use crate::game::view::View;
use crate::grid::Pos;
use crate::rules::{Condition, Trigger};
use crate::world::ActorId;

/// Rehearses the action with all the luck, and again with none if that could differ. A stun that
/// may miss does not make it safe to stand under a blow.
pub fn forecast(view: View, known: &Game, action: &Action) -> Forecast {
    if uses_unknown_item(view, action) {
        return forecast_unknown_item(view, known, action);
    }
    let lucky = Take::play(
        known,
        action,
        Luck::AllThatCanHappen,
        Luck::AllThatCanHappen,
    );
    let Some(lucky) = lucky else {
        // The rules refuse it, so it takes no time.
        return Forecast::uneventful(view.pos());
    };

    let mut forecast = Forecast {
        destination: lucky.destination(),
        cells: without_repeats(lucky.action_notes.cells.clone()),
        struck: struck_cells(known, &lucky.action_notes),
        dangers: Vec::new(),
        lingers_on_mark: lucky.lingers_on_mark(known),
        futility: futility(known, &lucky.action_notes),
    };
    add_dangers(&mut forecast, view, known, action, &lucky);

    if lucky.action_notes.has_used_luck
        && let Some(unlucky) = Take::play(
            known,
            action,
            Luck::OnlyWhatMustHappen,
            Luck::AllThatCanHappen,
        )
    {
        add_dangers(&mut forecast, view, known, action, &unlucky);
    }
    // A fire that is sure to spread may burn away a danger that would otherwise be left to strike.
    if lucky.later_notes.has_used_luck
        && lucky.later_notes.has_terrain_acted
        && let Some(calm) = Take::play(
            known,
            action,
            Luck::AllThatCanHappen,
            Luck::OnlyWhatMustHappen,
        )
    {
        add_dangers(&mut forecast, view, known, action, &calm);
    }
    if could_a_kill_matter(known, &lucky)
        && let Some(killing) = Take::play(
            &with_frail_enemies(known),
            action,
            Luck::AllThatCanHappen,
            Luck::AllThatCanHappen,
        )
    {
        add_dangers(&mut forecast, view, known, action, &killing);
    }
    forecast
}

/// Whether a kill would set off an ability of the hero's, or clear the way for one of the terrain's.
fn could_a_kill_matter(known: &Game, take: &Take) -> bool {
    take.action_notes.has_terrain_acted
        || take.later_notes.has_terrain_acted
        || !stats::abilities_with(known, &known.rules, HERO, Trigger::Kill).is_empty()
}

/// Returns a copy in which any wound kills an enemy.
fn with_frail_enemies(known: &Game) -> Game {
    let mut frail = known.clone();
    for monster in frail.level.monsters.iter_mut() {
        if !monster.is_ally() {
            monster.body.hp = 1;
            // This keeps the kill from giving experience.
            monster.is_conjured = true;
        }
    }
    frail
}

/// One playing of an action, and of the time that passes after it.
struct Take {
    /// The game when the hero could act again.
    game: Game,
    hero_after_action: Pos,
    /// The allies that the action itself has moved, or changed the ground under.
    disturbed_allies: Vec<ActorId>,
    action_notes: Rehearsal,
    later_notes: Rehearsal,
}

impl Take {
    /// Returns `None` if the rules refuse the action. `later_luck` is for the time that passes after it.
    fn play(known: &Game, action: &Action, luck: Luck, later_luck: Luck) -> Option<Self> {
        let mut game = known.clone();
        game.rehearsal = Some(Rehearsal {
            luck,
            ..Rehearsal::default()
        });
        let cost = game.take_action(action.clone()).ok()?;

        let action_notes = game.rehearsal.replace(Rehearsal {
            luck: later_luck,
            ..Rehearsal::default()
        })?;
        let hero_after_action = game.hero.body.pos;
        let disturbed_allies = disturbed_allies(known, &game);
        if !action_notes.lands_at_random {
            game.let_time_pass(cost);
        }
        let later_notes = game.rehearsal.take()?;
        Some(Self {
            game,
            hero_after_action,
            disturbed_allies,
            action_notes,
            later_notes,
        })
    }

    fn lingers_on_mark(&self, before: &Game) -> bool {
        self.game.turn > before.turn
            && self.game.hero.body.pos == before.hero.body.pos
            && self.game.view().is_hero_marked()
    }

    fn destination(&self) -> Option<Pos> {
        if self.action_notes.lands_at_random {
            None
        } else {
            Some(self.hero_after_action)
        }
    }
}

fn disturbed_allies(before: &Game, after: &Game) -> Vec<ActorId> {
    let mut disturbed = Vec::new();
    for ally in before.living_monsters().filter(|monster| monster.is_ally()) {
        let pos = ally.body.pos;
        let has_moved = after.pos_of(ally.id) != pos;
        if has_moved || after.level.map.cell(pos) != before.level.map.cell(pos) {
            disturbed.push(ally.id);
        }
    }
    disturbed
}

fn add_dangers(forecast: &mut Forecast, view: View, known: &Game, action: &Action, take: &Take) {
    let mut add = |victim: ActorId, hazard: Hazard| {
        let victim = perception::who(known, victim);
        forecast.add_danger(Danger {
            victim,
            hazard,
            needs_stumble: false,
        });
    };
    let is_ally = |actor: ActorId| {
        let monster = known.level.monsters.living(actor);
        monster.is_some_and(|monster| monster.is_ally())
    };

    for harm in &take.action_notes.harms {
        if harm.victim == HERO && matches!(action, Action::Pay(_)) {
            add(HERO, Hazard::SideEffect);
        } else if harm.victim == HERO || is_ally(harm.victim) {
            add(harm.victim, hazard_of(harm, &take.action_notes));
        }
    }
    // An ally that the action has left alone looks after itself.
    for harm in &take.later_notes.harms {
        if harm.victim == HERO || take.disturbed_allies.contains(&harm.victim) {
            add(harm.victim, hazard_of(harm, &take.later_notes));
        }
    }

    let has_time_passed = take.game.turn > known.turn;
    if has_time_passed && is_under_unknown_blow(view, take.hero_after_action) {
        let blow = Hazard::Blow {
            monster: None,
            ability: None,
        };
        add(HERO, blow);
    }
}

fn hazard_of(harm: &Harm, notes: &Rehearsal) -> Hazard {
    let ability = match harm.source.means {
        Means::Ability(name) => Some(name),
        Means::Direct | Means::Collision => None,
    };
    match harm.source.cause {
        Cause::Terrain(terrain) => Hazard::Terrain(terrain),
        Cause::Trap(trap) => Hazard::Trap(trap),
        Cause::Fire => Hazard::Burning,
        Cause::Hunger | Cause::Cold => Hazard::Hunger,
        Cause::Monster(kind) => Hazard::Blow {
            monster: Some(kind),
            ability,
        },
        Cause::Unseen => Hazard::Blow {
            monster: None,
            ability,
        },
        Cause::Hero | Cause::Item(_) if harm.victim == HERO && !notes.struck.contains(&HERO) => {
            Hazard::SideEffect
        }
        Cause::Hero | Cause::Item(_) => Hazard::OwnAttack,
    }
}

/// Whether `pos` is marked by a monster that the hero cannot make out. Such a blow may fall at once.
fn is_under_unknown_blow(view: View, pos: Pos) -> bool {
    view.game.living_monsters().any(|monster| {
        view.cells_marked_by(monster).contains(&pos) && !known_game::has_known_blow(view, monster)
    })
}

fn struck_cells(known: &Game, notes: &Rehearsal) -> Vec<Pos> {
    // A monster that the action summons and then strikes has no cell yet.
    let exists = |actor: ActorId| actor == HERO || known.level.monsters.living(actor).is_some();
    let struck = notes.struck.iter().copied().filter(|&actor| exists(actor));
    without_repeats(struck.map(|actor| known.pos_of(actor)).collect())
}

fn without_repeats(cells: Vec<Pos>) -> Vec<Pos> {
    let mut seen = BTreeSet::new();
    cells.into_iter().filter(|&pos| seen.insert(pos)).collect()
}

fn futility(known: &Game, notes: &Rehearsal) -> Option<Futility> {
    if notes.may_have_effect {
        return None;
    }
    let first = notes.wasted.first()?;
    match perception::who(known, first.target) {
        Who::Hero => Some(Futility::NotNeeded),
        // What a hallucinating hero sees is not to be relied on.
        _ if known.hero.body.is(Condition::Hallucinating) => None,
        Who::Monster(monster, _) => Some(Futility::Immune {
            monster,
            effect: first.effect,
        }),
        Who::Unseen => None,
    }
}

fn uses_unknown_item(view: View, action: &Action) -> bool {
    match *action {
        Action::Use(slot) | Action::Zap(slot, _) | Action::Throw(slot, _) | Action::Equip(slot) => {
            view.item(slot).is_some_and(|item| item.kind.is_none())
        }
        _ => false,
    }
}

/// The hero knows only that using an unknown item takes a turn, and where it would fly.
fn forecast_unknown_item(view: View, known: &Game, action: &Action) -> Forecast {
    let mut forecast = forecast(view, known, &Action::Wait);
    let (aim, range) = match *action {
        Action::Throw(_, aim) => (aim, view.rules().combat.throw_range),
        Action::Zap(_, aim) => (aim, view.rules().sight.radius),
        _ => return forecast,
    };
    if aim != view.pos() {
        let flight = projectiles::flight(known, Some(HERO), view.pos(), aim, range);
        forecast.cells = flight.path;
        let victim = flight.victim.map(|victim| known.pos_of(victim));
        forecast.struck.extend(victim);
    }
    forecast
}
