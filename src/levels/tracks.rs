//! How the large pieces move from frame to frame, and what that does to a pattern.

use alloc::vec::Vec;

use super::frames::{Frames, slot};
use crate::Metric;
use crate::klotski::cells::{Cells, Lanes};
use crate::klotski::moves::{destinations, movable, placed};

/// The frames that differ only in where one large piece has wandered to.
pub(super) struct Track {
    /// At most sixteen, one for each anchor of the piece.
    pub(super) places: Vec<Place>,
}

pub(super) struct Place {
    pub(super) frame: usize,
    pub(super) steps: smallvec::SmallVec<Step, 4>,
}

/// One step of a large piece.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Its destination among the places of the track.
    pub(super) to: u8,
    pub(super) sideways: bool,
    /// The slots that the piece enters, which must be empty. One slot is named twice.
    pub(super) entered: [u8; 2],
    /// The first slot that the piece leaves, as the next frame numbers it.
    pub(super) left: u8,
}

pub(super) fn tracks(frames: &Frames) -> Vec<Track> {
    let mut tracks = Vec::new();
    for &frame in &frames.all {
        for anchor in movable(frame).each() {
            let piece = frame.piece_at(anchor);
            let anchors = anchor | destinations(piece, frame.empty(), Metric::Moves);
            if anchors.first() != anchor {
                continue;
            }
            let rest = frame.without(piece);
            let place = |from: Cells| {
                let before = placed(piece, from);
                let steps = (from.around() & anchors).each().map(|to| {
                    let after = placed(piece, to);
                    let (entered, left) = (after & !before, before & !after);
                    let last = Cells(entered.0.isolate_highest_one());
                    Step {
                        to: slot(anchors, to) as u8,
                        sideways: from.cell().row == to.cell().row,
                        entered: [entered, last].map(|at| slot(rest.empty() & !before, at) as u8),
                        left: slot(rest.empty() & !after, left) as u8,
                    }
                });
                let frame = frames.number(rest.with(before)).expect("moves keep the piece set");
                Place { frame, steps: steps.collect() }
            };
            tracks.push(Track { places: anchors.each().map(place).collect() });
        }
    }
    tracks
}
