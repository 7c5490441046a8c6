package io.github.dupflag;

import java.lang.ref.Cleaner;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One set of keys, for a table with the given columns. The set is outside the Java heap, so close
 * it when done. A row is a function from a column's position to its value. Options, rows and saved
 * sets that cannot be used throw IllegalArgumentException.
 */
public final class Check implements AutoCloseable {
    public record Statistics(long rows, long repeats, long blankKeys, long tidiedKeys,
            long emptyRows, long setBytes, double reachedRate, double expectedFalseFlags) {}

    /** Text as it was read. Bytes that are not valid UTF-8 are still told apart. */
    public record Utf8(byte[] bytes) {
        @Override
        public String toString() {
            return new String(bytes, StandardCharsets.UTF_8);
        }
    }

    private static final Cleaner CLEANER = Cleaner.create();

    private final String[] names;
    private final int[] chosen;
    private final Cleaner.Cleanable freeing;
    private long handle;

    // The library gets only the cells that it compares, and one more to say if the row is empty.
    private byte[] bytes = new byte[256];
    private final int[] ends;

    public Check(String[] columns, Options options) {
        names = columns.clone();
        int[] key = options.key.length == 0
                ? IntStream.range(0, names.length).toArray()
                : Arrays.stream(options.key).mapToInt(this::find).sorted().distinct().toArray();
        if (key.length == 0) {
            throw new IllegalArgumentException("The table has no columns.");
        }
        boolean partitioned = options.partition != null;
        chosen = Arrays.copyOf(key, key.length + (partitioned ? 1 : 0));
        if (partitioned) {
            chosen[key.length] = find(options.partition);
        }
        ends = new int[chosen.length + 1];
        long created = Native.create(key.length, partitioned, options.mode, options.fpRate,
                options.expectedKeys, options.ignore, options.verbatim, options.blankKeysDistinct);
        freeing = CLEANER.register(this, () -> Native.free(created));
        handle = created;
    }

    /** The name for the flag column. This is also a cheap way to try the options. */
    public static String flagName(String[] columns, Options options) {
        try (Check check = new Check(columns, options)) {
            return Native.flagName(check.handle, check.names);
        }
    }

    /** The cells of a line of delimited text; none if it has no text in any. */
    public static Utf8[] splitLine(byte[] line, int size, char delimiter) {
        byte[][] cells = Native.splitLine(Arrays.copyOf(line, size), delimiter);
        Utf8[] texts = new Utf8[cells.length];
        Arrays.setAll(texts, i -> new Utf8(cells[i]));
        return texts;
    }

    /** 0 if the row is the first with its key, or has no text at all; else 1. */
    public synchronized int flag(IntFunction<Object> row) {
        pack(row);
        return Native.flag(open(), bytes, ends);
    }

    /** A number below {@code routes}, which is the same for rows that match. */
    public synchronized int route(IntFunction<Object> row, int routes) {
        pack(row);
        return Native.route(open(), bytes, ends, Math.max(routes, 0));
    }

    public synchronized Statistics statistics() {
        return Native.statistics(open());
    }

    public synchronized byte[] save() {
        return Native.save(open());
    }

    /** Fills a new check with what one with the same options saved. */
    public synchronized void restore(byte[] saved) {
        Native.restore(open(), Objects.requireNonNull(saved));
    }

    @Override
    public synchronized void close() {
        handle = 0;
        freeing.clean();
    }

    private long open() {
        if (handle == 0) {
            throw new IllegalStateException("The check is closed.");
        }
        return handle;
    }

    private int find(String name) {
        List<String> all = Arrays.asList(names);
        int found = all.indexOf(name);
        if (found < 0 || found != all.lastIndexOf(name)) {
            throw new IllegalArgumentException("There is " + (found < 0 ? "no" : "more than one")
                    + " column \"" + name + "\". The columns are " + all + ".");
        }
        return found;
    }

    private void pack(IntFunction<Object> row) {
        int size = 0;
        for (int i = 0; i < chosen.length; i++) {
            byte[] cell = Cells.spell(row.apply(chosen[i]), names[chosen[i]]);
            if (size + cell.length >= bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.multiplyExact(size + cell.length, 2));
            }
            System.arraycopy(cell, 0, bytes, size, cell.length);
            ends[i] = size += cell.length;
        }
        boolean hasText = false;
        for (int i = 0; i < names.length && !hasText; i++) {
            hasText = Cells.hasText(row.apply(i));
        }
        bytes[size] = '?';
        ends[chosen.length] = hasText ? size + 1 : size;
    }
}
