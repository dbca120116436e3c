//! SLC, the XML in which many collections are published: `SokobanLevels`, `LevelCollection`, a
//! `Level` for each level, and in it an `L` for each row.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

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
    /// The level, which was read from `source`.
    pub(super) fn game(&self, source: &Source) -> Result<Sokoban, InputError> {
        let board = Source::new(source.name(), &self.board);
        xsb::parse(&board, board.text()).map_err(|error| {
            let row = error.line().and_then(|line| self.row_offsets.get(line - 1));
            source.place(&source.text()[*row.unwrap_or(&self.span.start)..], error)
        })
    }
}

/// Hands `take` each level in `source`.
pub(super) fn read_levels(
    source: &Source,
    mut take: impl FnMut(SlcLevel) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let (mut reader, mut level, mut depth) = (Reader::from_str(source.text()), None, 0_usize);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let offset = reader.buffer_position() as usize;
        let refuse = |cause: &dyn std::fmt::Display| {
            let place = source.text().get(offset..).unwrap_or_default();
            source.error_at(place, format!("this is not sound XML: {cause}"))
        };
        match (reader.read_event().map_err(|error| refuse(&error))?, &mut level) {
            (Event::Start(tag), Some(SlcLevel { board, row_offsets, .. }))
                if tag.name().as_ref() == b"L" =>
            {
                let span = reader.read_to_end(tag.name()).map_err(|error| refuse(&error))?;
                let row = &source.text()[span.start as usize..span.end as usize];
                let row = row
                    .strip_prefix("<![CDATA[")
                    .and_then(|row| row.strip_suffix("]]>"))
                    .unwrap_or(row);
                *board += &unescape(row).map_err(|error| refuse(&error))?.replace('\n', "");
                board.push('\n');
                row_offsets.push(offset);
            }
            (Event::Start(tag), _) => {
                depth += 1;
                if tag.name().as_ref() == b"Level" {
                    let id = tag.try_get_attribute("Id").map_err(|error| refuse(&error))?;
                    let id = id.map(|id| String::from_utf8_lossy(&id.value).into_owned());
                    // A title with a bare ampersand is no reason to lose the level.
                    let title =
                        id.map(|id| unescape(&id).unwrap_or((&id).into()).trim().to_owned());
                    let (board, row_offsets) = Default::default();
                    level = Some(SlcLevel {
                        span: offset..offset,
                        title: title.filter(|it| !it.is_empty()),
                        board,
                        row_offsets,
                    });
                }
            }
            (Event::End(tag), _) => {
                depth -= 1;
                if let Some(mut level) = level.take_if(|_| tag.name().as_ref() == b"Level") {
                    level.span.end = reader.buffer_position() as usize;
                    take(level)?;
                }
            }
            (Event::Eof, _) if depth > 0 => return Err(refuse(&"the file ends inside an element")),
            (Event::Eof, _) => return Ok(()),
            _ => {}
        }
    }
}

/// The level in an excerpt that is one `Level` element.
pub(super) fn only_level(excerpt: &Source) -> Option<SlcLevel> {
    let mut only = None;
    let keep = |level| {
        only = Some(level);
        Ok(())
    };
    is_slc(excerpt).then(|| read_levels(excerpt, keep));
    only
}
