//! The rules that only a general instantiation plays, as plain validated data.
//!
//! The explicit numbers of the enums are part of the rules hash, and must not change.

use super::hand_rules::{Declaration, Drops, HandRules, PiecePromotion, StandingPromotion};
use crate::board::{Colour, Kind, KindSet, PerColour};

/// The default has none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SpecialRules {
    /// Whether a side that can capture must do so.
    pub must_capture: bool,
    /// Whether no move may give check.
    pub bans_check: bool,
    /// How captures explode, if they do.
    pub explosions: Option<Explosions>,
    /// The kinds that cannot capture their own kind.
    pub mutually_immune: KindSet,
    /// The pieces that are royal only in number.
    pub pseudo_royals: Option<PseudoRoyals>,
    /// When each side may pass.
    pub passing: PerColour<Passing>,
    /// The kinds that can neither hop nor capture one another.
    pub immune_hoppers: KindSet,
    /// Whether kings that face must be parted at once, or else a pass ends the game.
    pub bikjang: bool,
    /// Whether a king in check may move only to capture the checker.
    pub bans_flight: bool,
    /// The limits that Cambodian chess puts on the king's first leap.
    pub king_leap: Option<KingLeap>,
    /// The count of moves within which an endgame must be won.
    pub counting: Option<Counting>,
    /// The pieces that Shatar's mate needs.
    pub shak_mate: Option<ShakMate>,
    /// Whether castling ends the opponent's right to castle on the same wing.
    pub opposite_castling: bool,
    /// By side and wing, the castlings that win. A side that has lost the right to all loses.
    pub castling_wins: PerColour<[bool; 2]>,
    /// The rules about pieces in hand, if there can be any.
    pub hands: Option<HandRules>,
    /// Promotion as in shogi.
    pub piece_promotion: Option<PiecePromotion>,
    /// Promotion as in Sittuyin, which replaces the pawns' usual one.
    pub standing_promotion: Option<StandingPromotion>,
    /// The points by which an entering king may declare a win.
    pub declaration: Option<Declaration>,
}

impl SpecialRules {
    /// Whether either side may ever pass.
    pub fn allows_passes(&self) -> bool {
        self.passing != [Passing::Never; 2]
    }

    /// Whether there are hands, or promoted pieces that remember what they were.
    pub fn has_holdings(&self) -> bool {
        self.hands.is_some() || self.piece_promotion.is_some()
    }

    /// The limits on drops, if there are drops.
    #[inline(always)]
    pub fn drops(&self) -> Option<&Drops> {
        self.hands.as_ref()?.drops.as_ref()
    }

    /// Whether a king that is in hand could be dropped.
    pub fn can_drop_king(&self) -> bool {
        self.drops().is_some() && !self.bikjang
    }

    /// Whether a piece may enter by gating.
    #[inline(always)]
    pub fn has_gating(&self) -> bool {
        self.hands.as_ref().is_some_and(|rules| rules.gating)
    }

    /// Whether captured pieces go to the captor's hand.
    #[inline(always)]
    pub fn captures_to_hand(&self) -> bool {
        self.hands.as_ref().is_some_and(|rules| rules.takes_captures)
    }

    /// Whether a promoted pawn must be told from any other piece of its new kind.
    #[inline(always)]
    pub fn marks_promoted_pawns(&self) -> bool {
        self.hands.as_ref().is_some_and(|rules| rules.takes_captures && !rules.keeps_promotions)
    }

    /// What `kind` becomes by promotion as in shogi.
    #[inline(always)]
    pub fn promoted(&self, kind: Kind) -> Option<Kind> {
        self.piece_promotion.as_ref()?.promoted[kind]
    }

    /// Whether promoted pieces turn back.
    #[inline(always)]
    pub fn has_demotion(&self) -> bool {
        self.piece_promotion.as_ref().is_some_and(|rule| rule.demotes)
    }

    /// Whether `colour` can never lose its last pseudo-royal piece, and yet `has` none.
    pub fn lacks_royal(&self, colour: Colour, has: impl Fn(Kind) -> bool) -> bool {
        self.pseudo_royals.is_some_and(|mut rule| rule.is_needed[colour] && !rule.kinds.any(has))
    }

    /// Each list of kinds that these rules have, but for those of hands and promotion. Their order
    /// is part of the rules hash.
    pub fn kind_sets(&self) -> impl Iterator<Item = KindSet> {
        let counting = |rule: Counting| {
            rule.pieces_honour.into_iter().flatten().map(|limit| limit.kinds).chain([rule.pawns])
        };
        [self.mutually_immune, self.immune_hoppers]
            .into_iter()
            .chain(
                self.explosions
                    .into_iter()
                    .flat_map(|Explosions { pawns, immune }| [pawns, immune]),
            )
            .chain(self.pseudo_royals.map(|rule| rule.kinds))
            .chain(self.king_leap.map(|KingLeap { rooks }| rooks))
            .chain(self.counting.into_iter().flat_map(counting))
            .chain(
                self.shak_mate.into_iter().flat_map(|ShakMate { shak, knights }| [shak, knights]),
            )
    }

    /// Whether any castling wins.
    #[inline(always)]
    pub fn castling_can_win(&self) -> bool {
        self.castling_wins != [[false; 2]; 2]
    }
}

/// A capture removes the capturing piece, and the pieces around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explosions {
    /// The kinds that survive beside an explosion, but not at its centre.
    pub pawns: KindSet,
    /// The kinds that survive every explosion.
    pub immune: KindSet,
}

/// Pieces that may not be left attacked while their side has few of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PseudoRoyals {
    /// The kinds, each counted separately.
    pub kinds: KindSet,
    /// Whether all of a side's pieces are counted as one more such group.
    pub of_all_pieces: bool,
    /// The most that a group may have and be royal.
    pub max_count: u32,
    /// Duple check: whether it is check when all of them are attacked, however many there are.
    pub has_duple_check: bool,
    /// Whether each side starts with one that it can never lose, and has no king.
    pub is_needed: PerColour<bool>,
}

/// When a side may pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    /// It may not.
    #[default]
    Never = 0,
    /// When it has no other move.
    OnStalemate = 1,
    /// On any turn.
    Always = 2,
}

/// The king cannot leap out of check, and loses its leap when a rook moves to its rank or file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KingLeap {
    /// The rook's kind.
    pub rooks: KindSet,
}

/// A counting rule: the moves within which the side that counts must be mated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counting {
    /// The unpromoted pawn's kind. A bare king never counts while one is on the board.
    pub pawns: KindSet,
    /// Whether any other side may count while one is.
    pub allows_pawns: bool,
    /// The most pieces with which a side may count.
    pub max_pieces: Option<u32>,
    /// Piece's honour: the limits for a bare king, of which the first that applies holds.
    pub pieces_honour: [Option<PiecesHonour>; 5],
    /// Board's honour: the limit in any other case, if there is one.
    pub boards_honour: Option<u16>,
    /// Whether a bare king starts its count from the number of pieces on the board.
    pub starts_from_pieces: bool,
}

/// The limit for a bare king against at least `count` pieces of these kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiecesHonour {
    /// The enemy's kinds.
    pub kinds: KindSet,
    /// How many of them it must have.
    pub count: u32,
    /// The limit, in moves.
    pub moves: u16,
}

/// Mate by knights alone loses, and any other wins only if its series of checks had a shak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShakMate {
    /// The kinds whose check is a shak.
    pub shak: KindSet,
    /// The knight's kind.
    pub knights: KindSet,
}
