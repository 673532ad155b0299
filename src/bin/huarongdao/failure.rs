//! What went wrong, as a message and an exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use huarongdao::{LayoutError, Metric, SolveError};
use serde::Serialize;

use crate::output::{counted, printable};

/// The exit status, and the `status` of JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Status {
    Solved = 0,
    Unsolvable = 1,
    BadInput = 2,
    Limit = 3,
}

impl From<Status> for &str {
    fn from(status: Status) -> Self {
        ["solved", "unsolvable", "error", "limit"][status as usize]
    }
}

pub struct Failure {
    pub status: Status,
    /// Empty if there is nothing more to say.
    pub message: String,
}

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Self { status: Status::BadInput, message: message.to_string() }
    }

    /// As `from`, but counts in the search's own metric.
    pub fn unsolved(error: SolveError, metric: Metric) -> Self {
        let (status, message) = match error {
            SolveError::BadLayout(error) => return error.into(),
            SolveError::BadRow(error) => return Self::bad_input(error),
            SolveError::Unsolvable => (Status::Unsolvable, format!("unsolvable: {error}")),
            SolveError::MemoryLimit { at_least } => {
                let proven =
                    format!("any solution takes at least {}", counted(at_least as u64, metric));
                (Status::Limit, format!("out of memory; {proven}; try a higher --memory-limit"))
            }
            SolveError::TooLong { moves } => {
                (Status::Limit, format!("too large to draw: {moves} moves"))
            }
            _ => (Status::Limit, error.to_string()),
        };
        Self { status, message }
    }

    /// Prints the message on standard error.
    pub fn report(self) -> ExitCode {
        if !self.message.is_empty() {
            // With standard error closed, there is nowhere left to complain.
            _ = writeln!(io::stderr(), "huarongdao: {}", printable(&self.message));
        }
        ExitCode::from(self.status as u8)
    }
}

/// An error in writing to standard output. A reader that has seen enough is not one.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self { status: Status::Solved, message: String::new() },
            _ => Self::bad_input(format_args!("cannot write the output: {error}")),
        }
    }
}

/// Adds the option that mends the error, which the library knows nothing of.
impl From<LayoutError> for Failure {
    fn from(error: LayoutError) -> Self {
        let advice = match error {
            LayoutError::Ambiguous { .. }
            | LayoutError::UnlikelyCode { .. }
            | LayoutError::Case { .. } => " with --legend",
            LayoutError::Size { columns: 36, rows: 1 }
            | LayoutError::TooLarge { columns: 36, rows: 1 } => "; Rush Hour needs --rush",
            LayoutError::Door { .. } => "; doors are written with rows and columns counted from 0",
            LayoutError::Size { .. } | LayoutError::Wall { .. } => "; any other board needs --goal",
            _ => "",
        };
        Self::bad_input(format_args!("{error}{advice}"))
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self::unsolved(error, Metric::Moves)
    }
}
