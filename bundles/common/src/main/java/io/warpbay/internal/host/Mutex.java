package io.warpbay.internal.host;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.Condition;

/**
 * A lock that is not reentrant, and so need not know its holder. With the default collector, noting the holder costs a
 * memory fence, which a lock that each array operation takes would feel.
 */
@SuppressWarnings("serial")
public final class Mutex extends AbstractQueuedSynchronizer {
    /** Takes it, and waits for that also if the thread is interrupted. */
    public void lock() {
        acquire(1);
    }

    /** Gives it up. Only the holder may call this. */
    public void unlock() {
        release(1);
    }

    /** Returns a condition that the holder can wait for. */
    public Condition newCondition() {
        return new ConditionObject();
    }

    @Override
    protected boolean tryAcquire(int unused) {
        return compareAndSetState(0, 1);
    }

    @Override
    protected boolean tryRelease(int unused) {
        setState(0);
        return true;
    }

    @Override
    protected boolean isHeldExclusively() {
        return getState() == 1;
    }
}
