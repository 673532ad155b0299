//! Ranks beside hashed state codes, the census and the level generator.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use hashbrown::HashMap;
use huarongdao::{Census, Generator, KlotskiBoard, Layouts, Metric, PieceSet};

/// Looks up a byte for each board, and finds the board for each key.
fn numbering(criterion: &mut Criterion) {
    const SAMPLE: usize = 50_000;
    for (name, set) in [("classic", PieceSet::new(4, 1, 4)), ("largest", PieceSet::new(1, 1, 6))] {
        let set = set.unwrap();
        let layouts = Layouts::new(set);
        // A large prime stride scatters the look-ups.
        let ranks: Vec<_> = (0..SAMPLE).map(|nth| nth * 40_009 % layouts.len()).collect();
        let boards: Vec<_> = ranks.iter().filter_map(|&rank| layouts.unrank(rank)).collect();
        let codes: Vec<_> = boards.iter().map(KlotskiBoard::code).collect();
        let by_rank = layouts.distances(Metric::Moves);
        let by_code: HashMap<_, _> =
            layouts.iter().map(|board| board.code()).zip(by_rank.iter().copied()).collect();

        let mut group = criterion.benchmark_group(format!("numbering/{name}"));
        group.throughput(Throughput::Elements(SAMPLE as u64));
        group.bench_function("array by rank", |bencher| {
            bencher.iter(|| each(&boards, |board| by_rank[layouts.rank(board).unwrap()]));
        });
        group.bench_function("hash map by code", |bencher| {
            bencher.iter(|| each(&boards, |board| by_code[&board.code()]));
        });
        group.bench_function("unrank", |bencher| {
            bencher.iter(|| each(&ranks, |&rank| layouts.unrank(rank)));
        });
        group.bench_function("from code", |bencher| {
            bencher.iter(|| each(&codes, |&code| KlotskiBoard::from_code(code)));
        });
    }
}

fn each<T, U>(items: &[T], work: impl Fn(&T) -> U) {
    for item in items {
        black_box(work(item));
    }
}

/// All 203 piece sets on one thread.
fn census(criterion: &mut Criterion) {
    let sets: Vec<_> = PieceSet::all().collect();
    let families: Vec<_> = PieceSet::all().filter(|set| set.soldiers() == 0).collect();
    let mut group = criterion.benchmark_group("census");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for metric in Metric::ALL {
        group.bench_function(format!("by family/{metric}"), |bencher| {
            bencher.iter(|| each(&families, |&set| Census::of_family(set, metric)));
        });
        group.bench_function(format!("by set/{metric}"), |bencher| {
            bencher.iter(|| each(&sets, |&set| Census::new(set, metric)));
        });
    }
}

/// One level, with a new seed each time. No level takes 139 moves, which is the slowest answer.
fn generator(criterion: &mut Criterion) {
    let classic = Generator::new().piece_set(PieceSet::new(4, 1, 4).unwrap());
    let any = [1, 10, 40, 81, 138, 139].map(|length| ("any set", Generator::new(), length));
    let mut group = criterion.benchmark_group("generator");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, generator, length) in any.into_iter().chain([("classic set", classic, 81)]) {
        let mut seeds = 0..;
        group.bench_function(format!("{name}/{length}"), |bencher| {
            bencher.iter(|| seeds.next().map(|seed| generator.clone().seed(seed).level(length)));
        });
    }
}

criterion_group!(benches, numbering, census, generator);
criterion_main!(benches);
