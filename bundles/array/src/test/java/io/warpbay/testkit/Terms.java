package io.warpbay.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.dnn.Pooling;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the calls that a case of {@code terms.py} describes. */
public record Terms(Scope scope, Function<Class<?>, Object> services) {
    private static final Map<Class<?>, Class<?>> PRIMITIVES = Map.of(
            Long.class, long.class, Integer.class, int.class, Double.class, double.class, Boolean.class, boolean.class);

    public Terms(Scope scope) {
        this(scope, TestScopes::library);
    }

    public void check(JsonNode oneCase) {
        String name = oneCase.get("name").asText();
        Object result = value(oneCase.get("term"));
        NDArray actual = result instanceof Double number ? scope.array(new double[] {number}) : (NDArray) result;
        JsonNode allowance = oneCase.get("allowance");
        if (allowance.isInt()) {
            NumPy.assertMatches(name, actual, oneCase.get("expected"), allowance.asInt());
        } else if (allowance.has("special")) {
            NumPy.assertSpecialValues(name, actual, oneCase.get("expected"));
        } else {
            NumPy.assertClose(name, actual, oneCase.get("expected"), allowance);
        }
    }

    private Object value(JsonNode term) {
        String kind = term.fieldNames().next();
        JsonNode content = term.get(kind);
        return switch (kind) {
            case "call" -> {
                List<Object> arguments =
                        term.get("arguments").valueStream().map(this::value).toList();
                Object result = call(content.asText(), arguments);
                yield result == null ? arguments.get(term.get("writes").asInt()) : result;
            }
            case "item" -> ((List<?>) value(content)).get(term.get("index").asInt());
            case "scope" -> scope;
            case "service" -> services.apply(classOf(content.asText()));
            case "constant" -> constant(content.asText());
            case "pooling" -> Pooling.of(Pooling.Kind.valueOf(content.asText()), (int[]) value(term.get("window")));
            case "input" -> NumPy.array(scope, NumPy.CASES.get("inputs").get(content.asText()));
            case "arrays" -> content.valueStream().map(this::value).toArray(NDArray[]::new);
            case "text" -> content.asText();
            case "boolean" -> content.asBoolean();
            case "int" -> content.asInt();
            case "long" -> content.asLong();
            case "double" -> Double.parseDouble(content.asText());
            case "dtype" -> NumPy.dtype(content);
            case "longs" -> NumPy.longs(content);
            case "doubles" ->
                content.valueStream().mapToDouble(JsonNode::asDouble).toArray();
            case "ints" -> content.valueStream().mapToInt(JsonNode::asInt).toArray();
            case "indices" -> content.valueStream().map(Terms::index).toArray(Index[]::new);
            default -> throw new IllegalArgumentException(kind);
        };
    }

    private Object call(String name, List<Object> all) {
        boolean ofScope = !(all.get(0) instanceof NDArray)
                && Stream.of(Scope.class.getMethods())
                        .anyMatch(method -> method.getName().equals(name));
        Object target = ofScope ? scope : all.get(0);
        List<Object> arguments = all.subList(ofScope ? 0 : 1, all.size());
        Method method = Stream.concat(
                        Stream.of(target.getClass().getInterfaces()),
                        Stream.of(
                                target instanceof NDArray ? NDArray.class : ofScope ? Scope.class : target.getClass()))
                .filter(type -> type.getClassLoader() == NDArray.class.getClassLoader())
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(each -> each.getName().equals(name) && takes(each.getParameterTypes(), arguments))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No method " + name + " takes "
                        + arguments.stream().map(Object::getClass).toList()));
        try {
            return method.invoke(target, arguments.toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(name + " failed: " + e.getCause(), e.getCause());
        }
    }

    private static boolean takes(Class<?>[] types, List<Object> arguments) {
        return types.length == arguments.size()
                && IntStream.range(0, types.length)
                        .allMatch(i -> types[i].isInstance(arguments.get(i))
                                || types[i] == PRIMITIVES.get(arguments.get(i).getClass()));
    }

    private static Object constant(String name) {
        int dot = name.lastIndexOf('.');
        try {
            return classOf(name.substring(0, dot))
                    .getField(name.substring(dot + 1))
                    .get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    private static Class<?> classOf(String name) {
        try {
            return Class.forName("io.warpbay." + name);
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(name, e);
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
