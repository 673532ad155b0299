//! The exchange puzzle's solvers, against known answers and a plain search.

mod common;

use std::collections::{HashMap, HashSet};

use huarongdao::{
    Board, ExchangeBoard, ExchangeRules, ExchangeSolver, GreedySolver, Search, SolveError, Solver,
    solve_min_moves,
};
use proptest::prelude::*;

const STANDARD: ExchangeRules = ExchangeRules::STANDARD;

fn row(text: &str) -> ExchangeBoard {
    text.parse().unwrap()
}

fn every_row(len: u32) -> impl Iterator<Item = String> {
    let cell = |code: usize, at| ['A', 'B', '.'][code / 3usize.pow(at) % 3];
    (0..3usize.pow(len)).map(move |code| (0..len).map(|at| cell(code, at)).collect())
}

/// The rules on text, with nothing shared with the library.
fn plain_moves(row: &str, rules: ExchangeRules) -> Vec<(usize, usize)> {
    let row = row.as_bytes();
    let gaps = (0..row.len()).filter(|&to| row[to] == b'.');
    let all = gaps.flat_map(|to| (0..row.len()).map(move |from| (from, to)));
    all.filter(|&(from, to)| row[from] != b'.' && from.abs_diff(to) - 1 <= rules.longest_jump)
        .filter(|&(from, to)| rules.backward || (row[from] == b'A') == (from < to))
        .filter(|&(from, to)| {
            let passed = &row[from.min(to) + 1..from.max(to)];
            !passed.contains(&b'.') && (rules.over_own || !passed.contains(&row[from]))
        })
        .collect()
}

fn played(row: &str, (from, to): (usize, usize)) -> String {
    let mut row = row.as_bytes().to_vec();
    row.swap(from, to);
    String::from_utf8(row).unwrap()
}

fn usual_goal(row: &str) -> String {
    ["B", ".", "A"].map(|cell| cell.repeat(row.matches(cell).count())).concat()
}

/// The number of solutions under the standard rules, by trying everything.
fn plain_count(row: &str, known: &mut HashMap<String, u128>) -> u128 {
    if !known.contains_key(row) {
        let moves = plain_moves(row, STANDARD).into_iter();
        let onward: u128 = moves.map(|step| plain_count(&played(row, step), known)).sum();
        known.insert(row.into(), onward + u128::from(row == usual_goal(row)));
    }
    known[row]
}

/// Whether there is a solution under the standard rules, by trying all but jammed rows.
fn plain_solvable(row: &str, seen: &mut HashSet<String>) -> bool {
    let walled = format!("A{row}B");
    let jammed =
        walled.split("AAB").skip(1).any(|rest| rest.trim_start_matches("AB").starts_with('B'));
    let mut onward = plain_moves(row, STANDARD).into_iter().map(|step| played(row, step));
    row == usual_goal(row)
        || !jammed && seen.insert(row.into()) && onward.any(|next| plain_solvable(&next, seen))
}

/// The length and the number of the shortest solutions, a layer at a time.
fn plain_search(start: &str, goal: &str, rules: ExchangeRules) -> Option<(usize, u128)> {
    let mut seen = HashMap::new();
    let mut layer = HashMap::from([(start.to_string(), 1)]);
    let mut depth = 0;
    while !layer.contains_key(goal) {
        seen.extend(layer.clone());
        for (row, ways) in std::mem::take(&mut layer) {
            let rows = plain_moves(&row, rules).into_iter().map(|step| played(&row, step));
            for next in rows.filter(|next| !seen.contains_key(next)) {
                *layer.entry(next).or_default() += ways;
            }
        }
        depth += (!layer.is_empty()).then_some(1)?;
    }
    Some((depth, layer[goal]))
}

/// The length of the solver's solution, after a replay on text.
fn checked(
    solver: &impl Solver<Board = ExchangeBoard>,
    board: &ExchangeBoard,
    goal: &str,
) -> Option<usize> {
    let solution = match solver.solve(board) {
        Err(SolveError::Unsolvable) => return None,
        result => result.unwrap_or_else(|error| panic!("{board:?}: {error}")),
    };
    let mut text = board.to_string();
    for step in solution.moves() {
        let (from, to) = (step.from(), step.to());
        assert!(plain_moves(&text, board.rules()).contains(&(from, to)), "{board:?}: {step}");
        assert_eq!(text[from..=from], step.side().to_string());
        text = played(&text, (from, to));
    }
    assert_eq!(text, goal);
    Some(solution.len())
}

