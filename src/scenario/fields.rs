//! The keys of a TOML table, read as the command line reads its flags.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{InputError, Source};

type TomlValue<'a> = Spanned<DeValue<'a>>;

/// The table that a TOML file is.
pub(crate) fn table(source: &Source) -> Result<Spanned<DeTable<'_>>, InputError> {
    DeTable::parse(source.text()).map_err(|error| {
        let offset = error.span().map(|span| span.start);
        let (before, place) = offset.and_then(|at| source.text().split_at_checked(at)).unwrap_or_default();
        let error = source.error_at(place, error.message());
        let line = [before.rsplit('\n').next(), place.split('\n').next()];
        match line.into_iter().flatten().flat_map(str::chars).find(|&it| "“”‘’„«»".contains(it)) {
            Some(quote) => error.with_hint(format!(
                "`{quote}` is a smart quote, as word processors write them; TOML needs the plain `\"`"
            )),
            None => error,
        }
    })
}

/// A table whose errors name their line. Keys match in either letter case, and `_` matches `-`.
pub(crate) struct Fields<'a> {
    source: &'a Source,
    table: &'a DeTable<'a>,
    /// Where it begins, if it is one of several.
    start: Option<usize>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(source: &'a Source, table: &'a DeTable<'a>) -> Self {
        Self { source, table, start: None }
    }

    /// Refuses the first key that is not `known`, or that is given twice in two spellings.
    pub(crate) fn allow_only(&self, known: &[&str]) -> Result<(), InputError> {
        let mut keys: Vec<_> = self.table.keys().collect();
        keys.sort_by_key(|key| key.span().start);
        for (place, key) in keys.iter().enumerate() {
            let name = key.get_ref();
            if !known.iter().any(|own| same_name(own, name)) {
                return Err(self
                    .source
                    .place(self.text(key.span()), unknown_name("key", name, known)));
            }
            if keys[..place].iter().any(|earlier| same_name(earlier.get_ref(), name)) {
                return Err(self.error_at(key.span(), format!("`{name}` is given twice")));
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The table under `key`, if that is one.
    pub(crate) fn table(&self, key: &str) -> Option<Self> {
        self.get(key)?.get_ref().as_table().map(|table| Self::new(self.source, table))
    }

    /// The tables of the array under `key`, as `[[key]]` writes them.
    pub(crate) fn tables(&self, key: &str) -> Result<Vec<Self>, InputError> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        let table = |item: &'a TomlValue<'a>| {
            Some(Self {
                start: Some(item.span().start),
                ..Self::new(self.source, item.get_ref().as_table()?)
            })
        };
        let tables = value.get_ref().as_array().and_then(|items| items.iter().map(table).collect());
        tables.ok_or_else(|| self.error(key, format!("each {key} begins with a line `[[{key}]]`")))
    }

    /// An error at the value of `key`, or else about the table or the file.
    pub(crate) fn error(&self, key: &str, cause: impl Display) -> InputError {
        match self.get(key) {
            Some(value) => self.error_at(value.span(), cause),
            None => match self.start {
                Some(start) => self.error_at(start..start, cause),
                None => self.source.error(cause),
            },
        }
    }

    /// One value, whatever its TOML type: `60` and `"60"` are alike.
    pub(crate) fn value<T: FromStr<Err: Display>>(
        &self,
        key: &str,
    ) -> Result<Option<T>, InputError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let text = scalar(value.get_ref())
            .ok_or_else(|| self.error(key, format!("`{key}` takes one value")))?;
        text.parse().map(Some).map_err(|error| self.bad_value(key, value.span(), &error))
    }

    pub(crate) fn number(
        &self,
        key: &str,
        least: u64,
        most: u64,
    ) -> Result<Option<u64>, InputError> {
        let Some(text) = self.value::<String>(key)? else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        let refuse = || {
            self.error(
                key,
                format!("`{key}` must be a whole number from {least} to {most}, not `{text}`"),
            )
        };
        number.map(Some).ok_or_else(refuse)
    }

    pub(crate) fn flag(&self, key: &str) -> Result<bool, InputError> {
        Ok(self.value(key)?.unwrap_or(false))
    }

    /// What a flag that may repeat takes: one value, an array of them, or a table, in which
    /// `size = [9, 15]` stands for `size=9,15` and `smart.nodes = 5` for `smart:nodes=5`.
    pub(crate) fn list<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Vec<T>, InputError> {
        let mut values = Vec::new();
        self.read_each(key, |text| text.parse().map(|value| values.push(value))).map(|()| values)
    }

    /// Hands `read` the text of each item of a [`list`](Self::list), and places its error.
    pub(crate) fn read_each<E: Display>(
        &self,
        key: &str,
        mut read: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), InputError> {
        let mut items = Vec::new();
        match self.get(key).map(|value| (value, value.get_ref())) {
            None => {}
            Some((_, DeValue::Array(array))) => {
                items.extend(array.iter().map(|item| (scalar(item.get_ref()), item.span())))
            }
            Some((_, DeValue::Table(table))) => assignments(
                "",
                if ["with", "sweep"].contains(&key) { ':' } else { '.' },
                table,
                &mut items,
            ),
            Some((value, one)) => items.push((scalar(one), value.span())),
        }
        items.sort_by_key(|(_, span)| span.start);
        items.into_iter().try_for_each(|(text, span)| match text {
            Some(text) => read(&text).map_err(|error| self.bad_value(key, span, &error)),
            None => Err(self.error_at(span, format!("`{key}` takes plain values"))),
        })
    }

    fn get(&self, key: &str) -> Option<&'a TomlValue<'a>> {
        self.table.iter().find(|(own, _)| same_name(own.get_ref(), key)).map(|(_, value)| value)
    }

    fn bad_value(&self, key: &str, span: Range<usize>, error: &dyn Display) -> InputError {
        self.error_at(span, format!("`{key}`: {}", error.to_string().replace("\nhint:", ";")))
    }

    fn text(&self, span: Range<usize>) -> &'a str {
        self.source.text().get(span.start..).unwrap_or_default()
    }

    fn error_at(&self, span: Range<usize>, cause: impl Display) -> InputError {
        self.source.error_at(self.text(span), cause)
    }
}

fn scalar(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .ok()
            .map(|number| number.to_string()),
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

fn assignments(
    prefix: &str,
    joint: char,
    table: &DeTable,
    items: &mut Vec<(Option<String>, Range<usize>)>,
) {
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        let text = match value.get_ref() {
            DeValue::Table(inner) => {
                assignments(&format!("{name}{joint}"), '.', inner, items);
                continue;
            }
            DeValue::Array(array) => {
                let texts: Option<Vec<_>> =
                    array.iter().map(|item| scalar(item.get_ref())).collect();
                texts.map(|texts| texts.join(","))
            }
            one => scalar(one),
        };
        items.push((text.map(|text| format!("{name}={text}")), value.span()));
    }
}
