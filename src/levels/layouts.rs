use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use super::frames::{Frames, slot};
use super::patterns::ones;
use super::{PieceSet, wave};
use crate::{KlotskiBoard, Metric};

/// `CHOOSE[n][k]` is the number of ways to put `k` soldiers in `n` slots.
static CHOOSE: [[u16; 17]; 17] = {
    let mut table = [[0; 17]; 17];
    let mut entry = 0;
    while entry < 17 * 17 {
        let (n, k) = (entry / 17, entry % 17);
        table[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => table[n - 1][k - 1] + table[n - 1][k],
        };
        entry += 1;
    }
    table
};

/// The number of patterns that go with each frame of `set`.
pub(super) fn pattern_count(set: PieceSet) -> usize {
    CHOOSE[usize::from(set.free_cells())][usize::from(set.soldiers())].into()
}

/// The layouts of a piece set, numbered from 0 with no gaps.
///
/// A rank indexes a plain array or a bitset where a state code would need a hash table. Every
/// release gives the same ranks.
///
/// ```
/// use huarongdao::{KlotskiBoard, Layouts, Metric, PieceSet};
///
/// let classic: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
/// let layouts = Layouts::new(PieceSet::try_from(&classic)?);
/// assert_eq!(layouts.len(), 65_880);
///
/// let rank = layouts.rank(&classic).unwrap();
/// assert_eq!(layouts.unrank(rank), Some(classic));
/// assert_eq!(layouts.distances(Metric::Moves)[rank], Some(81));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Layouts {
    set: PieceSet,
    frames: Frames,
    /// The patterns of soldiers that go with each frame, in ascending order.
    patterns: Vec<u16>,
}

impl Layouts {
    /// Numbers the layouts of `set`, without listing them.
    pub fn new(set: PieceSet) -> Self {
        let patterns = (0..=u16::MAX >> (16 - set.free_cells()))
            .filter(|pattern| pattern.count_ones() == set.soldiers().into());
        Self { set, frames: Frames::new(set), patterns: patterns.collect() }
    }

    /// The number of layouts.
    #[expect(clippy::len_without_is_empty, reason = "every piece set has layouts")]
    pub fn len(&self) -> usize {
        self.frames.all.len() * self.patterns.len()
    }

    /// The number of `board`, or `None` if it has other pieces. Letters do not matter.
    #[inline]
    pub fn rank(&self, board: &KlotskiBoard) -> Option<usize> {
        let soldiers = board.position().anchors().soldiers;
        let frame = board.position().without(soldiers);
        let slots = soldiers.each().map(|soldier| slot(frame.empty(), soldier));
        let number = self.frames.number(frame)?;
        (soldiers.count() == self.set.soldiers().into()).then(|| self.rank_of(number, slots))
    }

    /// The layout with this number, or `None` from [`len`](Self::len) on.
    pub fn unrank(&self, rank: usize) -> Option<KlotskiBoard> {
        (rank < self.len()).then(|| self.board(rank))
    }

    /// Every layout, in order of rank.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = KlotskiBoard> + DoubleEndedIterator {
        (0..self.len()).map(|rank| self.board(rank))
    }

    /// The optimum of every layout, by rank, or `None` where there is no solution.
    pub fn distances(&self, metric: Metric) -> Vec<Option<u8>> {
        let mut distances = vec![None; self.len()];
        wave::spread(&self.frames, &[self.set], metric, &mut |layer| {
            for (frame, pattern) in layer.layouts {
                let slots = ones(pattern.into());
                distances[self.rank_of(frame, slots)] = Some(layer.distance as u8);
            }
            ControlFlow::Continue(())
        });
        distances
    }

    /// The combinatorial number system gives a pattern's place among those with as many soldiers.
    #[inline]
    fn rank_of(&self, frame: usize, slots: impl Iterator<Item = usize>) -> usize {
        let before = slots.zip(1..).map(|(slot, nth)| usize::from(CHOOSE[slot][nth]));
        frame * self.patterns.len() + before.sum::<usize>()
    }

    fn board(&self, rank: usize) -> KlotskiBoard {
        let (frame, pattern) = (rank / self.patterns.len(), rank % self.patterns.len());
        KlotskiBoard::from_position(self.frames.layout(frame, self.patterns[pattern]))
    }
}

impl fmt::Debug for Layouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layouts").field("set", &self.set).finish_non_exhaustive()
    }
}
