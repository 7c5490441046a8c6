package io.github.dupflag.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;

import io.github.dupflag.Check;
import io.github.dupflag.Options;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.TaskCompletionListener;

/** Adapters for Spark's Datasets. */
public final class SparkFlags {
    private interface Answer extends Serializable {
        int of(Check check, Row row);
    }

    private SparkFlags() {}

    /** Appends the flag with no shuffle. Repeats in different Spark partitions are not seen. */
    public static Dataset<Row> flagWithinPartitions(Dataset<?> table, Options options) {
        String[] names = Arrays.copyOf(table.columns(), table.columns().length + 1);
        names[names.length - 1] = Check.flagName(table.columns(), options);
        return append(table, options, (check, row) -> check.flag(row::get)).toDF(names);
    }

    /** Appends the flag that the desktop would, however the table is cut. Rows change order. */
    public static Dataset<Row> flagTable(Dataset<?> table, Options options) {
        if (table.isStreaming()) {
            throw new IllegalArgumentException(
                    "flagTable() keeps no set between micro-batches, so it takes no stream.");
        }
        Dataset<Row> routed =
                append(table, options, (check, row) -> check.route(row::get, Integer.MAX_VALUE))
                        .withColumn("place", monotonically_increasing_id())
                        .repartition(col("answer"))
                        .sortWithinPartitions("place")
                        .drop("answer", "place");
        return flagWithinPartitions(routed.toDF(table.columns()), options);
    }

    /** The table's own names may repeat or clash, so the result has _0, _1... and "answer". */
    private static Dataset<Row> append(Dataset<?> table, Options options, Answer answer) {
        String[] names = table.columns();
        MapPartitionsFunction<Row, Row> function = rows -> {
            Check check = new Check(names, options);
            TaskCompletionListener closer = task -> check.close();
            TaskContext.get().addTaskCompletionListener(closer);
            return new Iterator<Row>() {
                @Override
                public boolean hasNext() {
                    return rows.hasNext();
                }

                @Override
                public Row next() {
                    Row row = rows.next();
                    Object[] values = new Object[names.length + 1];
                    for (int i = 0; i < names.length; i++) {
                        values[i] = row.get(i);
                    }
                    values[names.length] = answer.of(check, row);
                    return RowFactory.create(values);
                }
            };
        };
        Dataset<Row> plain = table.toDF(
                IntStream.range(0, names.length).mapToObj(i -> "_" + i).toArray(String[]::new));
        return plain.mapPartitions(
                function, Encoders.row(plain.schema().add("answer", DataTypes.IntegerType, false)));
    }
}