fn exact(text: &str) -> Option<usize> {
    let length = checked(&ExchangeSolver::new(), &row(text), &usual_goal(text));
    assert_eq!(ExchangeSolver::new().length(&row(text)).ok(), length.map(|n| n as u64), "{text}");
    length
}

/// Streams the whole solution through the board, and returns its length.
fn streamed(start: &ExchangeBoard) -> Result<u64, SolveError> {
    let mut board = start.clone();
    let moves = ExchangeSolver::new().moves(start)?;
    let length = moves.remaining();
    assert_eq!(moves.map(|step| board.apply(&step).unwrap()).count() as u64, length);
    assert!(board.is_solved(), "{start}");
    Ok(length)
}

#[test]
fn known_rows_have_their_lengths_and_counts() {
    let cases: Vec<_> = common::rows(include_str!("data/exchange_cases.tsv")).collect();
    assert_eq!(cases.len(), 279);
    for case in cases {
        assert_eq!(exact(case[0]), common::count(case[1]), "{case:?}");
        let count = ExchangeSolver::new().count_solutions(&row(case[0]));
        assert_eq!(count, Ok(case[2].parse().unwrap()), "{case:?}");
    }
}

#[test]
fn known_variants_have_their_lengths() {
    for case in common::rows(include_str!("data/exchange_variants.tsv")) {
        let (backward, over_own) = (case[2] == "yes", case[3] == "yes");
        let rules = ExchangeRules { backward, over_own, longest_jump: case[4].parse().unwrap() };
        let board = row(case[0]).with_rules(rules).with_goal(&row(case[1])).unwrap();
        assert_eq!(checked(&ExchangeSolver::new(), &board, case[1]), common::count(case[5]));
    }
}

#[test]
fn every_short_row_agrees_with_the_plain_search() {
    let mut known = HashMap::new();
    for text in (1..=10).flat_map(every_row) {
        let (count, board) = (plain_count(&text, &mut known), row(&text));
        match streamed(&board) {
            Ok(length) => assert_eq!(ExchangeSolver::new().length(&board), Ok(length)),
            Err(error) => assert_eq!((error, count), (SolveError::Unsolvable, 0), "{text}"),
        }
        if text.len() <= 8 || text.matches('.').count() == 1 {
            assert_eq!(ExchangeSolver::new().count_solutions(&board), Ok(count), "{text}");
            assert_eq!(exact(&text).is_some(), count > 0, "{text}");
        }
    }
}

/// Shelves on the slopes make the solver go back a long way.
#[test]
fn rows_with_shelves_agree_with_the_plain_search() {
    let mut unsolvable = 0;
    for shelves in 0..128 {
        let shelf = |level: u32| if shelves >> level & 1 == 1 { "BA" } else { "" };
        let left = [0, 1, 2, 3].map(|level| format!("A{}", shelf(level))).concat();
        let right = [4, 5, 6].map(|level| format!("{}B", shelf(level))).concat();
        let text = format!("{left}A..B{right}");
        // A solution is checked by replay, so only a refusal needs the search.
        if exact(&text).is_none() {
            assert!(!plain_solvable(&text, &mut HashSet::new()), "{text}");
            unsolvable += 1;
        }
    }
    assert!(unsolvable > 0);
    let left = "ABABAAABAABAABABAABABAABABAAAAABABAABAAAAA";
    assert!(
        exact(&format!("{left}....BBABABBBABABBBABBABBBBBABABBABBABABBABABABABABBBABAB")).is_some()
    );
}

