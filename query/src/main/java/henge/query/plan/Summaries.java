package henge.query.plan;

import java.util.List;

/// The aggregates of a table that are kept ready, for some of its slices.
public interface Summaries {
    Summaries NONE = List::of;

    List<Summary> all();
}
