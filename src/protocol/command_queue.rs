//! Decides when each line of input is executed while a search or perft is running.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::core::Core;

/// Something that needs the main thread's attention.
pub enum Event {
    Line(String),
    /// The start of a line that was too long to keep.
    Overlong(String),
    EndOfInput,
    /// The running job (a search or perft) may have ended.
    Wake,
}

/// When a command is executed, relative to the running job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// At once, ahead of any commands that are waiting.
    Now,
    /// After the job has ended by itself.
    Waits,
    /// The command stops the job, and is then executed after any commands that were waiting.
    Interrupts,
}

/// A parsed line of one protocol.
pub trait ProtocolCommand {
    const END_OF_INPUT: Self;

    fn parse(line: &str) -> Self;
    /// The command for a line that was too long to keep, given its start. Such a line must still
    /// invalidate the position or variant that it would have replaced.
    fn overlong(start: &str) -> Self;
}

/// The engine's side of one protocol.
pub trait Frontend {
    type Command: ProtocolCommand;

    fn core(&self) -> &Core;
    /// With no job running, this must be [`Urgency::Now`].
    fn urgency(&self, command: &Self::Command) -> Urgency;
    /// Stops the job because `command` has arrived.
    fn interrupt(&mut self, command: &Self::Command);
    fn execute(&mut self, command: Self::Command) -> ControlFlow<()>;
    /// Collects the result of a job that has ended by itself.
    fn on_job_done(&mut self);
}

/// Feeds `events` to `frontend` until it quits.
pub fn run<F: Frontend>(mut frontend: F, events: impl Iterator<Item = Event>) {
    let mut queue = VecDeque::new();
    // The commands before this index are known to be waiting for the running job.
    let mut index = 0;
    for event in events {
        match event {
            Event::Line(line) => {
                frontend.core().out.record('>', &line);
                queue.push_back(F::Command::parse(&line));
            }
            Event::Overlong(start) => queue.push_back(F::Command::overlong(&start)),
            Event::EndOfInput => queue.push_back(F::Command::END_OF_INPUT),
            Event::Wake => {}
        }
        if frontend.core().engine.is_done() {
            frontend.on_job_done();
            index = 0;
        }
        while let Some(command) = queue.get(index) {
            match frontend.urgency(command) {
                Urgency::Waits => {
                    index += 1;
                    continue;
                }
                Urgency::Interrupts => frontend.interrupt(command),
                Urgency::Now => {
                    let command = queue.remove(index).expect("it was just looked at");
                    if frontend.execute(command).is_break() {
                        return;
                    }
                }
            }
            index = 0;
        }
    }
}
