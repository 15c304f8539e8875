package henge.benchmarks.report;

import com.google.common.xml.XmlEscapers;
import henge.benchmarks.trial.Timings;
import henge.benchmarks.workload.Query;
import java.util.Arrays;
import java.util.List;

/// A bar for each system in each family of queries. Each family has a linear scale of its own.
public final class Chart {
    private static final int WIDTH = 760;
    private static final int MARGIN = 16;
    private static final int BARS_START = 110;
    private static final int LONGEST_BAR = 560;
    private static final int LINE = 18;

    private final StringBuilder shapes = new StringBuilder();
    private int top = MARGIN;

    private Chart() {}

    public static String of(String title, Timings timings) {
        Chart chart = new Chart();
        chart.heading(title);
        timings.families().forEach((family, queries) -> chart.family(family, queries, timings));
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2933">
                <rect width="100%%" height="100%%" fill="white"/>
                %s</svg>
                """.formatted(WIDTH, chart.top + MARGIN, chart.shapes);
    }

    private void family(String family, List<Query> queries, Timings timings) {
        top += LINE / 2;
        heading(family + ": " + Table.number(timings.leadOverBest(queries), "x") + " the best peer of each query");
        double[] times = timings.systems().stream()
                .mapToDouble(system -> timings.millis(queries, system))
                .toArray();
        double slowest = Arrays.stream(times).filter(Double::isFinite).max().orElse(1);
        for (int i = 0; i < times.length; i++, top += LINE) {
            int length = Double.isFinite(times[i]) ? (int) Math.ceil(LONGEST_BAR * times[i] / slowest) : 0;
            text(MARGIN, "normal", timings.systems().get(i));
            shapes.append("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n"
                    .formatted(BARS_START, top + 2, length, LINE - 4, i == 0 ? "#c2410c" : "#9aa5b1"));
            text(BARS_START + length + 6, "normal", Table.number(times[i], " ms"));
        }
    }

    private void heading(String text) {
        text(MARGIN, "bold", text);
        top += LINE;
    }

    private void text(int left, String weight, String text) {
        shapes.append("<text x=\"%d\" y=\"%d\" font-weight=\"%s\">%s</text>\n"
                .formatted(
                        left,
                        top + LINE - 5,
                        weight,
                        XmlEscapers.xmlContentEscaper().escape(text)));
    }
}
