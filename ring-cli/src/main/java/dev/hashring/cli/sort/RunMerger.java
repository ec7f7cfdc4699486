package dev.hashring.cli.sort;

import dev.hashring.cli.output.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Merges runs through a tournament tree of losers, which costs one comparison a level, and drops repeated keys. */
final class RunMerger {
    private static final int RECORDS_PER_REPORT = 1 << 16;

    private final String file;
    private final boolean sized;
    private final Progress progress;

    RunMerger(String file, boolean sized, Progress progress) {
        this.file = file;
        this.sized = sized;
        this.progress = progress;
    }

    /** Returns the number of distinct keys. */
    long merge(List<Run> runs, SortedKeys.Visitor visitor) throws IOException {
        List<RunReader> readers = new ArrayList<>();
        try {
            long records = 0;
            for (Run run : runs) {
                readers.add(new RunReader(run.open(), run.records(), sized));
                records += run.records();
            }
            return runs.isEmpty() ? 0 : merge(readers.toArray(new RunReader[0]), records, visitor);
        } finally {
            for (RunReader reader : readers) {
                reader.close();
            }
        }
    }

    private long merge(RunReader[] readers, long records, SortedKeys.Visitor visitor) throws IOException {
        int[] losers = new int[readers.length];
        int winner = play(readers, losers, 1);
        KeyRecord last = new KeyRecord();
        long distinct = 0;
        for (long read = 0; !readers[winner].isDone(); read++) {
            KeyRecord record = readers[winner].record;
            if (Arrays.equals(last.key, 0, last.length, record.key, 0, record.length)) {
                last.checkRepeat(file, record.size, record.line);
            } else {
                distinct++;
                visitor.visit(record);
                last.setKey(record.key, 0, record.length);
                last.size = record.size;
                last.line = record.line;
            }
            readers[winner].advance();
            winner = replay(readers, losers, winner);
            if (read % RECORDS_PER_REPORT == 0) {
                progress.show("Merging", read, records);
            }
        }
        return distinct;
    }

    /** Plays the subtree under a match, whose leaves are numbered from {@code readers.length}; returns its winner. */
    private static int play(RunReader[] readers, int[] losers, int match) throws IOException {
        if (match >= readers.length) {
            readers[match - readers.length].advance();
            return match - readers.length;
        }
        int left = play(readers, losers, 2 * match);
        int right = play(readers, losers, 2 * match + 1);
        boolean rightWins = readers[right].isBefore(readers[left]);
        losers[match] = rightWins ? left : right;
        return rightWins ? right : left;
    }

    private static int replay(RunReader[] readers, int[] losers, int changed) {
        int winner = changed;
        for (int match = (changed + readers.length) / 2; match > 0; match /= 2) {
            int rival = losers[match];
            if (readers[rival].isBefore(readers[winner])) {
                losers[match] = winner;
                winner = rival;
            }
        }
        return winner;
    }
}
