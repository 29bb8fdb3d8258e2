package io.warpbay.models.onnx.format;

import java.util.List;
import java.util.Optional;

/** A node's setting. A single value is a list of one. */
public record Attribute(
        List<Long> integers, List<Double> reals, List<String> texts, Optional<Tensor> tensor, Optional<Graph> graph) {}
