//! The output of a board, until its turn comes.

use std::io::{self, Write};

use puzzle_core::{Control, Options, Reservation};

pub(super) struct Waiting {
    bytes: Vec<u8>,
    room: Reservation,
}

impl Waiting {
    /// Room for the output of all the boards that wait.
    pub(super) fn room(bytes: usize) -> Control {
        let mut options = Options::default();
        options.max_memory = Some(bytes);
        Control::new(&options)
    }

    /// No output yet. A write fails once the `room` is full.
    pub(super) fn within(room: &Control) -> Self {
        Self { bytes: Vec::new(), room: room.reservation() }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Write for Waiting {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        // A vector's room is up to twice its contents.
        let needed = 2 * (self.bytes.len() + more.len());
        self.room.resize(needed).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
