//! The search for a tsume: a mate in which each of the attacker's moves gives check. It deepens
//! iteratively and prunes nothing, so a mate that it finds is the shortest.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crate::board::Bitboard;
use crate::eval::MAX_PLY;
use crate::position::{Move, Position};
use crate::variant::Wdl;

/// The search gives up when it knows this many positions, which take about 300 MB.
const MAX_POSITIONS: usize = 7_000_000;

/// What the search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tsume {
    /// The shortest mate, against the longest defence.
    Mate(Vec<Move>),
    /// There is none, of any length.
    NoMate,
    /// It ran out of time or room, or was stopped.
    Unknown,
}

/// Looks for a tsume by the side to move.
pub fn solve<B: Bitboard>(
    position: &Position<B>,
    deadline: Option<Instant>,
    stop: &AtomicBool,
) -> Tsume {
    let mut solver = TsumeSolver {
        position: position.clone(),
        mates: HashMap::new(),
        failures: HashMap::new(),
        defences: HashMap::new(),
        deadline,
        stop,
    };
    solver.deepen().unwrap_or(Tsume::Unknown)
}

/// A depth counts the attacker's moves. Each method returns `None` if the search must end.
struct TsumeSolver<'a, B: Bitboard> {
    position: Position<B>,
    /// By key, the least depth at which a position is known to be a mate, and the first check.
    mates: HashMap<u64, (u8, Move)>,
    /// By key, the greatest depth at which this iteration has found a position to be none.
    failures: HashMap<u64, u8>,
    /// By key, the defence that last held, which is tried first.
    defences: HashMap<u64, Move>,
    deadline: Option<Instant>,
    stop: &'a AtomicBool,
}

impl<B: Bitboard> TsumeSolver<'_, B> {
    fn deepen(&mut self) -> Option<Tsume> {
        for depth in 1..=MAX_PLY as u8 {
            self.failures.clear();
            if self.mates_within(depth)? {
                return Some(Tsume::Mate(self.line(depth)?));
            }
            // If every position that the depth cut off was also searched, the defender can keep the
            // game among those positions for ever.
            if self.failures.values().all(|&depth| depth > 0) {
                return Some(Tsume::NoMate);
            }
        }
        None
    }

    fn after<T>(&mut self, mv: Move, read: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.position.make(mv);
        let result = read(self);
        self.position.unmake(&undo);
        result
    }

    /// Whether the attacker, to move, mates in at most `depth` checks.
    fn mates_within(&mut self, depth: u8) -> Option<bool> {
        let key = self.position.tt_key();
        if self.mates.get(&key).is_some_and(|mate| mate.0 <= depth) {
            return Some(true);
        }
        if self.failures.get(&key).is_some_and(|&failed| failed >= depth) {
            return Some(false);
        }
        if depth > 0 {
            self.check_limits()?;
            for check in self.checks() {
                if self.after(check, |solver| solver.has_no_defence(depth - 1))? {
                    self.mates.insert(key, (depth, check));
                    return Some(true);
                }
            }
        }
        self.failures.insert(key, depth);
        Some(false)
    }

    /// Whether the defender, in check, is mated in at most `depth` more checks.
    fn has_no_defence(&mut self, depth: u8) -> Option<bool> {
        let (key, mut replies) = (self.position.tt_key(), self.position.legal_moves());
        if replies.is_empty() {
            let is_over = self.position.variant_end().is_some();
            return Some(!is_over && self.position.checkmate_result() == Wdl::Loss);
        }
        let best = self.defences.get(&key).copied();
        replies.sort_by_key(|&mv| (Some(mv) != best, !self.position.is_capture(mv), mv.is_drop()));
        for reply in replies {
            if !self.after(reply, |solver| solver.mates_within(depth))? {
                if depth > 0 {
                    self.defences.insert(key, reply);
                }
                return Some(false);
            }
        }
        Some(true)
    }

    fn checks(&mut self) -> Vec<Move> {
        let has_king = self.position.king_if_any(!self.position.side_to_move()).is_some();
        let mut moves = self.position.legal_moves();
        moves.retain(|&mv| match has_king {
            true => self.position.gives_check(mv),
            false => self.after(mv, |solver| solver.position.in_check()),
        });
        moves
    }

    /// The mate of the current position, whose shortest has `depth` checks.
    fn line(&mut self, depth: u8) -> Option<Vec<Move>> {
        let (_, check) = self.mates[&self.position.tt_key()];
        let mut line = vec![check];
        self.position.make(check);
        for reply in self.position.legal_moves() {
            // The longest defence is one after which no shorter mate is left.
            if !self.after(reply, |solver| solver.mates_within(depth - 2))? {
                self.position.make(reply);
                line.push(reply);
                line.extend(self.line(depth - 1)?);
                break;
            }
        }
        Some(line)
    }

    fn check_limits(&self) -> Option<()> {
        let is_full = self.mates.len() + self.failures.len() + self.defences.len() > MAX_POSITIONS;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        (!is_full && !is_late && !self.stop.load(Relaxed)).then_some(())
    }
}
