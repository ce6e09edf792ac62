//! The page of the kinds of item that are known and not yet known, and of the monsters met.

use super::pages::add_section;
use crate::app::mode::Next;
use crate::app::modes::PageMode;
use crate::game::{ItemView, View};
use crate::rules::ItemClass;
use crate::scene::ObjectSymbol;
use crate::screen::{Icon, PageBlock, TextSpan, Tone};
use crate::text::{listed, names};

const MAX_WIDTH: usize = 72;
/// The classes of item that look different in each run, until they are identified.
const DISGUISED_CLASSES: [ItemClass; 4] = [
    ItemClass::Potion,
    ItemClass::Scroll,
    ItemClass::Wand,
    ItemClass::Ring,
];

pub fn discoveries() -> Next {
    Next::open(PageMode::text("Discoveries", MAX_WIDTH, |state| {
        let view = state.view();
        let mut blocks = Vec::new();
        add_section(&mut blocks, "Known", known_items(view));
        add_section(&mut blocks, "Not yet known", unknown_items(view));
        add_section(&mut blocks, "Monsters met", monsters_met(view));
        if blocks.is_empty() {
            blocks.push(PageBlock::line(
                "You have discovered nothing yet.",
                Tone::Plain,
            ));
        }
        blocks
    }))
}

/// Makes a line of an icon and a name, with an aside in brackets if there is one.
fn icon_line(icon: Icon, name: &str, aside: Option<String>) -> PageBlock {
    let mut spans = vec![
        TextSpan::Icon(icon),
        TextSpan::text(format!(" {name}"), Tone::Plain),
    ];
    if let Some(aside) = aside {
        spans.push(TextSpan::text(format!("  ({aside})"), Tone::Muted));
    }
    PageBlock::Line(spans)
}

fn known_items(view: View) -> Vec<PageBlock> {
    let rules = view.rules();
    let mut lines = Vec::new();
    for (item, appearance) in view.discoveries() {
        // The line is about the kind, so it leaves out what belongs to a single item.
        let kind_only = ItemView {
            detail: None,
            cursed: None,
            ..item
        };
        let was_disguised = item.kind.is_some() && rules.loot.unknown;
        let aside = was_disguised.then(|| appearance.to_string());
        let icon = Icon::Thing(ObjectSymbol::Item(item.class));
        lines.push(icon_line(icon, &names::item(&kind_only, rules), aside));
    }
    lines
}

/// Lists what an unknown potion, scroll, wand or ring may still turn out to be.
fn unknown_items(view: View) -> Vec<PageBlock> {
    let rules = view.rules();
    if !rules.loot.unknown {
        return Vec::new();
    }
    let known = view.discoveries();

    let mut paragraphs = Vec::new();
    for class in DISGUISED_CLASSES {
        let mut names = Vec::new();
        for (&id, kind) in rules.items.iter() {
            let is_known = known.iter().any(|(item, _)| item.kind == Some(id));
            let can_be_found = kind.weight > 0;
            if kind.class == class && can_be_found && !is_known {
                names.push(kind.name.as_str());
            }
        }
        if !names.is_empty() {
            names.sort_unstable();
            let icon = Icon::Thing(ObjectSymbol::Item(class));
            paragraphs.push(PageBlock::IconParagraph(icon, listed(&names, "and")));
        }
    }
    paragraphs
}

fn monsters_met(view: View) -> Vec<PageBlock> {
    let tally = view.tally();
    let mut lines = Vec::new();
    for (id, kind) in view.rules().monsters.iter() {
        let kills = tally.kills.get(id);
        if tally.met.contains(id) || kills.is_some() {
            let icon = Icon::Monster {
                glyph: kind.glyph,
                color: kind.color,
            };
            let aside = kills.map(|count| format!("{count} killed"));
            lines.push(icon_line(icon, &kind.name, aside));
        }
    }
    lines
}
