//! Share codes against an enumeration, and the parser against random text.

mod common;

use huarongdao::*;
use proptest::prelude::*;
use proptest::sample::select;

/// Calls `visit` with each way to finish a CommonCode, in ascending order.
fn enumerate(covered: u32, empties: u32, code: u64, bits: u32, visit: &mut impl FnMut(u64)) {
    let cell = covered.trailing_ones();
    if cell == 20 {
        if empties >= 2 {
            visit(code << bits);
        }
        return;
    }
    for (entry, piece) in [0b1, 0b11, 0b1_0001, 0b1].into_iter().enumerate() {
        let inside = !(entry == 1 && cell % 4 == 3 || entry == 2 && cell >= 16);
        if inside && covered & piece << cell == 0 {
            let (empties, code) = (empties + u32::from(entry == 0), code << 2 | entry as u64);
            enumerate(covered | piece << cell, empties, code, bits - 2, visit);
        }
    }
}

fn short_code(rank: u32) -> String {
    let digit =
        |place: u32| b"123456789ABCDEFGHJKMNPQRSTUVWXYZ"[(rank >> (5 * place) & 31) as usize];
    (0..5).rev().map(|place| char::from(digit(place))).collect()
}

#[test]
fn a_short_code_is_the_rank_of_a_common_code() {
    let mut rank = 0;
    for head in (0..15).filter(|head| head % 4 < 3) {
        let mut is_first = true;
        enumerate(0x33 << head, 0, head, 32, &mut |code| {
            if std::mem::take(&mut is_first) || rank % 2003 == 0 || rank == 29_334_497 {
                let board: KlotskiBoard = format!("{code:09X}").parse().unwrap();
                assert_eq!(format!("{:0<9}", board.common_code().unwrap()), format!("{code:09X}"));
                assert_eq!(board.short_code(), Some(short_code(rank)));
                assert_eq!(KlotskiBoard::from_short_code(&short_code(rank)), Ok(board));
            }
            rank += 1;
        });
    }
    assert_eq!(rank, 29_334_498);
    assert!(KlotskiBoard::from_short_code(&short_code(rank)).is_err());
}

#[test]
fn known_codes_are_pinned() {
    for (common, short) in [("1A9BF0C", "4WVE1"), ("4FEA134", "AXCZN"), ("000000000", "11111")] {
        let board: KlotskiBoard = common.parse().unwrap();
        assert_eq!(
            (board.common_code(), board.short_code()),
            (Some(common.into()), Some(short.into()))
        );
        assert_eq!(KlotskiBoard::from_short_code(&short.to_lowercase()), Ok(board));
    }
    // A 2x2 over the edge, bits left over, one empty cell, ten digits, a sign.
    for code in ["3A9BF0C", "1A9BF0C01", "1A9BF3C", "1A9BF0C000", "+A9BF0C", ""] {
        assert!(KlotskiBoard::from_common_code(code).is_err(), "{code}");
    }
    let crowded: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/IK.J".parse().unwrap();
    assert_eq!((crowded.common_code(), crowded.short_code()), (None, None));
}

/// Only numbers of up to nine digits can also be share codes.
#[test]
fn a_decimal_state_code_is_never_read_as_another_layout() {
    let legend = "state-code".parse().unwrap();
    let with_one_square = (0..1 << 18).flat_map(|rest| (0..12).map(move |at| rest << 12 | 1 << at));
    for board in with_one_square.filter_map(|code| KlotskiBoard::from_code(code).ok()) {
        let text = board.code().to_string();
        assert_eq!(Labelled::<KlotskiBoard>::read(&text, Some(&legend)).unwrap().board, board);
        match text.parse::<KlotskiBoard>() {
            Err(LayoutError::Ambiguous { .. } | LayoutError::UnlikelyCode { .. }) => {}
            read => assert_eq!(read, Ok(board), "{text}"),
        }
    }
    assert_eq!("5404319863290724354".parse::<KlotskiBoard>(), "1A9BF0C".parse());
}

fn boards() -> impl Strategy<Value = KlotskiBoard> {
    (0..29_334_498u32).prop_map(|rank| KlotskiBoard::from_short_code(&short_code(rank)).unwrap())
}

