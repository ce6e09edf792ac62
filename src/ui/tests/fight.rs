//! What must be seen in a fight, at every size and without colour.

use ratatui::style::Modifier;

use super::*;
use crate::grid::Dir;
use crate::scene::Phase;
use crate::screen::{PageBlock, TextSpan, Tone};
use crate::text::surroundings::WayOut;
use crate::text::{Amount, MessageFacts};

const ALL_SIZES: [(u16, u16); 4] = [(40, 12), (80, 24), (120, 36), (200, 55)];

impl Fixture {
    fn dashboard_text(&self, size: (u16, u16)) -> String {
        rows(&self.draw(&[self.dashboard()], size)).join("\n")
    }

    /// Adds messages to the latest turn.
    fn add_news(&mut self, kind: MessageKind, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            let latest = self.log.entries().last().unwrap().message.clone();
            self.log.push(Message {
                kind,
                text: text.into(),
                ..latest
            });
        }
    }
}

#[test]
fn an_enemy_and_a_guardian_with_its_phase_show_at_every_size() {
    let mut fixture = Fixture::new("", ColorDepth::Truecolor);
    fixture.scene.monsters[1] = SceneMonster {
        is_guardian: true,
        phase: Some(Phase {
            number: 2,
            count: 3,
            name: "Flood".to_owned(),
        }),
        ..hunter("the Drowned Abbess", 'D', HERO.offset(3, 0))
    };
    for size in ALL_SIZES {
        let text = fixture.dashboard_text(size);
        for wanted in ["O orc", " ■■□□ ", "the Drowned Abbess ■■■■", "□ 2/3 "] {
            assert!(text.contains(wanted), "no `{wanted}` in\n{text}");
        }
        assert_eq!(text.contains("2/3 Flood"), size.0 >= 80, "{text}");
        // Where room is short, it goes without saying that an enemy is hunting.
        assert_eq!(text.contains("■■□□ hunting"), size.0 >= 80, "{text}");
    }
}

#[test]
fn a_mark_keeps_all_but_bare_floor_and_the_hero_stands_out_among_marks() {
    for depth in [ColorDepth::Truecolor, ColorDepth::Basic, ColorDepth::None] {
        let mut fixture = Fixture::new("", depth);
        fixture.scene.marked_cells = (-4..=2).map(|dx| HERO.offset(dx, 0)).collect();
        let text = fixture.dashboard_text((80, 24));
        assert!(
            text.contains("·<×××@×O·") && text.contains("STEP AWAY"),
            "{text}"
        );

        let buffer = fixture.draw(&[fixture.dashboard()], (80, 24));
        let hero = buffer
            .content
            .iter()
            .position(|cell| cell.symbol() == "@")
            .unwrap();
        let ground_at = |index: usize| {
            let cell = &buffer.content[index];
            (cell.bg, cell.modifier - Modifier::BOLD - Modifier::DIM)
        };
        let mark = ground_at(hero + 1);
        assert_eq!(ground_at(hero - 4), mark, "the stairs in {depth:?}");
        assert_ne!(ground_at(hero + 3), mark, "safe floor in {depth:?}");
        assert_ne!(ground_at(hero), mark, "the hero in {depth:?}");
        let is_block = |index: &usize| ground_at(*index).1.contains(Modifier::REVERSED);
        let blocks: Vec<usize> = (hero - 4..=hero + 2).filter(is_block).collect();
        assert_eq!(blocks, [hero], "{depth:?}");
    }
}

#[test]
fn a_busy_turn_is_run_together_and_then_loses_what_matters_least() {
    let mut fixture = Fixture::new("", ColorDepth::Truecolor);
    let wounds = (1..=5).map(|damage| format!("The orc hits you for {damage}."));
    fixture.add_news(MessageKind::Wound, wounds);
    let assert_all_wounds_in = |text: &str| {
        for damage in 1..=5 {
            assert!(text.contains(&format!(" {damage}.")), "{text}");
        }
    };
    let text = fixture.dashboard_text((80, 24));
    assert_all_wounds_in(&text);
    assert!(!text.contains(" more"), "{text}");

    let chatter = ('a'..='z').map(|letter| format!("Door {letter} creaks."));
    fixture.add_news(MessageKind::Info, chatter);
    let text = fixture.dashboard_text((80, 24));
    assert_all_wounds_in(&text);
    assert!(text.contains(" more") && !text.contains("Door a"), "{text}");
}

#[test]
fn a_large_terminal_gives_its_room_to_the_map() {
    let text = Fixture::new("", ColorDepth::Truecolor).dashboard_text((200, 55));
    assert!(text.contains("· @ · O ·"), "{text}");
    let log_rows = text.lines().skip_while(|row| !row.contains("Log")).count();
    assert!(log_rows <= 12, "{text}");
}

#[test]
fn a_popup_leaves_no_scraps_of_words_beside_it() {
    let fixture = Fixture::new("", ColorDepth::Truecolor);
    let menu = MenuList {
        rows: vec![MenuRow::new("12345"); 40],
        ..MenuList::default()
    };
    for size in [(40, 12), (80, 24)] {
        let description = Description {
            screen: Screen::Menu(&menu),
            backdrop: Some(fixture.dashboard().screen),
            hints: Vec::new(),
            ..fixture.dashboard()
        };
        // Below the status line, only the map's monsters may be left, and those are capitals.
        let text = rows(&fixture.draw(&[description], size))[1..].join("\n");
        assert!(!text.contains(char::is_lowercase), "{text}");
    }
}

