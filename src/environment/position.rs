//! One position in the numbers that an environment would give.

use super::starts::encoded;
use crate::game::{AnyState, EncodedPlay, MoveError, Seat, Spaces};
use crate::support::limits::ENVIRONMENT_BYTES;
use crate::support::text::InputError;

/// A position as an agent sees it, so that what has learnt in [`Environments`](super::Environments)
/// can play anywhere.
///
/// ```
/// use replay::environment::EncodedPosition;
/// use replay::game::Seat;
/// use replay::{Registry, Settings};
///
/// let state = Registry::built_in().game("chess")?.standard(&Settings::new())?;
/// let position = EncodedPosition::of(&*state)?;
/// let action = position.action_of(Seat::WHITE, "Nf3")?;
/// assert_eq!(position.move_of(Seat::WHITE, action).as_deref(), Some("g1f3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct EncodedPosition {
    play: Box<dyn EncodedPlay>,
    spaces: Spaces,
}

impl EncodedPosition {
    /// The position that `state` has reached.
    ///
    /// # Errors
    /// If the game has no [`Encoding`](crate::game::Encoding).
    pub fn of(state: &dyn AnyState) -> Result<Self, InputError> {
        let play = encoded(state)?;
        Ok(Self { spaces: play.spaces(), play })
    }

    /// Pads its observations to `[height, width, planes]`, as environments with larger starts do.
    ///
    /// # Errors
    /// If the board does not fit into that shape, or the shape is too large.
    pub fn padded_to(mut self, shape: [usize; 3]) -> Result<Self, InputError> {
        let [height, width, planes] = shape;
        let own = self.spaces;
        if height < own.height || width < own.width || planes != own.planes {
            let own_shape = [own.height, own.width, own.planes];
            let cause = format!("an observation of {own_shape:?} cannot be padded to {shape:?}");
            return Err(InputError::new(cause));
        }
        if height.saturating_mul(width).saturating_mul(planes) > ENVIRONMENT_BYTES {
            let cause = format!("an observation can have at most {ENVIRONMENT_BYTES} bytes");
            return Err(InputError::new(cause));
        }
        self.spaces = Spaces::new(shape, own.highest, own.actions);
        Ok(self)
    }

    /// The size of an observation, and the number of action ids.
    pub fn spaces(&self) -> Spaces {
        self.spaces
    }

    /// What `seat` sees, row by row.
    ///
    /// # Errors
    /// If the game has no such seat.
    pub fn observation(&self, seat: Seat) -> Result<Vec<u8>, InputError> {
        if !self.play.state().seats().contains(&seat) {
            return Err(InputError::new(format!("this game has no player {}", seat.index())));
        }
        let mut observation = vec![0; self.spaces.bytes()];
        self.play.observe(seat, &self.spaces, &mut observation);
        Ok(observation)
    }

    /// The id and the text of each legal move of `seat`. There are none if it may not act.
    pub fn legal_actions(&self, seat: Seat) -> Vec<(usize, String)> {
        match self.play.state().check_may_act(seat) {
            Ok(()) => self.play.legal_actions(seat),
            Err(_) => Vec::new(),
        }
    }

    /// The text of the legal move with this id, if there is one.
    pub fn move_of(&self, seat: Seat, action: usize) -> Option<String> {
        let (_, text) = self.legal_actions(seat).into_iter().find(|&(id, _)| id == action)?;
        Some(text)
    }

    /// The id of the move that `text` spells, in any of the game's spellings.
    ///
    /// # Errors
    /// If the rules refuse the move, or agents are not offered it, as with an undo.
    pub fn action_of(&self, seat: Seat, text: &str) -> Result<usize, MoveError> {
        let mut ahead = self.play.state().clone_box();
        ahead.play(seat, text)?;
        let played = ahead.move_text(0);
        let mut legal = self.legal_actions(seat).into_iter();
        match legal.find(|(_, own)| Some(own) == played.as_ref()) {
            Some((id, _)) => Ok(id),
            None => Err(MoveError::Illegal(format!("`{text}` has no action id"))),
        }
    }
}
