//! People's files: turning their bytes into lines, and saying what is wrong with them.
//!
//! Every reader goes through this module, so UTF-8, UTF-16 with a byte-order mark and Latin-1,
//! with LF, CRLF or CR line ends, all give the same text.

mod decode;
mod error;
mod json;
mod lines;
mod open;
mod sheet;
mod source;
mod words;

pub(crate) use self::error::ErrorKind;
pub use self::error::{InputError, NotationError};
pub(crate) use self::json::{push_plain_strings, push_string};
pub use self::lines::Lines;
pub(crate) use self::open::{
    STANDARD_INPUT, ends_in, has_extension, is_archive_litter, name_when_open, unpacked_file_name,
};
pub(crate) use self::sheet::{Column, Sheet, SheetRow, is_heading_of};
pub use self::source::Source;
pub(crate) use self::words::{
    capitalised, did_you_mean, json_line, list, plural, printable, wrap_phrases,
};
