package io.warpbay.spark;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.CudaException;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.device.DeviceService;
import io.warpbay.embed.Warpbay;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** The scopes of one executor's running tasks. A task that never asks for one costs nothing. */
final class TaskScopes {
    private final Warpbay warpbay;
    private final List<String> executorGpus;
    private final Map<Long, Scope> byAttempt = new ConcurrentHashMap<>();
    private final Set<Device> used = ConcurrentHashMap.newKeySet();

    TaskScopes(Warpbay warpbay, List<String> executorGpus) {
        this.warpbay = warpbay;
        this.executorGpus = executorGpus;
    }

    Warpbay warpbay() {
        return warpbay;
    }

    Scope of(TaskContext task) {
        Scope known = byAttempt.get(task.taskAttemptId());
        if (known != null) {
            return known;
        }
        // Not within the map's lock, since this may wait for a download.
        Scope scope = warpbay.service(ArrayService.class).openScope(deviceOf(task), StreamPolicy.OWN);
        used.add(scope.device());
        byAttempt.put(task.taskAttemptId(), scope);
        // Unlike the plugin's own callbacks, a listener can fail the task, as a bad index found on closing must.
        task.addTaskCompletionListener((TaskCompletionListener) ended -> {
            byAttempt.remove(ended.taskAttemptId());
            scope.close();
        });
        return scope;
    }

    /** Returns the error after which a GPU that tasks have used refuses every call, if there is one. */
    Optional<CudaException> lastingFailure() {
        try {
            used.forEach(Device::memory);
            return Optional.empty();
        } catch (CudaException e) {
            return Optional.of(e);
        } catch (DeviceRestartException passing) {
            return Optional.empty();
        }
    }

    private Device deviceOf(TaskContext task) {
        DeviceService devices = warpbay.service(DeviceService.class);
        List<String> assigned = Assignment.addressesIn(task.resourcesJMap());
        // The default device could be a GPU that Spark has given to another executor.
        List<String> allowed = assigned.isEmpty() ? executorGpus : assigned;
        return allowed.isEmpty() ? devices.defaultDevice() : Assignment.deviceAt(allowed.get(0), devices.devices());
    }
}
