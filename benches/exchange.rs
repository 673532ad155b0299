//! The exchange puzzle: streaming, whole solves, hints, counts and other rules.

use std::hint::black_box;
use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use huarongdao::{Board, ExchangeBoard, ExchangeRules, ExchangeSolver, GreedySolver, Solver};

fn start(side: usize, gaps: usize) -> ExchangeBoard {
    ExchangeBoard::start(side, gaps, side).unwrap()
}

/// Times `work` from the usual start, for each number of pieces a side and of gaps.
fn per_move<T>(
    criterion: &mut Criterion,
    name: &str,
    sizes: &[(usize, usize)],
    work: impl Fn(&ExchangeBoard) -> T,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for &(side, gaps) in sizes {
        let board = start(side, gaps);
        group.throughput(Throughput::Elements(ExchangeSolver::new().length(&board).unwrap()));
        let id = BenchmarkId::new(format!("gaps_{gaps}"), side);
        group.bench_function(id, |timer| timer.iter(|| work(black_box(&board))));
    }
}

fn whole_games(criterion: &mut Criterion) {
    let exact = ExchangeSolver::new();
    per_move(criterion, "stream", &[(10, 1), (1000, 1), (10_000, 1), (1000, 100)], |board| {
        exact.moves(board).unwrap().for_each(|step| _ = black_box(step));
    });
    per_move(criterion, "exact", &[(100, 3), (1000, 1)], |board| exact.solve(board).unwrap());
    per_move(criterion, "greedy", &[(10, 1), (1000, 1)], |board| {
        GreedySolver::new().solve(board).unwrap()
    });
}

fn questions(criterion: &mut Criterion) {
    let solver = ExchangeSolver::new();
    let mut midway = start(1000, 1);
    solver.moves(&midway).unwrap().take(400_000).for_each(|step| midway.apply(&step).unwrap());
    criterion.bench_function("hint/1000", |timer| {
        timer.iter(|| solver.moves(black_box(&midway)).unwrap().next());
    });
    for (side, gaps) in [(4, 3), (100, 3)] {
        let board = start(side, gaps);
        criterion.bench_function(&format!("count/gaps_{gaps}/{side}"), |timer| {
            timer.iter(|| solver.count_solutions(black_box(&board)));
        });
    }
    let free = ExchangeRules { backward: true, over_own: true, longest_jump: 2 };
    let board = start(7, 1).with_rules(free);
    criterion.bench_function("variant/7", |timer| timer.iter(|| solver.solve(black_box(&board))));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = whole_games, questions
}
criterion_main!(benches);
