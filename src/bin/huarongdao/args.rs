//! The commands and their options. The doc comments are the text of `--help`.

use std::path::PathBuf;

use bytesize::ByteSize;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser};
use huarongdao::{Legend, Metric, PieceSet};

const LAYOUT: &str =
    "A layout such as BAAC/BAAC/DEEF/DGHF/I..J, a built-in name, a file, or - for standard input";

/// Shortest solutions of sliding puzzles: Huarong Dao (Klotski), Rush Hour and the exchange puzzle.
#[derive(Parser)]
#[command(
    version,
    after_help = "Try: huarongdao solve classic\n\n\
                  Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 a limit was reached."
)]
pub enum Command {
    /// Find a shortest solution of a sliding puzzle
    Solve(Solve),
    /// Solve a row of the exchange puzzle, such as AAA.BBB
    Exchange(Exchange),
    /// Show the moves left and every best move
    Hint(Question),
    /// Explore every position that a layout can reach
    #[command(alias = "analyse")]
    Analyze {
        #[command(flatten)]
        args: Question,
        /// Print the graph of positions as Graphviz DOT
        #[arg(long, conflicts_with = "json")]
        dot: bool,
    },
    /// Show the built-in layouts
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a 4x5 layout in every form: letters, digits, share codes and state code
    Convert(Convert),
    /// Solve all 29,334,498 layouts, and print a table by piece set
    Census {
        #[command(flatten)]
        metric: MetricOption,
    },
    /// Print levels whose shortest solution has an exact length
    Generate(Generate),
}

impl Command {
    /// Reads the arguments, or prints help or an error and exits.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // A layout may start with `-`. So a misspelt option passes for one, and the real layout
            // gets the blame unless the arguments are read again without that licence.
            let strict = Self::command()
                .mut_subcommands(|command| command.mut_args(|arg| arg.allow_hyphen_values(false)));
            let blamed = error.get(ContextKind::InvalidArg).map(ToString::to_string);
            let blames_layout = error.kind() == ErrorKind::UnknownArgument
                && blamed.is_some_and(|argument| !argument.starts_with('-'));
            match strict.try_get_matches() {
                Err(first) if blames_layout => first.exit(),
                _ => error.exit(),
            }
        })
    }
}

