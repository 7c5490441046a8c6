import io.github.dupflag.Options;
import io.github.dupflag.spark.SparkFlags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

public final class SparkDriver {
    public static void main(String[] arguments) throws Exception {
        try (SparkSession spark = SparkSession.builder().master("local[2]").getOrCreate()) {
            List<Row> rows = Exchange.read("rows").stream().map(RowFactory::create).toList();
            Dataset<Row> table = spark.createDataFrame(
                    new JavaSparkContext(spark.sparkContext()).parallelize(rows, 3),
                    StructType.fromDDL(String.join(" string, ", Exchange.COLUMNS) + " string"));
            for (int number = 0; number < Exchange.CASES; number++) {
                Options options = Exchange.options(number);
                Dataset<Row> within = SparkFlags.flagWithinPartitions(table, options);
                List<List<Row>> parts = within.javaRDD().glom().collect();
                for (int part = 0; part < parts.size(); part++) {
                    write("within-" + number + "-" + part, parts.get(part));
                }
                write("whole-" + number, SparkFlags.flagTable(table, options).collectAsList());
                Files.writeString(Path.of("plan"), within.queryExecution().executedPlan().toString());
            }

            Dataset<Row> awkward = table.toDF("route", "a.b", "a.b", "HASH_member_flag");
            Dataset<Row> flagged = SparkFlags.flagTable(awkward, Exchange.options(2));
            Files.writeString(Path.of("names"), String.join(" ", flagged.columns()));
            write("awkward", flagged.collectAsList());
        }
    }

    private static void write(String name, List<Row> rows) throws Exception {
        Exchange.write(name, rows.stream()
                .map(row -> new Object[] {row.get(0), row.get(1), row.get(2), row.get(3), row.get(4)})
                .toList());
    }
}
