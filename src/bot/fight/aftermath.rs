//! Pictures how a fight stands just after the hero's action, before the monsters answer.

use super::Fight;
use crate::bot::effects::{
    chance_of, damage_prevented_by, mean_at_level, mean_damage, percent_taken, share_gained_by,
};
use crate::bot::foe::Foe;
use crate::bot::items::expected_healing;
use crate::grid::Pos;
use crate::rules::{
    Condition, Effect, EffectRoll, Element, Id, ItemKind, MonsterTrait, Talent, TerrainFlags,
    TerrainKind,
};

/// The turns that a foe is expected to spend in terrain that is laid under it.
const TURNS_IN_TERRAIN: f64 = 2.0;
/// A monster's HP and the damage of a hit may be off by this share between them.
const KILL_UNCERTAINTY: f64 = 0.4;
/// The share of a turn that each summoned ally gains the hero.
const SHARE_GAINED_PER_ALLY: f64 = 0.2;
/// The turns that a summoned ally or a lasting aid is counted on for.
const TURNS_OF_AID: f64 = 8.0;
/// The share of the fight that is still to be fought after a teleport, a blink or the stairs.
const SHARE_LEFT_BY_TELEPORT: f64 = 0.35;
const SHARE_LEFT_BY_BLINK: f64 = 0.9;

pub struct Aftermath {
    pub pos: Pos,
    /// The hero's HP, with what the action has healed.
    pub hp: f64,
    /// The healing that the action has taken from the pack.
    pub healing_used: f64,
    /// The harm that the action brings on the hero by itself.
    pub damage_to_hero: f64,
    /// The turns that pass before the hero acts again.
    pub turns: f64,
    pub is_burning: bool,
    pub is_warded: bool,
    /// Whether an announced blow is known to reach the hero, marks or no marks.
    pub is_struck_by_blow: bool,
    /// If the hero has got away, this is the share of the fight that is left for later.
    pub share_left_by_escape: Option<f64>,
    /// If the action follows a plan, this is the share of the fight that the plan saves.
    pub share_saved_by_plan: Option<f64>,
    /// An aid to the hero prevents this share of the damage, for `aid_turns`.
    pub aid_share: f64,
    pub aid_turns: f64,
    /// There is one of these for each of the fight's foes, in the same order.
    pub foes: Vec<FoeAfter>,
}

#[derive(Clone, Copy)]
pub struct FoeAfter {
    pub pos: Pos,
    /// The damage that it has taken, on average.
    pub damage: f64,
    /// The chance that it is still in the fight.
    pub presence: f64,
    /// The chance that it can act at once, if it is.
    pub readiness: f64,
    /// The turns' worth of its attacks that it loses.
    pub turns_lost: f64,
}

impl Aftermath {
    pub fn of_moving_to(fight: &Fight, pos: Pos) -> Self {
        let view = fight.view;
        let has_moved = pos != fight.hero.pos;
        let ground = view.terrain_flags(pos);
        let is_wading = has_moved
            && ground.contains(TerrainFlags::DEEP)
            && !view.is_airborne()
            && !view.has_talent(Talent::Swim);
        Self {
            pos,
            hp: fight.hero.hp.into(),
            healing_used: 0.0,
            damage_to_hero: 0.0,
            turns: if is_wading { 2.0 } else { 1.0 },
            is_burning: view.is(Condition::Burning) && !ground.contains(TerrainFlags::WET),
            is_warded: fight.is_on_ward && !has_moved,
            is_struck_by_blow: false,
            share_left_by_escape: None,
            share_saved_by_plan: None,
            aid_share: 0.0,
            aid_turns: 0.0,
            foes: fight.foes.iter().map(FoeAfter::untouched).collect(),
        }
    }

