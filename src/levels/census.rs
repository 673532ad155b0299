use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::frames::Frames;
use super::layouts::pattern_count;
use super::{PieceSet, wave};
use crate::Metric;

/// How far from the exit the layouts of one piece set are.
///
/// ```
/// use huarongdao::{Census, Metric, PieceSet};
///
/// let census = Census::new(PieceSet::new(3, 2, 4)?, Metric::Moves);
/// assert_eq!((census.layouts(), census.solvable()), (109_260, 83_972));
/// assert_eq!(census.max_distance(), Some(138));
/// # Ok::<(), huarongdao::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    set: PieceSet,
    layouts: usize,
    by_distance: Vec<usize>,
}

impl Census {
    /// Finds the optimum of every layout of `set`, and counts them.
    pub fn new(set: PieceSet, metric: Metric) -> Self {
        Self::together(&[set], metric).remove(0)
    }

    /// The census of each set with the same large pieces as `set`, by its number of soldiers.
    ///
    /// They share one search, which takes half the time of a search for each. The
    /// families of the 35 sets with no soldiers hold all 203.
    ///
    /// ```
    /// use huarongdao::{Census, Metric, PieceSet};
    ///
    /// let family = Census::of_family(PieceSet::new(4, 1, 0)?, Metric::Moves);
    /// assert_eq!(family[4], Census::new(PieceSet::new(4, 1, 4)?, Metric::Moves));
    /// assert_eq!(PieceSet::all().filter(|set| set.soldiers() == 0).count(), 35);
    /// # Ok::<(), huarongdao::LevelError>(())
    /// ```
    pub fn of_family(set: PieceSet, metric: Metric) -> Vec<Self> {
        Self::together(&set.family(), metric)
    }

    fn together(sets: &[PieceSet], metric: Metric) -> Vec<Self> {
        let frames = Frames::new(sets[0]);
        let layouts = |set| frames.all.len() * pattern_count(set);
        let blank = |&set| Self { set, layouts: layouts(set), by_distance: Vec::new() };
        let mut all: Vec<_> = sets.iter().map(blank).collect();
        wave::spread(&frames, sets, metric, &mut |layer| {
            for (census, &count) in all.iter_mut().zip(layer.counts) {
                census.by_distance.extend((count > 0).then_some(count));
            }
            ControlFlow::Continue(())
        });
        all
    }

    /// The pieces.
    pub fn piece_set(&self) -> PieceSet {
        self.set
    }

    /// The number of layouts. Mirror images count separately.
    pub fn layouts(&self) -> usize {
        self.layouts
    }

    /// The number of layouts that have a solution.
    pub fn solvable(&self) -> usize {
        self.by_distance.iter().sum()
    }

    /// The number of layouts with each optimum, from 0 to the longest.
    pub fn by_distance(&self) -> &[usize] {
        &self.by_distance
    }

    /// The longest optimum, or `None` if no layout has a solution.
    pub fn max_distance(&self) -> Option<usize> {
        self.by_distance.len().checked_sub(1)
    }

    /// The sum of the optima of the solvable layouts.
    pub fn total_distance(&self) -> usize {
        self.by_distance.iter().enumerate().map(|(distance, count)| distance * count).sum()
    }
}
