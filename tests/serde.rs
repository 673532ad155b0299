//! The stored formats. A pinned text or byte string here must never change.

#![cfg(feature = "serde")]

mod common;

use std::fmt::Debug;

use huarongdao::*;
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

const KLOTSKI: &str = r#"{"start":".zz./.zz./.q../.q../....","metric":"moves","moves":[{"piece":"q","path":[[2,1],[2,0]]},{"piece":"z","path":[[0,1],[1,1],[2,1],[3,1]]}]}"#;
const SLIDING: &str = r#"{"start":{"layout":".曹曹B#/...B#","goal":"曹曹.../.....","doors":[[0,0]],"rails":true},"metric":"steps","moves":[{"piece":"曹","path":[[0,1],[0,0]]}]}"#;
const EXCHANGE: &str = r#"{"start":{"cells":"AA.","goal":"A.A","rules":{"backward":true,"over_own":false,"longest_jump":2}},"metric":"moves","moves":[{"side":"A","from":1,"to":2}]}"#;

/// Compares `Debug` text as well, since boards that differ only in their names are equal.
fn round_trip<T: Serialize + DeserializeOwned + Debug + Eq>(value: &T) {
    let json = serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap();
    let binary = postcard::from_bytes::<T>(&postcard::to_vec(value).unwrap()).unwrap();
    for read in [json, binary] {
        assert_eq!((&read, format!("{read:?}")), (value, format!("{value:?}")));
    }
}

fn pinned<T: Serialize + DeserializeOwned + Debug + Eq>(json: &str, bytes: &[u8]) -> T {
    let value = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(postcard::to_vec(&value).unwrap(), bytes);
    round_trip(&value);
    value
}

fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn formats_are_pinned() {
    let bytes = b"\x18.zz./.zz./.q../.q../....\x05moves\x02\x01q\x02\x02\x01\x02\0\
        \x01z\x04\0\x01\x01\x01\x02\x01\x03\x01";
    let klotski: Solution<KlotskiBoard> = pinned(KLOTSKI, bytes);
    assert_eq!(klotski.moves()[1].to(), KlotskiBoard::EXIT);

    let bytes = "\x0f.曹曹B#/...B#\x0f曹曹.../.....\x01\0\0\x01\x05steps\x01\x03曹\x02\0\x01\0\0"
        .as_bytes();
    let sliding: Solution<SlidingBoard> = pinned(SLIDING, bytes);
    assert!(sliding.start().has_rails() && sliding.boards().last().unwrap().is_solved());

    let bytes = b"\x03AA.\x01\x03A.A\x01\0\x02\x05moves\x01\x01A\x01\x02";
    let exchange: Solution<ExchangeBoard> = pinned(EXCHANGE, bytes);
    assert_eq!(exchange.moves(), [ExchangeMove::new(Side::A, 1, 2)]);

    assert_eq!(pinned::<Cell>("[3,1]", b"\x03\x01"), Cell::new(3, 1));
    assert_eq!(pinned::<Metric>(r#""slides""#, b"\x06slides"), Metric::Slides);
    assert_eq!(pinned::<Side>(r#""B""#, b"\x01B"), Side::B);
    let grid: Grid = pinned(r#""\\.\\#./\\/\\\\#""#, b"\x0b\\.\\#./\\/\\\\#");
    assert_eq!(String::from_iter(grid.pieces().iter().map(Piece::name)), r".#/\");
}

#[test]
fn what_the_solvers_find_round_trips() {
    let classic: KlotskiBoard = "bZZc/bZZc/dEEf/dGHf/I..J".parse().unwrap();
    for metric in Metric::ALL {
        let solver = KlotskiSolver::new().metric(metric);
        round_trip(&solver.solve(&classic).unwrap());
        let elsewhere = solver.goal("..../..../..../ZZ../ZZ..".parse().unwrap());
        round_trip(&elsewhere.solve(&classic).unwrap());
        let puzzle = "AAB/A../#..; goal: .../.AA/.A.".parse().unwrap();
        round_trip(&SlidingSolver::new().metric(metric).solve(&puzzle).unwrap());
    }
    let row = ExchangeBoard::start(3, 1, 3).unwrap();
    round_trip(&solve_min_moves(&row).unwrap());
    let rules = ExchangeRules { backward: true, over_own: true, longest_jump: usize::MAX };
    round_trip(&solve_min_moves(&row.with_rules(rules)).unwrap());
}

#[test]
fn a_refusal_names_its_cause() {
    let check = |refusal: fn(&str) -> String, json: &str, edits: &[(&str, &str, &str)]| {
        for (old, new, cause) in edits {
            let message = refusal(&json.replacen(old, new, 1));
            assert!(message.contains(cause), "{old} as {new}: {message}");
        }
    };
    let long = "q".repeat(1 << 20);
    let klotski = [
        ("[2,0]]", "[2,2]]", "move 2: piece z cannot move to row 2 column 2"),
        ("[2,0]]", "[4,0]]", "one neighbour at a time"),
        ("[[2,1],[2,0]]", "[]", "one neighbour at a time"),
        ("[[2,1],[2,0]]", "[[255,255],[255,254]]", "move 1: piece q is not at"),
        (r#""moves","#, r#""steps","#, "move 2: not one unit of steps"),
        (r#""moves","#, r#""leaps","#, "a metric is"),
        (".q../.q..", ".1../.1..", "ASCII letter"),
        (".zz./.zz.", "..../....", "no 2x2"),
        ("/....", "/...", "rows differ"),
        ("/....", r"/...\\", "backslash"),
        ("/....", &long, "too large"),
    ];
    check(refusal::<Solution<KlotskiBoard>>, KLOTSKI, &klotski);
    let slides = [
        ("[2,0]]", "[2,0],[3,0]]", "move 1: not one unit of slides"),
        ("[2,0]]", "[2,0],[2,1],[2,0]]", "move 1: not one unit of slides"),
    ];
    let json = KLOTSKI.replacen("moves", "slides", 1);
    check(refusal::<Solution<KlotskiBoard>>, &json, &slides);
    let sliding = [
        ("[[0,0]]", "[[0,4]]", "the door at"),
        ("[0,1],[0,0]", "[0,1],[1,1]", "move 1: piece 曹 cannot move"),
        ("曹曹.../", "曹..../", "another shape"),
        ("rails", "rail", "unknown field"),
    ];
    check(refusal::<Solution<SlidingBoard>>, SLIDING, &sliding);
    let exchange = [
        ("A.A", "A.B", "the goal has"),
        (r#""from":1"#, r#""from":0"#, "move 1: A from 1 to 3 is not a legal move"),
        (r#""to":2"#, r#""to":4294967295"#, "not a legal move"),
        (r#""side":"A""#, r#""side":"C""#, "a side is"),
        ("moves", "steps", "not one unit of steps"),
    ];
    check(refusal::<Solution<ExchangeBoard>>, EXCHANGE, &exchange);
}

#[test]
fn a_claimed_length_is_not_trusted() {
    let endless_path = b"\x01q\xff\xff\xff\xff\x0f\0\0";
    assert!(postcard::from_bytes::<Move>(endless_path).is_err());
}

/// Changes some bytes of a stored solution. Whatever still reads must play to its end.
fn survives<B: Board>(json: &str, damage: &[(usize, u8)])
where
    Solution<B>: Serialize + DeserializeOwned,
{
    let solution: Solution<B> = serde_json::from_str(json).unwrap();
    let mut bytes = postcard::to_vec(&solution).unwrap();
    let len = bytes.len();
    damage.iter().for_each(|&(at, byte)| bytes[at % len] = byte);
    if let Ok(read) = postcard::from_bytes::<Solution<B>>(&bytes) {
        assert_eq!(read.boards().count(), read.len() + 1);
    }
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn any_grid_round_trips(width in 1..4_usize, names in r"([.#/\\ 0_\n空]|(?s:.)){6}", walls: u8) {
        let tile = |(name, at): (char, u8)| match walls >> at & 7 {
            0 => Tile::Empty,
            1 => Tile::Wall,
            _ => Tile::Piece(name),
        };
        let grid = Grid::new(width, names.chars().zip(0_u8..).map(tile).collect()).unwrap();
        round_trip(&grid);
    }

    #[test]
    fn damage_never_panics(
        damage in prop::collection::vec((0..256_usize, prop_oneof![0..6_u8, any::<u8>()]), 1..3),
    ) {
        survives::<KlotskiBoard>(KLOTSKI, &damage);
        survives::<SlidingBoard>(SLIDING, &damage);
        survives::<ExchangeBoard>(EXCHANGE, &damage);
    }
}
