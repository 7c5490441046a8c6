import io.github.dupflag.hadoop.FlagWithinSplitMapper;
import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Runs a job for each line of "jobs": an input, an output and then NAME=VALUE properties. */
public final class HadoopDriver {
    public static void main(String[] arguments) throws Exception {
        for (Object[] words : Exchange.read("jobs")) {
            Configuration settings = new Configuration();
            settings.set("hadoop.tmp.dir", new File("scratch").getAbsolutePath());
            settings.set("mapreduce.jobtracker.staging.root.dir", "${hadoop.tmp.dir}/staging");
            settings.setInt("mapreduce.client.completion.pollinterval", 50);
            for (int i = 2; i < words.length; i++) {
                String[] property = words[i].toString().split("=");
                settings.set("dupflag." + property[0], property[1]);
            }
            Job job = Job.getInstance(settings);
            job.setMapperClass(FlagWithinSplitMapper.class);
            job.setNumReduceTasks(0);
            FileInputFormat.setMaxInputSplitSize(job, 30_000);
            FileInputFormat.addInputPath(job, new Path(words[0].toString()));
            FileOutputFormat.setOutputPath(job, new Path(words[1].toString()));
            job.waitForCompletion(false);
        }
    }
}
