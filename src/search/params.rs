//! The search's tunable parameters. Margins that go through `Worker::margin` are in centipawns as
//! for chess, and are scaled to each variant's piece values.

/// Declares each parameter once, with its default and the range in which it makes sense.
macro_rules! tunables {
    ($($(#[$doc:meta])+ $name:ident = $default:literal in $low:literal..=$high:literal;)+) => {$(
        $(#[$doc])+
        pub const $name: i32 = $default;
        const _: () = assert!($low <= $default && $default <= $high);
    )+};
}

/// With this many pieces or fewer, a side gets no lazy evaluation, and is checked for stalemate
/// where that decides the game.
pub const FEW_PIECES: u32 = 4;

tunables! {
    /// The first depth that uses an aspiration window.
    ASPIRATION_DEPTH = 4 in 2..=8;
    /// Half the aspiration window's initial width.
    ASPIRATION_WINDOW = 16 in 5..=60;
    /// The width of the range of root noise, when a request asks for varied play.
    ROOT_NOISE = 24 in 5..=100;

    /// The greatest depth for lazy evaluation.
    LAZY_EVAL_DEPTH = 3 in 0..=4;
    /// The error that a lazy evaluation is assumed to stay within.
    LAZY_EVAL_MARGIN = 60 in 20..=400;
    /// The value of having the move, which lazy evaluation hands to the other side at each ply.
    TEMPO = 15 in 0..=40;

    /// The greatest depth for reverse futility pruning.
    RFP_DEPTH = 8 in 3..=12;
    /// The reverse futility margin for each ply of depth.
    RFP_MARGIN = 80 in 30..=200;
    /// The greatest depth for razoring.
    RAZORING_DEPTH = 3 in 1..=6;
    /// The razoring margin at depth 0.
    RAZORING_BASE = 250 in 100..=600;
    /// The razoring margin's factor of depth squared.
    RAZORING_MARGIN = 150 in 50..=400;
    /// The least reduction of the search after a null move, in plies.
    NMP_REDUCTION = 3 in 2..=5;
    /// The depth that adds a ply to the null move reduction.
    NMP_DEPTH_DIVISOR = 3 in 2..=6;
    /// The lead over beta that adds a ply to the null move reduction, up to three.
    NMP_EVAL_DIVISOR = 200 in 80..=400;

    /// Late move pruning begins after this many moves plus depth squared, or half if not improving.
    LMP_BASE = 4 in 1..=10;
    /// The greatest depth for futility pruning.
    FUTILITY_DEPTH = 7 in 3..=12;
    /// The futility margin at depth 0.
    FUTILITY_BASE = 90 in 20..=250;
    /// The futility margin for each ply of depth.
    FUTILITY_MARGIN = 90 in 30..=200;
    /// A quiet move is pruned if its history is below minus this, times the depth.
    HISTORY_PRUNING_MARGIN = 5000 in 1000..=12000;
    /// SEE pruning lets a quiet move lose this much, times depth squared.
    SEE_QUIET_MARGIN = 22 in 5..=60;
    /// SEE pruning lets a capture or a check lose this much, times the depth.
    SEE_NOISY_MARGIN = 95 in 30..=200;

    /// What delta pruning allows a capture to gain besides its victim.
    DELTA_MARGIN = 150 in 50..=400;
    /// The captures that the quiescence search tries at a node, besides recaptures.
    QSEARCH_MOVES = 2 in 1..=8;
    /// The plies beyond the root depth from which the quiescence search tries only recaptures.
    QSEARCH_RECAPTURE_PLIES = 8 in 4..=20;

    /// The reduction of every late move. It and the other LMR terms are in hundredths of a ply.
    LMR_BASE = 80 in 0..=150;
    /// The reduction's factor of ln(depth) times ln(move count).
    LMR_LOG_FACTOR = 42 in 20..=70;
    /// The history score that cancels one ply of reduction.
    LMR_HISTORY_DIVISOR = 9000 in 3000..=20000;
    /// Added to the reduction at a cut node, where the cutoff should have come from an early move.
    LMR_CUT_NODE = 130 in 0..=250;
    /// Added to the reduction when the static evaluation is not improving.
    LMR_NOT_IMPROVING = 50 in 0..=150;
    /// Taken off the reduction in a position that has been on the principal variation.
    LMR_TT_PV = 100 in 0..=200;
    /// Taken off the reduction of a check.
    LMR_CHECK = 100 in 0..=200;
    /// Taken off the reduction of a capture or promotion.
    LMR_NOISY = 120 in 0..=250;
    /// The lead over the best score with which a reduced move is searched again a ply deeper.
    LMR_DEEPER_MARGIN = 50 in 20..=150;
    /// The least depth for internal iterative reduction.
    IIR_DEPTH = 4 in 2..=8;

    /// The least depth for singular extensions.
    SINGULAR_DEPTH = 6 in 4..=10;
    /// How far the other moves must fall short of the TT score: tenths of a centipawn for each ply.
    SINGULAR_MARGIN = 14 in 5..=40;
    /// How much further they must fall short for a double extension.
    DOUBLE_EXTENSION_MARGIN = 20 in 5..=80;

    /// What a check adds to a quiet move's ordering score.
    CHECK_BONUS = 10000 in 0..=30000;
    /// The correction history bonus, as a percentage of the evaluation's error times the depth.
    CORRECTION_RATE = 25 in 5..=60;
    /// Turns the sum of the correction history entries into centipawns.
    CORRECTION_DIVISOR = 18 in 8..=40;
    /// The history bonus for each ply of depth.
    HISTORY_BONUS = 180 in 50..=400;
    /// The largest history bonus.
    MAX_HISTORY_BONUS = 1800 in 500..=4000;

    /// The most moves that the remaining time is divided among.
    MOVE_HORIZON = 22 in 10..=50;
    /// The soft time limit, as a percentage of one move's share of the clock.
    SOFT_TIME_PERCENT = 65 in 30..=120;
    /// The hard time limit, as a percentage of one move's share of the clock.
    HARD_TIME_PERCENT = 350 in 150..=600;
    /// The soft limit is scaled to this percentage when the best move has just changed.
    UNSTABLE_TIME_PERCENT = 140 in 100..=250;
    /// That percentage falls by this for each iteration that the best move has stayed, up to six.
    STABILITY_PERCENT = 10 in 0..=15;
    /// The soft limit is scaled to this percentage, less the best move's percentage of the nodes.
    EFFORT_PERCENT = 175 in 120..=250;
    /// The fall in the score that adds half to the soft limit. A greater fall adds no more.
    FALLING_EVAL_MARGIN = 60 in 20..=200;
}
