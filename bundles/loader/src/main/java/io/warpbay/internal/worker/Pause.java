package io.warpbay.internal.worker;

import io.warpbay.WarpbayException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/** A time in which no call is under way in the worker, and new ones are held up. */
final class Pause implements AutoCloseable {
    private static final long FIRST_MILLIS = 50;
    private static final long LONGEST_MILLIS = 3200;

    private final Deque<Runnable> releases = new ArrayDeque<>();

    private Pause() {}

    /** Waits for the calls of a worker that has ended, which all fail at once. */
    static Pause afterFault(List<WorkerUser> users) {
        Pause pause = new Pause();
        while (!pause.tryUsers(users, FIRST_MILLIS, false)) {
            pause.close();
        }
        return pause;
    }

    /**
     * Waits for calls that may in turn wait for one that is held up. So it lets all go on now and then, and gives up
     * after some seconds.
     *
     * @param calls excludes the calls that span several of a user's
     */
    static Pause planned(Lock calls, List<WorkerUser> users) {
        Pause pause = new Pause();
        for (long millis = FIRST_MILLIS; millis <= LONGEST_MILLIS; millis *= 2) {
            try {
                if (calls.tryLock(millis, TimeUnit.MILLISECONDS)) {
                    pause.releases.push(calls::unlock);
                    if (pause.tryUsers(users, millis, true)) {
                        return pause;
                    }
                }
                pause.close();
                Thread.sleep(millis / 4);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new WarpbayException("Interrupted while waiting for the GPU's calls. Nothing has changed.", e);
            }
        }
        throw new WarpbayException(
                "A call on the GPU, or a recording, has not ended for some seconds. Nothing has changed; try again later.");
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }

    private boolean tryUsers(List<WorkerUser> users, long millis, boolean planned) {
        for (WorkerUser user : users) {
            if (!user.tryPause(millis, planned)) {
                return false;
            }
            releases.push(user::proceed);
        }
        return true;
    }
}
