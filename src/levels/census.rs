use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{Layouts, PieceSet, wave};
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
    layouts: usize,
    by_distance: Vec<usize>,
}

impl Census {
    /// Finds the optimum of every layout of `set`, and counts them.
    pub fn new(set: PieceSet, metric: Metric) -> Self {
        let (layouts, mut by_distance) = (Layouts::new(set), Vec::new());
        wave::spread(set, &layouts.frames, metric, &mut |layer| {
            by_distance.push(layer.len);
            ControlFlow::Continue(())
        });
        Self { layouts: layouts.len(), by_distance }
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