const SCRAPS: &[&str] = &[
    "A",
    "B",
    "b",
    "x",
    "v",
    "^",
    "<",
    ">",
    "0",
    "1",
    "2",
    "3",
    "4",
    "10",
    "2.0",
    ".",
    "-",
    "@",
    "#",
    "# ",
    "卒",
    "曹操",
    "空",
    "\u{301}",
    "\u{feff}",
    "│",
    "⬜",
    " ",
    "\t",
    "\n",
    "\r",
    "/",
    "//",
    ",",
    ";",
    "|",
    "[",
    "]",
    "(",
    "\"",
    "'",
    "=",
    ":",
    "+",
    "```",
    "title ",
    "goal:",
    "; rails",
    "doors=0,0",
];

/// Valid texts of several forms, with a few slips.
fn damaged() -> impl Strategy<Value = String> {
    let forms = (boards(), 0..6).prop_map(|(board, form)| match form {
        0 => board.to_string(),
        1 => format!("{:?}", board.digits()),
        2 => format!("{board:#}").replace('A', "曹").replace(['B', 'C'], "卒"),
        3 => board.to_string().replace('.', "").replace("", ","),
        4 => format!("{board:#}; goal: {board:#}"),
        _ => "#AAB\n#A.B\ngoal:\n.AA.\n.A..".into(),
    });
    let slips = prop::collection::vec((0..60usize, 0..2usize, select(SCRAPS)), 0..4);
    (forms, slips).prop_map(|(text, slips)| {
        let mut text: Vec<char> = text.chars().collect();
        for (at, replaced, scrap) in slips {
            text.splice(at.min(text.len())..(at + replaced).min(text.len()), scrap.chars());
        }
        text.into_iter().collect()
    })
}

fn texts() -> impl Strategy<Value = String> {
    let scraps = prop::collection::vec(select(SCRAPS), 0..30).prop_map(|scraps| scraps.concat());
    prop_oneof![4 => damaged(), 2 => scraps, 1 => any::<String>()]
}

proptest! {
    #![proptest_config(common::seeded(10_000))]

    #[test]
    fn whatever_reads_prints_and_reads_back(text in texts()) {
        if let Ok(read) = text.parse::<Labelled<KlotskiBoard>>() {
            for printed in [format!("{read:#}"), read.board.to_string()] {
                prop_assert_eq!(printed.parse(), Ok(read.board), "{}", printed);
            }
        }
        if let Ok(Labelled { board, labels }) = text.parse::<Labelled<SlidingBoard>>() {
            let labelled = Labelled { board: board.clone(), labels };
            for printed in [format!("{labelled:#}"), labelled.to_string(), board.to_string()] {
                let again = printed.parse::<SlidingBoard>().map(|again| again.pieces().len());
                prop_assert_eq!(again, Ok(board.pieces().len()), "{}", printed);
            }
            prop_assert_eq!(format!("{board:#}").parse(), Ok(board));
        }
        if let Ok(grid) = text.parse::<Grid>() {
            prop_assert_eq!(format!("{grid:#}").parse(), Ok(grid));
        }
        let _ = (SlidingBoard::from_rush(&text), text.parse::<Legend>(), parse_doors(&text));
    }

    #[test]
    fn every_form_of_a_board_reads_as_it_or_as_ambiguous(board in boards()) {
        prop_assert_eq!(KlotskiBoard::try_from(board.digits()), Ok(board));
        for sure in [board.to_string(), board.common_code().unwrap(), format!("{:#x}", board.code())] {
            prop_assert_eq!(sure.parse(), Ok(board));
        }
        let digits = |legend: [u8; 5]| format!("{:?}", board.digits().map(|row| row.map(|digit| legend[usize::from(digit)])));
        let legends = [[0, 1, 2, 3, 4], [0, 1, 3, 2, 4], [0, 4, 3, 2, 1]];
        for text in legends.map(digits).into_iter().chain(board.short_code()) {
            match text.parse::<KlotskiBoard>() {
                Err(LayoutError::Ambiguous { .. }) => {}
                read => prop_assert_eq!(read, Ok(board), "{}", text),
            }
        }
    }
}
