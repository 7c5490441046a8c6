import io.github.dupflag.Check;
import io.github.dupflag.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;

/** Check by itself, with no engine's jars. */
public final class CheckDriver {
    public static void main(String[] arguments) throws Exception {
        String[] columns = {"value", "other"};
        Options options = new Options().key("value");
        // The two moments are 01:30 in London, before and after the clocks went back.
        Object[] values = {7, "7", new byte[] {1, ' '}, new byte[] {1}, "x\ud83d\ude00".repeat(1000),
            new Timestamp(1761438600000L), new Timestamp(1761442200000L), null, ""};
        List<Object[]> flags = new ArrayList<>();
        Check check = new Check(columns, options);
        for (Object value : values) {
            flags.add(new Object[] {check.flag(i -> i == 0 ? value : List.of())});
        }
        Exchange.write("flags", flags);
        Files.writeString(Path.of("statistics"), check.statistics().toString());
        Files.write(Path.of("saved"), check.save());
        Files.copy(Path.of("/proc/self/maps"), Path.of("maps"));

        Exchange.writeFailure("nested", () -> check.flag(i -> List.of()));
        Exchange.writeFailure("surrogate", () -> check.flag(i -> "cut \ud83d"));
        Exchange.writeFailure("damaged", () -> check.restore(new byte[3]));
        Exchange.writeFailure("column", () -> new Check(columns, new Options().key("Value")));
        Exchange.writeFailure("rule", () -> new Check(columns, new Options().ignore("größe")));
        check.close();
        check.close();
        Exchange.writeFailure("closed", check::save);
    }
}
