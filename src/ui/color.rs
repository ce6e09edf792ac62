//! Mixes colours, and finds the nearest one on terminals that have only 256 or 16.

use std::sync::LazyLock;

use ratatui::style::Color;

use crate::config::settings::ColorDepth;

/// The red, green and blue channels of a colour.
pub type Rgb = [u8; 3];

/// The channel values of the 6 × 6 × 6 cube among the 256 colours, and the cube's first index.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const CUBE_START: u8 = 16;
/// The number of grays that follow the cube, and the index of the darkest.
const GRAY_STEPS: u8 = 24;
const GRAY_START: u8 = 232;

/// Among 16 colours, one whose channels differ by less than this is taken for a gray.
const MIN_SPREAD_FOR_HUE: u8 = 72;
/// A channel is on if it is this far along from the weakest channel to the strongest.
const CHANNEL_ON_PERCENT: u32 = 40;
/// A colour is the bright form of its hue if a channel reaches this.
const MIN_BRIGHT_CHANNEL: u8 = 212;

const BLACK: u8 = 0;
pub const YELLOW: u8 = 3;
const LIGHT_GRAY: u8 = 7;
pub const DARK_GRAY: u8 = 8;
const WHITE: u8 = 15;
/// The bits that make up the index of one of the 16 colours.
const CHANNEL_BITS: [u8; 3] = [1, 2, 4];
const BRIGHT_BIT: u8 = 8;

/// Blends two colours. The result is `from` at 0 percent and `to` at 100.
pub fn mix(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    std::array::from_fn(|channel| {
        let from_part = u32::from(from[channel]) * (100 - percent);
        let to_part = u32::from(to[channel]) * percent;
        ((from_part + to_part) / 100) as u8
    })
}

/// Returns a brightness from 0 to 255, with the channels weighed as the eye does.
pub fn brightness([red, green, blue]: Rgb) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// Returns the same hue, as near to the `wanted` brightness as it can be.
pub fn with_brightness(rgb: Rgb, wanted: u32) -> Rgb {
    let present = brightness(rgb).max(1);
    rgb.map(|channel| (u32::from(channel) * wanted / present).min(255) as u8)
}

/// The light that each value of a channel gives, from 0 to 1, by the sRGB curve.
static LINEAR_LIGHT: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|value| {
        let share = value as f32 / 255.0;
        if share <= 0.04045 {
            share / 12.92
        } else {
            ((share + 0.055) / 1.055).powf(2.4)
        }
    })
});

/// Returns the contrast ratio of two colours as WCAG defines it, from 1 to 21.
fn contrast(a: Rgb, b: Rgb) -> f32 {
    let luminance = |rgb: Rgb| {
        let [red, green, blue] = rgb.map(|channel| LINEAR_LIGHT[usize::from(channel)]);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let ratio = luminance(a) / luminance(b);
    ratio.max(1.0 / ratio)
}

/// Lightens or darkens `foreground` just enough to have a contrast of `ratio` with `background`.
///
/// A colour stays as it is if only the terminal knows its value, as with the first 16.
pub fn with_contrast(foreground: Color, background: Color, ratio: f32, depth: ColorDepth) -> Color {
    const STEP_PERCENT: usize = 5;
    let (Some(front), Some(back)) = (exact(foreground), exact(background)) else {
        return foreground;
    };
    if contrast(front, back) >= ratio {
        return foreground;
    }

    let white = [255; 3];
    let black = [0; 3];
    let extreme = if contrast(white, back) >= contrast(black, back) {
        white
    } else {
        black
    };
    (0..100)
        .step_by(STEP_PERCENT)
        .map(|percent| nearest(mix(front, extreme, percent), depth))
        .find(|&shade| exact(shade).is_some_and(|rgb| contrast(rgb, back) >= ratio))
        .unwrap_or_else(|| nearest(extreme, depth))
}

/// Returns the channels of a colour, unless they are for the terminal to choose.
pub fn exact(color: Color) -> Option<Rgb> {
    match color {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(index @ GRAY_START..) => Some(gray(index - GRAY_START)),
        Color::Indexed(index @ CUBE_START..) => {
            let offset = usize::from(index - CUBE_START);
            Some([offset / 36, offset / 6 % 6, offset % 6].map(|step| CUBE_LEVELS[step]))
        }
        _ => None,
    }
}

/// Returns the nearest colour that a terminal of this depth has.
pub fn nearest(rgb: Rgb, depth: ColorDepth) -> Color {
    match depth {
        ColorDepth::Auto | ColorDepth::Truecolor => Color::Rgb(rgb[0], rgb[1], rgb[2]),
        ColorDepth::Indexed => Color::Indexed(nearest_of_256(rgb)),
        ColorDepth::Basic => Color::Indexed(nearest_of_16(rgb)),
        ColorDepth::None => Color::Reset,
    }
}

/// Picks from the colour cube or from the grays, whichever comes closer.
fn nearest_of_256(rgb: Rgb) -> u8 {
    let cube_steps = rgb.map(nearest_cube_step);
    let cube_color = cube_steps.map(|step| CUBE_LEVELS[step]);
    let gray_step = (0..GRAY_STEPS)
        .min_by_key(|&step| squared_distance(rgb, gray(step)))
        .unwrap_or(0);

    if squared_distance(rgb, gray(gray_step)) < squared_distance(rgb, cube_color) {
        GRAY_START + gray_step
    } else {
        let [red, green, blue] = cube_steps;
        CUBE_START + (36 * red + 6 * green + blue) as u8
    }
}

fn nearest_cube_step(channel: u8) -> usize {
    (0..CUBE_LEVELS.len())
        .min_by_key(|&step| CUBE_LEVELS[step].abs_diff(channel))
        .unwrap_or(0)
}

/// Returns one of the grays among the 256 colours, as xterm defines them.
fn gray(step: u8) -> Rgb {
    [8 + 10 * step; 3]
}

fn squared_distance(a: Rgb, b: Rgb) -> u32 {
    (0..3)
        .map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2))
        .sum()
}

/// Picks by hue and not by distance, which would turn every soft colour gray.
fn nearest_of_16(rgb: Rgb) -> u8 {
    let weakest = rgb[0].min(rgb[1]).min(rgb[2]);
    let strongest = rgb[0].max(rgb[1]).max(rgb[2]);
    let spread = strongest - weakest;
    if spread < MIN_SPREAD_FOR_HUE {
        return match strongest {
            0..=56 => BLACK,
            57..=159 => DARK_GRAY,
            160..=229 => LIGHT_GRAY,
            _ => WHITE,
        };
    }

    let mut index = 0;
    for (channel, bit) in rgb.into_iter().zip(CHANNEL_BITS) {
        if u32::from(channel - weakest) * 100 >= u32::from(spread) * CHANNEL_ON_PERCENT {
            index |= bit;
        }
    }
    if strongest >= MIN_BRIGHT_CHANNEL {
        index |= BRIGHT_BIT;
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_keep_their_hue() {
        assert_eq!(nearest_of_256([255, 0, 0]), 196);
        assert_eq!(nearest_of_256([0x12, 0x12, 0x12]), 233);
        assert_eq!(nearest_of_256([255, 255, 255]), 231);

        assert_eq!(nearest_of_16([0xff, 0x6b, 0x63]), 9, "bright red");
        assert_eq!(nearest_of_16([0x21, 0x70, 0x1f]), 2, "green");
        assert_eq!(nearest_of_16([0xff, 0xe1, 0x4d]), 11, "bright yellow");
        assert_eq!(nearest_of_16([0x0f, 0x11, 0x17]), BLACK);
    }
}
