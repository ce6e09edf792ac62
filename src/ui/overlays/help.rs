//! The help page, from the keys and glyphs as they are now.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::grid::Dir;
use crate::input::{Command, Context, GameCommand, Key, Keymap};
use crate::rules::{Class, Rules, Win};
use crate::rules::{Role, TerrainKind, TerrainTrait};
use crate::scene::Look;
use crate::scene::Symbol;
use crate::text::names;
use crate::ui::panes::WARNING;
use crate::ui::{Theme, glyph, paragraph};

const KEY_COLUMN: usize = 38;
const LEGEND_COLUMN: usize = 19;

pub fn help(keymap: &Keymap, rules: &Rules, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let heading = |text: &'static str| [Line::default(), Line::styled(text, theme.strong)];
    let then = if rules.prize.win == Win::CarryOut {
        ", and carry it up the stairs of floor 1"
    } else {
        ""
    };
    let goal = format!(
        "Find the {} on floor {}{then}. Gold is your score.",
        rules.prize.name, rules.dungeon.floors
    );
    let mut lines = paragraph(&goal, width, Style::new());
    lines.push(Line::default());
    lines.extend(compasses(keymap, width, theme));
    lines.push(Line::default());
    lines.extend(columns(
        bindings(keymap, Context::Game, theme),
        KEY_COLUMN,
        width,
    ));
    lines.extend(heading("The map"));
    let legend = legend(rules, theme);
    let column = legend.iter().map(Line::width).max().unwrap_or(0) + 2;
    lines.extend(columns(legend, column.max(LEGEND_COLUMN), width));
    lines.extend(heading("The mouse"));
    let mouse = "Click a place to go there, a monster to attack it, or yourself to take stairs, pick up or wait. \
                 Right-click for all commands. Click a key's hint to press it.";
    lines.extend(paragraph(mouse, width, Style::new()));
    for context in [
        Context::Log,
        Context::Target,
        Context::Replay,
        Context::Global,
    ] {
        lines.extend(heading(context.title()));
        lines.extend(columns(bindings(keymap, context, theme), KEY_COLUMN, width));
    }
    lines
}

/// A star of the eight directions for each set of move keys, and one for running.
fn compasses(keymap: &Keymap, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let [walk, run]: [fn(Dir) -> GameCommand; 2] = [GameCommand::Move, GameCommand::Run];
    let key = |command: GameCommand, digit: bool| {
        let is_digit = |key: &&Key| key.text().is_some_and(|c| c.is_ascii_digit());
        keymap
            .keys(command)
            .iter()
            .find(|key| is_digit(key) == digit)
            .map(Key::to_string)
    };
    let rows = [
        [Some(Dir::UpLeft), Some(Dir::Up), Some(Dir::UpRight)],
        [Some(Dir::Left), None, Some(Dir::Right)],
        [Some(Dir::DownLeft), Some(Dir::Down), Some(Dir::DownRight)],
    ];
    let star = |(title, command, digit): (&'static str, fn(Dir) -> GameCommand, bool)| {
        let cell = Dir::ALL
            .iter()
            .filter_map(|&dir| key(command(dir), digit))
            .map(|name| name.width())
            .max()?;
        let span = |dir: Option<Dir>| match dir {
            Some(dir) => Span::styled(
                format!("{:^cell$} ", key(command(dir), digit).unwrap_or_default()),
                theme.accent,
            ),
            None => Span::styled(
                format!("{:^cell$} ", theme.glyphs.hero.char()),
                theme.strong,
            ),
        };
        let label = |row: usize| {
            Span::raw(format!(
                "{:<1$} ",
                if row == 1 { title } else { "" },
                title.len()
            ))
        };
        Some([0, 1, 2].map(|row| {
            Line::from_iter(
                [label(row)]
                    .into_iter()
                    .chain(rows[row].map(span))
                    .chain([Span::raw("  ")]),
            )
        }))
    };
    let mut lines: Vec<Line> = Vec::new();
    for star in [
        ("Move or attack", walk, false),
        ("or", walk, true),
        ("Run", run, false),
    ]
    .into_iter()
    .filter_map(star)
    {
        if lines
            .last()
            .is_none_or(|line| line.width() + star[2].width() > width)
        {
            lines.extend([Line::default(), Line::default(), Line::default()]);
        }
        for (line, part) in lines.iter_mut().rev().zip(star.into_iter().rev()) {
            line.spans.extend(part.spans);
        }
    }
    lines
}

