//! The 4x5 solver against known answers and the plain twin.

mod common;

use common::twin::{EXIT, Twin};
use huarongdao::{KlotskiBoard, KlotskiSolver, Metric, Solver};

#[test]
fn classic() {
    let grid = "BAAC/BAAC/DEEF/DGHF/I..J";
    let board: KlotskiBoard = grid.parse().unwrap();
    for (metric, length) in Metric::ALL.into_iter().zip([81, 90, 116]) {
        let solution = KlotskiSolver::new().metric(metric).solve(&board).unwrap();
        assert_eq!(solution.len(), length);
        Twin::new(EXIT).replay(grid, &solution);
    }
}
