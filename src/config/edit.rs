//! Changes settings in the text of a config file, and keeps its comments and order.

use toml_edit::{Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

use super::setting::dotted_key;
use super::source_text::{self, SourceText, parse_typed_value};
use super::tree::path_of;
use crate::input::Key;
use crate::input::commands::CommandInfo;

/// A config file that is being changed in memory.
#[derive(Clone, Debug)]
pub struct FileEdit {
    /// The comments that open the file. They stay first, since one of them may name the schema.
    preamble: String,
    /// The rest of the file. It is one part, unless the file comes back to a table.
    parts: Vec<DocumentMut>,
    /// What has been done, in words for someone who must do it by hand.
    pub(super) steps: Vec<String>,
}

impl FileEdit {
    /// Returns `None` if `text` is not TOML.
    pub fn open(text: &str) -> Option<Self> {
        let text = SourceText::new("", text).text;
        let (preamble, body) = text.split_at(preamble_length(&text));
        let mut parts = Vec::new();
        for part in source_text::split_at_repeated_tables(body) {
            parts.push(body[part].parse().ok()?);
        }
        Some(Self {
            preamble: preamble.to_owned(),
            parts,
            steps: Vec::new(),
        })
    }

    pub fn text(&self) -> String {
        let preamble = self.preamble.trim_end();
        let body: String = self.parts.iter().map(DocumentMut::to_string).collect();
        let body = body.trim_start_matches('\n');
        if preamble.is_empty() {
            body.to_owned()
        } else if body.is_empty() {
            format!("{preamble}\n")
        } else {
            format!("{preamble}\n\n{body}")
        }
    }

    /// Whether the file has a setting or table at `path`.
    pub fn has(&self, path: &[String]) -> bool {
        self.parts.iter().any(|part| item_at(part, path).is_some())
    }

    /// Sets a value that a user has typed, which is TOML or else bare text.
    pub fn set_text(&mut self, path: &[String], typed: &str) {
        self.set(path, parse_typed_value(typed));
    }

    pub fn set(&mut self, path: &[String], mut value: Value) {
        let Some((name, table_path)) = path.split_last() else {
            return;
        };
        value.decor_mut().clear();
        let step = format!("add `{} = {value}`", dotted_key(path));
        self.steps.push(step);

        // A plain value in the chosen part is replaced where it stands. Any other is removed.
        let chosen = self.part_for(path);
        for index in 0..self.parts.len() {
            let is_value = item_at(&self.parts[index], path).is_some_and(Item::is_value);
            if index != chosen || !is_value {
                self.remove_from_part(index, path);
            }
        }

        let mut displaced_comments = Vec::new();
        let table = make_table_at(&mut self.parts[chosen], table_path);
        if let Some(old) = table.get_mut(name).and_then(Item::as_value_mut) {
            *value.decor_mut() = std::mem::take(old.decor_mut());
            collect_value_comments(old, &mut displaced_comments);
            *old = value;
        } else {
            table.insert(name, Item::Value(value));
        }

        if table_path.is_empty() {
            add_blank_line_above_first_heading(&mut self.parts[chosen]);
        }
        self.append_comments(&displaced_comments);
    }

    /// Chooses the part for a setting: the last of those that have the most of its path.
    fn part_for(&self, path: &[String]) -> usize {
        // A setting outside any table must stand above the first heading, so in the first part.
        if path.len() == 1 {
            return 0;
        }
        let matching_depth = |part: &DocumentMut| {
            (1..=path.len())
                .take_while(|&length| item_at(part, &path[..length]).is_some())
                .count()
        };
        (0..self.parts.len())
            .max_by_key(|&index| matching_depth(&self.parts[index]))
            .unwrap_or(0)
    }

    /// Whether the file gives this command its keys.
    pub fn has_binding(&self, entry: &CommandInfo) -> bool {
        self.has(&path_of(&entry.config_path()))
    }

    pub fn bind(&mut self, entry: &CommandInfo, keys: &[Key]) {
        let list = keys.iter().map(ToString::to_string).collect();
        self.set(&path_of(&entry.config_path()), list);
    }

    /// Gives a command the layout's keys again.
    pub fn reset_binding(&mut self, entry: &CommandInfo) {
        self.unset(&path_of(&entry.config_path()));
    }

    /// Takes out a setting or a whole table, if the file has it.
    pub fn unset(&mut self, path: &[String]) {
        if !self.has(path) {
            return;
        }
        self.steps.push(format!("remove `{}`", dotted_key(path)));
        for index in 0..self.parts.len() {
            self.remove_from_part(index, path);
        }
    }

    fn remove_from_part(&mut self, index: usize, path: &[String]) {
        if item_at(&self.parts[index], path).is_some() {
            let displaced_comments = remove(self.parts[index].as_table_mut(), path);
            self.append_comments(&displaced_comments);
        }
    }

    /// Puts comments that have lost their place at the end of the file, above any that are there.
    fn append_comments(&mut self, comments: &[String]) {
        if !comments.is_empty()
            && let Some(last) = self.parts.last_mut()
        {
            let old_ending = last.trailing().as_str().unwrap_or_default();
            let ending = format!("{}\n{old_ending}", comments.join("\n"));
            last.set_trailing(ending);
        }
    }
}

/// Measures the comments that open `text`. Those right above the first setting belong to that.
fn preamble_length(text: &str) -> usize {
    let is_comment_or_blank = |line: &&str| line.trim().is_empty() || line.trim().starts_with('#');
    let lines = text.split_inclusive('\n');
    let comments: String = lines.take_while(is_comment_or_blank).collect();
    if comments.len() == text.len() {
        return text.len();
    }
    match comments.rfind("\n\n") {
        Some(last_gap) => last_gap + "\n\n".len(),
        None => 0,
    }
}

fn item_at<'a>(part: &'a DocumentMut, path: &[String]) -> Option<&'a Item> {
    let mut item = part.as_item();
    for name in path {
        item = item.get(name)?;
    }
    Some(item)
}

