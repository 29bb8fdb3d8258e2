package io.warpbay.models.onnx;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.array.Scope;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.DeviceService;
import io.warpbay.dnn.Dnn;
import io.warpbay.models.onnx.format.Graph;
import io.warpbay.models.onnx.format.ModelReader;
import io.warpbay.models.onnx.run.LoadedModel;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.ModelInfo;
import io.warpbay.onnx.OnnxModels;
import io.warpbay.onnx.Precision;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Offers {@link OnnxModels}. */
@Component
public final class OnnxComponent implements OnnxModels {
    /** With larger arrays the CPU gains little from a replay, and would keep each signature's memory in the heap. */
    private static final long MOST_REPLAYED_ON_CPU = 1 << 18;

    private final DeviceService devices;
    /** The ids of the devices that each library serves. */
    private final Map<Dnn, List<String>> libraries = new ConcurrentHashMap<>();

    /** Called by Declarative Services. */
    @Activate
    public OnnxComponent(@Reference DeviceService devices) {

        this.devices = devices;
    }

    @Override
    public Model load(Scope scope, Path file) {
        return load(scope, file, Precision.EXACT);
    }

    @Override
    public Model load(Scope scope, Path file, Precision precision) {
        try {
            return LoadedModel.load(
                    file.toString(),
                    read(file),
                    Optional.of(requireNonNull(file.toAbsolutePath().normalize().getParent())),
                    placeFor(scope, precision));
        } catch (IOException e) {
            throw failure(file.toString(), e);
        }
    }

    @Override
    public Model load(Scope scope, InputStream in, Precision precision) {
        try {
            byte[] bytes = in.readNBytes(ModelReader.MOST_BYTES);
            checkSize(bytes.length);
            return LoadedModel.load("the model", ModelReader.read(bytes), Optional.empty(), placeFor(scope, precision));
        } catch (IOException e) {
            throw failure("the model", e);
        }
    }

    @Override
    public ModelInfo describe(Path file) {
        try {
            return LoadedModel.describe(read(file));
        } catch (IOException e) {
            throw failure(file.toString(), e);
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC, updated = "addDnn")
    void addDnn(Dnn dnn, Map<String, Object> properties) {
        libraries.put(dnn, properties.get(Device.ID) instanceof String[] ids ? List.of(ids) : List.of());
    }

    void removeDnn(Dnn dnn) {
        libraries.remove(dnn);
    }

    private LoadedModel.Place placeFor(Scope scope, Precision precision) {
        Device cpu = devices.devices().stream()
                .filter(device -> device.kind() == DeviceKind.CPU)
                .findFirst()
                .orElseThrow(() -> new WarpbayException(
                        "A model's shapes are worked out on the CPU. Install the bundle warpbay-cpu."));
        boolean isOnCpu = scope.device().kind() == DeviceKind.CPU;
        return new LoadedModel.Place(
                scope,
                cpu,
                requireNonNull(precision),
                () -> libraries.entrySet().stream()
                        .filter(each -> each.getValue().contains(scope.device().id()))
                        .map(Map.Entry::getKey)
                        .findFirst(),
                isOnCpu ? MOST_REPLAYED_ON_CPU : Long.MAX_VALUE);
    }

    private static Graph read(Path file) throws IOException {
        checkSize(Files.size(file));
        return ModelReader.read(Files.readAllBytes(file));
    }

    private static void checkSize(long bytes) throws IOException {
        if (bytes >= ModelReader.MOST_BYTES) {
            throw new IOException("no ONNX file has 2 GiB or more; export its weights as external data");
        }
    }

    private static UncheckedIOException failure(String subject, IOException cause) {
        return new UncheckedIOException(
                "Cannot load " + subject + ": "
                        + (cause instanceof NoSuchFileException
                                ? "there is no such file"
                                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage())
                        + ".",
                cause);
    }
}
