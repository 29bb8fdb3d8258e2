package io.warpbay.models.onnx.ops;

import static io.warpbay.models.onnx.call.Call.inType;

import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Call;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The table of operators. */
public final class Operators {
    /** ONNX's numbers of the types that Warpbay has. */
    static final String TYPES = "[1-79]|1[0-36]";

    private static final Map<String, Operator> TABLE = build();

    private final Map<String, Operator> rows = new TreeMap<>();
    private String family = "";

    private Operators() {}

    public static Optional<Operator> named(String name) {
        return Optional.ofNullable(TABLE.get(name));
    }

    public static Collection<Operator> all() {
        return TABLE.values();
    }

    /** Begins the operators of a family. */
    void family(String name) {
        family = name;
    }

    /**
     * Adds an operator of one output.
     *
     * @param signature its name, and then its attributes, each perhaps followed by {@code =} and the values that it may
     *     have
     */
    void add(String signature, Function<Call, NDArray> definition) {
        addSeveral(signature, call -> List.of(definition.apply(call)));
    }

    /** Adds one whose output has its first input's type, whatever it is computed in. */
    void addInType(String signature, Function<Call, NDArray> definition) {
        add(signature, call -> inType(definition.apply(call), call.input(0).dtype()));
    }

    void addSeveral(String signature, Function<Call, List<NDArray>> definition) {
        List<String[]> words =
                Stream.of(signature.split(" ")).map(word -> word.split("=", 2)).toList();
        String name = words.get(0)[0];
        rows.put(
                name,
                new Operator(
                        name,
                        family,
                        words.stream().skip(1).map(word -> word[0]).collect(Collectors.toSet()),
                        words.stream()
                                .filter(word -> word.length == 2)
                                .collect(Collectors.toMap(word -> word[0], word -> word[1])),
                        definition));
    }

    private static Map<String, Operator> build() {
        Operators table = new Operators();
        Stream.<Consumer<Operators>>of(
                        Elementwise::addTo,
                        Activations::addTo,
                        Reductions::addTo,
                        Shaping::addTo,
                        Indexing::addTo,
                        Creation::addTo,
                        Products::addTo,
                        Normalization::addTo,
                        Attention::addTo,
                        Convolution::addTo,
                        Resize::addTo,
                        Detection::addTo,
                        Recurrence::addTo)
                .forEach(family -> family.accept(table));
        // The interpreter runs these itself.
        table.family("Control flow");
        Stream.of(
                        "If then_branch else_branch",
                        "Loop body",
                        "Scan body num_scan_inputs scan_input_axes scan_input_directions scan_output_axes scan_output_directions")
                .forEach(signature -> table.addSeveral(signature, call -> {
                    throw new AssertionError("Only the interpreter can run a graph");
                }));
        return Collections.unmodifiableMap(table.rows);
    }
}
