package io.warpbay.internal.worker;

/** Waits that are bounded by other means, and must not be left half done. */
final class Uninterruptibly {
    private Uninterruptibly() {}

    /** Repeats a wait that is interrupted, and keeps the interrupt for later. */
    static void await(Wait wait) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    wait.run();
                    return;
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    interface Wait {
        void run() throws InterruptedException;
    }
}
