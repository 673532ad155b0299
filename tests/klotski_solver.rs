//! The 4x5 solver against known answers and the plain twin.

mod common;

use std::assert_matches;

use common::klotski::{CLASSIC, HARDEST, NAMED, SAMPLES, exit_at, instruction_sets, layouts};
use common::twin::{self, EXIT, Twin};
use common::{count, rows, seeded};
use huarongdao::{
    Buffers, Cell, KlotskiBoard, KlotskiSolver, LayoutError, Metric, Search, Solution, SolveError,
    Solver, solve_min_moves,
};
use proptest::prelude::*;

fn board(grid: &str) -> KlotskiBoard {
    grid.parse().unwrap()
}

fn solver(goal: &str, metric: Metric) -> KlotskiSolver {
    KlotskiSolver::new().metric(metric).goal(goal.parse().unwrap())
}

/// The length of a solution, once it has been replayed, or `None` if there is none.
fn checked(
    grid: &str,
    goal: &str,
    result: &Result<Solution<KlotskiBoard>, SolveError>,
) -> Option<usize> {
    match result {
        Ok(solution) => Twin::new(goal).replay(grid, solution),
        Err(error) => assert_eq!(*error, SolveError::Unsolvable),
    }
    result.as_ref().ok().map(Solution::len)
}

#[test]
fn known_layouts_in_every_metric() {
    for row in [NAMED, SAMPLES, HARDEST].into_iter().flat_map(rows) {
        for (metric, expected) in Metric::ALL.into_iter().zip(&row[2..]) {
            let result = KlotskiSolver::new().metric(metric).solve(&board(row[1]));
            assert_eq!(checked(row[1], EXIT, &result), count(expected), "{row:?} in {metric}");
        }
    }
}

#[test]
fn edge_cases_and_goals() {
    for row in rows(include_str!("data/edges.tsv")) {
        for (metric, expected) in Metric::ALL.into_iter().zip(&row[3..]) {
            for limit in [200_000, usize::MAX] {
                let result = solver(row[2], metric).memory_limit(limit).solve(&board(row[1]));
                assert_eq!(
                    checked(row[1], row[2], &result),
                    count(expected),
                    "{row:?} in {metric}"
                );
            }
        }
    }
}

#[test]
fn every_kind_of_layout_is_accepted() {
    let digits = [[2, 4, 4, 2], [2, 4, 4, 2], [2, 3, 3, 2], [2, 1, 1, 2], [1, 0, 0, 1_u8]];
    let expected = solve_min_moves(&board(CLASSIC)).unwrap();
    assert_eq!(expected.len(), 81);
    assert_eq!(solve_min_moves(CLASSIC).unwrap(), expected);
    assert_eq!(solve_min_moves(&CLASSIC).unwrap(), expected);
    assert_eq!(solve_min_moves(&CLASSIC.to_owned()).unwrap(), expected);
    assert_eq!(solve_min_moves(&digits).unwrap(), expected);
    assert_matches!(solve_min_moves("BAAC/BAAC"), Err(SolveError::BadLayout(_)));
}

#[test]
fn a_goal_that_does_not_suit_the_layout_is_bad_input() {
    let error = |goal| match solver(goal, Metric::Moves).solve(&board(CLASSIC)) {
        Err(SolveError::BadLayout(error)) => error,
        other => panic!("{other:?}"),
    };
    assert_matches!(error("..../..../..../.ZZ./.ZZ."), LayoutError::GoalPiece { .. });
    assert_matches!(error("..../..../..../..../.AA."), LayoutError::GoalShape { .. });
    assert_matches!(error("..../..../..../.E../.E.."), LayoutError::GoalShape { .. });
    assert_matches!(error("..../..../..../..../...."), LayoutError::EmptyGoal);
    assert_matches!(error("..../..../.AA./.AA."), LayoutError::GoalSize { .. });
    assert_matches!(error("#.../..../..../.AA./.AA."), LayoutError::GoalWall { .. });
    let missing = KlotskiSolver::new().solve_until(&board(CLASSIC), &['Z'], |_| true);
    assert_matches!(missing, Err(SolveError::BadLayout(LayoutError::GoalPiece { .. })));
}