    /// Pairs each foe that stands on one of `cells` with what has become of it.
    fn foes_on<'a>(
        &'a mut self,
        fight: &'a Fight,
        cells: &'a [Pos],
    ) -> impl Iterator<Item = (&'a Foe<'a>, &'a mut FoeAfter)> {
        let pairs = fight.foes.iter().zip(&mut self.foes);
        pairs.filter(|(foe, _)| cells.contains(&foe.pos()))
    }

    pub fn take_stairs(&mut self, fight: &Fight) {
        self.turns = 0.0;
        let is_followed =
            fight.view.rules().tactics.hunters_follow && fight.foes.iter().any(Foe::is_adjacent);
        let share_left = if is_followed {
            SHARE_LEFT_BY_TELEPORT
        } else {
            0.0
        };
        self.share_left_by_escape = Some(share_left);
    }

    pub fn strike(&mut self, fight: &Fight, struck: &[Pos]) {
        for (foe, after) in self.foes_on(fight, struck) {
            after.wound(foe, foe.next_blow.hit_chance, foe.next_blow.typical_damage);
        }
    }

    pub fn shoot(&mut self, fight: &Fight, struck: &[Pos], damage: f64) {
        for (foe, after) in self.foes_on(fight, struck) {
            after.wound(foe, 1.0, damage);
        }
    }

    pub fn affect_foes(&mut self, fight: &Fight, rolls: &[EffectRoll], struck: &[Pos]) {
        for (foe, after) in self.foes_on(fight, struck) {
            for roll in rolls {
                after.suffer(fight, foe, roll);
            }
        }
    }

    pub fn consume(&mut self, fight: &Fight, kind: &ItemKind) {
        let healing = expected_healing(kind, fight.hero.level);
        self.healing_used = healing.min(fight.hero.max_hp.into());
        self.affect_hero(fight, &kind.effects);
    }

    pub fn affect_hero(&mut self, fight: &Fight, rolls: &[EffectRoll]) {
        let level = fight.hero.level;
        for roll in rolls {
            match roll.effect {
                Effect::Heal {
                    amount, per_level, ..
                } => {
                    let healed =
                        self.hp + chance_of(roll) * mean_at_level(amount, per_level, level);
                    self.hp = healed.min(fight.hero.max_hp.into());
                }
                Effect::Cure {
                    condition: Condition::Burning,
                } => self.is_burning = false,
                Effect::Inflict { condition, turns } if !fight.view.is(condition) => {
                    self.add_aid(fight.share_gained_by(condition), turns.mean());
                }
                Effect::Summon { count, .. } => {
                    self.add_aid(SHARE_GAINED_PER_ALLY * count.mean(), TURNS_OF_AID);
                }
                Effect::Quicken => self.turns = 0.0,
                Effect::Teleport => self.share_left_by_escape = Some(SHARE_LEFT_BY_TELEPORT),
                Effect::Blink { .. } => self.share_left_by_escape = Some(SHARE_LEFT_BY_BLINK),
                Effect::Lay { terrain, radius } => self.lay_around_hero(fight, terrain, radius),
                effect => {
                    let damage = mean_damage(effect, level) + fight.share(percent_taken(effect));
                    self.damage_to_hero += chance_of(roll) * damage;
                }
            }
        }
    }

    fn add_aid(&mut self, share: f64, turns: f64) {
        if share > 0.0 {
            self.aid_share = (self.aid_share + share).min(0.8);
            self.aid_turns = turns.min(TURNS_OF_AID);
        }
    }

    /// What the terrain does to the hero is left to the forecast.
    fn lay_around_hero(&mut self, fight: &Fight, terrain: Id, radius: i32) {
        for (foe, after) in fight.foes.iter().zip(&mut self.foes) {
            if foe.distance <= radius {
                after.stand_in(fight, foe, terrain);
            }
        }
    }
}

