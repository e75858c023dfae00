//! Which of our moves leave their checks, pins, castling and en passant as they are.

use super::part::attacks_depend_on;
use crate::board::{Bitboard, Square};
use crate::movegen::generate::Generator;
use crate::tables::AttackRoute;

/// A test for those moves.
pub struct ReusableMoves<'a, B: Bitboard> {
    generator: Generator<'a, B>,
    /// The squares that none of them leaves or enters.
    fixed: B,
    /// The squares that their king crosses in castling.
    castling_path: B,
    /// The pieces that stay where they are during castling.
    castling_blockers: B,
}

impl<'a, B: Bitboard> ReusableMoves<'a, B> {
    #[inline(always)]
    pub fn new(generator: Generator<'a, B>) -> Self {
        let Generator { position, tables, king, occupied, enemies: ours, us: them, .. } = generator;
        let theirs = position.by_colour(them);
        let mut fixed = tables.dependencies().of(position.occupant(king), king, occupied);
        for sniper in position.snipers(them).squares() {
            position.visit_routes(sniper, king, |route| {
                fixed |= match spare_blockers(route, occupied, theirs) {
                    ..=0 => route.via | B::of(sniper),
                    1 => route.via & ours,
                    _ => B::EMPTY,
                };
            });
        }

        let (partners, mut castling_path) = (position.castling_partners(them), B::EMPTY);
        for partner in partners.squares() {
            let paths = generator.castling_paths(partner);
            // A third piece of theirs leaves the way blocked, even if we capture it.
            if (paths.all & theirs).count() == 2 {
                fixed |= paths.all;
                castling_path |= paths.king;
            }
        }
        let castling_blockers = occupied & !partners & !B::of(king);
        fixed |= attacks_depend_on(position, castling_path, castling_blockers);

        // A capture could end the game, or make room under a limit on promotion.
        let side = &tables.sides[them];
        if position.win_conditions().may_end_by_capture(theirs.count())
            || side.has_promotion_limit && (theirs & side.promotes_from).any()
        {
            fixed |= theirs;
        }
        ReusableMoves { generator, fixed, castling_path, castling_blockers }
    }

    /// Those among the plain moves from `from` to `targets`.
    #[inline(always)]
    pub fn among(&self, from: Square, targets: B) -> B {
        let Generator { position, king, occupied, us: them, .. } = self.generator;
        if self.fixed.contains(from) {
            return B::EMPTY;
        }
        let mut targets = position.peekable(from, targets) & !self.fixed;
        for square in self.castling_path.squares() {
            let may_attack =
                |route: &AttackRoute<B>| route.excess(self.castling_blockers & !B::of(from)) <= 0;
            targets = self.without_routes(from, targets, square, may_attack);
        }
        let (lifted, theirs) = (occupied ^ B::of(from), position.by_colour(them));
        let may_check_or_pin = |route: &AttackRoute<B>| spare_blockers(route, lifted, theirs) <= 0;
        self.without_routes(from, targets, king, may_check_or_pin)
    }

    /// Those of `targets` from which the piece on `from` has no route to `end` that passes `test`.
    #[inline(always)]
    fn without_routes(
        &self,
        from: Square,
        mut targets: B,
        end: Square,
        test: impl Fn(&AttackRoute<B>) -> bool,
    ) -> B {
        let (tables, piece) = (self.generator.tables, self.generator.position.occupant(from));
        for to in (targets & tables.attack_sources.of(piece, end)).squares() {
            tables.attack_routes.visit(piece, to, end, |route| {
                targets &= if test(route) { !B::of(to) } else { B::FULL };
            });
        }
        targets
    }
}

/// How many pieces must leave a route to their king before it can limit their moves.
#[inline(always)]
fn spare_blockers<B: Bitboard>(route: &AttackRoute<B>, occupied: B, theirs: B) -> i32 {
    let could_pin = (route.via & theirs).any();
    route.excess(occupied) - i32::from(could_pin)
}