#[test]
fn slices_report_progress_and_end_in_the_same_solution() {
    for solver in [KlotskiSolver::new(), KlotskiSolver::new().memory_limit(64 << 10)] {
        let mut search = solver.search(&board(CLASSIC)).unwrap();
        let (mut before, mut slices) = (search.advance(0), 1);
        while !before.done {
            let now = search.advance(100);
            assert!((before.positions..before.positions + 1_000).contains(&now.positions));
            assert!((before.at_least..=81).contains(&now.at_least));
            (before, slices) = (now, slices + 1);
        }
        assert!(slices > 40);
        assert_eq!((search.advance(1), before.at_least), (before, 81));
        assert_eq!(search.finish(), solver.solve(&board(CLASSIC)));
    }
}

#[test]
fn threads_share_a_solver_and_reuse_buffers() {
    let solver = KlotskiSolver::new();
    std::thread::scope(|scope| {
        for table in [NAMED, SAMPLES] {
            scope.spawn(|| {
                let mut buffers = Buffers::new();
                for layout in rows(table).map(|row| board(row[1])) {
                    assert_eq!(solver.solve_with(&layout, &mut buffers), solver.solve(&layout));
                }
            });
        }
    });
}

#[test]
fn every_instruction_set_finds_the_same_solution() {
    for row in rows(NAMED).chain(rows(HARDEST)).step_by(9) {
        for (name, set) in instruction_sets() {
            let result = KlotskiSolver::new().instruction_set(set).solve(&board(row[1]));
            assert_eq!(result, solve_min_moves(row[1]), "{row:?} with {name}");
        }
    }
}

/// The twin's answer, unless it would take too long.
fn quickly(twin: &Twin, grid: &str, metric: Metric) -> Option<Option<usize>> {
    let mut seen = twin.explore(grid, metric);
    let found = seen.by_ref().take(1_500).find(|(rows, _)| twin.is_solved(rows));
    (found.is_some() || seen.next().is_none()).then(|| found.map(|(_, distance)| distance))
}

fn metrics() -> impl Strategy<Value = Metric> {
    prop::sample::select(&Metric::ALL[..])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_exit_agrees_with_the_twin(
        grid in layouts(0..=14), metric in metrics(), row in 0..4_usize, column in 0..3_usize,
    ) {
        let goal = exit_at(row, column);
        let expected = quickly(&Twin::new(&goal), &grid, metric);
        prop_assume!(expected.is_some());
        for (name, set) in instruction_sets() {
            let result = solver(&goal, metric).instruction_set(set).solve(&board(&grid));
            prop_assert_eq!(Some(checked(&grid, &goal, &result)), expected, "{}", name);
        }
    }

    /// Reaches the searches that are too long for the twin.
    #[test]
    fn the_bound_agrees_with_a_search_that_has_none(
        grid in layouts(2..=6), metric in metrics(), row in 0..4_usize, column in 0..3_usize,
    ) {
        let goal = exit_at(row, column);
        let corners = [(row, column), (row + 1, column + 1)].map(|(r, c)| Cell::new(r as u8, c as u8));
        let arrived = |board: &KlotskiBoard| {
            corners.iter().all(|&cell| board.piece_at(cell).is_some_and(|piece| piece.0 == 'A'))
        };
        let plain = KlotskiSolver::new().metric(metric).memory_limit(1 << 17);
        let plain = plain.solve_until(&board(&grid), &[], arrived);
        prop_assume!(!matches!(plain, Err(SolveError::MemoryLimit { .. })));
        let tuned = solver(&goal, metric).solve(&board(&grid));
        prop_assert_eq!(checked(&grid, &goal, &tuned), checked(&grid, &goal, &plain));
    }

    #[test]
    fn goals_that_name_any_pieces_agree_with_the_twin(
        grid in layouts(2..=8), metric in metrics(), wander in 0..200_usize, shown in any::<u64>(),
    ) {
        let everything = Twin::new(&grid);
        let (mut end, _) = everything.explore(&grid, metric).take(wander + 1).last().unwrap();
        let hidden = |name: char| shown >> (name as u32 % 64) & 1 == 0;
        end.iter_mut().flatten().filter(|name| hidden(**name)).for_each(|name| *name = '.');
        let goal = twin::print(&end);
        prop_assume!(goal.contains(char::is_alphabetic));
        let result = solver(&goal, metric).solve(&board(&grid));
        prop_assert_eq!(checked(&grid, &goal, &result), Twin::new(&goal).shortest(&grid, metric));
    }
}
