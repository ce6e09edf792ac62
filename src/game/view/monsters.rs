//! The monsters that the hero sees or senses.

use super::View;
use crate::game::perceived::{Intent, MonsterIdentity, SeenMonster};
use crate::game::query::perception::{apparent_kind, perceives, sees};
use crate::grid::Pos;
use crate::rules::{Condition, Id, MonsterTrait};
use crate::world::{Creature, Monster};

impl View<'_> {
    /// Lists every monster that is seen or sensed, allies included, nearest first.
    pub fn monsters(self) -> Vec<SeenMonster> {
        self.monsters_where(|monster| perceives(self.game, monster))
    }

    /// Lists the hostile monsters in sight, nearest first.
    pub fn enemies(self) -> Vec<SeenMonster> {
        self.monsters_where(|monster| sees(self.game, monster) && !monster.is_ally())
    }

    /// Lists the enemies in sight, and the adjacent ones that are only sensed, nearest first.
    pub fn targets(self) -> Vec<SeenMonster> {
        self.monsters_where(|monster| {
            let is_adjacent = monster.body.pos.distance(self.pos()) == 1;
            let is_known =
                sees(self.game, monster) || (is_adjacent && perceives(self.game, monster));
            is_known && !monster.is_ally()
        })
    }

    /// Lists the announced blows that mark a known cell, and whose monster the hero cannot perceive.
    pub fn unseen_blows(self) -> Vec<Id> {
        let mut blows = Vec::new();
        for monster in self.game.level.monsters.iter() {
            if let Some(windup) = &monster.windup
                && !perceives(self.game, monster)
                && !self.cells_marked_by(monster).is_empty()
            {
                blows.push(windup.ability);
            }
        }
        blows.sort_unstable();
        blows.dedup();
        blows
    }

    /// Whether anything at all can harm this monster.
    pub fn can_be_harmed(self, monster: &SeenMonster) -> bool {
        let is_relentless = self.rules().monsters[&monster.kind].has(MonsterTrait::Relentless);
        // A hallucinating hero sees random kinds, so one that looks relentless may well be harmed.
        !is_relentless || self.is(Condition::Hallucinating)
    }

    /// The adjacent cell from which something unseen has just struck the hero.
    pub fn unseen_attacker(self) -> Option<Pos> {
        let struck_from = self.game.hero.unseen_attacker;
        struck_from.filter(|pos| pos.distance(self.pos()) == 1)
    }

    fn monsters_where(self, is_wanted: impl Fn(&Monster) -> bool) -> Vec<SeenMonster> {
        let monsters = self.game.level.monsters.iter();
        let mut seen: Vec<SeenMonster> = monsters
            .filter(|monster| is_wanted(monster))
            .map(|monster| self.describe(monster))
            .collect();
        let hero = self.pos();
        seen.sort_by_key(|monster| {
            let pos = monster.pos;
            (pos.distance(hero), pos.distance_squared(hero), pos)
        });
        seen
    }

    fn describe(self, monster: &Monster) -> SeenMonster {
        let intent = monster.windup.as_ref().map(|windup| Intent {
            ability: windup.ability,
            actions_left: windup.actions_left,
        });
        SeenMonster {
            id: MonsterIdentity(monster.id),
            // A hallucinating hero sees another kind, to which its phases do not belong.
            phases_begun: if self.is(Condition::Hallucinating) {
                0
            } else {
                monster.phases_begun
            },
            kind: apparent_kind(self.game, monster),
            pos: monster.body.pos,
            health_percent: monster.body.health_percent(),
            mood: monster.mood,
            condition: main_condition(&monster.body),
            in_sight: sees(self.game, monster),
            is_ally: monster.is_ally(),
            power_percent: monster.strength_percent,
            intent,
        }
    }
}

/// Picks the one condition to show: one that makes the creature helpless, or else its oldest.
fn main_condition(body: &Creature) -> Option<Condition> {
    let conditions = body.conditions.iter().map(|&(condition, _)| condition);
    let mut shown = conditions.filter(|&condition| condition != Condition::Steady);
    let helpless = shown.clone().find(|condition| condition.makes_helpless());
    helpless.or(shown.next())
}
