//! The one table model, which text, Markdown and HTML all draw.

use unicode_width::UnicodeWidthStr;

use super::cells::markdown_text;
use super::numbers::grouped;
use crate::support::text::{into_printable, printable};

/// The rows of a long table that a page shows at first. `page.css` has the same number.
const UNFOLDED_ROWS: usize = 10;
/// A row is made with room for so many cells.
const USUAL_COLUMNS: usize = 5;

/// What a column holds, which decides how it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColumnKind {
    Text,
    Number,
    /// The number that matters most, which a narrow page keeps beside the names.
    MainNumber,
    /// Words about the figures before it.
    Remark,
    /// Our own text, to be copied.
    Command,
    /// The index of a game that the page can show.
    BoardLink,
}

impl ColumnKind {
    pub(crate) const fn is_number(self) -> bool {
        matches!(self, Self::Number | Self::MainNumber)
    }
}

pub(crate) struct Column {
    pub(crate) title: String,
    pub(crate) kind: ColumnKind,
}

/// Cells of printable text. `parts.html` draws it as HTML.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<String>>,
    /// Explains its columns, or says what was left out.
    pub(crate) note: Option<String>,
}

/// Makes a [`Table`] column by column, with a row for each item. A column in which no cell is
/// filled is left out.
pub(crate) struct TableBuilder<'a, T> {
    items: &'a [T],
    table: Table,
}

impl<'a, T> TableBuilder<'a, T> {
    pub(crate) fn new(items: &'a [T]) -> Self {
        let rows = items.iter().map(|_| Vec::with_capacity(USUAL_COLUMNS)).collect();
        Self { items, table: Table { columns: Vec::new(), rows, note: None } }
    }

    pub(crate) fn text<C: Into<Option<String>>>(self, title: &str, cell: impl Fn(&T) -> C) -> Self {
        self.column(title, ColumnKind::Text, &|item| cell(item).into())
    }

    pub(crate) fn number<C: Into<Option<String>>>(
        self,
        title: &str,
        cell: impl Fn(&T) -> C,
    ) -> Self {
        self.column(title, ColumnKind::Number, &|item| cell(item).into())
    }

    pub(crate) fn main_number<C: Into<Option<String>>>(
        self,
        title: &str,
        cell: impl Fn(&T) -> C,
    ) -> Self {
        self.column(title, ColumnKind::MainNumber, &|item| cell(item).into())
    }

    pub(crate) fn remark(self, title: &str, cell: impl Fn(&T) -> Option<String>) -> Self {
        self.column(title, ColumnKind::Remark, &cell)
    }

    pub(crate) fn board_link(self, title: &str, index: impl Fn(&T) -> Option<u64>) -> Self {
        self.column(title, ColumnKind::BoardLink, &|item| {
            index(item).map(|index| index.to_string())
        })
    }

    pub(crate) fn command(self, title: &str, cell: impl Fn(&T) -> String) -> Self {
        self.column(title, ColumnKind::Command, &|item| Some(cell(item)))
    }

    fn column(
        mut self,
        title: &str,
        kind: ColumnKind,
        cell: &dyn Fn(&T) -> Option<String>,
    ) -> Self {
        let cells: Vec<String> =
            self.items.iter().map(|item| cell(item).unwrap_or_default()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.table.columns.push(Column { title: printable(title).into(), kind });
            for (row, cell) in self.table.rows.iter_mut().zip(cells) {
                row.push(into_printable(cell));
            }
        }
        self
    }

    pub(crate) fn with_note(self, note: Option<String>) -> Table {
        Table { note, ..self.table }
    }

    pub(crate) fn with_notes(self, notes: impl IntoIterator<Item = Option<String>>) -> Table {
        let note = Vec::from_iter(notes.into_iter().flatten()).join(" ");
        self.with_note((!note.is_empty()).then_some(note))
    }

    pub(crate) fn build(self) -> Table {
        self.table
    }
}

impl Table {
    /// How many rows a long table hides at first, if any.
    pub(crate) fn folded_rows(&self) -> Option<String> {
        let folded = self.rows.len().saturating_sub(UNFOLDED_ROWS);
        (folded > 0).then(|| grouped(folded as u64))
    }

    fn titles(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.title.clone()).collect()
    }

    /// The line of the titles, then one for each row, with each column padded to one width.
    pub(crate) fn text_lines(&self) -> Vec<String> {
        let titles = self.titles();
        let rows = || [&titles].into_iter().chain(&self.rows);
        let mut lines = vec![String::new(); self.rows.len() + 1];
        for (place, column) in self.columns.iter().enumerate() {
            let width = rows().map(|row| row[place].width()).max().unwrap_or_default();
            for (line, cell) in lines.iter_mut().zip(rows().map(|row| &row[place])) {
                let padding = &" ".repeat(width - cell.width());
                if column.kind.is_number() {
                    line.extend([padding, cell, "  "]);
                } else {
                    line.extend([cell, padding, "  "]);
                }
            }
        }
        lines.iter().chain(&self.note).map(|line| line.trim_end().into()).collect()
    }

    /// In GitHub's Markdown. A table without rows is nothing.
    pub(crate) fn markdown(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let rule = |column: &Column| if column.kind.is_number() { "--:" } else { "---" }.into();
        let mut lines = vec![line(self.titles()), line(self.columns.iter().map(rule).collect())];
        for row in &self.rows {
            let cells = row.iter().zip(&self.columns).map(|(cell, column)| match column.kind {
                ColumnKind::Command => format!("`{cell}`"),
                _ => markdown_text(cell),
            });
            lines.push(line(cells.collect()));
        }
        if let Some(note) = &self.note {
            lines.push(format!("\n{note}"));
        }
        lines.join("\n")
    }
}
