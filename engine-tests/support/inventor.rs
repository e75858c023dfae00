//! Makes up variants from a seed.

use fastrand::Rng;

const SIZES: [(usize, usize); 10] =
    [(8, 8), (8, 8), (8, 8), (10, 8), (9, 9), (6, 7), (5, 6), (10, 10), (12, 8), (7, 12)];
const PAWNS: &str = "fmWfcFifmnD fmFfcWifmnA fmWfceFfmnnD fsmWfcF fWifmW3 mWfcF fmWfcFfmN fmFfcW";
const KINGS: &str = "KN W N KD FD K2 fhKbW WA";
const NAMED_PIECES: &str = "horse moa cannon vao griffin manticore nightrider soldier elephant";
const MODIFIERS: &str = "f b s v l fs fh rf hr vs ss m c n nn j p a af afs as yafs mpafs pa afsafz";
const ENDINGS: [&str; 11] = [
    "stalemateValue = loss",
    "stalemateValue = win",
    "checkmateValue = win",
    "nFoldValue = loss",
    "nFoldRule = 5",
    "perpetualCheckIllegal = true",
    "flyingGeneral = true",
    "flagPiece = k\nflagRegion = c4 d4",
    "extinctionValue = loss\nextinctionPieceTypes = r",
    "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 1\n\
        extinctionOpponentPieceCount = 2\nstalemateValue = loss\nvariantTemplate = shatranj",
    "variantTemplate = xiangqi",
];

pub struct Inventor {
    random: Rng,
    keys: Vec<String>,
    /// Whether only the board and the pieces are unusual, so that XBoard can mostly judge the game.
    is_mild: bool,
}

impl Inventor {
    pub fn new(seed: u64) -> Inventor {
        Inventor { random: Rng::with_seed(seed), keys: Vec::new(), is_mild: seed.is_multiple_of(2) }
    }

    /// The name and the section of the next variant, which may well be refused.
    pub fn invent(&mut self) -> (&'static str, String) {
        // XBoard would take the last two names for games of its own.
        let name = self.word("mine mine mine mine mine mine mine mine new1 grand-mine");
        let parent = if self.one_in(8) { self.change_xiangqi() } else { self.change_chess() };
        let moves = self.random.usize(10..70);
        self.keys.push(format!("nMoveRule = {moves}"));
        let ending = self.pick(&ENDINGS);
        self.maybe(2, ending);
        (name, format!("[{name}:{parent}]\n{}\n", std::mem::take(&mut self.keys).join("\n")))
    }

