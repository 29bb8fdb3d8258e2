package io.warpbay.devices.conformance;

import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Makes the calls that a case of {@code terms.py} describes. */
record Terms(Scope scope) {
    private static final Map<Class<?>, Class<?>> PRIMITIVES =
            Map.of(Long.class, long.class, Double.class, double.class, Boolean.class, boolean.class);

    void check(JsonNode oneCase) {
        NumPy.assertMatches(
                oneCase.get("name").asText(),
                (NDArray) value(oneCase.get("term")),
                oneCase.get("expected"),
                oneCase.get("ulps").asInt());
    }

    private Object value(JsonNode term) {
        String kind = term.fieldNames().next();
        JsonNode content = term.get(kind);
        return switch (kind) {
            case "call" ->
                call(
                        content.asText(),
                        term.get("arguments").valueStream().map(this::value).toList());
            case "input" -> NumPy.array(scope, NumPy.CASES.get("inputs").get(content.asText()));
            case "boolean" -> content.asBoolean();
            case "long" -> content.asLong();
            case "double" -> Double.parseDouble(content.asText());
            case "dtype" -> NumPy.dtype(content);
            case "longs" -> NumPy.longs(content);
            case "ints" -> content.valueStream().mapToInt(JsonNode::asInt).toArray();
            case "indices" -> content.valueStream().map(Terms::index).toArray(Index[]::new);
            default -> throw new IllegalArgumentException(kind);
        };
    }

    private Object call(String method, List<Object> all) {
        boolean ofArray = all.get(0) instanceof NDArray;
        List<Object> arguments = all.subList(ofArray ? 1 : 0, all.size());
        Class<?>[] types = arguments.stream()
                .map(each -> each instanceof NDArray
                        ? NDArray.class
                        : PRIMITIVES.getOrDefault(each.getClass(), each.getClass()))
                .toArray(Class<?>[]::new);
        try {
            return (ofArray ? NDArray.class : Scope.class)
                    .getMethod(method, types)
                    .invoke(ofArray ? all.get(0) : scope, arguments.toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(method + " failed: " + e.getCause(), e);
        }
    }

    private static Index index(JsonNode entry) {
        if (entry.isArray()) {
            return new Index.Range(
                    end(entry.get(0)), end(entry.get(1)), entry.get(2).asLong());
        }
        return entry.isNull() ? Index.newAxis() : entry.isTextual() ? Index.ellipsis() : Index.at(entry.asLong());
    }

    private static OptionalLong end(JsonNode end) {
        return end.isNull() ? OptionalLong.empty() : OptionalLong.of(end.asLong());
    }
}
