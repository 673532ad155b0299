//! The standard puzzle as a landscape that the gaps wear down.
//!
//! Read A as a stroke up and B as a stroke down. A gap sits on the resulting path, at the *place*
//! that counts the pieces to its left. A step drops a gap one level, by one place left or right.
//! A jump carries it across a peak, two places on the same level, and turns the peak into a valley.
//! The row is solved when no peak is left, and that can always be done from the top down.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Side, collect};
use crate::search::{Budget, OutOfMemory};

/// An unbroken stretch of one level. Once all above it is gone, it has a peak between each two
/// of the places `left`, `left + 2` and so on to `right`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terrace {
    pub(super) left: u32,
    pub(super) right: u32,
    first_gap: u32,
    end_gap: u32,
}

impl Terrace {
    /// The gaps that start on or above this terrace, numbered from the left of the row.
    pub(super) fn gaps(self) -> Range<usize> {
        self.first_gap as usize..self.end_gap as usize
    }
}

/// The next gap to decide on. On each terrace all its gaps drop, and then they all sweep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    pub(super) terrace: u32,
    pub(super) gap: u32,
    pub(super) sweeping: bool,
    /// While dropping, the last place with an odd number of gaps, where the left end counts as one.
    /// While sweeping, the place up to which the peaks are gone.
    pub(super) mark: Option<u32>,
}

/// A game played terrace by terrace, one decision for one gap at a time.
#[derive(Clone, Debug)]
pub(super) struct Descent {
    /// Each comes straight after the terraces that stand on it, and has at least one gap.
    pub(super) terraces: Vec<Terrace>,
    pub(super) places: Vec<u32>,
    pub(super) turn: Turn,
    first_places: Vec<u32>,
}

impl Descent {
    /// The start of the game, or `None` if some peak has no gap that could ever reach it.
    pub(super) fn new(
        cells: &[Option<Side>],
        budget: &mut Budget,
    ) -> Result<Option<Self>, OutOfMemory> {
        let count = |side| cells.iter().filter(|&&cell| cell == Some(side)).count();
        let (a, b) = (count(Side::A), count(Side::B));
        let mut first_places = budget.vec(cells.len() - a - b)?;
        let mut terraces = budget.vec(a + b + 1)?;
        // The left end and first gap of each terrace that the path has climbed and not yet left.
        let mut open: Vec<(u32, u32)> = budget.vec(a)?;
        // Where no stroke bounds a terrace, the solved row does: a V with its tip at place `b`.
        let (mut place, mut left_slope) = (0, 0..);
        let right_slope = (b as u32..=(a + b) as u32).rev();
        let mut close = |opened: Option<(u32, u32)>, right, end_gap| {
            let (left, first_gap) = opened.or_else(|| Some((left_slope.next()?, 0)))?;
            if first_gap < end_gap {
                terraces.push(Terrace { left, right, first_gap, end_gap });
            }
            (first_gap < end_gap || left == right).then_some(())
        };
        for &cell in cells {
            let gaps = first_places.len() as u32;
            match cell {
                None => first_places.push(place),
                Some(Side::A) => open.push((place + 1, gaps)),
                Some(Side::B) if close(open.pop(), place, gaps).is_none() => return Ok(None),
                Some(Side::B) => {}
            }
            place += u32::from(cell.is_some());
        }
        for right in right_slope {
            if close(open.pop(), right, first_places.len() as u32).is_none() {
                return Ok(None);
            }
        }
        budget.free(open);
        let places = collect(first_places.iter().copied(), budget)?;
        let mut descent = Self { terraces, places, turn: Turn::default(), first_places };
        descent.restart();
        Ok(Some(descent))
    }

    pub(super) fn restart(&mut self) {
        self.places.copy_from_slice(&self.first_places);
        self.begin(0, false);
    }

    /// The terrace in play, or `None` once the row is solved.
    #[inline]
    pub(super) fn terrace(&self) -> Option<Terrace> {
        self.terraces.get(self.turn.terrace as usize).copied()
    }

    /// The number of terraces after which the rest can surely be cleared.
    ///
    /// Clearing one leaves a gap at an end or two together. They can drop likewise onto the next,
    /// unless that is more than one place wider on a side.
    pub(super) fn doubtful_terraces(&self) -> u32 {
        let widens = |[above, next]: &[Terrace; 2]| {
            next.left + 1 < above.left || next.right > above.right + 1
        };
        self.terraces.array_windows().rposition(widens).map_or(1, |index| index as u32 + 2)
    }

    /// The `nth` best place for the gap whose turn it is.
    #[inline]
    pub(super) fn option(&self, nth: u32) -> Option<u32> {
        let (terrace, gap) = (self.terrace()?, self.turn.gap as usize);
        let place = self.places[gap];
        let is_last = gap + 1 == terrace.gaps().end;
        let next = if is_last { terrace.right } else { self.places[gap + 1] };
        let only = |place| (nth == 0).then_some(place);
        match self.turn {
            // No other gap can reach the peaks that are left behind this one.
            Turn { sweeping: true, mark: Some(cleared), .. } if cleared < place => {
                only(cleared).filter(|_| !is_last || place == next)
            }
            Turn { sweeping: true, .. } if is_last => only(next),
            Turn { sweeping: true, .. } => next.checked_sub(2 * nth).filter(|&to| to >= place),
            // This gap starts on the terrace itself.
            _ if place % 2 == terrace.left % 2 => only(place),
            _ if place < terrace.left => only(place + 1),
            _ if place > terrace.right => only(place - 1),
            // Gaps never pass each other.
            _ if gap > terrace.gaps().start && self.places[gap - 1] > place => only(place + 1),
            Turn { mark, .. } => {
                // A sweep needs two gaps in one place, or one at an end, so odd ones draw together.
                let left_first = mark.is_some_and(|odd| place - odd <= (next - place).max(1));
                (nth < 2).then(|| if left_first == (nth == 0) { place - 1 } else { place + 1 })
            }
        }
    }

    /// Sends the gap whose turn it is to one of its [options](Self::option).
    #[inline]
    pub(super) fn play(&mut self, to: u32) {
        let Turn { terrace, gap, sweeping, mark } = self.turn;
        let from = core::mem::replace(&mut self.places[gap as usize], to);
        if gap + 1 == self.terraces[terrace as usize].end_gap {
            return self.begin(terrace + u32::from(sweeping), !sweeping);
        }
        self.turn.gap += 1;
        self.turn.mark =
            if sweeping { Some(from.max(to)) } else { (mark != Some(to)).then_some(to) };
    }

    fn begin(&mut self, terrace: u32, sweeping: bool) {
        let next = self.terraces.get(terrace as usize).copied().unwrap_or_default();
        self.turn = Turn { terrace, gap: next.first_gap, sweeping, mark: Some(next.left) };
    }
}
