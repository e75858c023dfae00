//! Checks a draft's keys against one another and turns them into rules.

use super::betza::Compiler;
use super::catalogue::Slot;
use super::draft::Draft;
use super::fault::DefinitionError;
use super::ini::Section;
use super::pictures;
use super::pieces::{self, dead_ends};
use super::rules::{
    Baring, Castling, Endings, Extinction, Goal, PieceRules, Promotion, Variant, Wdl, XBoardHints,
};
use super::template::Template;
use crate::board::{Colour, Geometry, Kind, KindSet};

/// The key that is to blame, and the cause.
type Conflict = (&'static str, &'static str);

/// The variant that `draft` describes, `section` being the last that was applied to it.
pub fn variant(
    draft: &Draft,
    section: &Section,
    compiler: &mut Compiler,
) -> Result<Variant, Vec<DefinitionError>> {
    let blame = |(key, cause): Conflict| draft.blame(section, key, cause);
    let geometry = Geometry::new(draft.files, draft.ranks)
        .ok_or_else(|| vec![blame(("maxRank", "the board has more than 128 squares"))])?;
    let (mut pieces, mut faults) = (Vec::new(), Vec::new());
    for (&slot, piece) in &draft.pieces {
        match pieces::rules(draft, geometry, slot, compiler) {
            Ok(rules) => pieces.push(rules),
            Err(cause) => faults.push(draft.blame(section, &piece.entry.key, cause)),
        }
    }
    if !draft.pieces.contains_key(&Slot::KING) {
        faults.push(blame(("king", "games with no king are not supported")));
    }
    if !faults.is_empty() {
        return Err(faults);
    }

    let assembler = Assembler { draft, geometry, pieces: &pieces };
    let promotion = Colour::BOTH.map(|colour| assembler.promotion(colour));
    let (castling, endings) = (assembler.castling(), assembler.endings());
    let conflicts = [
        assembler.check_immobility(&promotion).err(),
        castling.clone().err(),
        endings.clone().err(),
    ];
    let (Ok(castling), Ok(endings), [None, ..]) = (castling, endings, conflicts) else {
        return Err(conflicts.into_iter().flatten().map(blame).collect());
    };
    let mut variant = Variant {
        name: section.name.clone(),
        description: draft.description.clone(),
        geometry,
        start_fen: draft.start_fen.clone(),
        kings_may_not_face: draft.flying_general,
        en_passant_region: draft.sides.each_ref().map(|side| side.en_passant_region.on(geometry)),
        xboard: assembler.xboard_hints(),
        pieces,
        promotion,
        castling,
        endings,
    };
    if variant.xboard.native_name.is_none() {
        variant.xboard.piece_table = Some(pictures::table(&variant, compiler));
    }
    Ok(variant)
}

/// The faults in the moves of a draft's pieces, which are worth telling even if it has others.
pub fn faulty_pieces(draft: &Draft, compiler: &mut Compiler) -> Vec<DefinitionError> {
    let Some(geometry) = Geometry::new(draft.files, draft.ranks) else { return Vec::new() };
    let faults = draft.pieces.values().filter_map(|piece| {
        compiler.compile(&piece.betza, geometry).err().map(|error| piece.entry.fault(error))
    });
    faults.collect()
}

struct Assembler<'a> {
    draft: &'a Draft,
    geometry: Geometry,
    pieces: &'a [PieceRules],
}

