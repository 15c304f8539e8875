package henge.query.function.library;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.CallContext;
import henge.query.function.Coercions;
import henge.query.function.Definition;
import henge.query.function.Macro;
import henge.query.function.Scalar;
import henge.query.function.Spelling;
import henge.query.function.postgres.ClockFunctions;
import henge.query.function.postgres.Formatting;
import henge.query.function.postgres.JsonbFunctions;
import henge.query.function.postgres.ListFunctions;
import henge.query.function.postgres.NumberFunctions;
import henge.query.function.postgres.Operators;
import henge.query.function.postgres.Statistics;
import henge.query.function.postgres.StringFunctions;
import henge.query.function.postgres.TimeParts;
import henge.query.plan.Expr;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// The registry of functions.
public final class Functions {
    /// A name and all the ways to call it.
    public record Entry(String name, String topic, String doc, List<Definition> definitions) {
        /// The definition that fits these arguments best.
        public Definition choose(List<Expr> arguments) {
            Definition best = null;
            int least = Definition.NO_MATCH;
            for (Definition definition : definitions) {
                int cost = definition.cost(arguments);
                if (cost < least) {
                    best = definition;
                    least = cost;
                }
            }
            if (best == null) throw Coercions.mismatch(name, arguments, definitions);
            return best;
        }

        public Expr call(List<Expr> arguments, CallContext context) {
            return choose(arguments).bind(arguments, context);
        }

        private Entry with(Entry other) {
            List<Definition> both = new ArrayList<>(definitions);
            both.addAll(other.definitions);
            return new Entry(name, topic, doc + other.doc, both);
        }
    }

    /// In the order of the reference.
    static final ImmutableMap<String, Class<?>> TOPICS = ImmutableMap.<String, Class<?>>builder()
            .put("Arithmetic", Arithmetic.class)
            .put("Mathematics", MathFunctions.class)
            .put("Bits", BitFunctions.class)
            .put("Choosing", ChoiceFunctions.class)
            .put("Text", TextFunctions.class)
            .put("Patterns", PatternFunctions.class)
            .put("Formatting", FormatFunctions.class)
            .put("Time", TimeFunctions.class)
            .put("Arrays", ArrayFunctions.class)
            .put("Multi-value cells", MultiValueFunctions.class)
            .put("JSON", JsonFunctions.class)
            .put("IP addresses", AddressFunctions.class)
            .put("Lookups", Lookup.class)
            .put("Aggregates", AggregateFunctions.class)
            .put("Making sketches", SketchAggregates.class)
            .put("Reading sketches", SketchFunctions.class)
            .buildOrThrow();

    /// Those that the PostgreSQL dialect has besides, or in their place.
    static final ImmutableMap<String, Class<?>> POSTGRES_TOPICS = ImmutableMap.of(
            "Operators", Operators.class,
            "Numbers", NumberFunctions.class,
            "Text", StringFunctions.class,
            "Formatting", Formatting.class,
            "Times", ClockFunctions.class,
            "Parts of times", TimeParts.class,
            "Arrays and rows", ListFunctions.class,
            "JSONB", JsonbFunctions.class,
            "Aggregates", Statistics.class);

    /// Java lists methods in no fixed order. With this one a tie between overloads goes to the narrower type.
    private static final ImmutableList<Class<?>> PREFERENCE =
            ImmutableList.of(BigDecimal.class, double.class, long.class);

    static final Map<String, Entry> SQL = new HashMap<>();
    static final Map<String, Entry> NATIVE = new HashMap<>();
    static final Map<String, Entry> AGGREGATES = new HashMap<>();

    static final Map<String, Entry> POSTGRES = new HashMap<>();
    static final Map<String, Entry> POSTGRES_AGGREGATES = new HashMap<>();

    static {
        register(TOPICS, SQL, AGGREGATES);
        register(POSTGRES_TOPICS, POSTGRES, POSTGRES_AGGREGATES);
    }

    private Functions() {}

