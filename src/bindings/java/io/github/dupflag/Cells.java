package io.github.dupflag;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Timestamp;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.HexFormat;
import java.util.UUID;

/** Java's values as cells. */
final class Cells {
    private static final byte[] BLANK = {};

    private Cells() {}

    static byte[] spell(Object value, String column) {
        if (value == null) {
            return BLANK;
        }
        if (value instanceof Check.Utf8 text) {
            return text.bytes();
        }
        if (value instanceof byte[] bytes) {
            return bytes.length == 0 ? BLANK : ("x" + HexFormat.of().formatHex(bytes)).getBytes(UTF_8);
        }
        // It prints in local time, and when the clocks go back two moments print alike.
        if (value instanceof Timestamp moment) {
            return spell(moment.toInstant(), column);
        }
        if (value instanceof CharSequence || value instanceof Number || value instanceof Boolean
                || value instanceof Character || value instanceof Enum || value instanceof UUID
                || value instanceof Temporal || value instanceof TemporalAmount
                || value instanceof java.sql.Date) {
            return encode(value.toString(), column);
        }
        throw new IllegalArgumentException("Column \"" + column + "\" holds a "
                + value.getClass().getSimpleName() + ", which cannot be compared. "
                + "Turn it into text, or leave it out of the key.");
    }

    /** getBytes() alone would turn half a surrogate pair into "?", and so match different keys. */
    private static byte[] encode(String text, String column) {
        if (text.codePoints().anyMatch(c -> c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
            throw new IllegalArgumentException("Column \"" + column
                    + "\" holds half a surrogate pair, so its text has been cut or damaged.");
        }
        return text.getBytes(UTF_8);
    }

    static boolean hasText(Object value) {
        if (value instanceof CharSequence || value instanceof Check.Utf8) {
            String text = value.toString();
            for (int i = 0; i < text.length(); i++) {
                if (text.charAt(i) != ' ' && text.charAt(i) != '\t') {
                    return true;
                }
            }
            return false;
        }
        return value instanceof byte[] bytes ? bytes.length > 0 : value != null;
    }
}
