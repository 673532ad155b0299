//! The 4x5 board as a game uses it, and its state codes.

mod common;

use std::collections::BTreeSet;

use common::klotski::{CLASSIC, layouts};
use common::seeded;
use common::twin::{self, EXIT, Twin};
use huarongdao::{Board, Cell, KlotskiBoard, Metric, Move, MoveError, Shape};
use proptest::prelude::*;

fn board(grid: &str) -> KlotskiBoard {
    grid.parse().unwrap()
}

fn path(piece: char, cells: &[(u8, u8)]) -> Result<Move, MoveError> {
    Move::new(piece, cells.iter().map(|&(row, column)| Cell::new(row, column)))
}

/// The documented bit layout, worked out from the letters alone.
fn documented_code(grid: &str) -> u64 {
    let cells = twin::parse(grid).concat();
    let bits =
        (0..20).filter(|&at| cells[at] != '.' && !cells[..at].contains(&cells[at])).map(|at| {
            let (row, column) = (at / 4, at % 4);
            match (column < 3 && cells[at + 1] == cells[at], row < 4 && cells[at + 4] == cells[at])
            {
                (true, true) => 3 * row + column,
                (true, false) => 12 + 3 * row + column,
                (false, true) => 27 + 4 * row + column,
                (false, false) => 43 + 4 * row + column,
            }
        });
    bits.map(|bit| 1 << bit).sum()
}

#[test]
fn stored_codes_never_change() {
    assert_eq!(board(CLASSIC).code(), 0x4b00_0048_4808_0002);
    assert_eq!(format!("{:#}", KlotskiBoard::from_code(0x4b00_0048_4808_0002).unwrap()), CLASSIC);
    assert_eq!(board("..../..../..../..AA/..AA").code(), 1 << 11);
    assert_eq!(board("AA../AA../..../..../..BB").code(), 1 << 26 | 1);
    assert_eq!(board("AA../AA../..../...B/...B").code(), 1 << 42 | 1);
    assert_eq!(board("AA../AA../..../..../...B").code(), 1 << 62 | 1);
}

#[test]
fn invalid_codes_are_rejected() {
    let overlap = 1 | 1 << 48;
    for code in [0, 1 << 43, 1 | 1 << 11, 1 | 1 << 63, overlap, u64::MAX] {
        assert!(KlotskiBoard::from_code(code).is_err(), "{code:#x}");
    }
}

#[test]
fn illegal_moves_are_errors_and_change_nothing() {
    let mut played = board(CLASSIC);
    let mut error = |piece, cells: &[_]| played.apply(&path(piece, cells).unwrap()).unwrap_err();
    let at = Cell::new;
    assert_eq!(error('Z', &[(3, 1), (4, 1)]), MoveError::NotThere { piece: 'Z', at: at(3, 1) });
    assert_eq!(error('H', &[(3, 1), (4, 1)]), MoveError::NotThere { piece: 'H', at: at(3, 1) });
    assert_eq!(
        error('G', &[(3, 1), (3, 2), (4, 2)]),
        MoveError::Blocked { piece: 'G', at: at(3, 2) }
    );
    assert_eq!(error('J', &[(4, 3), (4, 4)]), MoveError::Blocked { piece: 'J', at: at(4, 4) });
    assert_eq!(error('I', &[(4, 0), (5, 0)]), MoveError::Blocked { piece: 'I', at: at(5, 0) });
    assert_eq!(format!("{played:#}"), CLASSIC);
    for broken in [&[][..], &[(3, 1)], &[(3, 1), (4, 2)], &[(3, 1), (4, 1), (3, 1)]] {
        assert_eq!(path('G', broken), Err(MoveError::BrokenPath));
    }
}

#[test]
fn a_board_is_small_and_tells_its_pieces() {
    let classic = board(CLASSIC);
    assert!(size_of_val(&classic) <= 32);
    assert_eq!(String::from_iter(classic.pieces().iter().map(|piece| piece.name())), "BACDEFGHIJ");
    assert_eq!(classic.piece_at(Cell::new(1, 2)), Some(('A', Shape::Square)));
    assert_eq!(classic.piece_at(Cell::new(3, 3)), Some(('F', Shape::Vertical)));
    assert_eq!(classic.piece_at(Cell::new(4, 1)), None);
    assert_eq!(classic.piece_at(Cell::new(9, 200)), None);
    assert_eq!(classic.move_to('G', Cell::new(4, 2)), path('G', &[(3, 1), (4, 1), (4, 2)]).ok());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn moves_agree_with_the_twin_and_undo(grid in layouts(0..=16)) {
        let (start, twin, rows) = (board(&grid), Twin::new(EXIT), twin::parse(&grid));
        prop_assert_eq!(start.is_solved(), twin.is_solved(&rows));
        for metric in Metric::ALL {
            let mut reached = BTreeSet::new();
            for step in start.legal_moves_in(metric) {
                let mut played = start;
                played.apply(&step)?;
                prop_assert!(reached.insert(twin::parse(&played.to_string())));
                played.undo(&step)?;
                prop_assert_eq!(&format!("{played:#}"), &grid);
            }
            prop_assert_eq!(reached, BTreeSet::from_iter(twin.successors(&rows, metric)));
        }
    }

    #[test]
    fn a_mirror_reverses_each_row(grid in layouts(0..=16)) {
        let mut rows = twin::parse(&grid);
        rows.iter_mut().for_each(|row| row.reverse());
        prop_assert_eq!(format!("{:#}", board(&grid).mirrored()), twin::print(&rows));
    }

    #[test]
    fn codes_are_as_documented_and_nothing_else_opens(grid in layouts(0..=16), bit in 0..64_u32) {
        let code = board(&grid).code();
        prop_assert_eq!(code, documented_code(&grid));
        prop_assert_eq!(KlotskiBoard::from_code(code), Ok(board(&grid)));
        if let Ok(other) = KlotskiBoard::from_code(code ^ (1_u64 << bit)) {
            prop_assert_eq!(documented_code(&other.to_string()), code ^ (1_u64 << bit));
        }
    }
}
