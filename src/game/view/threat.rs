//! The most damage that a monster can do with one action, abilities included.

use super::View;
use crate::game::perceived::SeenMonster;
use crate::game::query::attack;
use crate::game::state::HERO;
use crate::rules::{
    Ability, Effect, Element, Id, Shape, Talent, TargetFilter, Trigger, percent_of,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorstAttack {
    pub damage: i32,
    /// The ability that does it, or `None` for the monster's melee attack.
    pub ability: Option<Id>,
}

impl View<'_> {
    /// Returns the monster's most damaging action, if every die shows its highest.
    pub fn worst_attack(self, monster: &SeenMonster) -> WorstAttack {
        let kind = &self.rules().monsters[&monster.kind];
        let abilities: Vec<&Ability> = kind.abilities_in_phase(monster.phases_begun).collect();
        // Abilities that a hit sets off add to that blow. Any other is an attack of its own.
        let mut melee = self.odds_from(monster).max_damage;
        for ability in &abilities {
            if ability.trigger == Trigger::Hit {
                melee = melee.saturating_add(self.max_damage_of(ability, monster));
            }
        }

        let mut worst = WorstAttack {
            damage: melee,
            ability: None,
        };
        for ability in abilities {
            let damage = self.max_damage_of(ability, monster);
            if ability.trigger != Trigger::Hit && damage > worst.damage {
                let ability = Some(ability.key(monster.kind));
                worst = WorstAttack { damage, ability };
            }
        }
        worst
    }

    /// Returns the most damage that the blows which are marked on the hero's cell can do together.
    /// A blow from an enemy out of sight is not counted, since its strength is unknown.
    pub fn max_damage_of_marks(self) -> i32 {
        let mut total: i32 = 0;
        for enemy in self.enemies() {
            if let Some(monster) = self.game.monster(enemy.id.0)
                && self.cells_marked_by(monster).contains(&self.pos())
                && let Some(ability) = self.announced_ability(monster)
            {
                total = total.saturating_add(self.max_damage_of(ability, &enemy));
            }
        }
        total
    }

    /// Returns the most damage that one use of the monster's ability can do to the hero.
    pub fn max_damage_of(self, ability: &Ability, monster: &SeenMonster) -> i32 {
        let is_for_its_own_side = matches!(ability.shape, Shape::User | Shape::Friend)
            || ability.only == TargetFilter::Friends;
        if is_for_its_own_side {
            return 0;
        }
        let mut total: i32 = 0;
        for roll in &ability.effects {
            total = total.saturating_add(self.max_effect_damage(roll.effect, ability, monster));
        }
        total
    }

    fn max_effect_damage(self, effect: Effect, ability: &Ability, monster: &SeenMonster) -> i32 {
        let rules = self.rules();
        let unadjusted = match effect {
            Effect::Damage { element, .. }
                if element.is_some_and(|it| self.is_proof_against(it)) =>
            {
                0
            }
            Effect::Damage {
                amount,
                per_level,
                percent: share,
                ..
            } => {
                let level = percent_of(rules.monsters[&monster.kind].level, monster.power_percent);
                let rolled = per_level.max().saturating_mul(level);
                let percent = if ability.ignores_damage_scaling {
                    100
                } else {
                    rules.monster_damage_percent(self.depth())
                };
                percent_of(rolled.saturating_add(amount.max()), percent)
                    + attack::share_of_max_hp(self.game, HERO, share)
            }
            Effect::Grab { amount } => amount.max(),
            Effect::Push { .. } => {
                let percent = rules.tactics.harm_percent(self.depth());
                percent_of(rules.tactics.collision_damage.max(), percent)
                    + attack::share_of_max_hp(self.game, HERO, rules.tactics.collision_percent)
            }
            // These two skip the might and soak below. The odds of a strike include them already,
            // and a drain of the hero's maximum HP ignores them.
            Effect::Strike { percent } => {
                return percent_of(self.odds_from(monster).max_damage, percent);
            }
            Effect::DrainMaxHp { amount } => return amount.max(),
            _ => 0,
        };
        attack::after_might_and_soak(self.game, unadjusted, self.actor_for(monster), HERO)
    }

    /// Whether the hero is immune to this element and knows it.
    pub fn is_proof_against(self, element: Element) -> bool {
        let talents = Talent::proof_against(element);
        talents.iter().any(|&talent| self.has_talent(talent))
    }
}
