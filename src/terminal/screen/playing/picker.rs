//! Making a move by pointing: the clicks so far narrow down the gestures of the legal moves.

use std::mem;

use crate::game::{Gesture, LegalMove, Point, Tool};

/// What came of a click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    /// The move goes on, or was put back.
    Pending,
    /// No legal move goes that way.
    Missed,
    /// The gesture is complete, and stands for any of these moves.
    Complete(Vec<String>),
}

#[derive(Debug, Default)]
pub(super) struct Picker {
    pub(super) tools: &'static [Tool],
    pub(super) tool: usize,
    pub(super) is_switched: bool,
    pub(super) clicks: Vec<Point>,
    /// How many pieces the first click took.
    pub(super) pieces: usize,
    offers: Vec<LegalMove>,
}

impl Picker {
    pub(super) fn new(tools: &'static [Tool]) -> Self {
        Self { tools, ..Self::default() }
    }

    /// Begins a turn. The tool stays in hand.
    pub(super) fn offer(&mut self, offers: Vec<LegalMove>) {
        self.offers = offers;
        self.is_switched = false;
        self.clicks.clear();
    }

    pub(super) fn take_tool(&mut self, tool: usize) {
        if tool < self.tools.len() {
            self.tool = tool;
            self.is_switched = false;
            self.clicks.clear();
        }
    }

    /// The name of the switch of the tool in hand.
    pub(super) fn switch(&self) -> Option<&'static str> {
        self.tools.get(self.tool)?.switch
    }

    pub(super) fn toggle_switch(&mut self) {
        self.is_switched = !self.is_switched && self.switch().is_some();
    }

    /// Whether `gesture` begins with the clicks so far, whatever number of pieces it takes.
    fn has_begun(&self, gesture: &Gesture) -> bool {
        gesture.tool == self.tool
            && gesture.switched == self.is_switched
            && gesture.cells.starts_with(&self.clicks)
    }

    fn begun(&self) -> impl Iterator<Item = &Gesture> {
        let all = self.offers.iter().flat_map(|offer| &offer.gestures);
        all.filter(|gesture| self.has_begun(gesture))
    }

    /// The most pieces that the move under way can take; 0 before its first click.
    pub(super) fn most_pieces(&self) -> usize {
        if self.clicks.is_empty() {
            return 0;
        }
        self.begun().map(|gesture| gesture.pieces).max().unwrap_or(0)
    }

    pub(super) fn set_pieces(&mut self, pieces: usize) {
        if self.begun().any(|gesture| gesture.pieces == pieces) {
            self.pieces = pieces;
        }
    }

    /// How many of the pieces have not been dropped.
    pub(super) fn in_hand(&self) -> usize {
        self.pieces.saturating_sub(self.clicks.len().saturating_sub(1))
    }

    /// Where the move under way can go on.
    pub(super) fn targets(&self) -> Vec<Point> {
        if self.clicks.is_empty() {
            return Vec::new();
        }
        let possible = self.begun().filter(|gesture| gesture.pieces == self.pieces);
        let mut targets: Vec<Point> =
            possible.filter_map(|gesture| gesture.cells.get(self.clicks.len()).copied()).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The cell at which the first legal move begins.
    pub(super) fn first_start(&self) -> Option<Point> {
        self.begun().find_map(|gesture| gesture.cells.first().copied())
    }

    /// The labels of the moves that the clicks so far make up.
    fn complete(&self) -> Vec<String> {
        let mut labels = Vec::new();
        for offer in &self.offers {
            for gesture in offer.gestures.iter().filter(|gesture| self.has_begun(gesture)) {
                if gesture.pieces == self.pieces && gesture.cells == self.clicks {
                    labels.push(offer.label.clone());
                }
            }
        }
        labels
    }

    pub(super) fn click(&mut self, point: Point) -> Pick {
        if self.clicks.last() == Some(&point) {
            let complete = self.complete();
            self.clicks.clear();
            return if complete.is_empty() { Pick::Pending } else { Pick::Complete(complete) };
        }
        if self.targets().contains(&point) {
            self.clicks.push(point);
        } else if self.clicks.len() > 1 || !self.begin_at(point) {
            return Pick::Missed;
        }
        let has_more_to_drop = self.pieces > 1 && self.in_hand() > 0;
        if has_more_to_drop || !self.targets().is_empty() {
            return Pick::Pending;
        }
        let complete = self.complete();
        self.clicks.clear();
        Pick::Complete(complete)
    }

    /// Begins a move at `point` with as many pieces as it can take, if one begins there.
    fn begin_at(&mut self, point: Point) -> bool {
        let before = mem::replace(&mut self.clicks, vec![point]);
        let most = self.most_pieces();
        if most == 0 {
            self.clicks = before;
            return false;
        }
        self.pieces = most;
        true
    }
}
