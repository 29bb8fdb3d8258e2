package io.warpbay.engine.graph;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.Condition;

/** A lock that is not reentrant, and so need not note its holder, which would cost each array operation a barrier. */
final class Mutex extends AbstractQueuedSynchronizer {
    private static final long serialVersionUID = 1;

    void lock() {
        if (!compareAndSetState(0, 1)) {
            acquire(1);
        }
    }

    void unlock() {
        release(1);
    }

    Condition newCondition() {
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
