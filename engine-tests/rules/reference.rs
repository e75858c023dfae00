//! A slow generator that plays each move and looks whether the king can then be taken.
//! It reads the rules' paths, and shares no table and no code with the fast one.

use menagerie::internals::{
    Baring, Bitboard, Colour, Kind, Mode, Move, Offset, Piece, Setup, Square, Variant,
};

type Board = [Option<Piece>; 128];

/// The legal moves, sorted. `passer` is the last move and the squares that it passed, if it was
/// one that can be answered en passant.
pub fn legal_moves(
    variant: &Variant,
    setup: &Setup,
    passer: Option<(Square, Vec<Square>)>,
) -> Vec<Move> {
    let mut board: Board = [None; 128];
    setup.pieces.iter().for_each(|&(piece, square)| board[square] = Some(piece));
    let rules = Rules { variant, us: setup.side };
    if rules.has_ended(&board, setup) {
        return Vec::new();
    }
    let mut moves = Vec::new();
    for &(piece, from) in setup.pieces.iter().filter(|(piece, _)| piece.colour() == setup.side) {
        for (to, mode, _) in reachable(variant, &board, from) {
            let mut after = board;
            (after[from], after[to]) = (None, Some(piece));
            let is_plain = board[to].map_or(mode.allows(Mode::QUIET), |other| {
                other.colour() != setup.side && mode.allows(Mode::CAPTURE)
            });
            if is_plain && !rules.is_in_check(&after) {
                moves.extend(rules.with_promotions(&board, from, to));
            }
            if let Some((victim, _)) = passer
                .as_ref()
                .filter(|(_, passed)| mode.allows(Mode::EN_PASSANT) && passed.contains(&to))
                .filter(|_| variant.en_passant_region[setup.side].contains(to))
            {
                after[*victim] = None;
                if !rules.is_in_check(&after) {
                    moves.push(Move::en_passant(from, to));
                }
            }
        }
    }
    moves.extend(
        setup.castling_partners.squares().filter_map(|partner| rules.castling(&board, partner)),
    );
    moves.sort();
    moves.dedup();
    moves
}

/// The squares on which `mv`, about to be played, can be answered en passant.
pub fn passed_by(variant: &Variant, setup: &Setup, mv: Move) -> Option<(Square, Vec<Square>)> {
    let mut board: Board = [None; 128];
    setup.pieces.iter().for_each(|&(piece, square)| board[square] = Some(piece));
    let mut ways = reachable(variant, &board, mv.from()).into_iter();
    let (_, _, passed) = ways.find(|(to, _, passed)| *to == mv.to() && !passed.is_empty())?;
    board[mv.to()].is_none().then_some((mv.to(), passed))
}

/// Each open path's end and mode, and what it passes if it is an initial move.
fn reachable(variant: &Variant, board: &Board, from: Square) -> Vec<(Square, Mode, Vec<Square>)> {
    let piece = board[from].unwrap();
    let place = |offset: &Offset| variant.geometry.shifted(from, offset.seen_by(piece.colour()));
    let move_rules = variant
        .piece(piece.kind())
        .move_rules
        .iter()
        .filter(|move_rule| move_rule.from[piece.colour()].contains(from));
    let open = move_rules.flat_map(|move_rule| move_rule.paths.iter()).filter_map(|path| {
        let to = place(&path.to).filter(|&to| variant.zone(piece).contains(to))?;
        let via: Vec<Square> = path.via.iter().map(place).collect::<Option<_>>()?;
        let blockers = via.iter().filter(|&&square| board[square].is_some()).count();
        let is_open = blockers == usize::from(path.screens)
            && path.over.iter().all(|offset| place(offset).is_some());
        is_open.then(|| (to, path.mode, if path.initial { via } else { Vec::new() }))
    });
    open.collect()
}

struct Rules<'a> {
    variant: &'a Variant,
    us: Colour,
}

