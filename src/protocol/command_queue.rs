//! Decides when each line of input is obeyed, while a search or perft is running.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::core::Core;

/// Something that needs the main thread's attention.
pub enum Event {
    Line(String),
    /// The start of a line that was too long to keep.
    Overlong(String),
    EndOfInput,
    /// A job may have ended.
    Wake,
}

/// How a command stands to the job that is running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// It is obeyed at once, ahead of any that wait.
    Now,
    /// It is obeyed when the job has ended.
    Waits,
    /// It ends the job, and is then obeyed in its turn.
    Interrupts,
}

pub trait Frontend {
    type Command;

    fn core(&self) -> &Core;
    fn parse(&self, line: &str) -> Self::Command;
    /// What stands for a line that was too long, given its start.
    fn overlong(start: String) -> Self::Command;
    fn end_of_input() -> Self::Command;
    /// With no job running, this must be [`Urgency::Now`].
    fn urgency(&self, command: &Self::Command) -> Urgency;
    /// Ends the job on behalf of `command`.
    fn interrupt(&mut self, command: &Self::Command);
    fn obey(&mut self, command: Self::Command) -> ControlFlow<()>;
    /// Collects the result of a job that has ended by itself.
    fn job_done(&mut self);
}

/// Feeds `events` to `protocol` until it quits.
pub fn run<P: Frontend>(mut protocol: P, events: impl Iterator<Item = Event>) {
    let mut queue = VecDeque::new();
    // The commands before this place are known to be waiting for the job that is running.
    let mut place = 0;
    for event in events {
        match event {
            Event::Line(line) => {
                protocol.core().out.record('>', &line);
                queue.push_back(protocol.parse(&line));
            }
            Event::Overlong(start) => queue.push_back(P::overlong(start)),
            Event::EndOfInput => queue.push_back(P::end_of_input()),
            Event::Wake => {}
        }
        if protocol.core().engine.is_done() {
            protocol.job_done();
            place = 0;
        }
        while let Some(command) = queue.get(place) {
            match protocol.urgency(command) {
                Urgency::Waits => {
                    place += 1;
                    continue;
                }
                Urgency::Interrupts => protocol.interrupt(command),
                Urgency::Now => {
                    if queue.remove(place).is_some_and(|command| protocol.obey(command).is_break())
                    {
                        return;
                    }
                }
            }
            place = 0;
        }
    }
}
