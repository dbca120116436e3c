//! The keys of a TOML table, read as the command line reads its flags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::{InputError, Source};

const SMART_QUOTES: &str = "“”‘’„«»";
/// In a table under one of these keys, a table within is named after a player.
const KEYS_OF_PLAYERS: [&str; 2] = ["with", "sweep"];

type TomlValue<'a> = Spanned<DeValue<'a>>;

/// A file that is well-formed TOML.
pub(crate) struct TomlFile<'a> {
    source: &'a Source,
    table: Spanned<DeTable<'a>>,
}

impl<'a> TomlFile<'a> {
    pub(crate) fn parse(source: &'a Source) -> Result<Self, InputError> {
        match DeTable::parse(source.text()) {
            Ok(table) => Ok(Self { source, table }),
            Err(error) => Err(syntax_error(source, &error)),
        }
    }

    /// The keys at its top.
    pub(crate) fn fields(&self) -> Fields<'_> {
        Fields { source: self.source, table: self.table.get_ref(), start: None }
    }
}

fn syntax_error(source: &Source, error: &toml::de::Error) -> InputError {
    let halves = error.span().and_then(|span| source.text().split_at_checked(span.start));
    let (before, after) = halves.unwrap_or_default();
    let error = source.error_at(after, error.message());
    let line_before = before.rsplit('\n').next().unwrap_or_default();
    let line_after = after.split('\n').next().unwrap_or_default();
    let mut line = line_before.chars().chain(line_after.chars());
    match line.find(|&letter| SMART_QUOTES.contains(letter)) {
        Some(quote) => error.with_hint(format!(
            "`{quote}` is a smart quote, as word processors write them; TOML needs the plain `\"`"
        )),
        None => error,
    }
}

/// A table whose errors name their line. Keys match in either letter case, and `_` matches `-`.
pub(crate) struct Fields<'a> {
    source: &'a Source,
    table: &'a DeTable<'a>,
    /// The offset at which it begins, if it is one of several.
    start: Option<usize>,
}

/// One item of a [list](Fields::list).
struct ListItem {
    /// Absent if it is no plain value.
    text: Option<String>,
    offset: usize,
}