impl Assembler<'_> {
    fn kind(&self, slot: Slot) -> Option<Kind> {
        self.draft.pieces.keys().position(|&defined| defined == slot).map(Kind::new)
    }

    fn kinds<'a>(&self, slots: impl IntoIterator<Item = &'a Slot>) -> KindSet {
        slots.into_iter().filter_map(|&slot| self.kind(slot)).collect()
    }

    fn promotion(&self, colour: Colour) -> Promotion {
        let (draft, side) = (self.draft, &self.draft.sides[colour]);
        let choice = |slot: &Slot| {
            let limit = draft.promotion_limits.get(slot).copied().filter(|&limit| limit > 0);
            Some((self.kind(*slot)?, limit.unwrap_or(u32::MAX)))
        };
        let pawns = self.kinds(side.promoting_types.iter().chain([&Slot::PAWN]));
        let region = side.promotion_region.on(self.geometry);
        let forced = match (draft.mandatory_promotion, draft.immobility_illegal) {
            (true, _) => region,
            (false, true) => pawns.fold(0, |all, pawn| {
                all | dead_ends(&self.pieces[pawn.index()], colour, self.geometry)
            }),
            (false, false) => 0,
        };
        let choices = side.promotion_pieces.iter().filter_map(choice).collect();
        Promotion { pawns, region, forced: forced & region, choices }
    }

    /// A ban on moves to a dead end can be kept only by forcing a promotion there.
    fn check_immobility(&self, promotion: &[Promotion; 2]) -> Result<(), Conflict> {
        let is_stranded = |(index, piece): (usize, &PieceRules), colour: Colour| {
            let Promotion { pawns, forced, .. } = promotion[colour];
            let dead_ends = dead_ends(piece, colour, self.geometry);
            match pawns.contains(Kind::new(index)) {
                true if self.draft.mandatory_promotion => dead_ends & !forced != 0,
                true => dead_ends != forced,
                false => dead_ends != 0 && !piece.move_rules.is_empty(),
            }
        };
        let mut pieces = self.pieces.iter().enumerate();
        if self.draft.immobility_illegal
            && pieces.any(|piece| Colour::BOTH.iter().any(|&c| is_stranded(piece, c)))
        {
            return Err((
                "immobilityIllegal",
                "this is supported only where all pawns then promote",
            ));
        }
        Ok(())
    }

    fn castling(&self) -> Result<Option<Castling>, Conflict> {
        let Draft { castling, queenside_file, kingside_file, files, .. } = *self.draft;
        let partners = self.draft.sides.each_ref().map(|side| self.kinds(&side.castling_partners));
        if !castling || partners.iter().all(|kinds| kinds.is_empty()) {
            return Ok(None);
        }
        let off_board = match () {
            () if queenside_file + 1 >= files => Some("castlingQueensideFile"),
            () if !(1..files).contains(&kingside_file) => Some("castlingKingsideFile"),
            () if self.draft.castling_rank >= self.draft.ranks => Some("castlingRank"),
            () => None,
        };
        let rights = self.draft.start_fen.split(' ').nth(2).unwrap_or_default();
        match off_board {
            Some(key) if rights.contains(char::is_alphabetic) => {
                Err((key, "castling would leave the board: change this, or set castling = false"))
            }
            Some(_) => Ok(None),
            None => Ok(Some(Castling {
                partners,
                queenside_file,
                kingside_file,
                rank: self.draft.castling_rank,
                partner_files: self.draft.partner_files[0]..=self.draft.partner_files[1],
                is_shuffled: self.draft.chess960,
            })),
        }
    }

    fn endings(&self) -> Result<Endings, Conflict> {
        let (draft, extinction) = (self.draft, self.extinction());
        let is_baring = extinction.is_some_and(|rule| {
            (rule.result, rule.count, rule.opponent_count) == (Wdl::Loss, 1, 2)
                && rule.kinds.is_empty()
        });
        let goals = Colour::BOTH.map(|colour| self.goal(colour));
        let has_flag = |colour: Colour| !draft.sides[colour].flag_region.is_empty();
        if Colour::BOTH.into_iter().any(|colour| has_flag(colour) && goals[colour].region == 0) {
            return Err(("flagRegion", "none of these squares is on the board"));
        }
        if goals.iter().any(|goal| goal.region != 0 && goal.kinds.is_empty()) {
            return Err(("flagPiece", "that piece is no longer in the game"));
        }
        let blacks = if draft.repetition_is_absolute {
            draft.repetition.reversed()
        } else {
            draft.repetition
        };
        Ok(Endings {
            checkmate: draft.checkmate,
            stalemate: draft.stalemate,
            baring: is_baring.then_some(if draft.extinction.claim {
                Baring::AfterReply
            } else {
                Baring::AtOnce
            }),
            extinction: extinction.filter(|_| !is_baring),
            goal: Some(goals).filter(|goals| goals.iter().any(|goal| goal.region != 0)),
            counts_checks: draft.check_counting,
            n_move_rule: (draft.n_move_rule > 0).then_some(draft.n_move_rule),
            zeroing_kinds: draft.sides.each_ref().map(|side| self.kinds(&side.progress_types)),
            n_fold_rule: (draft.repetitions > 0).then_some(draft.repetitions.max(2)),
            n_fold_value: [draft.repetition, blacks],
            perpetual_check_loses: draft.perpetual_check_illegal,
            chasing_loses: draft.chasing,
        })
    }

    fn extinction(&self) -> Option<Extinction> {
        let keys = &self.draft.extinction;
        let rule = Extinction {
            result: keys.value?,
            kinds: self.kinds(&keys.types),
            of_all_pieces: keys.of_all_pieces,
            count: keys.count,
            opponent_count: keys.opponent_count,
            allows_reply: keys.claim,
        };
        Some(rule).filter(|rule| rule.of_all_pieces || !rule.kinds.is_empty())
    }

    fn goal(&self, colour: Colour) -> Goal {
        let (side, flag) = (&self.draft.sides[colour], &self.draft.flag);
        Goal {
            kinds: side
                .flag_piece
                .map_or_else(|| self.kinds(self.draft.pieces.keys()), |slot| self.kinds([&slot])),
            region: side.flag_region.on(self.geometry),
            count: flag.count,
            is_met_when_full: flag.blocked_wins,
            must_be_safe: flag.must_be_safe,
            allows_reply: flag.allows_reply,
        }
    }

    /// XBoard judges stalemate by the template, but only its usual one has castling.
    fn xboard_hints(&self) -> XBoardHints {
        let draft = self.draft;
        let is_ancient = draft.stalemate == Wdl::Loss && !draft.castling && !draft.double_step;
        XBoardHints {
            native_name: draft.xboard_name.clone(),
            native_fen: draft.xboard_fen.clone(),
            template: draft.template.unwrap_or(if is_ancient {
                Template::Shatranj
            } else {
                Template::Fairy
            }),
            piece_table: draft.piece_table.clone(),
        }
    }
}
