//! Finds out from the environment what the terminal can show.

use crate::config::settings::ColorDepth;

/// A terminal whose `TERM` contains one of these has 256 colours.
const TERMS_WITH_256_COLORS: [&str; 5] = ["256", "kitty", "alacritty", "ghostty", "foot"];

/// How the game is presented. It is settled at launch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrontEnd {
    /// A dashboard, which is drawn.
    Drawn,
    /// Plain lines, for a screen reader or a script.
    Spoken,
}

/// The colours and characters that the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capabilities {
    pub colors: ColorDepth,
    pub unicode: bool,
    /// Whether the terminal says that its background is light.
    pub is_light: bool,
}

impl Capabilities {
    /// A dark terminal that can show everything.
    pub const FULL: Self = Self {
        colors: ColorDepth::Truecolor,
        unicode: true,
        is_light: false,
    };

    /// Works out the capabilities. `variable` looks up an environment variable by its name.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        // An empty variable counts as one that is not set.
        let lowercase_variable = |name: &str| {
            variable(name)
                .filter(|value| !value.is_empty())
                .map(|value| value.to_lowercase())
        };

        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(lowercase_variable);
        let unicode = match locale {
            Some(locale) => locale.replace('-', "").contains("utf8"),
            None => cfg!(windows),
        };
        Self {
            colors: color_depth(lowercase_variable),
            unicode,
            is_light: variable("COLORFGBG").is_some_and(|colors| has_light_background(&colors)),
        }
    }
}

fn color_depth(variable: impl Fn(&str) -> Option<String>) -> ColorDepth {
    let term = variable("TERM").unwrap_or_default();
    if variable("NO_COLOR").is_some() || is_monochrome(&term) {
        return ColorDepth::None;
    }

    let colorterm = variable("COLORTERM");
    let claims_truecolor = matches!(colorterm.as_deref(), Some("truecolor" | "24bit"))
        || term.ends_with("direct")
        || cfg!(windows);
    // GNU screen passes those variables on, and garbles the colours that they promise.
    let is_gnu_screen = variable("STY").is_some();
    let has_256_colors = TERMS_WITH_256_COLORS.iter().any(|name| term.contains(name));

    if claims_truecolor && !is_gnu_screen {
        ColorDepth::Truecolor
    } else if claims_truecolor || has_256_colors {
        ColorDepth::Indexed
    } else {
        ColorDepth::Basic
    }
}

/// Reads `COLORFGBG`, such as "0;15". Its last number is the background among the 16 colours.
fn has_light_background(colors: &str) -> bool {
    let background = colors.rsplit(';').next().unwrap_or_default();
    // 7 is light grey, and 9 to 15 are the bright colours. 8 is dark grey.
    matches!(background.parse::<u8>(), Ok(7 | 9..=15))
}

/// Whether `term` names a DEC terminal, such as `vt220`, or a monochrome variant of another.
fn is_monochrome(term: &str) -> bool {
    let is_dec = term
        .strip_prefix("vt")
        .is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
    is_dec || term.ends_with("-mono") || term.ends_with("-m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_decides_colours_and_glyphs() {
        for (variables, colors, unicode) in [
            (
                "TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8",
                ColorDepth::Truecolor,
                true,
            ),
            ("TERM=xterm-256color LANG=C.utf8", ColorDepth::Indexed, true),
            (
                "TERM=screen COLORTERM=truecolor STY=1.pts-0",
                ColorDepth::Indexed,
                false,
            ),
            ("TERM=xterm-mono", ColorDepth::None, false),
            ("TERM=vt320", ColorDepth::None, false),
            ("TERM=vte-256color", ColorDepth::Indexed, false),
            ("TERM=linux LANG=C.UTF-8 LC_ALL=C", ColorDepth::Basic, false),
            (
                "TERM=xterm COLORTERM=truecolor NO_COLOR=1",
                ColorDepth::None,
                false,
            ),
            (
                "TERM=xterm NO_COLOR= LC_ALL= LANG=de_DE.UTF-8",
                ColorDepth::Basic,
                true,
            ),
        ] {
            let variable = |name: &str| {
                variables
                    .split(' ')
                    .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            };
            assert_eq!(
                Capabilities::detect(variable),
                Capabilities {
                    colors,
                    unicode,
                    is_light: false
                },
                "{variables}"
            );
        }
    }
}