fn bindings(keymap: &Keymap, context: Context, theme: &Theme) -> Vec<Line<'static>> {
    let listed = context.commands().filter(|entry| {
        !matches!(
            entry.command,
            Command::Game(GameCommand::Move(_) | GameCommand::Run(_))
        )
    });
    let line = |entry: &crate::input::commands::Entry| {
        let names: Vec<String> = keymap
            .keys(entry.command)
            .iter()
            .map(Key::to_string)
            .collect();
        let fitting = (1..=names.len())
            .rev()
            .map(|count| names[..count].join(" "))
            .find(|keys| keys.width() <= 8);
        let (keys, style) = fitting
            .or(names.first().cloned())
            .map_or(("(none)".to_owned(), theme.muted), |keys| {
                (keys, theme.accent)
            });
        Line::from(vec![
            Span::styled(format!("{keys:>8} "), style),
            Span::raw(entry.description),
        ])
    };
    listed.map(line).collect()
}

fn legend(rules: &Rules, theme: &Theme) -> Vec<Line<'static>> {
    let is_there = |kind: &&TerrainKind| match kind.role {
        Role::StairsDown => rules.dungeon.floors > 1,
        Role::Stall => rules.merchant.every > 0,
        Role::StairsUp => true,
        Role::Rock | Role::CaveWall | Role::Wall => false,
        Role::Floor | Role::Corridor | Role::Doorway | Role::Landmark => {
            rules.regions.is_empty() || !kind.description.is_empty()
        }
    };
    let mut terrain: Vec<&TerrainKind> = rules.terrain.values().filter(is_there).collect();
    terrain.sort_by_key(|kind| (!kind.role.is_landmark(), kind.layer as u8));
    let has_windups = rules
        .monsters
        .values()
        .flat_map(|kind| &kind.abilities)
        .any(|ability| ability.windup > 0);
    let has_locks = terrain.iter().any(|kind| kind.has(TerrainTrait::Locked));
    let prize = Symbol::prize(rules);
    let entries = [
        (theme.hero(), "you"),
        (('A', theme.danger), "monsters"),
        (('?', theme.muted.reversed()), "lost enemy"),
    ]
    .into_iter()
    .chain(
        [
            (Symbol::Gold, "gold"),
            (prize, "the prize"),
            (Symbol::Trap, "trap"),
        ]
        .map(|(it, name)| (theme.symbol(it), name)),
    )
    .chain(Class::ALL.map(|class| (theme.symbol(Symbol::Item(class)), names::class(class))))
    .chain(has_windups.then(|| ((WARNING, theme.danger.reversed()), "a coming blow")))
    .chain(has_locks.then(|| (theme.symbol(Symbol::Key), "key")))
    .chain(
        terrain
            .into_iter()
            .map(|kind| (theme.terrain(&Look::of(kind)), kind.name.as_str())),
    );
    entries
        .map(|(look, name)| Line::from(vec![glyph(look), Span::raw(format!(" {name}"))]))
        .collect()
}

/// Down the first column, then down the next.
fn columns(cells: Vec<Line<'static>>, column: usize, width: usize) -> Vec<Line<'static>> {
    let rows = cells.len().div_ceil(((width + 2) / column).max(1)).max(1);
    let mut lines = vec![Line::default(); rows];
    for (index, cell) in cells.into_iter().enumerate() {
        let line = &mut lines[index % rows];
        line.push_span(" ".repeat((index / rows * column).saturating_sub(line.width())));
        line.spans.extend(cell.spans);
    }
    lines
}
