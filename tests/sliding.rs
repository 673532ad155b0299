//! Sliding boards and their solver, against known answers and the plain twin.

mod common;

use std::assert_matches;
use std::collections::HashSet;

use common::sliding::{Puzzle, grid, open_board};
use common::twin;
use huarongdao::{
    Board, Cell, GridBoard, LayoutError, Metric, Move, MoveError, Search, SlidingBoard,
    SlidingSolver, SolveError, Solver, solve_min_moves,
};
use proptest::prelude::*;

/// The length of a solution, once the twin has replayed it.
fn shortest(puzzle: &Puzzle, metric: Metric) -> Option<usize> {
    let result = SlidingSolver::new().metric(metric).solve(&puzzle.board);
    let solution = result.inspect_err(|error| assert_eq!(*error, SolveError::Unsolvable)).ok()?;
    puzzle.twin.replay(&puzzle.start, &solution);
    Some(solution.len())
}

fn matches_table(table: &str) {
    for row in common::rows(table) {
        let puzzle = Puzzle::new(row[1], row[2], row[3]);
        for (metric, count) in Metric::ALL.into_iter().zip(&row[4..]) {
            assert_eq!(shortest(&puzzle, metric), common::count(count), "{} in {metric}", row[0]);
        }
    }
}

#[test]
fn rush_hour_counts_match() {
    matches_table(include_str!("data/rush.tsv"));
}

#[test]
fn level_counts_match() {
    matches_table(include_str!("data/sliding.tsv"));
}

/// Random pieces, walls and doors. The goal is where some pieces end up after a random walk, or is
/// anywhere. Half the puzzles have a corridor for a wing, which takes them to the wider masks.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    const SHAPES: [&[(usize, usize)]; 9] = [
        &[(0, 0)],
        &[(0, 0)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0)],
        &[(0, 0), (0, 1), (0, 2)],
        &[(0, 0), (0, 1), (1, 0), (1, 1)],
        &[(0, 0), (1, 0), (1, 1)],
        &[(0, 1), (1, 0), (1, 1)],
        &[(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)],
    ];
    let tries = prop::collection::vec((0..SHAPES.len() + 1, 0..5_usize, 0..5_usize), 1..30);
    let rules = (prop::bool::weighted(0.3), prop::option::weighted(0.3, 0..25_usize), 1..4_usize);
    let (walk, wing) = (any::<[u8; 24]>(), prop::sample::select(&[0, 0, 17, 27]));
    (1..5_usize, 2..5_usize, tries, rules, walk, wing).prop_filter_map(
        "no piece fits",
        |(height, width, tries, (rails, door, wanted), walk, wing)| {
            let (mut rows, mut names) = (vec![vec!['.'; width]; height], 'A'..='F');
            for (shape, top, left) in tries {
                let cells = SHAPES.get(shape).unwrap_or(&SHAPES[0]).iter();
                let cells = cells.map(|(row, column)| (top % height + row, left % width + column));
                let is_free =
                    |(r, c): (usize, usize)| rows.get(r).and_then(|row| row.get(c)) == Some(&'.');
                if cells.clone().all(is_free) {
                    let name = if shape < SHAPES.len() { names.next() } else { Some('#') };
                    cells.for_each(|(row, column)| rows[row][column] = name.unwrap_or('.'));
                }
            }
            let is_empty = |&cell: &usize| rows.concat().get(cell) == Some(&'.');
            let door =
                door.filter(is_empty).map(|at| Cell::new((at / width) as u8, (at % width) as u8));
            if wing > 0 {
                // A piece that is walled in at the far corner stretches the cells in play.
                rows.iter_mut().for_each(|row| row.resize(width + wing, '#'));
                rows.resize(5, vec!['#'; width + wing]);
                rows[4][width + wing - 1] = 'Z';
            }
            let start = twin::print(&rows);
            let mut end = rows;
            // The walk ignores the rules, so some goals cannot be met.
            for choice in walk {
                let next = twin::Twin::new(&start).successors(&end, Metric::Steps);
                end = next.get(usize::from(choice) % next.len().max(1)).cloned().unwrap_or(end);
            }
            let is_wanted =
                |name| name == '/' || ('A'..='F').take(wanted).any(|first| first == name);
            let goal = twin::print(&end).replace(|name| !is_wanted(name), ".");
            start.contains('A').then(|| Puzzle::with_rules(&start, &goal, rails, door.as_slice()))
        },
    )
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn lengths_agree_with_the_twin(puzzle in puzzles(), metric in prop::sample::select(&Metric::ALL)) {
        let mut explored = puzzle.twin.explore(&puzzle.start, metric);
        let found = explored.by_ref().take(1500).find(|(rows, _)| puzzle.twin.is_solved(rows));
        if found.is_some() || explored.next().is_none() {
            prop_assert_eq!(shortest(&puzzle, metric), found.map(|(_, distance)| distance));
        }
    }

    #[test]
    fn legal_moves_agree_with_the_twin(puzzle in puzzles()) {
        for metric in Metric::ALL {
            let mut after = Vec::new();
            for step in puzzle.board.legal_moves_in(metric) {
                let mut board = puzzle.board.clone();
                board.apply(&step)?;
                after.push(twin::rows_of(&board));
                board.undo(&step)?;
                prop_assert_eq!(board.grid(), puzzle.board.grid());
            }
            let mut expected = puzzle.twin.successors(&twin::parse(&puzzle.start), metric);
            after.sort();
            expected.sort();
            prop_assert_eq!(after, expected);
        }
    }

    /// The search skips moves that commute, and must still meet every position.
    #[test]
    fn a_predicate_sees_every_position_once(puzzle in puzzles(), metric in prop::sample::select(&Metric::ALL)) {
        let expected = puzzle.twin.explore(&puzzle.start, metric).take(1500).count();
        if expected < 1500 {
            let mut seen = HashSet::new();
            let is_repeat = |board: &SlidingBoard| !seen.insert(board.clone());
            let result = SlidingSolver::new().metric(metric).solve_until(&puzzle.board, &[], is_repeat);
            prop_assert_eq!((result, seen.len()), (Err(SolveError::Unsolvable), expected));
        }
    }
}

