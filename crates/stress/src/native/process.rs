//! A child process that can neither outlive its handle nor fill our memory.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::meter::Meter;
use crate::untestable::WINDOWS_STACK_OVERFLOW;
use crate::{End, Error, Limits, Run};

/// How much of the end of a stream is kept, at least.
const KEPT_BYTES: usize = 64 << 10;
/// How often, at least, a wait looks at the clock, the meter and the interrupt.
const TICK: Duration = Duration::from_millis(10);

pub(crate) struct Process {
    child: Child,
    /// What the two streams bring. It closes when both have.
    chunks: Receiver<(Stream, Vec<u8>)>,
    is_killed: bool,
    /// Windows has no process groups. Closing this ends all that the process has started.
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Out,
    Err,
}

/// What a watch waits for.
pub(crate) enum Until<'a> {
    Exit,
    /// The same, with a meter for the limits on CPU time and memory.
    MeasuredExit(Meter<'a>),
    /// This text at the end of standard output. The process lives on.
    Mark(&'a str),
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
        let child = command.spawn().map_err(failed)?;
        let mut process = Self {
            #[cfg(windows)]
            job: job_of(&child),
            child,
            chunks,
            is_killed: false,
        };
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

    /// Whether it has neither exited nor been stopped.
    pub(crate) fn is_alive(&self) -> bool {
        !self.is_killed
    }

    /// Collects output until the process exits, passes a limit, or prints the mark of `until`.
    pub(crate) fn watch(
        &mut self,
        limits: Limits,
        mut until: Until<'_>,
        interrupt: &AtomicBool,
    ) -> Result<Run, Error> {
        let started = Instant::now();
        let (mut tails, mut run) = ([Vec::new(), Vec::new()], Run::default());
        let mut exit: Option<(ExitStatus, Instant)> = None;
        let (mut looked, mut was_drained) = (Duration::ZERO, false);
        run.end = loop {
            if interrupt.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            let tick = (started.elapsed() / 4).clamp(TICK / 10, TICK);
            let chunk = self.chunks.recv_timeout(tick);
            if let Ok((stream, bytes)) = &chunk {
                run.printed += bytes.len() as u64;
                keep(&mut tails[*stream as usize], bytes);
                let out = &mut tails[Stream::Out as usize];
                if let Until::Mark(mark) = until
                    && let Some(before) = out.strip_suffix(mark.as_bytes())
                {
                    out.truncate(before.len());
                    break End::Finished;
                }
            }
            let (is_drained, now) =
                (chunk == Err(RecvTimeoutError::Disconnected), started.elapsed());
            if exit.is_none() {
                // The last look comes just before the process is reaped.
                if let Until::MeasuredExit(meter) = &mut until
                    && (now >= looked + tick || is_drained && !was_drained)
                {
                    (looked, was_drained) = (now, is_drained);
                    if let Some(end) = meter.look(self.child.id(), now, limits, &mut run) {
                        break end;
                    }
                }
                exit = self.child.try_wait()?.map(|status| (status, Instant::now()));
            }
            match exit {
                // Only a process that has left the group can hold the pipes open for long.
                Some((status, at)) if is_drained || at.elapsed() > 100 * TICK => {
                    self.kill();
                    break if status.success() {
                        End::Finished
                    } else {
                        End::Crashed(describe(status))
                    };
                }
                Some(_) => self.kill(),
                None if !limits.is_cpu_time && now > limits.time => break End::OutOfTime,
                None if is_drained => thread::sleep(TICK / 100),
                None => {}
            }
        };
        if run.end != End::Finished {
            self.kill();
        }
        [run.output, run.errors] = tails.map(|tail| String::from_utf8_lossy(&tail).into_owned());
        Ok(run)
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
            #[cfg(windows)]
            drop(self.job.take());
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

/// There is none if the process has ended already.
#[cfg(windows)]
fn job_of(child: &Child) -> Option<win32job::Job> {
    use std::os::windows::io::AsRawHandle;
    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
    job.assign_process(child.as_raw_handle() as isize).ok()?;
    Some(job)
}

fn describe(status: ExitStatus) -> String {
    let Some(code) = status.code() else {
        let signal =
            status.to_string().replace("signal: ", "signal ").replace(" (core dumped)", "");
        return format!("killed by {signal}");
    };
    // Windows reports a crash as an exit code, which is an NTSTATUS.
    match code.cast_unsigned() {
        0xC000_0005 => "an access violation".to_owned(),
        0xC000_0094 => "a division by zero".to_owned(),
        0xC000_00FD => WINDOWS_STACK_OVERFLOW.to_owned(),
        status @ 0xC000_0000..0xD000_0000 => format!("exception {status:#X}"),
        _ => format!("exit code {code}"),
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
