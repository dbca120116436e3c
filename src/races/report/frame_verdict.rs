//! What `check-frames` found.

use std::io;

use serde::Serialize;

use super::columns::side_by_side;
use crate::replay::{FrameFault, FrameVerdict, Picture};
use crate::report::Format;
use crate::support::text::{json_line, plural, printable};

/// Two boards are shown side by side if they fit in this.
const PAGE_WIDTH: usize = 100;

#[derive(Serialize)]
struct VerdictRow<'a> {
    ok: bool,
    frames: usize,
    schedule: Option<String>,
    first_bad_frame: Option<usize>,
    why: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<&'a [String]>,
}

/// The verdict on the file `name`.
pub(crate) fn spelt(verdict: &FrameVerdict, name: &str, format: Format) -> io::Result<Vec<u8>> {
    let fault = verdict.finding.as_ref().err().map(Box::as_ref);
    let mut row = VerdictRow {
        ok: fault.is_none(),
        frames: verdict.frames,
        schedule: verdict.finding.as_ref().ok().map(ToString::to_string),
        first_bad_frame: fault.map(|fault| fault.number),
        why: fault.map(|fault| fault.why.as_str()),
        nearest: None,
    };
    match format {
        Format::Text => {
            let boards = fault.map(boards).unwrap_or_default();
            Ok(format!("{}\n{boards}", printable(&sentence(verdict, name))).into_bytes())
        }
        Format::Json => {
            row.nearest = fault.map(|fault| &fault.nearest.rows[..]);
            Ok(json_line(&row).into_bytes())
        }
        Format::Csv => {
            let mut table = csv::Writer::from_writer(Vec::new());
            table.serialize(row)?;
            table.into_inner().map_err(csv::IntoInnerError::into_error)
        }
    }
}

pub(crate) fn sentence(verdict: &FrameVerdict, name: &str) -> String {
    let frames = plural(verdict.frames, "frame");
    match &verdict.finding {
        Ok(schedule) if verdict.games > 1 => format!(
            "{name}: {frames} of {} games can come from this race, the first game's by the schedule {}",
            verdict.games,
            schedule.readable()
        ),
        Ok(schedule) => {
            format!(
                "{name}: {frames} can come from this race, by the schedule {}",
                schedule.readable()
            )
        }
        Err(fault) => {
            let FrameFault { number, line, why, .. } = &**fault;
            let place = line.map_or(name.into(), |line| format!("{name}:{line}"));
            if *number > verdict.frames {
                format!("{place}: {why}")
            } else {
                format!("{place}: frame {number} of {} is impossible: {why}", verdict.frames)
            }
        }
    }
}

/// The frame beside the nearest possible one, and where they differ.
pub(crate) fn boards(fault: &FrameFault) -> String {
    let Some(printed) = &fault.printed else { return String::new() };
    let blocks = [
        picture_block("as printed", printed),
        picture_block("nearest possible", &fault.nearest),
        differences_block(printed, &fault.nearest),
    ];
    format!("\n{}\n", side_by_side(&blocks, PAGE_WIDTH).trim_end())
}

fn picture_block(title: &str, picture: &Picture) -> Vec<String> {
    let mut lines = vec![title.to_owned()];
    lines.extend(picture.rows.iter().map(|row| printable(row).into_owned()));
    if let Some(quota) = picture.quota_line() {
        lines.push(printable(&quota).into_owned());
    }
    lines
}

/// A board of dots, with an `x` in each cell that differs.
fn differences_block(printed: &Picture, nearest: &Picture) -> Vec<String> {
    let mut marks = vec![String::new(); printed.rows.len().max(nearest.rows.len())];
    for cell in printed.differences(nearest) {
        pad_with_dots(&mut marks[cell.row], cell.column);
        marks[cell.row].push('x');
    }
    for (row, drawn) in marks.iter_mut().zip(&nearest.rows) {
        pad_with_dots(row, drawn.len());
    }
    marks.insert(0, "differences".into());
    marks
}

fn pad_with_dots(row: &mut String, width: usize) {
    row.push_str(&".".repeat(width.saturating_sub(row.len())));
}
