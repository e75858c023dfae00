//! Assembles the special rules, and refuses the combinations of them that have no meaning.

use super::{Assembler, KeyError};
use crate::board::{Colour, Kind, Piece};
use crate::variant::catalogue::Slot;
use crate::variant::raw::CountingRule;
use crate::variant::special_rules::{
    Counting, Explosions, KingLeap, Passing, PiecesHonour, PseudoRoyals, ShakMate, SpecialRules,
};

impl Assembler<'_> {
    pub(super) fn special_rules(&self) -> Result<SpecialRules, KeyError> {
        let keys = &self.raw.special;
        let (pawns, rooks, knights) =
            (self.kinds([&Slot::PAWN]), self.named(&["rook"]), self.named(&["knight"]));
        let rules = SpecialRules {
            must_capture: keys.must_capture,
            bans_check: keys.bans_check,
            explosions: (keys.explodes)
                .then(|| Explosions { pawns, immune: self.kinds(&keys.blast_immune) }),
            mutually_immune: self.kinds(&keys.mutually_immune),
            pseudo_royals: self.pseudo_royals(),
            passing: Colour::BOTH.map(|colour| self.passing(colour)),
            immune_hoppers: self.named(&["janggiCannon"]),
            bikjang: keys.bikjang,
            bans_flight: keys.bans_flight,
            king_leap: keys.cambodian_moves.then_some(KingLeap { rooks }),
            counting: keys.counting.map(|rule| self.counting(rule)),
            shak_mate: (keys.shak_mate)
                .then(|| ShakMate { shak: self.named(&["knight", "rook", "bers"]), knights }),
            opposite_castling: keys.opposite_castling,
            castling_wins: keys.castling_wins,
            hands: self.hand_rules(),
            piece_promotion: self.piece_promotion(),
            standing_promotion: self.standing_promotion(),
            declaration: self.declaration(),
        };
        self.conflict(&rules).or(self.hand_conflict(&rules)).map_or(Ok(rules), Err)
    }

    fn counting(&self, rule: CountingRule) -> Counting {
        let limit = |name, count, moves: u16| {
            // A Cambodian count is drawn on reaching its limit, and the others on passing it.
            let moves = moves - u16::from(rule == CountingRule::Cambodian);
            Some(PiecesHonour { kinds: self.named(&[name]), count, moves })
        };
        let makruk = Counting {
            pawns: self.kinds([&Slot::PAWN]),
            allows_pawns: false,
            max_pieces: None,
            pieces_honour: [
                limit("rook", 2, 8),
                limit("rook", 1, 16),
                limit("silver", 2, 22),
                limit("knight", 2, 32),
                limit("silver", 1, 44),
            ],
            boards_honour: Some(64),
            starts_from_pieces: true,
        };
        match rule {
            CountingRule::Makruk => makruk,
            CountingRule::Cambodian => Counting {
                allows_pawns: true,
                max_pieces: Some(3),
                boards_honour: Some(63),
                ..makruk
            },
            CountingRule::Asean => Counting {
                pieces_honour: [
                    limit("rook", 1, 16),
                    limit("silver", 1, 44),
                    limit("knight", 1, 64),
                    None,
                    None,
                ],
                boards_honour: None,
                starts_from_pieces: false,
                ..makruk
            },
        }
    }

    fn pseudo_royals(&self) -> Option<PseudoRoyals> {
        let keys = &self.raw.extinction;
        let kinds = self.kinds(&keys.types);
        let is_royal = |slot| keys.types.contains(&slot);
        let changes_royalty =
            |&slot: &Slot| self.raw.promoted(slot).is_some_and(|to| is_royal(to) != is_royal(slot));
        let may_vanish = self.raw.special.explodes
            || self.raw.pieces.keys().any(|slot| {
                changes_royalty(slot) && (is_royal(*slot) || self.raw.piece_promotion.demotes)
            });
        let is_needed = |colour: Colour| {
            let is_lasting = |kind: Kind| {
                !self.pieces[kind.index()].is_pawn_like
                    && self.start_squares(Piece::new(colour, kind)) != 0
            };
            !may_vanish && !self.has_king()[colour] && { kinds }.any(is_lasting)
        };
        let rule = PseudoRoyals {
            kinds,
            is_needed: Colour::BOTH.map(is_needed),
            of_all_pieces: keys.of_all_pieces,
            max_count: keys.count + 1,
            has_duple_check: keys.duple_check,
        };
        (keys.is_pseudo_royal && (rule.of_all_pieces || !rule.kinds.is_empty())).then_some(rule)
    }

    fn passing(&self, colour: Colour) -> Passing {
        let side = &self.raw.sides[colour];
        match (side.passes_on_stalemate, side.passes) {
            (true, _) => Passing::OnStalemate,
            (false, true) => Passing::Always,
            (false, false) => Passing::Never,
        }
    }

    fn conflict(&self, rules: &SpecialRules) -> Option<KeyError> {
        let [has_a_king, has_both_kings] =
            [self.has_king().contains(&true), self.has_king() == [true; 2]];
        let has_royals = has_a_king || rules.pseudo_royals.is_some();
        let conflicts = [
            (
                rules.explosions.is_some() && has_a_king,
                "blastOnCapture",
                "a king cannot explode: use a commoner with extinctionPseudoRoyal, as atomic does",
            ),
            (
                rules.explosions.is_some_and(|rule| !rule.immune.is_empty()) && has_royals,
                "blastImmuneTypes",
                "this cannot be combined with pseudo-royal pieces",
            ),
            (
                !rules.mutually_immune.is_empty() && has_royals,
                "mutuallyImmuneTypes",
                "this cannot be combined with a king or pseudo-royal pieces",
            ),
            (
                rules.bans_check && self.raw.check_counting,
                "checking",
                "checks cannot be both banned and counted",
            ),
            (rules.bikjang && !has_both_kings, "bikjangRule", "this needs a king on each side"),
            (
                rules.bikjang && self.raw.flying_general,
                "bikjangRule",
                "kings that may never face cannot have bikjang: set flyingGeneral = false",
            ),
        ];
        conflicts.into_iter().find_map(|(holds, key, cause)| holds.then_some((key, cause)))
    }
}
