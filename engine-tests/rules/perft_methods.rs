//! Every way of counting gives the same perft, in seeded random variants and positions.

use std::env;
use std::sync::Arc;

use fastrand::Rng;
use menagerie::internals::{
    Bitboard, CompiledVariant, Kind, LeafCounting, Library, Move, Perft, Position, SetupError,
    Square,
};

use crate::support::{
    Inventor, describe, for_each_variant, random_general_variant, with_start_position,
};

/// Kings whose own moves depend on the occupancy.
const KINGS: [&str; 5] = ["mWcF", "WnN", "KpR", "FmR2", "WcpB"];

/// Perft 2 with nothing incremental: each position after a move is set up afresh.
fn naive_count<B: Bitboard>(position: &Position<B>) -> u64 {
    let replies = |mv: Move| {
        let mut after = position.clone();
        after.make(mv);
        // A setup may not say which of two pieces has just passed an en passant square, and does
        // not say that the last move was a pass or has won.
        if after.en_passant_squares().is_empty() && !mv.is_pass() && after.variant_end().is_none() {
            match Position::new(Arc::clone(after.tables()), &after.setup(1)) {
                // Nor may it have a piece outside its zone, which a promotion can put there.
                Err(SetupError::Zone(..) | SetupError::Unpromoted(..)) => {}
                afresh => after = afresh.expect("a legal move leaves a legal position"),
            }
        }
        after.legal_moves().len() as u64
    };
    position.legal_moves().into_iter().map(replies).sum()
}

/// `start` with some pieces gone and others on random squares. Kings and their castling partners
/// mostly stay, so that castling meets attacks of every kind.
fn scattered<B: Bitboard>(start: &Position<B>, random: &mut Rng) -> Option<Position<B>> {
    let (mut setup, area) = (start.setup(1), start.variant().geometry.area());
    let (kept_share, keeps_castling) = (random.f32(), random.bool());
    (setup.unmoved, setup.origins) = (0, Vec::new());
    if !keeps_castling {
        setup.castling_partners = 0;
    }
    for (piece, from) in std::mem::take(&mut setup.pieces) {
        let is_king =
            [Kind::KING, start.variant().castling_king(piece.colour())].contains(&piece.kind());
        let stays = keeps_castling && is_king || setup.castling_partners.contains(from);
        let to = Square::new(random.usize(..area));
        let is_free = start.piece_on(to).is_none() && setup.piece_on(to).is_none();
        if stays || is_king || random.f32() < kept_share {
            let moves = !stays && is_free && start.variant().zone(piece).contains(to);
            setup.pieces.push((piece, if moves { to } else { from }));
        }
    }
    Position::new(Arc::clone(start.tables()), &setup).ok()
}

/// Compares the counts along short random games, and returns how many moves they covered.
fn compare_counts<B: Bitboard>(start: &Position<B>, random: &mut Rng) -> u64 {
    let mut covered = 0;
    for _ in 0..12 {
        let position = scattered(start, random).filter(Position::has_moves);
        let mut position = position.unwrap_or_else(|| start.clone());
        for _ in 0..4 {
            // The first ply is split among threads, so only the last two are counted in each way.
            let count = |counting| Perft { counting, ..Perft::default() }.divide(&position, 3);
            let plain = count(LeafCounting::Bulk).unwrap();
            for counting in [LeafCounting::Reuse, LeafCounting::WriteOut] {
                assert_eq!(count(counting).unwrap(), plain, "{}", describe(&position));
            }
            covered += plain.total;
            let Some((mv, expected)) = random.choice(plain.by_move) else { break };
            position.make(mv);
            assert_eq!(naive_count(&position), expected, "{}", describe(&position));
        }
    }
    covered
}

#[test]
fn all_methods_agree_in_the_known_variants() {
    fn check<B: Bitboard>(start: Position<B>) {
        assert!(compare_counts(&start, &mut Rng::with_seed(1)) > 0, "{}", start.variant().name);
    }
    for_each_variant!(check);
}

/// `PERFT_SEEDS=5000` tries more variants.
#[test]
fn all_methods_agree_in_random_variants() {
    let seeds = env::var("PERFT_SEEDS").map_or(100, |seeds| seeds.parse().unwrap());
    let mut covered = 0;
    for seed in 0..seeds {
        let (mut inventor, mut random) = (Inventor::new(seed), Rng::with_seed(seed));
        let (variant, section) = loop {
            let (name, mut section) = inventor.invent();
            if random.u8(..5) == 0 {
                section += &format!("king = k:{}\n", random.choice(KINGS).unwrap());
            }
            let mut library = Library::built_in();
            library.load(&section, &|_| Ok(None));
            if let Ok(compiled) = CompiledVariant::named(&library, name) {
                break (Arc::clone(compiled.variant()), section);
            }
        };
        println!("{section}");
        covered += with_start_position!(&variant, |start| compare_counts(&start, &mut random));
    }
    assert!(covered > 100_000 * seeds, "only {covered} leaves");
}

#[test]
fn all_methods_agree_in_random_combinations_of_special_rules() {
    let seeds = env::var("PERFT_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let mut covered = 0;
    for seed in 0..seeds {
        let ((variant, text), mut random) = (random_general_variant(seed), Rng::with_seed(seed));
        println!("{text}");
        covered += with_start_position!(&variant, |start| compare_counts(&start, &mut random));
    }
    assert!(covered > 20_000 * seeds, "only {covered} leaves");
}
