package io.warpbay.internal.library;

import io.warpbay.CudaVersion;
import io.warpbay.internal.cuda.GpuQueue;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.loader.Preset;
import io.warpbay.internal.loader.SingleCopyLibraries;
import io.warpbay.internal.nvidia.Binaries;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.nvidia.Releases;
import io.warpbay.internal.nvidia.Symbols;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * All that a library's bundle says about it. The bundle registers one, as this and as a {@link LibraryState}; its
 * service then comes and goes with the toolkits.
 *
 * @param <S> the service
 * @param <B> the library's functions
 */
public abstract class VendorLibrary<S, B extends Binding> implements LibraryState {
    private static final int FIRST_CUDA_MAJOR = 12;

    final Class<S> type;
    private final String name;
    private final Support support;
    private volatile List<Path> foundWhole = List.of();
    /** Asked once, so that a report needs no worker. */
    private final Map<BoundToolkit, Optional<String>> lacks = Collections.synchronizedMap(new WeakHashMap<>());

    /** Takes NVIDIA's name for the library in lower case. */
    protected VendorLibrary(String name, Class<S> type, Support support) {
        this.name = name;
        this.type = type;
        this.support = support;
    }

    /** Loads the library. It is called on first use, and once for each set of files. */
    protected abstract B bind(BoundToolkit toolkit);

    /** Returns the functions that the toolkit's library must have. */
    protected abstract List<String> symbols();

    /** Returns the service, which stays the same across swaps. */
    protected abstract S serve(LibraryGateway<B> gateway);

    /** Returns what this process, rather than the toolkit, lacks for the library. */
    protected Optional<String> lackInProcess(BoundToolkit toolkit) {
        return Optional.empty();
    }

    /** Returns what to do if the driver came without NVML. */
    protected static Optional<String> lackOfNvml(BoundToolkit toolkit) {
        return toolkit.management().isPresent()
                ? Optional.empty()
                : Optional.of(
                        "The driver's NVML library is missing. Install it or, in a container, add utility to NVIDIA_DRIVER_CAPABILITIES.");
    }

    /** Returns what takes the library's place while it is off, as sentences that follow the reason. */
    protected String meanwhile() {
        return "";
    }

    /** Tells whether a swap loads the next toolkit's library even if nobody has called the present one. */
    protected boolean isCheckedAtEachSwap() {
        return false;
    }

    /**
     * Tries the next toolkit's library on a GPU before any caller meets it, or throws. Without one, it readies what
     * takes its place.
     */
    protected void warmUp(Optional<LibraryCall<B>> next, ComputeDevice device, GpuQueue queue) {}

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Optional<String> obstacle(ToolkitOffer toolkit, Machine machine, Settings settings) {
        CudaVersion cuda = toolkit.version().orElseThrow();
        if (settings.isDisabled(name)) {
            return Optional.of("The setting " + Key.DISABLED_LIBRARIES.name() + " turns it off.");
        }
        if (Library.named(name).isEmpty()) {
            return Optional.empty();
        }
        if (cuda.major() < FIRST_CUDA_MAJOR) {
            return Optional.of("Warpbay binds it on CUDA " + FIRST_CUDA_MAJOR + " and newer, not on " + cuda + ".");
        }
        if (machine.isWindows() && !support.windows()) {
            return Optional.of("NVIDIA has no build of it for Windows; WSL has one.");
        }
        return Preset.obstacle(name, cuda, machine)
                .or(() -> objectionToAll(0, cuda, machine))
                .or(() -> toolkit.lacks(name)
                        .map(lack -> "The toolkit in " + toolkit.root() + " cannot supply it. " + lack
                                + " Install it there, or choose a toolkit that has it with `warpbay use`."))
                .or(() -> objectionToAll(minorIn(toolkit), cuda, machine));
    }

    @Override
    public final boolean isActive(ActiveToolkit toolkit) {
        return !cover(toolkit).served().isEmpty();
    }

    @Override
    public final void examine(ToolkitOffer toolkit, Machine machine, Settings settings) throws IOException {
        if (obstacle(toolkit, machine, settings).isEmpty() && !toolkit.needsDownload(name)) {
            checkFiles(toolkit);
        }
    }

    @Override
    public final Report.Library describe(Selection selection, Set<String> failed) {
        Coverage coverage = selection
                .active()
                .map(toolkit -> cover(toolkit, failed))
                .orElseGet(() -> Coverage.none(
                        Coverage.State.SETTLED, selection.gpuProblem().orElseThrow()));
        boolean active = !coverage.served().isEmpty();
        boolean pending = coverage.state() == Coverage.State.PENDING;
        return new Report.Library(
                name,
                type.getName(),
                active,
                pending,
                coverage.reason() + (active || pending || selection.active().isEmpty() ? "" : meanwhile()),
                selection.active().filter(any -> active).flatMap(toolkit -> toolkit.binary(name)));
    }

