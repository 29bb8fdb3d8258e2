package io.warpbay.engine.graph;

import static java.util.Objects.requireNonNull;

import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.engine.account.Account;
import io.warpbay.engine.account.GrowthEstimate;
import io.warpbay.engine.account.UnclosedArrays;
import io.warpbay.engine.storage.Allocator;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.CapturedMemory;
import io.warpbay.engine.storage.Expression;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.HandleReference;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.Storage;
import io.warpbay.internal.host.Counts;
import io.warpbay.internal.memory.Memory;
import io.warpbay.report.Count;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Allocates, and makes room when a device or a quota is full. It is called without the graph's lock, but perhaps under
 * an {@code Access}, so nothing here may wait for one.
 */
final class Reclaimer implements Allocator {
    private static final Logger LOG = LoggerFactory.getLogger(Reclaimer.class);

    /** How often the steps are repeated for a thread whose room others have taken. */
    private static final int MOST_ROUNDS = 8;

    private final GraphState state;
    private final ClosedInputs closedInputs;
    private final Graph.Host host;

    Reclaimer(GraphState state, ClosedInputs closedInputs, Graph.Host host) {
        this.state = state;
        this.closedInputs = closedInputs;
        this.host = host;
    }

    @Override
    public Block allocate(Owner payer, long bytes, Supplier<Memory> source) {
        Account account = payer.account;
        if (isWorthCollectingEarly(account)) {
            freeEarly(account);
        }
        try {
            return Block.allocate(payer, bytes, source);
        } catch (OutOfDeviceMemoryException shortage) {
            if (bytes > Math.min(account.quota(), account.device.totalBytes())) {
                throw shortage;
            }
            LOG.debug("Handled: making room, and trying again. {}", shortage.getMessage());
            return allocateUnderPressure(payer, bytes, source, shortage);
        }
    }

    /** A closed host buffer's pages can take two collections: one for the program's views, and one for themselves. */
    Block allocateOnHost(Owner payer, int bytes) {
        Supplier<Memory> source = () -> payer.queue().allocateHost(bytes);
        try {
            return allocate(payer, bytes, source);
        } catch (OutOfDeviceMemoryException shortage) {
            if (bytes > payer.account.quota() - payer.account.used()) {
                throw shortage;
            }
            return allocate(payer, bytes, source);
        }
    }

    /** Frees what the collector has found by itself. Each new array comes by here, and mostly there is nothing. */
    void freeFound() {
        for (Object found = state.lost.poll(); found != null; found = state.lost.poll()) {
            if (found instanceof HandleReference reference) {
                state.runLocked(() -> closeLost(reference));
            } else {
                ((CapturedMemory) found).close();
            }
        }
    }

    void freeGarbage() {
        freeCollected();
        dropRecomputable(owner -> true);
    }

