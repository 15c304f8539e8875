package henge.server.pg;

import henge.query.SqlState;
import henge.query.function.postgres.TextInput;
import henge.query.sql.catalog.PgType;
import henge.segment.vector.Type;
import henge.segment.vector.VectorBuilder;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// The type in which a client sends a value.
///
/// @param type what it is read as
record WireType(PgType element, Type type) {
    static final WireType TEXT = of(Type.VARCHAR, 0);
    private static final int UNKNOWN_OID = 705;

    /// For a place that wants this type. A declared precision is applied later, when the value is stored.
    static WireType of(Type type, int size) {
        PgType element = PgType.of(type, size);
        return new WireType(
                element == PgType.VARCHAR ? PgType.TEXT : element,
                type.isMulti() ? type : shaped(type, element.type()));
    }

    private static Type shaped(Type model, Type element) {
        return model.isArray() ? Type.array(shaped(model.elementType(), element)) : element;
    }

    /// Null if the client leaves the type to the server.
    static @Nullable WireType declared(int oid) {
        if (oid == 0 || oid == UNKNOWN_OID) return null;
        if (PgType.byOid(oid) instanceof PgType type)
            return new WireType(type, oid == type.oid() ? type.type() : Type.array(type.type()));
        throw SqlState.FEATURE_NOT_SUPPORTED.error("A parameter cannot have the type whose id is " + oid);
    }

    int oid() {
        return type.isArray() ? element.arrayOid() : element.oid();
    }

    /// Appends a value that stands next in a message, after its length.
    void read(Message message, boolean isBinary, ZoneId zone, VectorBuilder out) {
        int length = message.int32();
        if (length == -1) {
            out.appendNull();
        } else if (isBinary) {
            BinaryInput.append(element, type, message.take(length), zone, out);
        } else {
            int from = message.skip(length);
            readText(type, message.array(), from, from + length, zone, out);
        }
    }

    static void readText(Type type, byte[] bytes, int from, int to, ZoneId zone, VectorBuilder out) {
        if (type.layout() == Type.Layout.TEXT || type.layout() == Type.Layout.LIST) Message.checkText(bytes, from, to);
        new TextInput(type, zone).append(bytes, from, to, out);
    }
}
