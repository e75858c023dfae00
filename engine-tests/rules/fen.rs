//! FENs: what is read, what is written, and why the rest is refused.

use menagerie::internals::{Dialect, epd};

use crate::support::{chess_with, compiled, game};

#[test]
fn fens_are_read_in_their_many_forms() {
    let xiangqi = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
    for (variant, text, expected) in [
        ("xiangqi", "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r", xiangqi),
        ("xiangqi", &xiangqi.replace("- - ", ""), xiangqi),
        ("xiangqi", &xiangqi.replace(" w", "[] w"), xiangqi),
        ("xiangqi", &xiangqi.replace(" w", "[-] w"), xiangqi),
        ("mir32", "r3k3/8/8/8/8/8/8/R3K3 b q - 3 9", "r3k3/8/8/8/8/8/8/R3K3 b - - 3 9"),
        ("chess", " 4k3/8/8/8/8/8/8/4K2R ", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"),
        ("3check", "4k3/8/8/8/8/8/8/4K2R w", "4k3/8/8/8/8/8/8/4K2R w - - 3+3 0 1"),
        ("3check", "4k3/8/8/8/8/8/8/4K2R w K - 4 9 +1+0", "4k3/8/8/8/8/8/8/4K2R w K - 2+3 4 9"),
        (
            "fischerandom",
            "rk5r/1p6/8/8/8/8/8/RR2K2R w HBha",
            "rk5r/1p6/8/8/8/8/8/RR2K2R w KBkq - 0 1",
        ),
        // Rights and squares that cannot apply are dropped.
        ("chess", "r2k3r/8/8/8/8/8/8/1R2K2R w KQkq e6", "r2k3r/8/8/8/8/8/8/1R2K2R w K - 0 1"),
        ("chess", "4k3/8/8/4p3/8/8/8/4K3 w - e6", "4k3/8/8/4p3/8/8/8/4K3 w - - 0 1"),
        ("chess", "4k3/8/8/K2Pp2r/8/8/8/8 w - e6", "4k3/8/8/K2Pp2r/8/8/8/8 w - - 0 1"),
        ("chess", "4k3/8/8/3Pp3/8/8/8/4K3 w - e6", "4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 1"),
    ] {
        assert_eq!(game(variant, text, "").fen(), expected);
    }
}

#[test]
fn there_is_no_right_to_castle_out_of_a_zone() {
    for (key, rights) in [
        ("mobilityRegionWhiteKing = c1 d1 e1 f1", "Qkq"),
        ("mobilityRegionWhiteRook = a1 f1 h1", "Kkq"),
    ] {
        let game = chess_with(key, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq", "");
        assert_eq!(game.fen(), format!("r3k2r/8/8/8/8/8/8/R3K2R w {rights} - 0 1"));
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (variant, text, cause) in [
        ("chess", "", "empty"),
        ("chess", "8/8/8 w", "3 ranks"),
        ("chess", "4k4/8/8/8/8/8/8/4K3", "rank 8 does not have 8 squares"),
        ("chess", "4k3/8/8/8/8/8/99999999999999999999999/4K3", "rank 2"),
        ("chess", "4k3/8/8/8/8/8/8/4K2E", "'E' is not a piece"),
        ("chess", "4k3/8/8/8/8/8/8/4K2é", "'é' is not a piece"),
        ("chess", "4k3/8/8/8/8/8/8/4K3[Qp] w", "pieces in hand"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w K? -", "castling"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - z9", "en passant"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "count of plies"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "'e2e4'"),
        ("chess", "8/8/8/8/8/8/8/4K3", "Black has 0 kings"),
        ("chess", "4k3/8/8/8/8/8/8/K3K3", "White has 2 kings"),
        ("chess", "4k3/8/8/8/8/8/8/K3R3 w", "Black is in check"),
        ("chess", "k6P/8/8/8/8/8/8/4K3", "pawn on h8 would have promoted"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/4K4", "face"),
        ("xiangqi", "4k4/9/9/9/B8/9/9/9/9/3K5", "elephant on a6 is outside its zone"),
    ] {
        let error =
            compiled(variant).game_from_fen(Dialect::default(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn on_ten_ranks_the_en_passant_square_is_read_in_either_numbering() {
    for (position, from_zero, from_one) in [
        ("k9/10/10/10/3Pp5/10/10/10/10/K9 w", "e6", "e7"),
        ("k9/10/10/10/10/3pP5/10/10/10/K9 b", "e3", "e4"),
    ] {
        for square in [from_zero, from_one] {
            let text = format!("{position} - {square}");
            let game = compiled("grand").game_from_fen(Dialect::XBOARD, &text).unwrap();
            assert_eq!(game.fen(), format!("{position} - {from_one} 0 1"), "{text}");
        }
    }
}

#[test]
fn an_epd_line_gives_its_fen_without_its_operations() {
    for (line, expected) in [
        ("k7/8/8/8/8/8/8/K7 w - - unknown 5;", "k7/8/8/8/8/8/8/K7 w - - 0 1"),
        ("k7/8/8/8/8/8/8/K7 w bm Kb1;", "k7/8/8/8/8/8/8/K7 w 0 1"),
        ("k7/8/8/8/8/8/8/K7 b - - fmvn 9; hmvc 3;", "k7/8/8/8/8/8/8/K7 b - - 3 9"),
    ] {
        assert_eq!(epd::read_position(line).as_deref(), Some(expected));
    }
}
