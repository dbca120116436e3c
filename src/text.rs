//! People's files: turning their bytes into lines, and saying what is wrong with them.
//!
//! Every reader goes through this module, so UTF-8, UTF-16 with a byte-order mark and Latin-1,
//! with LF, CRLF or CR line ends, all give the same text.

mod decode;
mod error;
mod lines;
mod open;
#[cfg(feature = "cli")]
mod sheet;
mod source;
mod words;

pub(crate) use error::ErrorKind;
pub use error::{InputError, NotationError};
pub use lines::Lines;
#[cfg(feature = "cli")]
pub(crate) use open::{STANDARD_INPUT, ends_in, is_archive_litter};
pub(crate) use open::{has_extension, name_when_open, unpacked_file_name};
#[cfg(feature = "cli")]
pub(crate) use sheet::{Column, Sheet, SheetRow, is_heading_of};
pub use source::Source;
pub(crate) use words::{
    capitalised, did_you_mean, json_line, list, plural, printable, wrap_phrases,
};