#[derive(Args)]
pub struct Solve {
    #[arg(allow_hyphen_values = true, help = LAYOUT, required_unless_present = "batch")]
    pub layout: Option<PathBuf>,
    #[command(flatten)]
    pub options: PuzzleOptions,
    /// Solve a layout a line from FILE, or from standard input with -, on all cores
    #[arg(long, value_name = "FILE", conflicts_with_all = ["layout", "svg"])]
    pub batch: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureOptions,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Question {
    #[arg(allow_hyphen_values = true, help = LAYOUT)]
    pub layout: PathBuf,
    #[command(flatten)]
    pub options: PuzzleOptions,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// How to read a sliding puzzle, and how to search it.
#[derive(Args)]
pub struct PuzzleOptions {
    #[command(flatten)]
    pub metric: MetricOption,
    /// A grid, or a file with one, that shows only the pieces that must arrive. With a goal, the
    /// layout may have any size
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    pub goal: Option<PathBuf>,
    /// Let straight pieces move only along their length
    #[arg(long)]
    pub rails: bool,
    /// Cells, counted from 0, that only the goal's pieces may enter
    #[arg(long, value_name = "ROW,COLUMN;ROW,COLUMN")]
    pub doors: Vec<String>,
    /// Read Rush Hour's 36 characters: o or . is empty, x a wall, and A must reach the right edge
    #[arg(long, conflicts_with_all = ["goal", "legend"])]
    pub rush: bool,
    #[command(flatten)]
    pub legend: LegendOption,
    #[command(flatten)]
    pub memory: MemoryOption,
}

#[derive(Args)]
pub struct Exchange {
    /// A row such as AAA.BBB, a file, or - for standard input
    #[arg(allow_hyphen_values = true)]
    pub row: PathBuf,
    /// Print only the number of moves
    #[arg(long, visible_alias = "length", group = "only")]
    pub count: bool,
    /// Print only the position, counted from 1, of each piece that moves
    #[arg(long, group = "only")]
    pub positions: bool,
    /// Print only the number of shortest solutions
    #[arg(long, group = "only")]
    pub solutions: bool,
    /// The row to reach [default: every B on the left and every A on the right]
    #[arg(long, value_name = "ROW", allow_hyphen_values = true)]
    pub goal: Option<PathBuf>,
    /// Let pieces also move backward
    #[arg(long)]
    pub backward: bool,
    /// Let pieces jump over their own side
    #[arg(long)]
    pub over_own: bool,
    /// The most pieces that one jump passes over
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub longest_jump: usize,
    #[command(flatten)]
    pub memory: MemoryOption,
    #[command(flatten)]
    pub picture: PictureOptions,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Convert {
    /// A layout, a share code, a built-in name, a file, or - for standard input
    #[arg(allow_hyphen_values = true)]
    pub layout: PathBuf,
    #[command(flatten)]
    pub legend: LegendOption,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Generate {
    /// The length of the shortest solution, in the chosen metric
    #[arg(long, value_name = "N")]
    pub moves: usize,
    /// The same seed always gives the same levels
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// How many different levels to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,
    /// The pieces beside the 2x2, such as 4,1,4 for the classic ones [default: any]
    #[arg(long, value_name = "VERTICAL,HORIZONTAL,SOLDIERS", value_parser = piece_set)]
    pub pieces: Option<PieceSet>,
    #[command(flatten)]
    pub metric: MetricOption,
}

#[derive(Args)]
pub struct PictureOptions {
    /// Also write an animation of the solution to FILE
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(not_dash))]
    pub svg: Option<PathBuf>,
    /// With --svg, lay the steps out for printing in place of the animation
    #[arg(long, requires = "svg")]
    pub sheet: bool,
}

#[derive(Args)]
pub struct MetricOption {
    /// What counts as one: a piece along any path, in a straight line, or by one cell
    #[arg(long, default_value_t, ignore_case = true, value_parser = metric())]
    pub metric: Metric,
}

#[derive(Args)]
pub struct LegendOption {
    /// How to read the layout: pieces, common-code, short-code, state-code, or a list
    /// such as 1=soldier,2=vertical,3=horizontal,4=square,x=empty,W=wall
    #[arg(long)]
    pub legend: Option<Legend>,
}

#[derive(Args)]
pub struct MemoryOption {
    /// The most memory for one search, in bytes or with a unit: 48KiB, 500MB, 8GiB [default: 1GiB]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
}

impl MemoryOption {
    pub fn bytes(&self) -> usize {
        let bytes = |size: ByteSize| usize::try_from(size.as_u64()).unwrap_or(usize::MAX);
        self.memory_limit.map_or(huarongdao::DEFAULT_MEMORY_LIMIT, bytes)
    }
}

fn metric() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(["moves", "slides", "steps"]).try_map(|name| {
        let is_named = |metric: &Metric| metric.to_string().eq_ignore_ascii_case(&name);
        Metric::ALL.into_iter().find(is_named).ok_or("not a metric")
    })
}

fn not_dash(path: PathBuf) -> Result<PathBuf, &'static str> {
    (path != *"-").then_some(path).ok_or("name a file, since standard output has the solution")
}

fn piece_set(text: &str) -> Result<PieceSet, String> {
    let counts: Result<Vec<u8>, _> = text.split(',').map(|count| count.trim().parse()).collect();
    let Ok(&[vertical, horizontal, soldiers]) = counts.as_deref() else {
        return Err("write three small numbers, such as 4,1,4".into());
    };
    PieceSet::new(vertical, horizontal, soldiers).map_err(|error| error.to_string())
}
