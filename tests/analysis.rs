//! The analysis against known figures and the plain twin.

mod common;

use std::collections::{HashMap, HashSet};

use common::klotski::{CLASSIC, NAMED, layouts};
use common::twin::{self, EXIT, Twin};
use common::{count, rows, seeded};
use huarongdao::{
    Analysis, GridBoard, HintError, KlotskiBoard, KlotskiSolver, Labels, Metric, Origin,
    SlidingBoard, SlidingSolver, SolveError,
};
use proptest::prelude::*;

fn board(grid: &str) -> KlotskiBoard {
    grid.parse().unwrap()
}

#[test]
fn the_classic_layout() {
    let analysis = KlotskiSolver::new().analyze(&board(CLASSIC)).unwrap();
    assert_eq!(analysis.position_count(), 25_955);
    assert_eq!(analysis.solution_count(), Ok(256));
    assert_eq!(analysis.nearest_solved().count(), 2);
    let solutions = Vec::from_iter(analysis.solutions());
    assert_eq!(HashSet::<_>::from_iter(solutions.iter().map(|s| s.moves())).len(), 256);
    for solution in solutions.iter().step_by(17) {
        assert_eq!(solution.len(), 81);
        Twin::new(EXIT).replay(CLASSIC, solution);
    }
    let relettered = board(CLASSIC).mirrored();
    assert_eq!(analysis.moves_left(&relettered), Ok(81));
    assert_eq!(
        analysis.moves_left(&board(".AA./.AA./..../..../....")),
        Err(HintError::OtherPuzzle)
    );
}

#[test]
fn moves_left_are_the_known_counts() {
    for row in rows(NAMED) {
        for (metric, expected) in Metric::ALL.into_iter().zip(&row[2..]) {
            let analysis = KlotskiSolver::new().metric(metric).analyze(&board(row[1])).unwrap();
            assert_eq!(
                analysis.moves_left(&board(row[1])),
                count(expected).ok_or(HintError::Unsolvable)
            );
        }
    }
}

#[test]
fn too_many_positions_is_an_error() {
    let result = KlotskiSolver::new().memory_limit(100_000).analyze(&board(CLASSIC));
    std::assert_matches!(result, Err(SolveError::MemoryLimit { .. }));
}

