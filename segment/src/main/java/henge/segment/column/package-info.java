/// How a column lies in a segment. Each class holds both the writing and the reading of its layout, and
/// `docs/segment-format.md` specifies the bytes.
///
/// Nearly everything is a [henge.segment.column.PackedInts]: number codes, dictionary ids, offsets and postings.
/// It unpacks at memory speed and reads any row directly, so there is no decompression before a scan or a look-up.
///
/// | Values | Layout |
/// | --- | --- |
/// | Numbers and times | [henge.segment.column.NumberColumn] |
/// | Strings, multi-value strings | [henge.segment.column.DictionaryColumn] |
/// | Near-unique strings | [henge.segment.column.FlatTextColumn] |
/// | Arrays | [henge.segment.column.ArrayColumn] |
package henge.segment.column;
