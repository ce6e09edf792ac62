use super::creatures::{apparent_kind, perceives, sees};
use super::{HeroView, Intent, ItemView, LootView, SeenLoot, SeenMonster, item_view, loot_view};
use crate::game::actors::HERO;
use crate::game::hero::{loot, trade, walk};
use crate::game::{Game, Outcome, Refusal, Setup, Tally, floors, stats};
use crate::grid::Pos;
use crate::rules::{Condition, Id, Rules, Stat};
use crate::world::{Gear, Item, KnownMap, Monster, Slot};

/// All that the hero knows, and nothing else. The screen, the autopilot and the bot get only this.
///
/// Lists come in an order that depends only on what is shown in them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game,
}

impl<'a> View<'a> {
    pub(in crate::game) fn of(game: &'a Game) -> Self {
        Self { game }
    }

    /// The rules are public knowledge, like the manual.
    pub fn rules(self) -> &'a Rules {
        &self.game.rules
    }

    pub fn setup(self) -> &'a Setup {
        &self.game.setup
    }

    pub fn turn(self) -> u64 {
        self.game.turn
    }

    pub fn depth(self) -> u32 {
        self.game.level.depth
    }

    pub fn outcome(self) -> Option<Outcome> {
        self.game.outcome
    }

    pub fn is_ranked(self) -> bool {
        self.game.ranked
    }

    pub fn tally(self) -> &'a Tally {
        &self.game.tally
    }

    pub fn chart(self) -> &'a KnownMap {
        &self.game.level.chart
    }

    pub fn pos(self) -> Pos {
        self.game.hero.body.pos
    }

    pub fn hero(self) -> HeroView {
        let hero = &self.game.hero;
        let rules = self.rules();
        HeroView {
            pos: hero.body.pos,
            hp: hero.body.hp,
            max_hp: hero.body.max_hp,
            level: hero.level,
            xp: hero.xp,
            strength_lost: hero.peak_strength - hero.strength,
            gold: hero.gold,
            stomach: hero.stomach(&rules.hunger),
            has_prize: hero.has_prize,
            insights: hero.insights,
            keys: hero.keys,
            drained: hero.drained,
        }
    }

    pub fn strength(self) -> i32 {
        stats::strength(self.game)
    }

    pub fn armor(self) -> i32 {
        stats::stat(self.game, HERO, Stat::Armor)
    }

    /// Whether the run goes on with the hero asleep, frozen or unconscious. Any action then only passes time.
    pub fn must_wait(self) -> bool {
        self.game.outcome.is_none() && !self.game.hero.body.can_act()
    }

    pub fn is(self, condition: Condition) -> bool {
        if condition == Condition::Held {
            walk::is_held(self.game)
        } else {
            self.game.hero.body.is(condition)
        }
    }

    /// Each with its turns left, where the hero could tell.
    pub fn conditions(self) -> impl Iterator<Item = (Condition, Option<u32>)> + 'a {
        use Condition::{Blind, Hallucinating, Held};
        let body = &self.game.hero.body;
        let can_tell = |condition: Condition| {
            !condition.stops_acting() && !matches!(condition, Blind | Hallucinating)
        };
        let timed = body
            .conditions
            .iter()
            .map(move |&(condition, left)| (condition, can_tell(condition).then_some(left)));
        timed.chain(
            (!body.is(Held) && !body.is(Condition::Stuck) && self.is(Held)).then_some((Held, None)),
        )
    }

    /// Seen or sensed, allies too, nearest first.
    pub fn monsters(self) -> Vec<SeenMonster> {
        self.monsters_where(|monster| perceives(self.game, monster))
    }

    /// The hostile monsters in sight, nearest first.
    pub fn enemies(self) -> Vec<SeenMonster> {
        self.monsters_where(|monster| sees(self.game, monster) && !monster.is_ally())
    }

    /// The enemies, and those only sensed that are within arm's reach.
    pub fn targets(self) -> Vec<SeenMonster> {
        let is_near = |monster: &Monster| {
            monster.body.pos.distance(self.pos()) == 1 && perceives(self.game, monster)
        };
        self.monsters_where(|monster| {
            !monster.is_ally() && (sees(self.game, monster) || is_near(monster))
        })
    }

    fn monsters_where(self, wanted: impl Fn(&Monster) -> bool) -> Vec<SeenMonster> {
        let game = self.game;
        let hero = self.pos();
        let describe = |monster: &Monster| {
            let shown = monster
                .body
                .conditions
                .iter()
                .map(|entry| entry.0)
                .filter(|&it| it != Condition::Steady);
            SeenMonster {
                kind: apparent_kind(game, monster),
                pos: monster.body.pos,
                health_percent: monster.body.health_percent(),
                mood: monster.mood,
                condition: shown.min_by_key(|it| !it.makes_helpless()),
                in_sight: sees(game, monster),
                is_ally: monster.is_ally(),
                grade: monster.grade,
                intent: monster.windup.as_ref().map(|it| Intent {
                    ability: it.ability,
                    actions_left: it.actions_left,
                }),
            }
        };
        let mut seen: Vec<SeenMonster> = game
            .level
            .monsters
            .iter()
            .filter(|monster| wanted(monster))
            .map(describe)
            .collect();
        seen.sort_by_key(|monster| {
            (
                monster.pos.distance(hero),
                monster.pos.distance_squared(hero),
                monster.pos,
            )
        });
        seen
    }

    /// In sight or remembered, in reading order. The last on a cell lies on top.
    pub fn loot(self) -> impl Iterator<Item = SeenLoot> + 'a {
        self.loot_where(|_| true)
    }

    /// Cheaper than filtering [`View::loot`].
    pub fn loot_where(
        self,
        wanted: impl Fn(Pos) -> bool + 'a,
    ) -> impl Iterator<Item = SeenLoot> + 'a {
        let game = self.game;
        game.level
            .remembered
            .iter()
            .filter(move |placed| wanted(placed.pos))
            .map(move |placed| {
                let loot = loot_view(game, &placed.loot, placed.pos);
                // Gold always fits, which would tell it from the other illusions.
                let is_illusion = matches!(loot, LootView::Illusion(_));
                let fits = if is_illusion {
                    game.hero.pack.has_free_slot(&game.rules)
                } else {
                    loot::fits(game, &placed.loot)
                };
                SeenLoot {
                    pos: placed.pos,
                    loot,
                    discarded: placed.discarded,
                    fits,
                    is_weighty: loot::is_weighty(game, placed),
                }
            })
    }

    pub fn loot_count(self) -> usize {
        self.game.level.remembered.len()
    }

    pub fn knows_trap_at(self, pos: Pos) -> bool {
        self.game
            .level
            .traps
            .iter()
            .any(|trap| trap.found && trap.pos == pos)
    }

    /// The traps that have been found, in reading order.
    pub fn traps(self) -> Vec<(Pos, Id)> {
        let found = self.game.level.traps.iter().filter(|trap| trap.found);
        let mut traps: Vec<(Pos, Id)> = found.map(|trap| (trap.pos, trap.kind)).collect();
        traps.sort_unstable();
        traps
    }

    pub fn pack(self) -> impl Iterator<Item = (Slot, ItemView)> + 'a {
        self.game
            .hero
            .pack
            .iter()
            .map(move |(slot, item)| (slot, item_view(self.game, item)))
    }

    /// The pack with everything identified. It is empty until the run is over.
    pub fn pack_revealed(self) -> Vec<(Slot, ItemView)> {
        let revealed = |(slot, item): (Slot, &Item)| {
            let known = Item {
                labelled: true,
                identified: true,
                tried: true,
                ..*item
            };
            (slot, item_view(self.game, &known))
        };
        self.game
            .hero
            .pack
            .iter()
            .filter(|_| self.outcome().is_some())
            .map(revealed)
            .collect()
    }

    pub fn item(self, slot: Slot) -> Option<ItemView> {
        self.game
            .hero
            .pack
            .get(slot)
            .map(|item| item_view(self.game, item))
    }

    pub fn equipped(self) -> impl Iterator<Item = (Slot, ItemView)> + 'a {
        self.game
            .hero
            .pack
            .equipped()
            .map(move |(slot, item)| (slot, item_view(self.game, item)))
    }

    pub fn worn(self, gear: Gear) -> Option<(Slot, ItemView)> {
        self.game
            .hero
            .pack
            .worn(gear)
            .map(|(slot, item)| (slot, item_view(self.game, item)))
    }

    /// What the readied bow would fire.
    pub fn ammunition(self) -> Option<Slot> {
        let pack = &self.game.hero.pack;
        let fires = self.rules().items[&pack.worn(Gear::Bow)?.1.kind].fires?;
        pack.iter()
            .find(|(_, item)| item.kind == fires)
            .map(|(slot, _)| slot)
    }

    /// The merchant's goods with their prices, while the hero is at the stall.
    pub fn stock(self) -> Option<Vec<(ItemView, u64)>> {
        let labelled = |item: &Item| ItemView {
            kind: Some(item.kind),
            look: None,
            nickname: None,
            ..item_view(self.game, item)
        };
        let stock = self
            .game
            .level
            .stock
            .iter()
            .map(|item| (labelled(item), item.price(self.rules())));
        trade::is_at_stall(self.game).then(|| stock.collect())
    }

    /// The magic kinds that are known or nicknamed, each with its look, by class and look.
    pub fn discoveries(self) -> Vec<(ItemView, Id)> {
        let looks = self.game.knowledge.looks.iter();
        let all = looks.map(|(&kind, &look)| (item_view(self.game, &Item::plain(kind)), look));
        let can_appear = |item: &ItemView| {
            item.kind.is_some_and(|kind| {
                self.rules().loot.unknown || self.rules().items[&kind].weight > 0
            })
        };
        let mut found: Vec<(ItemView, Id)> = all
            .filter(|(item, _)| can_appear(item) || item.nickname.is_some())
            .collect();
        found.sort_by_key(|(item, look)| (item.class, *look));
        found
    }

    /// Whether this floor's up-stairs would let the hero pass.
    pub fn way_up(self) -> Result<(), Refusal> {
        floors::way_up(self.game)
    }

    /// Gold, the way that the run has come, and on a win the worth of the prize.
    pub fn score(self) -> u64 {
        let hero = &self.game.hero;
        let rules = self.rules();
        let tally = self.tally();
        let scoring = &rules.score;
        let has_won = self.outcome() == Some(Outcome::Won);
        let deeds = [
            (scoring.per_floor, tally.deepest - 1),
            (scoring.per_guardian, tally.guardians),
            (scoring.prize_taken, hero.has_prize.into()),
            (rules.prize.worth, has_won.into()),
        ];
        let deeds: u64 = deeds
            .into_iter()
            .map(|(points, times)| u64::from(points) * u64::from(times))
            .sum();
        if scoring.gold_found {
            return tally.gold_found.saturating_add(deeds);
        } else if !has_won {
            return hero.gold.saturating_add(deeds);
        }
        let worth = |item: &Item| {
            let percent = if self.game.knowledge.knows(item.kind, rules) {
                100
            } else {
                rules.loot.unknown_worth_percent
            };
            item.worth(rules).saturating_mul(percent.into()) / 100
        };
        hero.pack
            .iter()
            .map(|(_, item)| worth(item))
            .fold(hero.gold.saturating_add(deeds), u64::saturating_add)
    }
}
