package io.warpbay.models.onnx.ops;

import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Call;
import io.warpbay.models.onnx.format.Names;
import io.warpbay.models.onnx.format.Node;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A row of the table of operators.
 *
 * @param attributes those that the definition heeds; a node with another is refused
 * @param limits the values that it takes for some of them, as a regular expression
 */
public record Operator(
        String name,
        String family,
        Set<String> attributes,
        Map<String, String> limits,
        Function<Call, List<NDArray>> definition) {
    /** The opsets whose definitions the table follows. */
    public static final int FIRST_OPSET = 11;

    public static final int LAST_OPSET = 27;

    /** Returns what it lacks for a node. */
    public Stream<String> lacksFor(Node node) {
        return node.attributes().entrySet().stream().flatMap(each -> {
            String attribute = Names.printable(each.getKey());
            if (!attributes.contains(attribute)) {
                return Stream.of(name + " with " + attribute);
            }
            return Stream.concat(each.getValue().integers().stream(), each.getValue().texts().stream())
                    .map(String::valueOf)
                    .filter(value -> limits.containsKey(attribute) && !value.matches(limits.get(attribute)))
                    .map(value -> name + " with " + attribute + "=" + Names.printable(value));
        });
    }
}
