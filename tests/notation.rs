//! Layouts, goals and puzzles as people write them.

mod common;

use std::assert_matches;

use huarongdao::*;

const CLASSIC: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

fn board(text: &str) -> KlotskiBoard {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn labelled(text: &str) -> Labelled<KlotskiBoard> {
    text.parse().unwrap()
}

fn with_legend(text: &str, legend: &str) -> Result<KlotskiBoard, LayoutError> {
    Ok(Labelled::<KlotskiBoard>::read(text, Some(&legend.parse()?))?.board)
}

/// Checks every case before it fails, so that one run shows them all.
fn assert_all_read_as(expected: &str, texts: &[&str]) {
    let results = texts.iter().map(|text| (text, text.parse::<KlotskiBoard>()));
    let wrong: Vec<_> = results
        .filter(|(_, read)| *read != Ok(board(expected)))
        .map(|case| format!("{case:?}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn assert_all_refused<T: std::str::FromStr<Err = LayoutError> + std::fmt::Debug>(
    cases: &[(&str, &str)],
) {
    let results = cases
        .iter()
        .map(|(text, cause)| (text, cause, text.parse::<T>().map_err(|error| error.to_string())));
    let wrong = results
        .filter(|(_, cause, read)| !read.as_ref().is_err_and(|message| message.contains(*cause)));
    let wrong: Vec<_> = wrong.map(|case| format!("{case:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_forms_read_or_name_their_fault() {
    for line in include_str!("data/forms.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        if let Some(same) = case["same_as"].as_str() {
            assert_all_read_as(same, &[text]);
            let goal = "..../..../..../..../....";
            let puzzle = Labelled::<SlidingBoard>::read_with_goal(text, goal, None);
            assert_eq!(puzzle.err(), Some(LayoutError::EmptyGoal), "{text}");
        } else {
            let cause = case["message_names"].as_str().unwrap().split(": both").next().unwrap();
            assert_all_refused::<KlotskiBoard>(&[(text, cause)]);
        }
    }
}

#[test]
fn layouts_read_from_documents_code_and_spreadsheets() {
    assert_all_read_as(
        CLASSIC,
        &[
            "BAAC\rBAAC\rDEEF\rDGHF\rI..J",
            "BAAC\r\r\nBAAC\r\r\nDEEF\r\r\nDGHF\r\r\nI..J",
            "BAAC\n\nBAAC\nDEEF\nDGHF\nI..J",
            "\tBAAC\n\tBAAC\n\tDEEF\n\tDGHF\n\tI..J\n\t",
            "BAAC BAAC DEEF DGHF I..J",
            "BAAC;BAAC;DEEF;DGHF;I..J;",
            "第1关\n【2442】【2442】【2332】【2112】【1001】",
            "BAAC|BAAC|DEEF|DGHF|I--J",
            "BAAC,BAAC,DEEF,DGHF,I**J",
            "BAAC / BAAC / DEEF / DGHF / I00J/",
            "'BAAC/BAAC/DEEF/DGHF/I..J'",
            "“BAAC/BAAC/DEEF/DGHF/I..J”",
            "`BAAC/BAAC/DEEF/DGHF/I..J`",
            "\"BAAC\\nBAAC\\nDEEF\\nDGHF\\nI..J\"",
            "ＢＡＡＣ／ＢＡＡＣ／ＤＥＥＦ／ＤＧＨＦ／Ｉ．．Ｊ",
            "B\u{a0}A\u{a0}A\u{a0}C\nB\u{3000}A A C\nD E E F\nD G H F\nI · · J",
            "🟦🟥🟥🟩\n🟦🟥🟥🟩\n🟪🟧🟧🟫\n🟪🟨🟨🟫\n🟨⬜\u{fe0f}⬜\u{fe0f}🟨",
            "1002/1002/3445/3675/8..9",
            "1 0 0 2/1 0 0 2/3 4 4 5/3 6 7 5/8 -1 -1 9",
            "02 01 01 03/02 01 01 03/04 06 06 05/04 07 08 05/09 00 00 10",
            "^AA^/vAAv/^<>^/vSSv/S..S",
            // Titles and notes.
            "Easy\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "CLASSIC\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "LEVEL 1\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "横刀立马\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "横刀立马\n\n张曹曹赵\n张曹曹赵\n马关关黄\n马卒卒黄\n卒..卒",
            "横刀立马（81步）\n张曹曹赵\n张曹曹赵\n马关关黄\n马卒卒黄\n卒..卒",
            "Classic opening, level 1\nbaac\nbaac\ndeef\ndghf\ni..j",
            "Classic opening, level 1\n2 4 4 2\n2 4 4 2\n2 3 3 2\n2 1 1 2\n1 0 0 1",
            "Classic opening, level 1\nHAAIHAAIJBBKJNOKP@@Q",
            "Saved on 01/02/2027\nBAAC/BAAC/DEEF/DGHF/I..J",
            "Classic\n-------\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n\nIt takes 81 moves.\nSee https://example.com/a/b",
            "# Classic\n```text\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n```\nmoves: 81",
            "BAAC # top\nBAAC\n# the middle\nDEEF // general\nDGHF (soldiers)\nI..J <- exit",
            "> BAAC\n> BAAC\n> DEEF\n> DGHF\n> I..J",
            "layout:\n  - BAAC\n  - BAAC\n  - DEEF\n  - DGHF\n  - I..J",
            "// the classic layout\nCommonCode: 1A9BF0C\n",
            // Tables and boxes.
            "| B | A | A | C |\n|---|---|---|---|\n| B | A | A | C |\n| D | E | E | F |\n| D | G | H | F |\n| I | | | J |",
            "| | | | |\n|:-:|:-:|:-:|:-:|\n|B|A|A|C|\n|B|A|A|C|\n|D|E|E|F|\n|D|G|H|F|\n|I|||J|",
            "+----+\n|BAAC|\n|BAAC|\n|DEEF|\n|DGHF|\n|I..J|\n+----+",
            "┌─────────┐\n│ B A A C │\n│ B A A C │\n│ D E E F │\n│ D G H F │\n│ I . . J │\n└─────────┘",
            // Code.
            "let layout: [[u8; 4]; 5] = [\n    [2, 4, 4, 2], // top\n    [2, 4, 4, 2],\n    [2, 3, 3, 2],\n    [2, 1, 1, 2],\n    [1, 0, 0, 1],\n];",
            "int b[20] = {\n2,4,4,2,\n2,4,4,2,\n2,3,3,2,\n2,1,1,2,\n1,0,0,1\n};",
            "vec![vec![2,4,4,2], vec![2,4,4,2], vec![2,3,3,2], vec![2,1,1,2], vec![1,0,0,1]]",
            "np.array([(2,4,4,2), (2,4,4,2), (2,3,3,2), (2,1,1,2), (1,0,0,1)])",
            "[[2. 4. 4. 2.]\n [2. 4. 4. 2.]\n [2. 3. 3. 2.]\n [2. 1. 1. 2.]\n [1. 0. 0. 1.]]",
            "[2 4 4 2; 2 4 4 2; 2 3 3 2; 2 1 1 2; 1 0 0 1]",
            "[\n  'BAAC',\n  'BAAC',\n  'DEEF',\n  'DGHF',\n  'I..J',\n]",
            "[['B','A','A','C'],['B','A','A','C'],['D','E','E','F'],['D','G','H','F'],['I',' ',' ','J']]",
            "{\"grid\": \"BAAC/BAAC/DEEF/DGHF/I..J\"}",
            // Spreadsheets.
            "sep=;\n\"B\";\"A\";\"A\";\"C\"\nB;A;A;C\nD;E;E;F\nD;G;H;F\nI;\"\";\"\";J",
            "2.0,4.0,4.0,2.0\n2.0,4.0,4.0,2.0\n2.0,3.0,3.0,2.0\n2.0,1.0,1.0,2.0\n1.0,,,1.0",
            ",0,1,2,3\n0,2,4,4,2\n1,2,4,4,2\n2,2,3,3,2\n3,2,1,1,2\n4,1,0,0,1",
            "A,B,C,D\nB,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\nI,,,J",
            "Classic,,,,,\n,,,,,\n,B,A,A,C,\n,B,A,A,C,\n,D,E,E,F,\n,D,G,H,F,\n,I,,,J,\n,,,,,",
        ],
    );
    let open = "..../.AA./.AA./..../B...";
    assert_all_read_as(
        open,
        &[
            ",,,\n,A,A,\n,A,A,\n,,,\nB,,,",
            "\t\t\t\n\tA\tA\t\n\tA\tA\t\n\t\t\t\nB\t\t\t\n",
            "----/-AA-/-AA-/----/B---",
            "____/_AA_/_AA_/____/B___",
        ],
    );
}

#[test]
fn what_might_be_misread_is_refused() {
    assert_all_refused::<KlotskiBoard>(&[
        ("BAAC\nBAAC\nDEEF\nDGHF\nI..J\nKKLL", "6 rows, 5 expected"),
        ("KLMN\nBAAC\nBAAC\nDEEF\nDGHF\nI..J", "6 rows, 5 expected"),
        ("Easy\nBAAC\nBAAC\nDGHF\nI..J", "4 rows, 5 expected"),
        ("横刀立马\n2442\n2442\n2332\n1001", "4 rows, 5 expected"),
        ("BAAC/BAAC/DEEF/DGHF/I..J\t81\t90\t116", "row 5 has 11 cells, 4 expected"),
        ("BAAC\nBAAC\nDEEF\nDGHF\nI..J exit is here", "row 5 has 14 cells, 4 expected"),
        ("BAA\nBAAC\nDEEF\nDGHF\nI..J", "row 1 has 3 cells, 4 expected"),
        ("BAAC\nBAAC\nDEEF\nDGHF\nI  J", "row 5 has 2 cells, 4 expected"),
        ("BAACBAACDEEFDGHFI.J", "19 columns by 1 row; 4 by 5 expected"),
        ("BAAC/BAAC/DEEF/DGHF/I..J\nnext: BAAC/BAAC/DEEF/GHIJ/G..J", "10 rows"),
        ("BAAC/BAAC/DEEF/DGHF/I..J\ngoal: ..../..../..../AA../AA..", "a whole puzzle"),
        ("Baac/baac/deef/dghf/i..j", "B, at row 1 column 1, touches the same letter"),
        ("BAAC/BAAC/DEEF/DGHF/IxxJ", "x=empty"),
        ("BAAC/BAAC/DEEF/DGHF/IOOJ", "O=empty"),
        ("BAAC/BAAC/DEEF/DGHF/I.0J", "0=empty"),
        ("张曹曹赵/张曹曹赵/马关X黄/马卒卒黄/卒..卒", "卒 is at row 4 column 2 and again"),
        ("张曹曹赵/张曹曹赵/马关关黄/马关卒黄/卒..卒", "piece 关, at row 3 column 2"),
        ("张曹曹赵/张曹曹赵/马关关黄/马卒卒黄/X...", "卒"),
        ("^11^/v11v/^<2^/v22v/2002", "piece <, at row 3 column 2"),
        ("2442/2442/2332/2112/1002", "piece 2, at row 5 column 4"),
        ("3113/3113/3223/3443/4002", "piece 2, at row 5 column 4"),
        ("BAAC/BAAC/DEEF/DGHF/I.#J", "a wall at row 5 column 3"),
        ("B\0A\0A\0C\0", "U+0000"),
        ("2442/2442/2332/2?12/1001", "?, at row 4 column 2, is not in the legend"),
        ("BAAC/BAAC/DEEF/DGHF/I??J", "?=empty"),
        ("clasic", "clasic is neither"),
        ("start", "state the legend short-code"),
        ("test1", "state the legend short-code"),
        ("DEEC", "state the legend common-code"),
        ("1", "state the legend common-code"),
        ("1A9BF", "ambiguous"),
        (&" ".repeat(MAX_TEXT_LEN + 1), "over the limit"),
    ]);
}

#[test]
fn a_row_of_soldiers_is_no_title() {
    assert_all_read_as(
        "WXYZ/BAAC/BAAC/DGHF/I..J",
        &[
            "wxyz\nBAAC\nBAAC\nDGHF\nI..J",
            "Easy\nBAAC\nBAAC\nDghF\nI..J",
            "Easy/BAAC/BAAC/DGHF/I..J",
        ],
    );
    let stated = with_legend("Easy\nBAAC\nBAAC\nDGHF\nI..J", "pieces");
    assert_eq!(stated, Ok(board("WXYZ/BAAC/BAAC/DGHF/I..J")));
    assert_eq!(stated.as_ref().unwrap().to_string().parse(), stated);
}

#[test]
fn each_legend_that_an_ambiguity_offers_gives_the_layout_that_it_shows() {
    for text in [
        "3344/3344/1111/1111/1001",
        "3113/3113/0220/3443/3443",
        "0440/0440/0000/0000/1100",
        "BAAC/BAAC/DEEF/DGHF/IxxJ",
        "BAAC/BAAC/DEEF/DGHF/I.@J",
        "1A9BF",
    ] {
        let Err(LayoutError::Ambiguous { readings }) = text.parse::<KlotskiBoard>() else {
            panic!("{text}")
        };
        for (legend, grid) in *readings {
            assert_eq!(with_legend(text, &legend), Ok(board(&grid)));
        }
    }
}

#[test]
fn a_legend_states_any_symbols() {
    let legend = "S=soldier, V = Vertical, H=horizontal, C=square, e=empty";
    assert_eq!(with_legend("VCCV/VCCV/VHHV/VSSV/SeeS", legend), Ok(board(CLASSIC)));
    assert_matches!(
        with_legend("VCCV/VCCV/VHHV/VSSV/SeeZ", legend),
        Err(LayoutError::Symbol { .. })
    );
    assert_eq!(with_legend("BAAC/BAAC/DEEF/DSSF/I..J", "S=soldier"), Ok(board(CLASSIC)));
    assert_eq!(with_legend("1", "common-code"), Ok(board(".AA./.AA./..../..../....")));
    assert_all_refused::<Legend>(&[
        ("", "legend"),
        ("1=big", "`1=big`"),
        ("1=soldier,1=square", "`1=square`"),
    ]);
}

#[test]
fn digit_arrays_have_one_legend() {
    let rows = [[2, 4, 4, 2], [2, 4, 4, 2], [2, 3, 3, 2], [2, 1, 1, 2], [1, 0, 0, 1]];
    let mut flat: [u8; 20] = rows.as_flattened().try_into().unwrap();
    assert_eq!(board(CLASSIC).digits(), rows);
    assert_eq!(KlotskiBoard::try_from(rows).unwrap().to_string(), CLASSIC.replace('/', "\n"));
    assert_eq!(solve_min_moves(&flat).unwrap().len(), 81);
    flat[19] = 200;
    assert_eq!(
        solve_min_moves(&flat).unwrap_err().to_string(),
        "200, at row 5 column 4, is not in the legend"
    );
}

#[test]
fn pieces_keep_their_letters_and_labels() {
    assert_eq!(format!("{:#}", board("HAAIHAAIJBBKJNOKP@@Q")), "HAAI/HAAI/JBBK/JNOK/P..Q");
    assert_eq!(format!("{:#}", board("ZCCY/ZCCY/MGGH/MSSH/S..S")), "ZCCY/ZCCY/MGGH/MABH/D..E");
    let names = labelled(
        "张飞 曹操 曹操 赵云\n张飞 曹操 曹操 赵云\n马超 关羽 关羽 黄忠\n马超 卒 卒 黄忠\n卒 . . 卒",
    );
    assert_eq!(format!("{:#}", names.board), CLASSIC);
    assert_eq!((names.labels.get('A'), names.labels.get('J')), ("曹操".into(), "卒".into()));
    assert!(names.to_string().ends_with("马超 卒   卒   黄忠\n卒   .    .    卒"));
    assert_eq!(names.labels.cells(&names.board.grid())[4][1], (Tile::Empty, ".    ".into()));
    assert_eq!(format!("{:#}", labelled("2442/2442/2332/2112/1001")), CLASSIC);
}

#[test]
fn soldiers_that_meet_are_still_told_apart() {
    let mut pair = labelled("AA../AA../..../..../7.7.");
    pair.board.apply(&pair.board.move_to('B', Cell::new(4, 1)).unwrap()).unwrap();
    assert!(format!("{pair:#}").ends_with("/. 7B 7C ."));
    assert_eq!(board("AA../AA../..../..../.卒卒."), pair.board);
}

#[test]
fn a_label_may_have_a_space() {
    let read = labelled("Cao Cao,Cao Cao,,\nCao Cao,Cao Cao,,\n,,,\n,,,\n,,,B");
    assert_eq!(read.labels.get('A'), "Cao Cao");
    assert!(format!("{read:#}").starts_with("Cao_Cao Cao_Cao . ./"));
}

#[test]
fn goals_use_the_labels_of_the_layout() {
    let goal = |layout, text| {
        let Labelled { board, labels } = labelled(layout);
        labels
            .goal(text, &board.grid())
            .map_or_else(|error| error.to_string(), |goal| format!("{goal:#}"))
    };
    let (names, digits) =
        ("张曹曹赵/张曹曹赵/马关关黄/马卒卒黄/卒..卒", "3113/3113/3223/3443/4004");
    let expected = "..../.EE./..../AA../AA..";
    assert_eq!(goal(names, "..../.关关./..../曹曹../曹曹.."), expected);
    assert_eq!(goal(digits, "00000220000011001100"), expected);
    assert_eq!(goal(digits, expected), expected);
    assert_eq!(goal(CLASSIC, ",,,\n,E,E,\n,,,\nA,A,,\nA,A,,"), expected);
    assert!(goal(names, "卒.../..../..../..../....").starts_with("卒 stands for several"));
    assert!(goal(names, "关.../关.../..../..../....").starts_with("piece 关, at row 1"));
    assert!(goal(names, expected).starts_with("the goal names piece E"));
    assert!(goal(names, "..../.../..../曹曹../曹曹..").starts_with("in the goal, row 2 has 3"));
}

#[test]
fn a_file_holds_a_whole_puzzle() {
    let file = "Two rooms, level 1\n\n#####\n#AAB.\n#..B.\n\nGoal:\n.....\n.....\n...AA\nRails: yes // no turning\ndoors = 2,4; 1,4\n";
    let puzzle: SlidingBoard = file.parse().unwrap();
    let line = "#####/#AAB./#..B.; goal: ...../...../...AA; rails; doors: 1,4;2,4";
    assert_eq!(format!("{puzzle:#}"), line);
    assert_eq!(line.parse(), Ok(puzzle));
    let classic: SlidingBoard = "4WVE1".parse().unwrap();
    assert_eq!(format!("{classic:#}"), format!("{CLASSIC}; goal: ..../..../..../.AA./.AA."));
    assert_all_refused::<SlidingBoard>(&[
        ("AA./...", "3 columns by 2 rows"),
        ("AA./...\ngoal: .../.AA\nralis", "in the goal, row 3 has 5 cells"),
        ("AA./...\nwith rails\ngoal: .../.AA", "row 3 has 2 cells"),
        ("AA./...; goal: .../.AA; rails: maybe", "`rails: maybe`"),
        ("AA./...; goal: .../.AA; goal: .AA/...", "one `goal:`"),
        ("AA./...; goal: .../.AA; doors: 1", "the door `1`"),
        ("AA..../BB..B.; goal: ....AA/......", "B is at row 2 column 1 and again"),
    ]);
}

#[test]
fn the_goal_tells_a_lone_row_from_a_share_code() {
    let read = |layout, goal| {
        let puzzle = Labelled::<SlidingBoard>::read_with_goal(layout, goal, None).unwrap();
        format!("{:#}", puzzle.board.grid())
    };
    assert_eq!(read("12300", "00123"), "123..");
    assert_eq!(read("ABBCC", "A...."), "ABBCC");
    assert_eq!(read("4WVE1", "4...."), "4WVE1");
    assert_eq!(read("4WVE1", "..../..../..../AA../AA.."), CLASSIC);
    assert_eq!(read("HAAIHAAIJBBKJNOKP@@Q", "............AA..AA.."), "HAAI/HAAI/JBBK/JNOK/P..Q");
}

#[test]
fn a_grid_of_unknown_size_loses_no_row() {
    assert_all_refused::<Grid>(&[
        ("xyz\nAA..\nAA..\n....", "row 1 has 3 cells"),
        ("B CDE\nAA..\nAA..\n....", "row 1 has 2 cells"),
        ("AA..\nAA..\n....\nBCDE solved", "row 4 has 2 cells"),
        ("AA..\nAA..\n....\nBBCCDD", "row 4 has 6 cells"),
        ("10 10 .\n. . .", "10, at row 1 column 1"),
        (&".".repeat(33), "the limit is 32"),
    ]);
    for text in ["Easy/AA../AA..", "#AB/#../#..", "----/-AA-/----"] {
        assert_eq!(text.parse::<Grid>().unwrap().height(), 3);
    }
}

#[test]
fn the_largest_board_may_have_a_piece_on_every_cell() {
    let grid = |cell: fn(usize) -> String| {
        Vec::from_iter(
            (0..32)
                .map(|row| Vec::from_iter((0..32).map(|column| cell(32 * row + column))).join(" ")),
        )
        .join("\n")
    };
    let (layout, goal) =
        (grid(|cell| cell.to_string()), grid(|cell| if cell == 0 { "1023" } else { "0" }.into()));
    let puzzle = Labelled::<SlidingBoard>::read_with_goal(&layout, &goal, None).unwrap();
    assert_eq!(puzzle.board.pieces().len(), 1023);
    assert_eq!(puzzle.labels.get(puzzle.board.goal().pieces()[0].name()), "1023");
    for text in [puzzle.to_string(), puzzle.board.to_string()] {
        assert!(text.parse::<SlidingBoard>().unwrap().goal().pieces().len() == 1);
    }
}

#[test]
fn rush_hour_strings_read() {
    let expected = "..B.CC/..B.../AAB.../DDD..E/.....E/#....E; goal: ....../....../....AA/....../....../......; rails";
    for text in [
        "ooBoCCooBoooAABoooDDDooEoooooExooooE",
        "09 ..B.CC..B...AAB...DDD..E.....Ex....E 105\n",
        "..B.CC/..B.../AAB.../DDD..E/.....E/#....E",
    ] {
        assert_eq!(format!("{:#}", SlidingBoard::from_rush(text).unwrap()), expected);
    }
    for (start, cause) in [
        ("AA", "36 cells"),
        ("BBoooooo", "vehicle A"),
        ("AoooooAo", "vehicle A"),
        ("AABooooo", "piece B"),
    ] {
        let error = SlidingBoard::from_rush(&format!("{start}{}", "o".repeat(28))).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
