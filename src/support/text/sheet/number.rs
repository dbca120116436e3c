//! Numbers as spreadsheets write them: `0,4`, `1.000`, `40%` and `−70.4`.

/// What may stand between groups of three digits, beside the mark that is not the decimal one.
const GROUP_SPACES: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

/// What begins the decimals in one sheet. It decides whether `1.000` is one or a thousand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark of the first cell that can be read in only one way. Without such a cell, it is
    /// the one that spreadsheets use with this `separator`.
    pub(super) fn of<'a>(mut cells: impl Iterator<Item = &'a str>, separator: u8) -> Self {
        let usual = if separator == b';' { Self::Comma } else { Self::Point };
        let telling = |cell: &str| match (Self::Point.read(cell), Self::Comma.read(cell)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        };
        cells.find_map(telling).unwrap_or(usual)
    }

    pub(super) fn spell(self, number: f64) -> String {
        number.to_string().replace('.', &self.sign().to_string())
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    fn sign(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn read(self, cell: &str) -> Option<f64> {
        let text = cell.trim().replace('−', "-");
        if let Some(percentage) = text.strip_suffix('%').filter(|rest| !rest.contains('%')) {
            return Some(self.read(percentage)? / 100.0);
        }
        let plain = match text.split_once(self.sign()) {
            Some((whole, decimals)) => format!("{}.{decimals}", self.without_groups(whole)?),
            None => self.without_groups(&text)?,
        };
        plain.parse().ok().filter(|number: &f64| !number.is_nan())
    }

    /// `whole` without the marks between its groups of three digits, unless they are misplaced.
    fn without_groups(self, whole: &str) -> Option<String> {
        let is_mark =
            |letter: char| letter == self.other().sign() || GROUP_SPACES.contains(&letter);
        let groups: Vec<&str> = whole.split(is_mark).collect();
        let first = groups[0].trim_start_matches(['+', '-']);
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        (groups.len() == 1 || is_grouped).then(|| groups.concat())
    }
}

/// The number in `cell`. The sheet's `mark` counts only where the cell can be read in two ways.
pub(super) fn parse(cell: &str, mark: DecimalMark) -> Option<f64> {
    mark.read(cell).or_else(|| mark.other().read(cell))
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    #[test]
    fn a_cell_that_has_one_reading_has_it_in_any_sheet() {
        let cases = [
            ("0,400", 0.4),
            ("0.400", 0.4),
            ("−70,44", -70.44),
            ("1.234,5", 1_234.5),
            ("1,234.5", 1_234.5),
            ("1\u{a0}000", 1_000.0),
            ("40 %", 0.4),
            ("1.5E+02", 150.0),
            ("-inf", f64::NEG_INFINITY),
        ];
        for (cell, number) in cases {
            assert_eq!([Point, Comma].map(|mark| parse(cell, mark)), [Some(number); 2], "{cell}");
        }
    }

    #[test]
    fn the_sheet_decides_between_one_and_a_thousand() {
        assert_eq!(parse("1.000", DecimalMark::of(["1.000", "0.5"].into_iter(), b';')), Some(1.0));
        assert_eq!(parse("1.000", DecimalMark::of(["1.000", "0,5"].into_iter(), b',')), Some(1e3));
    }

    #[test]
    fn words_are_no_numbers() {
        for cell in ["", "NaN", "n/a", "#DIV/0!", "1,2,3", "about 4", "%"] {
            assert_eq!(parse(cell, Point), None, "{cell}");
        }
    }
}