    fn change_xiangqi(&mut self) -> &'static str {
        let (letter, moves) = (self.word("n b c a"), self.piece());
        self.keys.push(format!("customPiece1 = {letter}:{moves}"));
        let rank = self.random.usize(1..8);
        self.maybe(3, format!("soldierPromotionRank = {rank}"));
        self.maybe(4, "king = k:K");
        self.maybe(4, "mobilityRegionWhiteKing = *1 *2");
        self.maybe(4, "flyingGeneral = false");
        "xiangqi"
    }

    fn change_chess(&mut self) -> &'static str {
        let (files, ranks) = self.pick(&SIZES);
        let (first, second, named) = (self.piece(), self.piece(), self.word(NAMED_PIECES));
        self.keys.push(format!("maxFile = {}\nmaxRank = {ranks}", file_letter(files - 1)));
        self.keys.push(format!("customPiece1 = x:{first}\ncustomPiece2 = y:{second}\n{named} = z"));
        let king = self.word(KINGS);
        if self.one_in(4) {
            self.keys.push(format!("king = k:{king}"));
        }
        self.maybe(8, "mobilityRegionWhiteKnight = *1 *2 *3 *4");
        let back_rank = usize::from(ranks >= 9 && self.changes_rule(3));
        let pawns = self.add_pawns(ranks, back_rank + 1);
        let army = self.add_castling(files, back_rank);
        let pawns: String = (0..files).map(|_| self.pick(pawns)).collect();

        let mut rows = vec!["1".repeat(files); ranks];
        for (rank, row) in [(back_rank, army), (back_rank + 1, pawns)] {
            (rows[rank], rows[ranks - 1 - rank]) = (row.clone(), row.to_uppercase());
        }
        let board = Vec::from_iter(rows.iter().map(|row| count_empty_squares(row))).join("/");
        let side = if self.one_in(12) { 'b' } else { 'w' };
        let counts_checks = self.one_in(12);
        let checks = if counts_checks { " 4+4" } else { "" };
        self.keys.push(format!("checkCounting = {counts_checks}"));
        self.keys.push(format!("startFen = {board} {side} KQkq -{checks} 0 1"));
        "chess"
    }

    /// Sets the rules of pawns that start on `rank`, and returns the letters to choose them from.
    fn add_pawns(&mut self, ranks: usize, rank: usize) -> &'static [char] {
        let [white, black] = [rank + 1, ranks - rank];
        self.keys
            .push(format!("doubleStepRegionWhite = *{white}\ndoubleStepRegionBlack = *{black}"));
        self.maybe(6, "doubleStep = false");
        self.maybe(10, format!("tripleStepRegionWhite = *{white}"));
        let (below, choices) = (ranks - 1, self.word("qrbn qrbn q xy x zn"));
        let has_zone = self.changes_rule(6);
        self.keys.push(match has_zone {
            true => {
                format!("promotionRegionWhite = *{below} *{ranks}\npromotionRegionBlack = *1 *2")
            }
            false => format!("promotionRegionWhite = *{ranks}"),
        });
        self.keys.push(format!("promotionPieceTypes = {choices}"));
        self.maybe(8, "mandatoryPawnPromotion = false");
        self.maybe(8, "promotionLimit = q:1 x:1");
        self.maybe(10, "enPassantTypes = pn");
        let moves = self.word(PAWNS);
        let (keys, letters): (_, &[char]) = match self.random.usize(..6) {
            0 if !self.is_mild => (format!("customPiece3 = p:{moves}\npawnTypes = p"), &['p']),
            1 if !self.is_mild => {
                (format!("customPiece3 = s:{moves}\npawnTypes = ps"), &['p', 's'])
            }
            _ => (String::new(), &['p', 'p', 'p', '1']),
        };
        self.keys.push(keys);
        letters
    }

    /// Sets the rules of castling, and returns a back rank with room for it.
    fn add_castling(&mut self, files: usize, rank: usize) -> String {
        let mut row: Vec<char> = (0..files).map(|_| self.pick(b"111111nbqxyz") as char).collect();
        let is_usual = !self.changes_rule(3);
        let inset = usize::from(!is_usual && files > 6 && self.one_in(3));
        let partners = self.word("r r rx y");
        for file in [inset, files - 1 - inset] {
            row[file] = self.pick(partners.as_bytes()) as char;
        }
        let mut file_or = |usual, range| if is_usual { usual } else { self.random.usize(range) };
        row[file_or(files / 2, inset + 1..files - 1 - inset)] = 'k';
        let [queenside, kingside] =
            [file_or(2, 0..3), file_or(files - 2, files - 3..files)].map(file_letter);
        self.keys.push(format!(
            "castlingQueensideFile = {queenside}\ncastlingKingsideFile = {kingside}"
        ));
        self.keys.push(format!("castlingRookPieces = {partners}\ncastlingRank = {}", rank + 1));
        self.maybe(10, "chess960 = true");
        self.maybe(8, "castling = false");
        String::from_iter(row)
    }

    /// One or two terms of XBetza, each with up to two modifiers.
    fn piece(&mut self) -> String {
        let mut text = String::new();
        for _ in 0..self.random.usize(1..=2) {
            (0..self.random.usize(..=2)).for_each(|_| text += self.word(MODIFIERS));
            text += self.word("W F D N A H C Z G K R B Q R3 NN DD [F?R] [N?B]");
        }
        text
    }

    fn maybe(&mut self, odds: usize, keys: impl Into<String>) {
        if self.changes_rule(odds) {
            self.keys.push(keys.into());
        }
    }

    fn changes_rule(&mut self, odds: usize) -> bool {
        self.one_in(odds) && !self.is_mild
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.random.usize(..odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&Vec::from_iter(words.split(' ')))
    }
}

fn file_letter(file: usize) -> char {
    char::from(b'a' + file as u8)
}

/// `r111k` as `r3k`.
fn count_empty_squares(row: &str) -> String {
    let runs = row.as_bytes().chunk_by(|a, b| (*a, *b) == (b'1', b'1'));
    runs.map(|run| if run[0] == b'1' { run.len().to_string() } else { char::from(run[0]).into() })
        .collect()
}
