package henge.benchmarks.report;

import com.google.common.base.Strings;
import henge.benchmarks.trial.Timings;
import henge.benchmarks.workload.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// Columns of text: the first aligned left, and the others right.
public final class Table {
    private final List<List<String>> lines = new ArrayList<>();

    public Table(String... headings) {
        lines.add(List.of(headings));
    }

    /// A line for each query and family, with the first system's lead over each of the others and over their best.
    public static Table of(String title, Timings timings) {
        List<String> headings = new ArrayList<>(List.of(title));
        headings.addAll(timings.systems());
        timings.systems().stream().skip(1).forEach(system -> headings.add("vs " + system));
        if (timings.systems().size() > 2) headings.add("vs best");
        Table table = new Table(headings.toArray(String[]::new));
        timings.families().forEach((family, queries) -> {
            for (Query query : queries) table.addTimes("  " + query.name(), timings, List.of(query));
            table.addTimes(family + " (geometric mean)", timings, queries);
        });
        table.addTimes("all (geometric mean)", timings, timings.queries());
        return table;
    }

    private void addTimes(String title, Timings timings, List<Query> queries) {
        List<Double> times = timings.systems().stream()
                .map(system -> timings.millis(queries, system))
                .toList();
        List<String> cells = new ArrayList<>(List.of(title));
        for (double millis : times) cells.add(number(millis, ""));
        times.stream().skip(1).forEach(millis -> cells.add(number(millis / times.getFirst(), "x")));
        if (times.size() > 2) cells.add(number(timings.leadOverBest(queries), "x"));
        lines.add(cells);
    }

    public void add(String title, double... figures) {
        lines.add(Stream.concat(Stream.of(title), Arrays.stream(figures).mapToObj(figure -> number(figure, "")))
                .toList());
    }

    /// Three digits, or a dash for a figure that is missing.
    static String number(double value, String unit) {
        if (!Double.isFinite(value)) return "-";
        return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value) + unit;
    }

    @Override
    public String toString() {
        int[] widths = new int[lines.getFirst().size()];
        Arrays.setAll(
                widths,
                column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElseThrow());
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            text.append(Strings.padEnd(line.getFirst(), widths[0], ' '));
            for (int column = 1; column < widths.length; column++) {
                text.append(Strings.padStart(line.get(column), widths[column] + 2, ' '));
            }
            text.append('\n');
        }
        return text.toString();
    }
}
