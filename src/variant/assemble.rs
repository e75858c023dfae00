//! Checks a draft's keys against one another and turns them into rules.

use super::betza::{self, Mode, Path};
use super::catalogue::{self, Slot};
use super::draft::{Draft, DraftPiece};
use super::ini::{DefinitionError, Section};
use super::rules::{
    Baring, Castling, ChaseRank, Endings, Gait, Goal, PieceRules, Promotion, Variant, Verdict,
};
use crate::board::{Bitboard, Colour, Geometry, Kind, KindSet, Offset, PerColour, Region};

/// The variant that `draft` describes, `section` being the last that was applied to it.
pub fn variant(draft: &Draft, section: &Section) -> Result<Variant, DefinitionError> {
    let fault = |cause: &str| DefinitionError {
        line: section.line,
        cause: format!("[{}] {cause}", section.name),
    };
    let geometry = Geometry::new(draft.files, draft.ranks)
        .ok_or_else(|| fault("has a board of more than 128 squares"))?;
    if !draft.pieces.contains_key(&Slot::KING) {
        return Err(fault("has no king"));
    }
    let assembler = Assembler { draft, geometry };
    let pieces = draft.pieces.iter().map(|(&slot, piece)| assembler.piece(slot, piece));
    let pieces: Vec<PieceRules> = pieces.collect::<Result<_, _>>()?;
    let promotion = Colour::BOTH.map(|colour| assembler.promotion(colour, &pieces));
    let is_stranded = |(index, piece): (usize, &PieceRules), colour: Colour| {
        let promotes_on = if promotion[colour].pawns.contains(Kind::new(index)) {
            promotion[colour].region
        } else {
            0
        };
        dead_ends(piece, colour, geometry) & !promotes_on != 0
    };
    if draft.immobility_illegal
        && pieces
            .iter()
            .enumerate()
            .any(|piece| Colour::BOTH.into_iter().any(|c| is_stranded(piece, c)))
    {
        return Err(fault("sets immobilityIllegal, which is supported only where pawns promote"));
    }
    Ok(Variant {
        name: section.name.clone(),
        description: draft.description.clone(),
        geometry,
        start_fen: draft.start_fen.clone(),
        pieces,
        kings_may_not_face: draft.flying_general,
        promotion,
        castling: assembler.castling().map_err(fault)?,
        endings: assembler.endings().map_err(fault)?,
        xboard: draft.xboard.clone(),
    })
}

struct Assembler<'a> {
    draft: &'a Draft,
    geometry: Geometry,
}

