//! A CSV file as people and spreadsheets save it. Every table that we read comes through here.

mod number;

use std::cmp::Reverse;
use std::fmt::Display;

use self::number::DecimalMark;
use super::{InputError, Source, list};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// How far down the header is looked for.
const TITLE_ROWS: usize = 100;

/// A table with a header. Its cells keep their spelling, so it can be written back as it was.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    file: String,
    separator: u8,
    decimal_mark: DecimalMark,
    /// The rows above the header.
    title: Vec<SheetRow>,
    header: SheetRow,
    rows: Vec<SheetRow>,
}

/// One row of a [`Sheet`].
#[derive(Clone, Debug)]
pub(crate) struct SheetRow {
    line: usize,
    cells: Vec<String>,
}

/// A column of a [`Sheet`], by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column(usize);

/// A row that may be the header, if the file has this separator.
struct HeaderCandidate {
    separator: u8,
    place: usize,
    known_columns: usize,
}

impl Sheet {
    /// Reads the table whose header has the most of the `known` columns. That header also tells
    /// the separator, and whatever stands above it is a title.
    pub(crate) fn read(source: &Source, known: &[&str]) -> Result<Self, InputError> {
        let candidates =
            SEPARATORS.into_iter().flat_map(|separator| candidates(source, separator, known));
        let best = candidates.min_by_key(|candidate| Reverse(candidate.known_columns));
        let Some(best) = best.filter(|best| best.known_columns > 0) else {
            let columns = list(known.iter().map(|name| format!("`{name}`")), "or");
            return Err(source.error(format!("there is no header with a column {columns}")));
        };
        let separator = best.separator;
        let mut rows = rows_of(source, separator);
        let title = rows.by_ref().take(best.place).collect();
        let header = rows.next().expect("it was found in these rows");
        let rows: Vec<SheetRow> = rows.collect();
        let cells = rows.iter().flat_map(|row| &row.cells).map(String::as_str);
        let decimal_mark = DecimalMark::of(cells, separator);
        Ok(Self { file: source.name().into(), separator, decimal_mark, title, header, rows })
    }

    /// The column of this name, in any letter case and with spaces for its underscores.
    pub(crate) fn find_column(&self, name: &str) -> Option<Column> {
        self.header.cells.iter().position(|heading| is_heading_of(heading, name)).map(Column)
    }

    /// As [`find_column`](Self::find_column), for a column that the table must have.
    pub(crate) fn column(&self, name: &str) -> Result<Column, InputError> {
        let missing = || self.error(&self.header, format!("there is no column `{name}`"));
        self.find_column(name).ok_or_else(missing)
    }

    /// Every column with its heading.
    pub(crate) fn headings(&self) -> impl Iterator<Item = (Column, &str)> {
        (0..self.header.cells.len()).map(|place| (Column(place), self.header.text(Column(place))))
    }

    /// The rows below the header that are not empty.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &SheetRow> {
        self.rows.iter().filter(|row| row.has_text_from(0))
    }

    /// Whether `row` has text to the right of the last heading.
    pub(crate) fn has_surplus(&self, row: &SheetRow) -> bool {
        row.has_text_from(self.header.cells.len())
    }

    /// The number in a cell, or `None` if the cell is empty.
    pub(crate) fn number(&self, row: &SheetRow, column: Column) -> Result<Option<f64>, InputError> {
        let text = row.text(column);
        if text.is_empty() {
            return Ok(None);
        }
        let number = number::parse(text, self.decimal_mark);
        number.map(Some).ok_or_else(|| self.unexpected(row, column, "a number"))
    }

    /// The whole number from 0 to `most` that a cell must hold.
    pub(crate) fn count(
        &self,
        row: &SheetRow,
        column: Column,
        most: u64,
    ) -> Result<u64, InputError> {
        match number::parse(row.text(column), self.decimal_mark) {
            Some(number) if number.fract() == 0.0 && (0.0..=most as f64).contains(&number) => {
                Ok(number as u64)
            }
            _ => Err(self.unexpected(row, column, format!("a whole number up to {most}"))),
        }
    }

    /// The file's text again, with a number in `column` of each row for which `number` gives one.
    pub(crate) fn filled_in(
        &self,
        column: Column,
        number: impl Fn(&SheetRow) -> Option<f64>,
    ) -> String {
        let mut rows = self.rows.clone();
        for row in &mut rows {
            if let Some(number) = number(row) {
                row.set(column, self.decimal_mark.spell(number));
            }
        }
        let mut format = csv::WriterBuilder::new();
        let mut writer = format.delimiter(self.separator).flexible(true).from_writer(Vec::new());
        for row in self.title.iter().chain([&self.header]).chain(&rows) {
            writer.write_record(&row.cells).expect("memory takes any row");
        }
        let bytes = writer.into_inner().expect("memory takes it all");
        String::from_utf8(bytes).expect("all cells are text")
    }

    /// An error on the line of the header.
    pub(crate) fn header_error(&self, cause: impl Display) -> InputError {
        self.error(&self.header, cause)
    }

    /// An error on the line of `row`.
    pub(crate) fn error(&self, row: &SheetRow, cause: impl Display) -> InputError {
        InputError::new(cause).in_file(&self.file).on_line(row.line)
    }

    fn unexpected(&self, row: &SheetRow, column: Column, expected: impl Display) -> InputError {
        let name = self.header.text(column);
        self.error(row, format!("`{name}` must be {expected}, not `{}`", row.text(column)))
    }
}

