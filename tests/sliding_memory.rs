//! The sliding solver's memory limit, measured at the allocator.

mod common;

use std::assert_matches;
use std::iter::successors;

use common::heap::{Counting, measured};
use common::klotski::CLASSIC;
use common::sliding::{Puzzle, open_board};
use common::twin::EXIT;
use huarongdao::{Board, Grid, SlidingBoard, SlidingSolver, Solution, SolveError, Solver, Tile};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// A puzzle for each search and each width of mask, with its optimum.
fn puzzles() -> [(SlidingBoard, usize); 7] {
    let parsed = |text: &str| text.parse().unwrap();
    [
        (Puzzle::new(CLASSIC, EXIT, "").board, 81),
        (SlidingBoard::from_rush("ooBoCCooBoooAABoooDDDooEoooooEoooooE").unwrap(), 9),
        (parsed("AAB.C/ADBEE/.DFF./GG.HH; goal: ...../...../...AA/...A."), 19),
        (parsed("ABC/DEF/GH.; goal: .../.A./..."), 7),
        (open_board(10, 5).board, 5),
        (open_board(12, 0).board, 4),
        (parsed("A.; goal: .A"), 1),
    ]
}

/// A square board full of soldiers. The first must step into the only empty cell.
fn crowded(side: usize) -> SlidingBoard {
    let mut tiles: Vec<_> = ('\u{4e00}'..).map(Tile::Piece).take(side * side).collect();
    let mut goal = vec![Tile::Empty; tiles.len()];
    (goal[1], tiles[1]) = (tiles[0], Tile::Empty);
    SlidingBoard::new(&Grid::new(side, tiles).unwrap(), &Grid::new(side, goal).unwrap()).unwrap()
}

fn sizes(from: usize, to: usize) -> impl Iterator<Item = usize> {
    successors(Some(from), |size| Some(size + size / 4 + 7)).take_while(move |&size| size < to)
}

/// Whether `result` is a solution. Panics unless it is right about the `length`.
fn is_solved(result: Result<Solution<SlidingBoard>, SolveError>, length: usize) -> bool {
    match &result {
        Err(SolveError::MemoryLimit { at_least }) => assert!(*at_least <= length),
        other => assert_eq!(other.as_ref().map(Solution::len), Ok(length)),
    }
    result.is_ok()
}

#[test]
fn any_limit_is_a_ceiling_and_gives_the_optimum_or_an_error() {
    for (board, length) in puzzles().into_iter().chain([(crowded(32), 1)]) {
        let mut solved = false;
        for limit in sizes(0, 16 << 20) {
            let solver = SlidingSolver::new().memory_limit(limit);
            let (result, peak) = measured(usize::MAX, || solver.solve(&board));
            assert!(peak <= limit, "{board:#} took {peak} bytes of {limit}");
            solved |= is_solved(result, length);
        }
        assert!(solved, "{board:#}");
    }
}

#[test]
fn a_predicate_and_an_analysis_keep_to_the_limit() {
    for (board, length) in puzzles() {
        for limit in sizes(0, 1 << 20) {
            let solver = SlidingSolver::new().memory_limit(limit);
            let (result, peak) =
                measured(usize::MAX, || solver.solve_until(&board, &[], Board::is_solved));
            is_solved(result, length);
            let peak = peak.max(measured(usize::MAX, || solver.analyze(&board)).1);
            assert!(peak <= limit, "{board:#} took {peak} bytes of {limit}");
        }
    }
}

#[test]
fn a_heap_that_runs_out_is_an_error() {
    let solver = SlidingSolver::new();
    for (board, length) in puzzles() {
        // Setting up copies the board in the ordinary way, so the heap must have room for that.
        let set_up = measured(usize::MAX, || solver.solve_until(&board, &[], |_| true)).1;
        for heap in sizes(2 * set_up, 8 * set_up) {
            is_solved(measured(heap, || solver.solve(&board)).0, length);
            is_solved(
                measured(heap, || solver.solve_until(&board, &[], Board::is_solved)).0,
                length,
            );
            match measured(heap, || solver.analyze(&board)).0 {
                Ok(analysis) => assert_eq!(analysis.moves_left(&board), Ok(length)),
                Err(error) => assert_eq!(error, SolveError::MemoryLimit { at_least: 0 }),
            }
        }
    }
}

#[test]
fn a_stored_position_costs_at_most_24_bytes() {
    const LIMIT: usize = 3 << 20;
    let far_corner = "......../......../......../......../......../......../......AA/......A.";
    for (layout, goal) in [
        ("ONML/KJIH/GFED/CBA.", "ABCD/EFGH/IJKL/MNO."),
        ("AAB.C/ADBEE/.DFF./GG.HH/IJKLL/.JKM.", "...../...../...../...../...AA/...A."),
        ("AABB.DD./A..B..../II.JJ.../L...J.../L.....Q./RR....QQ/..UU...W/...U..WW", far_corner),
        ("AABBCDDE/A..BC..E/II.JJ.../L...J..K/L.O...QK/RRO.P.QQ/T.UU.S.W/TX.U..WW", far_corner),
    ] {
        let board = Puzzle::new(layout, goal, "").board;
        // The predicate sees each position once, as it is stored.
        let mut stored = 0;
        let is_never_solved = |_: &SlidingBoard| {
            stored += 1;
            false
        };
        let solver = SlidingSolver::new().memory_limit(LIMIT);
        let (result, peak) =
            measured(usize::MAX, || solver.solve_until(&board, &[], is_never_solved));
        assert_matches!(result, Err(SolveError::MemoryLimit { .. }));
        assert!(peak <= stored * 24, "{layout}: {stored} positions in {peak} bytes");
    }
}
