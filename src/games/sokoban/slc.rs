//! SLC, the XML in which many collections are published: `SokobanLevels`, `LevelCollection`, a
//! `Level` for each level, and in it an `L` for each row.

use std::fmt::Display;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

use super::{Sokoban, xsb};
use crate::support::text::{InputError, Source};

/// Whether `source` is an SLC file, or a level that was cut from one.
pub(super) fn is_slc(source: &Source) -> bool {
    let text = source.text().trim_start();
    text.starts_with('<')
        && (source.has_extension("slc")
            || text.contains("<SokobanLevels")
            || text.starts_with("<Level"))
}

/// The file in the encoding that its XML declaration names, unless it has been read right already.
pub(super) fn in_declared_encoding(source: &Source) -> Option<Source> {
    let Ok(Event::Decl(declaration)) = Reader::from_str(source.text().trim_start()).read_event()
    else {
        return None;
    };
    let declared = Encoding::for_label(&declaration.encoding()?.ok()?)?;
    // A file that really is UTF-8 or UTF-16 needs no second reading.
    if declared.output_encoding() == UTF_8 { None } else { source.decoded_as(declared) }
}

/// A `Level` element.
pub(super) struct SlcLevel {
    /// Its place in the text.
    pub(super) span: Range<usize>,
    pub(super) title: Option<String>,
    /// Its rows as XSB.
    pub(super) board: String,
    /// Where the element of each row begins.
    row_offsets: Vec<usize>,
}

impl SlcLevel {
    /// A level without rows, whose start `tag` stands at `offset`.
    fn begin(tag: &BytesStart, offset: usize) -> Result<Self, AttrError> {
        let title = title_of(tag)?;
        Ok(Self { span: offset..offset, title, board: String::new(), row_offsets: Vec::new() })
    }

    /// Adds the `content` of an `L` element, which stands at `offset`.
    fn add_row(&mut self, content: &str, offset: usize) -> Result<(), quick_xml::Error> {
        let in_cdata = content.strip_prefix("<![CDATA[").and_then(|row| row.strip_suffix("]]>"));
        let row = unescape(in_cdata.unwrap_or(content))?;
        self.board += &row.replace('\n', "");
        self.board.push('\n');
        self.row_offsets.push(offset);
        Ok(())
    }

    /// The level, which was read from `source`.
    pub(super) fn game(&self, source: &Source) -> Result<Sokoban, InputError> {
        let board = Source::new(source.name(), &self.board);
        xsb::parse(&board, board.text()).map_err(|error| {
            let row = error.line().and_then(|line| self.row_offsets.get(line - 1));
            let offset = row.copied().unwrap_or(self.span.start);
            source.place(&source.text()[offset..], error)
        })
    }
}

fn title_of(level: &BytesStart) -> Result<Option<String>, AttrError> {
    let Some(id) = level.try_get_attribute("Id")? else { return Ok(None) };
    let escaped = String::from_utf8_lossy(&id.value);
    // A title with a bare ampersand is no reason to lose the level.
    let title = unescape(&escaped).unwrap_or_else(|_| escaped.clone());
    let title = title.trim();
    Ok(if title.is_empty() { None } else { Some(title.to_owned()) })
}

/// Hands `take` each level in `source`.
pub(super) fn read_levels(
    source: &Source,
    mut take: impl FnMut(SlcLevel) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let mut reader = Reader::from_str(source.text());
    reader.config_mut().expand_empty_elements = true;
    let mut open_level: Option<SlcLevel> = None;
    let mut depth = 0_usize;
    loop {
        let offset = reader.buffer_position() as usize;
        let refuse = |error: quick_xml::Error| unsound(source, offset, error);
        match reader.read_event().map_err(refuse)? {
            Event::Start(tag) => {
                if tag.name().as_ref() == b"L"
                    && let Some(level) = &mut open_level
                {
                    let span = reader.read_to_end(tag.name()).map_err(refuse)?;
                    let content = &source.text()[span.start as usize..span.end as usize];
                    level.add_row(content, offset).map_err(refuse)?;
                    continue;
                }
                depth += 1;
                if tag.name().as_ref() == b"Level" {
                    let level = SlcLevel::begin(&tag, offset);
                    open_level = Some(level.map_err(|error| unsound(source, offset, error))?);
                }
            }
            Event::End(tag) => {
                depth -= 1;
                if tag.name().as_ref() == b"Level"
                    && let Some(mut level) = open_level.take()
                {
                    level.span.end = reader.buffer_position() as usize;
                    take(level)?;
                }
            }
            Event::Eof if depth > 0 => {
                return Err(unsound(source, offset, "the file ends inside an element"));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn unsound(source: &Source, offset: usize, cause: impl Display) -> InputError {
    let place = source.text().get(offset..).unwrap_or_default();
    source.error_at(place, format!("this is not sound XML: {cause}"))
}

/// The level in an excerpt that is one `Level` element.
pub(super) fn only_level(excerpt: &Source) -> Option<SlcLevel> {
    if !is_slc(excerpt) {
        return None;
    }
    let mut only = None;
    // Any fault in the XML was reported when the excerpt was cut from its file.
    _ = read_levels(excerpt, |level| {
        only = Some(level);
        Ok(())
    });
    only
}
