package henge.query.aggregate;

import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;

/// Finished groups, numbered from 0.
interface GroupTable {
    int size();

    Vector key(int column, int[] groups, int count, Scratch into);

    /// Valid until the next call for the same measure.
    Vector results(int measure, int[] groups, int count);
}
