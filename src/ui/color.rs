//! Colours for terminals that have fewer than sixteen million.

use ratatui::style::Color;

use crate::config::settings::ColorDepth;

pub type Rgb = [u8; 3];

/// `from` at 0 percent and `to` at 100.
pub fn mix(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    [0, 1, 2].map(|part| {
        ((u32::from(from[part]) * (100 - percent) + u32::from(to[part]) * percent) / 100) as u8
    })
}

/// From 0 to 255, as the eye weighs the three parts.
pub fn brightness([red, green, blue]: Rgb) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// The same hue, as nearly that bright as it can be.
pub fn with_brightness(rgb: Rgb, wanted: u32) -> Rgb {
    rgb.map(|part| (u32::from(part) * wanted / brightness(rgb).max(1)).min(255) as u8)
}

pub fn nearest(rgb: Rgb, depth: ColorDepth) -> Color {
    match depth {
        ColorDepth::Auto | ColorDepth::Truecolor => Color::Rgb(rgb[0], rgb[1], rgb[2]),
        ColorDepth::Indexed => Color::Indexed(of_256(rgb)),
        ColorDepth::Basic => Color::Indexed(of_16(rgb)),
        ColorDepth::None => Color::Reset,
    }
}

/// From the 6 × 6 × 6 cube or the ramp of grays, whichever is closer.
fn of_256(rgb: Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let error = |other: Rgb| {
        (0..3)
            .map(|part| u32::from(rgb[part].abs_diff(other[part])).pow(2))
            .sum::<u32>()
    };
    let steps = rgb.map(|part| {
        (0..6)
            .min_by_key(|&step| LEVELS[step].abs_diff(part))
            .unwrap_or(0)
    });
    let gray = (0..24)
        .min_by_key(|step| error([8 + 10 * step; 3]))
        .unwrap_or(0);
    if error([8 + 10 * gray; 3]) < error(steps.map(|step| LEVELS[step])) {
        232 + gray
    } else {
        (16 + 36 * steps[0] + 6 * steps[1] + steps[2]) as u8
    }
}

/// By hue and not by distance, which would turn every soft colour gray.
fn of_16(rgb: Rgb) -> u8 {
    let low = rgb[0].min(rgb[1]).min(rgb[2]);
    let high = rgb[0].max(rgb[1]).max(rgb[2]);
    if high - low < 72 {
        return match high {
            0..=56 => 0,
            57..=159 => 8,
            160..=229 => 7,
            _ => 15,
        };
    }
    let strong = |part: usize| {
        u8::from(u32::from(rgb[part] - low) * 100 >= u32::from(high - low) * 40) << part
    };
    strong(0) + strong(1) + strong(2) + if high >= 212 { 8 } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_keep_their_hue() {
        assert_eq!(
            [[255, 0, 0], [0x12, 0x12, 0x12], [255, 255, 255]].map(of_256),
            [196, 233, 231]
        );
        assert_eq!(
            [
                [0xff, 0x6b, 0x63],
                [0x21, 0x70, 0x1f],
                [0xff, 0xe1, 0x4d],
                [0x0f, 0x11, 0x17]
            ]
            .map(of_16),
            [9, 2, 11, 0]
        );
    }
}
