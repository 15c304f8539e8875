package henge.segment.vector;

/// Values that are looked up by id, and possibly computed or decoded only then. Entries need not be distinct.
///
/// An entry never changes, so work done for it may be remembered for as long as the same object (`==`) comes back.
public interface Dictionary {
    int size();

    /// The entries at the first `count` of `ids`, in arrays of `scratch`.
    Vector take(int[] ids, int count, Scratch scratch);

    /// Whether the same object serves many queries, so that work done for its entries is worth keeping between them.
    default boolean isStored() {
        return false;
    }

    /// Whether its entries may be overwritten along with the batch that brought it.
    default boolean isBorrowed() {
        return false;
    }

    /// The id of the only entry that is null, or -1 if none is known.
    default int nullId() {
        return -1;
    }

    /// A dictionary over values that will not be overwritten.
    static Dictionary of(FlatVector values) {
        return new Dictionary() {
            @Override
            public int size() {
                return values.size();
            }

            @Override
            public Vector take(int[] ids, int count, Scratch scratch) {
                return values.take(ids, count, scratch);
            }
        };
    }
}
