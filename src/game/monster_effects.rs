//! Effects that make, rouse or change monsters, and those that only a monster can cause.

use super::{Actor, Cause, Event, Game, Who};
use crate::grid::Pos;
use crate::mapgen::spawn;
use crate::rng::Dice;
use crate::rules::{Condition, MAX_MONSTERS};
use crate::world::{Item, Loot, Monster, Mood, Slot};

impl Game {
    pub(super) fn create_monster(&mut self, beside: Actor) -> bool {
        let spots: Vec<Pos> =
            self.body(beside).pos.neighbors().into_iter().filter(|&pos| self.is_vacant(pos)).collect();
        let spot = self.rng.pick(&spots).filter(|_| self.level.monsters.len() < MAX_MONSTERS);
        let Some(monster) = spot.and_then(|pos| spawn::any_monster(&self.rules, self.level.depth, pos, &mut self.rng))
        else {
            return false;
        };
        let index = self.level.monsters.len();
        self.level.monsters.push(Monster { disguise: None, loot: Vec::new(), ..monster });
        self.provoke(index);
        self.level.monsters[index].spotted = self.tell_of(Actor::Monster(index), Event::Appeared);
        self.level.monsters[index].spotted
    }

    pub(super) fn aggravate(&mut self, quietly: bool) -> bool {
        for monster in self.level.monsters.iter_mut().filter(|monster| monster.disguise.is_none()) {
            monster.trail = self.rules.ai.trail_turns.max(self.rules.ai.path_limit as u32);
            if monster.mood != Mood::Fleeing {
                monster.mood = Mood::Hunting;
            }
        }
        if !quietly {
            self.tell(Event::Aggravated);
        }
        !quietly
    }

    pub(super) fn polymorph(&mut self, index: usize) -> bool {
        let (rules, actor) = (self.rules(), Actor::Monster(index));
        let (old, from) = (self.level.monsters[index].kind, self.who(actor));
        let others = rules.monsters.iter().filter(|(id, _)| **id != old).map(|(&id, kind)| (id, kind.weight));
        let Some(id) = self.rng.weighted(others) else { return false };
        let monster = &mut self.level.monsters[index];
        let fresh = spawn::monster(&rules, id, self.level.depth, monster.body.pos, &mut self.rng);
        *monster =
            Monster { loot: std::mem::take(&mut monster.loot), disguise: None, spotted: monster.spotted, ..fresh };
        self.provoke(index);
        let to = self.who(actor);
        let noticed = from != Who::Unseen || to != Who::Unseen;
        if noticed {
            self.tell(Event::Polymorphed { from, to });
        }
        noticed
    }

    pub(super) fn cancel(&mut self, index: usize) -> bool {
        self.unmask(index);
        let monster = &mut self.level.monsters[index];
        monster.body.cure(Condition::Invisible);
        (monster.cancelled, monster.grip) = (true, 0);
        self.tell_of(Actor::Monster(index), Event::Cancelled)
    }

    pub(super) fn grab(&mut self, index: usize, amount: Dice) -> bool {
        let monster = &mut self.level.monsters[index];
        monster.grip += 1;
        let (grip, cause) = (monster.grip, Cause::Monster(monster.kind));
        if grip == 1 {
            self.tell(Event::Grabbed(self.who(Actor::Monster(index))));
        }
        let damage = amount.roll(&mut self.rng).saturating_mul(grip);
        self.hurt(Actor::Hero, damage, None, cause)
    }

    pub(super) fn steal_gold(&mut self, index: usize, stashes: u32) -> bool {
        let amount = self.roll_gold(stashes).min(self.hero.gold);
        if amount > 0 {
            self.hero.gold -= amount;
            self.tell(Event::StoleGold(self.who(Actor::Monster(index)), amount));
            self.make_off_with(index, Loot::Coins(amount));
        }
        amount > 0
    }

    pub(super) fn steal_item(&mut self, index: usize) -> bool {
        let tempting = |item: &Item| item.gear.is_none() && self.rules.items[&item.kind].class.is_magic();
        let slots: Vec<Slot> = self.hero.pack.iter().filter(|(_, item)| tempting(item)).map(|(slot, _)| slot).collect();
        let Some(item) = self.rng.pick(&slots).and_then(|slot| self.hero.pack.take(slot, 1)) else {
            return false;
        };
        self.tell(Event::StoleItem(self.who(Actor::Monster(index)), self.item_view(&item)));
        self.make_off_with(index, Loot::Item(item));
        true
    }

    /// The thief dozes off elsewhere on the floor, where it can be hunted down.
    fn make_off_with(&mut self, index: usize, loot: Loot) {
        self.level.monsters[index].loot.push(loot);
        if let Some(pos) = self.landing_spot() {
            self.teleport(Actor::Monster(index), pos);
        }
        let thief = &mut self.level.monsters[index];
        (thief.mood, thief.spotted) = (Mood::Asleep, false);
    }
}
