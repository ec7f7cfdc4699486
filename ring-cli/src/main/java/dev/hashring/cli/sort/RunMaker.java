package dev.hashring.cli.sort;

import dev.hashring.api.RingChange;
import dev.hashring.api.Route;
import dev.hashring.cli.input.BadInput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** One thread's share of the work: sorts a batch, drops its repeats, and asks where each remaining key goes. */
final class RunMaker {
    private static final int READ_AHEAD = 64;

    private final RingChange change;
    private final NodeNames names;
    private final String file;
    private final boolean sized;
    private final BatchSorter sorter = new BatchSorter();

    @SuppressWarnings("unused") // written so that the compiler keeps the reads
    private int touched;

    RunMaker(RingChange change, NodeNames names, String file, boolean sized) {
        this.change = change;
        this.names = names;
        this.file = file;
        this.sized = sized;
    }

    /** Returns the number of records written. */
    long write(KeyBatch batch, OutputStream out) throws IOException {
        int[] order = sorter.sort(batch);
        RunWriter writer = new RunWriter(out, sized);
        KeyRecord record = new KeyRecord();
        long records = 0;
        for (int i = 0; i < batch.count; i++) {
            if (i % READ_AHEAD == 0) {
                warmCache(batch, order, i);
            }
            int key = order[i];
            if (Arrays.equals(record.key, 0, record.length, batch.bytes, batch.starts[key], batch.starts[key + 1])) {
                record.checkRepeat(file, batch.sizes[key], batch.lines[key]);
                continue;
            }
            record.setKey(batch.bytes, batch.starts[key], batch.length(key));
            if (sized) {
                record.size = batch.sizes[key];
                record.line = batch.lines[key];
            }
            try {
                route(record);
            } catch (IllegalArgumentException refusedKey) {
                throw BadInput.at(file, batch.lines[key], refusedKey.getMessage());
            }
            writer.write(record);
            records++;
        }
        writer.flush();
        return records;
    }

    /** Sorted keys lie all over the batch. Touching many at once overlaps their cache misses. */
    private void warmCache(KeyBatch batch, int[] order, int from) {
        for (int i = from; i < Math.min(from + READ_AHEAD, batch.count); i++) {
            touched += batch.bytes[batch.starts[order[i]]] + batch.bytes[batch.starts[order[i] + 1] - 1];
        }
    }

    private void route(KeyRecord record) {
        List<Route> routes = change.routes(record.key, 0, record.length);
        record.setMoves(routes.size());
        for (int move = 0; move < record.moves; move++) {
            record.ends[2 * move] = names.id(routes.get(move).from());
            record.ends[2 * move + 1] = names.id(routes.get(move).to());
        }
    }
}
