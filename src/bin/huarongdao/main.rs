//! The `huarongdao` command.

fn main() {}
