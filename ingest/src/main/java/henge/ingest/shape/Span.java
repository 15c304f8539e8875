package henge.ingest.shape;

/// The rows of a frame from `from` up to `to`.
public interface Span {
    Frame frame();

    int from();

    int to();

    default int rows() {
        return to() - from();
    }
}
