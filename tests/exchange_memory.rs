//! The exchange solver's memory limit, measured at the allocator.

mod common;

use std::assert_matches;

use common::heap::{Counting, measured};
use huarongdao::{ExchangeBoard, ExchangeRules, ExchangeSolver, SolveError, Solver};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Under every limit, and on every heap, `ask` gives its usual answer or says that memory ran out.
fn keeps_to_any_limit<T: PartialEq>(ask: impl Fn(ExchangeSolver) -> Result<T, SolveError>) {
    let (answer, needed) = measured(usize::MAX, || ask(ExchangeSolver::new()));
    let limits = std::iter::successors(Some(0), |limit| Some(limit + limit / 6 + 7));
    for limit in limits.take_while(|&limit| limit < 2 * needed).chain([2 * needed]) {
        let (limited, peak) =
            measured(usize::MAX, || ask(ExchangeSolver::new().memory_limit(limit)));
        assert!(peak <= limit, "{peak} bytes under a limit of {limit}");
        for result in [limited, measured(limit, || ask(ExchangeSolver::new())).0] {
            if result != answer {
                assert!(limit < 2 * needed);
                let error = result.err().unwrap();
                assert_matches!(error, SolveError::MemoryLimit { .. } | SolveError::TooLong { .. });
            }
        }
    }
}

#[test]
fn the_limit_is_a_hard_ceiling() {
    let free = ExchangeRules { backward: true, over_own: true, longest_jump: 2 };
    let row = |text: &str| text.parse::<ExchangeBoard>().unwrap();
    for board in [
        row("AAA...BBB"),
        row("AAB.ABB"),
        row("AAAA.BBBB").with_rules(free).with_goal(&row(".BBBBAAAA")).unwrap(),
        ExchangeBoard::start(50, 1, 50).unwrap(),
    ] {
        keeps_to_any_limit(|solver| solver.solve(&board));
        keeps_to_any_limit(|solver| solver.moves(&board).map(Iterator::count));
        keeps_to_any_limit(|solver| solver.count_solutions(&board));
    }
    let needs_search = row("ABABAAABABAAAA..BBBABABBBBABABABB");
    keeps_to_any_limit(|solver| solver.solve(&needs_search));
}

#[test]
fn a_hard_row_ends_at_the_limit() {
    let left = "ABABAABABAABABAABABAABABABAABAAABABAAAAAABABAAAA";
    let board = format!("{left}....BBBABABABABABABBBBABBBBABBBBABABBABABBABBABB").parse().unwrap();
    let (result, peak) =
        measured(usize::MAX, || ExchangeSolver::new().memory_limit(1 << 20).solve(&board));
    assert_matches!(result, Err(SolveError::MemoryLimit { at_least: 1.. }));
    assert!(peak <= 1 << 20);
}

#[test]
fn streaming_takes_memory_in_proportion_to_the_row() {
    for (side, gaps) in [(1000, 1), (1000, 3), (300, 300)] {
        let board = ExchangeBoard::start(side, gaps, side).unwrap();
        let (moves, peak) =
            measured(usize::MAX, || ExchangeSolver::new().moves(&board).unwrap().count());
        assert_eq!(moves, side * side + 2 * gaps * side);
        assert!(peak <= 24 * board.cells().len() + 2048, "{peak}");
    }
}

#[test]
fn a_solution_too_long_to_hold_is_refused_before_it_is_made() {
    let board = ExchangeBoard::start(10_000, 1, 10_000).unwrap();
    let (result, peak) = measured(usize::MAX, || ExchangeSolver::new().solve(&board));
    let message = "100020000 moves are too many to hold; stream them with `ExchangeSolver::moves`";
    assert_eq!(result.unwrap_err().to_string(), message);
    assert!(peak < 1 << 20);
}
