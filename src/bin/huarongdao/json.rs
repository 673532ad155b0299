//! The JSON of a sliding puzzle's solution. Programs rely on it: `docs/cli.md` gives the format.

use huarongdao::{Cell, GridBoard, Labelled, Labels, Metric, Move, Solution, SolveError};
use serde::Serialize;

use crate::failure::{Failure, Status};

/// How a search ended.
#[derive(Serialize)]
pub struct Verdict {
    pub status: Status,
    pub length: Option<u64>,
    metric: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
}

impl Verdict {
    pub fn new(length: Result<u64, &SolveError>, metric: Metric) -> Self {
        Self {
            status: length
                .map_or_else(|error| Failure::from(error.clone()).status, |_| Status::Solved),
            length: length.ok(),
            metric: metric.to_string(),
            at_least: match length {
                Err(&SolveError::MemoryLimit { at_least }) => Some(at_least),
                _ => None,
            },
        }
    }
}

#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    verdict: Verdict,
    moves: Vec<Step>,
    boards: Vec<String>,
}

impl Answer {
    pub fn new<B: GridBoard>(
        Labelled { board, labels }: &Labelled<B>,
        result: &Result<Solution<B>, SolveError>,
        metric: Metric,
    ) -> Self {
        let (moves, boards) = match result {
            Ok(solution) => (
                solution.moves().iter().map(|step| Step::new(step, labels)).collect(),
                solution.boards().map(|board| one_line(&board, labels)).collect(),
            ),
            Err(_) => (Vec::new(), vec![one_line(board, labels)]),
        };
        let length = result.as_ref().map(|solution| solution.len() as u64);
        Self { verdict: Verdict::new(length, metric), moves, boards }
    }
}

/// A move. Cells are `[row, column]`, counted from 0.
#[derive(Serialize)]
pub struct Step {
    piece: char,
    label: String,
    from: [u8; 2],
    to: [u8; 2],
    path: Vec<[u8; 2]>,
}

impl Step {
    pub fn new(step: &Move, labels: &Labels) -> Self {
        let pair = |cell: Cell| [cell.row, cell.column];
        Self {
            piece: step.piece(),
            label: labels.get(step.piece()),
            from: pair(step.from()),
            to: pair(step.to()),
            path: step.path().iter().copied().map(pair).collect(),
        }
    }
}

/// The rows joined by `/`.
pub fn one_line(board: &impl GridBoard, labels: &Labels) -> String {
    format!("{:#}", labels.show(&board.grid()))
}
