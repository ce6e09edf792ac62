//! Small tools for plain text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::rules::is_printable;

/// Text that is safe to print: what a terminal would obey is spelt out instead.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for c in text.chars() {
        if is_printable(c) {
            cleaned.push(c)
        } else {
            cleaned.extend(c.escape_default())
        }
    }
    cleaned
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_uppercase().chain(chars).collect())
        .unwrap_or_default()
}

/// "a" or "an", by how the noun most likely sounds.
pub fn article_for(noun: &str) -> &'static str {
    let noun = noun.to_lowercase();
    let begins = |starts: &[&str]| starts.iter().any(|start| noun.starts_with(start));
    let is_consonant = begins(&[
        "uni", "use", "usu", "uti", "ura", "eu", "ewe", "one-", "one ", "once",
    ]) && !begins(&["unid", "unim", "unin"]);
    let is_vowel = begins(&[
        "a", "e", "i", "o", "u", "8", "hour", "heir", "honest", "honor", "honour",
    ]);
    if is_vowel && !is_consonant { "an" } else { "a" }
}

pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", article_for(noun))
}

pub fn plural(noun: &str) -> String {
    const ENDINGS: [(&str, &str); 17] = [
        ("knife", "knives"),
        ("loaf", "loaves"),
        ("leaf", "leaves"),
        ("thief", "thieves"),
        ("staff", "staves"),
        ("dwarf", "dwarves"),
        ("lf", "lves"),
        ("mouse", "mice"),
        ("tooth", "teeth"),
        ("foot", "feet"),
        ("fungus", "fungi"),
        ("shaman", "shamans"),
        ("human", "humans"),
        ("talisman", "talismans"),
        ("man", "men"),
        ("fish", "fish"),
        ("sheep", "sheep"),
    ];
    if let Some((head, rest)) = noun.split_once(" of ") {
        format!("{} of {rest}", plural(head))
    } else if let Some(irregular) = ENDINGS
        .iter()
        .find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?)))
    {
        irregular
    } else if ["s", "x", "z", "ch", "sh"]
        .iter()
        .any(|end| noun.ends_with(end))
    {
        format!("{noun}es")
    } else if let Some(stem) = noun
        .strip_suffix('y')
        .filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
    {
        format!("{stem}ies")
    } else {
        format!("{noun}s")
    }
}

/// "1 turn", "2 turns".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(0) {
        1 => format!("1 {noun}"),
        count => format!("{count} {}", plural(noun)),
    }
}

/// "a, b and c".
pub fn listed(parts: &[impl AsRef<str>], conjunction: &str) -> String {
    let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    match parts.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// As much of the start of `text` as fits in `width` cells.
pub fn cut(text: &str, width: usize) -> &str {
    let starts = text
        .char_indices()
        .map(|(at, c)| &text[..at + c.len_utf8()]);
    starts
        .take_while(|start| start.width() <= width)
        .last()
        .unwrap_or_default()
}

/// Cut or filled to exactly `width` cells.
pub fn fitted(text: &str, width: usize) -> String {
    let text = cut(text, width);
    format!("{text}{}", " ".repeat(width - text.width()))
}

/// Cuts `text` into lines of at most `width` cells, at spaces where it can.
pub fn wrap(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    while rest.len() > width && rest.width() > width {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(at, c)| {
            used += c.width().unwrap_or(0);
            used > width && at > 0
        });
        let Some((limit, c)) = overflow else { break };
        let cut = if c == ' ' {
            limit
        } else {
            rest[..limit]
                .rfind(' ')
                .filter(|&at| at > 0)
                .unwrap_or(limit)
        };
        lines.push(&rest[..cut]);
        rest = rest[cut..].trim_start();
    }
    if !rest.is_empty() || lines.is_empty() {
        lines.push(rest);
    }
    lines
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
            clean("a\x1b[2Jж\u{9b}\u{202e}"),
            "a\\u{1b}[2Jж\\u{9b}\\u{202e}"
        );
    }
}