    private Block allocateUnderPressure(
            Owner payer, long bytes, Supplier<Memory> source, OutOfDeviceMemoryException first) {
        Account account = payer.account;
        // One tenant's quota is no reason to disturb another.
        boolean overQuota = bytes > account.quota() - account.used();
        Predicate<Owner> concerned = owner -> !overQuota || owner.account == account;
        BooleanSupplier emptyPool = () -> {
            if (!overQuota) {
                account.device.trim();
            }
            return !overQuota;
        };
        List<BooleanSupplier> cheapestFirst = List.of(
                () -> frees(this::freeFoundAndLostScopes),
                () -> frees(() -> computeSmallValues(concerned)),
                () -> frees(() -> dropRecomputable(concerned)),
                () -> frees(this::collectYoung),
                emptyPool,
                () -> {
                    collectAll(account);
                    if (!overQuota) {
                        host.freeGarbageOfOthers();
                    }
                    return true;
                },
                // The collection has filled the pool, perhaps with blocks of the wrong sizes.
                emptyPool);
        OutOfDeviceMemoryException shortage = first;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            long adopted = state.locked(() -> state.adopted);
            for (BooleanSupplier step : cheapestFirst) {
                try {
                    if (step.getAsBoolean()) {
                        return Block.allocate(payer, bytes, source);
                    }
                } catch (OutOfDeviceMemoryException e) {
                    shortage = e;
                }
            }
            if (state.locked(() -> state.adopted) == adopted) {
                break;
            }
        }
        Counts.add(Count.ALLOCATION_FAILURES);
        throw new OutOfDeviceMemoryException(
                shortage, state.locked(() -> ScopeUsage.describe(state.owners, concerned)));
    }

    /** Takes the steps that cost less than a full collection, and that only if they leave most of the growth. */
    private void freeEarly(Account account) {
        long suspect = account.growth.since(account.used());
        BooleanSupplier isLeft = () -> account.growth.since(account.used()) > suspect / 2
                || account.growth.closedHostBytes() >= GrowthEstimate.MUCH;
        dropRecomputable(owner -> owner.account == account);
        if (isLeft.getAsBoolean() && account.growth.closedHostBytes() < GrowthEstimate.MUCH) {
            collectYoung();
        }
        if (isLeft.getAsBoolean()) {
            collectAll(account);
        }
    }

    private boolean frees(Runnable step) {
        long before = state.locked(() -> state.freed);
        step.run();
        return state.locked(() -> state.freed) != before;
    }

    /** A device that runs full costs more than the collection that follows, since its pool is emptied first. */
    private boolean isWorthCollectingEarly(Account account) {
        GrowthEstimate growth = account.growth;
        long used = account.used();
        long total = account.device.totalBytes();
        boolean lostArrays = growth.suggestsLostArrays(used, total) && !host.isComputing();
        if (!lostArrays && growth.closedHostBytes() < GrowthEstimate.MUCH) {
            return false;
        }
        return host.collector().allowsEarly()
                || growth.isAboutToFill(used, total)
                || growth.closedHostBytes() >= 2 * GrowthEstimate.MUCH;
    }

    private void freeFoundAndLostScopes() {
        host.closeLostScopes();
        freeFound();
    }

    private void computeSmallValues(Predicate<Owner> concerned) {
        state.runLocked(() -> closedInputs.relieve(storagesOf(concerned)));
    }

    private void dropRecomputable(Predicate<Owner> concerned) {
        state.runLocked(() -> {
            for (Storage storage : storagesOf(concerned)) {
                Expression recipe = storage.recipeIfDroppable();
                if (recipe != null) {
                    state.defer(storage, state.retain(recipe));
                }
            }
        });
    }

    /** A thread that is recording must leave the others' arrays alone, since its work would go into the recording. */
    private List<Storage> storagesOf(Predicate<Owner> concerned) {
        return host.recordings().current() != null
                ? List.of()
                : state.openHandles().stream()
                        .filter(reference -> concerned.test(reference.owner))
                        .map(reference -> requireNonNull(reference.storage))
                        .toList();
    }

    private void collectYoung() {
        if (host.collector().collectYoung()) {
            freeCollected();
        }
    }

    private void collectAll(Account account) {
        host.collector().collectAll();
        freeCollected();
        account.growth.collected(account.used());
    }

    /** Looks at the references themselves, since another thread fills their queue, and in its own time. */
    private void freeCollected() {
        host.closeLostScopes();
        state.locked(() -> {
                    state.openHandles().stream()
                            .filter(reference -> reference.refersTo(null))
                            .forEach(this::closeLost);
                    return state.owners.stream()
                            .flatMap(owner -> owner.captures.stream())
                            .filter(captured -> captured.refersTo(null))
                            .toList();
                })
                .forEach(CapturedMemory::close);
        state.runLocked(() -> closedInputs.review(host.recordings()));
    }

    private void closeLost(HandleReference reference) {
        Owner owner = reference.owner;
        if (reference.storage == null || reference.lent) {
            return;
        }
        if (owner.scope != null && owner.scope.refersTo(null)) {
            owner.lost = Objects.requireNonNullElseGet(owner.lost, UnclosedArrays::new);
            owner.lost.add(reference.origin);
        }
        state.close(reference);
    }
}
