use crate::config::settings::ColorDepth;

/// What the terminal can show, by its environment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub colors: ColorDepth,
    pub unicode: bool,
}

impl Abilities {
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = set("TERM").unwrap_or_default();
        let colors = if set("NO_COLOR").is_some() || ["dumb", "vt100", "vt102", "vt220"].contains(&term.as_str()) {
            ColorDepth::None
        } else if matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || term.ends_with("direct")
            || cfg!(windows)
        {
            ColorDepth::Truecolor
        } else if ["256", "kitty", "alacritty", "ghostty", "foot"].iter().any(|part| term.contains(part)) {
            ColorDepth::Indexed
        } else {
            ColorDepth::Basic
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        Self { colors, unicode: locale.map_or(cfg!(windows), |locale| locale.replace('-', "").contains("utf8")) }
    }
}

/// The stand-in for a character where only ASCII can be shown.
pub fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' | '·' | '░' | '□' | '−' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' => '+',
        '█' | '■' | '▇' | '▆' | '┃' => '#',
        '━' => '=',
        '▀' => '"',
        '▅' | '▄' => 'o',
        '▃' | '▂' | '▁' => '_',
        '×' => 'x',
        '›' | '▶' => '>',
        '↑' => '^',
        '↓' => 'v',
        '…' => '~',
        '•' => '*',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_decides_colours_and_glyphs() {
        for (variables, colors, unicode) in [
            ("TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8", ColorDepth::Truecolor, true),
            ("TERM=xterm-256color LANG=C.utf8", ColorDepth::Indexed, true),
            ("TERM=linux LANG=C.UTF-8 LC_ALL=C", ColorDepth::Basic, false),
            ("TERM=xterm COLORTERM=truecolor NO_COLOR=1", ColorDepth::None, false),
            ("TERM=xterm NO_COLOR= LC_ALL= LANG=de_DE.UTF-8", ColorDepth::Basic, true),
        ] {
            let variable = |name: &str| {
                variables.split(' ').find_map(|it| Some(it.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            };
            assert_eq!(Abilities::detect(variable), Abilities { colors, unicode }, "{variables}");
        }
    }
}
