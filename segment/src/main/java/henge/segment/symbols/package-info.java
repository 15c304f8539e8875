/// Compression for short strings, after FSST (Boncz, Neumann and Leis, 2020): each of 256 codes stands for a *symbol*
/// of one to eight bytes.
///
/// Every string is coded by itself, so any one can be read without its neighbours, and a search for a substring runs on
/// the codes. Unlike FSST there is no escape. Each byte that occurs has a code of its own, so decoding never branches.
package henge.segment.symbols;
