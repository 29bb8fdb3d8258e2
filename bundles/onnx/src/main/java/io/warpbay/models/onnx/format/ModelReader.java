package io.warpbay.models.onnx.format;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import io.warpbay.onnx.ModelInfo;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Reads a model's graph. Each call of one of its functions gets a copy of that, with the call's attributes. */
public final class ModelReader {
    /** Protobuf's limit, less what a Java array lacks. */
    public static final int MOST_BYTES = Integer.MAX_VALUE - 8;

    private static final int MOST_DEPTH = 32;
    private static final int MOST_NODES = 500_000;

    private final Map<List<String>, Message> functions = new HashMap<>();
    private int nodes;

    private ModelReader() {}

    /** Parses a file's bytes, which must not change afterwards. */
    public static Graph read(byte[] file) throws IOException {
        try {
            Message model = new Message(UnsafeByteOperations.unsafeWrap(file));
            if (!model.has(7) || !model.has(8)) {
                throw new InvalidProtocolBufferException("It has no graph, or no set of operators.");
            }
            ModelReader reader = new ModelReader();
            model.messages(25, function -> function)
                    .forEach(function -> reader.functions.put(
                            List.of(function.text(10), function.text(1), function.text(13)), function));
            return closed(reader.graph(model.message(7), new Context(opsets(model, 8), Map.of(), 0)));
        } catch (InvalidProtocolBufferException e) {
            throw new IOException(
                    "it is damaged, or no ONNX model (" + e.getMessage()
                            + "); download it again, and not as a Git LFS pointer",
                    e);
        }
    }

    private Graph graph(Message graph, Context context) throws IOException {
        if (graph.has(15)) {
            throw new IOException("it has sparse initializers; export it with dense ones");
        }
        List<Tensor> initializers = graph.messages(5, Tensor::new);
        Set<String> known = initializers.stream().map(Tensor::name).collect(Collectors.toSet());
        return Graph.of(
                graph.messages(11, ModelReader::port).stream()
                        .filter(port -> !known.contains(port.name()))
                        .toList(),
                graph.messages(12, ModelReader::port),
                initializers,
                graph.messages(1, node -> node(node, context)));
    }

    private Node node(Message node, Context context) throws IOException {
        if (++nodes > MOST_NODES || context.depth > MOST_DEPTH) {
            throw new IOException("it has more than " + MOST_NODES + " nodes, or graphs and functions more than "
                    + MOST_DEPTH + " deep; split it");
        }
        String domain = domainOf(node.text(7));
        Map<String, Attribute> attributes = attributes(node, 5, context);
        Message function = functions.get(List.of(node.text(7), node.text(4), node.text(8)));
        if (function == null) {
            return new Node(
                    domain.isEmpty() ? node.text(4) : domain + "." + node.text(4),
                    context.opsets.getOrDefault(domain, 0),
                    node.texts(1),
                    node.texts(2),
                    attributes);
        }
        Map<String, Attribute> arguments = attributes(function, 11, context);
        arguments.putAll(attributes);
        Context inner = new Context(opsets(function, 9), arguments, context.depth + 1);
        Graph body = closed(Graph.of(
                portsOf(function.texts(4)),
                portsOf(function.texts(5)),
                List.of(),
                function.messages(7, each -> node(each, inner))));
        return new Node(
                Node.CALL,
                0,
                node.texts(1),
                node.texts(2),
                Map.of("body", new Attribute(List.of(), List.of(), List.of(), Optional.empty(), Optional.of(body))));
    }

    private Map<String, Attribute> attributes(Message owner, int field, Context context) throws IOException {
        Map<String, Attribute> attributes = new TreeMap<>();
        for (Message attribute : owner.messages(field, each -> each)) {
            Attribute value =
                    attribute.has(21) ? context.arguments.get(attribute.text(21)) : attribute(attribute, context);
            if (value != null) {
                attributes.put(attribute.text(1), value);
            }
        }
        return attributes;
    }

    /** A writer may leave out a single value that is zero. The type then tells which it was. */
    private Attribute attribute(Message attribute, Context context) throws IOException {
        long type = attribute.integer(20);
        long[] bits = attribute.has(2)
                ? attribute.numbers(2, Float.BYTES)
                : type == 1 ? new long[1] : attribute.numbers(7, Float.BYTES);
        return new Attribute(
                attribute.has(3) || type == 2
                        ? List.of(attribute.integer(3))
                        : LongStream.of(attribute.numbers(8, 0)).boxed().toList(),
                LongStream.of(bits)
                        .mapToObj(each -> (double) Float.intBitsToFloat((int) each))
                        .toList(),
                attribute.has(4) ? attribute.texts(4) : attribute.texts(9),
                attribute.has(5) ? Optional.of(new Tensor(attribute.message(5))) : Optional.empty(),
                attribute.has(6)
                        ? Optional.of(graph(
                                attribute.message(6),
                                new Context(context.opsets, context.arguments, context.depth + 1)))
                        : Optional.empty());
    }

    private static ModelInfo.Port port(Message value) throws IOException {
        Message tensor = value.message(2).message(1);
        return new ModelInfo.Port(
                value.text(1),
                Tensor.typeOf(tensor.integer(1)),
                tensor.has(2)
                        ? Optional.of(tensor.message(2)
                                .messages(
                                        1,
                                        axis -> axis.has(1) && axis.integer(1) >= 0
                                                ? String.valueOf(axis.integer(1))
                                                : axis.text(2).isEmpty() ? "?" : axis.text(2)))
                        : Optional.empty());
    }

    private static List<ModelInfo.Port> portsOf(List<String> names) {
        return names.stream()
                .map(name -> new ModelInfo.Port(name, Optional.empty(), Optional.empty()))
                .toList();
    }

    private static Graph closed(Graph graph) throws IOException {
        if (!graph.captured().isEmpty()) {
            throw new IOException(
                    "it uses " + Names.quoted(graph.captured().iterator().next())
                            + " before any node gives that; export it again");
        }
        return graph;
    }

    private static Map<String, Integer> opsets(Message owner, int field) throws IOException {
        return owner.messages(field, opset -> Map.entry(domainOf(opset.text(1)), (int) opset.integer(2))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::max));
    }

    private static String domainOf(String name) {
        return name.equals("ai.onnx") ? "" : name;
    }

    /** What a node is read under: the versions of the domains, and the attributes of the call that it is part of. */
    private record Context(Map<String, Integer> opsets, Map<String, Attribute> arguments, int depth) {}
}
