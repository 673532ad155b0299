//! The 4x5 board: codes, move generation, solves and analysis.

#[path = "../tests/common/mod.rs"]
mod common;

use std::collections::VecDeque;
use std::hint::black_box;

use common::klotski::{CLASSIC, NAMED, SAMPLES, instruction_sets};
use criterion::{Criterion, criterion_group, criterion_main};
use hashbrown::HashSet;
use huarongdao::{
    Board, Buffers, Cell, KlotskiBoard, KlotskiSolver, Metric, Shape, Solver, solve_min_moves,
};

fn classic() -> KlotskiBoard {
    CLASSIC.parse().unwrap()
}

fn boards(table: &str) -> Vec<KlotskiBoard> {
    common::rows(table).map(|row| row[1].parse().unwrap()).collect()
}

fn total_length(solver: &KlotskiSolver, boards: &[KlotskiBoard]) -> usize {
    boards.iter().filter_map(|board| solver.solve(board).ok()).map(|moves| moves.len()).sum()
}

/// The baseline: breadth-first search on the public interface, with state codes in a hash set.
fn plain_search(start: KlotskiBoard) -> Option<usize> {
    let mut seen = HashSet::<u64>::from([start.code()]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((board, length)) = queue.pop_front() {
        if board.is_solved() {
            return Some(length);
        }
        for step in board.legal_moves() {
            let mut next = board;
            next.apply(&step).ok()?;
            if !seen.contains(&next.mirrored().code()) && seen.insert(next.code()) {
                queue.push_back((next, length + 1));
            }
        }
    }
    None
}

fn board(c: &mut Criterion) {
    let (board, code) = (classic(), classic().code());
    let mut group = c.benchmark_group("board");
    group.bench_function("code", |b| b.iter(|| black_box(&board).code()));
    group.bench_function("from_code", |b| b.iter(|| KlotskiBoard::from_code(black_box(code))));
    group.bench_function("legal_moves", |b| b.iter(|| black_box(&board).legal_moves()));
    group.bench_function("parse", |b| b.iter(|| black_box(CLASSIC).parse::<KlotskiBoard>()));
}

fn classic_layout(c: &mut Criterion) {
    let board = classic();
    assert_eq!(plain_search(board), Some(81));
    let mut group = c.benchmark_group("classic");
    group.bench_function("solve_min_moves", |b| b.iter(|| solve_min_moves(black_box(&board))));
    group.bench_function("plain search", |b| b.iter(|| plain_search(black_box(board))));
    let goal = |goal: &str| KlotskiSolver::new().goal(goal.parse().unwrap());
    for (name, solver) in [
        ("slides", KlotskiSolver::new().metric(Metric::Slides)),
        ("steps", KlotskiSolver::new().metric(Metric::Steps)),
        ("within 32 KiB", KlotskiSolver::new().memory_limit(32 << 10)),
        ("another exit", goal("..../..../..../AA../AA..")),
        ("another piece", goal("..../..../..../..../.EE.")),
        ("two pieces", goal("..../.EE./..../.AA./.AA.")),
        (
            "whole layout",
            goal(&format!("{:#}", solve_min_moves(&board).unwrap().boards().nth(30).unwrap())),
        ),
    ] {
        group.bench_function(name, |b| b.iter(|| solver.solve(black_box(&board)).unwrap()));
    }
    let at_exit = |board: &KlotskiBoard| {
        [Cell::new(4, 1), Cell::new(4, 2)].map(|cell| board.piece_at(cell))
            == [Some(('A', Shape::Square)); 2]
    };
    group.bench_function("predicate", |b| {
        b.iter(|| KlotskiSolver::new().solve_until(&board, &[], at_exit).unwrap());
    });
}

fn many_layouts(c: &mut Criterion) {
    for (name, boards) in [("named", boards(NAMED)), ("samples", boards(SAMPLES))] {
        let mut group = c.benchmark_group(name);
        for metric in Metric::ALL {
            let solver = KlotskiSolver::new().metric(metric);
            group.bench_function(metric.to_string(), |b| b.iter(|| total_length(&solver, &boards)));
        }
        for (name, set) in instruction_sets() {
            let solver = KlotskiSolver::new().instruction_set(set);
            group.bench_function(name, |b| b.iter(|| total_length(&solver, &boards)));
        }
        let (solver, mut buffers) = (KlotskiSolver::new(), Buffers::new());
        group.bench_function("reusing buffers", |b| {
            b.iter(|| {
                boards.iter().flat_map(|board| solver.solve_with(board, &mut buffers)).count()
            });
        });
    }
}

fn analysis(c: &mut Criterion) {
    let (solver, named) = (KlotskiSolver::new(), boards(NAMED));
    let mut group = c.benchmark_group("analysis");
    group.bench_function("classic", |b| b.iter(|| solver.analyze(&named[0])));
    group.bench_function("named", |b| {
        b.iter(|| named.iter().flat_map(|board| solver.analyze(board)).count());
    });
    let analysis = solver.analyze(&classic()).unwrap();
    let all = Vec::from_iter((0..).map_while(|number| analysis.position(number)));
    let mut wandering = all.iter().step_by(97).cycle();
    group.bench_function("moves_left", |b| {
        b.iter(|| analysis.moves_left(wandering.next().unwrap()))
    });
    group.bench_function("best_moves", |b| {
        b.iter(|| analysis.best_moves(wandering.next().unwrap()))
    });
}

criterion_group!(benches, board, classic_layout, many_layouts, analysis);
criterion_main!(benches);
