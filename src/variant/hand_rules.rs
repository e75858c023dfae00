//! The rules about pieces in hand, and about promotion as in shogi, as plain validated data.

use crate::board::{Kind, KindSet, PerColour, PerKind, Region};

/// How pieces come into a side's hand, and leave it. Each piece has its own `drop_region`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandRules {
    /// How a piece is dropped, if it can be.
    pub drops: Option<Drops>,
    /// Whether a piece may enter on the square that another leaves by its first move.
    pub gating: bool,
    /// Whether a captured piece changes sides, and goes to the captor's hand.
    pub takes_captures: bool,
    /// Whether it goes there as it is, even if it was promoted.
    pub keeps_promotions: bool,
    /// The kind that each side's promoted pawn becomes again.
    pub pawn: PerColour<Option<Kind>>,
    /// The kind that cannot enter a file on which its side has this many of it.
    pub no_doubled: Option<(Kind, u32)>,
}

/// The limits on drops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drops {
    /// Whether a drop may give check.
    pub may_check: bool,
    /// Whether a piece may be dropped already promoted.
    pub may_be_promoted: bool,
    /// The kinds that must be dropped before any other move is made.
    pub compulsory: KindSet,
    /// The kind whose drop may not give mate.
    pub may_not_mate: Option<Kind>,
    /// The kind that must end up evenly divided between the square colours.
    pub bishop: Option<Kind>,
    /// Whether a king and a partner that are dropped on their usual squares may castle.
    pub grants_castling: bool,
}

/// Promotion as in shogi: each kind has at most one other that it becomes, on a move that starts or
/// ends in the promotion region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiecePromotion {
    /// What each kind becomes.
    pub promoted: PerKind<Option<Kind>>,
    /// For each kind, the number of it at which a side can get no more by promotion.
    pub limits: PerKind<u8>,
    /// The orthodox pawn. It has this promotion as one more choice, only on a move into the region.
    pub pawn: Option<Kind>,
    /// Whether a piece that may promote or demote must.
    pub is_mandatory: bool,
    /// Whether only a capture promotes or demotes.
    pub needs_capture: bool,
    /// Whether a promoted piece turns back in the same way.
    pub demotes: bool,
}

impl PiecePromotion {
    /// Whether some kind promotes to `kind`.
    pub fn leads_to(&self, kind: Kind) -> bool {
        self.promoted.contains(&Some(kind))
    }
}

/// Sittuyin's promotion, which is a move of its own. The pawn stays or moves as its new kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StandingPromotion {
    /// Where a pawn must stand, unless it is its side's last.
    pub region: PerColour<Region>,
}

/// A side whose king has entered the promotion region may declare a win on points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declaration {
    /// The kinds that count five points, promoted or not. Any other but the king counts one.
    pub major: KindSet,
}
