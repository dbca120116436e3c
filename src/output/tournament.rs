//! What a tournament prints, and the files of its result folder.

mod columns;
pub(crate) mod junit;
pub(crate) mod numbers;
pub(crate) mod progress;
pub(crate) mod rates;
pub(crate) mod table;

use super::cells::text_cell;
use crate::tournament::folder::{Formats, Report};

/// The files that `--out` holds beside the games.
pub(crate) static FORMATS: Formats = Formats {
    cell: quoted_cell,
    reports: &[Report { file_name: "win_rates.csv", render: rates::csv }],
};

/// Users' text as it stands between two commas.
fn quoted_cell(text: &str) -> String {
    let cell = text_cell(text);
    if cell.contains([',', '"']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.into()
    }
}
