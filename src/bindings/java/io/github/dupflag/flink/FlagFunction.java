package io.github.dupflag.flink;

import io.github.dupflag.Check;
import io.github.dupflag.Options;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * One set for each subtask, saved at each checkpoint. A set cannot be divided, so rescaling is
 * refused. The scale is in union state, so that every subtask sees it before it flags a row.
 */
final class FlagFunction extends RichMapFunction<Row, Row> implements CheckpointedFunction {
    private static final long serialVersionUID = 1;

    private final String[] names;
    private final Options options;
    private transient Check check;
    private transient ListState<byte[]> sets;
    private transient ListState<String> scales;

    FlagFunction(String[] names, Options options) {
        this.names = names;
        this.options = options;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        OperatorStateStore store = context.getOperatorStateStore();
        sets = store.getListState(new ListStateDescriptor<>("set", byte[].class));
        scales = store.getUnionListState(new ListStateDescriptor<>("scale", String.class));
        check = new Check(names, options);
        try {
            for (String saved : scales.get()) {
                if (!saved.equals(scale())) {
                    throw new IllegalArgumentException("Dupflag's sets cannot be rescaled. They were "
                            + "saved at parallelism " + saved + ", and it is now " + scale() + ".");
                }
            }
            for (byte[] saved : sets.get()) {
                check.restore(saved);
            }
        } catch (IllegalArgumentException lasting) {
            throw new SuppressRestartsException(lasting);
        }
    }

    @Override
    public Row map(Row row) {
        if (row.getKind() != RowKind.INSERT) {
            throw new SuppressRestartsException(new IllegalArgumentException(
                    "Dupflag cannot forget a row, so it takes no updates or deletions."));
        }
        IntFunction<Object> fields = FlinkFlags.fieldsOf(row, names);
        Row flagged = Row.withPositions(names.length + 1);
        for (int i = 0; i < names.length; i++) {
            flagged.setField(i, fields.apply(i));
        }
        flagged.setField(names.length, check.flag(fields));
        return flagged;
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        sets.update(List.of(check.save()));
        scales.update(List.of(scale()));
    }

    @Override
    public void close() {
        if (check != null) {
            check.close();
        }
    }

    private String scale() {
        TaskInfo task = getRuntimeContext().getTaskInfo();
        return task.getNumberOfParallelSubtasks() + " of at most "
                + task.getMaxNumberOfParallelSubtasks();
    }
}
