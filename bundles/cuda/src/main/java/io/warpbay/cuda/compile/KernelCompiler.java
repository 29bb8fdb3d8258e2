package io.warpbay.cuda.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.CudaVersion;
import io.warpbay.WarpbayException;
import io.warpbay.cuda.driver.Compiler;
import io.warpbay.cuda.driver.Cubin;
import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.Counts;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.kernel.KernelCompilationException;
import io.warpbay.report.Count;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compiles CUDA C with a toolkit's NVRTC, unless the result is on disk. */
public final class KernelCompiler {
    private static final Logger LOG = LoggerFactory.getLogger(KernelCompiler.class);
    private static final long DISK_BYTES = 256 << 20;
    /** From this release on, NVRTC would start the driver to keep a cache of its own. */
    private static final CudaVersion CACHES_ITSELF = new CudaVersion(12, 9);
    /** From this release on, it can leave out textures and the runtime's API, which take some time to declare. */
    private static final CudaVersion HAS_MINIMAL = new CudaVersion(12, 4);

    /** An include that may name a file outside the toolkit, which could change unnoticed. */
    private static final Pattern FOREIGN_INCLUDE = Pattern.compile("#\\s*+include\\s*+(?!<\\w[\\w/]*+(\\.\\w+)?>)");

    private static final Pattern MISSING_HEADER = Pattern.compile("(cannot|could not) open source file");

    private final Compiler compiler;
    private final ToolkitOffer toolkit;
    private final String identity;
    private final DiskCache disk;
    private final List<DiskCache> readable;

    /** Binds the toolkit's compiler. */
    public KernelCompiler(BoundToolkit bound, Settings settings) {
        compiler = Compiler.of(bound);
        toolkit = bound.offer();
        readable = settings.caches().stream()
                .map(cache -> new DiskCache(cache.resolve("kernels"), DISK_BYTES))
                .toList();
        disk = readable.get(0);
        try {
            // A patch release changes neither the version nor, in a wheel, the file's name.
            List<Path> files = toolkit.files(ToolkitOffer.NVRTC);
            identity = compiler.version() + " " + Files.size(files.get(files.size() - 1));
        } catch (IOException e) {
            throw new WarpbayException("The compiler of " + bound + " has gone: " + e.getMessage(), e);
        }
    }

    /** Returns a unit's machine code. */
    public Cubin compile(Unit unit, ComputeCapability gpu) {
        return compile(unit, gpu, isOld());
    }

    /** Returns a unit's PTX. */
    public String ptx(Unit unit, ComputeCapability gpu) {
        return new String(compile(unit, gpu, true).image(), UTF_8).replace("\0", "");
    }

    /** Returns a unit's instructions, if the toolkit can disassemble them. */
    public Optional<String> sass(Unit unit, ComputeCapability gpu) {
        return Disassembler.in(toolkit.root())
                .filter(program -> !isOld())
                .map(program -> Disassembler.run(program, compile(unit, gpu)));
    }

    /** Compiles a kernel without looking in the cache. */
    public Cubin compileAfresh(String source, String name, ComputeCapability gpu) {
        return compiler.compile(source, List.of(name), options(gpu, isOld(), List.of()));
    }

    /** Few kernels need the headers that are not the runtime's, so those are downloaded when one is missed. */
    private Cubin compile(Unit unit, ComputeCapability gpu, boolean virtual) {
        try {
            return compile(unit, options(gpu, virtual, optionsFor(unit)));
        } catch (KernelCompilationException e) {
            if (!MISSING_HEADER.matcher(String.valueOf(e.getMessage())).find()
                    || !toolkit.needsDownload(ToolkitOffer.HEADERS)) {
                throw e;
            }
            try {
                toolkit.fetch(Set.of(ToolkitOffer.HEADERS));
            } catch (IOException failure) {
                throw new KernelCompilationException(
                        unit.functions().get(0),
                        String.valueOf(e.getMessage()).split("\n", 2)[1]
                                + "\nThe toolkit's further headers could not be had. " + failure.getMessage());
            }
            return compile(unit, options(gpu, virtual, optionsFor(unit)));
        }
    }

    private List<String> optionsFor(Unit unit) {
        if (!unit.builtIn()) {
            return toolkit.includeFolders().stream()
                    .map(folder -> "--include-path=" + folder)
                    .toList();
        }
        if (isOld()) {
            throw new WarpbayException(
                    "Array operations need the C++17 of CUDA 11 or newer, but the compiler is " + compiler.version()
                            + ". With it, only copies and your own kernels in CUDA C run; or set warpbay.device=cpu.");
        }
        // Without fused multiply-adds, fusing operations changes no bit, and Java code gives the JVM's.
        List<String> options = new ArrayList<>(List.of("--fmad=false", "--device-as-default-execution-space"));
        if (compiler.version().compareTo(HAS_MINIMAL) >= 0) {
            options.add("--minimal");
        }
        return options;
    }

    private List<String> options(ComputeCapability gpu, boolean virtual, List<String> particular) {
        List<String> options = new ArrayList<>(List.of(
                "--gpu-architecture=" + (virtual ? "compute_" : "sm_") + gpu.major() + gpu.minor(),
                isOld() ? "--std=c++14" : "--std=c++17"));
        options.addAll(particular);
        if (compiler.version().compareTo(CACHES_ITSELF) >= 0) {
            options.add("--no-cache");
        }
        return options;
    }

    private Cubin compile(Unit unit, List<String> options) {
        String source = unit.source();
        List<String> expressions = unit.functions();
        if (FOREIGN_INCLUDE.matcher(source).find()) {
            Counts.add(Count.COMPILATIONS);
            return compiler.compile(source, expressions, options);
        }
        String key =
                CacheFiles.nameFor(String.join("\0", identity, options.toString(), expressions.toString(), source));
        Optional<Cubin> cached =
                readable.stream().flatMap(cache -> cache.find(key).stream()).findFirst();
        Counts.add(cached.isPresent() ? Count.KERNEL_CACHE_HITS : Count.COMPILATIONS);
        return cached.orElseGet(() -> {
            long start = System.nanoTime();
            Cubin cubin = compiler.compile(source, expressions, options);
            LOG.debug("Compiled the kernel {} in {} ms", key, (System.nanoTime() - start) / 1_000_000);
            disk.store(key, cubin);
            return cubin;
        });
    }

    /** CUDA 10 knows neither cubins nor C++17. The driver translates its PTX, being at least as new. */
    private boolean isOld() {
        return compiler.version().major() < 11;
    }
}