#[test]
fn open_boards_agree_with_a_search_that_has_no_bound() {
    for (side, idle, metric) in [
        (6, 2, Metric::Moves),
        (6, 1, Metric::Slides),
        (6, 0, Metric::Steps),
        (5, 3, Metric::Steps),
    ] {
        let puzzle = open_board(side, idle);
        let plain =
            SlidingSolver::new().metric(metric).solve_until(&puzzle.board, &[], Board::is_solved);
        assert_eq!(shortest(&puzzle, metric), Some(plain.unwrap().len()), "{}", puzzle.start);
    }
}

#[test]
fn idle_pieces_do_not_blow_up_an_open_board() {
    // Two soldiers leave the target, a domino opens the way, and the 2x2 goes through.
    assert_eq!(shortest(&open_board(32, 12), Metric::Moves), Some(4));
    // Here one of the idle soldiers stands on the target too.
    assert_eq!(shortest(&open_board(10, 5), Metric::Moves), Some(5));
}

#[test]
fn a_puzzle_that_fits_the_small_board_keeps_its_names() {
    let puzzle =
        Puzzle::new("张曹曹赵/张曹曹赵/马关关黄/马12黄/3..4", "..../..../..../.曹曹./.曹曹.", "");
    assert_eq!(Metric::ALL.map(|metric| shortest(&puzzle, metric)), [81, 90, 116].map(Some));
}

#[test]
fn slices_and_tight_limits_do_not_change_the_solution() {
    for row in common::rows(include_str!("data/rush.tsv")).step_by(6) {
        let board = Puzzle::new(row[1], row[2], row[3]).board;
        let whole = solve_min_moves(&board).unwrap();
        let mut search = SlidingSolver::new().memory_limit(256 << 10).search(&board);
        let mut last = search.advance(0);
        while !last.done {
            let next = search.advance(7);
            assert!(next.done || next.positions == last.positions + 7);
            assert!((last.at_least..=whole.len()).contains(&next.at_least));
            last = next;
        }
        assert_eq!(search.finish(), Ok(whole));
    }
}

#[test]
fn a_tracked_piece_is_told_from_its_like() {
    let board = Puzzle::new("ABC./####", "A.../....", "").board;
    let stands = |name, column| {
        move |board: &SlidingBoard| board.piece_at(Cell::new(0, column)) == Some(name)
    };
    let solver = SlidingSolver::new();
    assert_eq!(solver.solve_until(&board, &['B'], stands('B', 2)).map(|way| way.len()), Ok(2));
    assert_eq!(solver.solve_until(&board, &['B'], stands('B', 3)), Err(SolveError::Unsolvable));
    let misspelt = solver.solve_until(&board, &['b'], stands('b', 2));
    assert_matches!(misspelt, Err(SolveError::BadLayout(LayoutError::GoalPiece { .. })));
}

#[test]
fn boards_are_equal_when_only_like_pieces_swap_names() {
    let board = |start| Puzzle::new(start, "...A", "").board;
    assert_eq!(HashSet::from([board("ABC."), board("ACB.")]).len(), 1);
    assert_ne!(board("ABC."), board("BAC."));
    assert_ne!(board("ABC."), board("ABB."));
    assert_ne!(board("ABC."), board("ABC.").with_rails());
    let with_door = Puzzle::new("AB.#", "..A.", "doors=0,2").board;
    assert_eq!(with_door.mirrored(), Puzzle::new("#.BA", ".A..", "doors=0,1").board);
}

#[test]
fn bad_doors_and_illegal_moves_are_refused() {
    let board = SlidingBoard::new(&grid("AA.#/BB.."), &grid("..../..AA")).unwrap();
    for at in [Cell::new(0, 3), Cell::new(1, 0), Cell::new(0, 4), Cell::new(2, 0)] {
        assert_eq!(board.clone().with_doors([at]), Err(LayoutError::Door { at }));
    }
    let mut board = board.with_doors([Cell::new(1, 2)]).unwrap().with_rails();
    let mut play = |piece, path: [(u8, u8); 2]| {
        board.apply(&Move::new(piece, path.map(|(row, column)| Cell::new(row, column))).unwrap())
    };
    assert_matches!(play('B', [(1, 0), (1, 1)]), Err(MoveError::Blocked { piece: 'B', .. }));
    assert_matches!(play('A', [(0, 1), (0, 2)]), Err(MoveError::NotThere { piece: 'A', .. }));
    assert_matches!(play('A', [(0, 0), (0, 1)]), Ok(()));
    assert_matches!(play('A', [(0, 1), (0, 2)]), Err(MoveError::Blocked { piece: 'A', .. }));
}
