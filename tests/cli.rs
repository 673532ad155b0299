//! The `huarongdao` command, run as a user runs it.

#![cfg(feature = "cli")]

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use common::{count, rows};
use serde_json::{Value, json};

const CLASSIC: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
const DEAD: &str = "BAAC/BAAC/DEGF/DEHF/I..J";
const GENERALS: &str = "张曹曹赵/张曹曹赵/马关关黄/马卒卒黄/卒..卒";

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_huarongdao"));
    command.args(args).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn piped(args: &[&str], input: impl Read + Send) -> Run {
    let mut child = command(args).spawn().unwrap();
    let (mut input, mut stdin) = (input, child.stdin.take().unwrap());
    thread::scope(|scope| {
        // The command may stop reading early.
        scope.spawn(move || _ = std::io::copy(&mut input, &mut stdin));
        finish(child)
    })
}

fn run(args: &[&str]) -> Run {
    piped(args, std::io::empty())
}

/// The output of a command that must succeed and have nothing to complain of.
#[track_caller]
fn text(args: &[&str]) -> String {
    let Run { status, out, err } = run(args);
    assert_eq!((status, err.as_str()), (0, ""), "{args:?}");
    out
}

#[track_caller]
fn json(args: &[&str]) -> Value {
    let run = run(&[args, &["--json"]].concat());
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{args:?}: {run:?}"))
}

#[track_caller]
fn length(args: &[&str]) -> Option<usize> {
    json(args)["length"].as_u64().map(|length| length as usize)
}

#[track_caller]
fn assert_fails(run: Run, status: i32, cause: &str) {
    assert!(run.status == status && run.out.is_empty() && run.err.contains(cause), "{run:?}");
}

fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = format!("{}/cli-{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, contents).unwrap();
    path
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn people_get_the_count_and_boards_side_by_side() {
    let expected = "\
2 slides

start    1. A →   2. A ↓
....     ....     ....
....     ....     ....
AA..     .AA.     ....
AA..     .AA.     .AA.
C..B     C..B     CAAB
";
    assert_eq!(text(&["solve", "..../..../AA../AA../C..B", "--metric", "slides"]), expected);
    assert!(text(&["solve", "classic"]).starts_with("81 moves\n"));
}

#[test]
fn colour_comes_only_when_it_is_wanted() {
    let forced = command(&["solve", "classic"]).env("CLICOLOR_FORCE", "1").spawn().unwrap();
    assert!(finish(forced).out.contains("\u{1b}["));
    assert!(!text(&["solve", "classic"]).contains('\u{1b}'));
}

#[test]
fn each_move_in_json_leads_to_the_next_board() {
    for (metric, length) in [("moves", 81), ("slides", 90), ("steps", 116)] {
        let answer = json(&["solve", CLASSIC, "--metric", metric]);
        assert_eq!((&answer["length"], &answer["metric"]), (&json!(length), &json!(metric)));
        let boards: Vec<String> = serde_json::from_value(answer["boards"].clone()).unwrap();
        assert_eq!((boards.len(), boards[0].as_str()), (length + 1, CLASSIC));
        assert_eq!(boards[length].find('A'), Some(16));
        for (index, pair) in boards.array_windows::<2>().enumerate() {
            let step = &answer["moves"][index];
            let [from, to] = pair.each_ref().map(|board| {
                let at = board.find(step["piece"].as_str().unwrap()).unwrap();
                json!([at / 5, at % 5])
            });
            let path = step["path"].as_array().unwrap();
            assert_eq!([&step["from"], &step["to"]], [&from, &to]);
            assert_eq!([path.first(), path.last()], [Some(&from), Some(&to)]);
        }
    }
}

#[test]
fn labels_survive_and_stay_aligned() {
    let answer = json(&["solve", GENERALS]);
    assert_eq!(answer["boards"][0], GENERALS);
    assert_eq!([&answer["moves"][80]["piece"], &answer["moves"][80]["label"]], ["A", "曹"]);
    assert!(text(&["solve", GENERALS]).contains("\n卒 .  .  卒 "));
}

#[test]
fn every_built_in_layout_has_both_names() {
    let list = json(&["list"]);
    let named = Vec::from_iter(rows(include_str!("data/named.tsv")));
    assert_eq!((named.len(), text(&["list"]).lines().count()), (39, 39));
    for (index, row) in named.iter().enumerate() {
        let entry = &list[index];
        assert_eq!([&entry["name"], &entry["grid"]], [row[0], row[1]]);
        assert_eq!(entry["length"], json!(count(row[2])));
        for name in [row[0], entry["pinyin"].as_str().unwrap()] {
            assert_eq!(json(&["convert", name])["letters"], row[1]);
        }
    }
    assert_eq!(length(&["solve", "Heng Dao Li Ma"]), Some(81));
    assert_eq!(length(&["solve", "守口如瓶2"]), Some(99));
}

#[test]
fn the_forms_read_from_standard_input_or_name_their_fault() {
    for line in include_str!("data/forms.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let run = piped(&["solve", "-"], case["text"].as_str().unwrap().as_bytes());
        match case["message_names"].as_str() {
            Some(cause) if cause.starts_with("ambiguous") => assert_fails(run, 2, "--legend"),
            Some(cause) => assert_fails(run, 2, cause),
            None => assert!(run.out.starts_with(&format!("{} moves\n", case["moves"])), "{run:?}"),
        }
    }
}

#[test]
fn files_may_be_utf16() {
    let layout = file("utf16.txt", utf16(&GENERALS.replace('/', "\r\n")));
    let goal = file("goal.txt", utf16("..../..../..../曹曹../曹曹.."));
    assert_eq!(length(&["solve", &layout]), Some(81));
    assert_eq!(length(&["solve", &layout, "--goal", &goal]), Some(58));
    let batch = file("batch.txt", utf16("横刀立马\r\n指挥若定\r\n"));
    assert_eq!(text(&["solve", "--batch", &batch]), "81\t横刀立马\n70\t指挥若定\n");
}

#[test]
fn bad_input_exits_with_2_and_names_its_cause() {
    let latin1 = file("latin1.txt", b"caf\xe9\nBAAC/BAAC/DEEF/DGHF/I..J");
    let cases: &[(&[&str], &str)] = &[
        (&["solve", "clasic"], "did you mean classic?"),
        (&["solve", "nonesuch"], "`huarongdao list`"),
        (&["solve", "missing.txt"], "cannot read missing.txt: no such file"),
        (&["solve", "--batch", "missing"], "cannot read missing: no such file"),
        (&["solve", "classic", "--goal", "missing.txt"], "no such file"),
        (&["solve", &latin1], "not valid UTF-8"),
        (&["solve", "AAB/AAB/..."], "needs --goal"),
        (&["solve", "ooBoCCooBoooAABoooDDDooEoooooExooooE"], "needs --rush"),
        (&["solve", "classic", "--goal", "..../..../..../.ZZ./.ZZ."], "names piece Z"),
        (&["solve", "classic", "--doors", "9,9"], "counted from 0"),
        (&["solve", "--metrics", "steps", "classic"], "'--metrics'"),
        (&["exchange", "-AB", "--jsn"], "'--jsn'"),
        (&["solve", "classic", "--svg", "-"], "name a file"),
        (&["solve", "\u{1b}[2J"], "U+001B"),
        (&["exchange", "aa.aax"], "'x' at position 6"),
        (&["exchange", "row.txt"], "no such file"),
        (&["generate", "--moves", "94", "--pieces", "4,1,4"], "the maximum is 93"),
    ];
    for (args, cause) in cases {
        assert_fails(run(args), 2, cause);
    }
}

#[test]
fn endless_input_is_refused() {
    for args in [&["solve", "-"][..], &["exchange", "-"], &["solve", "--batch", "-"]] {
        let run = piped(args, std::io::repeat(b'A'));
        assert!(run.status == 2 && run.err.contains("over the limit"), "{args:?}");
    }
}

#[test]
fn no_solution_exits_with_1() {
    for args in [["solve", DEAD], ["hint", DEAD], ["exchange", "AB"]] {
        assert_fails(run(&args), 1, "unsolvable");
        let answer = json(&args);
        assert_eq!([&answer["status"], &answer["length"]], [&json!("unsolvable"), &json!(null)]);
    }
}

#[test]
fn a_limit_exits_with_3_and_tells_what_is_proven() {
    let args = ["solve", "classic", "--metric", "steps", "--memory-limit", "6KiB"];
    let answer = json(&args);
    assert_eq!(answer["status"], "limit");
    assert!((1..=116).contains(&answer["at_least"].as_u64().unwrap()));
    assert_fails(run(&args), 3, &format!("at least {} step", answer["at_least"]));
    assert_eq!(length(&["solve", "classic", "--memory-limit", "32KiB"]), Some(81));
    assert_fails(run(&["analyze", "classic", "--memory-limit", "6KiB"]), 3, "--memory-limit");
    assert_fails(run(&["exchange", "AAAAAAAA....BBBBBBBB", "--solutions"]), 3, "too many");
}

#[test]
fn a_closed_pipe_ends_a_stream_quietly() {
    // Ten billion moves, which cannot all be made before the first is printed.
    let row = file("row.txt", ["A", "B"].map(|side| side.repeat(100_000)).join("."));
    for args in [&["exchange", &row][..], &["exchange", &row, "--json"]] {
        let mut child = command(args).spawn().unwrap();
        let mut start = [0; 64];
        child.stdout.take().unwrap().read_exact(&mut start).unwrap();
        assert!(str::from_utf8(&start).unwrap().contains("10000200000"));
        let Run { status, err, .. } = finish(child);
        assert_eq!((status, err.as_str()), (0, ""));
    }
}

#[test]
fn goals_rails_and_doors_change_the_puzzle() {
    for row in rows(include_str!("data/edges.tsv")) {
        assert_eq!(length(&["solve", row[1], "--goal", row[2]]), count(row[3]), "{}", row[0]);
    }
    let corner = ["solve", "AAB/...", "--goal", ".AA/..."];
    assert_eq!(length(&corner), Some(2));
    assert_eq!(length(&[&corner[..], &["--doors=1,2"]].concat()), Some(3));
    assert_eq!(length(&["solve", "AA./...", "--goal", ".../.AA", "--rails"]), None);
    let puzzle = file("puzzle.txt", "AAB\n...\ngoal:\n.AA\n...\ndoors: 1,2\n");
    assert_eq!(length(&["solve", &puzzle]), Some(3));
    assert_eq!(length(&["solve", "--rush", "ooBoCCooBoooAABoooDDDooEoooooEoooooE"]), Some(9));
    assert_eq!(length(&["solve", "----/----/-AA-/-AA-/----"]), Some(1));
}

#[test]
fn a_batch_keeps_its_order_and_passes_bad_lines() {
    let input = format!("classic\n\n# a note\nBAAC/BAAC\r{DEAD}\r\n4WVE1");
    let run = piped(&["solve", "--batch", "-"], input.as_bytes());
    assert_eq!(run.out, format!("81\tclassic\nerror\tBAAC/BAAC\nunsolvable\t{DEAD}\n81\t4WVE1\n"));
    assert!(run.status == 2 && run.err.starts_with("huarongdao: line 4: 2 rows"), "{run:?}");

    let out = piped(&["solve", "--batch", "-", "--json"], input.as_bytes()).out;
    let answers = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let answers = Value::from_iter(answers.map(|answer| json!([answer["line"], answer["status"]])));
    assert_eq!(answers, json!([[1, "solved"], [4, "error"], [5, "unsolvable"], [6, "solved"]]));
}

#[test]
fn a_batch_may_be_a_table() {
    let table = include_str!("data/named.tsv");
    for delimiter in ["\t", ",", ";"] {
        let run = piped(&["solve", "--batch", "-"], table.replace('\t', delimiter).as_bytes());
        let expected = rows(table)
            .map(|row| format!("{}\t{}\n", row[2].replace('-', "unsolvable"), row.join(delimiter)));
        assert_eq!((run.status, run.out, run.err), (1, expected.collect(), String::new()));
    }
    // Four fields, as many as a row has cells.
    let line = format!("{CLASSIC}\t81\t90\t116\n");
    assert_eq!(piped(&["solve", "--batch", "-"], line.as_bytes()).out, format!("81\t{line}"));
}

#[test]
fn a_batch_drops_no_goal_and_no_rule() {
    for rest in ["\t..../..../..../..../.EE.", "; ralis", "; doors: 9,9"] {
        let run = piped(&["solve", "--batch", "-"], format!("{CLASSIC}{rest}").as_bytes());
        assert!(run.status == 2 && run.out.starts_with("error\t"), "{run:?}");
    }
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives() {
    let mut child = command(&["solve", "--batch", "-"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (name, moves) in [("classic", 81), ("指挥若定", 70)] {
        writeln!(child.stdin.as_ref().unwrap(), "{name}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), format!("{moves}\t{name}"));
    }
    assert_eq!(finish(child).status, 0);
}

#[test]
fn exchange_prints_each_form() {
    let rows = "15 moves AAA.BBB AA.ABBB AABA.BB AABAB.B AAB.BAB A.BABAB .ABABAB BA.ABAB BABA.AB \
                BABABA. BABAB.A BAB.BAA B.BABAA BB.ABAA BBBA.AA BBB.AAA";
    assert_eq!(Vec::from_iter(text(&["exchange", "AAA.BBB"]).split_whitespace()).join(" "), rows);
    assert_eq!(text(&["exchange", "ttt_fff", "--positions"]), "3 5 6 4 2 1 3 5 7 6 4 2 3 5 4\n");
    assert_eq!(text(&["exchange", "AA..BB", "--count"]), "12\n");
    assert_eq!(text(&["exchange", "AAAA...BBBB", "--solutions"]), "1505546495884957686\n");
    assert_eq!(json(&["exchange", "A.B", "--positions"])["positions"], json!([1, 3, 2]));
    let step = json!({"piece": "B", "label": "F", "from": 1, "to": 0, "path": [1, 0]});
    assert_eq!(
        json(&["exchange", "-F"]),
        json!({"status": "solved", "length": 1, "metric": "moves", "moves": [step], "boards": [".F", "F."]})
    );
}

#[test]
fn the_moves_of_a_long_row_replay() {
    let mut row = ["A", "B"].map(|side| side.repeat(120)).join(".").into_bytes();
    let start = String::from_utf8(row.clone()).unwrap();
    let (listed, positions) =
        (text(&["exchange", &start]), text(&["exchange", &start, "--positions"]));
    assert!(listed.starts_with("14640 moves\n\n"));
    for (line, position) in listed.lines().skip(2).zip(positions.split_whitespace()) {
        let (from, gap) = (position.parse::<usize>().unwrap(), row.iter().position(|&c| c == b'.'));
        let to = gap.unwrap() + 1;
        assert_eq!(line, format!("{} from {from} to {to}", char::from(row[from - 1])));
        row.swap(from - 1, to - 1);
    }
    assert!(row.into_iter().eq(start.bytes().rev()));
}

#[test]
fn exchange_takes_other_rules() {
    for row in rows(include_str!("data/exchange_variants.tsv")) {
        let mut args = vec!["exchange", row[0], "--goal", row[1], "--longest-jump", row[4]];
        args.extend((row[2] == "yes").then_some("--backward"));
        args.extend((row[3] == "yes").then_some("--over-own"));
        assert_eq!(length(&args), count(row[5]), "{row:?}");
    }
}

#[test]
fn what_convert_prints_reads_back() {
    let forms = json(&["convert", GENERALS]);
    assert_eq!([&forms["labels"], &forms["letters"]], [GENERALS, CLASSIC]);
    assert_eq!([&forms["common_code"], &forms["short_code"]], ["1A9BF0C", "4WVE1"]);

    let layout = "BBAA/CCAA/DEFG/HIJK/L..M";
    let (forms, printed) = (json(&["convert", layout]), text(&["convert", layout]));
    let form = |name: &str| forms[name].as_str().unwrap();
    assert!(forms.as_object().unwrap().keys().all(|name| printed.contains(form(name))));
    assert_fails(run(&["convert", form("digits")]), 2, "ambiguous");
    for args in [
        &["convert", form("digits"), "--legend", form("digits_legend")][..],
        &["convert", form("common_code")],
        &["convert", form("short_code"), "--legend", "short-code"],
        &["convert", form("state_code")],
        &["convert", form("state_code_decimal")],
    ] {
        assert_eq!(json(args), forms);
    }
}

#[test]
fn a_hint_lists_every_best_move() {
    let hint = json(&["hint", "classic"]);
    let best = hint["best_moves"].as_array().unwrap().iter();
    let mut best = Vec::from_iter(best.map(|step| format!("{}{}", step["label"], step["to"])));
    best.sort();
    assert_eq!(best.join(" "), r#""G"[4,1] "H"[4,2] "I"[4,1] "J"[4,2]"#);
    let near = text(&["hint", "..../..../.AA./.AA./...."]);
    assert!(near.starts_with("1 move left\nbest: A from row 3 column 2 to row 4 column 2\n"));
}

#[test]
fn an_analysis_counts_and_draws_the_positions() {
    let summary = json(&["analyze", "classic"]);
    assert_eq!([&summary["positions"], &summary["length"]], [25_955, 81]);
    for counts in [&summary["counts_from_start"], &summary["counts_from_goal"]] {
        let counts = counts.as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
        assert_eq!(counts.sum::<u64>(), 25_955);
    }
    assert!(text(&["analyze", "classic"]).starts_with("positions            25955\n"));
    // The 2x2 alone has 3 by 4 places, with 17 steps between them.
    let dot = text(&["analyze", "AA../AA../..../..../....", "--dot", "--metric", "steps"]);
    assert_eq!([" [label=", " -- "].map(|mark| dot.matches(mark).count()), [12, 17]);
}

#[test]
fn the_census_is_the_known_table() {
    let table = include_str!("data/census.tsv").lines().filter(|line| !line.starts_with('#'));
    let expected = table.map(|line| Vec::from_iter(line.split('\t').take(7)).join("\t") + "\n");
    assert_eq!(text(&["census"]), String::from_iter(expected));
}

#[test]
fn generated_levels_have_the_length_that_was_asked() {
    let generate = |seed| {
        text(&[
            "generate",
            "--moves=30",
            "--metric=slides",
            "--pieces=4,1,4",
            "--count=3",
            "--seed",
            seed,
        ])
    };
    let levels = generate("1");
    assert!(levels == generate("1") && levels != generate("2"));
    let solved = piped(&["solve", "--batch", "-", "--metric", "slides"], levels.as_bytes());
    assert_eq!(solved.out.matches("30\t").count(), 3, "{solved:?}");
}

#[test]
fn pictures_are_written_with_their_labels_as_text() {
    let (path, layout) =
        (file("picture.svg", ""), "<&> <&> . ./<&> <&> . ./. . . ./. . . ./. . . .");
    for (args, label) in [(["solve", layout], "<&>"), (["exchange", "TT.FF"], "T")] {
        for sheet in [&[][..], &["--sheet"]] {
            text(&[&args[..], &["--svg", &path], sheet].concat());
            let svg = fs::read_to_string(&path).unwrap();
            let picture = roxmltree::Document::parse(&svg).unwrap();
            assert!(picture.descendants().any(|node| node.text() == Some(label)));
            assert_eq!(svg.contains("<animateTransform"), sheet.is_empty());
        }
    }
}
