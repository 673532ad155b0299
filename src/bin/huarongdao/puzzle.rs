//! A sliding puzzle, read as the options say.

use std::path::Path;

use huarongdao::{
    Cell, KlotskiBoard, KlotskiSolver, Labelled, Labels, LayoutError, Metric, SlidingBoard,
    SlidingSolver, parse_doors,
};

use crate::args::PuzzleOptions;
use crate::failure::Failure;
use crate::input;

pub enum Puzzle {
    /// A 4x5 layout with the usual goal and rules.
    Klotski(Labelled<KlotskiBoard>),
    Sliding(Labelled<SlidingBoard>),
}

/// The options, checked once for any number of layouts.
pub struct Setup<'a> {
    options: &'a PuzzleOptions,
    goal: Option<String>,
    doors: Vec<Cell>,
    pub metric: Metric,
    pub klotski: KlotskiSolver,
    pub sliding: SlidingSolver,
}

impl<'a> Setup<'a> {
    pub fn new(options: &'a PuzzleOptions) -> Result<Self, Failure> {
        let (metric, bytes) = (options.metric.metric, options.memory.bytes());
        Ok(Self {
            options,
            goal: options.goal.as_deref().map(goal_text).transpose()?,
            doors: parse_doors(&options.doors.join(";"))?,
            metric,
            klotski: KlotskiSolver::new().metric(metric).memory_limit(bytes),
            sliding: SlidingSolver::new().metric(metric).memory_limit(bytes),
        })
    }

    /// Reads a layout, a built-in name, a file or standard input.
    pub fn load(&self, argument: &Path) -> Result<Puzzle, Failure> {
        input::read(argument, |text| self.read(text))
    }

    /// Reads a layout or a built-in name.
    pub fn read(&self, text: &str) -> Result<Puzzle, Failure> {
        input::named(text, |text| self.parse(text))
    }

    fn parse(&self, text: &str) -> Result<Puzzle, LayoutError> {
        let &PuzzleOptions { rush, rails, .. } = self.options;
        let legend = self.options.legend.legend.as_ref();
        let Labelled { board, labels } = match &self.goal {
            Some(goal) => Labelled::<SlidingBoard>::read_with_goal(text, goal, legend)?,
            None if rush => {
                Labelled { board: SlidingBoard::from_rush(text)?, labels: Labels::default() }
            }
            None if rails || !self.doors.is_empty() => {
                Labelled::<SlidingBoard>::read(text, legend)?
            }
            None => match Labelled::<KlotskiBoard>::read(text, legend) {
                Err(LayoutError::WholePuzzle) => Labelled::<SlidingBoard>::read(text, legend)?,
                layout => return layout.map(Puzzle::Klotski),
            },
        };
        let board = board.with_doors(self.doors.iter().copied())?;
        Ok(Puzzle::Sliding(Labelled {
            board: if rails { board.with_rails() } else { board },
            labels,
        }))
    }
}

/// A goal is parsed later, beside its layout, so only its looks can tell a missing file here.
fn goal_text(argument: &Path) -> Result<String, Failure> {
    input::read(argument, |text| match argument == text && input::looks_like_path(text) {
        true => Err(LayoutError::EmptyGoal.into()),
        false => Ok(text.to_owned()),
    })
}
