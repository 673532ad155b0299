//! An allocator that counts each thread's bytes. It never grows a block in place, the worst case.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    /// The allocator refuses to go past this.
    static HEAP: Cell<isize> = const { Cell::new(isize::MAX) };
}

pub struct Counting;

// SAFETY: every block comes from `System` and goes back to it.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let live = LIVE.get() + layout.size().cast_signed();
        if live > HEAP.get() {
            return std::ptr::null_mut();
        }
        LIVE.set(live);
        PEAK.set(PEAK.get().max(live));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size().cast_signed());
        unsafe { System.dealloc(block, layout) }
    }
}

/// The result of `work` on a heap of `heap` bytes, and the most that it held at once.
pub fn measured<T>(heap: usize, work: impl FnOnce() -> T) -> (T, usize) {
    LIVE.set(0);
    PEAK.set(0);
    HEAP.set(heap.try_into().unwrap_or(isize::MAX));
    let result = work();
    HEAP.set(isize::MAX);
    (result, PEAK.get().cast_unsigned())
}
