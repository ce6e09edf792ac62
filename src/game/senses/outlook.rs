//! The part of the view that looks ahead: the ground's dangers, marked cells, powers, perks and offers.

use super::{LootView, View, loot_view};
use crate::game::actors::{self, HERO};
use crate::game::effects::shapes;
use crate::game::hero::{growth, powers, trade, walk};
use crate::game::{Refusal, floors, ground, mind, stats};
use crate::grid::{Dir, Pos, Ray};
use crate::rules::{Ability, Element, Flags, Id, Service, Stretch, Talent};
use crate::world::{KnownMap, Level};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PowerView<'a> {
    /// What [`Action::Power`](crate::game::Action::Power) takes.
    pub name: Id,
    pub ability: &'a Ability,
    /// Points of recharge that it still needs; 0 is ready.
    pub needed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer<'a> {
    pub service: &'a Service,
    pub price: u64,
}

pub struct KnownFloor<'a> {
    pub depth: u32,
    pub chart: &'a KnownMap,
    /// Where the hero last saw it.
    pub loot: Vec<(Pos, LootView)>,
}

impl<'a> View<'a> {
    pub fn region(self) -> Option<Stretch<'a>> {
        self.rules().region_at(self.depth())
    }

    /// Every floor that is kept, this one too, from the top.
    pub fn floors(self) -> Vec<KnownFloor<'a>> {
        let game = self.game;
        let mut levels: Vec<&Level> = game
            .away
            .values()
            .map(AsRef::as_ref)
            .chain([&game.level])
            .collect();
        levels.sort_by_key(|level| level.depth);
        let loot = |level: &Level| {
            level
                .remembered
                .iter()
                .map(|it| (it.pos, loot_view(game, &it.loot, it.pos)))
                .collect()
        };
        levels
            .into_iter()
            .map(|level| KnownFloor {
                depth: level.depth,
                chart: &level.chart,
                loot: loot(level),
            })
            .collect()
    }

    /// Where this floor's up-stairs lead; 0 is out.
    pub fn floor_above(self) -> u32 {
        floors::floor_above(self.rules(), self.depth(), self.game.hero.has_prize)
    }

    /// The flags of the ground at `pos`, as the hero knows it. What is not known has none.
    pub fn ground(self, pos: Pos) -> Flags {
        if self.chart().bounds().contains(pos) {
            self.chart().tile(pos).cell.flags(&self.rules().terrain)
        } else {
            Flags::WALL
        }
    }

    /// The known terrain at `pos` that would harm the hero, as the hero is now.
    pub fn harm_at(self, pos: Pos) -> Option<Id> {
        let terrain = &self.rules().terrain;
        let tile = self.chart().tile(pos);
        if tile.is_safe() {
            return None;
        }
        let harmless = if stats::is_immune(self.game, HERO, Element::Fire) {
            Flags::HOT
        } else {
            Flags::empty()
        };
        let mut harmful = tile
            .cell
            .exposed(terrain)
            .filter(|(_, kind)| kind.flags.intersects(Flags::HARM - harmless));
        harmful
            .find(|(_, kind)| ground::feels(self.game, HERO, kind))
            .map(|(layer, _)| terrain.id_of(layer))
    }

    /// Known to be open ground, with no known trap or harm.
    pub fn is_safe_ground(self, pos: Pos) -> bool {
        self.chart().tile(pos).is_safe() && !self.knows_trap_at(pos)
    }

    /// The cells in sight on which an announced blow will fall, in reading order.
    pub fn marked_cells(self) -> Vec<Pos> {
        let windups = self
            .game
            .level
            .monsters
            .iter()
            .filter_map(|monster| monster.windup.as_ref());
        let is_felt = |&pos: &Pos| self.chart().is_lit(pos) || pos.distance(self.pos()) <= 1;
        let mut cells: Vec<Pos> = windups
            .flat_map(|windup| windup.cells.iter().copied())
            .filter(is_felt)
            .collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Where something unseen has just struck the hero from.
    pub fn unseen_attacker(self) -> Option<Pos> {
        self.game
            .hero
            .felt
            .filter(|pos| pos.distance(self.pos()) == 1)
    }

    /// How many cells far the unaware notice the hero. `None` where the rules have no stealth.
    pub fn stealth(self) -> Option<i32> {
        mind::stealth_range(self.game)
    }

    /// Only what the hero knows of having.
    pub fn has_knack(self, knack: Talent) -> bool {
        let hidden = self.equipped().any(|(_, item)| item.kind.is_none());
        let mut has = false;
        stats::each_hero_boon(&self.game.hero, self.rules(), |boon| {
            let is_unknown = hidden
                && self.rules().items.contains_key(&boon.id)
                && !self.game.knowledge.knows(boon.id, self.rules());
            has |= !is_unknown && boon.knacks.contains(&knack);
        });
        has
    }

    /// Whether a step this way would be a blow from afar, with a whip or a rapier.
    pub fn strikes_ahead(self, dir: Dir) -> bool {
        let range = [(Talent::Reach, 3), (Talent::Lunge, 2)]
            .into_iter()
            .find(|&(knack, _)| self.has_knack(knack));
        range.is_some_and(|(_, range)| walk::foe_ahead(self.game, dir, range).is_some())
    }

    pub fn is_aloft(self) -> bool {
        actors::is_aloft(self.game, HERO)
    }

    pub fn class(self) -> Option<Id> {
        self.game.hero.class
    }

    /// In the order taken.
    pub fn perks(self) -> &'a [Id] {
        &self.game.hero.perks
    }

    /// Empty unless a perk is due.
    pub fn perk_choices(self) -> Vec<Id> {
        growth::perk_choices(&self.game.hero, self.rules(), &self.setup().seed)
    }

    pub fn powers(self) -> Vec<PowerView<'a>> {
        let hero = &self.game.hero;
        let all = powers::all(hero, self.rules()).into_iter();
        all.map(|(name, ability)| PowerView {
            name,
            ability,
            needed: hero.body.cooldown(name),
        })
        .collect()
    }

    /// Why using `power` on `aim` would be refused, if it would.
    pub fn check_power(self, power: PowerView, aim: Pos) -> Result<(), Refusal> {
        powers::check(self.game, power.name, power.ability, aim)
    }

    /// The cells that `power` would cover, as far as the hero knows.
    pub fn power_cells(self, power: PowerView, aim: Pos) -> Vec<Pos> {
        let mut cells = shapes::cells(power.ability, self.pos(), aim, |pos| {
            self.ground(pos).contains(Flags::STOPS_SHOTS)
        });
        cells.retain(|&pos| {
            !self.chart().tile(pos).is_known() || !self.chart().tile(pos).role.is_wall()
        });
        cells
    }

    /// Where a missile or bolt aimed at `target` would fly, as far as the hero knows.
    pub fn flight(self, target: Pos, range: i32, bounces: bool) -> Vec<Pos> {
        let solid = |pos: Pos| self.ground(pos).contains(Flags::STOPS_SHOTS);
        if target == self.pos() {
            Vec::new()
        } else {
            Ray::aimed(self.pos(), target, solid).path(range, bounces, solid)
        }
    }

    /// The services of the stall or shrine underfoot, by the number that [`Action::Pay`](crate::game::Action::Pay) takes.
    pub fn offers(self) -> Vec<Offer<'a>> {
        let services =
            trade::offers(self.game, self.rules()).map_or(&[][..], |(_, services)| services);
        services
            .iter()
            .map(|service| Offer {
                service,
                price: service.price_at(self.depth()),
            })
            .collect()
    }

    /// The directions in which there is a door to shut.
    pub fn closable(self) -> Vec<Dir> {
        let terrain = &self.rules().terrain;
        let has_door = |dir: &Dir| {
            self.chart()
                .tile(self.pos().step(*dir))
                .cell
                .exposed(terrain)
                .any(|(_, it)| it.closes_to.is_some())
        };
        Dir::ALL.into_iter().filter(has_door).collect()
    }
}
