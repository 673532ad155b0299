//! Whole puzzles as text: a layout of any size, its goal and its rules.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::readings::Rules;
use super::table::{Expected, Table};
use super::tokens::{tidy, uncommented, words};
use super::{Labelled, Labels, Legend};
use crate::{Cell, Grid, GridBoard, KlotskiBoard, LayoutError, SlidingBoard};

/// Reads doors written as `ROW,COLUMN;ROW,COLUMN`, counted from 0.
///
/// ```
/// use huarongdao::{Cell, parse_doors};
///
/// assert_eq!(parse_doors("6,2;6,3")?, [Cell::new(6, 2), Cell::new(6, 3)]);
/// # Ok::<(), huarongdao::LayoutError>(())
/// ```
///
/// # Errors
/// If a door is not two small numbers.
pub fn parse_doors(text: &str) -> Result<Vec<Cell>, LayoutError> {
    let cell = |door: &str| {
        let (row, column) = door.split_once(',')?;
        Some(Cell::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
    };
    let text = tidy(text)?;
    let doors = text.split(';').map(str::trim).filter(|door| !door.is_empty());
    doors
        .map(|door| cell(door).ok_or_else(|| LayoutError::DoorList { door: door.to_string() }))
        .collect()
}

#[derive(Clone, Copy)]
enum Keyword {
    Goal,
    Rails,
    Doors,
}

impl Keyword {
    /// The keyword that `text` starts with, and what follows it.
    fn starting(text: &str) -> Option<(Self, &str)> {
        let text = text.trim_start_matches([' ', '\t', '"']);
        let (word, rest) =
            text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let value = rest.trim_start_matches([' ', '"']).strip_prefix([':', '=']);
        let keyword = match word.to_ascii_lowercase().as_str() {
            "goal" if value.is_some() => Self::Goal,
            "rails" | "rail" => Self::Rails,
            "doors" | "door" => Self::Doors,
            _ => return None,
        };
        Some((keyword, value.unwrap_or(rest)))
    }
}

/// The parts of a whole puzzle. Each runs from its keyword, at the start of a line or after a `;`,
/// to the next.
#[derive(Default)]
pub(super) struct Sections<'a> {
    layout: &'a str,
    goal: Option<&'a str>,
    rails: bool,
    doors: Vec<Cell>,
}

impl<'a> Sections<'a> {
    /// Where each section after the layout starts, at its keyword.
    fn starts(text: &str) -> impl Iterator<Item = usize> {
        let lines = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((*end - line.len(), uncommented(line)))
        });
        let starts = lines.flat_map(|(start, line)| {
            core::iter::once(start)
                .chain(line.match_indices(';').map(move |(at, _)| start + at + 1))
        });
        starts.filter(|&start| Keyword::starting(&text[start..]).is_some())
    }

    /// `text`, unless it has a goal or a rule that reading it as a layout would lose.
    pub(super) fn layout_only(text: &str) -> Result<&str, LayoutError> {
        Self::starts(text).next().map_or(Ok(text), |_| Err(LayoutError::WholePuzzle))
    }

    fn of(text: &'a str) -> Result<Self, LayoutError> {
        let bounds: Vec<usize> =
            [0].into_iter().chain(Self::starts(text)).chain([text.len()]).collect();
        let mut parts = bounds.array_windows().map(|&[start, end]| &text[start..end]);
        // The `;` before a keyword belongs to neither section.
        let body = |part: &'a str| part.strip_suffix(';').unwrap_or(part);
        let mut sections = Self { layout: parts.next().map_or("", body), ..Self::default() };
        for part in parts.map(body) {
            let refuse =
                || LayoutError::Rule { line: part.trim().lines().next().unwrap_or("").to_string() };
            let (keyword, value) = Keyword::starting(part).ok_or_else(refuse)?;
            let setting = || {
                Vec::from_iter(value.lines().filter_map(|line| uncommented(line).split('#').next()))
                    .join(";")
            };
            match keyword {
                Keyword::Goal if sections.goal.is_none() => sections.goal = Some(value),
                Keyword::Goal => return Err(refuse()),
                Keyword::Doors => sections.doors.extend(parse_doors(&setting())?),
                Keyword::Rails => {
                    match String::from_iter(words(&setting().to_lowercase())).as_str() {
                        "" | "true" | "yes" => sections.rails = true,
                        "false" | "no" => sections.rails = false,
                        _ => return Err(refuse()),
                    }
                }
            }
        }
        Ok(sections)
    }
}

