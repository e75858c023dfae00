//! The search's tunable numbers. Margins are in hundredths of a pawn, for a game whose
//! pieces are as strong as those of chess, and are scaled for others.

/// Declares each tunable once, with its default and the range in which it makes sense.
macro_rules! tunables {
    ($($(#[$doc:meta])+ $name:ident = $default:literal in $low:literal..=$high:literal;)+) => {$(
        $(#[$doc])+
        pub const $name: i32 = $default;
        const _: () = assert!($low <= $default && $default <= $high);
    )+};
}

tunables! {
    /// The first depth whose window is drawn around the last score.
    ASPIRATION_DEPTH = 4 in 2..=8;
    /// The half-width of that window.
    ASPIRATION_WINDOW = 16 in 5..=60;

    /// The most that a first move is favoured by when variety is asked for.
    VARIETY = 24 in 5..=100;

    /// The deepest node that makes do with a guess at its evaluation.
    GUESS_DEPTH = 3 in 0..=4;
    /// By how much such a guess may be wrong.
    GUESS_MARGIN = 60 in 20..=400;
    /// What the move is worth, which a guess must pass from side to side.
    TEMPO = 15 in 0..=40;
    /// The deepest node at which a static lead is trusted to hold.
    REVERSE_FUTILITY_DEPTH = 8 in 3..=12;
    /// The lead that this takes, for each ply.
    REVERSE_FUTILITY_MARGIN = 80 in 30..=200;

    /// The deepest node at which only captures are tried for a static deficit.
    RAZORING_DEPTH = 3 in 1..=6;
    /// The deficit that this takes at depth 0.
    RAZORING_BASE = 250 in 100..=600;
    /// And for each square of the depth.
    RAZORING_MARGIN = 150 in 50..=400;

    /// The plies by which the search after a pass is shortened, at the least.
    NULL_MOVE_REDUCTION = 3 in 2..=5;
    /// It is one ply shorter again for each this many of depth.
    NULL_MOVE_DEPTH_STEP = 3 in 2..=6;
    /// And one for each this much of lead, up to three.
    NULL_MOVE_LEAD_STEP = 200 in 80..=400;

    /// The quiet moves that are tried at any depth, before the square of the depth is added.
    LATE_MOVE_BASE = 4 in 1..=10;
    /// The deepest node at which quiet moves are dropped for a static deficit.
    FUTILITY_DEPTH = 7 in 3..=12;
    /// The deficit that this takes at depth 0.
    FUTILITY_BASE = 90 in 20..=250;
    /// And for each ply more.
    FUTILITY_MARGIN = 90 in 30..=200;
    /// The history score below which a quiet move is dropped, for each ply.
    HISTORY_PRUNING_MARGIN = 5000 in 1000..=12000;
    /// The material that a quiet move may lose, for each square of the depth.
    QUIET_EXCHANGE_MARGIN = 22 in 5..=60;
    /// The material that a capture or a check may lose, for each ply.
    CAPTURE_EXCHANGE_MARGIN = 95 in 30..=200;
    /// What a capture in the quiescence search might gain besides its victim.
    QUIESCENCE_MARGIN = 150 in 50..=400;
    /// The captures that are tried there, besides recaptures.
    QUIESCENCE_MOVES = 2 in 1..=8;
    /// The plies past the iteration's depth from which only recaptures are.
    QUIESCENCE_PLIES = 8 in 4..=20;

    /// The reduction of every late move, in hundredths of a ply.
    REDUCTION_BASE = 80 in 0..=150;
    /// The hundredths added for each unit of ln(depth) times ln(moves tried).
    REDUCTION_GROWTH = 42 in 20..=70;
    /// The history score that cancels one ply of reduction.
    REDUCTION_HISTORY = 9000 in 3000..=20000;

    /// The hundredths added where a cutoff is expected, and so should have come already.
    CUT_NODE_REDUCTION = 130 in 0..=250;
    /// Those added when the evaluation is not improving.
    DECLINE_REDUCTION = 50 in 0..=150;
    /// Those taken off in a position that has been on a principal variation.
    PV_CREDIT = 100 in 0..=200;
    /// Those taken off a check.
    CHECK_CREDIT = 100 in 0..=200;
    /// Those taken off a capture or promotion.
    NOISY_CREDIT = 120 in 0..=250;
    /// The lead over the best move so far with which a reduced move is searched a ply deeper.
    DEEPER_SEARCH_MARGIN = 50 in 20..=150;
    /// The least depth at which a node with no hash move is shortened by a ply.
    UNORDERED_DEPTH = 4 in 2..=8;

    /// The least depth at which the hash move is tested for being the only good one.
    SINGULAR_DEPTH = 6 in 4..=10;
    /// By how much the others must fall short of it, in tenths for each ply.
    SINGULAR_MARGIN = 14 in 5..=40;
    /// If they fall this much shorter again, it is extended by two plies.
    DOUBLE_EXTENSION_MARGIN = 20 in 5..=80;

    /// What a safe check adds to a quiet move's history when moves are ordered.
    CHECK_PRIORITY = 10000 in 0..=30000;
    /// The percentage of the evaluation's error, times the depth, that a node adds to a correction.
    CORRECTION_RATE = 25 in 5..=60;
    /// The corrections' sum is divided by this.
    CORRECTION_DIVISOR = 18 in 8..=40;
    /// The history bonus for each ply of depth.
    HISTORY_BONUS = 180 in 50..=400;
    /// The largest history bonus.
    HISTORY_BONUS_LIMIT = 1800 in 500..=4000;

    /// The moves that the clock is shared among, when it must last the game.
    MOVES_AHEAD = 22 in 10..=50;
    /// The percentage of a move's share after which no new depth is begun.
    SOFT_TIME_PERCENT = 65 in 30..=120;
    /// That is stretched to this percentage when the best move has just changed.
    UNSTABLE_TIME_PERCENT = 140 in 100..=250;
    /// And by this much less for each iteration that it has stood, up to six.
    STABILITY_PERCENT = 10 in 0..=15;
    /// It is multiplied by this, less the percentage of the nodes that the best move took.
    EFFORT_PERCENT = 175 in 120..=250;
    /// A fall of the score by this much adds half again, which is the most.
    ALARMING_FALL = 60 in 20..=200;
    /// The percentage of a move's share after which the search is cut off.
    HARD_TIME_PERCENT = 350 in 150..=600;
}
