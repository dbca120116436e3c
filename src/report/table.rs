//! The one table model, which text, Markdown and HTML all draw.

use unicode_width::UnicodeWidthStr;

use super::cells::markdown_text;
use super::numbers::grouped;
use crate::support::text::printable;

/// The rows of a long table that a page shows at first. `page.css` has the same number.
const UNFOLDED_ROWS: usize = 10;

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
    /// All of its cells in one text, since a table may have thousands.
    text: String,
    /// Where each cell begins, and where the last one ends.
    bounds: Vec<usize>,
}

impl Column {
    fn new(title: &str, kind: ColumnKind, cells: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let mut text = String::new();
        let mut bounds = vec![0];
        for cell in cells {
            text.push_str(&printable(cell.as_ref()));
            bounds.push(text.len());
        }
        Self { title: printable(title).into(), kind, text, bounds }
    }

    pub(crate) fn cell(&self, row: usize) -> &str {
        &self.text[self.bounds[row]..self.bounds[row + 1]]
    }
}

/// Cells of printable text. `parts.html` draws it as HTML.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) columns: Vec<Column>,
    row_count: usize,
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
        Self { items, table: Table { columns: Vec::new(), row_count: items.len(), note: None } }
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
        let cells = self.items.iter().map(|item| cell(item).unwrap_or_default());
        let column = Column::new(title, kind, cells);
        if !column.text.is_empty() {
            self.table.columns.push(column);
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
    pub(crate) const fn len(&self) -> usize {
        self.row_count
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.row_count == 0
    }

    /// Keeps the first rows, at most so many.
    pub(crate) fn truncate(&mut self, most: usize) {
        self.row_count = self.row_count.min(most);
    }

    /// How many rows a long table hides at first, if any.
    pub(crate) fn folded_rows(&self) -> Option<String> {
        let folded = self.row_count.saturating_sub(UNFOLDED_ROWS);
        (folded > 0).then(|| grouped(folded as u64))
    }

    /// Takes out the links to the games that have no board after all.
    pub(crate) fn keep_board_links(&mut self, has_board: impl Fn(u64) -> bool) {
        let is_link = |column: &&mut Column| column.kind == ColumnKind::BoardLink;
        let Some(column) = self.columns.iter_mut().find(is_link) else { return };
        let links = (0..self.row_count).map(|row| column.cell(row));
        let kept = links.map(|link| if link.parse().is_ok_and(&has_board) { link } else { "" });
        *column = Column::new(&column.title, column.kind, kept);
    }

    /// The line of the titles, then one for each row, with each column padded to one width.
    pub(crate) fn text_lines(&self) -> Vec<String> {
        let mut lines = vec![String::new(); self.row_count + 1];
        for column in &self.columns {
            let mut cells = vec![column.title.as_str()];
            cells.extend((0..self.row_count).map(|row| column.cell(row)));
            let width = cells.iter().map(|cell| cell.width()).max().unwrap_or_default();
            for (line, cell) in lines.iter_mut().zip(cells) {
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
        if self.is_empty() {
            return String::new();
        }
        let line = |cell: &dyn Fn(&Column) -> String| {
            format!("| {} |", Vec::from_iter(self.columns.iter().map(cell)).join(" | "))
        };
        let rule = |column: &Column| if column.kind.is_number() { "--:" } else { "---" }.into();
        let mut lines = vec![line(&|column| column.title.clone()), line(&rule)];
        for row in 0..self.row_count {
            lines.push(line(&|column| match column.kind {
                ColumnKind::Command => format!("`{}`", column.cell(row)),
                _ => markdown_text(column.cell(row)),
            }));
        }
        if let Some(note) = &self.note {
            lines.push(format!("\n{note}"));
        }
        lines.join("\n")
    }
}
