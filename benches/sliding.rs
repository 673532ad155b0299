//! Sliding puzzles: Rush Hour and other levels beside a plain search, and open boards.
//!
//! `SLIDING_LEVELS=file.tsv` adds a table of your own levels, laid out as tests/data/sliding.tsv.

#[path = "../tests/common/mod.rs"]
mod common;

use std::collections::HashSet;
use std::hint::black_box;

use common::sliding::{Puzzle, open_board};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use huarongdao::{Cell, GridBoard, Metric, SlidingBoard, SlidingSolver, Solver, Tile};

const FREE: u8 = 0;
const DOOR: u8 = 1;
const WALL: u8 = 2;

/// The baseline: a byte a piece, like pieces sorted, states in a hash set. It counts moves.
fn plain(board: &SlidingBoard) -> Option<usize> {
    let (grid, goal) = (board.grid(), board.goal().pieces());
    // A border of walls spares the checks for edges.
    let width = grid.width() + 1;
    let index = |cell: Cell| (usize::from(cell.row) + 1) * width + usize::from(cell.column);
    let mut floor = vec![WALL; width * (grid.height() + 2)];
    grid.tiles()
        .filter(|(_, tile)| *tile != Tile::Wall)
        .for_each(|(at, _)| floor[index(at)] = FREE);
    board.doors().iter().for_each(|&door| floor[index(door)] = DOOR);

    // For each piece: its target and its cells past the anchor, and then the anchor.
    let mut pieces = Vec::from_iter(board.pieces().iter().map(|piece| {
        let target = goal.iter().find(|target| target.name() == piece.name());
        let anchor = index(piece.anchor());
        let cells = Vec::from_iter(piece.cells().iter().map(|&cell| index(cell) - anchor));
        ((target.map(|target| index(target.anchor())), cells), u8::try_from(anchor).unwrap())
    }));
    pieces.sort();
    let (shapes, start): (Vec<_>, Vec<u8>) = pieces.into_iter().unzip();
    let like = |shape| {
        shapes.partition_point(|other| other < shape)
            ..shapes.partition_point(|other| other <= shape)
    };
    let likes = Vec::from_iter(shapes.iter().map(like));
    let strides = Vec::from_iter(shapes.iter().map(|(_, cells)| match cells[..] {
        [.., last] if board.has_rails() && last > 0 && last < width - 1 => vec![1],
        [_, _, ..] if board.has_rails() && cells.iter().all(|c| c % width == 0) => vec![width],
        _ => vec![1, width],
    }));

    let (mut seen, mut layer) = (HashSet::from([start.clone()]), vec![start]);
    for depth in 0.. {
        let mut next = Vec::new();
        for state in &layer {
            let mut placed = shapes.iter().zip(state).map(|(shape, &at)| (shape, usize::from(at)));
            let mut cells = floor.clone();
            for ((_, shape), at) in placed.clone() {
                shape.iter().for_each(|cell| cells[at + cell] = WALL);
            }
            for (piece, ((target, shape), home)) in placed.clone().enumerate() {
                shape.iter().for_each(|cell| cells[home + cell] = floor[home + cell]);
                let open = |cell| cell == FREE || cell == DOOR && target.is_some();
                let (mut reached, mut done) = (vec![home], 0);
                while let Some(&from) = reached.get(done) {
                    for to in
                        strides[piece].iter().flat_map(|stride| [from - stride, from + stride])
                    {
                        if shape.iter().all(|cell| open(cells[to + cell])) && !reached.contains(&to)
                        {
                            reached.push(to);
                            let mut child = state.clone();
                            child[piece] = to as u8;
                            child[likes[piece].clone()].sort_unstable();
                            if !seen.contains(&child) {
                                seen.insert(child.clone());
                                next.push(child);
                            }
                        }
                    }
                    done += 1;
                }
                shape.iter().for_each(|cell| cells[home + cell] = WALL);
            }
            if placed.all(|((target, _), at)| target.is_none_or(|target| target == at)) {
                return Some(depth);
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    None
}

fn solve(solver: SlidingSolver, board: &SlidingBoard) -> Option<usize> {
    solver.solve(black_box(board)).ok().map(|solution| solution.len())
}

/// Times each search over a whole table, after a check that the two agree on it.
fn table(criterion: &mut Criterion, name: &str, table: &str) {
    let puzzles = common::rows(table).map(|row| Puzzle::new(row[1], row[2], row[3]));
    let boards = Vec::from_iter(puzzles.map(|puzzle| puzzle.board));
    let all = |solver| Vec::from_iter(boards.iter().map(|board| solve(solver, board)));
    let all_plain = || Vec::from_iter(boards.iter().map(plain));
    assert_eq!(all(SlidingSolver::new()), all_plain());

    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("plain", |timer| timer.iter(all_plain));
    for metric in Metric::ALL {
        let solver = SlidingSolver::new().metric(metric);
        group.bench_function(metric.to_string(), |timer| timer.iter(|| all(solver)));
    }
}

fn tables(criterion: &mut Criterion) {
    table(criterion, "rush", include_str!("../tests/data/rush.tsv"));
    table(criterion, "levels", include_str!("../tests/data/sliding.tsv"));
    if let Some(path) = std::env::var_os("SLIDING_LEVELS") {
        table(criterion, "own_levels", &std::fs::read_to_string(path).unwrap());
    }
}

fn open_boards(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("open");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (side, idle) in [(8, 4), (16, 12), (32, 50)] {
        let board = open_board(side, idle).board;
        let name = format!("{side}x{side}_idle_{idle}");
        group.bench_function(name, |timer| {
            timer.iter(|| solve(SlidingSolver::new(), &board).unwrap())
        });
    }
}

criterion_group!(benches, tables, open_boards);
criterion_main!(benches);
