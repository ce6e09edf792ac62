//! The facts that are kept beside each message's words. With them, the log can add up and search
//! messages without parsing English.

use serde::{Deserialize, Serialize};

use super::{Message, MessageKind, names};
use crate::game::{Cause, Culprit, Event, ItemView, View, Who, WoundSource};
use crate::rules::Rules;

/// What a message says, as data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MessageFacts {
    /// The name of the monster or item that the message is about, as the hero knew it then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Box<str>>,
    /// The subject's real name, if it has just been identified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub true_name: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Amount>,
    /// What a wound or a kill is counted under. A monster answers for all that it sets off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Box<str>>,
    /// Who is behind a wound or a kill: "you", the name of a monster, or "something unseen".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caused_by: Option<Box<str>>,
    /// The terrain, trap or burning through which `source` did the harm, if it did not do it directly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<Box<str>>,
    /// The hero's HP after the damage, if the message is about damage to the hero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp_left: Option<i32>,
    /// Whether the message is about an attack that missed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_miss: bool,
    /// Whether the message only says that a monster has come into view.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_sighting: bool,
    /// The kinds of the other events that the message tells of, if they differ from its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_kinds: Vec<MessageKind>,
}

/// A number in a message that the log can add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    /// Gold that the hero found.
    #[serde(rename = "found")]
    GoldFound(u64),
    /// Gold that was spent or stolen.
    #[serde(rename = "lost")]
    GoldLost(u64),
    /// Damage that the hero did to a monster.
    #[serde(rename = "dealt")]
    DamageDealt(u64),
    /// Damage to the hero.
    #[serde(rename = "taken")]
    DamageTaken(u64),
    /// HP that the hero regained.
    Healed(u64),
}

impl Amount {
    /// Adds two amounts of damage of the same sort. Nothing else is ever told in one sentence.
    fn plus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::DamageDealt(a), Self::DamageDealt(b)) => Some(Self::DamageDealt(a + b)),
            (Self::DamageTaken(a), Self::DamageTaken(b)) => Some(Self::DamageTaken(a + b)),
            _ => None,
        }
    }

    pub fn number(self) -> u64 {
        match self {
            Self::GoldFound(number)
            | Self::GoldLost(number)
            | Self::DamageDealt(number)
            | Self::DamageTaken(number)
            | Self::Healed(number) => number,
        }
    }
}

/// Fills in `hp_left` for the messages of one action. It counts back from the HP at the end, so
/// that the last wound agrees with the stats bar.
pub fn add_hp_left(messages: &mut [Message], hp_at_end: i32) {
    let mut hp = i64::from(hp_at_end);
    for message in messages.iter_mut().rev() {
        let facts = &mut message.facts;
        match facts.amount {
            Some(Amount::DamageTaken(damage)) if damage > 0 => {
                facts.hp_left = Some(hp.clamp(0, i32::MAX.into()) as i32);
                hp = hp.saturating_add_unsigned(damage);
            }
            Some(Amount::Healed(gain)) => hp = hp.saturating_sub_unsigned(gain),
            _ => {}
        }
    }
}

impl MessageFacts {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether these facts and `later` ones can share a message. Their amounts must add up, and
    /// they must not name two sources, or the log's totals and searches would go wrong.
    pub(super) fn can_join(&self, later: &Self) -> bool {
        let amounts_add_up = match (self.amount, later.amount) {
            (Some(amount), Some(more)) => amount.plus(more).is_some(),
            _ => true,
        };
        let has_two_sources = self.source.is_some()
            && later.source.is_some()
            && (self.source != later.source
                || self.through != later.through
                || self.caused_by != later.caused_by);
        amounts_add_up && !has_two_sources
    }

    pub(super) fn join(&mut self, later: Self) {
        self.amount = match (self.amount, later.amount) {
            (Some(amount), Some(more)) => amount.plus(more),
            (amount, more) => amount.or(more),
        };
        self.subject = self.subject.take().or(later.subject);
        self.source = self.source.take().or(later.source);
        self.through = self.through.take().or(later.through);
        self.caused_by = self.caused_by.take().or(later.caused_by);
        self.hp_left = later.hp_left.or(self.hp_left);
        self.is_miss |= later.is_miss;
    }

