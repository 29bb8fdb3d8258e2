package io.warpbay.console;

import java.util.List;
import java.util.Map;

/** The bean {@code io.warpbay:type=Warpbay,framework=UUID}. */
public interface WarpbayMXBean {
    /** Returns {@code AS_ASKED}, {@code DEGRADED} or {@code FAILED}. */
    String getCondition();

    /** Returns what is wrong or, if nothing is, what is in use. */
    String getSummary();

    /** Returns the toolkit in use, or an empty text. */
    String getToolkit();

    /** Returns why no GPU can be used, or an empty text. */
    String getGpuProblem();

    /** Returns the report's notes, such as on a failed swap or a pending restart. */
    List<String> getNotes();

    /** Returns the ids of the usable devices. */
    List<String> getDevices();

    /** Returns the bytes in use under keys of the form {@code TENANT on DEVICE}. */
    Map<String, Long> getUsedBytes();

    /** Swaps as the command of the same name does. */
    String use(String choice);

    /** Returns {@code RUNNING}, {@code RESTARTING} or {@code SUSPENDED}, or an empty text if there is no worker. */
    String getWorkerState();

    /** Returns how often the worker has been lost. The notes have the last causes. */
    long getWorkerRestarts();

    /** Returns the beginning of the crash log of the last worker that has left one, or an empty text. */
    String getWorkerCrashLog();

    /** Lets go of the GPUs as the command of the same name does. */
    String suspend();

    /** Takes them again. */
    String resume();
}
