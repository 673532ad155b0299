//! The pictures, read back with an XML parser.

#![cfg(feature = "svg")]

use huarongdao::*;
use roxmltree::{Document, Node};

const CLASSIC: &str =
    "张飞 曹操 曹操 赵云/张飞 曹操 曹操 赵云/马超 关羽 关羽 黄忠/马超 卒 卒 黄忠/卒 . . 卒";
const RING: &str = "AAA.B./A.A.../AAA.../#.....; goal: ....../...AAA/...A.A/...AAA; doors: 3,4";

type Point = (i32, i32);

fn pictures<B: svg::Drawable>(solution: &Solution<B>, labels: &Labels) -> [String; 2] {
    let animation = svg::animation(solution, labels).unwrap().to_string();
    [animation, svg::sheet(solution, labels).unwrap().to_string()]
}

fn classic() -> (Solution<KlotskiBoard>, Labels) {
    let Labelled::<KlotskiBoard> { board, labels } = CLASSIC.parse().unwrap();
    (solve_min_moves(&board).unwrap(), labels)
}

fn row(each: usize) -> Solution<ExchangeBoard> {
    solve_min_moves(&ExchangeBoard::start(each, 1, each).unwrap()).unwrap()
}

fn all<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |node| node.has_tag_name(tag))
}

fn text(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
}

fn points(list: &str, between: char, within: char) -> Vec<Point> {
    let pairs = list.trim().split(between).map(|point| point.split_once(within).unwrap());
    pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}

/// Each stretch that a piece travels in an animation, in order of time: its label and how far.
fn legs(animation: &str) -> Vec<(String, Point)> {
    let document = Document::parse(animation).unwrap();
    let mut legs = Vec::new();
    for track in all(document.root(), "animateTransform") {
        let values = points(track.attribute("values").unwrap(), ';', ' ');
        let times = track.attribute("keyTimes").unwrap().split(';');
        let times = Vec::from_iter(times.map(|time| time.parse::<f64>().unwrap()));
        // A browser ignores an animation that breaks any of these rules.
        assert!(times.len() == values.len() && times.is_sorted());
        assert_eq!((times[0], times[times.len() - 1]), (0.0, 1.0));
        match track.attribute("calcMode").unwrap() {
            "discrete" => continue,
            "linear" => {}
            _ => assert_eq!(
                track.attribute("keySplines").unwrap().split(';').count() + 1,
                times.len()
            ),
        }
        for (&[from, to], &[start, end]) in values.array_windows().zip(times.array_windows()) {
            let label = text(track.parent().unwrap());
            legs.extend((from != to).then_some((
                start,
                end,
                label,
                (to.0 - from.0, to.1 - from.1),
            )));
        }
    }
    legs.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(legs.array_windows().all(|[a, b]| a.1 <= b.0), "two pieces move at once");
    legs.into_iter().map(|(.., label, way)| (label, way)).collect()
}

fn follows_the_paths<B: svg::Drawable + GridBoard>(solution: &Solution<B>, labels: &Labels) {
    let [animation, sheet] = pictures(solution, labels);
    let drawn = legs(&animation).into_iter().flat_map(|(label, (x, y))| {
        vec![(label, (x.signum(), y.signum())); (x + y).unsigned_abs() as usize / 60]
    });
    let apart = |a: u8, b: u8| i32::from(b) - i32::from(a);
    let way = |a: Cell, b: Cell| (apart(a.column, b.column), apart(a.row, b.row));
    let played = solution.moves().iter().flat_map(|step| {
        step.path().array_windows().map(|&[a, b]| (labels.get(step.piece()), way(a, b)))
    });
    assert_eq!(Vec::from_iter(drawn), Vec::from_iter(played));

    let sheet = Document::parse(&sheet).unwrap();
    let arrows = all(sheet.root(), "polyline").map(|arrow| {
        let path = points(arrow.attribute("points").unwrap(), ' ', ',');
        let (from, to) = (path[0], path[path.len() - 1]);
        ((to.0 - from.0) / 60, (to.1 - from.1) / 60)
    });
    assert!(arrows.eq(solution.moves().iter().map(|step| way(step.from(), step.to()))));
}

#[test]
fn the_classic_picture_is_up_to_date() {
    let (solution, labels) = classic();
    let [animation, _] = pictures(&solution, &labels);
    let fresh = concat!(env!("CARGO_TARGET_TMPDIR"), "/classic.svg");
    std::fs::write(fresh, &animation).unwrap();
    let committed = include_str!("../docs/classic.svg");
    assert!(animation.lines().eq(committed.lines()), "copy {fresh} to docs/classic.svg");
    assert!(animation.len() < 16 << 10);
}

#[test]
fn pieces_follow_their_paths_in_turn() {
    let (solution, labels) = classic();
    follows_the_paths(&solution, &labels);
    for metric in Metric::ALL {
        let solution = SlidingSolver::new().metric(metric).solve(&RING.parse().unwrap()).unwrap();
        follows_the_paths(&solution, &Labels::default());
    }
}

#[test]
fn a_jump_clears_the_piece_that_it_passes() {
    let [animation, _] = pictures(&row(1), &Labels::default());
    let mut at = (0, 0);
    let mut heights = Vec::new();
    for (_, (x, y)) in legs(&animation) {
        at = (at.0 + x, at.1 + y);
        heights.push(-at.1);
    }
    // A step, a jump and a step.
    assert_eq!((&heights[..1], &heights[heights.len() - 2..]), (&[0][..], &[0, 0][..]));
    assert!(heights.iter().any(|&height| height >= 60));
    assert_eq!(at, (0, 0));
}

