//! The lines of a batch, a chunk at a time.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use huarongdao::MAX_TEXT_LEN;

/// The most lines, and so answers, in memory at once.
const CHUNK: usize = 1024;

/// A line that is too long is passed over, but one of this many bytes may never end.
const ENDLESS: usize = 16 * MAX_TEXT_LEN;

pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub bytes: Vec<u8>,
}

/// Lines that end in LF, CR LF or CR.
pub struct Lines<R> {
    reader: BufReader<R>,
    number: u64,
    after_cr: bool,
    is_over: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let reader = BufReader::with_capacity(1 << 16, source);
        Self { reader, number: 0, after_cr: false, is_over: false }
    }

    /// The lines at hand, so that a program that waits for each answer gets it. None at the end.
    pub fn chunk(&mut self) -> io::Result<Vec<Line>> {
        let mut chunk = Vec::new();
        while !self.is_over && chunk.len() < CHUNK {
            let bytes = self.line()?;
            self.number += 1;
            chunk.push(Line { number: self.number, bytes });
            if !self.reader.buffer().iter().skip(1).any(is_line_end) {
                break;
            }
        }
        Ok(chunk)
    }

    fn line(&mut self) -> io::Result<Vec<u8>> {
        if mem::take(&mut self.after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut line = Vec::new();
        while !self.is_over {
            let buffer = self.reader.fill_buf()?;
            let end = buffer.iter().position(is_line_end);
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.is_over = buffer.is_empty() || line.len() > ENDLESS;
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(line)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
