//! What the fuzz targets share.

use std::io::Cursor;
use std::sync::LazyLock;

use menagerie::internals::{
    AnyGame, CompiledVariant, Dialect, Launch, Library, Limits, Searcher, decode, serve,
};

pub static LIBRARY: LazyLock<Library> = LazyLock::new(Library::built_in);

/// Between them they have every field of a FEN, every kind of move, and all four instantiations.
static VARIANTS: LazyLock<Vec<CompiledVariant>> = LazyLock::new(|| {
    let names = "chess chess960 3check beast mir32 xiangqi grand caparandom crazyhouse seirawan \
                 shogi minishogi atomic antichess makruk janggi";
    names.split(' ').map(|name| CompiledVariant::named(&LIBRARY, name).unwrap()).collect()
});

/// The variant and the dialect that the first two bytes pick, and the rest as text. In a seed they
/// are a letter from `a` and a digit from `0`.
pub fn split_input(bytes: &[u8]) -> Option<(&'static CompiledVariant, Dialect, String)> {
    let (&[letter, digit], rest) = bytes.split_first_chunk()?;
    let compiled = &VARIANTS[usize::from(letter.wrapping_sub(b'a')) % VARIANTS.len()];
    let dialect = [Dialect::default(), Dialect::XBOARD, Dialect::USI][usize::from(digit % 3)];
    Some((compiled, dialect, decode(rest)))
}

/// An accepted position must be searchable, and its FEN and moves must read back as written.
pub fn check_game(compiled: &CompiledVariant, game: &AnyGame) {
    let again = compiled.game_from_fen(Dialect::default(), &game.fen()).unwrap();
    assert_eq!((again.fen(), again.key()), (game.fen(), game.key()));
    game.outcome();
    for mv in game.legal_moves().into_iter().take(40) {
        for text in [game.san(Dialect::default(), mv), game.coordinates(Dialect::default(), mv)] {
            assert_eq!(game.read_move(Dialect::default(), &text), Ok(mv));
        }
    }
    thread_local!(static SEARCHER: std::cell::RefCell<Searcher> = Searcher::small().into());
    SEARCHER.with_borrow_mut(|searcher| game.think(searcher, Limits::nodes(30)));
}

/// Runs a whole protocol session, without the lines that would open files or take much memory or
/// time. Its variants are compiled already and its hash table is small, since to prepare those
/// would take far longer than the session. For the same reason, `first_lines` should turn off the
/// solving of endgames.
pub fn run_session(first_lines: &str, bytes: &[u8], last_lines: &str) {
    const AVOIDED: [&str; 8] =
        ["file", "path", "hash", "memory", "threads", "cores", "hint", "solve"];
    let is_harmless = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        !AVOIDED.iter().any(|word| line.contains(word))
    };
    let lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').filter(is_harmless).collect();
    let input = [first_lines.as_bytes(), &lines.join(&b'\n'), last_lines.as_bytes()].join(&b'\n');
    let (input, launch) = (Cursor::new(input), Launch::default());
    serve(input, LIBRARY.clone(), VARIANTS.clone(), Searcher::small(), launch);
}
