//! Reading what a bot answers to a turn.

use serde_json::Value;

use crate::game::player::Note;

/// An answer whose move has not been checked yet.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct BotReply {
    pub(super) chosen: Option<String>,
    pub(super) note: Note,
}

pub(super) fn read(line: &str) -> Option<BotReply> {
    let answer: Value = serde_json::from_str(line).ok()?;
    let chosen = match answer.get("move")? {
        Value::Null => None,
        chosen => Some(chosen.as_str()?.to_owned()),
    };
    // Casts saturate, so no number is refused.
    let number = |key| answer[key].as_f64().map(f64::round);
    let note = Note {
        score: number("score").map(|score| score as i32),
        mate: number("mate").map(|moves| moves as i32),
        depth: number("depth").map(|depth| depth as u32),
        nodes: number("nodes").map(|nodes| nodes as u64),
        comment: answer["comment"].as_str().map(String::from),
        ..Note::default()
    };
    Some(BotReply { chosen, note })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_needs_a_move_and_may_have_a_score_and_other_keys() {
        let scored = BotReply {
            chosen: Some("a1".into()),
            note: Note { score: Some(i32::MIN), ..Note::default() },
        };
        assert_eq!(read(r#"{"move": "a1", "score": -1e30, "pv": []}"#), Some(scored));
        assert_eq!(
            read(r#"{"move": null}"#),
            Some(BotReply { chosen: None, note: Note::default() })
        );
        for line in ["{}", r#"{"move": 3}"#, "{'move': 'a1'}", &r#"{"move":"#.repeat(9_999)] {
            assert_eq!(read(line), None);
        }
    }
}
