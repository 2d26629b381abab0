//! A tick's inputs as a few small numbers: a mask of the players whose input changed, and for each a mask of what did, and by how much.

use crate::channel::Garbled;
use aeolus_level::MOST_PLAYERS;
use aeolus_sim::Input;

/// A stick that is on a grid of hundredths changes by a number that fits in a byte.
pub const STICK_GRID: f32 = 100.0;
const COARSE_STEP: i64 = 100;
const STICK_FIELDS: usize = 4;
const IS_COARSE: i64 = 1;

/// One end of a stream of them.
#[derive(Default)]
pub struct InputCoder {
    last: [[i64; Input::NUMBERS]; MOST_PLAYERS],
}

impl InputCoder {
    pub fn encode(&mut self, inputs: &[Input]) -> Vec<i64> {
        let mut numbers = vec![0];
        for (index, (input, last)) in inputs.iter().zip(&mut self.last).enumerate() {
            let now = input.to_numbers();
            let mut changes: [i64; Input::NUMBERS] = std::array::from_fn(|field| now[field].wrapping_sub(last[field]));
            if std::mem::replace(last, now) == now {
                continue;
            }
            let is_coarse = changes[..STICK_FIELDS].iter().all(|change| change % COARSE_STEP == 0);
            changes[..STICK_FIELDS].iter_mut().for_each(|change| *change /= if is_coarse { COARSE_STEP } else { 1 });
            numbers[0] |= 1 << index;
            numbers.push(
                (0..).zip(changes).map(|(field, it)| i64::from(it != 0) << (field + 1)).sum::<i64>()
                    | i64::from(is_coarse),
            );
            numbers.extend(changes.into_iter().filter(|&change| change != 0));
        }
        numbers
    }

    /// The inputs of so many players.
    pub fn decode(&mut self, numbers: &[i64], players: usize) -> Result<Vec<Input>, Garbled> {
        let mut numbers = numbers.iter().copied();
        let changed = numbers.next().filter(|mask| (0..1 << players).contains(mask)).ok_or(Garbled)?;
        for (_, last) in self.last.iter_mut().enumerate().filter(|(index, _)| changed >> index & 1 == 1) {
            let fields = numbers.next().ok_or(Garbled)?;
            for (field, number) in last.iter_mut().enumerate().filter(|(field, _)| fields >> (field + 1) & 1 == 1) {
                let step = if field < STICK_FIELDS && fields & IS_COARSE != 0 { COARSE_STEP } else { 1 };
                *number = number.wrapping_add(numbers.next().ok_or(Garbled)?.wrapping_mul(step));
            }
        }
        Ok(self.last[..players].iter().map(Input::from_numbers).collect())
    }
}
