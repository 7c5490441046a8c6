package io.github.dupflag;

import java.io.Serializable;
import java.util.Objects;

/** The options of {@code dupflag check}, under the same names. Columns go by their exact names. */
public final class Options implements Serializable {
    private static final long serialVersionUID = 1;

    String[] key = {};
    String partition;
    String mode = "exact";
    double[] fpRate = {};
    long expectedKeys;
    String ignore = "";
    boolean verbatim;
    boolean blankKeysDistinct;

    /** With no columns, the whole row is the key. */
    public Options key(String... columns) {
        key = columns.clone();
        return this;
    }

    public Options partition(String column) {
        partition = column;
        return this;
    }

    /** "exact" or "bloom". */
    public Options mode(String name) {
        mode = Objects.requireNonNull(name);
        return this;
    }

    public Options fpRate(double rate) {
        fpRate = new double[] {rate};
        return this;
    }

    public Options expectedKeys(long count) {
        if (count < 0) {
            throw new IllegalArgumentException(count + " is not a possible number of keys.");
        }
        expectedKeys = count;
        return this;
    }

    public Options ignore(String... rules) {
        ignore = String.join(",", rules);
        return this;
    }

    public Options verbatim(boolean bytesDecide) {
        verbatim = bytesDecide;
        return this;
    }

    /** "match" or "distinct". */
    public Options blankKeys(String rule) {
        if (!rule.equals("match") && !rule.equals("distinct")) {
            throw new IllegalArgumentException(
                    "Blank keys are \"match\" or \"distinct\", not \"" + rule + "\".");
        }
        blankKeysDistinct = rule.equals("distinct");
        return this;
    }
}
