use crate::config::settings::ColorDepth;

/// What the terminal can show, by its environment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capabilities {
    pub colors: ColorDepth,
    pub unicode: bool,
}

impl Capabilities {
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| {
            variable(name)
                .filter(|value| !value.is_empty())
                .map(|value| value.to_lowercase())
        };
        let term = set("TERM").unwrap_or_default();
        let is_dec = term
            .strip_prefix("vt")
            .is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
        let colors = if set("NO_COLOR").is_some()
            || is_dec
            || term.ends_with("-mono")
            || term.ends_with("-m")
        {
            ColorDepth::None
        } else if matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || term.ends_with("direct")
            || cfg!(windows)
        {
            // GNU screen passes these variables on, and garbles the colours that they promise.
            if set("STY").is_some() {
                ColorDepth::Indexed
            } else {
                ColorDepth::Truecolor
            }
        } else if ["256", "kitty", "alacritty", "ghostty", "foot"]
            .iter()
            .any(|part| term.contains(part))
        {
            ColorDepth::Indexed
        } else {
            ColorDepth::Basic
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        Self {
            colors,
            unicode: locale.map_or(cfg!(windows), |locale| {
                locale.replace('-', "").contains("utf8")
            }),
        }
    }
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
                    .find_map(|it| Some(it.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            };
            assert_eq!(
                Capabilities::detect(variable),
                Capabilities { colors, unicode },
                "{variables}"
            );
        }
    }
}
