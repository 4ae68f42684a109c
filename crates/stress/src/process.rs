//! A child process that can neither outlive its handle nor fill our memory.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::Error;

/// How much of the end of a stream is kept, at least.
const KEPT_BYTES: usize = 64 << 10;
/// How often a wait looks at the clock and the interrupt.
const TICK: Duration = Duration::from_millis(10);

pub(crate) struct Process {
    child: Child,
    /// What the two streams bring. It closes when both have.
    chunks: Receiver<(Stream, Vec<u8>)>,
    is_killed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Out,
    Err,
}

/// What a process did while it was watched.
pub(crate) struct Run {
    pub(crate) end: End,
    /// The end of its standard output.
    pub(crate) out: String,
    /// The end of its standard error.
    pub(crate) err: String,
    /// The bytes that it wrote in all.
    pub(crate) printed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// It printed the mark that was waited for, and lives on.
    Marked,
    Exited(ExitStatus),
    TimedOut,
}

impl Process {
    /// Starts a command at the head of a process group, so that its own children die with it.
    pub(crate) fn start(mut command: Command, stdin: Stdio) -> Result<Self, Error> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let tool = command.get_program().to_string_lossy().into_owned();
        let failed = |cause| Error::Tool { tool: tool.clone(), cause };
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (sender, chunks) = mpsc::sync_channel(16);
        let mut process =
            Self { child: command.spawn().map_err(failed)?, chunks, is_killed: false };
        forward(process.child.stdout.take(), Stream::Out, sender.clone()).map_err(failed)?;
        forward(process.child.stderr.take(), Stream::Err, sender).map_err(failed)?;
        Ok(process)
    }

    /// Sends one byte. If the process is dead, the next [`watch`](Self::watch) says how it died.
    pub(crate) fn nudge(&mut self) {
        if let Some(stdin) = &mut self.child.stdin {
            let _ = stdin.write_all(b"\n");
        }
    }

    /// Collects output until it ends with `mark`, or the process exits, or `limit` has passed.
    pub(crate) fn watch(
        &mut self,
        limit: Duration,
        mark: Option<&str>,
        interrupt: &AtomicBool,
    ) -> Result<Run, Error> {
        let started = Instant::now();
        let (mut tails, mut printed) = ([Vec::new(), Vec::new()], 0);
        let mut exit: Option<(ExitStatus, Instant)> = None;
        let end = loop {
            if interrupt.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            let chunk = self.chunks.recv_timeout(TICK);
            if let Ok((stream, bytes)) = &chunk {
                printed += bytes.len() as u64;
                keep(&mut tails[*stream as usize], bytes);
                let out = &mut tails[Stream::Out as usize];
                if let Some(before) = mark.and_then(|mark| out.strip_suffix(mark.as_bytes())) {
                    out.truncate(before.len());
                    break End::Marked;
                }
            }
            if exit.is_none() {
                exit = self.child.try_wait()?.map(|status| (status, Instant::now()));
            }
            let is_drained = chunk == Err(RecvTimeoutError::Disconnected);
            match exit {
                // Only a process that has left the group can hold the pipes open for long.
                Some((status, at)) if is_drained || at.elapsed() > 100 * TICK => {
                    break End::Exited(status);
                }
                Some(_) => self.kill(),
                None if started.elapsed() > limit => break End::TimedOut,
                None if is_drained => thread::sleep(TICK / 100),
                None => {}
            }
        };
        let [out, err] = tails.map(|tail| String::from_utf8_lossy(&tail).into_owned());
        Ok(Run { end, out, err, printed })
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
            let _ = self.child.kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

fn keep(tail: &mut Vec<u8>, bytes: &[u8]) {
    if tail.len() > 2 * KEPT_BYTES {
        tail.drain(..tail.len() - KEPT_BYTES);
    }
    tail.extend_from_slice(bytes);
}

/// Passes on what a pipe brings, until either end closes.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else {
        return Ok(());
    };
    let mut buffer = vec![0; KEPT_BYTES];
    let pump = move || loop {
        match pipe.read(&mut buffer) {
            Ok(count @ 1..) if sender.send((stream, buffer[..count].to_vec())).is_ok() => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => break,
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}