    /// Every event is listed, so that the compiler asks for a decision about each new one.
    pub(super) fn of(event: &Event, view: View) -> Self {
        let rules = view.rules();
        match *event {
            Event::Attacked {
                by,
                target,
                damage,
                hp_left,
            } => Self {
                hp_left,
                ..Self::about_attack(by, target, damage, rules)
                    .with_source(WoundSource::blow(by), rules)
            },
            Event::MissileHit { target, damage, .. } => {
                Self::about_attack(Who::Hero, target, damage, rules)
                    .with_source(WoundSource::blow(Who::Hero), rules)
            }
            Event::Hurt {
                who,
                damage,
                source,
                hp_left,
                ..
            } => {
                let attacker = if source.culprit == Some(Culprit::Hero) {
                    Who::Hero
                } else {
                    Who::Unseen
                };
                Self {
                    hp_left,
                    ..Self::about_attack(attacker, who, Some(damage), rules)
                        .with_source(source, rules)
                }
            }
            Event::Killed(who, source) => {
                Self::about_creature(who, rules).with_source(source, rules)
            }
            Event::Dodged(who) => Self::about_creature(who, rules).with_miss(),
            Event::Landed(missile) => Self::about_item(missile, rules).with_miss(),
            Event::Healed(Who::Hero, gain) => {
                Self::default().with_amount(Amount::Healed(gain.max(0) as u64))
            }

            Event::FoundGold(gold) => Self::default().with_amount(Amount::GoldFound(gold)),
            Event::PaidFee(price) | Event::Paid { price, .. } => {
                Self::default().with_amount(Amount::GoldLost(price))
            }
            Event::StoleGold(thief, gold) => {
                Self::about_creature(thief, rules).with_amount(Amount::GoldLost(gold))
            }
            Event::Bought(_, item, price) => {
                Self::about_purchase(item, view).with_amount(Amount::GoldLost(price))
            }
            Event::Identified { was, is } => Self::about_identifying(was, is, rules),

            Event::Spotted(who) => Self {
                is_sighting: true,
                ..Self::about_creature(who, rules)
            },

            Event::Woke(who)
            | Event::Surprised(who)
            | Event::Pushed(who)
            | Event::StoodFast(who)
            | Event::Collided(who)
            | Event::Fell(who)
            | Event::Split(who)
            | Event::Expired(who)
            | Event::LostTrail(who)
            | Event::Freed(who)
            | Event::Followed(who)
            | Event::FrostThickened(who)
            | Event::Announced { who, .. }
            | Event::AbilityUsed { who, .. }
            | Event::TrapSprung(who, _)
            | Event::Fled(who)
            | Event::Unmasked(who)
            | Event::Breathed(who, _)
            | Event::Rebounded(who)
            | Event::Gazed(who)
            | Event::Resisted(who)
            | Event::Grabbed(who)
            | Event::TookGold(who)
            | Event::Teleported(who)
            | Event::Pulled(who)
            | Event::Appeared(who)
            | Event::Polymorphed { from: who, .. }
            | Event::Cancelled(who)
            | Event::Healed(who, _)
            | Event::ConditionBegan(who, _)
            | Event::ConditionEnded(who, _) => Self::about_creature(who, rules),

            Event::StoleItem(_, item)
            | Event::PickedUp(_, item)
            | Event::NoRoomFor(item)
            | Event::Crumbled(item)
            | Event::Dropped(item)
            | Event::Shattered(item)
            | Event::Used(item)
            | Event::Equipped(item)
            | Event::Unequipped(item)
            | Event::CurseFelt(item)
            | Event::Named(item)
            | Event::Enchanted(item)
            | Event::Protected(item)
            | Event::Rusted(item)
            | Event::RustResisted(item) => Self::about_item(item, rules),

            Event::Began
            | Event::Arrived { .. }
            | Event::Ended(_)
            | Event::RulesChanged
            | Event::Cheated
            | Event::Flew { .. }
            | Event::Covered { .. }
            | Event::Aggravated
            | Event::MaxHpChanged(_)
            | Event::StrengthChanged(_)
            | Event::StrengthKept
            | Event::LevelChanged { .. }
            | Event::HungerChanged(_)
            | Event::Stumbled
            | Event::Struggled
            | Event::FoundPrize
            | Event::FloatedOver(_)
            | Event::Fizzled
            | Event::NothingHappened
            | Event::CanIdentify
            | Event::Uncursed
            | Event::Detected(_)
            | Event::FloorMapped
            | Event::RoomLit
            | Event::FoundDoor
            | Event::FoundTrap(_)
            | Event::EnteredRegion(_)
            | Event::Pursued(_)
            | Event::FloorChanged(_)
            | Event::SawExit(_)
            | Event::EnteredFloorType(_)
            | Event::PhaseBegan { .. }
            | Event::CanEnchant
            | Event::PowerEnchanted(_)
            | Event::PowerReady(_)
            | Event::PerkTaken(_)
            | Event::PassedOver(_)
            | Event::MetTerrain(_)
            | Event::TerrainActed(_)
            | Event::Transformed(_)
            | Event::Unlocked(_)
            | Event::Closed(_)
            | Event::LastStand
            | Event::Quickened
            | Event::Mended
            | Event::PerkDue
            | Event::FoundKey
            | Event::OtherChoicesVanished
            | Event::Refilled
            | Event::AtShrine
            | Event::AtStall => Self::default(),
        }
    }

