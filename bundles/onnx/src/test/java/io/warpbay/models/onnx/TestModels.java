package io.warpbay.models.onnx;

import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Dnn;
import io.warpbay.models.onnx.format.ModelReader;
import io.warpbay.models.onnx.run.LoadedModel;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.Precision;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.util.Optional;

/** Loads models so that they are compiled on the CPU too. */
final class TestModels {
    private TestModels() {}

    static Model load(Scope scope, byte[] file, Precision precision) throws IOException {
        return load(
                scope,
                file,
                precision,
                scope.device().kind() == DeviceKind.CPU ? Optional.empty() : TestScopes.libraryIfThere(Dnn.class));
    }

    static Model load(Scope scope, byte[] file, Precision precision, Optional<Dnn> dnn) throws IOException {
        return LoadedModel.load(
                "the model",
                ModelReader.read(file),
                Optional.empty(),
                new LoadedModel.Place(scope, TestScopes.device(DeviceKind.CPU), precision, () -> dnn, Long.MAX_VALUE));
    }
}