#[test]
fn the_usual_start_is_solved_at_any_size() {
    let small = (0..12).flat_map(|a| (1..9).flat_map(move |g| (0..12).map(move |b| (a, g, b))));
    for (a, gaps, b) in small.chain([(100, 3, 100), (1000, 2, 999), (300, 300, 200)]) {
        let board = ExchangeBoard::start(a, gaps, b).unwrap();
        assert_eq!(streamed(&board), Ok((a * b + gaps * (a + b)) as u64));
    }
    let huge = ExchangeBoard::start(100_000, 100_000, 100_000).unwrap();
    assert_eq!(ExchangeSolver::new().length(&huge), Ok(30_000_000_000));
    assert_eq!(solve_min_moves(&huge), Err(SolveError::TooLong { moves: 30_000_000_000 }));
    let hills = row(&"A.B".repeat(100_000));
    assert_eq!(ExchangeSolver::new().length(&hills), Ok(15_000_150_000));
    assert_eq!(ExchangeSolver::new().length(&row("AB")), Err(SolveError::Unsolvable));
}

#[test]
fn a_long_game_gets_a_hint_anywhere_and_a_wrong_move_is_fatal() {
    let solver = ExchangeSolver::new();
    let mut board = ExchangeBoard::start(1000, 1, 1000).unwrap();
    let solution = GreedySolver::new().solve(&board).unwrap();
    let mut wrong_moves = 0;
    for (played, right) in solution.moves().iter().enumerate() {
        if played % 4001 == 1000 {
            assert_eq!(solver.length(&board), Ok((solution.len() - played) as u64));
            for wrong in board.legal_moves().iter().filter(|&step| step != right) {
                board.apply(wrong).unwrap();
                assert_eq!(solver.length(&board), Err(SolveError::Unsolvable));
                board.undo(wrong).unwrap();
                wrong_moves += 1;
            }
        }
        board.apply(right).unwrap();
    }
    assert!(wrong_moves > 200);
}

#[test]
fn counts_never_wrap() {
    let count = |a, g, b| ExchangeSolver::new().count_solutions(&ExchangeBoard::start(a, g, b)?);
    assert_eq!(count(10_000, 1, 10_000), Ok(2));
    // One A against n B has the Fibonacci number F(n + 2), and F(186) is the last that fits.
    assert_eq!(count(1, 1, 184), Ok(332_825_110_087_067_562_321_196_029_789_634_457_848));
    for (a, gaps, b) in [(1, 1, 185), (100, 3, 100), (10_000, 2, 10_000), (2, 40, 2), (9, 600, 9)] {
        assert_eq!(count(a, gaps, b), Err(SolveError::CountOverflow));
    }
}

#[test]
fn both_solvers_play_the_classic_game() {
    let expected = "AAA.BBB AA.ABBB AABA.BB AABAB.B AAB.BAB A.BABAB .ABABAB BA.ABAB BABA.AB \
        BABABA. BABAB.A BAB.BAA B.BABAA BB.ABAA BBBA.AA BBB.AAA";
    let start = row("AAA.BBB");
    for solution in [GreedySolver::new().solve(&start), solve_min_moves(&start)] {
        let solution = solution.unwrap();
        assert!(solution.boards().map(|board| board.to_string()).eq(expected.split(' ')));
        let positions = solution.moves().iter().map(|step| step.from() + 1);
        assert!(positions.eq([3, 5, 6, 4, 2, 1, 3, 5, 7, 6, 4, 2, 3, 5, 4]));
    }
}

#[test]
fn greedy_solves_every_start_with_one_gap() {
    for (a, b) in (0..25).flat_map(|a| (0..25).map(move |b| (a, b))) {
        let board = ExchangeBoard::start(a, 1, b).unwrap();
        let goal = usual_goal(&board.to_string());
        assert_eq!(checked(&GreedySolver::new(), &board, &goal), Some(a * b + a + b));
    }
}

/// The greedy rule, looking at the whole row for each move.
fn plain_greedy(mut row: String) -> Result<Vec<(usize, usize)>, SolveError> {
    let mut moves = Vec::new();
    while row != usual_goal(&row) {
        let doubtful = |from: usize, to: usize| {
            let cell = |at: usize| row.as_bytes().get(at);
            cell((2 * from).wrapping_sub(to)) == cell((2 * to).wrapping_sub(from))
        };
        let step = plain_moves(&row, STANDARD).into_iter().min_by_key(|&(from, to)| {
            let is_step = from.abs_diff(to) == 1;
            (is_step, is_step && doubtful(from, to), from)
        });
        let step = step.ok_or(SolveError::Stuck { after: moves.len() })?;
        row = played(&row, step);
        moves.push(step);
    }
    Ok(moves)
}

