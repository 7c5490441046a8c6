package io.github.dupflag;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The one JNI class; jni.c is its other half. Errors come as IllegalArgumentException. */
final class Native {
    static {
        try (InputStream order = Native.class.getResourceAsStream("native/order")) {
            for (String name : new String(order.readAllBytes()).split("\n")) {
                load(name);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Dupflag could not unpack its native libraries.", e);
        }
    }

    private Native() {}

    private static void load(String name) throws IOException {
        Path folder = Files.createTempDirectory("dupflag");
        Path file = folder.resolve(name).toAbsolutePath();
        try (InputStream library = Native.class.getResourceAsStream("native/" + name)) {
            Files.copy(library, file);
            System.load(file.toString());
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }

    /** A row is the key's cells, then the partition's if there is one, then one more. */
    static native long create(int keyCount, boolean partitioned, String mode, double[] fpRate,
            long expectedKeys, String ignore, boolean verbatim, boolean blankKeysDistinct);

    static native void free(long check);

    /** The row's cells lie end to end in {@code bytes}. */
    static native int flag(long check, byte[] bytes, int[] ends);

    static native int route(long check, byte[] bytes, int[] ends, int routes);

    static native Check.Statistics statistics(long check);

    static native byte[] save(long check);

    static native void restore(long check, byte[] saved);

    static native String flagName(long check, String[] names);

    static native byte[][] splitLine(byte[] line, char delimiter);
}
