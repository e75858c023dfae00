//! A position from a setup, and back.

use std::sync::Arc;

use super::setup::{Setup, SetupError};
use super::{ExtraState, Position, State};
use crate::board::{Bitboard, Colour, PerColour, Square};
use crate::tables::Tables;
use crate::variant::{Mode, Passing, Variant, Wdl};

impl<B: Bitboard> Position<B> {
    /// The position that `setup` describes. Castling rights and en passant squares that cannot
    /// apply are dropped.
    pub fn new(tables: Arc<Tables<B>>, setup: &Setup) -> Result<Position<B>, SetupError> {
        setup.check_placement(&tables.variant)?;
        let mut position = Position::empty(tables);
        position.arrange(setup.pieces.iter().copied());
        position.set_side_to_move(setup.side);
        position.state.halfmove_clock = setup.halfmove_clock;
        if B::IS_GENERAL {
            position.set_up_extra(setup);
        }

        let mut rights = B::EMPTY;
        for colour in Colour::BOTH {
            let partners = B::from_region(setup.castling_partners) & position.by_colour(colour);
            if partners.any()
                && let Some(king) = setup.castling_king(position.variant(), colour)
            {
                rights |= partners | B::of(king);
            }
            position.set_checks_left(colour, setup.checks_left[colour]);
        }
        position.set_castling_rights(rights);
        position.validate_checks()?;
        if B::IS_GENERAL && position.is_extinct_twice() {
            return Err(SetupError::BothExtinct);
        }
        let named = B::from_region(setup.en_passant);
        let passed = named & !position.occupied();
        if let Some(ep_victim) = position.find_ep_victim(passed, named ^ passed) {
            position.set_en_passant(passed, ep_victim);
        }
        Ok(position)
    }

    /// Whether [`Self::new`] would accept the checks and the numbers of pieces in this position.
    #[inline(always)]
    pub fn is_valid(&self) -> bool {
        match B::IS_GENERAL {
            true => self.validate_checks().is_ok() && !self.is_extinct_twice(),
            false => self.checkers(!self.side).is_empty(),
        }
    }

    fn set_up_extra(&mut self, setup: &Setup) {
        setup.hands.iter().for_each(|&piece| self.add_to_hand(piece, 1));
        for &(square, origin) in setup.origins.iter().filter(|it| setup.piece_on(it.0).is_some()) {
            self.replace_origin(square, Some(origin));
        }
        let unmoved = self.without_idle_gates(B::from_region(setup.unmoved) & self.occupied());
        let mut extra = ExtraState { unmoved, count: setup.count, ..ExtraState::default() };
        if let Some(rule) = &self.variant().special.shak_mate {
            extra.has_shak[!self.side] = self.series_has_shak(rule);
        }
        // Only a pass in bikjang can leave a king in check.
        let rules = &self.variant().special;
        let may_have_passed = rules.passing[!self.side] != Passing::Never && !rules.bans_check;
        extra.passes =
            u8::from(may_have_passed && self.is_bikjang() && self.checkers(!self.side).any());
        self.set_extra(extra);
    }

    /// Whether both sides have met a decisive rule of extinction that no one move can meet for
    /// both.
    fn is_extinct_twice(&self) -> bool {
        let Variant { endings, special, .. } = self.variant();
        let Some(rule) = endings.extinction else { return false };
        let is_one_at_a_time = match special.explosions {
            Some(_) => special.pseudo_royals.is_some(),
            None => rule.kinds.is_empty(),
        };
        let is_met = |counts: PerColour<u32>| counts.iter().all(|&count| count <= rule.count);
        is_one_at_a_time
            && rule.result != Wdl::Draw
            && rule.opponent_count == 0
            && self.extinction_counts(&rule).any(|(_, counts)| is_met(counts))
    }

    /// Fails if no legal move can have left the checks as they are.
    fn validate_checks(&self) -> Result<(), SetupError> {
        let (us, them) = (self.side, !self.side);
        if self.checkers(them).any() && self.extra().passes == 0 {
            let facing = self.attackers(self.king(them), us, self.occupied(), Mode::FACING);
            return Err(if facing.any() { SetupError::Facing } else { SetupError::Check(them) });
        }
        if self.is_in_pseudo_check(them) && self.variant_end().is_none() {
            return Err(SetupError::Check(them));
        }
        if self.variant().special.bans_check && self.checkers(us).any() {
            return Err(SetupError::BannedCheck(us));
        }
        Ok(())
    }

    /// The square of the piece whose last move can have passed over all of `passed`. It is one of
    /// `named`, unless that is empty.
    fn find_ep_victim(&self, passed: B, named: B) -> Option<Square> {
        if passed.is_empty() {
            return None;
        }
        let occupied = self.occupied();
        let candidates = self.by_colour(!self.side) & if named.any() { named } else { B::FULL };
        let victims = candidates.squares().filter(|&to| {
            let tables = &self.tables.pieces[self.occupant(to)];
            self.variant().geometry.squares().any(|from| {
                !occupied.contains(from)
                    && tables.squares_passed(from, to, occupied) & passed == passed
            })
        });
        let file = |square| self.variant().geometry.file(square);
        victims.min_by_key(|&victim| file(victim) != file(passed.lsb()))
    }

    /// The en passant squares and, if it came from another file, the victim's. Two pieces may have
    /// passed one square diagonally.
    fn en_passant_field(&self) -> B {
        let (geometry, State { en_passant, ep_victim, .. }) = (self.variant().geometry, self.state);
        let is_diagonal =
            en_passant.squares().any(|at| geometry.file(at) != geometry.file(ep_victim));
        if is_diagonal { en_passant | B::of(ep_victim) } else { en_passant }
    }

    /// The setup that describes this position, at the given move of its game.
    pub fn setup(&self, fullmove_number: u32) -> Setup {
        let [white, black] = Colour::BOTH.map(|colour| self.castling_partners(colour));
        let with_origin = |square| Some((square, self.origin(square)?));
        Setup {
            origins: self.occupied().squares().filter_map(with_origin).collect(),
            hands: self.hands().collect(),
            castling_partners: (white | black).region(),
            unmoved: self.extra().unmoved.region(),
            count: self.count(),
            en_passant: self.en_passant_field().region(),
            halfmove_clock: self.state.halfmove_clock,
            checks_left: self.state.checks_left,
            fullmove_number,
            ..Setup::new(self.placed().collect(), self.side)
        }
    }
}
