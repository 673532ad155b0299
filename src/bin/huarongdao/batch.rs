//! `solve --batch`: a layout a line, on all cores, answered in order.

use std::cell::RefCell;
use std::io::Write;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use huarongdao::{Buffers, GridBoard, Labelled, Solution, SolveError, Solver};
use rayon::prelude::*;
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::input;
use crate::json::Answer;
use crate::lines::{Line, Lines};
use crate::output::{Output, printable, progress};
use crate::puzzle::{Puzzle, Setup};

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::new(Buffers::new());
}

pub fn run(file: &Path, setup: &Setup<'_>, json: bool, out: &mut Output) -> Result<(), Failure> {
    // UTF-16 must become UTF-8 before it can be cut into lines.
    let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input::open(file)?);
    let mut lines = Lines::new(source);
    let bar = progress("{spinner} {elapsed} {human_pos} lines, {per_sec:0}");
    let mut status = Status::Solved;
    loop {
        let chunk = lines.chunk().map_err(|error| input::unreadable(file, &error))?;
        if chunk.is_empty() {
            return Err(Failure { status, message: String::new() });
        }
        let replies = chunk.par_iter().with_max_len(4).filter_map(|line| line.reply(setup, json));
        let replies: Vec<Reply> = replies.inspect(|_| bar.inc(1)).collect();
        bar.suspend(|| {
            for Reply { text, failure } in replies {
                writeln!(out, "{text}")?;
                let Some(failure) = failure else { continue };
                status = status.max(failure.status);
                if failure.status != Status::Unsolvable {
                    out.flush()?;
                    _ = failure.report();
                }
            }
            out.flush()
        })?;
    }
}

struct Reply {
    text: String,
    failure: Option<Failure>,
}

#[derive(Serialize)]
struct Numbered<T> {
    line: u64,
    #[serde(flatten)]
    rest: T,
}

impl Line {
    /// `None` for a line that asks nothing.
    fn reply(&self, setup: &Setup<'_>, json: bool) -> Option<Reply> {
        let (text, puzzle) = match input::decode(&self.bytes) {
            Err(failure) => (String::new(), Err(failure)),
            Ok(text) => match setup.read(&text) {
                Ok(puzzle) => (text, Ok(puzzle)),
                // Only now, since a puzzle may begin with a wall.
                Err(_) if asks_nothing(&text) => return None,
                Err(failure) => {
                    let puzzle = read_column(&text, setup).unwrap_or(Err(failure));
                    (text, puzzle)
                }
            },
        };
        let (answer, result) = match puzzle {
            Ok(Puzzle::Klotski(puzzle)) => {
                let solve = |buffers: &mut _| setup.klotski.solve_with(&puzzle.board, buffers);
                outcome(&puzzle, BUFFERS.with_borrow_mut(solve), setup, json)
            }
            Ok(Puzzle::Sliding(puzzle)) => {
                outcome(&puzzle, setup.sliding.solve(&puzzle.board), setup, json)
            }
            Err(failure) => (None, Err(failure)),
        };
        let shown = Vec::from_iter(text.trim_matches(' ').split('\t').map(printable)).join("\t");
        let text = match (answer, &result) {
            (Some(answer), _) => self.json(answer),
            (None, Err(Failure { status, message })) if json => {
                self.json(serde_json::json!({ "status": status, "error": message }))
            }
            (None, Ok(length)) => format!("{length}\t{shown}"),
            (None, Err(failure)) => format!("{}\t{shown}", <&str>::from(failure.status)),
        };
        let failure = result.err().map(|Failure { status, message }| Failure {
            status,
            message: format!("line {}: {message}", self.number),
        });
        Some(Reply { text, failure })
    }

    fn json(&self, rest: impl Serialize) -> String {
        serde_json::to_string(&Numbered { line: self.number, rest }).expect("all keys are strings")
    }
}

/// What may stand between the columns of a table. Of several on a line, the earliest here counts.
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// Whether `line` is blank, a comment, or the header of a table.
fn asks_nothing(line: &str) -> bool {
    let mut fields = line.split(DELIMITERS).map(|field| field.trim().trim_matches('"'));
    let is_heading = |field: &str| {
        ["grid", "layout", "start"].iter().any(|name| field.eq_ignore_ascii_case(name))
    };
    let first = line.split_whitespace().next().unwrap_or("");
    first == "#"
        || first.starts_with("//")
        || fields.clone().all(str::is_empty)
        || !line.contains('/') && fields.any(is_heading)
}

/// Reads the grid in a row of a table, such as `name<TAB>grid`. `None` if `line` is no such row.
fn read_column(line: &str, setup: &Setup<'_>) -> Option<Result<Puzzle, Failure>> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
    // What follows `layout;` is a goal or a rule, and a misspelt one must not pass for a column.
    if delimiter == ';' && line.split(';').next()?.contains('/') {
        return None;
    }
    let mut grids = line.split(delimiter).filter(|field| field.matches('/').count() > 1);
    Some(match (grids.next()?, grids.next()) {
        (grid, None) => setup.read(grid),
        _ => Err(Failure::bad_input(
            "several columns look like grids; keep one, or write LAYOUT; goal: GRID",
        )),
    })
}

/// The JSON, if it is wanted, and the length.
fn outcome<B: GridBoard>(
    puzzle: &Labelled<B>,
    result: Result<Solution<B>, SolveError>,
    setup: &Setup<'_>,
    json: bool,
) -> (Option<Answer>, Result<usize, Failure>) {
    let answer = json.then(|| Answer::new(puzzle, &result, setup.metric));
    (
        answer,
        result
            .map(|solution| solution.len())
            .map_err(|error| Failure::unsolved(error, setup.metric)),
    )
}
