package io.warpbay.models.onnx.format;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One use of an operator. An input or an output that is left out has an empty name.
 *
 * @param operator its name, after its domain and a dot unless that is the default one
 */
public record Node(
        String operator, int opset, List<String> inputs, List<String> outputs, Map<String, Attribute> attributes) {
    /** The operator of a call of one of the model's own functions, which is the attribute {@code body}. */
    public static final String CALL = "";

    public long integer(String name, long otherwise) {
        return integers(name).isEmpty() ? otherwise : integers(name).get(0);
    }

    public List<Long> integers(String name) {
        return attribute(name).map(Attribute::integers).orElse(List.of());
    }

    public double real(String name, double otherwise) {
        return attribute(name)
                .flatMap(attribute -> attribute.reals().stream().findFirst())
                .orElse(otherwise);
    }

    public String text(String name, String otherwise) {
        return attribute(name)
                .flatMap(attribute -> attribute.texts().stream().findFirst())
                .orElse(otherwise);
    }

    public Graph graph(String name) {
        return attribute(name)
                .flatMap(Attribute::graph)
                .orElseThrow(() -> new IllegalArgumentException("It lacks the graph " + name));
    }

    public Optional<Attribute> attribute(String name) {
        return Optional.ofNullable(attributes.get(name));
    }

    public Stream<Graph> subgraphs() {
        return attributes.values().stream().flatMap(attribute -> attribute.graph().stream());
    }

    /** Tells whether an output is asked for. */
    public boolean gives(int output) {
        return output < outputs.size() && !outputs.get(output).isEmpty();
    }
}
