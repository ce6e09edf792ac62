use super::{Game, HeroView, ItemView, LootView, Outcome, Refusal, SeenLoot, SeenMonster, Setup, Tally};
use crate::grid::{Pos, Ray};
use crate::rules::{Condition, Id, Rules};
use crate::world::{Chart, Gear, Item, Slot, Tile};

/// All that the hero knows, and nothing else. The screen, the autopilot and the bot get only this.
///
/// Lists come in an order that depends only on what is shown in them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game,
}

impl<'a> View<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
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

    pub fn chart(self) -> &'a Chart {
        &self.game.level.chart
    }

    pub fn pos(self) -> Pos {
        self.game.hero.body.pos
    }

    pub fn hero(self) -> HeroView {
        let (hero, rules) = (&self.game.hero, self.rules());
        HeroView {
            pos: hero.body.pos,
            hp: hero.body.hp,
            max_hp: hero.body.max_hp,
            level: hero.level,
            xp: hero.xp,
            strength: hero.total_strength(rules),
            strength_lost: hero.peak_strength - hero.strength,
            armor: hero.armor(rules),
            gold: hero.gold,
            stomach: hero.stomach(&rules.hunger),
            has_prize: hero.has_prize,
            insights: hero.insights,
        }
    }

    /// Whether the run goes on with the hero asleep, frozen or unconscious. Any action then only passes time.
    pub fn must_wait(self) -> bool {
        self.game.outcome.is_none() && !self.game.hero.body.can_act()
    }

    pub fn is(self, condition: Condition) -> bool {
        if condition == Condition::Held { self.game.is_hero_held() } else { self.game.hero.body.is(condition) }
    }

    /// Each with its turns left, where the hero could tell.
    pub fn conditions(self) -> impl Iterator<Item = (Condition, Option<u32>)> + 'a {
        use Condition::{Blind, Hallucinating, Held};
        let body = &self.game.hero.body;
        let can_tell = |condition: Condition| !condition.stops_acting() && !matches!(condition, Blind | Hallucinating);
        let timed =
            body.conditions.iter().map(move |&(condition, left)| (condition, can_tell(condition).then_some(left)));
        timed.chain((!body.is(Held) && self.is(Held)).then_some((Held, None)))
    }

    /// Seen or sensed, nearest first.
    pub fn monsters(self) -> Vec<SeenMonster> {
        let game = self.game;
        let mut seen: Vec<SeenMonster> = (game.level.monsters.iter().filter(|monster| game.perceives(monster)))
            .map(|monster| SeenMonster {
                kind: game.apparent_kind(monster),
                pos: monster.body.pos,
                health_percent: monster.body.health_percent(),
                mood: monster.mood,
                condition: monster.body.conditions.iter().map(|entry| entry.0).min_by_key(|it| !it.makes_helpless()),
                in_sight: game.sees(monster),
            })
            .collect();
        seen.sort_by_key(|monster| {
            (monster.pos.distance(self.pos()), monster.pos.distance_squared(self.pos()), monster.pos)
        });
        seen
    }

    /// The monsters in sight, nearest first.
    pub fn enemies(self) -> Vec<SeenMonster> {
        let mut monsters = self.monsters();
        monsters.retain(|monster| monster.in_sight);
        monsters
    }

    /// The monsters in sight, and those only sensed that are within arm's reach.
    pub fn targets(self) -> Vec<SeenMonster> {
        let mut monsters = self.monsters();
        monsters.retain(|monster| monster.in_sight || monster.pos.distance(self.pos()) == 1);
        monsters
    }

    /// In sight or remembered, in reading order. The last on a cell lies on top.
    pub fn loot(self) -> impl Iterator<Item = SeenLoot> + 'a {
        self.loot_where(|_| true)
    }

    /// Cheaper than filtering [`View::loot`].
    pub fn loot_where(self, wanted: impl Fn(Pos) -> bool + 'a) -> impl Iterator<Item = SeenLoot> + 'a {
        let game = self.game;
        game.level.remembered.iter().filter(move |placed| wanted(placed.pos)).map(move |placed| {
            let loot = game.loot_view(&placed.loot, placed.pos);
            // Gold always fits, which would tell it from the other illusions.
            let is_illusion = matches!(loot, LootView::Illusion(_));
            let fits = if is_illusion { game.hero.pack.has_free_slot(&game.rules) } else { game.fits(&placed.loot) };
            SeenLoot { pos: placed.pos, loot, discarded: placed.discarded, fits }
        })
    }

    pub fn loot_count(self) -> usize {
        self.game.level.remembered.len()
    }

    /// Known to be open ground, with no known trap.
    pub fn is_safe_ground(self, pos: Pos) -> bool {
        self.chart().tile(pos).is_open() && !self.knows_trap_at(pos)
    }

    pub fn knows_trap_at(self, pos: Pos) -> bool {
        self.game.level.traps.iter().any(|trap| trap.found && trap.pos == pos)
    }

    /// The traps that have been found, in reading order.
    pub fn traps(self) -> Vec<(Pos, Id)> {
        let found = self.game.level.traps.iter().filter(|trap| trap.found);
        let mut traps: Vec<(Pos, Id)> = found.map(|trap| (trap.pos, trap.kind)).collect();
        traps.sort_unstable();
        traps
    }

    pub fn pack(self) -> impl Iterator<Item = (Slot, ItemView)> + 'a {
        self.game.hero.pack.iter().map(move |(slot, item)| (slot, self.game.item_view(item)))
    }

    pub fn item(self, slot: Slot) -> Option<ItemView> {
        self.game.hero.pack.get(slot).map(|item| self.game.item_view(item))
    }

    pub fn equipped(self) -> impl Iterator<Item = (Slot, ItemView)> + 'a {
        self.game.hero.pack.equipped().map(move |(slot, item)| (slot, self.game.item_view(item)))
    }

    pub fn worn(self, gear: Gear) -> Option<(Slot, ItemView)> {
        self.game.hero.pack.worn(gear).map(|(slot, item)| (slot, self.game.item_view(item)))
    }

    /// What the readied bow would fire.
    pub fn ammunition(self) -> Option<Slot> {
        let pack = &self.game.hero.pack;
        let fires = self.rules().items[&pack.worn(Gear::Bow)?.1.kind].fires?;
        pack.iter().find(|(_, item)| item.kind == fires).map(|(slot, _)| slot)
    }

    /// The merchant's goods with their prices, while the hero is at the stall.
    pub fn stock(self) -> Option<Vec<(ItemView, u64)>> {
        let labelled =
            |item: &Item| ItemView { kind: Some(item.kind), look: None, nickname: None, ..self.game.item_view(item) };
        let stock = self.game.level.stock.iter().map(|item| (labelled(item), item.price(self.rules())));
        self.game.at_stall().then(|| stock.collect())
    }

    /// The magic kinds that are known or nicknamed, each with its look, by class and look.
    pub fn discoveries(self) -> Vec<(ItemView, Id)> {
        let looks = self.game.knowledge.looks.iter();
        let all = looks.map(|(&kind, &look)| (self.game.item_view(&Item::plain(kind)), look));
        let can_appear = |item: &ItemView| {
            item.kind.is_some_and(|kind| self.rules().loot.unknown || self.rules().items[&kind].weight > 0)
        };
        let mut found: Vec<(ItemView, Id)> =
            all.filter(|(item, _)| can_appear(item) || item.nickname.is_some()).collect();
        found.sort_by_key(|(item, look)| (item.class, *look));
        found
    }

    /// Whether this floor's up-stairs would let the hero pass.
    pub fn way_up(self) -> Result<(), Refusal> {
        self.game.way_up()
    }

    /// Where a missile or bolt aimed at `target` would fly, as far as the hero knows.
    pub fn flight(self, target: Pos, range: i32, bounces: bool) -> Vec<Pos> {
        let solid = |pos: Pos| !matches!(self.chart().tile(pos), tile if tile.is_open() || tile == Tile::Unknown);
        if target == self.pos() {
            Vec::new()
        } else {
            Ray::aimed(self.pos(), target, solid).path(range, bounces, solid)
        }
    }

    /// Gold, plus the worth of the prize and the pack on a win.
    pub fn score(self) -> u64 {
        let (hero, rules) = (&self.game.hero, self.rules());
        if self.outcome() != Some(Outcome::Won) {
            return hero.gold;
        }
        let worth = |item: &Item| {
            let percent =
                if self.game.knowledge.knows(item.kind, rules) { 100 } else { rules.loot.unknown_worth_percent };
            item.worth(rules).saturating_mul(percent.into()) / 100
        };
        hero.pack
            .iter()
            .map(|(_, item)| worth(item))
            .fold(hero.gold.saturating_add(rules.prize.worth.into()), u64::saturating_add)
    }
}
