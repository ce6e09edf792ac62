//! One-line tips for a first run. Each is given once, when it first matters.

use crate::game::{LootView, View};
use crate::input::GameCommand::{
    self, Ambush, Character, Close, Descend, Eat, Explore, Fight, Help, Inventory, Look, PickUp,
    Power, Rest, Shoot,
};
use crate::input::Keymap;
use crate::rules::Role;
use crate::ui::panes::{Status, Tone};
use crate::world::{HungerLevel, Mood};

#[derive(Debug)]
struct Tip {
    applies: fn(View) -> bool,
    /// Each `{}` stands for the key of the next of `commands`.
    text: &'static str,
    commands: &'static [GameCommand],
}

const fn tip(
    text: &'static str,
    commands: &'static [GameCommand],
    applies: fn(View) -> bool,
) -> Tip {
    Tip {
        applies,
        text,
        commands,
    }
}

fn is_hunted(view: View) -> bool {
    view.enemies()
        .iter()
        .any(|enemy| enemy.mood == Mood::Hunting)
}

fn is_hunted_from_afar(view: View) -> bool {
    is_hunted(view)
        && view
            .enemies()
            .iter()
            .all(|enemy| enemy.pos.distance(view.pos()) > 2)
}

/// The first that applies is given. The very first cannot wait, so it may push a message aside.
static TIPS: [Tip; 16] = [
    tip(
        "a blow will fall on the marked cells. Step off them",
        &[],
        |view| !view.marked_cells().is_empty(),
    ),
    tip("{} attacks, {} shows the odds", &[Fight, Look], |view| {
        !view.enemies().is_empty()
    }),
    tip("{} explores, {} shows all keys", &[Explore, Help], |view| {
        view.turn() == 0
    }),
    tip("{} chooses a perk", &[Character], |view| {
        !view.perk_choices().is_empty()
    }),
    tip("{} eats", &[Eat], |view| {
        view.hero().stomach != HungerLevel::Fed
    }),
    tip("{} rests until healed", &[Rest], |view| {
        view.hero().hp <= view.hero().max_hp / 2 && view.enemies().is_empty()
    }),
    tip("{} takes it", &[PickUp], |view| {
        view.loot().any(|it| it.is_weighty && it.pos == view.pos())
    }),
    tip("{} uses your power", &[Power], |view| {
        is_hunted(view) && view.powers().iter().any(|it| it.needed == 0)
    }),
    tip("a blow on a sleeper always hits, and hard", &[], |view| {
        view.stealth().is_some()
            && view
                .enemies()
                .iter()
                .any(|enemy| enemy.mood == Mood::Asleep)
    }),
    tip("{} shoots the nearest enemy", &[Shoot], |view| {
        view.ammunition().is_some() && is_hunted_from_afar(view)
    }),
    tip("{} waits for it to come up", &[Ambush], |view| {
        view.depth() > 1 && is_hunted_from_afar(view)
    }),
    tip("{} shuts the door", &[Close], |view| {
        !view.closable().is_empty() && is_hunted(view)
    }),
    tip("walk into a captive to free it", &[], |view| {
        view.monsters().iter().any(|it| it.mood == Mood::Captive)
    }),
    tip("a key opens the lock that you walk into", &[], |view| {
        view.hero().keys > 0 || view.loot().any(|it| it.loot == LootView::Key)
    }),
    tip("{} leads to the stairs and down", &[Descend], |view| {
        view.chart().find(Role::StairsDown).is_some() && !view.hero().has_prize
    }),
    tip("{} opens your pack", &[Inventory], |view| {
        view.pack().any(|(_, item)| item.kind.is_none())
    }),
];

impl Tip {
    /// `None` if a command that it names has no key.
    fn sentence(&self, keymap: &Keymap) -> Option<String> {
        let mut parts = self.text.split("{}");
        let mut text = format!("Tip: {}", parts.next()?);
        for (&command, part) in self.commands.iter().zip(parts) {
            text += &format!("{}{part}", keymap.keys(command).first()?);
        }
        Some(text + ".")
    }
}

/// Those not given yet.
#[derive(Debug, Default)]
pub struct Tips {
    left: Vec<&'static Tip>,
}

impl Tips {
    pub fn all() -> Self {
        Self {
            left: TIPS.iter().collect(),
        }
    }

    /// Adds a tip to the status line, if one applies and fits in `width`.
    pub fn add_to(&mut self, status: &mut Status, width: usize, view: View, keymap: &Keymap) {
        let mut due = self
            .left
            .iter()
            .enumerate()
            .filter(|(_, tip)| (tip.applies)(view));
        let Some((index, tip)) = due.find_map(|(index, tip)| Some((index, tip.sentence(keymap)?)))
        else {
            return;
        };
        if status.tone == Tone::Warning {
            return;
        } else if !status.text.is_empty() && status.text.len() + tip.len() + 1 < width {
            status.text += &format!(" {tip}");
        } else if status.text.is_empty() || std::ptr::eq(self.left[index], &TIPS[0]) {
            *status = Status {
                text: tip,
                tone: Tone::Tip,
            };
        } else {
            return;
        }
        self.left.remove(index);
    }
}
