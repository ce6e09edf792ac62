//! Prepares text for a terminal: makes it safe to print, and fits it to a width in cells.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::rules::is_printable;

/// Makes text safe to print, by spelling out the characters that a terminal would obey.
pub fn sanitized(text: &str) -> String {
    let mut sanitized = String::with_capacity(text.len());
    for character in text.chars() {
        if is_printable(character) {
            sanitized.push(character);
        } else {
            sanitized.extend(character.escape_default());
        }
    }
    sanitized
}

/// Returns as much of the start of `text` as fits in `width` cells.
pub fn truncated(text: &str, width: usize) -> &str {
    for (offset, character) in text.char_indices() {
        // A character's width can depend on those before it, so the whole prefix is measured.
        let end = offset + character.len_utf8();
        if text[..end].width() > width {
            return &text[..offset];
        }
    }
    text
}

/// Truncates the text, or pads it with spaces, to exactly `width` cells.
pub fn fitted_to_width(text: &str, width: usize) -> String {
    let text = truncated(text, width);
    let padding = " ".repeat(width - text.width());
    format!("{text}{padding}")
}

/// Breaks `text` into lines of at most `width` cells, at spaces where it can.
/// It returns at least one line.
pub fn wrap(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    while let Some(end) = line_break(rest, width) {
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    if !rest.is_empty() || lines.is_empty() {
        lines.push(rest);
    }
    lines
}

/// Returns the byte offset at which the first line ends, or `None` if the text needs no break.
fn line_break(text: &str, width: usize) -> Option<usize> {
    // Text is never wider than its length in bytes, which is much quicker to check.
    if text.len() <= width || text.width() <= width {
        return None;
    }
    let overflow = first_overflow(text, width)?;
    if text[overflow..].starts_with(' ') {
        return Some(overflow);
    }
    match text[..overflow].rfind(' ') {
        Some(space) if space > 0 => Some(space),
        _ => Some(overflow),
    }
}

/// Returns the byte offset of the first character that does not fit in `width` cells.
/// The very first character always counts as fitting, so that wrapping makes progress.
fn first_overflow(text: &str, width: usize) -> Option<usize> {
    let mut used = 0;
    for (offset, character) in text.char_indices() {
        used += character.width().unwrap_or(0);
        if used > width && offset > 0 {
            return Some(offset);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_count_cells() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("abcdefgh", 3), ["abc", "def", "gh"]);
        assert_eq!(wrap("勇者勇者勇", 4), ["勇者", "勇者", "勇"]);
        assert_eq!(wrap("勇者", 0), ["勇", "者"]);
        assert_eq!(wrap("", 5), [""]);
    }

    #[test]
    fn escape_codes_are_spelt_out() {
        assert_eq!(
            sanitized("a\x1b[2Jж\u{9b}\u{202e}"),
            "a\\u{1b}[2Jж\\u{9b}\\u{202e}"
        );
    }
}
