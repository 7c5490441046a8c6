package io.github.dupflag.hadoop;

import io.github.dupflag.Check;
import io.github.dupflag.Options;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * Appends the flag to lines of delimited text, in a job with no reducers. Repeats in different
 * input splits are not seen. The options are the job's "dupflag." properties.
 */
public final class FlagWithinSplitMapper extends Mapper<LongWritable, Text, NullWritable, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        Configuration job = context.getConfiguration();
        String delimiter = job.get("dupflag.delimiter", ",").replace("tab", "\t");
        if (delimiter.length() != 1) {
            throw new IllegalArgumentException("dupflag.delimiter is one character, or \"tab\".");
        }
        boolean hasHeader = isOn(job, "dupflag.header", "true");
        FileSplit split = (FileSplit) context.getInputSplit();
        if (!context.nextKeyValue()) {
            return;
        }
        Check.Utf8[] first = cellsOf(firstLine(split, context), delimiter);
        String[] names = new String[first.length];
        Arrays.setAll(names, i -> hasHeader ? first[i].toString().strip() : Integer.toString(i + 1));

        Options options = optionsOf(job);
        try (Check check = new Check(names, options)) {
            do {
                long offset = context.getCurrentKey().get();
                Text line = context.getCurrentValue();
                try {
                    if (hasHeader && offset == 0) {
                        write(context, line, delimiter + Check.flagName(names, options));
                    } else {
                        flag(context, check, line, delimiter, names.length);
                    }
                } catch (IllegalArgumentException e) {
                    throw new IOException(split.getPath() + ", byte " + offset + ": " + e.getMessage());
                }
            } while (context.nextKeyValue());
        }
    }

    private void flag(Context context, Check check, Text line, String delimiter, int width)
            throws IOException, InterruptedException {
        Check.Utf8[] cells = cellsOf(line, delimiter);
        if (cells.length > width) {
            throw new IllegalArgumentException("This line has more cells than the first.");
        }
        if (cells.length > 0) {
            int flag = check.flag(column -> column < cells.length ? cells[column] : null);
            write(context, line, delimiter.repeat(width - cells.length + 1) + flag);
        }
    }

    private void write(Context context, Text line, String ending)
            throws IOException, InterruptedException {
        byte[] bytes = ending.getBytes(StandardCharsets.UTF_8);
        line.append(bytes, 0, bytes.length);
        context.write(NullWritable.get(), line);
    }

    private Text firstLine(FileSplit split, Context context) throws IOException {
        try (LineRecordReader reader = new LineRecordReader()) {
            reader.initialize(new FileSplit(split.getPath(), 0, 1, null), context);
            return reader.nextKeyValue() ? reader.getCurrentValue() : new Text();
        }
    }

    private static Check.Utf8[] cellsOf(Text line, String delimiter) {
        return Check.splitLine(line.getBytes(), line.getLength(), delimiter.charAt(0));
    }

    /** Configuration.getBoolean() would take a misspelt value for the default. */
    private static boolean isOn(Configuration job, String name, String unset) {
        String value = job.getTrimmed(name, unset);
        if (!value.equals("true") && !value.equals("false")) {
            throw new IllegalArgumentException(name + " is true or false, not \"" + value + "\".");
        }
        return value.equals("true");
    }

    private static Options optionsOf(Configuration job) {
        Options options = new Options()
                .key(job.getTrimmedStrings("dupflag.key"))
                .partition(job.get("dupflag.partition"))
                .mode(job.get("dupflag.mode", "exact"))
                .expectedKeys(job.getLong("dupflag.expected-keys", 0))
                .ignore(job.get("dupflag.ignore", ""))
                .verbatim(isOn(job, "dupflag.verbatim", "false"))
                .blankKeys(job.get("dupflag.blank-keys", "match"));
        String rate = job.get("dupflag.fp-rate");
        return rate == null ? options : options.fpRate(Double.parseDouble(rate));
    }
}
