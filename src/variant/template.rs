//! The games built into XBoard from which an engine-defined game can inherit.

/// A parent game in XBoard's `setup` command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// Orthodox endings, on a chequered board.
    #[default]
    Fairy,
    /// Stalemating the opponent wins, and so does baring the king.
    Shatranj,
    /// A river and two palaces. Stalemating the opponent wins.
    Xiangqi,
}

impl Template {
    /// The template with this name, if it is one of these.
    pub fn named(name: &str) -> Option<Template> {
        let all = [Template::Fairy, Template::Shatranj, Template::Xiangqi];
        all.into_iter().find(|template| template.name().eq_ignore_ascii_case(name))
    }

    /// XBoard's name for it.
    pub fn name(self) -> &'static str {
        match self {
            Template::Fairy => "fairy",
            Template::Shatranj => "shatranj",
            Template::Xiangqi => "xiangqi",
        }
    }

    /// The files and ranks of its own board.
    pub fn size(self) -> (usize, usize) {
        if self == Template::Xiangqi { (9, 10) } else { (8, 8) }
    }

    /// Whether XBoard, without being told, moves the piece at `index` of its piece table as the
    /// piece with this catalogue name moves.
    pub fn is_native(self, index: usize, catalogue_name: Option<&str>) -> bool {
        let native = match (self, index) {
            (Template::Xiangqi, 0) => "soldier",
            (Template::Xiangqi, 1) => "horse",
            (Template::Xiangqi, 5) => "fers",
            (Template::Xiangqi, 6) => "elephant",
            (Template::Xiangqi, 9) => "king",
            (Template::Xiangqi, 11) => "cannon",
            (Template::Fairy, 0) => "pawn",
            (_, 1) => "knight",
            (_, 2) => "bishop",
            (_, 3) => "rook",
            (_, 4) => "queen",
            _ => return false,
        };
        catalogue_name == Some(native)
    }
}
