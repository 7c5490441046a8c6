import io.github.dupflag.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The files that a driver shares with Driver in support.py. */
final class Exchange {
    static final String[] COLUMNS = {"name", "note", "code", "site"};
    static final int CASES = 3;

    static List<Object[]> read(String name) throws IOException {
        return Files.readAllLines(Path.of(name)).stream()
                .map(line -> Arrays.stream(line.split("\\|", -1))
                        .map(cell -> cell.equals("null") ? null : cell).toArray())
                .toList();
    }

    static void write(String name, List<Object[]> rows) throws IOException {
        Files.write(Path.of(name), rows.stream()
                .map(row -> Arrays.stream(row).map(String::valueOf).collect(Collectors.joining("|")))
                .toList());
    }

    static Options options(int number) throws IOException {
        Options options = new Options();
        for (Object[] word : read("options-" + number)) {
            String value = (String) word[1];
            switch ((String) word[0]) {
                case "key" -> options.key(value.split(","));
                case "partition" -> options.partition(value);
                case "mode" -> options.mode(value);
                case "fp-rate" -> options.fpRate(Double.parseDouble(value));
                case "ignore" -> options.ignore(value);
                case "blank-keys" -> options.blankKeys(value);
                case "verbatim" -> options.verbatim(true);
                default -> throw new IllegalArgumentException(word[0].toString());
            }
        }
        return options;
    }

    interface Attempt {
        void run() throws Exception;
    }

    /** Writes the messages of what the attempt throws; nothing if it succeeds. */
    static void writeFailure(String name, Attempt attempt) throws IOException {
        StringBuilder messages = new StringBuilder();
        try {
            attempt.run();
        } catch (Exception thrown) {
            for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
                messages.append(cause).append('\n');
            }
        }
        Files.writeString(Path.of(name), messages);
    }
}
