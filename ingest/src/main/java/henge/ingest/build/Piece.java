package henge.ingest.build;

import henge.ingest.shape.Frame;
import henge.ingest.shape.Span;
import java.io.IOException;

/// Some rows of one time chunk, in memory or in a spill file.

interface Piece {
    int rows();

    long bytes();

    Range load() throws IOException;

    /// The rows of a frame from `from` up to `to`.
    record Range(Frame frame, int from, int to) implements Piece, Span {
        @Override
        public int rows() {
            return to - from;
        }

        @Override
        public long bytes() {
            return frame.bytes(from, to);
        }

        @Override
        public Range load() {
            return this;
        }
    }
}