impl<'a> Fields<'a> {
    /// Refuses the first key that is not `known`, or that is given twice in two spellings.
    pub(crate) fn allow_only(&self, known: &[&str]) -> Result<(), InputError> {
        let mut keys: Vec<_> = self.table.keys().collect();
        keys.sort_by_key(|key| key.span().start);
        for (place, key) in keys.iter().enumerate() {
            let name = key.get_ref();
            let offset = key.span().start;
            if !known.iter().any(|own| same_name(own, name)) {
                let unknown = unknown_name("key", name, known);
                return Err(self.source.place(self.text_from(offset), unknown));
            }
            if keys[..place].iter().any(|earlier| same_name(earlier.get_ref(), name)) {
                return Err(self.error_at(offset, format!("`{name}` is given twice")));
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The table under `key`, if that is one.
    pub(super) fn table(&self, key: &str) -> Option<Self> {
        let table = self.get(key)?.get_ref().as_table()?;
        Some(Self { source: self.source, table, start: None })
    }

    /// The tables of the array under `key`, as `[[key]]` writes them.
    pub(crate) fn tables(&self, key: &str) -> Result<Vec<Self>, InputError> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        let refuse = || self.error(key, format!("each {key} begins with a line `[[{key}]]`"));
        let mut tables = Vec::new();
        for item in value.get_ref().as_array().ok_or_else(refuse)? {
            let table = item.get_ref().as_table().ok_or_else(refuse)?;
            tables.push(Self { source: self.source, table, start: Some(item.span().start) });
        }
        Ok(tables)
    }

    /// An error at the value of `key`, or else about the table or the file.
    pub(crate) fn error(&self, key: &str, cause: impl Display) -> InputError {
        let offset = self.get(key).map(|value| value.span().start);
        match offset.or(self.start) {
            Some(offset) => self.error_at(offset, cause),
            None => self.source.error(cause),
        }
    }

    pub(super) fn missing(&self, key: &str) -> InputError {
        self.error(key, format!("the key `{key}` is missing"))
    }

    /// One value, whatever its TOML type: `60` and `"60"` are alike.
    pub(crate) fn value<T: FromStr<Err: Display>>(
        &self,
        key: &str,
    ) -> Result<Option<T>, InputError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let Some(text) = plain_text(value) else {
            return Err(self.error(key, format!("`{key}` takes one value")));
        };
        match text.parse() {
            Ok(parsed) => Ok(Some(parsed)),
            Err(error) => Err(self.bad_value(key, value.span().start, &error)),
        }
    }

    pub(super) fn number(
        &self,
        key: &str,
        allowed: RangeInclusive<u64>,
    ) -> Result<Option<u64>, InputError> {
        let Some(text) = self.value::<String>(key)? else { return Ok(None) };
        if let Ok(number) = text.trim().parse()
            && allowed.contains(&number)
        {
            return Ok(Some(number));
        }
        let (least, most) = allowed.into_inner();
        let cause = format!("`{key}` must be a whole number from {least} to {most}, not `{text}`");
        Err(self.error(key, cause))
    }

    pub(crate) fn flag(&self, key: &str) -> Result<bool, InputError> {
        Ok(self.value(key)?.unwrap_or(false))
    }

    /// The one of the named `choices` that `key` names.
    pub(crate) fn choice<T: Copy>(
        &self,
        key: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, InputError> {
        let Some(name) = self.value::<String>(key)? else { return Ok(None) };
        let chosen = Settings::new().with(key, name).choice(key, choices);
        chosen.map_err(|error| self.error(key, error.cause()))
    }

    /// What a flag that may repeat takes: one value, an array of them, or a table, in which
    /// `size = [9, 15]` stands for `size=9,15` and `smart.nodes = 5` for `smart:nodes=5`.
    pub(crate) fn list<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Vec<T>, InputError> {
        let mut values = Vec::new();
        self.read_each(key, |text| text.parse().map(|value| values.push(value)))?;
        Ok(values)
    }

    /// Hands `read` the text of each item of a [`list`](Self::list), and places its error.
    pub(super) fn read_each<E: Display>(
        &self,
        key: &str,
        mut read: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), InputError> {
        for ListItem { text, offset } in self.items(key) {
            let Some(text) = text else {
                return Err(self.error_at(offset, format!("`{key}` takes plain values")));
            };
            read(&text).map_err(|error| self.bad_value(key, offset, &error))?;
        }
        Ok(())
    }

    /// In the order of the file.
    fn items(&self, key: &str) -> Vec<ListItem> {
        let Some(value) = self.get(key) else { return Vec::new() };
        let item = |it: &TomlValue| ListItem { text: plain_text(it), offset: it.span().start };
        let mut items = match value.get_ref() {
            DeValue::Array(array) => array.iter().map(item).collect(),
            DeValue::Table(table) if KEYS_OF_PLAYERS.contains(&key) => assignments(table, "", ':'),
            DeValue::Table(table) => assignments(table, "", '.'),
            _ => vec![item(value)],
        };
        items.sort_by_key(|item| item.offset);
        items
    }

    fn get(&self, key: &str) -> Option<&'a TomlValue<'a>> {
        let (_, value) = self.table.iter().find(|(own, _)| same_name(own.get_ref(), key))?;
        Some(value)
    }

    fn bad_value(&self, key: &str, offset: usize, error: &dyn Display) -> InputError {
        let cause = error.to_string().replace("\nhint:", ";");
        self.error_at(offset, format!("`{key}`: {cause}"))
    }

    fn text_from(&self, offset: usize) -> &'a str {
        self.source.text().get(offset..).unwrap_or_default()
    }

    fn error_at(&self, offset: usize, cause: impl Display) -> InputError {
        self.source.error_at(self.text_from(offset), cause)
    }
}

/// A string, a number or a boolean, as it would be typed after a flag.
fn plain_text(value: &TomlValue) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => {
            let number = i128::from_str_radix(number.as_str(), number.radix()).ok()?;
            Some(number.to_string())
        }
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

/// `KEY=VALUE` for each value in `table`, with `prefix` before it. `joint` stands between the name
/// of a table within and its keys.
fn assignments(table: &DeTable, prefix: &str, joint: char) -> Vec<ListItem> {
    let mut items = Vec::new();
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        if let Some(inner) = value.get_ref().as_table() {
            items.extend(assignments(inner, &format!("{name}{joint}"), '.'));
        } else {
            let text = joined_text(value).map(|text| format!("{name}={text}"));
            items.push(ListItem { text, offset: value.span().start });
        }
    }
    items
}

/// A plain value, or those of an array with commas between them.
fn joined_text(value: &TomlValue) -> Option<String> {
    let Some(array) = value.get_ref().as_array() else { return plain_text(value) };
    let texts: Option<Vec<String>> = array.iter().map(plain_text).collect();
    Some(texts?.join(","))
}
