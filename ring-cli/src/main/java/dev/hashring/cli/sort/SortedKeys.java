package dev.hashring.cli.sort;

import dev.hashring.api.RingChange;
import dev.hashring.cli.input.Keys;
import dev.hashring.cli.output.Progress;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The distinct keys of a file with their moves, in order: an external merge sort. Threads take turns reading a batch,
 * then each sorts and hashes its own into a run. Runs stay in memory while they fit the budget, and spill after that.
 */
public final class SortedKeys implements Closeable {
    private final Keys keys;
    private final boolean sized;
    private final Budget budget;
    private final RunMerger merger;
    private final SpillFolder spill;
    private final List<Run> runs = Collections.synchronizedList(new ArrayList<>());
    private final AtomicLong runBytes = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private boolean exhausted;

    public SortedKeys(Keys keys, boolean sized, Budget budget, Progress progress) {
        this.keys = keys;
        this.sized = sized;
        this.budget = budget;
        this.merger = new RunMerger(keys.file(), sized, progress);
        this.spill = new SpillFolder(budget.temporary());
    }

    public interface Visitor {
        void visit(KeyRecord record) throws IOException;
    }

    /** Reads all the keys. Call it once, before {@link #forEach}. */
    public void read(RingChange change, NodeNames names) throws IOException, InterruptedException {
        Runnable work = () -> work(new RunMaker(change, names, keys.file(), sized));
        List<Thread> helpers = new ArrayList<>();
        for (int i = 1; i < budget.threads(); i++) {
            Thread helper = new Thread(work, "sort-" + i);
            helpers.add(helper);
            helper.start();
        }
        work.run();
        for (Thread helper : helpers) {
            helper.join();
        }
        if (failure.get() instanceof Error error) {
            throw error;
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
        while (runs.size() > budget.runsAtOnce()) {
            mergeOldest(Math.min(budget.runsAtOnce(), runs.size() - budget.runsAtOnce() + 1));
        }
    }

    /** Visits each distinct key in order, and returns their number. May be called again. */
    public long forEach(Visitor visitor) throws IOException {
        return merger.merge(runs, visitor);
    }

    private void work(RunMaker maker) {
        try {
            KeyBatch batch = new KeyBatch(budget.batchBytes());
            ByteArrayOutputStream run = new ByteArrayOutputStream();
            while (take(batch)) {
                if (runBytes.get() < budget.heldBytes()) {
                    run.reset();
                    long records = maker.write(batch, run);
                    runBytes.addAndGet(run.size());
                    runs.add(new Run.InMemory(run.toByteArray(), records));
                } else {
                    runs.add(spill.write(out -> maker.write(batch, out)));
                }
            }
        } catch (IOException e) {
            failure.compareAndSet(null, new UncheckedIOException(e.getMessage(), e));
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }

    private synchronized boolean take(KeyBatch batch) {
        if (exhausted || failure.get() != null) {
            return false;
        }
        // Stays set if the read fails, so that no other thread reads on and reports a later line.
        exhausted = true;
        exhausted = !batch.fill(keys);
        return batch.count > 0;
    }

    private void mergeOldest(int count) throws IOException {
        List<Run> oldest = List.copyOf(runs.subList(0, count));
        runs.subList(0, count).clear();
        runs.add(spill.write(out -> {
            RunWriter writer = new RunWriter(out, sized);
            long records = merger.merge(oldest, writer::write);
            writer.flush();
            return records;
        }));
        for (Run run : oldest) {
            if (run instanceof Run.OnDisk merged) {
                Files.delete(merged.file());
            }
        }
    }

    @Override
    public void close() throws IOException {
        spill.close();
    }
}
