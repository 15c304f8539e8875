package henge.benchmarks.trial;

import henge.benchmarks.contender.Answer;
import henge.benchmarks.contender.Asked;
import henge.benchmarks.contender.Restartable;
import henge.benchmarks.workload.Query;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Starts each system afresh on its loaded data, and runs each query once. The files stay in the page cache.
///
/// @param secondsToFirstAnswer by system: from its start to the first query's right answer
public record FirstRuns(Map<String, Double> secondsToFirstAnswer, Timings timings) {
    public static FirstRuns measure(List<Query> queries, List<Restartable> systems, Judge judge) throws IOException {
        for (Query query : queries) judge.expected(query, 0);
        judge.expected(queries.getFirst(), 1);
        for (Restartable system : systems) system.stop();
        FirstRuns runs = new FirstRuns(
                new LinkedHashMap<>(),
                new Timings(queries, systems.stream().map(Asked::name).toList()));
        for (Restartable system : systems) runs.add(system, judge);
        for (Restartable system : systems) system.start();
        return runs;
    }

    private void add(Restartable system, Judge judge) throws IOException {
        long start = System.nanoTime();
        system.start();
        boolean isRight = judge.time(system, timings.queries().getFirst(), 1).isPresent();
        secondsToFirstAnswer.put(system.name(), isRight ? Answer.millisSince(start) / 1000 : Double.NaN);
        for (Query query : timings.queries()) {
            judge.time(system, query, 0).ifPresent(millis -> timings.put(query, system.name(), millis));
        }
        system.stop();
    }
}
