//! How the large pieces move from frame to frame, and what that does to a pattern.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::frames::{Frames, slot};
use crate::Metric;
use crate::klotski::cells::{Cells, Lanes, RIGHT};
use crate::klotski::moves::{destinations, movable, placed};
use crate::klotski::position::Position;

/// A track is the frames that one large piece passes through while the others stand still.
/// Counting slides, a track is straight.
pub(super) struct Tracks {
    /// The places of each track, at most sixteen.
    pub(super) places: Vec<Vec<Place>>,
    /// For each frame, the tracks through it and its place on each.
    pub(super) through: Vec<SmallVec<(u32, u8), 4>>,
}

/// One frame of a track.
pub(super) struct Place {
    pub(super) frame: usize,
    pub(super) steps: SmallVec<Step, 4>,
}

/// One step of a large piece.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Its destination among the places of the track.
    pub(super) to: u8,
    /// The first and last slot that the piece enters, which must be empty.
    pub(super) entered: [u8; 2],
    /// The first slot that the piece leaves, as the next frame numbers it.
    left: u8,
}

impl Step {
    /// The step of a piece from the cells `before` to `after`, where the others leave `room`.
    fn new(to: usize, room: Cells, before: Cells, after: Cells) -> Self {
        let (entered, left) = (after & !before, before & !after);
        let last = Cells(entered.0.isolate_highest_one());
        Self {
            to: to as u8,
            entered: [entered, last].map(|cell| slot(room & !before, cell) as u8),
            left: slot(room & !after, left) as u8,
        }
    }

    /// The old and new number of each slot between those entered and those left, in an order that
    /// finds each new one empty.
    #[inline(always)]
    pub(super) fn renumbering(self) -> impl Iterator<Item = (usize, usize)> {
        let ([first, last], left) = (self.entered.map(usize::from), usize::from(self.left));
        (0..first.abs_diff(left)).map(move |nth| {
            if first < left { (last + 1 + nth, first + nth) } else { (first - 1 - nth, last - nth) }
        })
    }
}

impl Tracks {
    pub(super) fn new(frames: &Frames, metric: Metric) -> Self {
        let through = vec![SmallVec::new(); frames.all.len()];
        let mut tracks = Self { places: Vec::new(), through };
        for &frame in &frames.all {
            let empty = frame.empty();
            for anchor in movable(frame, empty).each() {
                let piece = frame.piece_at(anchor);
                let reach = |metric| anchor | destinations(piece, empty, empty.count(), metric);
                if metric == Metric::Slides {
                    let column = 0xff << (u32::from(anchor.cell().column) * RIGHT);
                    tracks.add(frames, frame, piece, reach(metric) & column);
                    tracks.add(frames, frame, piece, reach(metric) & (!column | anchor.0));
                } else {
                    tracks.add(frames, frame, piece, reach(Metric::Moves));
                }
            }
        }
        tracks
    }

    /// Adds the track of `piece` over `anchors`, if it leads anywhere and starts in `frame`.
    fn add(&mut self, frames: &Frames, frame: Position, piece: Cells, anchors: Cells) {
        if anchors.first() != piece.first() || anchors == piece.first() {
            return;
        }
        let rest = frame.without(piece);
        let mut places = Vec::with_capacity(anchors.count());
        for from in anchors.each() {
            let before = placed(piece, from);
            let frame = frames.number(rest.with(before)).expect("a move keeps the piece set");
            let steps = (from.around() & anchors)
                .each()
                .map(|to| Step::new(slot(anchors, to), rest.empty(), before, placed(piece, to)));
            self.through[frame].push((self.places.len() as u32, places.len() as u8));
            places.push(Place { frame, steps: steps.collect() });
        }
        self.places.push(places);
    }
}
