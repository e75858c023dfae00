//! The count of their king's moves, castling aside.

use super::part::{Part, attacks_depend_on};
use crate::board::{Bitboard, Square};
use crate::movegen::All;
use crate::movegen::generate::Generator;
use crate::position::safe_for_king;

/// The king's moves after a null move.
pub struct KingReplies<'a, B: Bitboard> {
    generator: Generator<'a, B>,
    /// Its pseudo-legal targets.
    targets: B,
    safe: B,
    /// The squares on which our present attacks on the targets depend.
    depends_on: B,
}

impl<'a, B: Bitboard> KingReplies<'a, B> {
    #[inline(always)]
    pub fn new(generator: Generator<'a, B>) -> Self {
        let Generator { position, king, occupied, us: them, .. } = generator;
        let targets = generator.king_targets::<All>();
        KingReplies {
            generator,
            targets,
            safe: position.safe_king_targets(them, targets),
            depends_on: attacks_depend_on(position, targets, occupied ^ B::of(king)),
        }
    }

    /// The sum of the counts after each quiet move from `from` to one of `targets`.
    #[inline(always)]
    pub fn after_quiets(&self, from: Square, targets: B) -> u32 {
        let Generator { position, tables, king, occupied, .. } = self.generator;
        let (piece, lifted) = (position.occupant(from), occupied ^ B::of(from));
        let is_changed = self.depends_on.contains(from);
        let safe =
            if is_changed { self.safe_without(from, lifted, self.targets) } else { self.safe };
        let mut depends_on = self.depends_on;
        if (tables.king_ring_sources.of(piece, king) & targets).any() {
            for square in safe.squares() {
                depends_on |= tables.attack_sources.of(piece, square);
            }
        }
        Part { count: safe.count(), depends_on }.sum(
            targets,
            #[inline(always)]
            |to| {
                let (occupied, mut safe) = (lifted | B::of(to), safe);
                if self.depends_on.contains(to) {
                    safe = self.safe_without(from, occupied, self.targets);
                }
                self.count_with_mover((from, to), occupied, safe)
            },
        )
    }

    /// The count after one capture, which the king may be able to answer by recapturing.
    #[inline(always)]
    pub fn after_capture(&self, from: Square, to: Square) -> u32 {
        let after = self.generator.with_enemy_capture(from, to);
        let (targets, mut safe) = (after.king_targets::<All>(), self.safe);
        if self.depends_on.contains(from) || targets != self.targets {
            safe = self.safe_without(from, after.occupied, targets);
        }
        self.count_with_mover((from, to), after.occupied, safe)
    }

    /// Those of `targets` that are safe from all our pieces but the one from `from`.
    #[inline(always)]
    fn safe_without(&self, from: Square, occupied: B, targets: B) -> B {
        let Generator { position, tables, king, us: them, .. } = self.generator;
        let others = position.placed_on(position.ring_snipers(them) & !B::of(from));
        safe_for_king(tables, king, others, occupied, targets)
    }

    /// How many of `safe` are safe from that piece too, on its new square.
    #[inline(always)]
    fn count_with_mover(&self, (from, to): (Square, Square), occupied: B, safe: B) -> u32 {
        let Generator { position, tables, king, .. } = self.generator;
        let mover = std::iter::once((position.occupant(from), to));
        safe_for_king(tables, king, mover, occupied, safe).count()
    }
}