    /** Decides which GPUs it serves now. */
    final Coverage cover(ActiveToolkit active) {
        return cover(active, Set.of());
    }

    private Coverage cover(ActiveToolkit active, Set<String> failed) {
        Optional<String> obstacle = active.obstacle(this);
        if (obstacle.isPresent()) {
            return Coverage.none(Coverage.State.SETTLED, obstacle.get());
        }
        Optional<String> absence = active.downloads().whyAbsent(name);
        if (absence.isPresent()) {
            return Coverage.none(
                    active.downloads().hasFailed(name) ? Coverage.State.SETTLED : Coverage.State.PENDING,
                    absence.get());
        }
        Optional<String> unloadable = active.whyUnloadable(name);
        if (unloadable.isPresent()) {
            return Coverage.none(Coverage.State.DAMAGED, unloadable.get());
        }
        BoundToolkit toolkit = active.toolkit();
        try {
            checkFiles(toolkit.offer());
            toolkit.checkSystemLibraries(filesIn(toolkit.offer()));
        } catch (IOException e) {
            return Coverage.none(Coverage.State.DAMAGED, e.getMessage() + ".");
        }
        Optional<String> lack = lacks.computeIfAbsent(toolkit, this::lackInProcess);
        if (lack.isPresent()) {
            return Coverage.none(Coverage.State.SETTLED, lack.get());
        }
        int minor = minorIn(toolkit.offer());
        List<String> served = new ArrayList<>();
        StringBuilder others = new StringBuilder();
        for (Gpu gpu : active.gpus()) {
            (failed.contains(gpu.id())
                            ? Optional.of("It has failed.")
                            : support.objection(minor, toolkit.version(), gpu.capability()))
                    .ifPresentOrElse(
                            why -> others.append(" Not ")
                                    .append(gpu.id())
                                    .append(": ")
                                    .append(why),
                            () -> served.add(gpu.id()));
        }
        return new Coverage(
                served,
                Coverage.State.SETTLED,
                "It serves " + (served.isEmpty() ? "no GPU" : String.join(", ", served)) + "." + others);
    }

    /** Returns no files for a library that comes with the driver. */
    final List<Path> filesIn(ToolkitOffer toolkit) throws IOException {
        return Library.named(name).isEmpty() ? List.of() : toolkit.files(name);
    }

    private Optional<String> objectionToAll(int minor, CudaVersion cuda, Machine machine) {
        List<Optional<String>> objections = machine.gpus().stream()
                .sorted(Comparator.reverseOrder())
                .map(gpu -> support.objection(minor, cuda, gpu))
                .toList();
        return objections.stream().allMatch(Optional::isPresent)
                ? objections.stream().flatMap(Optional::stream).findFirst()
                : Optional.empty();
    }

    /** A download is chosen to fit the GPUs, and a file that does not tell its release counts as the newest. */
    private int minorIn(ToolkitOffer toolkit) {
        if (support.floors().size() == 1 || toolkit.needsDownload(name)) {
            return 0;
        }
        try {
            List<Path> files = filesIn(toolkit);
            return Releases.minor(Library.named(name).orElseThrow(), files.get(files.size() - 1))
                    .orElse(Integer.MAX_VALUE);
        } catch (IOException reportedWhenLoading) {
            return Integer.MAX_VALUE;
        }
    }

    /** The library is loaded only on first use, but what would stop that is told at the start. */
    private void checkFiles(ToolkitOffer toolkit) throws IOException {
        List<Path> files = filesIn(toolkit);
        SingleCopyLibraries.check(files, Platform.currentName());
        if (!files.isEmpty() && !files.equals(foundWhole)) {
            for (Path file : files) {
                Binaries.checkLoadable(file, Platform.currentName());
            }
            Library library = Library.named(name).orElseThrow();
            // cuBLASLt's functions are in a file of their own. Elsewhere the main file names them all.
            Optional<String> missing = Symbols.firstMissing(
                    library == Library.CUBLAS ? files : files.subList(files.size() - 1, files.size()), symbols());
            if (missing.isPresent()) {
                throw new IOException(Releases.lack(
                        library, files, missing.get(), toolkit.version().orElseThrow()));
            }
            foundWhole = files;
        }
    }
}
