//! `hint` and `analyze`.

use std::io::{self, Write};
use std::time::Duration;

use huarongdao::{Analysis, GridBoard, Labels, Metric, Origin, SolveError};
use serde::Serialize;

use crate::args::Question;
use crate::boards;
use crate::failure::{Failure, Status};
use crate::json::{Step, Verdict, one_line};
use crate::output::{Output, counted, printable, progress};
use crate::puzzle::{Puzzle, Setup};

/// What to tell of an analysis.
#[derive(Clone, Copy)]
pub enum Report {
    Hint,
    Summary,
    Graph,
}

pub fn run(args: &Question, report: Report, out: &mut Output) -> Result<(), Failure> {
    let setup = Setup::new(&args.options)?;
    match setup.load(&args.layout)? {
        Puzzle::Klotski(puzzle) => {
            tell(|| setup.klotski.analyze(&puzzle.board), &puzzle.labels, args, report, out)
        }
        Puzzle::Sliding(puzzle) => {
            tell(|| setup.sliding.analyze(&puzzle.board), &puzzle.labels, args, report, out)
        }
    }
}

fn tell<B: GridBoard>(
    analyze: impl FnOnce() -> Result<Analysis<B>, SolveError>,
    labels: &Labels,
    args: &Question,
    report: Report,
    out: &mut Output,
) -> Result<(), Failure> {
    let metric = args.options.metric.metric;
    let line = progress("{spinner} {elapsed} exploring");
    line.enable_steady_tick(Duration::from_millis(100));
    let analysis = analyze();
    drop(line);
    let analysis = match analysis {
        Err(error @ SolveError::MemoryLimit { .. }) => {
            if args.json {
                out.json(&Verdict::new(Err(&error), metric))?;
            }
            let message = "the positions do not all fit in memory; \
                           try a higher --memory-limit, or `solve`, which needs less";
            return Err(Failure { status: Status::Limit, message: message.into() });
        }
        analysis => analysis?,
    };
    let left = analysis.moves_left(analysis.start()).map_err(|_| SolveError::Unsolvable);
    let verdict = Verdict::new(left.as_ref().map(|&left| left as u64), metric);
    match report {
        Report::Hint => hint(&analysis, labels, verdict, args.json, out)?,
        Report::Summary if args.json => out.json(&Summary::new(&analysis, labels, verdict))?,
        Report::Summary => Summary::new(&analysis, labels, verdict).print(metric, out)?,
        Report::Graph => writeln!(out, "{}", analysis.dot(labels))?,
    }
    Ok(left.map(drop)?)
}

#[derive(Serialize)]
struct Hint {
    #[serde(flatten)]
    verdict: Verdict,
    best_moves: Vec<Step>,
}

fn hint<B: GridBoard>(
    analysis: &Analysis<B>,
    labels: &Labels,
    verdict: Verdict,
    json: bool,
    out: &mut Output,
) -> io::Result<()> {
    let start = analysis.start();
    let best = analysis.best_moves(start).unwrap_or_default();
    if json {
        let best_moves = best.iter().map(|step| Step::new(step, labels)).collect();
        return out.json(&Hint { verdict, best_moves });
    }
    let Some(left) = verdict.length else { return Ok(()) };
    writeln!(out, "{} left", counted(left, analysis.metric()))?;
    let (mut captions, mut grids) = (vec!["now".to_owned()], vec![start.grid()]);
    for step in &best {
        let label = printable(&labels.get(step.piece()));
        writeln!(out, "best: {label} from {} to {}", step.from(), step.to())?;
        let mut next = start.clone();
        next.apply(step).expect("a best move is legal");
        captions.push(boards::caption(step, labels));
        grids.push(next.grid());
    }
    boards::print(out, labels, &captions, grids.into_iter())
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    verdict: Verdict,
    positions: usize,
    /// `None` if there are too many to count.
    solutions: Option<u128>,
    nearest_solved: Positions,
    furthest_from_start: Positions,
    furthest_from_goal: Positions,
    counts_from_start: Vec<usize>,
    counts_from_goal: Vec<usize>,
}

/// Positions that are all as far away. There may be millions, so only the first are shown.
#[derive(Serialize)]
struct Positions {
    count: usize,
    boards: Vec<String>,
}

impl Positions {
    fn new(mut all: impl Iterator<Item = impl GridBoard>, labels: &Labels) -> Self {
        let boards = Vec::from_iter(all.by_ref().take(1000).map(|board| one_line(&board, labels)));
        Self { count: boards.len() + all.count(), boards }
    }
}

impl Summary {
    fn new(analysis: &Analysis<impl GridBoard>, labels: &Labels, verdict: Verdict) -> Self {
        Self {
            verdict,
            positions: analysis.position_count(),
            solutions: analysis.solution_count().ok(),
            nearest_solved: Positions::new(analysis.nearest_solved(), labels),
            furthest_from_start: Positions::new(analysis.furthest(Origin::Start), labels),
            furthest_from_goal: Positions::new(analysis.furthest(Origin::Goal), labels),
            counts_from_start: analysis.distance_counts(Origin::Start).collect(),
            counts_from_goal: analysis.distance_counts(Origin::Goal).collect(),
        }
    }

    fn print(&self, metric: Metric, out: &mut Output) -> io::Result<()> {
        let columns = [&self.counts_from_start, &self.counts_from_goal];
        let [from_start, from_goal] = columns.map(|counts| (counts.len() as u64).checked_sub(1));
        let length = self.verdict.length.map_or("none".into(), |length| counted(length, metric));
        let solutions = self.solutions.map_or("too many to count".into(), |all| all.to_string());
        writeln!(out, "positions            {}", self.positions)?;
        writeln!(out, "shortest solution    {length}")?;
        writeln!(out, "shortest solutions   {solutions}")?;
        for (title, Positions { count, boards }, distance) in [
            ("nearest solved", &self.nearest_solved, self.verdict.length),
            ("furthest from start", &self.furthest_from_start, from_start),
            ("furthest from goal", &self.furthest_from_goal, from_goal),
        ] {
            if let (Some(distance), Some(first)) = (distance, boards.first()) {
                let (distance, first) = (counted(distance, metric), printable(first));
                writeln!(out, "{title:21}{count} at {distance}, such as {first}")?;
            }
        }
        writeln!(out, "\ndistance  from start   from goal")?;
        for distance in 0..columns[0].len().max(columns[1].len()) {
            let [start, goal] = columns.map(|counts| counts.get(distance).unwrap_or(&0));
            writeln!(out, "{distance:8}{start:12}{goal:12}")?;
        }
        Ok(())
    }
}