    private static void register(
            Map<String, Class<?>> topics, Map<String, Entry> scalars, Map<String, Entry> aggregates) {
        topics.forEach((topic, owner) -> Arrays.stream(owner.getDeclaredMethods())
                .sorted(Comparator.comparingInt(Functions::rank).thenComparing(Method::toString))
                .forEach(method -> register(topic, method, scalars, aggregates)));
    }

    private static int rank(Method method) {
        return method.getParameterCount() == 0 ? 0 : -PREFERENCE.indexOf(method.getParameterTypes()[0]);
    }

    private static void register(
            String topic, Method method, Map<String, Entry> scalars, Map<String, Entry> aggregates) {
        Aggregate aggregate = method.getAnnotation(Aggregate.class);
        if (aggregate != null) add(aggregates, aggregate.name(), topic, aggregate.doc(), new Macro(method));
        Scalar scalar = method.getAnnotation(Scalar.class);
        if (scalar == null) return;
        Definition definition =
                Definition.of((scalar.name().length > 0 ? scalar.name() : scalar.nativeName())[0], method);
        add(scalars, scalar.name(), topic, scalar.doc(), definition);
        add(NATIVE, scalar.nativeName(), topic, scalar.doc(), definition);
        if (!scalar.multiName().isEmpty()) {
            add(scalars, new String[] {scalar.multiName()}, topic, scalar.doc(), new MultiValueTwin(definition));
        }
    }

    private static void add(
            Map<String, Entry> entries, String[] names, String topic, String doc, Definition definition) {
        for (String name : names) entries.merge(name, new Entry(name, topic, doc, List.of(definition)), Entry::with);
    }

    /// A scalar function by its SQL name, in lower case.
    public static Entry scalar(String name) {
        Entry entry = SQL.get(name);
        if (entry == null) throw unknown(name.toUpperCase(Locale.ROOT), Sets.union(SQL.keySet(), AGGREGATES.keySet()));
        return entry;
    }

    /// As [#scalar], in the PostgreSQL dialect.
    public static Entry inPostgres(String name) {
        return POSTGRES.get(name) instanceof Entry entry ? entry : scalar(name);
    }

    /// A function by its name in the expression language, in lower case.
    public static Entry inExpressions(String name) {
        Entry entry = NATIVE.getOrDefault(name, SQL.get(name));
        if (entry == null) throw unknown(name, Sets.union(NATIVE.keySet(), SQL.keySet()));
        return entry;
    }

    /// Calls a scalar function by its SQL name, in UTC.
    public static Expr call(String name, Expr... arguments) {
        return scalar(name).call(List.of(arguments), CallContext.utc());
    }

    /// The scalar functions and aggregates that SQL can call by name, in the order of those names.
    public static List<Entry> inSql() {
        return Stream.concat(SQL.values().stream(), AGGREGATES.values().stream())
                .filter(entry -> Character.isLetter(entry.name().charAt(0)))
                .sorted(Comparator.comparing(Entry::name))
                .toList();
    }

    public static boolean isAggregate(String name) {
        return AGGREGATES.containsKey(name) || POSTGRES_AGGREGATES.containsKey(name);
    }

    /// As [#aggregate], in the PostgreSQL dialect.
    public static Expr aggregateInPostgres(String name, List<Expr> arguments, Aggregation site) {
        return POSTGRES_AGGREGATES.get(name) instanceof Entry entry
                ? ((Macro) entry.choose(arguments)).expand(arguments, site)
                : aggregate(name, arguments, site);
    }

    /// The value of an aggregate, in terms of the measures that it asks `site` for.
    public static Expr aggregate(String name, List<Expr> arguments, Aggregation site) {
        Entry entry = AGGREGATES.get(name);
        if (entry == null) throw unknown(name.toUpperCase(Locale.ROOT), AGGREGATES.keySet());
        return ((Macro) entry.choose(arguments)).expand(arguments, site);
    }

    private static QueryException unknown(String name, Set<String> known) {
        boolean upper = name.equals(name.toUpperCase(Locale.ROOT));
        List<String> names = known.stream()
                .map(it -> upper ? it.toUpperCase(Locale.ROOT) : it)
                .sorted()
                .toList();
        return SqlState.UNDEFINED_FUNCTION.error("There is no function '" + name + "'" + Spelling.hint(name, names));
    }
}
