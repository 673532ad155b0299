//! `exchange`. A solution may have billions of moves, so every form of it is streamed.

use std::io::{self, Write};

use huarongdao::{
    ExchangeBoard, ExchangeMove, ExchangeMoves, ExchangeRules, ExchangeSolver, Metric, Side,
    SolveError, Solver,
};

use crate::args::Exchange;
use crate::boards::paint;
use crate::failure::Failure;
use crate::json::Verdict;
use crate::output::{Output, counted, watch};
use crate::{input, picture};

/// A longer row is no help to the eye, so its moves are listed in place of its boards.
const LONGEST_SHOWN: usize = 80;

pub fn run(args: &Exchange, out: &mut Output) -> Result<(), Failure> {
    let row = Row::load(args)?;
    let solver = ExchangeSolver::new().memory_limit(args.memory.bytes());
    // An unsolvable row has no picture, and is reported below.
    if let Some(path) = &args.picture.svg
        && let solution = solver.solve(&row.board)
        && solution != Err(SolveError::Unsolvable)
    {
        let labels =
            ['A', 'B'].into_iter().zip(row.letters.map(|letter| char::from(letter).into()));
        picture::draw(&solution?, &labels.collect(), path, args.picture.sheet)?;
    }
    if args.solutions {
        let count = solver.count_solutions(&row.board)?;
        match args.json {
            true => writeln!(out, r#"{{"solutions":{count}}}"#)?,
            false => writeln!(out, "{count}")?,
        }
        return Ok((count > 0).ok_or(SolveError::Unsolvable)?);
    }
    if args.count {
        let length = solver.length(&row.board);
        match &length {
            _ if args.json => out.json(&Verdict::new(length.as_ref().copied(), Metric::Moves))?,
            Ok(length) => writeln!(out, "{length}")?,
            Err(_) => {}
        }
        return Ok(length.map(drop)?);
    }
    let moves = watch(solver.search(&row.board), Metric::Moves).into_moves();
    match &moves {
        _ if args.json => row.json(moves.as_ref(), args.positions, out)?,
        Ok(moves) if args.positions => {
            row.positions(moves.clone(), b' ', out)?;
            writeln!(out)?;
        }
        Ok(moves) => row.print(moves.clone(), out)?,
        Err(_) => {}
    }
    Ok(moves.map(drop)?)
}

/// A board, with the caller's letters for A and B.
struct Row {
    board: ExchangeBoard,
    letters: [u8; 2],
}

impl Row {
    fn load(args: &Exchange) -> Result<Self, Failure> {
        let &Exchange { backward, over_own, longest_jump, .. } = args;
        let Self { mut board, letters } = input::read(&args.row, Self::parse)?;
        if let Some(goal) = &args.goal {
            let goal = input::read(goal, Self::parse)?;
            board = board.with_goal(&goal.board).map_err(Failure::bad_input)?;
        }
        Ok(Self {
            board: board.with_rules(ExchangeRules { backward, over_own, longest_jump }),
            letters,
        })
    }

    fn parse(text: &str) -> Result<Self, Failure> {
        let board: ExchangeBoard = text.parse().map_err(Failure::bad_input)?;
        let mut letters = *b"AB";
        let written = text.bytes().filter(u8::is_ascii_alphabetic);
        for (&side, letter) in board.cells().iter().flatten().zip(written) {
            letters[side as usize] = letter.to_ascii_uppercase();
        }
        Ok(Self { board, letters })
    }

    fn letter(&self, side: Side) -> u8 {
        self.letters[side as usize]
    }

    /// Shows `visit` the start, and then the row after each move.
    fn boards(
        &self,
        moves: impl Iterator<Item = ExchangeMove>,
        mut visit: impl FnMut(usize, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let cells = self.board.cells().iter();
        let mut row = Vec::from_iter(cells.map(|cell| cell.map_or(b'.', |side| self.letter(side))));
        visit(0, &row)?;
        moves.zip(1..).try_for_each(|(step, played)| {
            row.swap(step.from(), step.to());
            visit(played, &row)
        })
    }

    fn print(&self, moves: ExchangeMoves, out: &mut Output) -> io::Result<()> {
        writeln!(out, "{}\n", counted(moves.remaining(), Metric::Moves))?;
        let length = self.board.cells().len();
        if length > LONGEST_SHOWN {
            let numerals = Numerals::new(length);
            return out.each(moves, |step, text| {
                text.push(self.letter(step.side()));
                text.extend_from_slice(b" from ");
                numerals.push(step.from(), text);
                text.extend_from_slice(b" to ");
                numerals.push(step.to(), text);
                text.push(b'\n');
            });
        }
        let abreast = ((out.width + 2) / (length + 2)).max(1);
        self.boards(moves, |played, row| {
            if played > 0 {
                out.write_all(if played % abreast == 0 { b"\n" } else { b"  " })?;
            }
            row.chunk_by(u8::eq).try_for_each(|run| {
                match self.letters.iter().position(|&letter| out.coloured && letter == run[0]) {
                    Some(side) => write!(out, "{0}{1}{0:#}", paint(side), run.escape_ascii()),
                    None => out.write_all(run),
                }
            })
        })?;
        writeln!(out)
    }

    /// Written by hand so as to stream. It holds only numbers, dots and ASCII letters.
    fn json(
        &self,
        moves: Result<&ExchangeMoves, &SolveError>,
        only_positions: bool,
        out: &mut Output,
    ) -> io::Result<()> {
        let verdict = Verdict::new(moves.map(ExchangeMoves::remaining), Metric::Moves);
        out.write_all(serde_json::to_string(&verdict)?.trim_end_matches('}').as_bytes())?;
        let moves = || moves.cloned().into_iter().flatten();
        if only_positions {
            write!(out, r#","positions":["#)?;
            self.positions(moves(), b',', out)?;
            return writeln!(out, "]}}");
        }
        write!(out, r#","moves":["#)?;
        for (played, step) in moves().enumerate() {
            let (comma, piece) = (if played > 0 { "," } else { "" }, step.side());
            let (label, from, to) = (char::from(self.letter(piece)), step.from(), step.to());
            write!(out, r#"{comma}{{"piece":"{piece}","label":"{label}","#)?;
            write!(out, r#""from":{from},"to":{to},"path":[{from},{to}]}}"#)?;
        }
        write!(out, r#"],"boards":[""#)?;
        self.boards(moves(), |played, row| {
            out.write_all(if played > 0 { br#"",""# } else { b"" })?;
            out.write_all(row)
        })?;
        writeln!(out, r#""]}}"#)
    }

    fn positions(
        &self,
        mut moves: impl Iterator<Item = ExchangeMove>,
        separator: u8,
        out: &mut Output,
    ) -> io::Result<()> {
        let Some(first) = moves.next() else { return Ok(()) };
        write!(out, "{}", first.from() + 1)?;
        let numerals = Numerals::new(self.board.cells().len());
        out.each(moves, |step, text| {
            text.push(separator);
            numerals.push(step.from(), text);
        })
    }
}

/// Each cell's number from 1, spelt once, since spelling it takes longer than finding a move.
/// A row that was read has at most seven digits of cells, which leaves a byte for their count.
struct Numerals(Vec<[u8; 8]>);

impl Numerals {
    fn new(cells: usize) -> Self {
        let spell = |number: usize| {
            let (digits, mut numeral) = (number.to_string(), [0; 8]);
            numeral[..digits.len()].copy_from_slice(digits.as_bytes());
            numeral[7] = digits.len() as u8;
            numeral
        };
        Self((1..=cells).map(spell).collect())
    }

    /// A copy of a fixed size is one instruction, so the excess is copied and then cut.
    #[inline]
    fn push(&self, cell: usize, text: &mut Vec<u8>) {
        let numeral = self.0[cell];
        let end = text.len() + usize::from(numeral[7]);
        text.extend_from_slice(&numeral);
        text.truncate(end);
    }
}
