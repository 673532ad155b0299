//! The stored form of each type, which `docs/serde.md` describes and no release may change.
//!
//! No field is ever skipped, so that formats which do not describe themselves work too.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Board, Cell, ExchangeBoard, ExchangeMove, ExchangeRules, Grid, GridBoard, KlotskiBoard, Metric,
    Move, Side, SlidingBoard, Solution, Tile,
};

type Checked<T> = Result<T, Box<dyn core::error::Error>>;

/// Stores a type as a plain form, given the way there and the checked way back.
macro_rules! stored {
    ($type:ty as $form:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Checked<Self> = $read;
                read(Deserialize::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

stored!(Cell as [u8; 2], |at| [at.row, at.column], |[row, column]| Ok(Cell { row, column }));

stored!(Metric as String, Metric::to_string, |name| {
    let metric = Metric::ALL.into_iter().find(|metric| metric.to_string() == name);
    Ok(metric.ok_or("a metric is moves, slides or steps")?)
});

stored!(Side as char, |&side| ['A', 'B'][side as usize], |name| match name {
    'A' => Ok(Side::A),
    'B' => Ok(Side::B),
    _ => Err("a side is A or B".into()),
});

// The notation's reader guesses at what people mean. This one takes every name as it stands.
stored!(Grid as String, write_grid, |text| read_grid(&text));

fn write_grid(grid: &Grid) -> String {
    let mut text = String::new();
    for (cell, tile) in grid.tiles() {
        text.extend((cell.column == 0 && cell.row > 0).then_some('/'));
        match tile {
            Tile::Empty => text.push('.'),
            Tile::Wall => text.push('#'),
            Tile::Piece(name @ ('.' | '#' | '/' | '\\')) => text.extend(['\\', name]),
            Tile::Piece(name) => text.push(name),
        }
    }
    text
}

fn read_grid(text: &str) -> Checked<Grid> {
    (text.len() <= 5 * Grid::MAX_SIDE.pow(2)).ok_or("the grid is too large")?;
    let (mut symbols, mut tiles) = (text.chars(), Vec::new());
    while let Some(symbol) = symbols.next() {
        tiles.push(match symbol {
            '/' => None,
            '.' => Some(Tile::Empty),
            '#' => Some(Tile::Wall),
            '\\' => Some(Tile::Piece(symbols.next().ok_or("the grid ends in a backslash")?)),
            name => Some(Tile::Piece(name)),
        });
    }
    let width = tiles.iter().take_while(|tile| tile.is_some()).count();
    (tiles.split(Option::is_none).all(|row| row.len() == width)).ok_or("rows differ in length")?;
    Ok(Grid::new(width, tiles.into_iter().flatten().collect())?)
}

stored!(KlotskiBoard as Grid, KlotskiBoard::grid, |grid| {
    let board = KlotskiBoard::try_from(&grid)?;
    (board.grid() == grid).ok_or("each piece of a Huarong Dao layout needs an ASCII letter")?;
    Ok(board)
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "SlidingBoard", deny_unknown_fields)]
struct Puzzle {
    layout: Grid,
    goal: Grid,
    doors: Vec<Cell>,
    rails: bool,
}

stored!(
    SlidingBoard as Puzzle,
    |board| {
        let (doors, rails) = (board.doors().into(), board.has_rails());
        Puzzle { layout: board.grid(), goal: board.goal().clone(), doors, rails }
    },
    |Puzzle { layout, goal, doors, rails }| {
        let board = SlidingBoard::new(&layout, &goal)?.with_doors(doors)?;
        Ok(if rails { board.with_rails() } else { board })
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "ExchangeRules", deny_unknown_fields)]
struct Rules {
    backward: bool,
    over_own: bool,
    longest_jump: u64,
}

stored!(
    ExchangeRules as Rules,
    |&ExchangeRules { backward, over_own, longest_jump }| {
        Rules { backward, over_own, longest_jump: longest_jump as u64 }
    },
    |Rules { backward, over_own, longest_jump }| {
        // A jump too long for this CPU is longer than any row.
        let longest_jump = longest_jump.try_into().unwrap_or(usize::MAX);
        Ok(ExchangeRules { backward, over_own, longest_jump })
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "ExchangeBoard", deny_unknown_fields)]
struct Row {
    cells: String,
    goal: Option<String>,
    rules: ExchangeRules,
}

stored!(
    ExchangeBoard as Row,
    |board| {
        let goal = board.goal().and_then(|goal| ExchangeBoard::new(goal.iter().copied()).ok());
        let goal = goal.as_ref().map(ExchangeBoard::to_string);
        Row { cells: board.to_string(), goal, rules: board.rules() }
    },
    |Row { cells, goal, rules }| {
        let board = cells.parse::<ExchangeBoard>()?.with_rules(rules);
        let Some(goal) = goal else { return Ok(board) };
        Ok(board.with_goal(&goal.parse()?)?)
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Move", deny_unknown_fields)]
struct Slide {
    piece: char,
    path: Vec<Cell>,
}

stored!(Move as Slide, |step| Slide { piece: step.piece(), path: step.path().into() }, |step| {
    Ok(Move::new(step.piece, step.path)?)
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "ExchangeMove", deny_unknown_fields)]
struct Hop {
    side: Side,
    from: u32,
    to: u32,
}

stored!(
    ExchangeMove as Hop,
    |step| Hop { side: step.side(), from: step.from() as u32, to: step.to() as u32 },
    |Hop { side, from, to }| Ok(ExchangeMove::new(side, from as usize, to as usize))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution", deny_unknown_fields)]
struct Record<'a, B: Clone, M: Clone> {
    start: Cow<'a, B>,
    metric: Metric,
    moves: Cow<'a, [M]>,
}

impl<B: Board<Move: Serialize> + Serialize> Serialize for Solution<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, moves) = (Cow::Borrowed(self.start()), self.moves().into());
        Record { start, metric: self.metric(), moves }.serialize(serializer)
    }
}

/// The moves are replayed: each must be legal in its turn, and one unit of the metric.
impl<'de, B: Board<Move: Unit> + Deserialize<'de>> Deserialize<'de> for Solution<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Record::<B, B::Move> { start, metric, moves } = Record::deserialize(deserializer)?;
        let mut board = B::clone(&start);
        for (index, step) in moves.iter().enumerate() {
            let refuse = |why| de::Error::custom(format_args!("move {}: {why}", index + 1));
            step.is_unit_of(metric).ok_or_else(|| refuse(format!("not one unit of {metric}")))?;
            board.apply(step).map_err(|error| refuse(error.to_string()))?;
        }
        Ok(Self::new(start.into_owned(), moves.into_owned(), metric))
    }
}

/// A move that a metric can count.
pub trait Unit: de::DeserializeOwned {
    fn is_unit_of(&self, metric: Metric) -> bool;
}

impl Unit for Move {
    fn is_unit_of(&self, metric: Metric) -> bool {
        let (from, to, steps) = (self.from(), self.to(), self.path().len() - 1);
        let is_in_line = from.row == to.row || from.column == to.column;
        match metric {
            Metric::Moves => true,
            Metric::Slides => is_in_line && from.distance(to) == steps,
            Metric::Steps => steps == 1,
        }
    }
}

impl Unit for ExchangeMove {
    fn is_unit_of(&self, metric: Metric) -> bool {
        metric == Metric::Moves
    }
}
