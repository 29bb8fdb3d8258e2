package io.warpbay.loader.worker;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Exchanger;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A worker's standard streams. It asks in lines on standard error, where native code may write too, and the host
 * answers on standard input. When that ends, the host has.
 */
final class HostLink {
    final Semaphore bell = new Semaphore(0);
    final AtomicReference<Runnable> exit =
            new AtomicReference<>(() -> Runtime.getRuntime().halt(0));

    private final Exchanger<Answer> answers = new Exchanger<>();

    /** Weak, so that the classes of a bundle that has been updated can go. */
    private final Map<Integer, WeakReference<MirrorLoader>> mirrors = new HashMap<>();

    /** Reads standard input: a zero rings the bell, and a one begins an answer. */
    void listen() {
        try (DataInputStream in = new DataInputStream(System.in)) {
            while (true) {
                if (in.readByte() == 0) {
                    bell.release();
                } else {
                    answers.exchange(new Answer(in.readInt(), in.readNBytes(in.readInt())));
                }
            }
        } catch (IOException | InterruptedException hostHasEnded) {
            requireNonNull(exit.get()).run();
        }
    }

    MirrorLoader mirror(int number) {
        synchronized (mirrors) {
            WeakReference<MirrorLoader> known = mirrors.get(number);
            MirrorLoader mirror = known == null ? null : known.get();
            if (mirror == null) {
                mirror = new MirrorLoader(this, number);
                mirrors.put(number, new WeakReference<>(mirror));
            }
            return mirror;
        }
    }

    /** Asks one of the host's loaders for a {@code class} or a {@code resource}. */
    synchronized Answer ask(String kind, int loader, String name) {
        System.err.print("\nwarpbay-worker " + kind + " " + loader + " " + name + "\n");
        try {
            return answers.exchange(new Answer(-1, new byte[0]));
        } catch (InterruptedException e) {
            throw new IllegalStateException("Nothing interrupts a worker's threads", e);
        }
    }

    /** The number of the loader that has it, which is negative if none does, and its bytes. */
    @SuppressWarnings("ArrayRecordComponent")
    record Answer(int loader, byte[] bytes) {}
}
