//! What a message means, beside its words, so that the log can add up and find without reading English.

use serde::{Deserialize, Serialize};

use super::{Message, names, sentence};
use crate::game::{Event, ItemView, View, Who};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MessageFacts {
    /// The monster or item that it is about, as the hero knew it then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Box<str>>,
    /// What the subject has just proved to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub true_name: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Amount>,
    /// After damage taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp_left: Option<i32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_miss: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    /// Gold.
    Found(u64),
    /// Gold, spent or stolen.
    Lost(u64),
    /// Damage to a monster.
    Dealt(u64),
    /// Damage to the hero.
    Taken(u64),
    Healed(u64),
}

impl Amount {
    pub fn number(self) -> u64 {
        let (Self::Found(number)
        | Self::Lost(number)
        | Self::Dealt(number)
        | Self::Taken(number)
        | Self::Healed(number)) = self;
        number
    }
}

/// The messages for the events of step number `step`, with `view` as that step has left it.
pub fn narrate(events: &[Event], view: View, step: u64) -> Vec<Message> {
    let message = |event| {
        let (kind, text) = sentence(event, view)?;
        let gist = MessageFacts::of(event, view);
        Some(Message {
            step,
            turn: view.turn(),
            depth: view.depth(),
            kind,
            text: text.into(),
            gist,
        })
    };
    let mut messages: Vec<Message> = events.iter().filter_map(message).collect();
    add_hp_left(&mut messages, view.hero().hp);
    messages
}

/// For the messages of one step. It counts back from the end, so that the last wound agrees with the stats bar.
pub fn add_hp_left(messages: &mut [Message], hp_at_end: i32) {
    let mut hp = i64::from(hp_at_end);
    for Message { gist, .. } in messages.iter_mut().rev() {
        if let Some(Amount::Taken(damage @ 1..)) = gist.amount {
            gist.hp_left = Some(hp.clamp(0, i32::MAX.into()) as i32);
            hp = hp.saturating_add_unsigned(damage);
        } else if let Some(Amount::Healed(gain)) = gist.amount {
            hp = hp.saturating_sub_unsigned(gain);
        }
    }
}

impl MessageFacts {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn of(event: &Event, view: View) -> Self {
        let rules = view.rules();
        let monster = |who: Who| {
            let subject = if let Who::Monster(kind, _) = who {
                Some(rules.monsters[&kind].name.as_str().into())
            } else {
                None
            };
            Self {
                subject,
                ..Self::default()
            }
        };
        let item = |it: ItemView| Self {
            subject: Some(names::bare_item(it, rules).into()),
            ..Self::default()
        };
        let identified = |was: ItemView, is: ItemView| Self {
            true_name: item(is).subject,
            ..item(was)
        };
        let blow = |by: Who, target: Who, damage: Option<i32>| {
            let damage = damage.map(|damage| damage.max(0) as u64);
            let amount = match (by, target) {
                (_, Who::Hero) => damage.map(Amount::Taken),
                (Who::Hero, _) => damage.map(Amount::Dealt),
                _ => None,
            };
            Self {
                amount,
                is_miss: damage.is_none(),
                ..monster(if target == Who::Hero { by } else { target })
            }
        };
        match *event {
            Event::Attacked { by, target, damage } => blow(by, target, damage),
            Event::MissileHit { target, damage, .. } => blow(Who::Hero, target, damage),
            Event::Hurt {
                who,
                damage,
                by_hero,
                ..
            } => blow(
                if by_hero { Who::Hero } else { Who::Unseen },
                who,
                Some(damage),
            ),
            Event::Healed(Who::Hero, gain) => {
                Self::default().with(Amount::Healed(gain.max(0) as u64))
            }
            Event::FoundGold(gold) => Self::default().with(Amount::Found(gold)),
            Event::PaidFee(gold) => Self::default().with(Amount::Lost(gold)),
            Event::StoleGold(thief, gold) => monster(thief).with(Amount::Lost(gold)),
            // Buying a kind identifies it.
            Event::Bought(_, bought, price) => match view
                .discoveries()
                .iter()
                .find(|(it, _)| it.kind == bought.kind)
            {
                Some(&(_, look)) => identified(
                    ItemView {
                        kind: None,
                        look: Some(look),
                        ..bought
                    },
                    bought,
                ),
                None => item(bought),
            }
            .with(Amount::Lost(price)),
            Event::Identified { was, is } => identified(was, is),
            Event::Dodged(who) => Self {
                is_miss: true,
                ..monster(who)
            },
            Event::Landed(missile) => Self {
                is_miss: true,
                ..item(missile)
            },
            Event::Paid { price, .. } => Self::default().with(Amount::Lost(price)),

            Event::Spotted(who)
            | Event::Woke(who)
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
            | Event::Invoked { who, .. }
            | Event::TrapSprung(who, _)
            | Event::Fled(who)
            | Event::Unmasked(who)
            | Event::Breathed(who, _)
            | Event::Rebounded(who)
            | Event::Gazed(who)
            | Event::Resisted(who)
            | Event::Killed(who)
            | Event::Grabbed(who)
            | Event::TookGold(who)
            | Event::Teleported(who)
            | Event::Pulled(who)
            | Event::Appeared(who)
            | Event::Polymorphed { from: who, .. }
            | Event::Cancelled(who)
            | Event::Healed(who, _)
            | Event::ConditionBegan(who, _)
            | Event::ConditionEnded(who, _) => monster(who),

            Event::StoleItem(_, it)
            | Event::PickedUp(_, it)
            | Event::NoRoomFor(it)
            | Event::Crumbled(it)
            | Event::Dropped(it)
            | Event::Shattered(it)
            | Event::Used(it)
            | Event::Equipped(it)
            | Event::Unequipped(it)
            | Event::CurseFelt(it)
            | Event::Named(it)
            | Event::Enchanted(it)
            | Event::Protected(it)
            | Event::Rusted(it)
            | Event::RustResisted(it) => item(it),

            Event::Began
            | Event::Arrived { .. }
            | Event::Ended(_)
            | Event::RulesChanged
            | Event::Cheated
            | Event::Flew { .. }
            | Event::Aggravated
            | Event::MaxHpChanged(_)
            | Event::StrengthChanged(_)
            | Event::StrengthKept
            | Event::LevelChanged { .. }
            | Event::StomachChanged(_)
            | Event::Stumbled
            | Event::Struggled
            | Event::FoundPrize
            | Event::FloatedOver(_)
            | Event::Fizzled
            | Event::NothingHappened
            | Event::InsightGained
            | Event::Uncursed
            | Event::Detected(_)
            | Event::FloorMapped
            | Event::RoomLit
            | Event::FoundDoor
            | Event::FoundTrap(_)
            | Event::EnteredRegion(_)
            | Event::Pursued(_)
            | Event::PowerReady(_)
            | Event::PerkTaken(_)
            | Event::PassedOver(_)
            | Event::MetTerrain(_)
            | Event::Stirred(_)
            | Event::Transformed(_)
            | Event::Unlocked(_)
            | Event::Closed(_)
            | Event::Endured
            | Event::Quickened
            | Event::Mended
            | Event::PerkDue
            | Event::FoundKey
            | Event::Withdrawn
            | Event::Refilled
            | Event::AtShrine
            | Event::AtStall => Self::default(),
        }
    }

    fn with(self, amount: Amount) -> Self {
        Self {
            amount: Some(amount),
            ..self
        }
    }
}
