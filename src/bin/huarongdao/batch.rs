//! `solve --batch`: a layout a line, on all cores, answered in order.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use huarongdao::{Buffers, GridBoard, Labelled, MAX_TEXT_LEN, Solution, SolveError, Solver};
use rayon::prelude::*;
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::input;
use crate::json::Answer;
use crate::output::{Output, printable, progress};
use crate::puzzle::{Puzzle, Setup};

/// The most lines, and so answers, in memory at once.
const CHUNK: usize = 1024;

/// A line that is too long is passed over, but one of this many bytes may never end.
const ENDLESS: usize = 16 * MAX_TEXT_LEN;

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

struct Line {
    number: u64,
    bytes: Vec<u8>,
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
    /// `None` for a blank line or a comment.
    fn reply(&self, setup: &Setup<'_>, json: bool) -> Option<Reply> {
        let text = input::decode(&self.bytes);
        let shown = printable(&text.as_deref().unwrap_or("").trim().replace('\t', " "));
        let is_comment = ["# ", "//"].iter().any(|mark| shown.starts_with(mark)) || shown == "#";
        let is_blank = text.is_ok() && shown.chars().all(|c| " ,;".contains(c));
        let (answer, result) = match text.and_then(|text| setup.read(&text)) {
            Ok(Puzzle::Klotski(puzzle)) => {
                let solve = |buffers: &mut _| setup.klotski.solve_with(&puzzle.board, buffers);
                outcome(&puzzle, BUFFERS.with_borrow_mut(solve), setup, json)
            }
            Ok(Puzzle::Sliding(puzzle)) => {
                outcome(&puzzle, setup.sliding.solve(&puzzle.board), setup, json)
            }
            // Only now, since a puzzle may begin with a wall.
            Err(_) if is_comment || is_blank => return None,
            Err(failure) => (None, Err(failure)),
        };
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

/// The JSON, if it is wanted, and the length.
fn outcome<B: GridBoard>(
    puzzle: &Labelled<B>,
    result: Result<Solution<B>, SolveError>,
    setup: &Setup<'_>,
    json: bool,
) -> (Option<Answer>, Result<usize, Failure>) {
    let answer = json.then(|| Answer::new(puzzle, &result, setup.metric));
    (answer, result.map(|solution| solution.len()).map_err(Failure::from))
}

/// Lines that end in LF, CR LF or CR.
struct Lines<R> {
    reader: BufReader<R>,
    number: u64,
    after_cr: bool,
    is_over: bool,
}

impl<R: Read> Lines<R> {
    fn new(source: R) -> Self {
        let reader = BufReader::with_capacity(1 << 16, source);
        Self { reader, number: 0, after_cr: false, is_over: false }
    }

    /// The lines at hand, so that a program that waits for each answer gets it. None at the end.
    fn chunk(&mut self) -> io::Result<Vec<Line>> {
        let mut chunk = Vec::new();
        while !self.is_over && chunk.len() < CHUNK {
            let bytes = self.line()?;
            self.number += 1;
            chunk.push(Line { number: self.number, bytes });
            if !self.reader.buffer().iter().skip(1).any(is_line_end) {
                break;
            }
        }
        Ok(chunk)
    }

    fn line(&mut self) -> io::Result<Vec<u8>> {
        if mem::take(&mut self.after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut line = Vec::new();
        while !self.is_over {
            let buffer = self.reader.fill_buf()?;
            let end = buffer.iter().position(is_line_end);
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.is_over = buffer.is_empty() || line.len() > ENDLESS;
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(line)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
