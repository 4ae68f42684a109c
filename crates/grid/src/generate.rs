//! What a puzzle declares so that `puzzle-design` can make its boards: a [`Layout`](crate::Layout)
//! if a board is walls and a few lettered pieces, and else a [`Generator`].

use serde::Serialize;
use serde_json::Value;

pub use crate::random::Random;
use crate::scene::Scene;
pub use crate::size::Size;

/// How to make up a puzzle's boards, and how to change one a little. A draft need not be solvable,
/// nor even valid: the search drops those that are not.
pub trait Generator: Sync {
    /// A board in the making. It serializes as the keys of its spec, with `board` as a list of rows.
    type Draft: Clone + Serialize;

    /// The size to make when none is asked for.
    fn default_size(&self) -> Size;

    /// Says why no board has this size, if none does.
    fn check_size(&self, _size: Size) -> Result<(), String> {
        Ok(())
    }

    /// A random board, of a size that passed [`check_size`](Self::check_size).
    fn draft(&self, size: Size, random: &mut Random) -> Self::Draft;

    /// Makes one small random change.
    fn tweak(&self, draft: &mut Self::Draft, random: &mut Random);

    /// The generator of boards of this size with so many boxes, cars or blocks; or why there is none.
    fn with_pieces(&self, _size: Size, _count: usize) -> Result<Box<dyn AnyGenerator>, String> {
        Err("the number of its pieces cannot be chosen".to_owned())
    }

    /// Whether a board of this size has few positions, each of which makes a board. A draft is then
    /// rated by its hardest position, and gives a run only one board.
    fn explores(&self, _size: Size) -> bool {
        false
    }

    /// For a generator that explores, moves the pieces of a draft to where a scene of it has them.
    fn set_up(&self, _draft: &mut Self::Draft, _position: &Scene) {}
}

/// A [`Generator`] of any type, as a plugin holds it.
pub trait AnyGenerator: Sync {
    /// The size to make, and why no board has that size if none does.
    fn size(&self, asked: Option<Size>) -> (Size, Result<(), String>);

    /// See [`Generator::draft`].
    fn any_draft(&self, size: Size, random: &mut Random) -> Box<dyn AnyDraft<'_> + '_>;

    /// See [`Generator::with_pieces`].
    fn any_with_pieces(&self, size: Size, count: usize) -> Result<Box<dyn AnyGenerator>, String>;

    /// See [`Generator::explores`].
    fn any_explores(&self, size: Size) -> bool;
}

/// The draft of a generator that lives for `'a`.
pub trait AnyDraft<'a> {
    /// A copy with one small random change.
    fn tweaked(&self, random: &mut Random) -> Box<dyn AnyDraft<'a> + 'a>;

    /// See [`Generator::set_up`].
    fn set_up(&mut self, position: &Scene);

    /// The keys of its spec. If it does not serialize, they are a value that no puzzle accepts.
    fn keys(&self) -> Value;
}

impl<G: Generator> AnyGenerator for G {
    fn size(&self, asked: Option<Size>) -> (Size, Result<(), String>) {
        let size = asked.unwrap_or_else(|| self.default_size());
        (size, self.check_size(size))
    }

    fn any_draft(&self, size: Size, random: &mut Random) -> Box<dyn AnyDraft<'_> + '_> {
        Box::new((self, self.draft(size, random)))
    }

    fn any_with_pieces(&self, size: Size, count: usize) -> Result<Box<dyn AnyGenerator>, String> {
        self.with_pieces(size, count)
    }

    fn any_explores(&self, size: Size) -> bool {
        self.explores(size)
    }
}

impl<'a, G: Generator> AnyDraft<'a> for (&'a G, G::Draft) {
    fn tweaked(&self, random: &mut Random) -> Box<dyn AnyDraft<'a> + 'a> {
        let (generator, mut draft) = self.clone();
        generator.tweak(&mut draft, random);
        Box::new((generator, draft))
    }

    fn set_up(&mut self, position: &Scene) {
        self.0.set_up(&mut self.1, position);
    }

    fn keys(&self) -> Value {
        serde_json::to_value(&self.1).unwrap_or_default()
    }
}