impl Assembler<'_> {
    fn kind(&self, slot: Slot) -> Option<Kind> {
        self.draft.pieces.keys().position(|&defined| defined == slot).map(Kind::new)
    }

    fn kinds(&self, slots: &[Slot]) -> KindSet {
        slots.iter().filter_map(|&slot| self.kind(slot)).collect()
    }

    fn piece(&self, slot: Slot, piece: &DraftPiece) -> Result<PieceRules, DefinitionError> {
        let Assembler { draft, geometry } = *self;
        let compile =
            |text| betza::compile(text, geometry).map_err(|error| piece.entry.fault(error));
        let is_slow_pawn = slot == Slot::PAWN && !draft.double_step;
        let betza = if is_slow_pawn { catalogue::SLOW_PAWN } else { &piece.betza };
        let (initial, usual): (Vec<Path>, Vec<Path>) =
            compile(betza)?.into_iter().partition(|path| path.initial);

        let everywhere = [geometry.everywhere(); 2];
        let zone = Colour::BOTH.map(|colour| {
            draft.zones[colour].get(&slot).map_or(geometry.everywhere(), |area| area.on(geometry))
        });
        let is_infantry = slot == Slot::PAWN || slot == Slot::SOLDIER;
        let chase_rank = match () {
            () if is_infantry || slot == Slot::KING => ChaseRank::Exempt,
            () if zone != everywhere => ChaseRank::Guard,
            () if captures_along_files(&usual, geometry) => ChaseRank::Major,
            () => ChaseRank::Minor,
        };

        let unpromoted = if slot == Slot::SOLDIER { self.soldiers_home() } else { [0; 2] };
        let mut gaits = vec![
            Gait { paths: usual, from: unpromoted.map(|home| geometry.everywhere() & !home) },
            Gait { paths: compile(catalogue::RECRUIT)?, from: unpromoted },
            Gait {
                paths: initial,
                from: draft.double_step_region.each_ref().map(|a| a.on(geometry)),
            },
        ];
        gaits.retain(|gait| !gait.paths.is_empty() && gait.from != [0; 2]);

        let catalogue_name = slot.name();
        let default_name =
            catalogue_name.map_or_else(|| format!("piece {}", piece.letter), in_words);
        Ok(PieceRules {
            name: draft.names.get(&slot).cloned().unwrap_or(default_name),
            catalogue_name: catalogue_name
                .filter(|_| !is_slow_pawn && (slot != Slot::SOLDIER || unpromoted != [0; 2])),
            letter: piece.letter,
            synonym: draft.synonyms.get(&slot).copied(),
            betza: betza.to_owned(),
            gaits,
            zone,
            is_infantry,
            value: draft.values.each_ref().map(|values| values.get(&slot).copied()),
            chase_rank,
            fair_game: if slot == Slot::KING { everywhere } else { unpromoted },
        })
    }

    /// The ranks on which a soldier can only step forward.
    fn soldiers_home(&self) -> PerColour<Region> {
        let Assembler { draft, geometry } = *self;
        Colour::BOTH.map(|colour| {
            geometry
                .region(|square| geometry.own_rank(colour, square) < draft.soldier_promotion_rank)
        })
    }

    fn promotion(&self, colour: Colour, pieces: &[PieceRules]) -> Promotion {
        let choice = |slot: &Slot| {
            let limit = self.draft.promotion_limits.get(slot).copied().filter(|&limit| limit > 0);
            Some((self.kind(*slot).filter(|&kind| kind != Kind::KING)?, limit.unwrap_or(u32::MAX)))
        };
        let pawns = self.kinds(&[Slot::PAWN]);
        let region = self.draft.promotion_region[colour].on(self.geometry);
        let forced = match (self.draft.mandatory_promotion, self.draft.immobility_illegal) {
            (true, _) => region,
            (false, true) => pawns
                .fold(0, |all, pawn| all | dead_ends(&pieces[pawn.index()], colour, self.geometry)),
            (false, false) => 0,
        };
        Promotion {
            pawns,
            region,
            forced: forced & region,
            choices: self.draft.promotion_pieces[colour].iter().filter_map(choice).collect(),
        }
    }

    fn castling(&self) -> Result<Option<Castling>, &'static str> {
        let Draft { castling, queenside_file, kingside_file, files, .. } = *self.draft;
        let partners = self.kinds(&self.draft.castling_partners);
        if !castling || partners.is_empty() {
            return Ok(None);
        }
        if queenside_file + 1 >= files || !(1..files).contains(&kingside_file) {
            return Err("castles off the board: set castling = false, or other castling files");
        }
        Ok(Some(Castling {
            partners,
            queenside_file,
            kingside_file,
            rank: self.draft.castling_rank,
            partner_files: self.draft.partner_files[0]..=self.draft.partner_files[1],
            is_shuffled: self.draft.chess960,
        }))
    }

    fn endings(&self) -> Result<Endings, &'static str> {
        let draft = self.draft;
        let extinction = &draft.extinction;
        let is_baring = extinction.value == Some(Verdict::Loss)
            && extinction.of_all_pieces
            && (extinction.count, extinction.opponent_count) == (1, 2);
        if extinction.value.is_some() && !is_baring {
            return Err("has an extinction rule other than baring, which is not supported");
        }
        let every_slot: Vec<Slot> = draft.pieces.keys().copied().collect();
        let goal = |colour: Colour| Goal {
            kinds: draft.flag_piece[colour]
                .map_or_else(|| self.kinds(&every_slot), |slot| self.kinds(&[slot])),
            region: draft.flag_region[colour].on(self.geometry),
        };
        Ok(Endings {
            stalemate: draft.stalemate,
            baring: is_baring.then_some(if extinction.claim {
                Baring::AfterReply
            } else {
                Baring::AtOnce
            }),
            goal: Some(Colour::BOTH.map(goal))
                .filter(|goals| goals.iter().any(|goal| goal.region != 0)),
            counts_checks: draft.check_counting,
            move_limit: (draft.move_limit > 0).then_some(draft.move_limit),
            progress: self.kinds(&[Slot::PAWN]),
            repetitions: (draft.repetitions > 1).then_some(draft.repetitions),
            perpetual_check_loses: draft.perpetual_check_illegal,
            chasing_loses: draft.chasing,
        })
    }
}

/// The squares of its zone from which a piece can never move.
fn dead_ends(piece: &PieceRules, colour: Colour, geometry: Geometry) -> Region {
    let can_leave = |from| {
        let gaits = piece.gaits.iter().filter(|gait| gait.from[colour].contains(from));
        gaits
            .flat_map(|gait| &gait.paths)
            .any(|path| geometry.shifted(from, path.to.seen_by(colour)).is_some())
    };
    piece.zone[colour] & !geometry.region(can_leave)
}

/// Whether a piece can capture from one end of a file to the other, with no screen.
fn captures_along_files(paths: &[Path], geometry: Geometry) -> bool {
    let far_end = Offset::new(0, geometry.ranks() as i8 - 1);
    paths
        .iter()
        .any(|path| path.to == far_end && path.screens == 0 && path.mode.allows(Mode::CAPTURE))
}

/// `warMachine` as `war machine`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}
