package henge.server.pg;

import static java.util.Objects.requireNonNullElse;

import henge.query.function.Literals;
import henge.query.plan.Expr;
import henge.query.sql.Parameters;
import henge.segment.vector.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The parameters of a statement that is only being described. Those without a type learn theirs from the binder.
final class InferredTypes implements Parameters {
    private final List<@Nullable WireType> types;

    InferredTypes(List<? extends @Nullable WireType> declared) {
        types = new ArrayList<>(declared);
    }

    List<WireType> settled() {
        return IntStream.range(0, types.size()).mapToObj(this::type).toList();
    }

    private WireType type(int index) {
        return requireNonNullElse(types.get(index), WireType.TEXT);
    }

    /// A whole number is 1, since some places, such as NTILE, take no null.
    @Override
    public Expr get(int index, ZoneId zone) {
        return type(index).type().equals(Type.BIGINT)
                ? Literals.of(1)
                : Literals.nullOf(type(index).type());
    }

    @Override
    public int size(int index) {
        return type(index).element().size();
    }

    @Override
    public boolean isUntyped(int index) {
        return types.get(index) == null;
    }

    @Override
    public void infer(int index, Type type, int size) {
        types.set(index, WireType.of(type, size));
    }
}