#[test]
fn a_line_of_a_page_is_wrapped_and_not_clipped() {
    let fixture = Fixture::new("", ColorDepth::Truecolor);
    let line = PageBlock::Line(vec![
        TextSpan::text("Stealth     ", Tone::Muted),
        TextSpan::text("noticed from 8 cells away", Tone::Plain),
    ]);
    let page = Screen::Page(Page {
        title: "Sheet",
        body: PageBody::Text {
            blocks: vec![line],
            max_width: usize::MAX,
        },
        top: 0,
        scroll_hint: None,
    });
    let text = rows(&fixture.draw(&fixture.over_dashboard(page), (40, 12))).concat();
    assert!(text.contains("away"), "{text}");
}

#[test]
fn wounds_that_do_not_fit_are_summed_up_by_their_source() {
    let mut fixture = Fixture::new("", ColorDepth::Truecolor);
    let latest = fixture.log.entries().last().unwrap().message.clone();
    for (source, damage) in [
        ("imp", 13),
        ("hound", 22),
        ("imp", 2),
        ("hound", 9),
        ("hound", 9),
    ] {
        fixture.log.push(Message {
            kind: MessageKind::Wound,
            text: format!(
                "The {source} leaps from the dark at your throat, hitting you for {damage}."
            )
            .into(),
            facts: MessageFacts {
                amount: Some(Amount::DamageTaken(damage)),
                source: Some(source.into()),
                ..MessageFacts::default()
            },
            ..latest
        });
    }
    let text = fixture.dashboard_text((80, 24));
    let words = text.replace('│', " ");
    let words: Vec<&str> = words.split_whitespace().collect();
    assert!(
        words
            .join(" ")
            .contains("Damage to you: hound 22, imp 15, hound 9 ×2."),
        "{text}"
    );
    assert!(!text.contains(" more"), "{text}");
}

#[test]
fn long_warnings_crowd_out_neither_the_heros_wound_nor_the_heros_blow() {
    let mut fixture = Fixture::new("", ColorDepth::Truecolor);
    let latest = fixture.log.entries().last().unwrap().message.clone();
    let mut tell = |kind, text: &str, amount| {
        let facts = MessageFacts {
            amount,
            source: Some("rat".into()),
            ..MessageFacts::default()
        };
        let text = text.into();
        fixture.log.push(Message {
            kind,
            text,
            facts,
            ..latest
        });
    };
    tell(
        MessageKind::Combat,
        "You hit Tallow.",
        Some(Amount::DamageDealt(11)),
    );
    tell(
        MessageKind::Wound,
        "The rat bites.",
        Some(Amount::DamageTaken(1)),
    );
    for number in 0..20 {
        tell(MessageKind::Danger, &format!("Warning {number}!"), None);
    }
    let text = fixture.dashboard_text((80, 24));
    assert!(
        text.contains("You hit Tallow. Damage to you: rat 1."),
        "{text}"
    );
    assert!(text.contains("19!") && text.contains(" more"), "{text}");
}

/// Draws the dashboard at 80 × 24 with this way out, and a blow of up to 44 if the hero is marked.
fn border_with(fixture: &Fixture, way_out: WayOut) -> String {
    let mut description = fixture.dashboard();
    if let Screen::Dashboard(dashboard) = &mut description.screen {
        dashboard.way_out = Some(way_out);
        dashboard.damage_coming = if fixture.scene.is_hero_marked() {
            44
        } else {
            0
        };
    }
    rows(&fixture.draw(&[description], (80, 24))).concat()
}

#[test]
fn the_border_names_the_few_steps_off_a_mark_or_says_that_there_is_none() {
    let mut fixture = Fixture::new("", ColorDepth::Truecolor);
    fixture.scene.marked_cells = vec![HERO];
    for (way_out, wanted) in [
        (WayOut::None, " NO SAFE STEP  up to 44 "),
        (
            WayOut::Refuge(HERO.offset(2, 0)),
            " NO SAFE STEP: CLEAR 2 E  up to 44 ",
        ),
        (
            WayOut::Steps(vec![Dir::UpLeft, Dir::Right]),
            " STEP AWAY: NW E  up to 44 ",
        ),
        (
            WayOut::Steps(vec![Dir::Down, Dir::Up, Dir::Left, Dir::Right]),
            " STEP AWAY: S N W  up to 44 ",
        ),
    ] {
        let text = border_with(&fixture, way_out);
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn the_border_names_the_way_out_of_harmful_ground() {
    let mut fixture = Fixture::new("", ColorDepth::Truecolor);
    fixture.scene.hazard = Some("fire".into());
    for (way_out, wanted) in [
        (WayOut::Steps(vec![Dir::Left]), " IN FIRE: GO W "),
        (
            WayOut::Refuge(HERO.offset(1, 2)),
            " IN FIRE: CLEAR 2 S 1 E ",
        ),
    ] {
        let text = border_with(&fixture, way_out);
        assert!(text.contains(wanted), "{text}");
        assert_eq!(text.matches("IN FIRE").count(), 1, "{text}");
    }
}
