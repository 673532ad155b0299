//! The `huarongdao` command. `docs/cli.md` is its manual.

mod analysis;
mod args;
mod batch;
mod boards;
mod exchange;
mod failure;
mod input;
mod json;
mod layouts;
mod levels;
mod lines;
mod names;
mod output;
mod picture;
mod puzzle;
mod solve;

use std::io::Write;
use std::process::ExitCode;

use analysis::Report;
use args::Command;
use failure::Failure;
use output::Output;

fn main() -> ExitCode {
    let mut out = Output::new();
    let result = match Command::read() {
        Command::Solve(args) => solve::run(&args, &mut out),
        Command::Exchange(args) => exchange::run(&args, &mut out),
        Command::Hint(args) => analysis::run(&args, Report::Hint, &mut out),
        Command::Analyze { args, dot } => {
            analysis::run(&args, if dot { Report::Graph } else { Report::Summary }, &mut out)
        }
        Command::List { json } => layouts::list(json, &mut out),
        Command::Convert(args) => layouts::convert(&args, &mut out),
        Command::Census { metric } => levels::census(metric.metric, &mut out),
        Command::Generate(args) => levels::generate(&args, &mut out),
    };
    let flushed = out.flush().map_err(Failure::from);
    result.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