    /// Only a monster that the hero can make out becomes the subject.
    fn about_creature(who: Who, rules: &Rules) -> Self {
        let Who::Monster(kind, _) = who else {
            return Self::default();
        };
        Self {
            subject: Some(rules.monsters[&kind].name.as_str().into()),
            ..Self::default()
        }
    }

    fn about_item(item: ItemView, rules: &Rules) -> Self {
        Self {
            subject: Some(names::single_item(item, rules).into()),
            ..Self::default()
        }
    }

    fn about_identifying(before: ItemView, after: ItemView, rules: &Rules) -> Self {
        Self {
            true_name: Some(names::single_item(after, rules).into()),
            ..Self::about_item(before, rules)
        }
    }

    /// Buying a magic item identifies its kind, so the facts link its appearance to its name.
    fn about_purchase(item: ItemView, view: View) -> Self {
        let discoveries = view.discoveries();
        let Some(&(_, appearance)) = discoveries
            .iter()
            .find(|(known, _)| known.kind == item.kind)
        else {
            return Self::about_item(item, view.rules());
        };
        let unidentified = ItemView {
            kind: None,
            appearance: Some(appearance),
            ..item
        };
        Self::about_identifying(unidentified, item, view.rules())
    }

    /// The subject is the one who is not the hero. `damage` is `None` for a miss.
    fn about_attack(attacker: Who, target: Who, damage: Option<i32>, rules: &Rules) -> Self {
        let subject = if target == Who::Hero {
            attacker
        } else {
            target
        };
        let facts = Self::about_creature(subject, rules);
        let Some(damage) = damage else {
            return facts.with_miss();
        };
        let damage = damage.max(0) as u64;
        if target == Who::Hero {
            facts.with_amount(Amount::DamageTaken(damage))
        } else if attacker == Who::Hero {
            facts.with_amount(Amount::DamageDealt(damage))
        } else {
            facts
        }
    }

    fn with_amount(mut self, amount: Amount) -> Self {
        self.amount = Some(amount);
        self
    }

    fn with_source(mut self, source: WoundSource, rules: &Rules) -> Self {
        let name = |cause: Cause| -> Box<str> { names::cause(cause, rules).into() };
        self.source = Some(name(source.blamed()));
        if source.cause != source.blamed() {
            self.through = Some(name(source.cause));
        }
        self.caused_by = source.culprit.map(|culprit| name(culprit.into()));
        self
    }

    fn with_miss(mut self) -> Self {
        self.is_miss = true;
        self
    }
}
