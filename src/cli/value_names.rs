//! What the command line calls the values of the library's enums.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::grading::Layout;
use crate::report::Format;
use crate::report::ply_rows::PlyFormat;

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::Csv, Self::Json]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Text => PossibleValue::new("text").help("For people"),
            Self::Csv => PossibleValue::new("csv").help("A header, and then a line for each row"),
            Self::Json => PossibleValue::new("json").help("One object on each line"),
        })
    }
}

impl ValueEnum for PlyFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Csv, Self::Json]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Csv => Format::Csv.to_possible_value(),
            Self::Json => Format::Json.to_possible_value(),
        }
    }
}

impl ValueEnum for Layout {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Plain, Self::Moodle, Self::Canvas]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Plain => PossibleValue::new("plain").help("A folder or a zip for each student"),
            Self::Moodle => PossibleValue::new("moodle").help("As Moodle names them"),
            Self::Canvas => PossibleValue::new("canvas").help("As Canvas names them"),
        })
    }
}