/// Reads a layout of any size, and its goal. Both are tidy.
fn read_layout_and_goal(
    text: &str,
    goal: &str,
    legend: Option<&Legend>,
    notes_below: bool,
) -> Result<Labelled<SlidingBoard>, LayoutError> {
    let with_goal = |(layout, labels): (Grid, Labels)| {
        let board = SlidingBoard::new(&layout, &labels.goal_in(goal, &layout, notes_below)?)?;
        Ok(Labelled { board, labels })
    };
    let find = |text| Table::find(text, Expected { size: None, notes_below });
    let table = find(text);
    let read = table.as_ref().map_err(Clone::clone).and_then(|table| {
        let reading = table.read(legend, Rules::Sliding)?;
        Ok(table.named(&reading, |_| true))
    });
    // The 4x5 board has more forms: codes, twenty cells on a line, a title as long as a row.
    // A word whose goal is as long is a row, and no code.
    let is_doubtful = |table: &Table<'_>| match table.size() {
        (4, 5) => false,
        (20, 1) => true,
        size @ (_, 1) => !find(goal).is_ok_and(|goal| goal.size() == size),
        _ => read.is_err(),
    };
    if table.as_ref().map_or(true, is_doubtful) {
        match Labelled::<KlotskiBoard>::read_tidy(text, legend, notes_below) {
            Ok(Labelled { board, labels }) => return with_goal((board.grid(), labels)),
            Err(
                error @ (LayoutError::Ambiguous { .. }
                | LayoutError::ShareCode { .. }
                | LayoutError::StateCode { .. }),
            ) => {
                return Err(error);
            }
            Err(_) => {}
        }
    }
    with_goal(read?)
}

impl Labelled<SlidingBoard> {
    /// Reads a whole puzzle: a layout, then `goal:` and its grid, `rails` and `doors:`, each on a
    /// line of its own or after a `;`. With no goal, the layout must be a Huarong Dao one.
    ///
    /// # Errors
    /// If a part is not valid, or the layout could be either of two.
    pub fn read(text: &str, legend: Option<&Legend>) -> Result<Self, LayoutError> {
        let text = tidy(text)?;
        let Sections { layout, goal, rails, doors } = Sections::of(&text)?;
        let Self { board, labels } = if let Some(goal) = goal {
            read_layout_and_goal(layout, goal, legend, false)?
        } else {
            let Labelled { board, labels } =
                Labelled::<KlotskiBoard>::read_tidy(layout, legend, layout.len() == text.len())?;
            let (name, _) = board
                .piece_at(board.position().anchors().square.cell())
                .ok_or(LayoutError::NoSquare)?;
            let exit = "..../..../..../.AA./.AA.".replace('A', &name.to_string()).parse()?;
            Self { board: SlidingBoard::new(&board.grid(), &exit)?, labels }
        };
        let board = board.with_doors(doors)?;
        Ok(Self { board: if rails { board.with_rails() } else { board }, labels })
    }

    /// Reads a layout of any size and, from another text, its goal.
    ///
    /// # Errors
    /// If either is not valid, or the layout could be either of two.
    pub fn read_with_goal(
        layout: &str,
        goal: &str,
        legend: Option<&Legend>,
    ) -> Result<Self, LayoutError> {
        read_layout_and_goal(Sections::layout_only(&tidy(layout)?)?, &tidy(goal)?, legend, true)
    }
}

impl SlidingBoard {
    fn write(&self, labels: &Labels, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = self.grid();
        let labels = labels.distinct_on(&layout);
        let (gap, before_grid) = if f.alternate() { ("; ", " ") } else { ("\n", "\n") };
        labels.write(&layout, f)?;
        write!(f, "{gap}goal:{before_grid}")?;
        labels.write(self.goal(), f)?;
        if self.has_rails() {
            write!(f, "{gap}rails")?;
        }
        for (index, Cell { row, column }) in self.doors().iter().enumerate() {
            match index {
                0 => write!(f, "{gap}doors: {row},{column}")?,
                _ => write!(f, ";{row},{column}")?,
            }
        }
        Ok(())
    }
}

impl FromStr for Labelled<SlidingBoard> {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        Self::read(text, None)
    }
}

/// As a [`SlidingBoard`], with its labels.
impl fmt::Display for Labelled<SlidingBoard> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.write(&self.labels, f)
    }
}

/// Reads a whole puzzle, as [`Labelled`] does.
///
/// ```
/// let board: huarongdao::SlidingBoard = "AA.B/...B; goal: ..../..AA; doors: 1,2".parse()?;
/// assert_eq!(board.to_string(), "AA.B\n...B\ngoal:\n....\n..AA\ndoors: 1,2");
/// # Ok::<(), huarongdao::LayoutError>(())
/// ```
impl FromStr for SlidingBoard {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        Ok(text.parse::<Labelled<Self>>()?.board)
    }
}

/// The whole puzzle with a row a line, or with `{:#}` on one line. For the layout alone, print its
/// [`grid`](GridBoard::grid).
impl fmt::Display for SlidingBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&Labels::default(), f)
    }
}
