//! The 4x5 solver's memory limit, measured at the allocator.

mod common;

use common::heap::{Counting, measured};
use common::klotski::{CLASSIC, NAMED};
use common::twin::{EXIT, Twin};
use common::{count, rows};
use huarongdao::{Buffers, KlotskiBoard, KlotskiSolver, Metric, SolveError, Solver};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn traditional_layouts_solve_within_48_kib_and_the_classic_one_within_32() {
    for row in rows(NAMED) {
        let limit = if row[1] == CLASSIC { 32 << 10 } else { 48 << 10 };
        let board = row[1].parse().unwrap();
        for (metric, expected) in Metric::ALL.into_iter().zip(&row[2..]) {
            let solver = KlotskiSolver::new().metric(metric).memory_limit(limit);
            let (result, peak) = measured(usize::MAX, || solver.solve(&board));
            assert!(peak <= limit, "{row:?} took {peak} bytes in {metric}");
            let length = result.inspect(|found| Twin::new(EXIT).replay(row[1], found));
            let expected = count(expected).ok_or(SolveError::Unsolvable);
            assert_eq!(length.map(|found| found.len()), expected, "{row:?} in {metric}");
        }
    }
}

#[test]
fn any_limit_and_any_heap_give_the_optimum_or_an_error() {
    for (grid, length) in [(CLASSIC, 81), ("AAB./AACD/.EF./GE../..HH", 9)] {
        let board: KlotskiBoard = grid.parse().unwrap();
        let mut solved = 0;
        let limits = std::iter::successors(Some(0), |limit| Some(limit + limit / 3 + 7));
        for limit in limits.take_while(|&limit| limit < 4 << 20) {
            let solver = KlotskiSolver::new().memory_limit(limit);
            let (limited, peak) = measured(usize::MAX, || solver.solve(&board));
            assert!(peak <= limit, "{peak} bytes under a limit of {limit}");
            for result in [limited, measured(limit, || KlotskiSolver::new().solve(&board)).0] {
                match result {
                    Err(SolveError::MemoryLimit { at_least }) => assert!(at_least <= length),
                    _ => {
                        assert_eq!(result.unwrap().len(), length);
                        solved += 1;
                    }
                }
            }
        }
        assert!(solved >= 4);
    }
}

#[test]
fn a_small_heap_needs_no_limit() {
    let board = CLASSIC.parse().unwrap();
    let (result, _) = measured(32 << 10, || KlotskiSolver::new().solve(&board));
    assert_eq!(result.unwrap().len(), 81);
}

#[test]
fn used_buffers_count_toward_the_limit_and_spare_allocations() {
    let (board, mut buffers) = (CLASSIC.parse().unwrap(), Buffers::new());
    let solver = KlotskiSolver::new();
    solver.solve_with(&board, &mut buffers).unwrap();
    let (again, peak) = measured(usize::MAX, || solver.solve_with(&board, &mut buffers));
    assert!(again.is_ok() && peak < 4 << 10, "{peak} new bytes");
    let tight = solver.memory_limit(32 << 10);
    assert_eq!(tight.solve_with(&board, &mut buffers), tight.solve(&board));
}

#[test]
fn an_analysis_keeps_to_the_limit() {
    let board = CLASSIC.parse().unwrap();
    for limit in (10..23).map(|power| 1 << power) {
        let solver = KlotskiSolver::new().memory_limit(limit);
        let (result, peak) = measured(usize::MAX, || solver.analyze(&board));
        assert!(peak <= limit, "{peak} bytes under a limit of {limit}");
        assert!(result.is_ok() || limit < 4 << 20);
    }
}
