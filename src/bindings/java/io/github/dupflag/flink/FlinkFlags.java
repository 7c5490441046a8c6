package io.github.dupflag.flink;

import io.github.dupflag.Check;
import io.github.dupflag.Options;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.types.Row;

/** Adapters for Flink's streams of rows, in batch and streaming mode. */
public final class FlinkFlags {
    private FlinkFlags() {}

    /** Appends the flag with no shuffle. Repeats in different subtasks are not seen. */
    public static SingleOutputStreamOperator<Row> flagWithinSubtasks(
            DataStream<Row> rows, Options options) {
        return flag(rows, options).setParallelism(rows.getParallelism());
    }

    /** Appends a flag that gives the desktop's counts, however the stream is cut. */
    public static SingleOutputStreamOperator<Row> flagStream(DataStream<Row> rows, Options options) {
        return flag(rows.keyBy(new Router(typeOf(rows).getFieldNames(), options), Types.INT), options);
    }

    private static SingleOutputStreamOperator<Row> flag(DataStream<Row> rows, Options options) {
        RowTypeInfo type = typeOf(rows);
        int width = type.getArity();
        String[] names = Arrays.copyOf(type.getFieldNames(), width + 1);
        TypeInformation<?>[] types = Arrays.copyOf(type.getFieldTypes(), width + 1, TypeInformation[].class);
        names[width] = Check.flagName(type.getFieldNames(), options);
        types[width] = Types.INT;
        return rows.map(new FlagFunction(type.getFieldNames(), options), Types.ROW_NAMED(names, types))
                .name("dupflag");
    }

    private static RowTypeInfo typeOf(DataStream<Row> rows) {
        if (rows.getType() instanceof RowTypeInfo type) {
            return type;
        }
        throw new IllegalArgumentException(
                "The stream's columns are not known. Give it a type made by Types.ROW_NAMED().");
    }

    /** Flink's rows keep their fields either by name or by position. */
    static IntFunction<Object> fieldsOf(Row row, String[] names) {
        return row.getFieldNames(false) == null ? row::getField : i -> row.getField(names[i]);
    }

    private static final class Router implements KeySelector<Row, Integer> {
        private static final long serialVersionUID = 1;

        private final String[] names;
        private final Options options;
        private transient Check check;

        Router(String[] names, Options options) {
            this.names = names;
            this.options = options;
        }

        @Override
        public Integer getKey(Row row) {
            if (check == null) {
                check = new Check(names, options);
            }
            return check.route(fieldsOf(row, names), Integer.MAX_VALUE);
        }
    }
}