impl Rules<'_> {
    fn squares_with(&self, board: &Board, test: impl Fn(Piece) -> bool) -> Vec<Square> {
        self.variant.geometry.squares().filter(|&square| board[square].is_some_and(&test)).collect()
    }

    fn king(&self, board: &Board, colour: Colour) -> Square {
        self.squares_with(board, |piece| piece == Piece::new(colour, Kind::KING))[0]
    }

    fn has_ended(&self, board: &Board, setup: &Setup) -> bool {
        let endings = &self.variant.endings;
        let [ours, theirs] = [self.us, !self.us]
            .map(|colour| self.squares_with(board, |piece| piece.colour() == colour));
        let is_bared = match endings.baring {
            None => false,
            Some(Baring::AtOnce) => ours.len() == 1 || theirs.len() == 1,
            Some(Baring::AfterReply) => {
                ours.len() == 1 && theirs.len() > 2 || theirs.len() == 1 && ours.len() > 1
            }
        };
        let has_arrived = endings.goal.map(|goals| goals[!self.us]).is_some_and(|goal| {
            theirs.iter().any(|&square| {
                goal.region.contains(square) && goal.kinds.contains(board[square].unwrap().kind())
            })
        });
        is_bared || has_arrived || endings.counts_checks && setup.checks_left.contains(&0)
    }

    fn is_in_check(&self, board: &Board) -> bool {
        self.is_attacked(board, self.king(board, self.us))
    }

    /// Whether a king of ours on `target` could be taken.
    fn is_attacked(&self, board: &Board, target: Square) -> bool {
        let geometry = self.variant.geometry;
        let takes = |from| {
            reachable(self.variant, board, from)
                .iter()
                .any(|(to, mode, _)| *to == target && mode.allows(Mode::CAPTURE))
        };
        let faces = [Offset::new(0, 1), Offset::new(0, -1), Offset::new(1, 0), Offset::new(-1, 0)]
            .into_iter()
            .any(|step| {
                let mut ray = std::iter::successors(geometry.shifted(target, step), |&square| {
                    geometry.shifted(square, step)
                });
                ray.find_map(|square| board[square]) == Some(Piece::new(!self.us, Kind::KING))
            });
        self.variant.kings_may_not_face && faces
            || self.squares_with(board, |piece| piece.colour() != self.us).into_iter().any(takes)
    }

    fn with_promotions(&self, board: &Board, from: Square, to: Square) -> Vec<Move> {
        let promotion = &self.variant.promotion[self.us];
        if !promotion.pawns.contains(board[from].unwrap().kind()) || !promotion.region.contains(to)
        {
            return vec![Move::new(from, to)];
        }
        let count = |kind| {
            self.squares_with(board, |piece| piece == Piece::new(self.us, kind)).len() as u32
        };
        let offered = promotion.choices.iter().filter(|&&(kind, limit)| count(kind) < limit);
        let declined = (!promotion.forced.contains(to)).then(|| Move::new(from, to));
        offered.map(|&(kind, _)| Move::promoting(from, to, kind)).chain(declined).collect()
    }

    fn castling(&self, board: &Board, partner: Square) -> Option<Move> {
        board[partner].filter(|piece| piece.colour() == self.us)?;
        let (geometry, castling, king) =
            (self.variant.geometry, self.variant.castling.as_ref()?, self.king(board, self.us));
        let files = if partner > king {
            [castling.kingside_file, castling.kingside_file - 1]
        } else {
            [castling.queenside_file, castling.queenside_file + 1]
        };
        let [king_to, partner_to] = files.map(|file| geometry.at(file, geometry.rank(king)));
        let between = |a: Square, b: Square| (a.min(b).index()..=a.max(b).index()).map(Square::new);
        let mut after = *board;
        (after[king], after[partner]) = (None, None);
        let is_clear = between(king, king_to)
            .chain(between(partner, partner_to))
            .all(|square| after[square].is_none());
        (after[king_to], after[partner_to]) = (board[king], board[partner]);
        let is_safe = || {
            !between(king, king_to).any(|square| self.is_attacked(board, square))
                && !self.is_in_check(&after)
        };
        (is_clear && is_safe()).then(|| Move::castling(king, partner))
    }
}
