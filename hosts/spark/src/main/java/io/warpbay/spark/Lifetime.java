package io.warpbay.spark;

import io.warpbay.WarpbayException;
import io.warpbay.embed.Warpbay;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/** Keeps a Warpbay for as long as its executor runs. Tasks arrive serialized, so they find it in a static field. */
final class Lifetime implements ExecutorPlugin {
    private static final String PREFIX = "spark.warpbay.";
    private static final AtomicReference<@Nullable TaskScopes> RUNNING = new AtomicReference<>();

    private @Nullable TaskScopes own;
    private boolean hasOwnProcess;

    static TaskScopes running() {
        TaskScopes scopes = RUNNING.get();
        if (scopes == null) {
            throw new IllegalStateException("Warpbay is not running in this executor. Add "
                    + WarpbayPlugin.class.getName() + " to spark.plugins.");
        }
        return scopes;
    }

    @Override
    public void init(PluginContext context, Map<String, String> fromDriver) {
        Map<String, String> settings = Stream.of(context.conf().getAllWithPrefix(PREFIX))
                .collect(Collectors.toMap(each -> "warpbay." + each._1(), each -> each._2()));
        own = new TaskScopes(Warpbay.start(settings), Assignment.addressesIn(context.resources()));
        RUNNING.set(own);
        hasOwnProcess = !context.executorID().equals("driver");
    }

    /** Spark's handler of uncaught exceptions ends the executor, and Spark then starts another. */
    @Override
    public void onTaskFailed(TaskFailedReason reason) {
        if (own != null && hasOwnProcess) {
            Thread thread = Thread.currentThread();
            own.lastingFailure()
                    .ifPresent(cause -> thread.getUncaughtExceptionHandler()
                            .uncaughtException(
                                    thread,
                                    new WarpbayException(
                                            "This executor's GPU has failed for good, so it exits.", cause)));
        }
    }

    @Override
    public void shutdown() {
        if (own != null) {
            // In local mode, the next context's executor may have started already.
            RUNNING.compareAndSet(own, null);
            own.warpbay().close();
        }
    }
}