#[test]
fn greedy_follows_its_rule_and_is_only_ever_stuck() {
    let mut stuck_but_solvable = 0;
    for text in (1..=8).flat_map(every_row) {
        let moves = (GreedySolver::new().solve(&row(&text)))
            .map(|found| found.moves().iter().map(|step| (step.from(), step.to())).collect());
        stuck_but_solvable += usize::from(moves.is_err() && exact(&text).is_some());
        assert_eq!(moves, plain_greedy(text));
    }
    assert!(stuck_but_solvable > 0);
}

#[test]
fn slices_give_the_same_result_and_honest_progress() {
    let backward = ExchangeRules { backward: true, ..STANDARD };
    for board in
        [row("AAAA...BBBB"), row("AAB.ABB"), row("AAABBB.").with_rules(backward), row("B.A")]
    {
        let solver = ExchangeSolver::new();
        let whole = solver.solve(&board);
        let mut search = solver.search(&board);
        let mut last = search.advance(0);
        while !last.done {
            let progress = search.advance(3);
            assert!((1..=3).contains(&(progress.positions - last.positions)));
            assert!(progress.at_least >= last.at_least);
            last = progress;
        }
        assert_eq!(search.advance(1), last);
        assert!(whole.iter().all(|solution| solution.len() == last.at_least), "{board:?}");
        assert_eq!(search.finish(), whole);
    }
}

fn any_rules() -> impl Strategy<Value = ExchangeRules> {
    let jumps = prop::sample::select(vec![0, 1, 2, 3, usize::MAX]);
    (any::<[bool; 2]>(), jumps).prop_map(|([backward, over_own], longest_jump)| ExchangeRules {
        backward,
        over_own,
        longest_jump,
    })
}

fn row_and_goal() -> impl Strategy<Value = (String, String)> {
    "[AB.]{1,8}".prop_flat_map(|start: String| {
        let shuffled = Just(start.chars().collect::<Vec<_>>()).prop_shuffle();
        let goal = prop_oneof![Just(usual_goal(&start)), shuffled.prop_map(String::from_iter)];
        (Just(start), goal)
    })
}

proptest! {
    #![proptest_config(common::seeded(1000))]

    #[test]
    fn variants_agree_with_the_plain_search((start, goal) in row_and_goal(), rules in any_rules()) {
        let board = row(&start).with_rules(rules).with_goal(&row(&goal)).unwrap();
        let (solver, plain) = (ExchangeSolver::new(), plain_search(&start, &goal, rules));
        prop_assert_eq!(checked(&solver, &board, &goal), plain.map(|(length, _)| length));
        prop_assert_eq!(solver.count_solutions(&board), Ok(plain.map_or(0, |(_, count)| count)));
        if let Ok(solution) = GreedySolver::new().solve(&board) {
            prop_assert!(solution.boards().last().unwrap().is_solved());
        }
    }

    #[test]
    fn boards_allow_exactly_the_plain_moves(text in "[AB.]{1,12}", rules in any_rules()) {
        let (start, plain) = (row(&text).with_rules(rules), plain_moves(&text, rules));
        let legal = start.legal_moves();
        prop_assert!(legal.iter().map(|step| (step.from(), step.to())).eq(plain));
        let cells = || (0..=text.len()).chain([usize::MAX]);
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            for side in [huarongdao::Side::A, huarongdao::Side::B] {
                let (step, mut board) = (huarongdao::ExchangeMove::new(side, from, to), start.clone());
                prop_assert_eq!(board.apply(&step).is_ok(), legal.contains(&step));
                if legal.contains(&step) {
                    board.undo(&step).unwrap();
                } else if board.undo(&step).is_ok() {
                    board.apply(&step).unwrap();
                }
                prop_assert_eq!(&board, &start);
            }
        }
    }

    /// Uniform rows of this length are nearly all jammed, so these are built from pieces that are not.
    #[test]
    fn longer_rows_agree_with_the_plain_search(text in r"(A|B|AB|BA){0,3}(A?\.B?(A|B|AB|BA){0,2}){2,3}") {
        prop_assume!(text.len() <= 15);
        prop_assert_eq!(exact(&text).is_some(), plain_count(&text, &mut HashMap::new()) > 0);
    }
}