impl<'a> Fight<'a> {
    fn share_gained_by(&self, condition: Condition) -> f64 {
        let has_unseen_foe = self.foes.iter().any(|foe| !foe.seen.in_sight);
        match condition {
            Condition::SeeInvisible if has_unseen_foe && !self.view.is(Condition::Blind) => 0.4,
            Condition::ConfusingTouch => 0.6 / self.foes.len().max(1) as f64,
            _ => share_gained_by(self.view.rules(), condition),
        }
    }

    /// Lists the known terrain that a creature on `pos` is exposed to.
    pub(super) fn terrain_at(
        &self,
        pos: Pos,
    ) -> impl Iterator<Item = (Id, &'a TerrainKind)> + use<'a> {
        let catalog = &self.view.rules().terrain;
        let layers = self.view.known_map().tile(pos).cell.exposed(catalog);
        layers.map(|(layer, kind)| (catalog.id_of(layer), kind))
    }

    /// Returns the factor by which terrain, burning and collisions hurt more on this floor.
    pub(super) fn harm_factor(&self) -> f64 {
        let tactics = &self.view.rules().tactics;
        f64::from(tactics.harm_percent(self.view.depth())) / 100.0
    }

    /// Returns the damage that this percent of the hero's maximum HP comes to.
    pub(super) fn share(&self, percent: u32) -> f64 {
        f64::from(self.hero.max_hp) * f64::from(percent) / 100.0
    }

    /// Returns what a turn of burning does to the hero.
    pub(super) fn burn_damage(&self) -> f64 {
        let tactics = &self.view.rules().tactics;
        tactics.burn_damage.mean() * self.harm_factor() + self.share(tactics.burn_percent)
    }
}

impl FoeAfter {
    fn untouched(foe: &Foe) -> Self {
        // The hero cannot tell how much longer a foe stays helpless.
        let readiness = if foe.seen.is_helpless() { 0.5 } else { 1.0 };
        Self {
            pos: foe.pos(),
            damage: 0.0,
            presence: 1.0,
            readiness,
            turns_lost: 1.0 - readiness,
        }
    }

    fn wound(&mut self, foe: &Foe, chance: f64, damage: f64) {
        if !foe.can_be_harmed() {
            return;
        }
        let excess = damage / (foe.hp - self.damage).max(0.5) - 1.0;
        let chance_to_kill = (0.5 + excess / (2.0 * KILL_UNCERTAINTY)).clamp(0.0, 1.0);
        self.presence *= 1.0 - chance * chance_to_kill;
        self.damage += chance * (1.0 - chance_to_kill) * damage;
    }

    fn suffer(&mut self, fight: &Fight, foe: &Foe, roll: &EffectRoll) {
        let chance = chance_to_take_hold(fight, foe, roll);
        match roll.effect {
            Effect::Damage {
                element, percent, ..
            } => {
                let damage = mean_damage(roll.effect, fight.hero.level) + foe.share(percent);
                self.wound(foe, chance, damage);
                if element == Some(Element::Fire) {
                    for (_, fuel) in fight.terrain_at(self.pos) {
                        if let Some(flames) = fuel.burns_to {
                            self.stand_in(fight, foe, flames);
                        }
                    }
                }
            }
            Effect::Strike { percent } => {
                let damage = foe.next_blow.typical_damage * f64::from(percent) / 100.0;
                self.wound(foe, chance, damage);
            }
            Effect::Inflict {
                condition: Condition::Burning,
                turns,
            } => {
                let tactics = &fight.view.rules().tactics;
                let each_turn = tactics.burn_damage.mean() * fight.harm_factor()
                    + foe.share(tactics.burn_percent);
                self.damage += chance * turns.mean() * each_turn;
            }
            Effect::Inflict { condition, turns } => {
                let share = chance * damage_prevented_by(condition);
                self.readiness *= 1.0 - share.min(1.0);
                // A blow frees a foe that is held, so each is good for one blow only.
                let mut turns = turns.mean();
                if condition == Condition::Held {
                    self.presence *= 1.0 - chance / 2.0;
                    turns = 1.0;
                }
                self.turns_lost += share * turns;
            }
            Effect::Distract => {
                self.readiness *= 1.0 - 0.7 * chance;
                self.turns_lost += chance;
                if foe.is_adjacent() {
                    self.damage += chance * foe.next_blow.typical_damage;
                }
            }
            Effect::Teleport => {
                self.readiness *= 1.0 - chance;
                self.presence *= 1.0 - chance * (1.0 - SHARE_LEFT_BY_TELEPORT);
            }
            Effect::Polymorph => {
                let share_left = fight.cost_after_polymorph() / foe.cost().max(1.0);
                self.presence *= 1.0 - chance * (0.9 - share_left).max(0.0);
            }
            Effect::Pull if foe.can_be_pushed() => {
                if let Some(dir) = fight.hero.pos.toward(foe.pos()) {
                    self.pos = fight.hero.pos.step(dir);
                }
            }
            Effect::Push { cells } if foe.can_be_pushed() => self.push(fight, foe, cells),
            Effect::Lay { terrain, .. } => self.stand_in(fight, foe, terrain),
            _ => {}
        }
    }

