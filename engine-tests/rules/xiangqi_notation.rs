//! Moves in WXF notation, in Chinese and in ICCS.

use fastrand::Rng;
use menagerie::internals::{Dialect, MoveNotation};

use crate::support::game;

const NOTATIONS: [MoveNotation; 4] =
    [MoveNotation::Wxf, MoveNotation::Chinese, MoveNotation::Traditional, MoveNotation::Iccs];

const PAIRS: &str = "3k5/9/5c3/9/5c3/2B3R2/9/3A2R2/9/2BAK4 w";
const THREE: &str = "3k5/9/6P2/6P2/6P2/9/9/9/9/4K4 w";
const FOUR: &str = "3k5/6P2/6P2/6P2/6P2/9/9/9/9/4K4 w";
const FIVE: &str = "6P2/3k2P2/6P2/6P2/6P2/9/9/9/9/4K4 w";
const TWO_FILES: &str = "3k5/9/6P2/2P3P2/2P3P2/9/9/9/9/4K4 w";

/// Checks that each of `texts` is read as the move with these coordinates.
fn assert_read(variant: &str, fen: &str, coordinates: &str, texts: &str) {
    let game = game(variant, fen, "");
    for text in texts.split(' ') {
        let read = game.read_move(Dialect::default(), text);
        let read = read.map(|mv| game.coordinates(Dialect::default(), mv));
        assert_eq!(read.as_deref(), Ok(coordinates), "{text} in {fen}");
    }
}

#[test]
fn each_notation_is_written_and_read() {
    let black = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b";
    for (fen, coordinates, texts) in [
        ("", "h3e3", "C2=5 炮二平五 炮二平五 H2-E2"),
        ("", "h3h10", "C2+7 炮二进七 炮二進七 H2-H9"),
        ("", "b1c3", "H8+7 马八进七 馬八進七 B0-C2"),
        ("", "e1e2", "K5+1 帅五进一 帥五進一 E0-E1"),
        (black, "h10g8", "H8+7 马８进７ 馬８進７ H9-G7"),
        (black, "c10e8", "E3+5 象３进５ 象３進５ C9-E7"),
        (black, "a7a6", "P1+1 卒１进１ 卒１進１ A6-A5"),
        (black, "b8b9", "C2-1 炮２退１ 炮２退１ B7-B8"),
        (PAIRS, "g5g4", "R+-1 前车退一 前車退一 G4-G3"),
        (PAIRS, "g3h3", "R-=2 后车平二 後車平二 G2-H2"),
        (PAIRS, "c5e3", "E7-5 相七退五 相七退五 C4-E2"),
        (PAIRS, "d1e2", "A6+5 仕六进五 仕六進五 D0-E1"),
        (&PAIRS.replace('w', "b"), "f6a6", "C+=1 前炮平１ 前炮平１ F5-A5"),
        (THREE, "g7f7", "23=4 中兵平四 中兵平四 G6-F6"),
        (FOUR, "g6f6", "43=4 四兵平四 四兵平四 G5-F5"),
        (TWO_FILES, "c7d7", "17=6 四兵平六 四兵平六 C6-D6"),
        ("3k5/9/9/9/9/2p3p2/2p3p2/9/9/4K4 b", "g5f5", "27=6 四卒平６ 四卒平６ G4-F4"),
    ] {
        assert_read("xiangqi", fen, coordinates, texts);
        let game = game("xiangqi", fen, "");
        let mv = game.read_move(Dialect::default(), coordinates).unwrap();
        let written = NOTATIONS.map(|notation| game.write_move(notation, Dialect::default(), mv));
        assert_eq!(written.join(" "), texts);
    }
}

#[test]
fn the_other_forms_in_use_are_read() {
    for (fen, coordinates, texts) in [
        ("", "h3e3", "C2.5 c2=5 C2=5! 砲二平五 包2平5 h2-e2 H2E2"),
        ("", "b1c3", "N8+7 h8+7 傌八進七 马８进７"),
        ("", "c1e3", "B7+5 e7+5 象七进五"),
        ("", "c4c5", "c3-c4 c4-c5 P7+1"),
        (PAIRS, "g5h5", "R+.2 +R=2 +r.2 前俥平二 前车三平二"),
        (PAIRS, "c5e3", "E+-5 前相退五"),
        (THREE, "g8f8", "P+.4 13=4 前兵平四 一兵平四 Pa.4"),
        (THREE, "g7f7", "P3.4 P..4 Pb.4 二兵平四"),
        (THREE, "g6f6", "P-.4 33=4 33.4 后兵平四"),
        (FOUR, "g9f9", "++.4 前兵平四"),
        (FOUR, "g8f8", "P+.4 二兵平四"),
        (FOUR, "g7f7", "P-.4 三兵平四"),
        (FOUR, "g6f6", "--.4 後兵平四"),
        (FIVE, "g8f8", "P3.4 33=4 中兵平四 Pc.4"),
        (TWO_FILES, "g8f8", "3+.4 +3.4 前三平四 前兵三平四"),
        (TWO_FILES, "g7f7", "33.4 23=4 中三平四"),
        (TWO_FILES, "g6f6", "3-.4 33=4"),
        (TWO_FILES, "c6d6", "7-.6 27=6 后七平六 五兵平六 Pe.6"),
    ] {
        assert_read("xiangqi", fen, coordinates, texts);
    }
}

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    for (variant, fen, text, cause) in [
        ("xiangqi", "", "C3=5", "no cannon of White's can move so"),
        ("xiangqi", "", "前炮平五", "no cannon"),
        ("xiangqi", "", "h3-e3", "there is no piece on h3"),
        ("xiangqi", PAIRS, "R3+1", "it could be g3g4 or g5g6"),
        ("dragonxiangqi", "", "D5+4", "use coordinates"),
        ("sparrowxiangqi", "", "S5+1", "use coordinates"),
        ("chess", "", "P5+2", "not a move"),
    ] {
        let error = game(variant, fen, "").read_move(Dialect::default(), text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn only_new_pieces_are_written_as_coordinates_and_every_move_reads_back() {
    let soldiers = "3k5/9/2P1P4/2P1P1P2/9/2p1p4/4p4/4p4/9/5K3 w";
    let mut random = Rng::with_seed(1);
    for (variant, fen) in
        [("xiangqi", soldiers), ("dragonxiangqi", ""), ("modernxiangqi", ""), ("minixiangqi", "")]
    {
        let mut game = game(variant, fen, "");
        while game.plies() < 60 && game.outcome().is_none() {
            let moves = game.legal_moves();
            for (&mv, notation) in moves.iter().zip(NOTATIONS.into_iter().cycle()) {
                let text = game.write_move(notation, Dialect::default(), mv);
                assert_eq!(game.read_move(Dialect::default(), &text), Ok(mv), "{}", game.fen());
                let is_new = game.san(Dialect::default(), mv).starts_with(['D', 'V', 'W']);
                let is_plain = text == game.coordinates(Dialect::default(), mv);
                assert_eq!(is_plain, is_new && notation != MoveNotation::Iccs, "{text}");
            }
            game.play(random.choice(moves).unwrap());
        }
    }
}

#[test]
fn a_pass_is_written_as_xboard_does_in_every_notation() {
    let game = game("janggi", "", "");
    let pass = game.legal_moves().into_iter().find(|mv| mv.is_pass()).unwrap();
    for notation in NOTATIONS {
        assert_eq!(game.write_move(notation, Dialect::XBOARD, pass), "@@@@", "{notation:?}");
    }
    assert_eq!(game.read_move(Dialect::XBOARD, "@@@@"), Ok(pass));
}
