//! Solves the classic layout on a Cortex-M, and reports through semihosting.

#![no_std]
#![no_main]

use cortex_m as _;
use cortex_m_rt::{STACK_PAINT_VALUE, entry, heap_start};
use cortex_m_semihosting::{debug, hprintln};

const RAM_END: usize = 0x2001_0000;

#[entry]
fn main() -> ! {
    let moves = embedded::solve_classic(32 << 10);
    let mut deepest = heap_start();
    // SAFETY: all of RAM above the statics was painted at reset, and the stack's top is not paint.
    unsafe {
        while deepest.read_volatile() == STACK_PAINT_VALUE {
            deepest = deepest.add(1);
        }
    }
    let stack = RAM_END - deepest.addr();
    hprintln!("Cortex-M: {} moves, {} bytes of stack", moves, stack);
    debug::exit(if moves == 81 && stack < 6 << 10 {
        debug::EXIT_SUCCESS
    } else {
        debug::EXIT_FAILURE
    });
    unreachable!()
}