    fn stand_in(&mut self, fight: &Fight, foe: &Foe, terrain: Id) {
        let kind = &fight.view.rules().terrain[&terrain];
        for roll in kind.on_enter.iter().chain(&kind.each_turn) {
            let chance = chance_to_take_hold(fight, foe, roll);
            let each_turn = mean_damage(roll.effect, 0) * fight.harm_factor()
                + foe.share(percent_taken(roll.effect));
            self.damage += chance * TURNS_IN_TERRAIN * each_turn;
            if let Effect::Inflict { condition, .. } = roll.effect {
                self.turns_lost += chance * TURNS_IN_TERRAIN * damage_prevented_by(condition);
            }
        }
    }

    /// Moves the foe away from the hero, until it hits something or falls.
    fn push(&mut self, fight: &Fight, foe: &Foe, cells: i32) {
        let view = fight.view;
        let Some(dir) = fight.hero.pos.toward(foe.pos()) else {
            return;
        };
        for _ in 0..cells {
            let next = self.pos.step(dir);
            let ground = view.terrain_flags(next);
            let is_taken = fight.foes.iter().any(|other| other.pos() == next);
            if is_taken || ground.contains(TerrainFlags::SOLID) {
                let tactics = &view.rules().tactics;
                let damage = tactics.collision_damage.mean() * fight.harm_factor()
                    + foe.share(tactics.collision_percent);
                self.wound(foe, 1.0, damage);
                return;
            }
            self.pos = next;
            if ground.contains(TerrainFlags::PIT) && !foe.kind.has(MonsterTrait::Flying) {
                self.presence = 0.0;
                return;
            }
        }
        for (terrain, _) in fight.terrain_at(self.pos) {
            self.stand_in(fight, foe, terrain);
        }
    }
}

/// Returns the chance that the effect happens, and that the foe is neither immune nor resists it.
fn chance_to_take_hold(fight: &Fight, foe: &Foe, roll: &EffectRoll) -> f64 {
    let is_immune = match roll.effect {
        Effect::Damage { element, .. } => element.is_some_and(|it| foe.kind.immune.contains(&it)),
        Effect::Inflict { condition, .. } => {
            let cannot_burn =
                condition == Condition::Burning && foe.kind.immune.contains(&Element::Fire);
            cannot_burn
                || foe.kind.resists.contains(&condition)
                || foe.seen.condition == Some(condition)
        }
        _ => false,
    };
    if is_immune {
        return 0.0;
    }
    let combat = &fight.view.rules().combat;
    let chance_to_resist = roll.save.map_or(0.0, |save| {
        combat.chance_of_at_least(combat.roll_needed_to_resist(save, foe.kind.level, 0))
    });
    chance_of(roll) * (1.0 - chance_to_resist)
}
