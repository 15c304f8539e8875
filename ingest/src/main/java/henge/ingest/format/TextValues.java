package henge.ingest.format;

import henge.query.druid.Spec;
import henge.segment.vector.Words;

/// How a format that has only text makes cells of it.
///
/// @param listDelimiter splits any field into a list
/// @param parsesNumbers whether text that reads as a number counts as one
record TextValues(byte[] listDelimiter, boolean parsesNumbers) {
    static TextValues from(Spec format) {
        return new TextValues(
                Separators.from(format.get("listDelimiter"), "\u0001"),
                format.get("tryParseNumbers").flag(false));
    }

    /// Sets a cell to a range of its column's block.
    void store(int start, int end, Cells column, int row) {
        byte[] text = column.block().bytes();
        int stop = nextDelimiter(text, start, end);
        if (stop == end) {
            column.set(row, kindOf(text, start, end), start, end);
            return;
        }
        Cells elements = column.elements();
        int first = elements.size();
        for (int from = start; from <= end; from = stop + listDelimiter.length) {
            stop = nextDelimiter(text, from, end);
            elements.set(elements.size(), kindOf(text, from, stop), from, stop);
        }
        column.set(row, Cells.LIST, first, elements.size());
    }

    private int nextDelimiter(byte[] text, int start, int end) {
        int last = end - listDelimiter.length;
        for (int at = start; at <= last; ) {
            long matches = Separators.matches(Words.get(text, at), listDelimiter[0]);
            at += Separators.firstMatch(matches);
            if (matches != 0 && at <= last && Separators.isAt(text, at++, listDelimiter)) {
                return at - 1;
            }
        }
        return end;
    }

    private byte kindOf(byte[] text, int start, int end) {
        return parsesNumbers ? Numbers.kindOf(text, start, end) : Cells.TEXT;
    }
}
