//! Exchange rows as text.

use huarongdao::{Board, ExchangeBoard, ExchangeMove, ExchangeRules, RowError, Side};

fn row(text: &str) -> ExchangeBoard {
    text.parse().unwrap()
}

#[test]
fn rows_read_as_people_write_them() {
    let forms =
        ["aa_bb", "WW*BB", "tt-Ff", "A A . B B", "W,W,_,B,B", "|T|T|_|F|F|", "A; A; .; B; B"];
    for text in forms.into_iter().chain(["\u{feff}AA.BB\r\n", "\tAA\u{3000}.\nBB "]) {
        assert_eq!(row(text).to_string(), "AA.BB", "{text}");
    }
    assert_eq!(row("A B A").to_string(), "ABA");
}

#[test]
fn errors_name_the_position() {
    for (text, message) in [
        (" ,\n", "the row is empty"),
        ("A A x", "'x' at position 5 is no piece (A/B, W/B or T/F) or gap (. _ * -)"),
        ("蛙.B", "'蛙' at position 1 is no piece (A/B, W/B or T/F) or gap (. _ * -)"),
        ("A.f", "'f' at position 3 does not go with 'A'; use A/B, W/B or T/F"),
        ("AB.W", "'W' at position 4 does not go with 'A'; use A/B, W/B or T/F"),
        ("B.T", "'T' at position 3 does not go with 'B'; use A/B, W/B or T/F"),
        (" AAA BBB\n", "the row has no gap; if the space at position 5 is one, write it as '.'"),
    ] {
        assert_eq!(text.parse::<ExchangeBoard>().unwrap_err().to_string(), message);
    }
    let goal = row("AA.B").with_goal(&row("A...BB")).unwrap_err();
    assert_eq!(goal.to_string(), "the goal has 1 A, 2 B and 3 empty, the row 2, 1 and 1");
    let step = row("AA.B").apply(&ExchangeMove::new(Side::A, 0, 2)).unwrap_err();
    assert_eq!(step.to_string(), "A from 1 to 3 is not a legal move");
}

#[test]
fn rows_have_a_longest_length() {
    assert!(ExchangeBoard::start(0, ExchangeBoard::MAX_LEN, 0).is_ok());
    assert_eq!(ExchangeBoard::start(usize::MAX, 1, usize::MAX), Err(RowError::TooLong));
}

#[test]
fn debug_shows_what_is_unusual() {
    assert_eq!(format!("{:?}", row("A.B").with_goal(&row("B.A")).unwrap()), "A.B");
    let rules = ExchangeRules { backward: true, ..ExchangeRules::STANDARD };
    let board = row("A.B").with_rules(rules).with_goal(&row(".BA")).unwrap();
    assert_eq!(format!("{board:?}"), format!("A.B to .BA under {rules:?}"));
}
