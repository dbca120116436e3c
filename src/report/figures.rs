//! Rows of figures for programs, which read the same as CSV and as JSON.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::cells::text_cell;
use super::numbers::fixed;
use crate::support::text::json_line;

pub(crate) const RATE_DECIMALS: usize = 6;
pub(crate) const ELO_DECIMALS: usize = 2;

/// One cell.
pub(crate) enum Figure<'a> {
    Text(Option<&'a str>),
    Count(u64),
    /// With its decimals. It may be undefined or unbounded.
    Measure(Option<f64>, usize),
    /// A number as another table has spelt it, or nothing.
    Spelt(&'a str),
    /// With as many decimals as it has.
    Exact(f64),
}

impl Figure<'_> {
    fn csv(&self) -> String {
        match *self {
            Self::Text(text) => text_cell(text.unwrap_or_default()).into(),
            Self::Count(count) => count.to_string(),
            Self::Spelt(number) => number.into(),
            Self::Exact(number) => number.to_string(),
            Self::Measure(number, decimals) => {
                number.map(|number| fixed(number, decimals)).unwrap_or_default()
            }
        }
    }

    pub(crate) fn json(&self) -> Value {
        match *self {
            Self::Text(text) => text.into(),
            Self::Count(count) => count.into(),
            _ => json_number(&self.csv()),
        }
    }
}

/// The number that a CSV `cell` spells. JSON has none for `inf`, which stays a string.
fn json_number(cell: &str) -> Value {
    if cell.is_empty() {
        return Value::Null;
    }
    cell.parse().unwrap_or_else(|_| cell.into())
}

/// A header of `columns`, and the `rows`.
pub(crate) fn csv<'a>(
    columns: impl IntoIterator<Item = impl AsRef<[u8]>>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Figure<'a>>>,
) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns).expect("memory takes the header");
    for row in rows {
        let cells = row.into_iter().map(|figure| figure.csv());
        writer.write_record(cells).expect("every row fills the columns");
    }
    let bytes = writer.into_inner().expect("memory takes it all");
    String::from_utf8(bytes).expect("all cells are text")
}

/// One line of JSON: the `row` under the names of its `columns`, and then `more`.
pub(crate) fn json<'a, 'k>(
    columns: impl IntoIterator<Item = &'k str>,
    row: impl IntoIterator<Item = Figure<'a>>,
    more: impl IntoIterator<Item = (&'k str, Value)>,
) -> String {
    let values = row.into_iter().map(|figure| figure.json());
    let members = columns.into_iter().zip(values).chain(more).collect();
    json_line(&OrderedObject(members))
}

/// An object whose keys keep their order.
struct OrderedObject<'a>(Vec<(&'a str, Value)>);

impl Serialize for OrderedObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
