package henge.segment.symbols;

import henge.segment.MemoryBudget;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.TextVector;
import henge.segment.vector.Words;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Strings as codes, with the table that was learned for them.
///
/// Learning starts from single bytes. Each round codes a sample, and keeps those symbols, and joins of two neighbouring
/// ones, that cover the most bytes.
public record Compressed(SymbolTable table, TextVector codes) {
    private static final int SAMPLE_BYTES = 1 << 15;
    private static final int ROUNDS = 5;
    /// Codes slow most reads down, so they must save a good part of the bytes.
    private static final double WORTHWHILE_SHARE = 0.7;
    /// A symbol that is rarer in the sample is likely to be chance.
    private static final int MIN_USES = 4;

    private record Symbol(long bytes, int length) {}

    /// Null if the text is short, or would not shrink by enough.
    public static @Nullable Compressed of(TextVector text) {
        if (text.offsets()[text.size()] < 2 * SAMPLE_BYTES) return null;
        TextVector sample = sample(text);
        List<Symbol> singles = singleBytes(text);
        SymbolTable table = table(singles);
        for (int round = 0; round < ROUNDS; round++) {
            table = table(choose(singles, gains(table, new Encoder(table).encode(sample), round < ROUNDS - 1)));
        }
        Encoder encoder = new Encoder(table);
        int size = sample.size();
        boolean pays = encoder.encode(sample).offsets()[size] <= WORTHWHILE_SHARE * sample.offsets()[size];
        return pays ? new Compressed(table, encoder.encode(text)) : null;
    }

    /// Strings that are evenly spread over the bytes, each cut to a length that leaves room for others.
    private static TextVector sample(TextVector text) {
        TextBuilder sample = new TextBuilder(MemoryBudget.unlimited());
        int[] offsets = text.offsets();
        double bytesPerSampled = (double) offsets[text.size()] / SAMPLE_BYTES;
        for (int row = 0; row < text.size(); row++) {
            if (offsets[row + 1] > sample.length() * bytesPerSampled) {
                sample.add(text.bytes(), offsets[row], Math.min(text.length(row), SAMPLE_BYTES / 32));
            }
        }
        return sample.build();
    }

    private static List<Symbol> singleBytes(TextVector text) {
        boolean[] occurs = new boolean[SymbolTable.CODES];
        byte[] bytes = text.bytes();
        for (int at = 0, end = text.offsets()[text.size()]; at < end; at++) occurs[bytes[at] & 0xFF] = true;
        return IntStream.range(0, occurs.length)
                .filter(value -> occurs[value])
                .mapToObj(value -> new Symbol(value, 1))
                .toList();
    }

    /// How many bytes of the sample each candidate would cover.
    private static Map<Symbol, Integer> gains(SymbolTable table, TextVector coded, boolean joins) {
        int[] uses = new int[SymbolTable.CODES];
        Int2IntOpenHashMap pairUses = new Int2IntOpenHashMap(coded.offsets()[coded.size()] / 4);
        for (int row = 0; row < coded.size(); row++) {
            for (int at = coded.offsets()[row], end = coded.offsets()[row + 1]; at < end; at++) {
                uses[coded.bytes()[at] & 0xFF]++;
                if (joins && at + 1 < end) pairUses.addTo((int) Words.get(coded.bytes(), at, 2), 1);
            }
        }
        Map<Symbol, Integer> gains = new HashMap<>();
        for (int code = 0; code < uses.length; code++)
            note(new Symbol(table.symbol(code), table.length(code)), uses[code], gains);
        for (Int2IntMap.Entry pair : pairUses.int2IntEntrySet()) {
            int first = pair.getIntKey() & 0xFF;
            int second = pair.getIntKey() >>> Byte.SIZE;
            if (table.length(first) == Long.BYTES) continue;
            long joined = table.symbol(first) | table.symbol(second) << (Byte.SIZE * table.length(first));
            note(
                    new Symbol(joined, Math.min(Long.BYTES, table.length(first) + table.length(second))),
                    pair.getIntValue(),
                    gains);
        }
        return gains;
    }

    private static void note(Symbol symbol, int uses, Map<Symbol, Integer> gains) {
        if (symbol.length() > 1 && uses >= MIN_USES) gains.merge(symbol, uses * symbol.length(), Integer::sum);
    }

    private static List<Symbol> choose(List<Symbol> singles, Map<Symbol, Integer> gains) {
        BitSet slots = new BitSet();
        List<Symbol> chosen = new ArrayList<>(singles);
        List<Map.Entry<Symbol, Integer>> ranked = new ArrayList<>(gains.entrySet());
        ranked.sort(Map.Entry.<Symbol, Integer>comparingByValue().reversed());
        for (int i = 0; i < ranked.size() && chosen.size() < SymbolTable.CODES; i++) {
            Symbol symbol = ranked.get(i).getKey();
            if (symbol.length() > 2) {
                if (slots.get(Encoder.slot(symbol.bytes()))) continue;
                slots.set(Encoder.slot(symbol.bytes()));
            }
            chosen.add(symbol);
        }
        return chosen;
    }

    private static SymbolTable table(List<Symbol> chosen) {
        long[] symbols = new long[SymbolTable.CODES];
        int[] lengths = new int[SymbolTable.CODES];
        for (int code = 0; code < chosen.size(); code++) {
            symbols[code] = chosen.get(code).bytes();
            lengths[code] = chosen.get(code).length();
        }
        return new SymbolTable(symbols, lengths);
    }
}
