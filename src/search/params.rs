//! The search's tunable numbers. Margins are in hundredths of a pawn.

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

    /// The deepest node at which a static lead is trusted to hold.
    REVERSE_FUTILITY_DEPTH = 8 in 3..=12;
    /// The lead that this takes, for each ply.
    REVERSE_FUTILITY_MARGIN = 80 in 30..=200;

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
    /// The material that a quiet move may lose, for each square of the depth.
    QUIET_EXCHANGE_MARGIN = 22 in 5..=60;
    /// The material that a capture may lose, for each ply.
    CAPTURE_EXCHANGE_MARGIN = 95 in 30..=200;
    /// What a capture in the quiescence search might gain besides its victim.
    QUIESCENCE_MARGIN = 150 in 50..=400;

    /// The reduction of every late move, in hundredths of a ply.
    REDUCTION_BASE = 80 in 0..=150;
    /// The hundredths added for each unit of ln(depth) times ln(moves tried).
    REDUCTION_GROWTH = 42 in 20..=70;
    /// The history score that cancels one ply of reduction.
    REDUCTION_HISTORY = 9000 in 3000..=20000;

    /// The history bonus for each ply of depth.
    HISTORY_BONUS = 180 in 50..=400;
    /// The largest history bonus.
    HISTORY_BONUS_LIMIT = 1800 in 500..=4000;

    /// The moves that the clock is shared among, when it must last the game.
    MOVES_AHEAD = 22 in 10..=50;
    /// The percentage of a move's share after which no new depth is begun.
    SOFT_TIME_PERCENT = 65 in 30..=120;
    /// The percentage of a move's share after which the search is cut off.
    HARD_TIME_PERCENT = 350 in 150..=600;
}
