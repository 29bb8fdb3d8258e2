package io.warpbay.cuda.driver;

import io.warpbay.internal.remote.RemoteObject;
import io.warpbay.kernel.Grid;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Launches kernels in a worker. A launch that nobody waits for cannot be refused without ending the worker, so the
 * first of each kind is waited for.
 */
public final class RemoteLauncher implements Context.Launcher {
    private static final int MOST_KINDS = 4096;

    private final Context.Launcher oneWay;
    private final Context.Launcher waiting;
    private final Set<Kind> accepted = new HashSet<>();

    /** Takes the proxy of a launcher. */
    public RemoteLauncher(Context.Launcher proxy) {
        oneWay = proxy;
        waiting = RemoteObject.waiting(Context.Launcher.class, proxy);
    }

    @Override
    public void launch(long function, Grid grid, long[] words, int count, boolean waitsItself) {
        Kind kind = new Kind(function, grid.threads(), grid.sharedBytes());
        boolean known = accepted.contains(kind);
        (known ? oneWay : waiting).launch(function, grid, Arrays.copyOf(words, count), count, waitsItself);
        if (!known) {
            if (accepted.size() == MOST_KINDS) {
                accepted.clear();
            }
            accepted.add(kind);
        }
    }

    private record Kind(long function, Grid.Dim3 threads, int sharedBytes) {}
}
