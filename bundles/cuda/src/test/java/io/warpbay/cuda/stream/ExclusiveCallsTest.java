package io.warpbay.cuda.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.cuda.driver.Context;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ExclusiveCallsTest {
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final Context context = (Context) Proxy.newProxyInstance(
            Context.class.getClassLoader(), new Class<?>[] {Context.class}, (proxy, method, arguments) -> {
                calls.add(method.getName());
                return method.getReturnType() == long.class ? 1L : null;
            });
    private final ExclusiveCalls exclusive = new ExclusiveCalls(new Streams(context, false));

    @Test
    void noModuleIsLoadedWhileAPlanIsMade() throws InterruptedException {
        Thread loader = new Thread(() -> exclusive.changeModules(() -> calls.add("load")));
        exclusive.outsideCaptures(true, () -> {
            loader.start();
            while (loader.getState() != Thread.State.WAITING && loader.isAlive()) {
                Thread.onSpinWait();
            }
            return calls.add("plan");
        });
        loader.join();
        assertThat(calls).containsExactly("plan", "load");
    }

    @Test
    void aPlanEndsACaptureAndTheNextWorkBeginsAnother() {
        GpuStream stream = new Streams(context, false).capturing(exclusive);
        calls.clear();
        stream.enqueue(List.of(), List.of(), handle -> calls.add("work"));
        exclusive.outsideCaptures(true, () -> calls.add("plan"));
        stream.enqueue(List.of(), List.of(), handle -> calls.add("work"));
        stream.captured().finish();
        stream.captured().launch(7);
        assertThat(String.join(" ", calls))
                .isEqualTo(
                        "beginCapture work endCapture plan beginCapture work endCapture destroyStream launchGraph launchGraph");
    }
}