#[test]
fn labels_stay_text_in_dot() {
    let board: KlotskiBoard = "AADD/AACC/EEFF/GGHH/IIJ.".parse().unwrap();
    let labels = Labels::from_iter([('A', "a&b".into()), ('C', r"c\".into()), ('D', "\"".into())]);
    let dot = KlotskiSolver::new().analyze(&board).unwrap().dot(&labels).to_string();
    assert!(dot.contains(r#"0 [label="a&amp;b a&amp;b "#) && dot.contains(r"c\\ "), "{dot}");
    assert!(dot.contains(r#" \" "#), "{dot}");
    assert!(dot.starts_with("graph positions {") && dot.contains("  1 -- 0;\n"), "{dot}");
}

/// Compares all that `analysis` says with the twin's graph.
fn check<B: GridBoard>(analysis: &Analysis<B>, twin: &Twin, grid: &str) {
    let metric = analysis.metric();
    let key = |board: &B| twin.key(&twin::rows_of(board));
    let all = Vec::from_iter(twin.explore(grid, metric));
    let number: HashMap<_, _> = all.iter().map(|(rows, _)| twin.key(rows)).zip(0..).collect();
    let next =
        |rows| twin.successors(rows, metric).into_iter().map(|rows| number[&twin.key(&rows)]);
    let next: Vec<Vec<usize>> = all.iter().map(|(rows, _)| next(rows).collect()).collect();

    let mut left = Vec::from_iter(all.iter().map(|(rows, _)| twin.is_solved(rows).then_some(0)));
    let mut ways = Vec::from_iter(left.iter().map(|left| u128::from(left.is_some())));
    for distance in 0..all.len() {
        for at in Vec::from_iter((0..all.len()).filter(|&at| left[at] == Some(distance))) {
            for &other in &next[at] {
                if *left[other].get_or_insert(distance + 1) == distance + 1 {
                    ways[other] += ways[at];
                }
            }
        }
    }

    assert_eq!(analysis.position_count(), all.len());
    assert_eq!(analysis.solution_count(), Ok(ways[0]));
    assert_eq!(analysis.solutions().take(50).count() as u128, ways[0].min(50));
    assert_eq!(2 * analysis.edges().count(), next.iter().map(Vec::len).sum());
    for edge in analysis.edges() {
        let mut board = analysis.position(edge.from).unwrap();
        board.apply(&edge.step).unwrap();
        assert_eq!(key(&board), key(&analysis.position(edge.to).unwrap()));
    }
    for board in (0..).map_while(|at| analysis.position(at)) {
        let at = number[&key(&board)];
        assert_eq!(analysis.moves_left(&board).ok(), left[at]);
        let best = analysis.best_moves(&board).unwrap_or_default().into_iter().map(|step| {
            let mut board = board.clone();
            board.apply(&step).unwrap();
            number[&key(&board)]
        });
        let nearer = next[at].iter().copied().filter(|&other| left[other] < left[at]);
        assert_eq!(HashSet::<_>::from_iter(best), nearer.collect());
    }
    let from_start = Vec::from_iter(all.iter().map(|&(_, distance)| Some(distance)));
    for (origin, distances) in [(Origin::Start, &from_start), (Origin::Goal, &left)] {
        let at = |distance| (0..all.len()).filter(move |&at| distances[at] == Some(distance));
        let counts = Vec::from_iter((0..).map(|d| at(d).count()).take_while(|&count| count > 0));
        assert_eq!(Vec::from_iter(analysis.distance_counts(origin)), counts);
        let furthest = analysis.furthest(origin).map(|board| number[&key(&board)]);
        assert_eq!(HashSet::<_>::from_iter(furthest), at(counts.len().saturating_sub(1)).collect());
    }
    let nearest = (0..all.len()).filter(|&at| left[at] == Some(0) && from_start[at] == left[0]);
    let found = analysis.nearest_solved().map(|board| number[&key(&board)]);
    assert_eq!(HashSet::<_>::from_iter(found), nearest.collect());
}

#[test]
fn a_rush_hour_board_agrees_with_the_twin() {
    let (grid, goal) =
        ("..B.CC/..B.../AAB.../DDD..E/.....E/.....E", "....../....../....AA/....../....../......");
    let board = SlidingBoard::new(&grid.parse().unwrap(), &goal.parse().unwrap()).unwrap();
    let analysis = SlidingSolver::new().analyze(&board.clone().with_rails()).unwrap();
    check(&analysis, &Twin { rails: true, ..Twin::new(goal) }, grid);
    assert_eq!(analysis.moves_left(&board), Err(HintError::OtherPuzzle));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn small_puzzles_agree_with_the_twin(
        grid in layouts(1..=3),
        metric in prop::sample::select(&Metric::ALL[..]),
        shown in prop::sample::select(&["A", "B", "AC", "DE"][..]),
    ) {
        let walk = Twin::new(&grid);
        let (end, _) = walk.explore(&grid, metric).take(12).last().unwrap();
        let goal = twin::print(&end).replace(|c| c != '/' && !shown.contains(c), ".");
        for goal in [EXIT, &goal] {
            let twin = Twin::new(goal);
            prop_assume!(twin.explore(&grid, metric).nth(400).is_none());
            let solver = KlotskiSolver::new().metric(metric).goal(goal.parse()?);
            check(&solver.analyze(&board(&grid))?, &twin, &grid);
            let general = SlidingBoard::new(&grid.parse()?, &goal.parse()?)?;
            check(&SlidingSolver::new().metric(metric).analyze(&general)?, &twin, &grid);
        }
    }
}