#[test]
fn the_counter_and_the_sheet_number_every_move() {
    let [animation, sheet] = pictures(&row(2), &Labels::default());
    let numbers = |picture: &str| {
        let document = Document::parse(picture).unwrap();
        let texts = all(document.root(), "text").map(text);
        Vec::from_iter(texts.filter(|text| text.contains(|c: char| c.is_ascii_digit()))).join(",")
    };
    assert_eq!(numbers(&animation), "/ 8 moves,0,1,2,3,4,5,6,7,8");
    assert_eq!(numbers(&sheet), "1,2,3,4,5,6,7,8,8 moves");
}

#[test]
fn only_the_goal_of_the_solution_is_drawn() {
    let has_exit = |solver: KlotskiSolver, layout: &str| {
        let solution = solver.solve(&layout.parse().unwrap()).unwrap();
        pictures(&solution, &Labels::default()).map(|picture| picture.contains("<rect x='63'"))
    };
    let toward = |goal: &str| KlotskiSolver::new().goal(goal.parse().unwrap());
    assert_eq!(has_exit(KlotskiSolver::new(), CLASSIC), [true; 2]);
    assert_eq!(has_exit(toward("..../..../..../AA../AA.."), CLASSIC), [false; 2]);
    assert_eq!(
        has_exit(toward("...B/..../..../..../...."), "B.../..../..../.AA./.AA."),
        [false; 2]
    );

    let ring: SlidingBoard = RING.parse().unwrap();
    let has_goal = |solution| pictures(&solution, &Labels::default())[0].contains("dasharray");
    assert!(has_goal(solve_min_moves(&ring).unwrap()));
    assert!(!has_goal(SlidingSolver::new().solve_until(&ring, &[], |_| true).unwrap()));
}

#[test]
fn any_name_stays_text() {
    for (name, shown) in "<>&'\"\0\u{1b}\u{ffff}😀".chars().zip("<>&'\"���😀".chars()) {
        let tiles = [Tile::Piece(name), Tile::Empty];
        let layout = Grid::new(2, tiles.into()).unwrap();
        let goal = Grid::new(2, tiles.into_iter().rev().collect()).unwrap();
        let solution = solve_min_moves(&SlidingBoard::new(&layout, &goal).unwrap()).unwrap();
        for picture in pictures(&solution, &Labels::default()) {
            let document = Document::parse(&picture).unwrap();
            assert!(all(document.root(), "text").any(|label| text(label) == shown.to_string()));
        }
    }
}

#[test]
fn long_labels_wrap_shrink_and_end() {
    let lines = |label: &str| {
        let text = format!("{label},B,./C,D,E; goal: .,.,B/.,.,.");
        let Labelled::<SlidingBoard> { board, labels } = text.parse().unwrap();
        let [animation, _] = pictures(&solve_min_moves(&board).unwrap(), &labels);
        let document = Document::parse(&animation).unwrap();
        let first = all(document.root(), "text").next().unwrap().parent().unwrap();
        let size = |line: Node<'_, '_>| line.attribute("font-size").unwrap().parse().unwrap();
        Vec::from_iter(first.children().map(|line| (self::text(line), size(line))))
    };
    let wrapped: Vec<(String, f32)> = lines("诸葛孔明");
    assert_eq!([&wrapped[0].0, &wrapped[1].0], ["诸葛", "孔明"]);
    let endless = lines(&"曹".repeat(100));
    assert_eq!(String::from_iter(endless.iter().map(|(line, _)| &**line)), "曹".repeat(40) + "…");
    for label in [wrapped, endless] {
        // A Chinese character is as wide as the font's size, and a piece of one cell is 54 wide.
        assert!(label.iter().all(|(line, size)| line.chars().count() as f32 * size < 54.0));
        assert!(label.len() as f32 * label[0].1 < 54.0);
    }
}

#[test]
fn a_solved_board_stands_still() {
    let solution = solve_min_moves("..../..../..../.AA./.AA.").unwrap();
    for picture in pictures(&solution, &Labels::default()) {
        let document = Document::parse(&picture).unwrap();
        assert_eq!(text(all(document.root(), "title").next().unwrap()), "Solved in 0 moves");
        assert_eq!(all(document.root(), "animateTransform").count(), 0);
    }
}

#[test]
fn size_is_linear_up_to_a_clear_limit() {
    let labels = Labels::default();
    for solution in [row(14), row(44), row(140)] {
        let bytes = svg::animation(&solution, &labels).unwrap().to_string().len();
        assert!(bytes < 270 * solution.len(), "{bytes} bytes for {} moves", solution.len());
    }
    let refusals = [
        svg::animation(&row(141), &labels).err(),
        svg::sheet(&row(50), &labels).err(),
        svg::sheet(&solve_min_moves(&ExchangeBoard::start(0, 1025, 0).unwrap()).unwrap(), &labels)
            .err(),
    ];
    assert_eq!(
        refusals.map(|refusal| refusal.unwrap().to_string()),
        [
            "too large to draw: 20163 moves, and the limit is 20000",
            "too large to draw: 260100 pieces on one sheet, and the limit is 250000",
            "too large to draw: 1025 cells, and the limit is 1024",
        ]
    );
}