/// A heading on the file's first line needs a gap once a setting has been put above it.
fn add_blank_line_above_first_heading(part: &mut DocumentMut) {
    if let Some(first) = part.iter_mut().find_map(|(_, item)| item.as_table_mut())
        && first.decor().prefix().and_then(RawString::as_str) == Some("")
    {
        first.decor_mut().set_prefix("\n");
    }
}

/// Returns the table at `path`, and makes it if it is missing. A new heading goes last in the file.
fn make_table_at<'a>(part: &'a mut DocumentMut, path: &[String]) -> &'a mut dyn TableLike {
    let ending = part.trailing().as_str().unwrap_or_default();
    let closing_comments = ending.trim_end().to_owned();

    if let Some(table) = make_item_at(part, path).as_table_mut()
        && !path.is_empty()
        && has_no_heading_yet(table)
    {
        table.set_position(Some(isize::MAX));
        // Comments at the end of the file would sink below the new heading, and so into its table.
        let prefix = if closing_comments.is_empty() {
            "\n".to_owned()
        } else {
            format!("{closing_comments}\n\n")
        };
        table.decor_mut().set_prefix(prefix);
        part.set_trailing("");
    }

    let table = make_item_at(part, path).as_table_like_mut();
    table.expect("it has just been made a table")
}

/// Whether `table` is not written in the file now, but will get a heading with its first value.
fn has_no_heading_yet(table: &Table) -> bool {
    table.is_implicit() && !table.is_dotted() && table.get_values().is_empty()
}

/// Follows `path`, and makes each table that is missing on the way.
fn make_item_at<'a>(part: &'a mut DocumentMut, path: &[String]) -> &'a mut Item {
    let mut item = part.as_item_mut();
    for name in path {
        if !item.get(name).is_some_and(Item::is_table_like) {
            item[name] = new_table_in_style_of(item);
        }
        item = &mut item[name];
    }
    item
}

/// Makes a table that is inline, dotted or under a heading, as its `parent` is.
fn new_table_in_style_of(parent: &Item) -> Item {
    let mut table = Table::new();
    table.set_implicit(true);
    table.set_dotted(parent.as_table().is_some_and(Table::is_dotted));
    if parent.is_value() {
        Item::Value(table.into_inline_table().into())
    } else {
        Item::Table(table)
    }
}

/// Removes the item at `path`, which exists, and the tables that this leaves empty. Returns the
/// comments that stood in and around them.
fn remove(table: &mut dyn TableLike, path: &[String]) -> Vec<String> {
    let Some((name, rest)) = path.split_first() else {
        return Vec::new();
    };

    let mut inner_comments = Vec::new();
    if !rest.is_empty()
        && let Some(inner) = table.get_mut(name).and_then(Item::as_table_like_mut)
    {
        inner_comments = remove(inner, rest);
        if !inner.is_empty() {
            return inner_comments;
        }
    }

    let mut comments = Vec::new();
    collect_entry_comments(table, name, &mut comments);
    table.remove(name);
    comments.extend(inner_comments);
    comments
}

fn collect_entry_comments(table: &dyn TableLike, name: &str, comments: &mut Vec<String>) {
    let Some((key, item)) = table.get_key_value(name) else {
        return;
    };
    collect_decor_comments(key.leaf_decor(), comments);
    match item {
        Item::Value(value) => collect_value_comments(value, comments),
        Item::Table(table) => {
            collect_decor_comments(table.decor(), comments);
            collect_table_comments(table, comments);
        }
        Item::ArrayOfTables(tables) => {
            for table in tables {
                collect_decor_comments(table.decor(), comments);
                collect_table_comments(table, comments);
            }
        }
        Item::None => {}
    }
}

fn collect_table_comments(table: &dyn TableLike, comments: &mut Vec<String>) {
    for (name, _) in table.iter() {
        collect_entry_comments(table, name, comments);
    }
}

fn collect_value_comments(value: &Value, comments: &mut Vec<String>) {
    match value {
        Value::Array(list) => {
            for entry in list {
                collect_value_comments(entry, comments);
            }
            comments.extend(comment_in(list.trailing()));
        }
        Value::InlineTable(table) => {
            collect_table_comments(table, comments);
            comments.extend(comment_in(table.trailing()));
        }
        _ => {}
    }
    collect_decor_comments(value.decor(), comments);
}

/// A `Decor` is the white space and comments before and after a key, value or heading.
fn collect_decor_comments(decor: &Decor, comments: &mut Vec<String>) {
    comments.extend(decor.prefix().and_then(comment_in));
    comments.extend(decor.suffix().and_then(comment_in));
}

fn comment_in(gap: &RawString) -> Option<String> {
    let comment = gap.as_str()?.trim();
    (!comment.is_empty()).then(|| comment.to_owned())
}
