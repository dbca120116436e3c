//! All that the script needs to show one game.

use std::io::Write;
use std::ops::ControlFlow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

use super::Presentation;
use super::frames::{EncodedFrames, FrameEncoder};
use super::looks::CellLook;
use super::positions::{PositionEncoder, Splice};
use crate::report::seekable::SeekableGame;

/// `web/games.js` has a type of the same name.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Film<'a> {
    game: &'a str,
    players: &'a [String],
    conclusion: String,
    fault: Option<&'a str>,
    remark: Option<&'a str>,
    first_step: usize,
    rules: &'a [&'a str],
    legend: Vec<(CellLook, &'a str)>,
    lanes: &'a [String],
    marks_moves: bool,
    #[serde(flatten)]
    frames: EncodedFrames,
    positions: Vec<Splice>,
}

impl<'a> Film<'a> {
    /// It gives up as soon as its frames are sure to take more than `max_bytes`.
    pub(super) fn draw(
        game: &'a SeekableGame,
        presentation: Presentation<'a>,
        max_bytes: usize,
    ) -> Option<Self> {
        let info = &game.info;
        let mut frames = FrameEncoder::default();
        let mut positions = PositionEncoder::new(info.steps);
        let flow = game.for_each_view(|view, position, stale| {
            frames.add(view, stale);
            positions.add(position);
            if frames.bytes_at_least() > max_bytes {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if flow.is_break() {
            return None;
        }
        let legend = info.legend.iter().map(|entry| (CellLook::of(&entry.cell), entry.meaning));
        Some(Self {
            game: info.facts.title,
            players: &info.players,
            conclusion: info.conclusion(),
            fault: info.fault.as_deref(),
            remark: presentation.remark,
            first_step: presentation.first_step,
            rules: info.facts.rules,
            legend: legend.collect(),
            lanes: &info.lanes,
            marks_moves: info.marks_moves,
            frames: frames.finish(),
            positions: positions.finish(),
        })
    }

    /// Its JSON, in zlib's format and Base64.
    pub(super) fn packed(&self) -> String {
        let json = serde_json::to_vec(self).expect("a film is plain data");
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&json).expect("memory takes the film");
        BASE64_STANDARD.encode(encoder.finish().expect("memory takes the film"))
    }
}
