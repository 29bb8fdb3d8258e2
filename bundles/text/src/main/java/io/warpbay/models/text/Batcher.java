package io.warpbay.models.text;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.text.BusyException;
import io.warpbay.text.EmbeddingOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the texts of many threads into batches. One batch runs at a time, on the thread that has waited longest,
 * while the next gathers. So a lone text does not wait, and there is no thread to stop. Its monitor guards the queue
 * and the requests, and is not held while a batch runs.
 */
final class Batcher {
    /** Bounds a batch's memory, however long its texts are. */
    static final int MOST_TOKENS = 1 << 14;

    private final BiFunction<List<int[]>, Integer, List<float[]>> encoding;
    private final EmbeddingOptions limits;

    /** The oldest first. Those of the running batch stay until they have their vectors. */
    private final Set<Request> queue = new LinkedHashSet<>();

    /** The batch, which begins with the request of the thread that runs it. */
    private Set<Request> running = Set.of();

    /** Takes what gives the vectors of texts, at a padded length. */
    Batcher(BiFunction<List<int[]>, Integer, List<float[]>> encoding, EmbeddingOptions limits) {
        this.encoding = encoding;
        this.limits = limits;
    }

    /** Returns how many texts of a length one call may bring. */
    int mostTexts(int length) {
        return Math.min(limits.maxQueued(), batchSize(length));
    }

    /** Returns the vectors of texts that have one padded length. */
    List<float[]> encode(List<int[]> texts, int length) {
        Request own = new Request(texts, length);
        enter(own);
        try {
            List<Request> batch = awaitTurn(own);
            if (!batch.isEmpty()) {
                // If this fails, it does so for this thread alone. The others are tried again.
                share(
                        batch,
                        encoding.apply(
                                batch.stream()
                                        .flatMap(request -> request.texts.stream())
                                        .toList(),
                                length));
            }
            return requireNonNull(own.vectors);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarpbayException("The wait for a text's vector was interrupted.", e);
        } finally {
            leave(own);
        }
    }

    private synchronized void enter(Request own) {
        int waiting = queue.stream()
                .filter(request -> !running.contains(request))
                .mapToInt(request -> request.texts.size())
                .sum();
        if (waiting + own.texts.size() > limits.maxQueued()) {
            throw new BusyException("The queue of " + limits.maxQueued()
                    + " texts is full. Try again later, or raise it with EmbeddingOptions.withQueue.");
        }
        queue.add(own);
    }

    /** Returns the batch for this thread to run, which is empty if another has run its texts. */
    private synchronized List<Request> awaitTurn(Request own) throws InterruptedException {
        long start = System.nanoTime();
        while (own.vectors == null) {
            if (running.isEmpty() && queue.iterator().next().equals(own)) {
                running = batchFor(own.length);
                return List.copyOf(running);
            }
            long left = TimeUnit.NANOSECONDS.convert(limits.maxWait()) - (System.nanoTime() - start);
            if (running.contains(own)) {
                wait();
            } else if (left > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } else {
                throw new BusyException(
                        "The text has waited " + limits.maxWait().toMillis()
                                + " ms for others. Try again later, or allow more with EmbeddingOptions.withQueue.");
            }
        }
        return List.of();
    }

    private Set<Request> batchFor(int length) {
        Set<Request> batch = new LinkedHashSet<>();
        int room = batchSize(length);
        for (Request request : queue) {
            if (request.length == length && request.texts.size() <= room) {
                batch.add(request);
                room -= request.texts.size();
            }
        }
        return batch;
    }

    private synchronized void share(List<Request> batch, List<float[]> vectors) {
        int start = 0;
        for (Request request : batch) {
            request.vectors = vectors.subList(start, start + request.texts.size());
            start += request.texts.size();
            queue.remove(request);
        }
    }

    private synchronized void leave(Request own) {
        boolean wasRunning = !running.isEmpty() && running.iterator().next().equals(own);
        if (wasRunning) {
            running = Set.of();
        }
        if (queue.remove(own) || wasRunning) {
            notifyAll();
        }
    }

    private int batchSize(int length) {
        return Math.max(1, Math.min(limits.maxBatch(), MOST_TOKENS / length));
    }

    private static final class Request {
        final List<int[]> texts;
        final int length;

        @Nullable
        List<float[]> vectors;

        Request(List<int[]> texts, int length) {
            this.texts = texts;
            this.length = length;
        }
    }
}
