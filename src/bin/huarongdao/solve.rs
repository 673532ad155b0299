//! `solve`.

use std::io::Write;

use huarongdao::svg::Drawable;
use huarongdao::{GridBoard, Labelled, Search};

use crate::args::Solve;
use crate::failure::Failure;
use crate::json::Answer;
use crate::output::{Output, counted, watch};
use crate::puzzle::{Puzzle, Setup};
use crate::{batch, boards, picture};

pub fn run(args: &Solve, out: &mut Output) -> Result<(), Failure> {
    let setup = Setup::new(&args.options)?;
    if let Some(file) = &args.batch {
        return batch::run(file, &setup, args.json, out);
    }
    match setup.load(args.layout.as_ref().expect("clap requires a layout or a batch"))? {
        Puzzle::Klotski(puzzle) => solve(&puzzle, setup.klotski.search(&puzzle.board)?, args, out),
        Puzzle::Sliding(puzzle) => solve(&puzzle, setup.sliding.search(&puzzle.board), args, out),
    }
}

fn solve<B: GridBoard + Drawable>(
    puzzle: &Labelled<B>,
    search: impl Search<Board = B>,
    args: &Solve,
    out: &mut Output,
) -> Result<(), Failure> {
    let (metric, labels) = (args.options.metric.metric, &puzzle.labels);
    let result = watch(search, metric).finish();
    if let (Some(path), Ok(solution)) = (&args.picture.svg, &result) {
        picture::draw(solution, labels, path, args.picture.sheet)?;
    }
    if args.json {
        out.json(&Answer::new(puzzle, &result, metric))?;
    }
    let solution = result.map_err(|error| Failure::unsolved(error, metric))?;
    if args.json {
        return Ok(());
    }
    writeln!(out, "{}", counted(solution.len() as u64, metric))?;
    let numbered = (solution.moves().iter().zip(1..))
        .map(|(step, number)| format!("{number}. {}", boards::caption(step, labels)));
    let captions = Vec::from_iter(["start".into()].into_iter().chain(numbered));
    Ok(boards::print(out, labels, &captions, solution.boards().map(|board| board.grid()))?)
}