impl SheetRow {
    /// Where it begins in its file, from 1. No two rows have the same.
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    /// The text of a cell without the space around it. A short row ends in empty cells.
    pub(crate) fn text(&self, column: Column) -> &str {
        self.cells.get(column.0).map_or("", |cell| cell.trim())
    }

    fn has_text_from(&self, place: usize) -> bool {
        self.cells.iter().skip(place).any(|cell| !cell.trim().is_empty())
    }

    fn set(&mut self, Column(place): Column, text: String) {
        if self.cells.len() <= place {
            self.cells.resize(place + 1, String::new());
        }
        self.cells[place] = text;
    }
}

fn candidates(
    source: &Source,
    separator: u8,
    known: &[&str],
) -> impl Iterator<Item = HeaderCandidate> {
    rows_of(source, separator).take(TITLE_ROWS).enumerate().map(move |(place, row)| {
        let is_present = |name: &str| row.cells.iter().any(|cell| is_heading_of(cell, name));
        let known_columns = known.iter().filter(|name| is_present(name)).count();
        HeaderCandidate { separator, place, known_columns }
    })
}

fn rows_of(source: &Source, separator: u8) -> impl Iterator<Item = SheetRow> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(separator).has_headers(false).flexible(true);
    let records = format.from_reader(source.text().as_bytes()).into_records();
    records.map(|record| {
        let record = record.expect("a flexible reader of text in memory has no errors");
        let line = record.position().map_or(1, csv::Position::line);
        SheetRow { line: line as usize, cells: record.iter().map(String::from).collect() }
    })
}

/// Whether the two have the same letters and digits, in any letter case.
pub(crate) fn is_heading_of(heading: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(heading).eq(letters(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(text: &str) -> Result<Vec<(String, f64)>, InputError> {
        let sheet = Sheet::read(&Source::new("f.csv", text), &["full_name", "points"])?;
        let name = sheet.column("full_name")?;
        let points = sheet.column("points")?;
        let entry =
            |row: &SheetRow| Ok((row.text(name).into(), sheet.number(row, points)?.unwrap()));
        sheet.rows().map(entry).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_table() {
        let expected = vec![("Lee, Ann".to_owned(), 2.5), ("Kim".to_owned(), 1_000.0)];
        for text in [
            "full_name,points\n\"Lee, Ann\",2.5\nKim,1000\n",
            "sep=;\nMarks, with points\n;\nFull Name;Points;\nLee, Ann;2,5;\n;;\n\nKim;1.000;\n",
            "points\tremark\tFULL_NAME\n2.5\t\tLee, Ann\n1,000\tlate\t Kim \n",
        ] {
            assert_eq!(points(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_sheet_is_written_back_with_its_title_its_separator_and_its_decimal_mark() {
        let text = "Marks;\nname;points;note\n Kim ;1,5;\"a;b\"\nLee\nNg;7;=1\n";
        let sheet = Sheet::read(&Source::new("f.csv", text), &["name", "points"]).unwrap();
        let filled = |row: &SheetRow| (row.line() < 5).then_some(2.25);
        assert_eq!(
            sheet.filled_in(sheet.column("points").unwrap(), filled),
            "Marks;\nname;points;note\n Kim ;2,25;\"a;b\"\nLee;2,25\nNg;7;=1\n"
        );
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let error = points("title\nfull_name,points\nKim,many\n").unwrap_err();
        assert_eq!(error.line(), Some(3));
        assert!(error.cause().contains("`many`"), "{error}");

        let error = points("title\nfull_name,marks\n").unwrap_err();
        assert_eq!(error.line(), Some(2));
        assert!(error.cause().contains("`points`"), "{error}");

        assert!(points("").unwrap_err().cause().contains("no header"));
    }
}
