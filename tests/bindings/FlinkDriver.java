import io.github.dupflag.Options;
import io.github.dupflag.flink.FlinkFlags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** Flink runs in this JVM, so its functions and this program meet in static fields. */
public final class FlinkDriver {
    private static final TypeInformation<Row> TYPE = Types.ROW_NAMED(
            Exchange.COLUMNS, Types.STRING, Types.STRING, Types.STRING, Types.STRING);

    private static List<Object[]> rows;
    private static final Map<String, List<Object[]>> OUTPUTS = new ConcurrentSkipListMap<>();
    private static final AtomicInteger RECORDED = new AtomicInteger();
    private static final List<Object[]> STARTS = new CopyOnWriteArrayList<>();

    public static void main(String[] arguments) throws Exception {
        rows = Exchange.read("rows");
        run("batch", 2, Map.of("execution.runtime-mode", "BATCH"));
        run("restart", 2, Map.of(
                "execution.checkpointing.interval", "100ms",
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", "3",
                "restart-strategy.fixed-delay.delay", "0s"));
        Exchange.write("starts", STARTS);

        Exchange.writeFailure("forced", () -> run("forced", 2, Map.of(
                "execution.checkpointing.interval", "100ms",
                "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
                "restart-strategy.type", "none")));
        try (Stream<Path> files = Files.walk(Path.of("forced-checkpoints"))) {
            Path saved = files.filter(file -> file.endsWith("_metadata")).findAny().orElseThrow();
            for (int parallelism : new int[] {1, 3}) {
                // Flink would restart this job without end, were the refusal an ordinary failure.
                Exchange.writeFailure("rescaled-" + parallelism, () -> run("rescaled", parallelism, Map.of(
                        "execution.checkpointing.interval", "100ms",
                        "execution.state-recovery.path", saved.toUri().toString())));
            }
        }

        Exchange.writeFailure("deletion", () -> {
            StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(1);
            DataStream<Row> changes = flink.fromData(TYPE, Row.ofKind(RowKind.DELETE, "a", "b", "c", "d"));
            FlinkFlags.flagStream(changes, new Options()).sinkTo(new DiscardingSink<>());
            flink.execute();
        });
    }

    /** One job, with both forms for every case. */
    private static void run(String name, int parallelism, Map<String, String> settings) throws Exception {
        OUTPUTS.clear();
        RECORDED.set(0);
        Configuration configuration = Configuration.fromMap(settings);
        String folder = Path.of(name + "-checkpoints").toUri().toString();
        configuration.setString("execution.checkpointing.dir", folder);
        configuration.setString("execution.checkpointing.tolerable-failed-checkpoints", "1000");
        // A busy machine must not be taken for a lost one.
        configuration.setString("heartbeat.timeout", "10 min");
        StreamExecutionEnvironment flink =
                StreamExecutionEnvironment.createLocalEnvironment(parallelism, configuration);
        DataStream<Long> numbers = name.equals("batch")
                ? flink.fromSequence(0, rows.size() - 1).setParallelism(1)
                : flink.addSource(new FailingSource()).uid("source");
        DataStream<Row> table = numbers
                .partitionCustom((Long number, int count) -> (int) (number % count), number -> number)
                .map(number -> Row.of(rows.get(number.intValue())), TYPE)
                .setParallelism(parallelism);
        for (int number = 0; number < Exchange.CASES; number++) {
            Options options = Exchange.options(number);
            record(FlinkFlags.flagWithinSubtasks(table, options).uid("within" + number), "within-" + number);
            record(FlinkFlags.flagStream(table, options).uid("whole" + number), "whole-" + number);
        }
        flink.execute(name);
        for (Map.Entry<String, List<Object[]>> output : OUTPUTS.entrySet()) {
            Exchange.write(name + "-" + output.getKey(), output.getValue());
        }
    }

    private static void record(DataStream<Row> flagged, String name) throws Exception {
        String[] columns = ((RowTypeInfo) flagged.getType()).getFieldNames();
        Files.writeString(Path.of("names-" + name), String.join(" ", columns));
        flagged.map(new Recorder(name)).uid(name).setParallelism(flagged.getParallelism())
                .sinkTo(new DiscardingSink<>());
    }

    /** Like a transactional sink, it takes back what came after the checkpoint that is restored. */
    private static final class Recorder extends RichMapFunction<Row, Row> implements CheckpointedFunction {
        private final String name;
        private transient List<Object[]> output;
        private transient ListState<Integer> size;

        Recorder(String name) {
            this.name = name;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            int subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
            output = OUTPUTS.computeIfAbsent(name + "-" + subtask, key -> new CopyOnWriteArrayList<>());
            size = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("size", Types.INT));
            for (int kept : size.get()) {
                output.subList(Math.min(kept, output.size()), output.size()).clear();
            }
        }

        @Override
        public Row map(Row row) {
            output.add(new Object[] {
                row.getField(0), row.getField(1), row.getField(2), row.getField(3), row.getField(4)});
            RECORDED.incrementAndGet();
            return row;
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            size.update(List.of(output.size()));
        }
    }

    /**
     * Gives row numbers. A fresh one waits for a checkpoint a third of the way through, sees a
     * second third flagged with no checkpoint, and fails. So a restart must remember the first
     * third and forget the second.
     */
    @SuppressWarnings("deprecation")
    private static final class FailingSource
            implements SourceFunction<Long>, CheckpointedFunction, CheckpointListener {
        private long next;
        private transient ListState<Long> state;
        private volatile long awaited = Long.MAX_VALUE;
        private volatile boolean saved;
        private volatile boolean cancelled;

        @Override
        public void run(SourceContext<Long> context) throws Exception {
            STARTS.add(new Object[] {next});
            int third = rows.size() / 3;
            if (next > 0) {
                emitUntil(rows.size(), context);
                return;
            }
            emitUntil(third, context);
            while (!saved && !cancelled) {
                Thread.sleep(10);
            }
            synchronized (context.getCheckpointLock()) {
                emitUntil(2 * third, context);
                while (RECORDED.get() < 2 * third * 2 * Exchange.CASES && !cancelled) {
                    Thread.sleep(10);
                }
                // No checkpoint may slip in between letting go of the lock and failing.
                cancelled = true;
            }
            throw new IllegalStateException("a forced failure");
        }

        private void emitUntil(int end, SourceContext<Long> context) {
            synchronized (context.getCheckpointLock()) {
                while (next < end) {
                    context.collect(next++);
                }
            }
        }

        @Override
        public void cancel() {
            cancelled = true;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("next", Types.LONG));
            state.get().forEach(number -> next = number);
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            if (cancelled) {
                throw new IllegalStateException("a forced failure");
            }
            state.update(List.of(next));
            if (next > 0) {
                awaited = Math.min(awaited, context.getCheckpointId());
            }
        }

        @Override
        public void notifyCheckpointComplete(long checkpoint) {
            saved |= checkpoint >= awaited;
        }
    }
}
