//! What the user must be told about a translation from one format to the other.

/// A rule that is refused in both directions.
pub const PROMOTING_CHOICE: &str = "promotion to a piece that promotes in its turn";

/// Each remark is a clause, and is kept once.
#[derive(Clone, Default)]
pub struct Remarks {
    /// What was left out, changed or assumed.
    pub notes: Vec<String>,
    /// The rules that cannot be carried over. With any, there is no translation.
    pub refusals: Vec<String>,
}

impl Remarks {
    pub fn note(&mut self, text: impl Into<String>) {
        add(&mut self.notes, text.into());
    }

    pub fn refuse(&mut self, rule: impl Into<String>) {
        add(&mut self.refusals, rule.into());
    }

    pub fn refuse_if(&mut self, applies: bool, rule: impl Into<String>) {
        if applies {
            self.refuse(rule);
        }
    }

    /// The value of `result`. Its error becomes a refusal.
    pub fn or_refuse<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|rule| self.refuse(rule)).ok()
    }
}

fn add(remarks: &mut Vec<String>, text: String) {
    if !remarks.contains(&text) {
        remarks.push(text);
    }
}
